"""The values that the GM can set."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.core import effects
from rules.core.fields import Arg, Field
from rules.core.fight import Effect
from rules.core.messages import msg
from rules.core.tally import Tally
from rules.sifrp import conditions, defeat, derived, display, steeds
from rules.sifrp.character import Character, Combat, SteedHarm

_DERIVED: dict[str, Callable[[Combat, Character], Tally]] = {
    "max_health": lambda fight, character: derived.full_health(character),
    "defense": derived.defense,
    "armor_rating": lambda fight, character: derived.armor_rating(character),
    "movement": lambda fight, character: derived.movement(character),
    "sprint": derived.sprint,
}
_OUT_UNHARMED = (defeat.YIELDED, defeat.FLED, defeat.KNOCKED_OUT)
_STATES = {"prone": msg("Prone"), "helpless": msg("Helpless")}


def adjustable(fight: Combat, character: Character) -> list[Field]:
    fields = [
        Field(
            figure.name,
            figure.label,
            "number",
            figure.value,
            low=int(figure.name == "defense"),
            high=figure.limit if figure.limit and figure.name != "health" else 999,
            edit=True,
        )
        for figure in display.figures(fight, character)
    ]
    return [
        *fields,
        Field("max_health", msg("Full Health"), "number", derived.full_health(character).total, low=1, edit=True),
        Field("lesser_actions", msg("Lesser actions left"), "number", character.lesser_actions, high=2, edit=True),
        Field("attacked", msg("Has attacked"), "flag", character.attacked, edit=True),
        Field("steed_health", msg("Steed's Health"), "number", display.steed_health(character), edit=True),
        Field("mounted", msg("Mounted"), "flag", character.mounted, edit=True),
        *(Field(kind, label, "flag", conditions.has(character, kind), edit=True) for kind, label in _STATES.items()),
    ]


def set_values(fight: Combat, character: Character, values: Mapping[str, Arg]) -> None:
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    for name in numbers.keys() & {"injuries", "wounds", "fatigue", "lesser_actions", "attacked", "mounted"}:
        setattr(character, name, numbers[name])
    if "destiny" in numbers:
        _set_destiny(character, numbers["destiny"])
    if "steed_health" in numbers and steeds.mount_of(character):
        _set_steed_health(character, numbers["steed_health"])
    for kind in numbers.keys() & _STATES.keys():
        effects.remove(character, kind)
        if numbers[kind]:
            character.effects.append(
                Effect(id=f"{kind} {character.id}", label=conditions.CONDITIONS[kind].label, kind=kind)
            )
    if numbers.get("health", 0) > numbers.get("max_health", derived.full_health(character).total):
        numbers["max_health"] = numbers["health"]
    # A derived value is kept as a difference, so that it still follows the sheet and effects afterwards.
    for name, tally in _DERIVED.items():
        if name in numbers:
            corrections = derived.corrections(character, name)
            corrections.pop(f"{name}_by_gm", None)
            if difference := numbers[name] - tally(fight, character).total:
                corrections[f"{name}_by_gm"] = difference
    if "health" in numbers:
        character.damage = derived.full_health(character).total - numbers["health"]
    _settle_standing(character, numbers)


def _set_destiny(character: Character, unspent: int) -> None:
    """Raising it gives back spent points before it adds new ones."""
    total = max(character.sheet.destiny, unspent) if unspent >= character.destiny else unspent + character.destiny_spent
    character.sheet, character.destiny_spent = replace(character.sheet, destiny=total), total - unspent


def _set_steed_health(rider: Character, health: int) -> None:
    damage = derived.full_health(steeds.stand_in(rider)).total - health
    rider.steed = (
        SteedHarm(damage, dead=not health) if rider.steed.dead else replace(rider.steed, damage=damage, dead=not health)
    )
    rider.mounted &= bool(health)


def _settle_standing(character: Character, numbers: dict[str, int]) -> None:
    fatal = character.wounds >= character.rank("Endurance") and not conditions.has(character, "raging")
    if "out" in numbers:
        out = bool(numbers["out"])
    elif numbers.keys() & {"health", "max_health", "wounds"}:
        revived = "health" in numbers or character.fate == defeat.DEATH
        out = (
            fatal
            or not derived.health(character)
            or (character.out and (character.fate in _OUT_UNHARMED or not revived))
        )
    else:
        return
    if out:
        character.out, character.fate = True, defeat.DEATH if fatal else character.fate or defeat.DEFEATED
        return
    defeat.rise(character)
    if "health" not in numbers:
        character.damage = min(character.damage, derived.full_health(character).total - 1)
