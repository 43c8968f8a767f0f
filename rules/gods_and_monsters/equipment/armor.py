"""Armor, shields and helmets, by the 2007 edition's figures."""

import re
from typing import NamedTuple

from rules.core import Name, data
from rules.core.basics.text import fold
from rules.gods_and_monsters.terms import lookup


class Armor(NamedTuple):
    name: Name
    defense: int
    worn: str


ARMOR = {
    row["name"]: Armor(Name(row["name"], row["spanish"]), int(row["defense"]), row["worn"])
    for row in data.rows("rules.gods_and_monsters", "armor.csv")
}


def find_armor(text: str) -> str | None:
    bare = re.sub("(armor|armour|mail)$", "", fold(text))
    return lookup(bare, {key: armor.name for key, armor in ARMOR.items()})
