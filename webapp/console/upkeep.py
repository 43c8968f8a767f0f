"""The commands that work on stored tables. All but `restore` are safe beside a running server."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from click import echo

from rules.core.basics.errors import FrayError
from rules.core.basics.messages import english
from webapp.storage import archive, backups
from webapp.storage.database import new_file, open_storage
from webapp.storage.database_lock import DatabaseLock, InUse
from webapp.storage.seats import SeatStore
from webapp.tables import founding
from webapp.tables.seat_service import SeatService
from webapp.tables.service import TableService, system_die


@contextmanager
def _exit_on_failure() -> Iterator[None]:
    try:
        yield
    except (FrayError, OSError, InUse) as error:
        echo(f"{error}. Stop it first." if isinstance(error, InUse) else str(error), err=True)
        sys.exit(2)


@contextmanager
def stored(data: Path, database: str | None, *, create: bool = False) -> Iterator[TableService]:
    with _exit_on_failure():
        storage, secret = open_storage(data, database, create=create)
        try:
            yield TableService(storage, SeatStore(storage.engine, secret), system_die)
        finally:
            storage.engine.dispose()  # the last connection to close makes SQLite's file whole


def _print_gm_link(code: str, token: str) -> None:
    echo(f"/t/{code}/gm?key={token}")
    echo("Open this on your server's address. Any earlier GM link no longer works.", err=True)


def print_tables(service: TableService, new_gm_link: str | None) -> None:
    if new_gm_link:
        live = service.find(new_gm_link)
        return _print_gm_link(live.code, SeatService(service, live).replace_gm_link())
    codes = service.storage.codes()
    for live in map(service.find, codes):
        fight = live.table.fight
        name = " · ".join(filter(None, [live.name, fight.title]))
        state = f"{fight.phase}  round {fight.round}  {len(fight.present())} combatants"
        echo(f"{live.code}  {live.game.id}  {state}  {name}")
    return None if codes else echo("No tables are stored there.", err=True)


def export_table(service: TableService, code: str, path: Path) -> None:
    with new_file(path) as draft:
        draft.write_bytes(archive.export(service.storage, service.find(code).code))


def import_table(service: TableService, path: Path) -> None:
    with path.open("rb") as file:
        founded = founding.restore(service, file.read(archive.PACKED_BYTES + 1))
    _print_gm_link(founded.code, founded.gm_token)
    if founded.locked_for_safety:
        echo(english(founding.RESTORED_LOCKED), err=True)


def make_backup(service: TableService, data: Path, path: Path | None) -> None:
    path = path or data / "backups" / time.strftime("fray-%Y%m%d-%H%M%S.sqlite3")
    backups.back_up(service.storage.engine, path)
    echo(path)


def restore_backup(path: Path, data: Path, database: str | None) -> None:
    with _exit_on_failure(), closing(DatabaseLock(data, database)):
        kept = backups.restore(path, data, database)
    echo(f"Restored. What was there is kept as {kept}" if kept else "Restored.")
    if not (os.environ.get("FRAY_SECRET_KEY") or (data / "secret.key").exists()):
        echo(f"Copy the old secret.key into {data} before you start Fray, or every browser loses its seat.", err=True)
