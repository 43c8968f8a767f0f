"""The character form, which is another way to write a stat block."""

from collections.abc import Mapping

from rules.core import limits
from rules.core.fields import Arg, Field, Option, named
from rules.core.messages import Name, Value, msg
from rules.gods_and_monsters.character import Character, Sheet
from rules.gods_and_monsters.equipment import ARMOR, WEAPONS, translated
from rules.gods_and_monsters.statblock import MOST_WEAPONS, NUMBERS
from rules.gods_and_monsters.terms import ABILITIES, ARCHETYPES, REACTIONS, SIZES

_NONE = Option("none", msg("None"))
_CREATURES = msg("Creatures and groups")
_PLACES = {
    "body": msg("Armor (2007 figures)"),
    "arm": msg("Shield (2007 figures)"),
    "head": msg("Helmet (2007 figures)"),
}


def _options(names: Mapping[str, Name]) -> list[Option]:
    return [Option(key, name, (name.es,)) for key, name in names.items()]


def sheet_fields(character: Character | None) -> list[Field]:
    character = character or Character(name="", sheet=Sheet())
    sheet = character.sheet

    def number(key: str, hint: Value, section: Value | None = None) -> Field:
        """As text, since leaving it empty means that it is derived."""
        return Field(
            key,
            NUMBERS[key].name,
            "text",
            str(sheet.numbers.get(key, "")),
            high=3,
            edit=True,
            hint=hint,
            section=section,
        )

    derived, level = msg("Derived"), f"{sheet.level}+{sheet.hardiness}" if sheet.hardiness else str(sheet.level)
    weapons = [*sheet.weapons, "", ""][: min(MOST_WEAPONS, max(2, len(sheet.weapons) + 1))]
    known = [named(weapon.name) for weapon in WEAPONS.values()]
    verve_first = "none" if sheet.verve_first is None else "yes" if sheet.verve_first else "no"
    verve_options = [Option("none", msg("By archetype")), Option("yes", msg("yes")), Option("no", msg("no"))]
    return [
        Field("name", msg("Name"), "text", character.name, high=limits.NAME, required=True, edit=True),
        Field(
            "archetype",
            msg("Archetype"),
            "choice",
            sheet.archetype or "none",
            [_NONE, *_options(ARCHETYPES)],
            edit=True,
        ),
        Field("size", msg("Size"), "choice", sheet.size, _options(SIZES), edit=True),
        Field("level", msg("Level"), "text", level, high=5, edit=True),
        *(number(key, msg("As at level 1")) for key in ("survival", "verve")),
        *(number(key, "10") for key in ABILITIES),
        *(
            Field(
                f"weapon_{place}",
                msg("Weapon {n}", n=place),
                "text",
                weapon,
                known,
                high=200,
                edit=True,
                hint=msg("2007 figures, or add its dice: Spear d8"),
                shown=translated(weapon) if weapon else None,
            )
            for place, weapon in enumerate(weapons, 1)
        ),
        *(
            Field(
                f"armor_{place}",
                label,
                "choice",
                worn.name.en if (worn := character.worn(place)) else "none",
                [_NONE, *(named(armor.name) for armor in ARMOR.values() if armor.worn == place)],
                edit=True,
            )
            for place, label in _PLACES.items()
        ),
        *(number(key, derived, msg("Reactions (derived by the 2007 edition)")) for key in REACTIONS),
        *(number(key, derived, msg("Fixed values (derived by the 2007 edition)")) for key in ("attack", "defense")),
        *(number(key, derived, msg("More")) for key in ("movement", "mojo")),
        Field(
            "verve_first",
            msg("Damage takes verve first"),
            "choice",
            verve_first,
            verve_options,
            edit=True,
            section=msg("More"),
        ),
        Field("notes", msg("Notes"), "text", sheet.notes, high=limits.SHEET, edit=True, section=msg("More")),
        *(
            number(key, hint, _CREATURES)
            for key, hint in (("attacks", "1"), ("natural_defense", "0"), ("hide", "0"), ("members", "1"))
        ),
        Field(
            "prime",
            msg("Prime reaction"),
            "choice",
            sheet.prime or "none",
            [_NONE, *_options(REACTIONS)],
            edit=True,
            section=_CREATURES,
        ),
        Field(
            "edition",
            msg("Figures from edition"),
            "text",
            sheet.edition,
            high=limits.SHEET,
            edit=True,
            section=_CREATURES,
        ),
    ]


def write_sheet(values: Mapping[str, Arg]) -> str:
    def listed(prefix: str) -> str:
        return ", ".join(
            str(value) for key, value in values.items() if key.startswith(prefix) and value not in ("", "none")
        )

    keys = {key: key for key in ("archetype", "size", "level", "verve_first", "notes", "edition", *NUMBERS)}
    lines = {key: values[field] for field, key in (keys | {"prime": "prime reaction"}).items()}
    lines |= {"weapons": listed("weapon_"), "armor": listed("armor_")}
    written = [f"{key}: {value}" for key, value in lines.items() if value not in ("", "none")]
    return "\n".join([f"name: {values['name']}", *written])
