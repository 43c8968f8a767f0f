"""The character form, which is another way to write a stat block."""

from collections.abc import Mapping

from rules.core import limits
from rules.core.fields import Arg, Field, Option, named
from rules.core.messages import Value, english, joined, msg
from rules.world_of_empire import equipment, terms
from rules.world_of_empire.character import Character, Sheet
from rules.world_of_empire.statblock import MOST_WEAPONS
from rules.world_of_empire.tables import Tables
from rules.world_of_empire.terms import ATTRIBUTES, SKILLS, STATS, STYLES, TOTALS

_NONE = Option("none", msg("None"))
_SKILLS, _ATTRIBUTES = msg("Skills"), msg("Attributes")


def _key(*names: str) -> str:
    return "_".join(names).lower().replace(" ", "_").replace("-", "_")


def sheet_fields(character: Character | None, house: Tables) -> list[Field]:
    character = character or Character(name="", sheet=Sheet())
    sheet, weapons = character.sheet, [named(it.name) for it in (house.weapons | house.missiles).values()]
    carried = [*sheet.weapons, "", ""][: min(MOST_WEAPONS, max(2, len(sheet.weapons) + 1))]
    armors, shields = ([_NONE, *(named(it.name) for it in table.values())] for table in (house.armor, house.shields))
    missiles = joined(joined([terms.gear_name(it), n], " ") for it, n in sheet.skills.items() if it not in SKILLS)
    return [
        Field("name", msg("Name"), "text", character.name, high=limits.NAME, required=True, edit=True),
        *(Field(_key(key), name, "number", character.stat(key), high=9999, edit=True) for key, name in STATS.items()),
        Field("style", msg("Fighting style"), "choice", sheet.style, terms.options(STYLES), edit=True),
        Field("level", msg("Its level"), "number", sheet.level, high=30, edit=True),
        *(
            Field(
                f"weapon_{n}",
                msg("Weapon {n}", n=n),
                "text",
                it,
                weapons,
                high=200,
                edit=True,
                shown=equipment.translated(it, house) if it else None,
            )
            for n, it in enumerate(carried, 1)
        ),
        Field("armor", msg("Armor (stand-in figures)"), "choice", sheet.armor or "none", armors, edit=True),
        Field("shield", msg("Shield (stand-in figures)"), "choice", sheet.shield or "none", shields, edit=True),
        *(
            Field(_key(key), name, "number", character.level_in(key), high=30, edit=True, section=_SKILLS)
            for key, name in SKILLS.items()
        ),
        Field(
            "missile_levels",
            msg("Levels in one missile weapon"),
            "text",
            english(missiles),
            high=500,
            edit=True,
            hint=msg("Longbow 3"),
            shown=missiles if missiles.items else None,
            section=_SKILLS,
        ),
        *(
            Field(_key(key), name, "number", character.grade(key), high=9, edit=True, section=_ATTRIBUTES)
            for key, name in ATTRIBUTES.items()
        ),
        Field("size", msg("Size"), "choice", sheet.size, terms.options(terms.SIZES), edit=True, section=_ATTRIBUTES),
        Field("notes", msg("Notes"), "text", sheet.notes, high=limits.SHEET, edit=True, section=_ATTRIBUTES),
        *(
            _typed(_key(key), name, sheet.typed.get(key), msg("Totals, if you have them"))
            for key, name in TOTALS.items()
        ),
        *(
            _typed(_key(key, "rating"), name, sheet.ratings.get(key), msg("Roll-off ratings, if you have them"))
            for key, name in SKILLS.items()
        ),
    ]


def _typed(key: str, name: Value, value: int | None, section: Value) -> Field:
    """As text, since leaving it empty means that it is derived."""
    return Field(
        key, name, "text", "" if value is None else str(value), high=3, edit=True, hint=msg("Derived"), section=section
    )


def write_sheet(values: Mapping[str, Arg]) -> str:
    ratings = {name: f" ({rating})" if (rating := values[_key(name, "rating")]) else "" for name in SKILLS}
    skills = [f"{name} {values[_key(name)]}{ratings[name]}" for name in SKILLS if values[_key(name)] or ratings[name]]
    lines = {
        "Name": values["name"],
        **{name: str(values[_key(name)]) for name in (*STATS, *TOTALS)},
        "Style": f"{values['style']} {values['level']}",
        "Skills": ", ".join(filter(None, [*skills, str(values["missile_levels"])])),
        "Attributes": ", ".join(f"{name} {values[_key(name)]}" for name in ATTRIBUTES if values[_key(name)]),
        "Weapons": ", ".join(str(value) for key, value in values.items() if key.startswith("weapon_") and value),
        **{key.title(): values[key] for key in ("armor", "shield", "size", "notes")},
    }
    return "\n".join(f"{key}: {value}" for key, value in lines.items() if value or key == "Name")
