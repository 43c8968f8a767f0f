"""Splits stat-block text into blocks of `Key: value` lines. What the keys mean is each game's business."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from rules.core import limits
from rules.core.errors import FrayError, Malformed, TooLarge
from rules.core.messages import msg
from rules.core.text import excerpt, fold, one_line, plain, suggestion

_NAME_KEYS = ("name", "nombre")


class Line(NamedTuple):
    number: int
    key: str
    value: str


@contextmanager
def reading(line: Line) -> Iterator[None]:
    """Makes any error name the line."""
    try:
        yield
    except FrayError as error:
        raise error.at(msg("Line {n}", n=line.number)) from error


def split_blocks(text: str) -> list[list[Line]]:
    """A second name starts a new block, from the top of its paragraph if the block began in an earlier one."""
    blocks: list[list[Line]] = [[]]
    paragraph = 0
    for number, raw in enumerate(text.splitlines(), 1):
        block, content = blocks[-1], one_line(raw.replace("\ufeff", "").replace("\u200b", ""))
        if not content.strip("-=_*") or content.startswith("#"):
            paragraph = len(block)
            continue
        key, colon, value = content.replace("**", "").partition(":")
        bullet = content.startswith(("- ", "* ", "•"))
        if not colon and block and paragraph < len(block) and (bullet or block[-1].value[-1:] in ",;"):
            # A list goes on after a comma, under a bare key, or by bullets.
            block[-1] = block[-1]._replace(value=f"{block[-1].value}, {content.lstrip('-*• ')}".lstrip(", "))
            continue
        line = Line(number, plain(key), value.strip())
        if not colon:
            with reading(line):
                raise Malformed(msg("“{text}” is not a line of the form “Key: value”.", text=excerpt(content)))
        if _names(line) and any(map(_names, block)):
            cut = paragraph if any(map(_names, block[:paragraph])) else len(block)
            blocks[-1:] = [block[:cut], block[cut:]]
            paragraph = 0
        blocks[-1].append(line)
    if not blocks[0]:
        raise Malformed(msg("There is no stat block here. Begin with a line such as “Name: Guard”."))
    if len(blocks) > limits.COMBATANTS:
        raise TooLarge(msg("A fight holds at most {limit} combatants.", limit=limits.COMBATANTS))
    return blocks


def _names(line: Line) -> bool:
    return fold(line.key) in _NAME_KEYS


def by_key(lines: list[Line], spellings: Mapping[str, str]) -> dict[str, Line]:
    """Each line under the key that `spellings` gives it. Unknown and repeated keys are errors, as is no name."""
    known = {fold(spelling): key for spelling, key in spellings.items()} | dict.fromkeys(_NAME_KEYS, "name")
    found: dict[str, Line] = {}
    for line in lines:
        with reading(line):
            key = known.get(fold(line.key))
            if key is None:
                hint = suggestion(line.key, ["Name", *spellings])
                raise Malformed(msg("A sheet has no “{key}”.{hint}", key=excerpt(line.key), hint=hint))
            if key in found:
                raise Malformed(msg("“{key}” is given twice.", key=line.key))
            if key == "name":
                check_name(line.value)
        found[key] = line
    if "name" not in found:
        with reading(lines[0]):
            raise Malformed(msg("This stat block needs a line such as “Name: Guard”."))
    return found


def check_name(name: str) -> None:
    if not 0 < len(name) <= limits.NAME:
        raise Malformed(msg("A name must have from 1 to {limit} letters.", limit=limits.NAME))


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
    return [part.strip() for part in parts if not means_nothing(part)]


def means_nothing(text: str) -> bool:
    return fold(text) in ("", "none", "no", "ninguna", "ninguno")
