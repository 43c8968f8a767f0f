"""The tactic of a forecast, and of autoplay."""

from collections.abc import Iterator

from rules.core import TARGETING, Move, choose_target, msg
from rules.termite.equipment import gear
from rules.termite.model.character import Character, Combat
from rules.termite.movement import reach, routes

ASSUMPTIONS = (
    TARGETING,
    msg(
        "They make plain attacks, stand up when down, charge or dash when too far off, and string or reload as needed."
    ),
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
    weapon = gear.held(fight, actor)
    if actor.dropped and weapon is gear.UNARMED:
        yield from (Move("ready", {"weapon": name}) for name in gear.weapons(fight, actor) if name != weapon.name.en)
    yield Move("attack", {"target": target.id})
    yield Move("string")
    yield Move("reload")
    if gap := reach.gap(fight, actor, target, reach.needed(fight, weapon)):
        yield Move("charge", {"target": target.id})
        pace = "run" if actor.skill("Run") and gap > routes.most(fight, actor, "dash") else "dash"
        yield Move(pace, {"target": target.id, "distance": min(gap, routes.most(fight, actor, pace))})
    else:
        yield Move("ready")
