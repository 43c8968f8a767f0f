"""Splits stat-block text into blocks of `Key: value` lines. What the keys mean is each game's business."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from rules.core.basics import limits
from rules.core.basics.errors import Malformed, TooLarge
from rules.core.basics.messages import Msg, Value, msg
from rules.core.basics.text import excerpt, fold, plain, suggestion
from rules.core.model.fightfile import at
from rules.core.sheets.loose_text import NAME_KEYS, loosen

_MOST_LINES, _MOST_ITEMS = 200, 300


class Line(NamedTuple):
    number: int
    key: str
    value: str
    place: Msg | None = None  # where it came from, if not from a line of text

    @property
    def names(self) -> bool:
        return fold(self.key) in NAME_KEYS


class Draft(NamedTuple):
    """One character from a file, and what could not be used of them."""

    lines: list[Line]
    notes: list[Value]


def reading(line: Line) -> AbstractContextManager[None]:
    """Makes any error name the line."""
    return at(line.place or msg("Line {n}", n=line.number))


def split_blocks(text: str, knows: Callable[[str], bool] = lambda key: False) -> list[list[Line]]:
    """A second name starts a new block, from the top of its paragraph if the block began in an earlier one."""
    blocks: list[list[Line]] = [[]]
    paragraph = 0
    for number, content in loosen(text, knows):
        block = blocks[-1]
        if not content:
            paragraph = len(block)
            continue
        key, colon, value = content.partition(":")
        bullet = content.startswith(("- ", "* ", "•"))
        if not colon and block and paragraph < len(block) and (bullet or block[-1].value[-1:] in ",;"):
            # A list goes on after a comma, under a bare key, or by bullets.
            block[-1] = block[-1]._replace(value=f"{block[-1].value}, {content.lstrip('-*• ')}".lstrip(", "))
            if len(block[-1].value) > limits.SHEET:
                with reading(block[-1]):
                    raise TooLarge(msg("This stat block is too long."))
            continue
        line = Line(number, plain(key), value.strip())
        if not colon:
            with reading(line):
                raise Malformed(msg("“{text}” is not a line of the form “Key: value”.", text=excerpt(content)))
        if line.names and any(other.names for other in block):
            cut = paragraph if any(other.names for other in block[:paragraph]) else len(block)
            blocks[-1:] = [block[:cut], block[cut:]]
            paragraph = 0
        blocks[-1].append(line)
        if len(blocks) > limits.IMPORTED:
            raise TooLarge(msg("A file can hold at most {limit} characters.", limit=limits.IMPORTED))
        if len(blocks[-1]) > _MOST_LINES or len(content) > limits.SHEET:
            with reading(line):
                raise TooLarge(msg("This stat block is too long."))
    if not blocks[0]:
        raise Malformed(msg("There is no stat block here. Begin with a line such as “Name: Guard”."))
    return blocks


def by_key(lines: list[Line], spellings: Mapping[str, str]) -> dict[str, Line]:
    """Each line under the key that `spellings` gives it. Unknown and repeated keys are errors, as is no name."""
    known = {fold(spelling): key for spelling, key in spellings.items()} | dict.fromkeys(NAME_KEYS, "name")
    found: dict[str, Line] = {}
    for line in lines:
        with reading(line):
            key = known.get(fold(line.key))
            if key is None:
                hint = suggestion(line.key, ["Name", *spellings])
                raise Malformed(msg("A sheet has no “{key}”.{hint}", key=excerpt(line.key), hint=hint))
            if key in found:
                raise Malformed(msg("“{key}” is given twice.", key=line.key))
            if key == "name" and not 0 < len(line.value) <= limits.NAME:
                raise Malformed(msg("A name must have from 1 to {limit} letters.", limit=limits.NAME))
        found[key] = line
    if "name" not in found:
        with reading(lines[0]):
            raise Malformed(msg("This stat block needs a line such as “Name: Guard”."))
    return found


def items(text: str) -> list[str]:
    """The parts of a list, where commas inside brackets do not part it."""
    line = plain(text).rstrip(".")
    depth = 0
    for letter in line:
        depth += (letter == "(") - (letter == ")")
        if depth not in (0, 1):
            break
    if depth:
        raise Malformed(msg("The brackets do not match in “{text}”.", text=excerpt(text)))
    parts = re.findall(r"(?:\([^)]*\)|[^,;(])+", line)
    if len(parts) > _MOST_ITEMS:
        raise TooLarge(msg("This stat block is too long."))
    return [part.strip() for part in parts if not means_nothing(part)]


def means_nothing(text: str) -> bool:
    return fold(text) in ("", "none", "no", "ninguna", "ninguno")
