"""Defense, Health, Armor Rating, Movement and passive results, from the sheet and the present effects."""

from rules.core import effects
from rules.core.messages import Value, joined, msg
from rules.core.tally import Tally
from rules.sifrp import hands
from rules.sifrp.abilities import ABILITIES, SPECIALTIES
from rules.sifrp.character import Character, Combat

ARMOR = msg("armor")
BULK = msg("Bulk")
MINIMUM = msg("minimum")
_BY_GM = msg("GM")
_ON_SHEET = msg("sheet")


def _times(factor: int, label: Value, amount: int) -> Tally:
    return Tally(joined([factor, "×", label, amount, "="], " "), factor * amount)


def _unless_typed(character: Character, name: str, derived: Tally) -> Tally:
    typed = character.sheet.typed.get(name)
    return derived if typed is None else Tally(_ON_SHEET, typed)


def _with_effects(character: Character, name: str, tally: Tally, floor: int) -> Tally:
    for label, amount in effects.modifiers(character, name):
        tally.add(label, amount)
    tally.at_least(floor, MINIMUM)
    return tally.add(_BY_GM, corrections(character, name).get(f"{name}_by_gm", 0)).at_least(
        floor if name == "defense" else 0, MINIMUM
    )


def full_health(character: Character) -> Tally:
    derived = _times(3, ABILITIES["Endurance"], character.rank("Endurance"))
    tally = _unless_typed(character, "health", derived)
    return tally.add(_BY_GM, character.corrections.get("max_health_by_gm", 0)).at_least(1, MINIMUM)


def health(character: Character) -> int:
    return max(0, full_health(character).total - character.damage)


def defense(fight: Combat, character: Character) -> Tally:
    unguarded = effects.find(character, "unguarded")
    parrying = {name: weapon for name, weapon in character.held.items() if not unguarded or name != unguarded.subject}
    dodge = effects.find(character, "dodge")
    if dodge:
        tally = Tally(dodge.label, dodge.modifiers["dodge"])
    elif "defense" in character.sheet.typed:
        # A typed Defense already counts what the character begins with in hand.
        tally = Tally(_ON_SHEET, character.sheet.typed["defense"])
        for name in filter(None, hands.at_the_start(character)):
            if not parrying.pop(name, None):
                tally.add(character.weapons[name].name, -character.weapons[name].qualities.get("Defensive", 0))
    else:
        tally = Tally(ABILITIES["Agility"], character.rank("Agility"))
        tally.add(ABILITIES["Athletics"], character.rank("Athletics"))
        tally.add(ABILITIES["Awareness"], character.rank("Awareness"))
        if fight.options["armor_lowers_defense"]:
            tally.add(ARMOR, -character.armor.penalty)
    for weapon in parrying.values():
        tally.add(weapon.name, weapon.qualities.get("Defensive", 0))
    return _with_effects(character, "defense", tally, 1)


def corrections(character: Character, name: str) -> dict[str, int]:
    """Where the GM's correction of a value is kept. A Dodge replaces Defense, corrections and all."""
    dodge = effects.find(character, "dodge") if name == "defense" else None
    return dodge.modifiers if dodge else character.corrections


def armor_rating(character: Character) -> Tally:
    tally = _unless_typed(character, "armor_rating", Tally(character.armor.name, character.armor.rating))
    return _with_effects(character, "armor_rating", tally, 0)


def bulk(character: Character) -> int:
    carried = [
        weapon
        for name, weapon in character.weapons.items()
        if name in character.held or not (weapon.stowed or name in character.dropped)
    ]
    return character.armor.bulk + sum(weapon.qualities.get("Bulk", 0) for weapon in carried)


def movement(character: Character) -> Tally:
    run = character.bonus_dice("Athletics", "Run")
    derived = Tally(msg("base"), 3 if character.rank("Athletics") <= 1 and not run else 4)
    derived.add(SPECIALTIES["Athletics"]["Run"], run // 2).add(BULK, -(bulk(character) // 2))
    return _with_effects(character, "movement", _unless_typed(character, "movement", derived), 1)


def sprint(fight: Combat, character: Character) -> Tally:
    pace = movement(character)
    unburdened = -sum(term.amount for term in pace.terms if term.label in (BULK, MINIMUM))
    yards = pace.total + (unburdened if fight.options["sprint_bulk_once"] else 0)
    derived = _times(4, msg("Movement"), yards).add(BULK, -bulk(character))
    return _with_effects(character, "sprint", _unless_typed(character, "sprint", derived), 4)


def passive(character: Character, ability: str, specialty: str = "") -> Tally:
    """Injuries and wounds leave passive results alone, but armor lowers Agility's."""
    tally = _times(4, ABILITIES[ability], character.rank(ability))
    if specialty:
        tally.add(SPECIALTIES[ability][specialty], character.bonus_dice(ability, specialty))
    return tally.add(ARMOR, -character.armor.penalty if ability == "Agility" else 0)
