"""The tactic of a forecast, and of autoplay."""

from collections.abc import Iterator

from rules.core import positions
from rules.core.messages import msg
from rules.core.tactics import TARGETING, Move, choose_target
from rules.termite import equipment
from rules.termite.character import Character, Combat

ASSUMPTIONS = (
    TARGETING,
    msg("They make plain attacks, stand up when down, move up when out of reach, and string or reload when they must."),
    msg("Nobody guards, takes a stance, intimidates or withdraws."),
    msg("In a battle, units clash with units, and a side has lost when it has none left."),
    msg("Shields are sacrificed as standing orders say, and Determination is spent only against death."),
)


def moves(fight: Combat, actor: Character) -> Iterator[Move]:
    if not (target := choose_target(fight, actor, lambda foe: foe.is_unit == actor.is_unit and not foe.vanguard)):
        return
    if actor.is_unit:
        yield Move("clash", {"target": target.id})
        return
    if any(other.is_unit for other in fight.combatants):
        return
    if actor.prone:
        yield Move("stand-up")
    if actor.dropped and equipment.held(fight, actor) is equipment.UNARMED:
        yield Move("ready", {"weapon": actor.dropped[0]})
    yield Move("attack", {"target": target.id})
    yield Move("string")
    yield Move("reload")
    if (positions.distance(fight, actor, target) or 0) > 1:
        yield Move("move", {"target": target.id})
        yield Move("dash", {"target": target.id})
    yield Move("ready")
