"""The values that the GM can set."""

from collections.abc import Callable, Mapping

from rules.core.fields import Arg, Field
from rules.core.messages import msg
from rules.core.tally import Tally
from rules.gods_and_monsters import display, scores
from rules.gods_and_monsters.character import Character, Combat
from rules.gods_and_monsters.unconsciousness import UNCONSCIOUS, rise

_DERIVED: dict[str, Callable[[Combat, Character], Tally]] = {
    "max_survival": lambda fight, character: scores.full_survival(character),
    "max_verve": lambda fight, character: scores.full_verve(character),
    "attack": lambda fight, character: scores.attack(character),
    "defense": scores.defense,
    "movement": lambda fight, character: scores.movement(character),
}


def adjustable(fight: Combat, character: Character) -> list[Field]:
    return [
        *(
            Field(
                figure.name,
                figure.label,
                "number",
                figure.value,
                low=-99 * (figure.name in ("attack", "defense")),
                high=99_999,
                edit=True,
            )
            for figure in display.figures(fight, character)
        ),
        Field(
            "max_survival",
            msg("Full survival"),
            "number",
            scores.full_survival(character).total,
            low=1,
            high=99_999,
            edit=True,
        ),
        Field("max_verve", msg("Full verve"), "number", scores.full_verve(character).total, edit=True),
        Field("acted", msg("has acted"), "flag", character.acted, edit=True),
        *(Field(name, label, "flag", getattr(character, name), edit=True) for name, label in display.STATES.items()),
    ]


def set_values(fight: Combat, character: Character, values: Mapping[str, Arg]) -> None:
    """Nothing set here calls for a check: the GM's figure simply holds."""
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    for name in numbers.keys() & {"injuries", "temporary", "experience", "acted", *display.STATES}:
        setattr(character, name, numbers[name])
    now = character.now
    now.injuries, now.stunned = min(now.injuries, character.injuries), now.stunned and character.surprised
    now.used = 0 if numbers.get("acted") is False else now.used
    if "out" in numbers and numbers["out"] != character.out:
        rise(character)
        character.out, character.fate = bool(numbers["out"]), UNCONSCIOUS if numbers["out"] else ""
    for name in ("survival", "verve"):
        if numbers.get(name, 0) > numbers.get(f"max_{name}", _DERIVED[f"max_{name}"](fight, character).total):
            numbers[f"max_{name}"] = numbers[name]
    for name, tally in _DERIVED.items():
        if name in numbers:
            character.corrections.pop(name, None)
            character.corrections[name] = numbers[name] - tally(fight, character).total
    if "survival" in numbers:
        character.lost_survival = scores.full_survival(character).total - numbers["survival"]
        now.emptied = now.emptied and not numbers["survival"]
    if "verve" in numbers:
        character.lost_verve = scores.full_verve(character).total - numbers["verve"]
    if "mojo" in numbers:
        character.spent_mojo = scores.starting_mojo(character) - min(numbers["mojo"], 999)
