"""The time that a player has for their turn.

A clock lives only in memory, and runs only while someone is looking at the table. After a restart or a pause it
starts from the top, so it never runs out unseen.
"""

import logging
from time import monotonic, time

from flask_socketio import SocketIO

from rules.core.basics import limits
from rules.core.basics.errors import FrayError, Refused
from rules.core.model.commands import Command
from rules.core.model.fight import PUBLIC
from rules.core.views.fight_view import view
from webapp.storage.shared_store import SharedStore
from webapp.tables.service import Clock, LiveTable, TableService


def _watched(live: LiveTable, seconds: int) -> bool:
    return bool(live.viewers or live.elsewhere) or (live.polled is not None and monotonic() - live.polled < seconds)


def wind(service: TableService, sockets: SocketIO, store: SharedStore, live: LiveTable) -> None:
    """Starts, stops or leaves alone the table's clock, to suit the present turn."""
    shown = view(live.table, PUBLIC)
    if not (shown.deadline and _watched(live, shown.deadline)):
        if live.clock and store.shared:
            store.remove("clocks", live.code)
        live.clock = None
    elif live.clock is None or live.clock.turn_id != shown.turn_id:
        left = _agreed(store, live.code, shown.turn_id, shown.deadline) if store.shared else shown.deadline
        live.clock = Clock(shown.turn_id, shown.deadline, monotonic() + left)
        sockets.start_background_task(_run, service, sockets, live, live.clock)
    elif live.clock.seconds != shown.deadline:
        live.clock = Clock(shown.turn_id, shown.deadline, live.clock.ends + shown.deadline - live.clock.seconds)
        sockets.start_background_task(_run, service, sockets, live, live.clock)


def _agreed(store: SharedStore, code: str, turn_id: str, seconds: int) -> float:
    """A worker that comes to a turn late takes the time that another has left."""
    turn, _, began = store.read("clocks").get(code, b"").decode().partition(" ")
    if turn == turn_id:
        return float(began) + seconds - time()
    store.put("clocks", code, f"{turn_id} {time()}".encode(), limits.NUMBER)
    return seconds


def milliseconds_left(live: LiveTable) -> int | None:
    return max(0, round((live.clock.ends - monotonic()) * 1000)) if live.clock else None


def _run(service: TableService, sockets: SocketIO, live: LiveTable, clock: Clock) -> None:
    # Short naps, so that a clock that has been stopped does not keep its task for long.
    while live.clock is clock and (left := clock.ends - monotonic()) > 0:
        sockets.sleep(min(left, 1))
    with live.lock:
        if live.clock is not clock:
            return
        live.clock = None
        if not _watched(live, clock.seconds):
            return
        try:
            service.command(live, live.seating.gm, Command(do="time-up", turn_id=clock.turn_id))
        except Refused:
            return  # another worker, or the player, came first
        except FrayError:
            logging.getLogger(__name__).exception("Could not end a late turn at table %s", live.code)
            service.watchers.wind(live)
