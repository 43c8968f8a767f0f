"""The values that the GM can set."""

from collections.abc import Mapping

from rules.core import Arg, Field, Option, Refused, msg
from rules.core.sheets import adjusting
from rules.world_of_empire.attacks import holds
from rules.world_of_empire.character import display
from rules.world_of_empire.derived import ground, minuses
from rules.world_of_empire.equipment import gear
from rules.world_of_empire.harm import exhaustion, pain
from rules.world_of_empire.model.character import WITHDRAWN, Character, Combat, CombatScene, Sheet
from rules.world_of_empire.tables import stand_ins

_KEPT_AS_THEY_ARE = ("blood_lost", "fatigue", "morale", "above", "blind", "troll", "collapsed")
_DERIVED = ("pain_level", "exhaustion_level", "damage_resistance", "protection", "movement", "attack", "defense")
_ON_SHEET = {name: name.replace("_", " ").title() for name in (*_DERIVED, "initiative")} | {
    "movement": "Tactical Movement"
}
_POSTURES = [Option("standing", msg("standing")), Option("knees", msg("on knees")), Option("prone", msg("prone"))]
_COVER = [Option("none", msg("None")), *(Option(*entry) for entry in ground.COVER.items())]


def adjustable(fight: Combat, character: Character) -> list[Field]:
    def low(name: str) -> int:
        return -999 if name in ("attack", "defense", "exhaustion") else int(name in ("pain_level", "damage_resistance"))

    flags = {
        "blind": msg("Blind"),
        "collapsed": msg("Collapsed from pain"),
        **({"troll": msg("Being beaten by an invisible troll")} if fight.options["jokes"] else {}),
    }
    return [
        *(
            adjusting.number(it, low(it.name), 9999)
            for it in display.figures(fight, character)
            if it.name != display.UNFACED
        ),
        Field("posture", msg("Posture"), "choice", character.posture or "standing", _POSTURES, edit=True),
        Field(
            "cover", msg("Cover from missiles"), "choice", character.cover or "none", _COVER, edit=True, measured=True
        ),
        Field("above", msg("Their opponents are below them"), "flag", character.above, edit=True, measured=True),
        *adjusting.flags(character, flags),
        adjusting.flag("close_combat", msg("Close combat"), character.close_with),
        adjusting.flag("gear_damaged", msg("Has dropped or damaged gear"), _gear_damaged(character)),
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
    numbers = adjusting.numbers(values)
    states = {"close_combat": bool(character.close_with), "gear_damaged": _gear_damaged(character)}
    if any(values.get(name) and not holds for name, holds in states.items()):
        raise Refused(msg("Close combat and damaged gear can only be switched off here."))
    level, left = minuses.exhaustion_level(fight, character).total, minuses.exhaustion(fight, character)
    if numbers.get("fatigue", character.fatigue) != character.fatigue:
        character.clocks.pop("most fatigue", None)
    for name in numbers.keys() & _KEPT_AS_THEY_ARE:
        setattr(character, name, numbers[name])
    for name, ordinary in (("posture", "standing"), ("cover", "none")):
        if name in values:
            setattr(character, name, "" if values[name] == ordinary else values[name])
    if values.get("close_combat") is False:
        holds.part(fight, character)
    if values.get("gear_damaged") is False:
        character.dropped, character.broken, character.cracked = [], [], {}
        character.shield_damage, character.shield_dropped = 0, False
    for name in _DERIVED[:-2]:
        _correct(fight, character, name, numbers)
    if "exhaustion_level" in numbers:
        _keep_exhaustion(fight, character, level, left)
    if "exhaustion" in numbers:
        character.spent = minuses.exhaustion_level(fight, character).total - numbers["exhaustion"]
        character.must_recover &= numbers["exhaustion"] < 0 or numbers["exhaustion"] <= left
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


def follow_up(scene: CombatScene, before: Character, character: Character) -> None:
    """Typed minuses are felt as any others are, except in what the GM typed along with them."""
    fight, typed = scene.fight, {name: scene.args[name] for name in scene.args.keys() & {"posture", "collapsed", "out"}}
    if "out" not in typed:
        pain.react(scene, character, minuses.total(fight, before), was_out=before.out)
        exhaustion.fight_off(scene, character, minuses.from_exhaustion(fight, before))
        set_values(fight, character, typed)


def replace_sheet(scene: CombatScene, character: Character, sheet: Sheet) -> None:
    fight, before = scene.fight, character.sheet
    level, left = minuses.exhaustion_level(fight, character).total, minuses.exhaustion(fight, character)
    with pain.felt(scene, character):
        character.sheet = sheet
        if gear.armory(before.weapons, stand_ins.of(fight)) != gear.weapons(fight, character):
            character.in_hand, character.cracked = "", {}
            character.dropped, character.broken, character.unloaded = [], [], []
        if before.shield != sheet.shield:
            character.shield_damage, character.shield_dropped = 0, False
        for name, total in _ON_SHEET.items():
            if before.typed.get(total) != sheet.typed.get(total):
                character.corrections.pop(name, None)
        _keep_exhaustion(fight, character, level, left)


def _keep_exhaustion(fight: Combat, character: Character, old_level: int, left: int) -> None:
    level = minuses.exhaustion_level(fight, character).total
    character.spent = level - adjusting.under_new_maximum(left, old_level, level)


def _correct(fight: Combat, character: Character, name: str, numbers: Mapping[str, int]) -> None:
    if name in numbers:
        character.corrections.pop(name, None)
        for _ in range(2):  # a floor can hide part of the first difference
            now = next(figure.value for figure in display.figures(fight, character) if figure.name == name)
            if now != numbers[name]:
                character.corrections[name] = character.corrections.get(name, 0) + numbers[name] - now


def _set_minuses(fight: Combat, character: Character, wanted: int) -> None:
    """More will heal as a fresh wound of their size. Fewer come off the GM's own first, and then off the wounds."""
    more = wanted - minuses.by_source(fight, character).total
    character.other_minuses += more
    if more > 0:
        lighter = sum(it < character.other_minuses for it in stand_ins.of(fight).wounds.get("minuses torso", ()))
        character.clocks |= {"typed level": lighter + 1, "typed age": 0}
    for wound in sorted(character.wounds, key=lambda it: -it.minuses):
        eased = min(wound.minuses, max(0, -character.other_minuses))
        wound.minuses, character.other_minuses = wound.minuses - eased, character.other_minuses + eased
