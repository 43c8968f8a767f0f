"""Plays a fight file, with the table's whole history in memory."""

from collections.abc import Iterator
from typing import Generic

from rules.core.basics import limits
from rules.core.basics.errors import Malformed, Refused, ScriptError, TooLarge
from rules.core.basics.messages import msg
from rules.core.common.maps import MAP
from rules.core.engine.table import Change, State, Table, amended, new_table
from rules.core.game.ruleset import Ruleset
from rules.core.game.scene import Source
from rules.core.model.commands import Command, shaped
from rules.core.model.events import Entry
from rules.core.model.fight import GM, C, Seat
from rules.core.model.fightfile import FightFile, FileStep, at
from rules.core.rolls.dice import Die
from rules.core.session import autoplay
from rules.core.session.snapshots import check_sound, read_state
from rules.core.session.steps import play_step


class Journal(Generic[C]):
    def __init__(self, table: Table[C], *, limit_work: bool = False) -> None:
        self._limit_work, self._moves = limit_work, 0
        self.changes = [Change(table, [], {})]
        self.log: list[Entry] = []
        self._states = {0: table.state}

    @property
    def table(self) -> Table[C]:
        return self.changes[-1].table

    def play(self, command: Command, source: Source, seat: Seat = GM) -> None:
        if command.do == autoplay.NAME:
            autoplay.autoplay(lambda: self.table, command, seat, lambda move: self.play(move, source))
            return
        self._count(command)
        if change := play_step(self.table, command, seat, source, self.recall):
            self._add(change)

    def _count(self, command: Command) -> None:
        crowd = len(self.table.fight.combatants)
        self._moves += max(1, crowd // 2) if command.do == "end-round" else 1
        most = limits.MOVES * limits.CROWD // max(limits.CROWD, crowd)
        if self._limit_work and self._moves > most:
            raise TooLarge(msg("A fight file of this size can make at most {limit} moves.", limit=most))

    def recall(self, revision: int) -> State[C]:
        if revision not in self._states:
            raise Refused(msg("The table's history does not go back that far."))
        return self._states[revision]

    def go_on_from(self, text: str) -> None:
        before = self.table
        table = Table(before.game, before.salt, read_state(before.game, text.encode()), before.log)
        check_sound(table)
        if len(self.changes) == 1:
            self.changes.clear()
        elif table.state.revision <= before.state.revision:
            raise Malformed(msg("Its revisions are out of order."))
        self._add(Change(table, [], {}))

    def _add(self, change: Change[C]) -> None:
        for earlier in self.changes[-1:]:
            earlier.table.cache.clear()
        self.changes.append(change)
        self._states[change.table.state.revision] = change.table.state
        self.log = amended(self.log, change.added, change.struck)


def set_up(file: FightFile, game: Ruleset[C], salt: str, *, limit_work: bool = False) -> Journal[C]:
    """The table before the file's first step, which is as far back as undo goes."""
    journal = Journal(new_table(game, file.salt or salt, options=file.options), limit_work=limit_work)
    source = Source(None, scripted=True)
    if (file.title or file.description) and not file.salt:
        journal.play(Command(do="battlefield", fields={"title": file.title, "description": file.description}), source)
    if file.map:
        with at(MAP):
            journal.play(Command(do="load-map", fields=file.map.fields), source)
    for number, entrant in enumerate(file.combatants, 1):
        with at(msg("Combatant {n}", n=number)):
            journal.play(Command(do="add", fields=entrant.fields), source)
    journal.table.state.undo = None
    return journal


def play_steps(journal: Journal[C], file: FightFile, die: Die | None) -> None:
    for number, written in enumerate(file.steps, 1):
        with at(msg("Step {n}", n=number)):
            try:
                step = shaped(written, FileStep)
            except Malformed as error:
                raise ScriptError(error.message) from error
            if step.state is not None:
                journal.go_on_from(step.state)
                continue
            seat = GM if step.seat is None else Seat(characters=frozenset(step.seat))
            recorded = _recorded(iter(step.server_dice), die) if step.server_dice else die
            journal.play(step, Source(recorded, scripted=not step.live), seat)


def _recorded(faces: Iterator[int], otherwise: Die | None) -> Die:
    def die(sides: int) -> int:
        face = next(faces, None)
        if face is None and otherwise is None:
            raise ScriptError(msg("The server rolls more dice here than the file has recorded."))
        return otherwise(sides) if face is None and otherwise else face or 0

    return die
