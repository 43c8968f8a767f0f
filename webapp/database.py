"""Opening the database: the secret key, migrations, and copies of it."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, inspect, make_url, select, text
from sqlalchemy.engine import URL
from sqlalchemy.exc import SQLAlchemyError

from rules.core.messages import msg
from webapp.errors import StorageFailed
from webapp.schema import HEAD, metadata
from webapp.storage import NEWER, Storage, transaction

_MIGRATION_LOCK = 0x46524159
_ROWS_AT_ONCE = 500


def open_storage(data: Path, database: str | None) -> tuple[Storage, bytes]:
    """The migrated database, and this server's secret key."""
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        engine = _open(make_url(database) if database else _file_url(data / "fray.sqlite3"))
        return Storage(engine), os.environ.get("FRAY_SECRET_KEY", "").encode() or _secret_key(data / "secret.key")
    except ImportError as error:
        raise StorageFailed(
            msg('{problem}. In Fray\'s folder, run: pip install ".[server]"', problem=str(error))
        ) from error
    except (OSError, SQLAlchemyError, sqlite3.Error, ValueError) as error:
        raise StorageFailed(msg("Cannot open the data: {problem}.", problem=str(error))) from error


def _file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def _open(url: URL) -> Engine:
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    sqlite = url.get_backend_name() == "sqlite"
    patience = {"connect_timeout": 5, "options": "-c lock_timeout=5000"}
    options: dict[str, Any] = {} if sqlite else {"pool_pre_ping": True, "pool_timeout": 5, "connect_args": patience}
    engine = create_engine(url, **options)
    with transaction(engine) as connection:
        found = _version(connection)
    if sqlite:
        # Only now, since setting the journal's mode writes to a file that might have been refused.
        engine.dispose()
        event.listen(engine, "connect", _tune_sqlite)
    if found != HEAD:
        if found and sqlite and url.database:
            _copy_file(Path(url.database), Path(f"{url.database}.before-{HEAD}"))
        with transaction(engine) as connection:
            _migrate(connection)
    return engine


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found and not (found.isdigit() and int(found) <= int(HEAD)):
        raise StorageFailed(NEWER)
    return found


def _tune_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("busy_timeout=1000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _secret_key(path: Path) -> bytes:
    if not path.exists() or not path.stat().st_size:
        draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(secrets.token_hex(32))
            file.flush()
            os.fsync(file.fileno())
        # Of workers that start together, the first to link its draft wins.
        with suppress(OSError):
            os.link(draft, path)
        if path.exists() and path.stat().st_size:
            draft.unlink()
        else:
            draft.replace(path)
    return path.read_bytes().strip()


def _migrate(connection: Connection) -> None:
    # Imported only now, because it would slow every ordinary start.
    from alembic import command
    from alembic.config import Config

    # One worker migrates while the rest wait. sqlite3 would also commit each change of schema by itself.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")


def _copy_file(source: Path, target: Path) -> None:
    draft = target.with_name(f"{target.name}.{secrets.token_hex(4)}")
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def back_up(engine: Engine, target: Path) -> None:
    """An SQLite file of the database as it was at one moment, whichever kind it is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(0o600, exist_ok=False)
    try:
        if engine.dialect.name == "sqlite":
            _copy_file(Path(engine.url.database or ""), target)
        else:
            _copy_rows(engine, target)
    except (sqlite3.Error, StorageFailed, OSError) as error:
        target.unlink()
        raise StorageFailed(
            msg("The database failed, and nothing was changed: {problem}.", problem=str(error))
        ) from error


def _copy_rows(engine: Engine, target: Path) -> None:
    copy = _open(_file_url(target))
    with transaction(engine.execution_options(isolation_level="REPEATABLE READ")) as source, transaction(copy) as sink:
        for table in metadata.sorted_tables:
            for rows in source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).partitions():
                sink.execute(table.insert(), [row._asdict() for row in rows])
    copy.dispose()
