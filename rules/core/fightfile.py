"""The fight file: a prepared encounter, a test and a bug report in one."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomli_w
from msgspec import Struct, to_builtins

from rules.core import limits
from rules.core.commands import Command, shaped
from rules.core.errors import FrayError, Malformed, TooLarge
from rules.core.game import Game
from rules.core.messages import Msg, joined, msg
from rules.core.text import decode, excerpt, fold, one_line

_TYPEWRITER = str.maketrans("−–“”‘’", "--\"\"''")


class Entrant(Struct, forbid_unknown_fields=True, omit_defaults=True):
    sheet: str
    side: str | None = None
    player: bool = False
    hidden: bool = False
    count: int = 1

    @property
    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__struct_fields__}


class FileStep(Command, kw_only=True, omit_defaults=True):
    """A recorded fight also says who sent each command, what the server rolled, and that questions stayed open.

    A step with a `state` goes on from there, whatever came before.
    """

    seat: list[str] | None = None
    server_dice: list[int] = []
    live: bool = False
    state: str | None = None


class FightFile(Struct, forbid_unknown_fields=True, omit_defaults=True):
    game: str
    title: str = ""
    description: str = ""
    salt: str = ""
    options: dict[str, Any] = {}
    combatants: list[Entrant] = []
    steps: list[Any] = []


def find_game(games: Mapping[str, Game[Any]], name: str) -> Game[Any]:
    for key, game in games.items():
        if fold(key) == fold(excerpt(name)):
            return game
    raise Malformed(msg("There is no game “{name}”. Choose from: {values}.", name=excerpt(name), values=joined(games)))


def read_fight_file(data: bytes, most_steps: int = limits.STEPS) -> FightFile:
    file = shaped(_lower_keys(_parse(decode(data))), FightFile)
    if len(file.steps) > most_steps:
        raise TooLarge(msg("A fight file holds at most {limit} steps.", limit=most_steps))
    return file


def _parse(text: str) -> dict[str, Any]:
    """A word processor's quotes and minus signs are straightened only if the file cannot be read with them."""
    text = text.replace("\u00a0", " ")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            return tomllib.loads(text.translate(_TYPEWRITER))
        except (ValueError, RecursionError):
            raise Malformed(msg("This is not valid TOML: {problem}.", problem=one_line(str(error)[:200]))) from error


def _lower_keys(table: dict[str, Any], depth: int = 2) -> dict[str, Any]:
    def lowered(value: Any) -> Any:
        if depth > 1 and isinstance(value, list):
            return [_lower_keys(item, 1) if isinstance(item, dict) else item for item in value]
        return value

    lower = {key.lower(): lowered(value) for key, value in table.items()}
    return lower if len(lower) == len(table) else table


def write_fight_file(file: FightFile) -> str:
    """Combatants and steps are written as `[[tables]]`, to which a person can add."""
    top = _without_nulls(to_builtins(file))
    listed = [(name, item) for name in ("combatants", "steps") for item in top.pop(name, [])]
    parts = [tomli_w.dumps(top, multiline_strings=True)]
    for name, item in listed:
        written = tomli_w.dumps({name: item}, multiline_strings=True)
        parts.append(f"[[{name}]]\n" + written.removeprefix(f"[{name}]\n"))
    return "\n".join(parts)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [False if item is None else _without_nulls(item) for item in value] if isinstance(value, list) else value


@contextmanager
def at(place: Msg) -> Iterator[None]:
    try:
        yield
    except FrayError as error:
        raise error.at(place) from error
