"""The gap between an actor and a target, and the Move that it would take to close it. `closing` makes that move."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from rules.core import Msg, msg, typed_distance
from rules.sifrp.model import battlefield, conditions, derived
from rules.sifrp.model.character import Character, Combat, CombatUse
from rules.sifrp.model.options import yards
from rules.sifrp.round import turn
from rules.sifrp.round.turn import GREATER, LESSER
from rules.sifrp.space.reach import Span


class Gap(NamedTuple):
    """`apart` is the distance once `length` has been covered, for `cost` lesser actions.

    If the GM overrules its `problem`, the action is taken from where the actor stands.
    """

    apart: int
    length: int = 0
    cost: int = 0
    known: bool = True
    shot: bool = False  # it is never closed
    problem: Msg | None = None
    onto: list[str] | None = None  # the ground that it ends on, if not the mover's own


def stuck(fight: Combat, character: Character) -> Msg | None:
    """Why they cannot move."""
    who = character.who
    if hold := conditions.rooted(character):
        return msg("{who} is {condition}, and cannot move.", who=who, condition=hold.label)
    if conditions.has(character, "prone"):
        return msg("{who} must stand up first.", who=who)
    if conditions.held_by(fight, character, "grabbed"):
        return msg("{who} must let go before moving.", who=who)
    if character.mounted and character.steed_did in ("stand", "attack"):
        return msg("The steed has stood its ground this turn, and cannot move.")
    return None


def pace(fight: Combat, character: Character, allowance: int, entering: Iterable[str] = ()) -> int:
    """The yards that so much Movement buys on this ground."""
    return allowance // (1 + battlefield.treacherous(fight, character, entering))


def charge_length(character: Character) -> int:
    return 2 * derived.movement(character).total


def measure(use: CombatUse, target: Character | None, span: Span, cost: int | None) -> Gap:
    """`cost` is what the action itself takes, or None for one that allows no move."""
    fight, actor = use.fight, use.actor
    apart = typed_distance.apart(use, target) if target else None
    if target is None or apart is None:
        return Gap(use.number("distance", span.best), known=use.given("distance"), shot=span.most is None)
    if span.most is None or apart <= span.most:
        return Gap(apart)
    advice = stuck(fight, actor)
    if cost is None:
        return Gap(apart, problem=too_far(fight, span, target, apart, advice or msg("Move closer first.")))
    step = pace(fight, actor, derived.movement(actor).total)
    moves, each = ceil((apart - span.most) / max(1, step)), LESSER if step else GREATER
    length = min(apart - span.best, moves * max(1, step))
    price = max(each, turn.control_cost(fight, actor)) + (moves - 1) * each
    if not advice and cost + price > (GREATER if turn.not_now(use) else turn.left(fight, actor)):
        advice = msg("That is too far to close and still act this turn. Move, Sprint or Charge.")
    if advice:
        return Gap(apart, problem=too_far(fight, span, target, apart, advice))
    return Gap(apart - length, length, price)


def too_far(fight: Combat, span: Span, target: Character, apart: int, advice: Msg) -> Msg:
    far = yards(fight, apart)
    return msg(
        "{rule} {target} is {far} away. {advice}", rule=span.rule or "", target=target.who, far=far, advice=advice
    )


def across(fight: Combat, actor: Character, gap: Gap) -> Character:
    """The actor as the move would leave them, to work out dice with."""
    if not gap.length:
        return actor
    within = battlefield.areas_of(fight, actor) if gap.onto is None else gap.onto
    return replace(actor, moved=True, within=within, steed_did="move" if actor.mounted else actor.steed_did)


def cannot_move(use: CombatUse) -> Msg | None:
    return stuck(use.fight, use.actor)


def cannot_run(use: CombatUse, entering: Iterable[str] = ()) -> Msg | None:
    if battlefield.treacherous(use.fight, use.actor, entering):
        return msg("Nobody can sprint or charge on treacherous terrain, which darkness also is.")
    return cannot_move(use)


def past_limit(fight: Combat, character: Character, length: int, most: int) -> Msg | None:
    return msg("{who} can move {far} at most.", who=character.who, far=yards(fight, most)) if length > most else None
