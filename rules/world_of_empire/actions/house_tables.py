"""The GM edits or replaces a stand-in table."""

from rules.core import msg
from rules.world_of_empire.equipment import gear
from rules.world_of_empire.model.character import Character
from rules.world_of_empire.tables import stand_ins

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


def _check(new: stand_ins.Tables, character: Character) -> None:
    sheet = character.sheet
    gear.armory(sheet.weapons, new)
    if sheet.armor:
        gear.listed(sheet.armor, new.armor)
    if sheet.shield:
        gear.listed(sheet.shield, new.shields)


ACTIONS = stand_ins.HOUSE.actions(_GROUP, _TABLES, _check)
