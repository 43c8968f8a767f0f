"""Opening and closing the database: the secret key, migrations, and SQLite's files."""

import errno
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.engine import URL
from sqlalchemy.exc import SQLAlchemyError

from rules.core.basics.messages import msg
from webapp.errors import StorageFailed
from webapp.storage.revisions import NEWER, Storage, transaction
from webapp.storage.schema import HEAD

_MIGRATION_LOCK = 0x46524159


@contextmanager
def opening() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise StorageFailed(
            msg('{problem}. In Fray\'s folder, run: pip install ".[server]"', problem=str(error))
        ) from error
    except (OSError, SQLAlchemyError, sqlite3.Error, ValueError) as error:
        raise StorageFailed(msg("Cannot open the data: {problem}.", problem=str(error))) from error


def open_storage(data: Path, database: str | None, *, create: bool = True) -> tuple[Storage, bytes]:
    """The migrated database, and this server's secret key."""
    with opening():
        if create:
            data.mkdir(parents=True, exist_ok=True, mode=0o700)
        storage, key = Storage(_open(database_url(data, database), create=create)), data / "secret.key"
        if given := os.environ.get("FRAY_SECRET_KEY"):
            return storage, given.encode()
        return storage, _secret_key(key) if create or key.exists() else secrets.token_bytes()


def database_url(data: Path, database: str | None) -> URL:
    url = make_url(database) if database else file_url(data / "fray.sqlite3")
    return url.set(drivername="postgresql+psycopg") if url.drivername in ("postgres", "postgresql") else url


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database).resolve() if url.get_backend_name() == "sqlite" and url.database else None


@contextmanager
def connect(url: URL, *, create: bool) -> Iterator[Engine]:
    engine = _open(url, create=create)
    try:
        yield engine
    finally:
        engine.dispose()


def _open(url: URL, *, create: bool) -> Engine:
    file, sqlite = sqlite_file(url), url.get_backend_name() == "sqlite"
    absent = msg("There is no Fray database at {place}. Check --data and --database.", place=str(file or url))
    if file and not create and not file.exists():
        raise StorageFailed(absent)
    patience = {"connect_timeout": 5, "options": "-c lock_timeout=5000"}
    options: dict[str, Any] = {} if sqlite else {"pool_pre_ping": True, "pool_timeout": 5, "connect_args": patience}
    engine = create_engine(url, **options)
    try:
        with transaction(engine) as connection:
            found = _version(connection)
    finally:
        engine.dispose()
    if not (found or create):
        raise StorageFailed(absent)
    if sqlite:
        # Only now, since setting the journal's mode writes to a file that might have been refused.
        event.listen(engine, "connect", _tune_sqlite)
    if found != HEAD:
        if found and file:
            with new_file(Path(f"{file}.before-{HEAD}"), replace=True) as draft:
                copy_file(file, draft)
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


def checkpoint(engine: Engine, patience: float = 0) -> bool:
    """Moves SQLite's latest changes from its -wal into the file itself. Returns whether that file is now whole."""
    file = sqlite_file(engine.url)
    if not file or not Path(f"{file}-wal").exists():
        return True
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{file.as_uri()}?mode=rw", patience, uri=True)) as database:
        return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return False


def close(engine: Engine) -> bool:
    engine.dispose()
    return checkpoint(engine, patience=3)


@contextmanager
def new_file(target: Path, *, replace: bool = False) -> Iterator[Path]:
    """Yields a draft to write, which takes the target's name only once it is whole and on disk."""
    if target.exists() and not replace:
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    draft = target.with_name(f"{target.name}.{secrets.token_hex(4)}")
    draft.touch(0o600)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def copy_file(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
            original.backup(copy)
    except sqlite3.Error as error:
        problem = msg("The database failed, and nothing was changed: {problem}.", problem=str(error))
        raise StorageFailed(problem) from error
