"""What a request knows: the hall, the table in its address, and the browser's seat there."""

import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import current_app, request, session

from rules.core.errors import Forbidden
from rules.core.fight import Seat
from rules.core.messages import msg
from webapp.addresses import is_local, lan_addresses, origin
from webapp.hall import Hall, LiveTable
from webapp.seats import digest
from webapp.shelf import Shelf
from webapp.translations import request_language, speaker, voices


def hall() -> Hall:
    found: Hall = current_app.extensions["hall"]
    return found


def browser_id() -> str:
    if "browser" not in session:
        session["browser"], session.permanent = secrets.token_hex(16), True
    return digest(session["browser"])


def open_table(code: str) -> LiveTable:
    live = hall().find(code)
    speaker.set(voices(request_language(), live.table.game.id))
    return live


class Visit(NamedTuple):
    live: LiveTable
    seat_id: str | None
    seat: Seat
    base: str


def visit(code: str, role: str) -> Visit:
    """Loads and authorises in one call. The address says which of a browser's two seats is meant."""
    live, gm = open_table(code), role == "gm"
    seat_id = live.seating.browsers.get((browser_id(), gm))
    if gm and seat_id is None:
        raise Forbidden(
            msg(
                "This page is the GM's. Open the GM link, which is under “Invite · TV” on the GM's other device, "
                "or get a new one with “fray tables --new-gm-link {code}”.",
                code=live.code,
            )
        )
    return Visit(live, seat_id, live.seat(seat_id), f"/t/{live.code}/{role}")


def shelf_of(at: Visit) -> Shelf:
    return Shelf(hall().storage.engine, at.live.code)


def reachable_origins() -> list[str]:
    """Where phones can find this server, likeliest first. The GM's own "localhost" is the last resort."""
    here = urlsplit(request.host_url)
    lan = [origin(address, here.port or 80) for address in lan_addresses(current_app.config["HOST"])]
    own = request.host_url.rstrip("/")
    return (lan or [own]) if is_local(here.hostname or "") else list(dict.fromkeys([own, *lan]))
