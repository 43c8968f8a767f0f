"""Stat blocks as books and wikis set them, rewritten as `Key: value` lines."""

import re
from collections.abc import Callable, Iterator

from rules.core.basics import limits
from rules.core.basics.errors import TooLarge
from rules.core.basics.messages import msg
from rules.core.basics.text import fold, one_line

NAME_KEYS = ("name", "nombre")
_LONGEST_KEY = 4
_MARKUP = re.compile(r"\*\*|'''|__|\[/?[biu]\]|</?(?:b|i|u|strong|em)>|[\ufeff\u200b]")
_GAPS = re.compile(r"[|·•\t]|   +")


def loosen(text: str, is_key: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Each line keeps its number. What cannot be made out is passed on as it is."""

    def knows(key: str) -> bool:
        return len(key) <= limits.NAME and is_key(key)

    lines = text.splitlines()
    if len(lines) > limits.LINES or max(map(len, lines), default=0) > limits.SHEET:
        raise TooLarge(
            msg("Stat blocks can take {lines} lines, of {limit} letters each.", lines=limits.LINES, limit=limits.SHEET)
        )
    lines = [_MARKUP.sub("", line) for line in lines]
    named = any(fold(line.partition(":")[0][:40]) in NAME_KEYS and ":" in line for line in lines)
    listing, last = False, ""
    for number, raw in enumerate(lines, 1):
        content = one_line(raw)
        bare = content.strip("#=:| ")
        heading = content.startswith(("#", "=="))
        if not content.strip("-=_*|: ") or (heading and named and not knows(bare)):
            listing, last = listing and last.endswith(":"), last if last.endswith(":") else ""
            yield from [] if last else [(number, "")]
            continue
        if knows(bare):
            parts, listing = [f"{bare}:"], True
        elif not named and (heading or not last) and _heads_a_block(bare, lines[number : number + 4], knows):
            parts, listing = ["", f"Name: {bare}"], False
        elif last[-1:] in (",", ";") and ":" not in content:
            parts = [content]
        else:
            parts = [_keyed(part, knows, numeric=listing) or part for part in _segments(raw, knows)]
            listing &= ":" not in content
            parts = [f"- {part.lstrip('-* ')}" if listing and ":" not in part else part for part in parts]
        last = parts[-1]
        yield from ((number, part) for part in parts)


def _heads_a_block(text: str, following: list[str], knows: Callable[[str], bool]) -> bool:
    """A name can stand alone, if a key comes after it."""
    after = next((line for line in (one_line(line).strip("#=:|- ") for line in following) if line), "")
    first = one_line(_GAPS.split(after)[0])
    keyed = knows(first) or _keyed(first, knows, numeric=False)
    return bool(keyed) and ":" not in text and not _keyed(text, knows, numeric=True)


def _keyed(text: str, knows: Callable[[str], bool], *, numeric: bool) -> str | None:
    """Reads "Combat Defense 9", and unless it must be `numeric`, "Armor Mail"."""
    if ":" in text:
        return text.lstrip("-* ") if knows(text.lstrip("-* ").partition(":")[0]) else None
    words = text.split(" ", _LONGEST_KEY)
    for count in range(len(words) - 1, 0, -1):
        key, value = " ".join(words[:count]), " ".join(words[count:])
        if not any(map(str.isdigit, key)) and knows(key) and (not numeric or re.match("[-+−]?[0-9]", value)):
            return f"{key}: {value}" if key[0].isalpha() else None
    return None


def _segments(raw: str, knows: Callable[[str], bool]) -> list[str]:
    """A line can hold several keys, or be a row of a wiki's table."""
    first, *others = [part for part in map(one_line, _GAPS.split(raw)) if part] or [""]
    if not (knows(first.rstrip(":")) or _keyed(first, knows, numeric=True)) or not others:
        return [one_line(raw)]
    parts = [first]
    for part in others:
        if knows(parts[-1].rstrip(":")):
            parts[-1] = f"{parts[-1].rstrip(':')}: {part}"
        elif _keyed(part, knows, numeric=True) or (knows(part.rstrip(":")) and "|" in raw):
            parts.append(part)
        else:
            parts[-1] += f"{',' if parts[-1][-1].isalnum() and part[0].isalpha() and '•' in raw else ''} {part}"
    return parts
