"""The values that the GM can set."""

from collections.abc import Mapping

from rules.core.fields import Arg, Field, Option
from rules.core.messages import msg
from rules.world_of_empire import close_combat, display, minuses, pain, scores
from rules.world_of_empire.character import WITHDRAWN, Character, Combat

_KEPT_AS_THEY_ARE = ("blood_lost", "fatigue", "morale", "above", "blind", "troll", "collapsed")
_DERIVED = ("pain_level", "exhaustion_level", "damage_resistance", "protection", "movement", "attack", "defense")
_POSTURES = [Option("standing", msg("standing")), Option("knees", msg("on knees")), Option("prone", msg("prone"))]
_COVER = [Option("none", msg("None")), *(Option(*entry) for entry in scores.COVER.items())]


def adjustable(fight: Combat, character: Character) -> list[Field]:
    def low(name: str) -> int:
        return -999 if name in ("attack", "defense", "exhaustion") else int(name in ("pain_level", "damage_resistance"))

    flags = {
        "above": msg("Their opponents are below them"),
        "blind": msg("Blind"),
        "collapsed": msg("Collapsed from pain"),
        **({"troll": msg("Being beaten by an invisible troll")} if fight.options["jokes"] else {}),
    }
    return [
        *(
            Field(it.name, it.label, "number", it.value, low=low(it.name), high=9999, edit=True)
            for it in display.figures(fight, character)
        ),
        Field("posture", msg("Posture"), "choice", character.posture or "standing", _POSTURES, edit=True),
        Field("cover", msg("Cover from missiles"), "choice", character.cover or "none", _COVER, edit=True),
        *(Field(name, label, "flag", getattr(character, name), edit=True) for name, label in flags.items()),
        Field("close_combat", msg("Close combat"), "flag", bool(character.close_with), edit=True),
        Field("gear_damaged", msg("Has dropped or damaged gear"), "flag", _gear_damaged(character), edit=True),
    ]


def _gear_damaged(character: Character) -> bool:
    return bool(
        character.dropped
        or character.broken
        or character.cracked
        or character.shield_damage
        or character.shield_dropped
    )


def set_values(fight: Combat, character: Character, values: Mapping[str, Arg]) -> None:
    """A derived value is kept as a difference, so that it still follows the sheet and the round afterwards."""
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    for name in numbers.keys() & _KEPT_AS_THEY_ARE:
        setattr(character, name, numbers[name])
    for name, ordinary in (("posture", "standing"), ("cover", "none")):
        if name in values:
            setattr(character, name, "" if values[name] == ordinary else values[name])
    if values.get("close_combat") is False:
        close_combat.part(fight, character)
    if values.get("gear_damaged") is False:
        character.dropped, character.broken, character.cracked = [], [], {}
        character.shield_damage, character.shield_dropped = 0, False
    for name in _DERIVED[:-2]:
        _correct(fight, character, name, numbers)
    if "exhaustion" in numbers:
        level = minuses.exhaustion_level(fight, character).total
        _correct(fight, character, "exhaustion_level", {"exhaustion_level": max(level, numbers["exhaustion"])})
        character.spent = max(0, level - numbers["exhaustion"])
        character.worn_out &= character.spent > 0
    if "minuses" in numbers:
        _set_minuses(fight, character, numbers["minuses"])
    for name in _DERIVED[-2:]:
        _correct(fight, character, name, numbers)
    if "out" in numbers:
        character.roused = not numbers["out"]
        character.fate = (
            (character.fate or ("" if minuses.unconscious(fight, character) else WITHDRAWN)) if numbers["out"] else ""
        )
    pain.refresh(fight, character)


def _correct(fight: Combat, character: Character, name: str, numbers: Mapping[str, int]) -> None:
    if name in numbers:
        character.corrections.pop(name, None)
        for _ in range(2):  # a floor can hide part of the first difference
            now = next(figure.value for figure in display.figures(fight, character) if figure.name == name)
            if now != numbers[name]:
                character.corrections[name] = character.corrections.get(name, 0) + numbers[name] - now


def _set_minuses(fight: Combat, character: Character, wanted: int) -> None:
    """Fewer come off the GM's own first, and then off the wounds."""
    character.other_minuses += wanted - minuses.by_source(fight, character).total
    for wound in sorted(character.wounds, key=lambda it: -it.minuses):
        eased = min(wound.minuses, max(0, -character.other_minuses))
        wound.minuses, character.other_minuses = wound.minuses - eased, character.other_minuses + eased
