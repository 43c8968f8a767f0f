"""Who declares next: the slowest first, and those who pause last. A draft is secret until it is declared."""

from msgspec.structs import replace

from rules.core import Value, joined, msg, positions, typed_distance
from rules.core.model.fight import Turn
from rules.world_of_empire.attacks import holds, legality
from rules.world_of_empire.derived import minuses, scores
from rules.world_of_empire.equipment import gear
from rules.world_of_empire.harm import pain
from rules.world_of_empire.model import combat_options
from rules.world_of_empire.model.character import Character, Combat, CombatScene, Declaration, counting
from rules.world_of_empire.model.combat_options import GUARD, RECOVER
from rules.world_of_empire.movement import facing, routes

THE_ROUND = msg("The round")


def _place(character: Character) -> tuple[bool, int]:
    return character.paused, character.initiative or 0


def in_line(fight: Combat) -> list[Character]:
    """Those yet to be heard. Nobody waits for someone hidden or incapacitated, who can still draft."""
    waiting = [other for other in reversed(fight.combatants) if other.standing and not (other.declared or other.hidden)]
    return sorted((other for other in waiting if other.locked or not minuses.incapacitated(fight, other)), key=_place)


def interlude(fight: Combat) -> Value:
    if fight.phase != "running" or fight.turn.who:
        return ""
    return msg("The count is under way.") if counting(fight) else msg("Everyone has declared.")


def summary(fight: Combat, declaration: Declaration) -> Value:
    targets = [other.who for other in map(fight.get, dict.fromkeys([declaration.target, declaration.then])) if other]
    return (
        joined([combat_options.describe(declaration), joined(targets)], " → ")
        if targets
        else combat_options.describe(declaration)
    )


def declare(scene: CombatScene, character: Character) -> None:
    """Makes the draft known, or Guard if there is none or it is no longer allowed."""
    fight, declaration = scene.fight, character.draft or GUARD
    if not declaration.overruled and (reason := legality.problem(fight, character, declaration)):
        scene.tell(msg("{who}: {test}", who=character.who, test=reason), kind="initiative")
        declaration = GUARD
    if (
        declaration.typed
        and not positions.mapped(fight)
        and (target := fight.get(declaration.target))
        and target is not character
    ):
        # Only now, or the log would give a draft away.
        typed_distance.state(scene, character, target, declaration.distance)
    character.draft, character.locked, character.declared = None, False, replace(declaration, typed=False)
    if declaration.weapon and gear.usable(character, declaration.weapon):
        character.in_hand = declaration.weapon
    character.facing = facing.after_declaring(fight, character, declaration)[: facing.MOST_FACED]
    if declaration.target and declaration.main != "first-aid":
        character.last_target = declaration.target
    scene.tell(msg("{who} declares: {what}", who=character.who, what=summary(fight, declaration)), kind="initiative")


def rate(fight: Combat) -> None:
    """Works out each initiative, and puts the quickest at the top."""
    for character in fight.combatants:
        if character.initiative is not None and character.initiative != character.rated:
            typed = character.initiative - scores.initiative(fight, character).total
            character.corrections["initiative"] = character.corrections.get("initiative", 0) + typed
        character.initiative = character.rated = scores.initiative(fight, character).total
    fight.combatants.sort(key=lambda character: -(character.initiative or 0))


def tidy(fight: Combat) -> None:
    for character in fight.combatants:
        pain.refresh(fight, character)
    for character in fight.combatants:
        foe = holds.partner(fight, character)
        if character.close_with and not (foe and foe.standing and character.standing):
            holds.part(fight, character)
        elif foe and not positions.mapped(fight):
            positions.put(fight, character, foe, 0)
        elif foe and not routes.beside(fight, character, foe):
            holds.part(fight, character)
        if character.front and positions.mapped(fight) and legality.in_the_open(fight, character):
            character.front = ""
    facing.prune(fight)


def settle(scene: CombatScene) -> None:
    fight = scene.fight
    tidy(fight)
    if counting(fight):
        return
    rate(fight)
    if fight.phase != "running":
        return
    for character in fight.combatants:
        if (character.must_recover or character.worn_out) and not (character.locked or character.declared):
            character.draft, character.locked = RECOVER, True
    # Those who tie declare unseen by each other, so none of them is heard until all have decided.
    while (line := in_line(fight)) and all(other.locked for other in line if _place(other) == _place(line[0])):
        for character in [other for other in line if _place(other) == _place(line[0])]:
            declare(scene, character)
        facing.prune(fight)
        rate(fight)
    deciding = next((other.id for other in line if not other.locked), None)
    if deciding != fight.turn.who:
        fight.turn = Turn(scene.new_id(), fight.round, deciding)
