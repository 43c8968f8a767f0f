"""The values that the GM can set."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.core.fields import Arg, Field
from rules.core.messages import msg
from rules.core.tally import Tally
from rules.sifrp import defeat, derived, display
from rules.sifrp.character import Character, Combat

_DERIVED: dict[str, Callable[[Combat, Character], Tally]] = {
    "max_health": lambda fight, character: derived.full_health(character),
    "defense": derived.defense,
    "armor_rating": lambda fight, character: derived.armor_rating(character),
    "movement": lambda fight, character: derived.movement(character),
    "sprint": derived.sprint,
}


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
        Field("mounted", msg("Mounted"), "flag", character.mounted, edit=True),
    ]


def set_values(fight: Combat, character: Character, values: Mapping[str, Arg]) -> None:
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    for name in numbers.keys() & {"injuries", "wounds", "fatigue", "lesser_actions", "attacked", "mounted"}:
        setattr(character, name, numbers[name])
    if "destiny" in numbers:
        character.sheet = replace(character.sheet, destiny=numbers["destiny"])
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


def _settle_standing(character: Character, numbers: dict[str, int]) -> None:
    fatal = character.wounds >= character.rank("Endurance")
    if "out" in numbers:
        out = bool(numbers["out"])
    elif numbers.keys() & {"health", "max_health", "wounds"}:
        revived = "health" in numbers or character.fate == defeat.DEATH
        out = (
            fatal
            or not derived.health(character)
            or (character.out and (character.fate == defeat.YIELDED or not revived))
        )
    else:
        return
    if out:
        character.out, character.fate = True, defeat.DEATH if fatal else character.fate or defeat.DEFEATED
        return
    defeat.rise(character)
    if "health" not in numbers:
        character.damage = min(character.damage, derived.full_health(character).total - 1)
