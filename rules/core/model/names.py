"""A game's own names, which carry their Spanish because stat blocks are read in it."""

from collections.abc import Iterable, Mapping

from rules.core.basics.errors import Malformed
from rules.core.basics.messages import Name, joined, msg
from rules.core.basics.text import excerpt, fold
from rules.core.model.fields import Option


def bilingual(*lists: str) -> dict[str, Name]:
    """Reads "Sword=Espada, Bow=Arco", and keys each by its English."""
    return {name.en: name for name in (Name(*pair.strip().split("=")) for pair in ",".join(lists).split(","))}


def find(text: str, names: Mapping[str, Name] | Iterable[Name]) -> str | None:
    """The key, or else the English, of the name that is written so in either language."""
    keyed = names.items() if isinstance(names, Mapping) else ((name.en, name) for name in names)
    return next((key for key, name in keyed if fold(text) in (fold(name.en), fold(name.es))), None)


def one_of(text: str, names: Mapping[str, Name]) -> str:
    """As `find`, but any other text is an error."""
    key = find(text, names)
    if key is None:
        raise Malformed(msg("“{text}” is none of these: {values}.", text=excerpt(text), values=joined(names.values())))
    return key


def by_spelling(names: Iterable[Name]) -> dict[str, Name]:
    """Each name under its English and its Spanish, folded."""
    return {fold(spelling): name for name in names for spelling in (name.en, name.es)}


def options(names: Mapping[str, Name]) -> list[Option]:
    return [Option(key, name, (name.es,)) for key, name in names.items()]
