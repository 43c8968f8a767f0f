"""The tactic of a forecast, and of autoplay."""

from collections.abc import Iterator

from rules.core import TARGETING, Move, choose_target, msg, positions
from rules.world_of_empire.derived import scores
from rules.world_of_empire.derived.minuses import spent
from rules.world_of_empire.model.character import Character, Combat

ASSUMPTIONS = (
    TARGETING,
    msg("They declare a plain attack, stand up when down, run or charge when out of reach, and reload when they must."),
    msg("Whoever is incapacitated counts as defeated, and is left alone."),
    msg("Nobody parries, dodges, gives first aid or surrenders, and they rest only when Exhaustion forces it."),
)


def moves(fight: Combat, actor: Character) -> Iterator[Move]:
    if actor.pinned:
        yield Move("wrestle", {"choice": "free"})
    if actor.posture and not actor.close_with:
        yield Move("stand-up")
    if not (target := fight.get(actor.close_with) or choose_target(fight, actor, lambda foe: not spent(fight, foe))):
        return
    yield Move("attack", {"target": target.id})
    if actor.unloaded:
        yield Move("reload")
    if actor.dropped:
        yield Move("pick-up")
    # Only three can come at one foe.
    if other := choose_target(fight, actor, lambda foe: foe is not target and not spent(fight, foe)):
        yield Move("attack", {"target": other.id})
    gap, walk = positions.distance(fight, actor, target) or 0, scores.movement(fight, actor).total
    if gap > walk:
        yield Move("charge", {"target": target.id})
        yield Move("move", {"target": target.id, "run": True})
    yield Move("move", {"target": target.id})
