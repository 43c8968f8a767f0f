"""What a character is holding."""

from rules.core.fields import Option
from rules.core.messages import Value, joined
from rules.sifrp.character import Character
from rules.sifrp.weapons import Weapon


def is_shield(weapon: Weapon) -> bool:
    return weapon.specialty == "Shields"


def at_the_start(character: Character) -> tuple[str, str]:
    """A fight begins with the first weapon in hand, and any shield if a hand is free for it."""
    first, *others = (name for name, weapon in character.weapons.items() if not weapon.stowed or name == "Fist")
    if "Two-Handed" in character.weapons[first].qualities:
        return first, ""
    return first, next((name for name in others if is_shield(character.weapons[name])), "")


def take_up_arms(character: Character) -> None:
    character.main_hand, character.off_hand = at_the_start(character)
    character.both_hands = "Two-Handed" in character.weapons[character.main_hand].qualities
    character.dropped = []


def let_go(character: Character, name: str) -> None:
    character.dropped.append(name)
    if character.off_hand == name:
        character.off_hand = ""
    else:
        character.main_hand, character.both_hands = "", False


def in_hand(character: Character, name: str) -> bool:
    """A weapon in hand can also be thrown, and a fist is always ready."""
    return name in ("Fist", "Gauntlet") or not character.held.keys().isdisjoint({name, name.removesuffix(" (thrown)")})


def draw(character: Character, name: str, *, off_hand: bool = False, one_handed: bool = False) -> None:
    """Whatever is in the way is put away, which is free."""
    two_handed = "Two-Handed" in character.weapons[name].qualities and not one_handed
    character.dropped = [other for other in character.dropped if other != name]
    if off_hand and not two_handed:
        character.off_hand, character.both_hands = name, False
        if character.main_hand == name:
            character.main_hand = ""
        return
    former = character.held.get(character.main_hand)
    if former and is_shield(former) and not character.off_hand:
        character.off_hand = character.main_hand
    character.main_hand, character.both_hands = name, two_handed
    if two_handed or character.off_hand == name:
        character.off_hand = ""


def weapon_options(character: Character) -> list[Option]:
    return [
        Option(name, _label(name, weapon), (weapon.name.es, *name.split("/"), "".join(name.split()[::-1])))
        for name, weapon in character.weapons.items()
    ]


def _label(name: str, weapon: Weapon) -> Value:
    return joined([weapon.label, name.removeprefix(weapon.name.en).strip()], " ")
