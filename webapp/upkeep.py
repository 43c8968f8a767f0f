"""The commands that work on stored tables. They are safe beside a running server."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from click import echo

from rules.core.errors import FrayError
from webapp import archive, founding
from webapp.database import back_up, open_storage
from webapp.door import Door
from webapp.hall import Hall, system_die
from webapp.seats import Seats


@contextmanager
def stored(data: Path, database: str | None) -> Iterator[Hall]:
    try:
        storage, secret = open_storage(data, database)
        yield Hall(storage, Seats(storage.engine, secret), system_die)
    except (FrayError, OSError) as error:
        echo(str(error), err=True)
        sys.exit(2)


def _print_gm_link(code: str, token: str) -> None:
    echo(f"/t/{code}/gm?key={token}")
    echo("Open this on your server's address. Any earlier GM link no longer works.", err=True)


def print_tables(hall: Hall, new_gm_link: str | None) -> None:
    if new_gm_link:
        live = hall.find(new_gm_link)
        return _print_gm_link(live.code, Door(hall, live).replace_gm_link())
    codes = hall.storage.codes()
    for live in map(hall.find, codes):
        fight = live.table.fight
        name = " · ".join(filter(None, [live.name, fight.title]))
        state = f"{fight.phase}  round {fight.round}  {len(fight.present())} combatants"
        echo(f"{live.code}  {live.game.id}  {state}  {name}")
    return None if codes else echo("No tables are stored there.", err=True)


def export_table(hall: Hall, code: str, path: Path) -> None:
    packed = archive.export(hall.storage, hall.find(code).code)
    with path.open("xb") as file:
        file.write(packed)


def import_table(hall: Hall, path: Path) -> None:
    with path.open("rb") as file:
        founded = founding.restore(hall, file.read(archive.PACKED_BYTES + 1))
    _print_gm_link(founded.code, founded.gm_token)


def make_backup(hall: Hall, data: Path, path: Path | None) -> None:
    path = path or data / "backups" / time.strftime("fray-%Y%m%d-%H%M%S.sqlite3")
    back_up(hall.storage.engine, path)
    echo(path)
