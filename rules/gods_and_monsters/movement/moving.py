"""Moving, in feet, and getting within reach. Distances are in yards."""

from copy import copy

from rules.core import Msg, Value, msg, nmsg, positions, typed_distance
from rules.gods_and_monsters.model import budget, scores
from rules.gods_and_monsters.model.character import Character, Combat, CombatScene, CombatUse, figure

FEET_IN_A_YARD = 3


def feet(amount: int) -> Msg:
    return nmsg("{n} foot", "{n} feet", amount)


def yards(amount: int) -> Msg:
    return nmsg("{n} yard", "{n} yards", amount)


def close_opponents(fight: Combat, target: Character, shooter: Character | None = None) -> list[Character]:
    """Those who are hidden are left out, since cover and stray shots would give them away."""
    near = positions.engaged_with(fight, target)
    return [other for other in near if other.side != target.side and other is not shooter and not other.hidden]


def rooted(character: Character) -> Msg | None:
    stuck = character.held or character.holding or (character.helpless and not character.last_act)
    return msg("{who} cannot move.", who=character.who) if stuck else None


def cannot_move(use: CombatUse) -> Msg | None:
    return budget.unable(use) or rooted(use.actor)


def allowance(fight: Combat, character: Character, *, casting: bool = False) -> int:
    """The feet that they really have in this round."""
    movement = 0 if rooted(character) else max(0, scores.movement(character).total)
    if casting or any(declared.kind != "reload" for declared in character.now.declared):
        return movement * figure(fight, "casting_movement") // 100
    return movement


def feet_left(fight: Combat, character: Character) -> int:
    return max(0, allowance(fight, character) - character.now.moved)


def _covered(character: Character, length: int) -> int:
    """In yards. The round's whole movement is rounded up once, however it is split."""
    before = character.now.moved
    return -(-(before + length) // FEET_IN_A_YARD) + (-before // FEET_IN_A_YARD)


def feet_to_close(fight: Combat, character: Character, gap: int) -> int:
    left = feet_left(fight, character)
    return min(FEET_IN_A_YARD * gap, left) if gap <= _covered(character, left) else FEET_IN_A_YARD * gap


def gap_to(use: CombatUse, target: Character) -> int:
    """An unknown distance is closed for nothing."""
    return typed_distance.apart(use, target) or 0


def out_of_reach(fight: Combat, character: Character, target: Character, gap: int) -> Msg | None:
    if not gap or feet_to_close(fight, character, gap) <= (left := feet_left(fight, character)):
        return None
    advice = rooted(character) or msg("Only {far} of movement is left. Move closer, throw or shoot.", far=feet(left))
    return msg("{who} is {far} away. {advice}", who=target.who, far=yards(gap), advice=advice)


def foretold(fight: Combat, character: Character, gap: int) -> Value:
    """For a preview."""
    length = feet_to_close(fight, character, gap) if gap else 0
    return msg("after moving {far}", far=feet(length)) if length and length <= feet_left(fight, character) else ""


def _leave_position(character: Character) -> None:
    character.cover, character.ground = "", character.ground.replace("high", "")


def after_closing(character: Character, gap: int) -> Character:
    """As they would be, for working out an attack before its move is made."""
    if gap:
        _leave_position(character := copy(character))
    return character


def close_in(scene: CombatScene, character: Character, target: Character) -> None:
    """Whatever needs reach gets there through this, once `out_of_reach` has allowed it."""
    fight = scene.fight
    typed_distance.hold(scene, target)
    if length := scene.settled(
        "feet", feet_to_close(fight, character, positions.distance(fight, character, target) or 0)
    ):
        go(scene, character, length, target)
    else:
        positions.approach(fight, character, target)


def go(scene: CombatScene, character: Character, length: int, toward: Character | None = None) -> None:
    """Every move goes through this. With nobody to go toward, it is away from their foes."""
    fight, now, who = scene.fight, character.now, character.who
    covered = _covered(character, length)
    now.moved, now.sheltering = now.moved + length, False
    now.left_melee |= bool(close_opponents(fight, character))
    if length:
        _leave_position(character)
    if toward is None:
        positions.withdraw(fight, character, covered)
        scene.tell(msg("{who} moves {far}.", who=who, far=feet(length)))
        return
    if length:
        positions.approach(fight, character, toward, covered)
    scene.tell(msg("{who} moves {far} toward {target}.", who=who, far=feet(length), target=toward.who))
