"""How far each pace goes, the route to a target, and what taking it costs and leaves behind."""

from itertools import pairwise
from typing import NamedTuple

from rules.core import Msg, effects, msg, positions, typed_distance
from rules.core.model.fields import choice_field
from rules.termite.harm import injury
from rules.termite.model.character import Character, Combat, CombatScene, CombatUse
from rules.termite.movement import reach
from rules.termite.rolls import scores, tests

_GROUND = {
    "clear": msg("Clear"),
    "careful": msg("Difficult, at half speed"),
    "leap": msg("Difficult, leaping it"),
    "push": msg("Difficult, pushing through"),
}
GROUND = choice_field("ground", msg("Ground"), dict(_GROUND))
CHARGE = msg("Charge")
_USUAL_CHARGE = 4


class Route(NamedTuple):
    """The Legats to go before each target is `within` reach, and why that cannot be done."""

    targets: list[Character]
    within: int | None
    legs: list[int]
    pace: str
    problem: Msg | None = None

    @property
    def legats(self) -> int:
        return sum(self.legs)


def rooted(character: Character) -> Msg | None:
    if character.held_by or character.immobile:
        return msg("{who} is held, and cannot move.", who=character.who)
    return msg("{who} must stand up first.", who=character.who) if character.prone else None


def most(fight: Combat, mover: Character, pace: str) -> int:
    whole = scores.range_of(fight, mover).total
    return max(whole // 2, min(whole, 1)) if pace == "move" else whole + 2 * mover.skill("Run") * (pace == "run")


def too_far(use: CombatUse, legats: int, pace: str) -> Msg | None:
    limit = most(use.fight, use.actor, pace) // (2 if use.text("ground") == "careful" else 1)
    if legats <= limit:
        return None
    return msg("{who} can go at most {far} that way.", who=use.actor.who, far=reach.legats(limit))


def steps(fight: Combat, mover: Character, legats: int) -> int:
    """Those after the free one."""
    return max(0, -(-legats // scores.step(fight, mover)) - 1)


def leaves_post(fight: Combat, mover: Character, legats: int, pace: str) -> bool:
    """A charge, or more than a step, leaves cover, a ward, a grapple and an Evaluation behind."""
    return pace == "charge" or legats > scores.step(fight, mover)


def route(use: CombatUse, targets: list[Character], within: int | None, pace: str = "move") -> Route:
    """A typed distance is that of the first target."""
    if within is None:
        return Route(targets, within, [0] * len(targets), pace)
    fight, actor, first = use.fight, use.actor, targets[0]
    known = typed_distance.apart(use, first)
    legs, farthest = [max(0, (known or 0) - within)], (first, known or 0)
    if pace == "charge":
        gap, legs = legs[0], [use.number("legats", _USUAL_CHARGE if known is None else max(1, legs[0]))]
        short = msg("The charge must cover {far}.", far=reach.legats(gap)) if legs[0] < gap else None
        remedy = too_far(use, max(gap, legs[0]), pace) or short
        return Route(targets, within, legs, pace, _away(*farthest, remedy) if remedy and gap else remedy)
    if len(targets) > 1:  # each leg changes how far the next target is
        fight = fight.copy()
        if known is not None:
            positions.put(fight, actor, first, known)
        for left, target in pairwise(targets):
            shift(fight, actor, legs[-1], left, within)
            legs.append(reach.gap(fight, actor, target, within))
            if legs[-1] > max(legs[:-1]):
                farthest = target, legs[-1] + within
    remedy = _cannot_walk(use, sum(legs)) if any(legs) else None
    return Route(targets, within, legs, pace, remedy and _away(*farthest, remedy))


def _away(target: Character, apart: int, remedy: Msg) -> Msg:
    return msg("{who} is {far} away. {remedy}", who=target.who, far=reach.legats(apart), remedy=remedy)


def _cannot_walk(use: CombatUse, legats: int) -> Msg | None:
    """Steps count against every attack of the turn, so after the first there is only the free one."""
    fight, actor = use.fight, use.actor
    if fight.turn.who == actor.id and (actor.moved or (actor.attacks_made and steps(fight, actor, legats))):
        return msg("There is no Move left to get there this turn.")
    if rooted(actor) or legats <= most(fight, actor, "move"):
        return rooted(actor)
    if legats <= most(fight, actor, "charge"):
        return msg("That is too far to move and act. Charge or Dash.")
    return msg("Dash or Run to get closer.")


def pay(scene: CombatScene, legats: int, pace: str) -> None:
    fight, actor = scene.fight, scene.actor
    actor.moved = True
    if pace == "charge":
        scores.until_turn(scene, actor, "charge", CHARGE, attack=-(legats // 2), defence=-(legats // 2))
    else:
        actor.steps = steps(fight, actor, legats)
    if actor.focus and actor.focus[0] == "evaluate" and leaves_post(fight, actor, legats, pace):
        actor.focus = None


def keeps_footing(scene: CombatScene) -> bool:
    actor, ground = scene.actor, scene.text("ground")
    if ground not in ("leap", "push"):
        return True
    names = ("Agility", "Acrobatics", "Jump") if ground == "leap" else ("Physical", "Movement")
    result = tests.check(scene, actor, "footing", _GROUND[ground], scores.skill_rating(scene.fight, actor, *names))
    if not result.successes:
        injury.fall(scene, actor)
    return bool(result.successes)


def shift(
    fight: Combat, mover: Character, legats: int, toward: Character | None, within: int, *, away: bool = False
) -> None:
    """A long weapon stops at its reach. A reach of 1 is the last stride, which brings the two together."""
    near = reach.melee(fight, mover)
    if toward is None:
        (positions.withdraw if away else positions.move)(fight, mover, legats, near=near)
    elif legats:
        apart = positions.distance(fight, mover, toward)
        stop = 0 if apart is None or within == 1 else within
        shuffles = apart is not None and apart <= near  # toward another in the same melee
        positions.approach(fight, mover, toward, legats + (within == 1), stop=stop, near=0 if shuffles else near)


def leave_behind(fight: Combat, mover: Character, *, everything: bool) -> None:
    if everything:
        mover.cover = 0
        effects.remove(mover, "obstacle")
    for other in fight.combatants:
        tied = mover.id in (other.protecting, other.held_by) or mover.protecting == other.id
        if tied and (everything or reach.gap(fight, mover, other, scores.step(fight, mover))):
            other.protecting *= other.protecting != mover.id
            other.held_by *= other.held_by != mover.id
            mover.protecting *= mover.protecting != other.id
