"""Paths on a map: over difficult ground, to within reach, and into cover."""

from collections.abc import Callable

from rules.core import Footing, Route, positions
from rules.termite.equipment import gear
from rules.termite.model import profiles
from rules.termite.model.character import Character, Combat, CombatUse
from rules.termite.movement import reach

CAREFUL, HASTY = Footing(), Footing(slow=())


def over_the_ground(use: CombatUse, find: Callable[[Footing], Route | None]) -> Route | None:
    """It is hasty, and takes a roll, only if they chose to be and there is difficult ground in the way."""
    careful = find(CAREFUL)
    if not careful or use.text("ground") not in ("leap", "push"):
        return careful
    hasty = find(HASTY)
    return hasty if hasty and (careful.slowed or careful.points != hasty.points) else careful


def best_stop(within: int | None) -> int:
    """A long weapon stops at its reach, and any other with the tokens touching."""
    return within if within and within > 1 else 0


def to_reach(use: CombatUse, fight: Combat, target: Character, within: int, most: int, pace: str) -> Route | None:
    """To the best reach, or to the end of the reach if only that can be paid for. A charge goes straight."""
    if pace != "charge" and reach.within(fight, use.actor, target, within):
        return Route()

    def stopping(stop: int) -> Route | None:
        straight = pace == "charge"
        return over_the_ground(
            use,
            lambda footing: positions.route(fight, use.actor, target, stop=stop, straight=straight, footing=footing),
        )

    best = stopping(best_stop(within))
    return best if within > 1 or (best and best.cost <= most) else stopping(within) or best


def can_reach(fight: Combat, mover: Character, target: Character, within: int | None, most: int) -> bool:
    """With this much movement, round whatever is in the way."""
    if reach.gap(fight, mover, target, within) > most:
        return False
    if not profiles.mapped(fight) or reach.within(fight, mover, target, within):
        return True
    path = positions.route(fight, mover, target, stop=within or 0)
    after = positions.supposing(fight, mover, positions.cut(fight, mover, path, most)) if path else fight
    return reach.within(after, mover, target, within)


def danger(fight: Combat, character: Character) -> Character | None:
    """Whom to take cover from: the nearest foe in sight who shoots, or else the nearest."""
    foes = reach.foes(fight, character)
    shooters = (it for it in foes if gear.held(fight, it).missile)
    return reach.nearest(fight, character, shooters) or reach.nearest(fight, character, foes)
