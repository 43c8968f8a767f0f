"""Armor of the realm."""

from typing import NamedTuple

from rules.core import data
from rules.core.errors import Malformed
from rules.core.messages import Name, msg
from rules.core.text import excerpt, fold, suggestion


class Armor(NamedTuple):
    name: Name
    rating: int
    penalty: int
    bulk: int


ARMOR: dict[str, Armor] = {}
_SPELLINGS: dict[str, str] = {}
for _row in data.rows("rules.sifrp", "armor.csv"):
    _name = Name(_row["name"], _row["spanish"])
    ARMOR[_name.en] = Armor(_name, int(_row["rating"]), int(_row["penalty"]), int(_row["bulk"]))
    _SPELLINGS |= dict.fromkeys(filter(None, [_name.en, _name.es, *_row["also"].split(";")]), _name.en)
_FOLDED = {fold(spelling): name for spelling, name in _SPELLINGS.items()} | {"": "Clothing"}


def find_armor(text: str) -> str:
    name = _FOLDED.get(fold(text).removesuffix("armor").removesuffix("armour"))
    if name is None:
        raise Malformed(msg("There is no armor “{text}”.{hint}", text=excerpt(text), hint=suggestion(text, _SPELLINGS)))
    return name
