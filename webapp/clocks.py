"""The time that a player has for their turn.

A clock lives only in memory, and runs only while someone is looking at the table. After a restart or a pause it
starts from the top, so it never runs out unseen.
"""

import logging
from time import monotonic

from flask_socketio import SocketIO

from rules.core.commands import Command
from rules.core.errors import FrayError
from rules.core.fight import PUBLIC
from rules.core.views import view
from webapp.hall import Clock, Hall, LiveTable


def _watched(live: LiveTable, seconds: int) -> bool:
    return bool(live.viewers) or (live.polled is not None and monotonic() - live.polled < seconds)


def wind(hall: Hall, sockets: SocketIO, live: LiveTable) -> None:
    """Starts, stops or leaves alone the table's clock, to suit the present turn."""
    shown = view(live.table, PUBLIC)
    if not (shown.deadline and _watched(live, shown.deadline)):
        live.clock = None
    elif live.clock is None or live.clock.turn_id != shown.turn_id:
        live.clock = Clock(shown.turn_id, shown.deadline, monotonic() + shown.deadline)
        sockets.start_background_task(_run, hall, sockets, live, live.clock)


def milliseconds_left(live: LiveTable) -> int | None:
    return max(0, round((live.clock.ends - monotonic()) * 1000)) if live.clock else None


def _run(hall: Hall, sockets: SocketIO, live: LiveTable, clock: Clock) -> None:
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
            hall.command(live, live.seating.gm, Command(do="time-up", turn_id=clock.turn_id))
        except FrayError:
            logging.getLogger(__name__).exception("Could not end a late turn at table %s", live.code)
