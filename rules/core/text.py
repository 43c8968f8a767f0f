"""Text as people really save and type it."""

import codecs
import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.core import limits
from rules.core.errors import Malformed, TooLarge
from rules.core.messages import Value, msg

_WRAPPING = re.compile(r"(?m)^```\w*$|\x1b\[[0-9;]*m")  # what a chat or a terminal puts round copied text
_PLAIN = str.maketrans("−–—‑’‘“”", "----''\"\"", "\u200b\ufeff\u00ad")


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, with any line ends."""
    if len(data) > limits.UPLOAD_BYTES:
        raise TooLarge(msg("The file is larger than the limit of {limit} kB.", limit=limits.UPLOAD_BYTES // 1000))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _WRAPPING.sub("", re.sub(r"\r\n?", "\n", text)).rstrip("\x1a")
    raise Malformed(msg("This is not a text file. Save it as plain text in UTF-8."))


def one_line(text: str) -> str:
    """Single spaces, and no control characters or halves of characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    letters = unicodedata.normalize("NFC", text)
    kept = (letter for letter in letters if letter.isspace() or unicodedata.category(letter) not in ("Cc", "Cs"))
    return " ".join("".join(kept).split())


def plain(text: str) -> str:
    """One line with typewriter dashes and quotes, ready to be parsed."""
    return one_line(unicodedata.normalize("NFKC", text.translate(_PLAIN)))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation do not count."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


@lru_cache(maxsize=4096)
def same_name(name: str) -> str:
    """People's names are matched more strictly than a table's: only case and spacing do not count."""
    return plain(name).casefold()


def excerpt(text: object) -> str:
    """Bad input, cut short enough to be quoted in an error."""
    line = one_line(str(text)[:200])
    return line if len(line) <= limits.NAME else line[: limits.NAME] + "…"


def suggestion(wrong: str, known: Iterable[str]) -> Value:
    names = {fold(name): name for name in known}
    close = difflib.get_close_matches(fold(excerpt(wrong)), names, n=1, cutoff=0.7)
    return msg(" Did you mean “{name}”?", name=names[close[0]]) if close else ""
