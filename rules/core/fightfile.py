"""The fight file: a prepared encounter, a test and a bug report in one."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic

from msgspec import Struct

from rules.core import limits
from rules.core.commands import Command, shaped
from rules.core.dice import Die
from rules.core.errors import FrayError, Malformed, ScriptError, TooLarge
from rules.core.events import Entry
from rules.core.fight import GM, C, Seat
from rules.core.game import Game
from rules.core.messages import Msg, joined, msg
from rules.core.scene import Source
from rules.core.steps import play_step
from rules.core.table import Change, Table, amended, new_table
from rules.core.text import decode, excerpt, fold, one_line


class Entrant(Struct, forbid_unknown_fields=True):
    sheet: str
    side: str | None = None
    player: bool = False
    hidden: bool = False
    count: int = 1


class FightFile(Struct, forbid_unknown_fields=True):
    game: str
    title: str = ""
    description: str = ""
    options: dict[str, Any] = {}
    combatants: list[Entrant] = []
    steps: list[Any] = []


class Journal(Generic[C]):
    """A table with its whole history in memory."""

    def __init__(self, table: Table[C]) -> None:
        self.changes = [Change(table, [], {})]
        self.log: list[Entry] = []

    @property
    def table(self) -> Table[C]:
        return self.changes[-1].table

    def play(self, command: Command, source: Source, seat: Seat = GM) -> None:
        before = self.table
        if change := play_step(before, command, seat, source, lambda revision: self.changes[revision].table.state):
            self.changes.append(change)
            self.log = amended(self.log, change.added, change.struck)
            before.cache.clear()


def find_game(games: Mapping[str, Game[Any]], name: str) -> Game[Any]:
    for key, game in games.items():
        if fold(key) == fold(excerpt(name)):
            return game
    raise Malformed(msg("There is no game “{name}”. Choose from: {values}.", name=excerpt(name), values=joined(games)))


def read_fight_file(data: bytes) -> FightFile:
    try:
        parsed = tomllib.loads(decode(data).replace("\u00a0", " "))
    except (ValueError, RecursionError) as error:
        raise Malformed(msg("This is not valid TOML: {problem}.", problem=one_line(str(error)[:200]))) from error
    file = shaped(parsed, FightFile)
    if len(file.steps) > limits.STEPS:
        raise TooLarge(msg("A fight file holds at most {limit} steps.", limit=limits.STEPS))
    return file


@contextmanager
def _at(place: Msg) -> Iterator[None]:
    try:
        yield
    except FrayError as error:
        raise error.at(place) from error


def set_up(file: FightFile, game: Game[C], salt: str) -> Journal[C]:
    """The table before the file's first step, which is as far back as undo goes."""
    journal = Journal(new_table(game, salt, options=file.options))
    source = Source(None, scripted=True)
    if file.title or file.description:
        journal.play(Command(do="battlefield", fields={"title": file.title, "description": file.description}), source)
    for number, entrant in enumerate(file.combatants, 1):
        with _at(msg("Combatant {n}", n=number)):
            fields = {name: getattr(entrant, name) for name in entrant.__struct_fields__}
            journal.play(Command(do="add", fields=fields), source)
    journal.table.state.undo = None
    return journal


def play_steps(journal: Journal[C], file: FightFile, die: Die | None) -> None:
    for number, step in enumerate(file.steps, 1):
        with _at(msg("Step {n}", n=number)):
            try:
                command = shaped(step, Command)
            except Malformed as error:
                raise ScriptError(error.message) from error
            journal.play(command, Source(die, scripted=True))
