"""Every table on this server, and the one path by which they change: authorise, rules, save, push."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from threading import RLock
from typing import Any, NamedTuple

from sqlalchemy import Connection

from rules.core import autoplay, limits
from rules.core.commands import Command
from rules.core.dice import Die
from rules.core.errors import Forbidden, FrayError, Malformed, Refused, TooLarge
from rules.core.fight import GM, Seat
from rules.core.fightfile import FightFile, find_game
from rules.core.game import Game
from rules.core.journal import play_steps, set_up
from rules.core.messages import msg
from rules.core.scene import Source
from rules.core.steps import play_step
from rules.core.table import Table
from rules.games import GAMES
from webapp import archive
from webapp.errors import StorageFailed
from webapp.seats import Seating, Seats, assign, bind, mark_used
from webapp.storage import Receipt, Storage, add_revision, add_table, transaction

MOST_SEATS = 250
MOST_TABLES_IN_MEMORY = 200
LONGEST_ID = 100
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code spells a word


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Clock(NamedTuple):
    turn_id: str
    seconds: int
    ends: float


@dataclass(eq=False)
class LiveTable:
    code: str
    table: Table[Any]
    seating: Seating
    name: str = ""
    invitation: str | None = None  # the address that the GM chose for the QR code
    viewers: dict[str, Any] = field(default_factory=dict)
    lock: RLock = field(default_factory=RLock)
    clock: Clock | None = None
    polled: float | None = None  # when a program last used the API, which counts as watching

    @property
    def game(self) -> Game[Any]:
        return self.table.game.at_table(self.table.fight)

    @property
    def title(self) -> str:
        return self.name or self.code

    def seat(self, seat_id: str | None) -> Seat:
        return self.seating.seat(seat_id, self.table.fight)


class Founded(NamedTuple):
    code: str
    gm_token: str
    player_tokens: dict[str, str]


class Hall:
    def __init__(self, storage: Storage, seats: Seats, die: Die) -> None:
        self.storage, self.seats, self.die = storage, seats, die
        self.push: Callable[[LiveTable], None] = lambda live: None
        self.wind: Callable[[LiveTable], None] = lambda live: None
        self.close: Callable[[LiveTable], None] = lambda live: None
        self._live: dict[str, LiveTable] = {}

    def find(self, code: str) -> LiveTable:
        code = "".join(code.split()).upper()
        if code not in self._live:
            live = LiveTable(code, self.storage.load(code), self.seats.load(code), self.storage.name_of(code))
            idle = [other for other, table in self._live.items() if not (table.viewers or table.clock)]
            for other in idle[: max(0, len(self._live) + 1 - MOST_TABLES_IN_MEMORY)]:
                del self._live[other]
            self._live.setdefault(code, live)
        return self._live[code]

    def found(self, file: FightFile, *, browser: str | None = None) -> Founded:
        """Plays the file and stores the result. A browser becomes the GM; otherwise each player gets a token."""
        if not re.fullmatch("[0-9A-Za-z]{0,64}", file.salt):
            raise Malformed(msg("The file is damaged or cut short."))
        journal = set_up(file, find_game(GAMES, file.game), salt=secrets.token_hex(16))
        play_steps(journal, file, self.die)
        code = self._new_code()
        tokens = {}
        with transaction(self.storage.engine) as connection:
            add_table(connection, code, journal.table)
            for change in journal.changes:
                add_revision(connection, code, change, Receipt())
            gm_seat, gm_token = self.seats.add(connection, code, gm=True)
            if browser:
                bind(connection, code, browser, gm_seat, gm=True)
            for combatant in journal.table.fight.present():
                if combatant.player and not browser:
                    seat_id, tokens[combatant.name] = self.seats.add(connection, code, used=False)
                    assign(connection, code, combatant.id, seat_id)
        return Founded(code, gm_token, tokens)

    def restore(self, data: bytes, *, browser: str | None = None) -> Founded:
        """An exported table keeps its code, unless that is taken."""
        restored = archive.read(data)
        code = restored.heading.code
        if not re.fullmatch(f"[{_CODE_LETTERS}]{{5}}", code) or self.storage.exists(code):
            code = self._new_code()
        with transaction(self.storage.engine) as connection:
            archive.store(connection, code, restored)
            gm_seat, gm_token = self.seats.add(connection, code, gm=True)
            if browser:
                bind(connection, code, browser, gm_seat, gm=True)
        return Founded(code, gm_token, {})

    def rename(self, live: LiveTable, name: str) -> None:
        self.storage.rename(live.code, name)
        live.name = name

    def delete(self, live: LiveTable) -> None:
        with live.lock:
            self.storage.delete(live.code)
            self._live.pop(live.code, None)
            live.clock = None
        self.close(live)

    def _new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
            if not self.storage.exists(code):
                return code

    def command(self, live: LiveTable, seat_id: str, command: Command) -> int:
        """Returns the seat's revision number, and only once the change is on disk."""
        command_id = None if command.id is None else str(command.id)
        if command_id is not None and not (0 < len(command_id) <= LONGEST_ID and command_id.isprintable()):
            raise Malformed(msg("A command's id must have from 1 to {limit} letters.", limit=LONGEST_ID))
        with live.lock:
            try:
                if command.do == autoplay.NAME:
                    return self._autoplay(live, seat_id, command, command_id)
                return self._apply(live, seat_id, command, command_id)
            except FrayError:
                # A repeated command is either refused by the rules or turned away by the database's unique key.
                if command_id and (reply := self.storage.reply_to(live.code, seat_id, command_id)) is not None:
                    return reply
                raise

    def _autoplay(self, live: LiveTable, seat_id: str, command: Command, command_id: str | None) -> int:
        """Its first move bears its id, so that it is not played twice."""
        replies: list[int] = []

        def send(move: Command) -> None:
            replies.append(self._apply(live, seat_id, move, None if replies else command_id))

        autoplay.autoplay(lambda: live.table, command, live.seat(seat_id), send)
        return replies[-1]

    def _apply(self, live: LiveTable, seat_id: str, command: Command, command_id: str | None) -> int:
        before, seat = live.table, live.seat(seat_id)
        recall = partial(self.storage.recall, live.code, before.game)
        change = play_step(before, command, seat, Source(self.die), recall)
        if change is None:
            return before.revision_for(seat)
        # Whoever makes a character plays them.
        made = [] if seat.gm else [new.id for new in change.table.fight.combatants if not before.fight.get(new.id)]
        reply = change.table.revision_for(seat)
        try:
            with transaction(self.storage.engine) as connection:
                add_revision(connection, live.code, change, Receipt(seat_id, command_id, reply))
                for character in made:
                    assign(connection, live.code, character, seat_id)
        except StorageFailed:
            live.table = self.storage.load(live.code)  # another process may have taken this revision number
            raise
        live.table = change.table
        if made:
            live.seating = self.seats.load(live.code)
        self.push(live)
        return reply

    @contextmanager
    def _reseating(self, live: LiveTable) -> Iterator[Connection]:
        with live.lock:
            with transaction(self.storage.engine) as connection:
                yield connection
            live.seating = self.seats.load(live.code)
            self.push(live)

    def seat_of_token(self, live: LiveTable, token: str) -> str:
        seat_id = self.seats.by_token(live.code, token)
        if seat_id is None:
            raise Forbidden(msg("That link or token is not valid for this table."))
        if seat_id in live.seating.unused:
            with self._reseating(live) as connection:
                mark_used(connection, seat_id)
        return seat_id

    def admit(self, live: LiveTable, browser: str, token: str, *, gm: bool) -> None:
        """Seats a browser that has opened a secret link."""
        seat_id = self.seat_of_token(live, token)
        if gm != (seat_id == live.seating.gm):
            raise Forbidden(msg("That link or token is not valid for this table."))
        with self._reseating(live) as connection:
            bind(connection, live.code, browser, seat_id, gm=gm)

    def sit_down(self, live: LiveTable, browser: str) -> str:
        """The browser's seat as a player, made if it has none."""
        with live.lock:
            if (browser, False) not in live.seating.browsers:
                if len(live.seating.players) >= MOST_SEATS:
                    raise TooLarge(msg("A table has at most {limit} seats.", limit=MOST_SEATS))
                with self._reseating(live) as connection:
                    bind(connection, live.code, browser, self.seats.add(connection, live.code)[0], gm=False)
            return live.seating.browsers[browser, False]

    def claim(self, live: LiveTable, browser: str, name: str) -> None:
        with live.lock:
            seat_id = live.seating.browsers.get((browser, False))
            seat = live.seat(seat_id)
            character = live.table.fight.find(name, seat)
            if not character.player:
                raise Forbidden(msg("{who} is played by the GM.", who=character.who))
            if character.id in seat.characters:
                return
            if live.seating.taken(character.id):
                raise Refused(msg("{who} is already taken. The GM can hand them to you.", who=character.who))
            if len(seat.characters) >= limits.CHARACTERS_A_SEAT:
                raise TooLarge(msg("A player can have at most {limit} characters.", limit=limits.CHARACTERS_A_SEAT))
            seat_id = self.sit_down(live, browser)
            with self._reseating(live) as connection:
                assign(connection, live.code, character.id, seat_id)

    def hand_over(self, live: LiveTable, by: Seat, name: str, seat_id: str | None) -> None:
        """The GM gives a character to any seat or to none. A player can only give up their own."""
        character = live.table.fight.find(name, by)
        if not by.plays(character) or (seat_id and by != GM):
            raise Forbidden(msg("Only the GM can do that."))
        if not character.player or (seat_id and seat_id not in live.seating.players):
            raise Malformed(msg("Choose a player character and a seat at this table."))
        with self._reseating(live) as connection:
            assign(connection, live.code, character.id, seat_id)
