"""A table's beginning and end, and its code."""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from rules.core.errors import Malformed, TooLarge
from rules.core.fightfile import FightFile, find_game
from rules.core.journal import play_steps, set_up
from rules.core.messages import msg
from rules.games import GAMES
from webapp import archive
from webapp.hall import Hall, LiveTable
from webapp.schema import former_codes, metadata, seats, tables
from webapp.seats import assign, bind, remove
from webapp.storage import Receipt, add_revision, add_table, new_version, transaction

MOST_TABLES = 10_000
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code spells a word


class Founded(NamedTuple):
    code: str
    gm_token: str
    player_tokens: dict[str, str]


def _is_free(hall: Hall, code: str) -> bool:
    """A replaced code is not used again, or those whom it shut out would find another table there."""
    used = select(tables.c.code).where(tables.c.code == code)
    replaced = select(former_codes.c.former).where(former_codes.c.former == code)
    with transaction(hall.storage.engine) as connection:
        return connection.scalar(used.union(replaced)) is None


def _new_code(hall: Hall) -> str:
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(5))
        if _is_free(hall, code):
            return code


def _found(hall: Hall, code: str, browser: str | None, store: Callable[[Connection], dict[str, str]]) -> Founded:
    with transaction(hall.storage.engine) as connection:
        if (connection.scalar(select(func.count()).select_from(tables)) or 0) >= MOST_TABLES:
            raise TooLarge(msg("This server has its limit of {limit} tables. Delete one first.", limit=MOST_TABLES))
        tokens = store(connection)
        new_version(connection, code, 0)
        gm_seat, gm_token = hall.seats.add(connection, code, gm=True)
        if browser:
            bind(connection, code, browser, gm_seat, gm=True)
    return Founded(code, gm_token, tokens)


def found(hall: Hall, file: FightFile, *, browser: str | None = None) -> Founded:
    """Plays the file and stores the result. A browser becomes the GM; otherwise each player gets a token."""
    if not re.fullmatch("[0-9A-Za-z]{0,64}", file.salt):
        raise Malformed(msg("The file is damaged or cut short."))
    journal, code = set_up(file, find_game(GAMES, file.game), salt=secrets.token_hex(16)), _new_code(hall)
    play_steps(journal, file, hall.die)

    def store(connection: Connection) -> dict[str, str]:
        add_table(connection, code, journal.table)
        for change in journal.changes:
            add_revision(connection, code, change, Receipt())
        tokens = {}
        for combatant in journal.table.fight.present():
            if combatant.player and not browser:
                seat_id, tokens[combatant.name] = hall.seats.add(connection, code, used=False)
                assign(connection, code, combatant.id, seat_id)
        return tokens

    return _found(hall, code, browser, store)


def restore(hall: Hall, data: bytes, *, browser: str | None = None) -> Founded:
    """An exported table keeps its code, unless that is taken."""
    restored = archive.read(data)
    code = restored.heading.code
    if not re.fullmatch(f"[{_CODE_LETTERS}]{{5}}", code) or not _is_free(hall, code):
        code = _new_code(hall)

    def store(connection: Connection) -> dict[str, str]:
        archive.store(connection, code, restored)
        return {}

    return _found(hall, code, browser, store)


def _end(hall: Hall, live: LiveTable, change: Callable[[Connection], None]) -> None:
    def write() -> None:
        with transaction(hall.storage.engine) as connection:
            # With the row locked, no worker can add a revision under the old code.
            connection.execute(select(tables.c.code).where(tables.c.code == live.code).with_for_update())
            new_version(connection, live.code, live.seating.version)
            change(connection)
            for table in reversed(metadata.sorted_tables):
                connection.execute(table.delete().where(table.c.code == live.code))

    hall.until_first(live, write)
    hall.watchers.announce(live.code)
    hall.forget(live)


def delete(hall: Hall, live: LiveTable) -> None:
    _end(hall, live, lambda connection: None)


def replace_code(hall: Hall, live: LiveTable) -> str:
    code = _new_code(hall)

    def move(connection: Connection) -> None:
        for seat_id in connection.scalars(
            select(seats.c.id).where(seats.c.code == live.code, seats.c.watch_only)
        ).all():
            remove(connection, seat_id)
        row = connection.execute(select(tables).where(tables.c.code == live.code)).one()
        connection.execute(tables.insert(), row._asdict() | {"code": code})
        for table in metadata.sorted_tables[1:]:
            connection.execute(table.update().where(table.c.code == live.code).values(code=code))
        connection.execute(former_codes.insert(), {"code": code, "former": live.code})

    _end(hall, live, move)
    return code
