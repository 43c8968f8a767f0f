"""Paying with Destiny. What a point buys at any time is in `destiny`; other rules offer theirs as they come up."""

from msgspec.structs import replace

from rules.core import Choice, Msg, Value, msg
from rules.sifrp.model import conditions, traits
from rules.sifrp.model.character import Character, CombatScene

SPENT, BURNED = "spent", "burned"
COST = msg("Spends a Destiny Point")


def pay(scene: CombatScene, character: Character, what: Value, *, burn: bool = False) -> bool:
    """False if the point is gone for nothing, cancelled by someone else's or by a curse."""
    mark = scene.mark(character, BURNED if burn else SPENT, what)
    if burn:
        character.sheet = replace(character.sheet, destiny=max(0, character.sheet.destiny - 1))
        scene.tell(msg("{who} burns a Destiny Point: {what}", who=character.who, what=what))
    else:
        character.destiny_spent = min(character.sheet.destiny, character.destiny_spent + 1)
        scene.tell(msg("{who} spends a Destiny Point: {what}", who=character.who, what=what))
        traits.fire(scene, "spending", character)
    cursed = "" in conditions.subjects(character, "thwarted")
    if conditions.take_marked(scene.fight, mark) or cursed:
        character.effects = [effect for effect in character.effects if effect.kind != "thwarted" or effect.subject]
        scene.tell(msg("{who}'s point comes to nothing.", who=character.who))
        return False
    return True


def offer(scene: CombatScene, character: Character, title: Value, declining: Msg, what: Msg) -> bool:
    """Asks only someone who has a point."""
    choices = [Choice(False, declining), Choice(True, what, COST)]
    return bool(character.destiny and scene.ask(character, "destiny", title, "", choices)) and pay(
        scene, character, what
    )
