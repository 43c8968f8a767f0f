"""Tables, revisions and the log, in SQL.

sqlite3 never yields to other greenlets, so nothing may emit or sleep inside a transaction.
"""

import os
import re
import secrets
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import Connection, Engine, Row, bindparam, create_engine, event, inspect, select, text
from sqlalchemy.engine import URL
from sqlalchemy.exc import SQLAlchemyError

from rules.core.errors import Malformed, Refused
from rules.core.events import Entry, Event
from rules.core.fightfile import find_game
from rules.core.game import Game
from rules.core.messages import msg
from rules.core.snapshots import read_state
from rules.core.table import LOG_KEPT, Change, State, Table
from rules.core.text import excerpt
from rules.games import GAMES
from webapp.errors import NoSuchTable, StorageFailed
from webapp.schema import HEAD, entries, metadata, revisions, tables

FORMAT = 1
NEWER = msg("This was saved by a newer version of Fray. Upgrade to open it.")

_ADD_REVISION, _ADD_ENTRIES = revisions.insert(), entries.insert()
_REPLY = select(revisions.c.reply).where(
    revisions.c.code == bindparam("code"),
    revisions.c.seat == bindparam("seat"),
    revisions.c.command_id == bindparam("command_id"),
)


class Receipt(NamedTuple):
    """Who sent a command, under which id, and the revision number that they were told."""

    seat: str | None = None
    command_id: str | None = None
    reply: int | None = None


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except SQLAlchemyError as error:
        problem = str(getattr(error, "orig", error))
        raise StorageFailed(msg("The database failed, and nothing was changed: {problem}.", problem=problem)) from error


class Storage:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def codes(self) -> list[str]:
        with transaction(self.engine) as connection:
            return list(connection.scalars(select(tables.c.code).order_by(tables.c.created, tables.c.code)))

    def exists(self, code: str) -> bool:
        with transaction(self.engine) as connection:
            return connection.scalar(select(tables.c.code).where(tables.c.code == code)) is not None

    def load(self, code: str) -> Table[Any]:
        latest = select(revisions).where(revisions.c.code == code).order_by(revisions.c.number.desc()).limit(1)
        recent = select(entries).where(entries.c.code == code)
        recent = recent.order_by(entries.c.revision.desc(), entries.c.position.desc()).limit(LOG_KEPT)
        with transaction(self.engine) as connection:
            table = connection.execute(select(tables).where(tables.c.code == code)).first()
            if table is None:
                raise NoSuchTable(
                    msg(
                        "There is no table with the code “{code}”. Check it on the TV or with your GM.",
                        code=excerpt(code),
                    )
                )
            revision, rows = connection.execute(latest).one(), connection.execute(recent).all()
        game = find_game(GAMES, table.game)
        state = _decode(game, revision.format, revision.state)
        log = list(map(read_entry, reversed(rows)))
        return Table(game, table.salt, state, log)

    def recall(self, code: str, game: Game[Any], number: int) -> State[Any]:
        query = select(revisions).where(revisions.c.code == code, revisions.c.number == number)
        with transaction(self.engine) as connection:
            revision = connection.execute(query).first()
        if revision is None:
            raise Refused(msg("The table's history does not go back that far."))
        return _decode(game, revision.format, revision.state)

    @staticmethod
    def place_of(state: State[Any]) -> dict[str, int | str]:
        """The columns by which the chronicle finds a revision."""
        fight = state.play.fight
        if not re.fullmatch("[0-9a-z]{0,32}", fight.id) or not 0 <= fight.round < 2**31:
            raise Malformed(msg("The file is damaged or cut short."))
        return {"number": state.revision, "fight": fight.id, "round": fight.round * (fight.phase == "running")}

    def name_of(self, code: str) -> str:
        with transaction(self.engine) as connection:
            return connection.scalar(select(tables.c.name).where(tables.c.code == code)) or ""

    def rename(self, code: str, name: str) -> None:
        with transaction(self.engine) as connection:
            connection.execute(tables.update().where(tables.c.code == code), {"name": name})

    def delete(self, code: str) -> None:
        with transaction(self.engine) as connection:
            for table in reversed(metadata.sorted_tables):
                connection.execute(table.delete().where(table.c.code == code))

    def reply_to(self, code: str, seat: str, command_id: str) -> int | None:
        with transaction(self.engine) as connection:
            reply: int | None = connection.scalar(_REPLY, {"code": code, "seat": seat, "command_id": command_id})
        return reply


def add_table(connection: Connection, code: str, table: Table[Any]) -> None:
    row = {"code": code, "game": table.game.id, "salt": table.salt, "created": int(time.time())}
    connection.execute(tables.insert(), row)


def add_revision(connection: Connection, code: str, change: Change[Any], receipt: Receipt) -> None:
    state = change.table.state
    row = {
        "code": code,
        "step": change.step and json.encode(change.step),
        "format": FORMAT,
        "state": zlib.compress(json.encode(state), 1),
        "created": int(time.time()),
    }
    connection.execute(_ADD_REVISION, row | Storage.place_of(state) | receipt._asdict())
    if change.added:
        rows = [
            {
                "code": code,
                "revision": state.revision,
                "position": position,
                "id": entry.id,
                "struck": entry.struck,
                "events": json.encode(entry.events),
            }
            for position, entry in enumerate(change.added)
        ]
        connection.execute(_ADD_ENTRIES, rows)
    for entry_id, struck in change.struck.items():
        connection.execute(entries.update().where(entries.c.code == code, entries.c.id == entry_id), {"struck": struck})


def _decode(game: Game[Any], version: int, blob: bytes) -> State[Any]:
    if version > FORMAT:
        raise StorageFailed(NEWER)
    return read_state(game, zlib.decompress(blob))


def read_entry(row: Row[Any]) -> Entry:
    return Entry(row.id, json.decode(row.events, type=list[Event]), row.struck)


def open_storage(data: Path, database: str | None) -> tuple[Storage, bytes]:
    """The migrated database, and this server's secret key."""
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        secret = _secret_key(data / "secret.key")
        engine = create_engine(database or URL.create("sqlite", database=str(data / "fray.sqlite3")))
    except (OSError, SQLAlchemyError, ImportError) as error:
        raise StorageFailed(msg("Cannot open the data: {problem}.", problem=str(error))) from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _tune_sqlite)
    with transaction(engine) as connection:
        _migrate(connection)
    return Storage(engine), secret


def _tune_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "busy_timeout=1000"):
        connection.execute(f"PRAGMA {pragma}")


def _secret_key(path: Path) -> bytes:
    if not path.exists() or not path.stat().st_size:
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(secrets.token_hex(32))
            file.flush()
            os.fsync(file.fileno())
    return path.read_bytes().strip()


def _migrate(connection: Connection) -> None:
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found == HEAD:
        return
    if found and found > HEAD:
        raise StorageFailed(NEWER)
    # Imported only now, because it would slow every ordinary start.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")  # sqlite3 would otherwise commit each change of schema by itself
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
