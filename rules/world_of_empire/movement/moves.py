"""Moving, and getting within reach. The chapter has no figure, so a round allows Tactical Movement in yards."""

from rules.core import Msg, msg, nmsg, positions
from rules.world_of_empire.derived import minuses, scores
from rules.world_of_empire.model.character import Character, Combat, CombatScene, Declaration

STEP = 1
"""Anyone this near is part of the same melee, and reaching them takes no move."""


def yards(amount: int) -> Msg:
    return nmsg("{n} yard", "{n} yards", amount)


def allowance(fight: Combat, character: Character, declaration: Declaration) -> int:
    """What is left of the round's movement."""
    return max(0, scores.movement(fight, character).total * (2 if declaration.runs else 1) - character.moved)


def hindrance(fight: Combat, character: Character) -> Msg | None:
    if character.posture:
        return msg("{who} must stand up first.", who=character.who)
    if any(not (foe.hidden or minuses.helpless(fight, foe)) for foe in scores.in_melee_with(fight, character)):
        return msg("{who} is in a melee, and leaving it takes a Dodge or a Desperate Dodge.", who=character.who)
    return None


def gap(fight: Combat, character: Character, declaration: Declaration, target: Character) -> int:
    """The move that it takes to reach the target. An unknown distance takes none."""
    apart = scores.apart(fight, character, declaration, target.id) or 0
    return apart if apart > STEP else 0


def out_of_reach(fight: Combat, character: Character, declaration: Declaration, target: Character) -> Msg | None:
    if not (apart := gap(fight, character, declaration, target)):
        return None
    # A typed distance may itself say that the two are no longer in a melee.
    freed = scores.in_melee_with(fight, character) == [target] and not character.posture
    reason = None if freed else hindrance(fight, character)
    if not reason and apart > allowance(fight, character, declaration):
        reason = msg("Move closer first.")
    return reason and msg("{who} is {far} away. {advice}", who=target.who, far=yards(apart), advice=reason)


def close_in(scene: CombatScene, character: Character, declaration: Declaration, target: Character) -> None:
    """Whatever needs reach gets there through this."""
    if apart := gap(scene.fight, character, declaration, target):
        go(scene, character, apart, toward=target)
        scene.tell(msg("{who} moves {far} toward {target}.", who=character.who, far=yards(apart), target=target.who))
    else:
        positions.approach(scene.fight, character, target)


def go(
    scene: CombatScene, character: Character, length: int, *, toward: Character | None = None, away: bool = False
) -> None:
    """Every move goes through this. It gives up cover, height and position."""
    fight = scene.fight
    _turn_from(character, [other for other in positions.engaged_with(fight, character) if other is not toward])
    character.cover, character.above, character.moved = "", False, character.moved + length
    if away:
        positions.withdraw(fight, character, length)
    elif toward:
        positions.approach(fight, character, toward, length)
    else:
        positions.move(fight, character, length)


def disengage(scene: CombatScene, character: Character, opponents: list[Character]) -> None:
    """Someone who is still held by one foe only loses touch with the others."""
    fight = scene.fight
    length = max(STEP, scores.movement(fight, character).total)
    if opponents and len(opponents) == len(positions.engaged_with(fight, character)):
        go(scene, character, length, away=True)
        return
    for other in opponents:
        positions.put(fight, character, other, length)
    _turn_from(character, opponents)


def _turn_from(character: Character, opponents: list[Character]) -> None:
    for other in opponents:
        character.facing = [faced for faced in character.facing if faced != other.id]
        other.facing = [faced for faced in other.facing if faced != character.id]
    character.front = ""
