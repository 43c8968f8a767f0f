"""The GM edits or replaces a stand-in table."""

from functools import partial

from rules.core import limits
from rules.core.actions import Action
from rules.core.errors import FrayError
from rules.core.fields import Field
from rules.core.messages import Msg, msg
from rules.world_of_empire import equipment, tables
from rules.world_of_empire.character import CombatScene, CombatUse

_GROUP = msg("Stand-in tables (ours, not the author's)")
_TABLES = {
    "locations": (msg("Hit locations"), msg("Rows that cover a d30, each with one of the places on the aiming chart.")),
    "wounds": (msg("Wound effects"), msg("By level: minuses, bleeding a round, percent to kill, and days to halve.")),
    "fumbles": (msg("Fumble chart"), msg("Rows that cover a d30. The result “other” only shows its words.")),
    "weapons": (msg("Melee weapons"), msg("Traits can be two-handed, polearm, axe, staff and close.")),
    "missiles": (msg("Missile weapons"), msg("Traits can be two-handed, thrown and reload.")),
    "armor": (msg("Armor"), msg("One protection covers the whole body.")),
    "shields": (msg("Shields"), msg("What each adds, needs and can take.")),
    "targets": (msg("Target Rating"), msg("The base, and what each circumstance adds to it.")),
}


def _fields(name: str, use: CombatUse) -> list[Field]:
    own = use.fight.house_tables.get(name)
    label = msg("This table's own rows") if own else msg("Stand-in rows: edit them, or paste your own")
    rows = Field("rows", label, "lines", own or tables.stand_in(name), high=limits.SHEET, edit=True, verbatim=True)
    return [rows, *([Field("restore", msg("Go back to the stand-in"), "flag", False)] if own else [])]


def _replace(name: str, label: Msg, scene: CombatScene) -> None:
    fight = scene.fight
    if not (scene.flag("restore") or "rows" in scene.args):
        return
    house = {key: text for key, text in fight.house_tables.items() if key != name}
    if not scene.flag("restore") and scene.text("rows") != tables.stand_in(name):
        house[name] = scene.text("rows") or "-"
    new = tables.read_tables(house)
    for character in fight.combatants:
        sheet = character.sheet
        try:
            equipment.armory(sheet.weapons, new)
            if sheet.armor:
                equipment.listed(sheet.armor, new.armor)
            if sheet.shield:
                equipment.listed(sheet.shield, new.shields)
        except FrayError as error:
            raise error.at(msg("{who}'s sheet", who=character.who)) from error
    fight.house_tables = house
    scene.tell(msg("The GM changes a table: {name}.", name=label))


ACTIONS = [
    Action(
        name=f"table-{name}",
        label=label,
        help=help,
        perform=partial(_replace, name, label),
        by="gm",
        fields=partial(_fields, name),
        group=_GROUP,
        timing="between",
    )
    for name, (label, help) in _TABLES.items()
]
