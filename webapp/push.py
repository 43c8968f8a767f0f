"""Keeps each open page up to date. Sockets carry views out; commands come in by POST."""

import logging
from functools import partial
from typing import Any

from flask import Flask, request, session
from flask_socketio import ConnectionRefusedError, SocketIO

from rules.core.errors import FrayError
from rules.core.views import view
from webapp import clocks
from webapp.context import reachable_origins
from webapp.hall import Hall, LiveTable
from webapp.screens import Screen, Viewer, screen
from webapp.seats import digest
from webapp.translations import LANGUAGES

_ROLES = ("tv", "player", "gm")


def difference(old: Screen, new: Screen) -> dict[str, Any]:
    """Empty if nothing changed. A list is sent as its order, with HTML only for new and changed items."""
    message: dict[str, Any] = {}
    if parts := {name: html for name, html in new.parts.items() if old.parts.get(name) != html}:
        message["parts"] = parts
    for name, items in new.lists.items():
        before = old.lists.get(name, {})
        if items is before:
            continue
        changed = {item: html for item, html in items.items() if before.get(item) != html}
        if changed or name not in old.lists or list(items) != list(before):
            message.setdefault("lists", {})[name] = {"order": list(items), "items": changed}
    if new.state != old.state:
        message["state"] = new.state
    return message


class Pusher:
    def __init__(self, app: Flask, hall: Hall, async_mode: str) -> None:
        self.hall, self.templates = hall, app.jinja_env
        self.watching: dict[str, LiveTable] = {}
        # Short pings, so that both ends notice a sleeping phone within ten seconds.
        self.sockets = SocketIO(
            app,
            async_mode=async_mode,
            ping_interval=5,
            ping_timeout=5,
            manage_session=False,
            max_http_buffer_size=10_000,
        )
        self.sockets.on_event("connect", self._connect)
        self.sockets.on_event("disconnect", self._disconnect)
        self.sockets.on_event("choose", self._choose)
        self.sockets.on_event("probe", lambda *_: True)
        hall.push, hall.close, hall.wind = self.push, self.close, partial(clocks.wind, hall, self.sockets)

    def push(self, live: LiveTable) -> None:
        with live.lock:
            self.hall.wind(live)
            # The room is watching the TV, so it goes first. The GM's page takes longest to draw.
            for sid, viewer in sorted(live.viewers.items(), key=lambda item: _ROLES.index(item[1].role)):
                self._send(live, sid, viewer)

    def close(self, live: LiveTable) -> None:
        for sid in list(live.viewers):
            self.sockets.server.emit("gone", to=sid)
            self.sockets.server.disconnect(sid)

    def _send(self, live: LiveTable, sid: str, viewer: Viewer) -> None:
        try:
            drawn = screen(self.templates, live, viewer)
        except Exception:
            # The command is already saved: one page that cannot be drawn must not fail it, or hold up the rest.
            logging.getLogger(__name__).exception("Could not draw the %s page of table %s", viewer.role, live.code)
            return
        if message := difference(viewer.sent, drawn):
            viewer.sent = drawn
            if live.clock:
                message["clock"] = clocks.milliseconds_left(live)
            self.sockets.server.emit("view", message, to=sid)
            self.sockets.sleep(0)  # lets it leave while the next is drawn

    def _connect(self, auth: object = None) -> None:
        """A new connection has been sent nothing, so its first push is the whole view."""
        given = {key: value for key, value in auth.items() if isinstance(value, str)} if isinstance(auth, dict) else {}
        role, language = given.get("role", "tv"), given.get("language", "en")
        if role not in _ROLES or language not in LANGUAGES:
            raise ConnectionRefusedError("Unknown role or language.")
        browser = digest(session["browser"]) if "browser" in session else ""
        viewer = Viewer(role, language, reachable_origins()[0], browser, chosen=given.get("chosen", ""))
        try:
            live = self.hall.find(given.get("code", ""))
            if "token" in given:
                viewer.seat_id = self.hall.seat_of_token(live, given["token"])
        except FrayError as error:
            raise ConnectionRefusedError(str(error)) from error
        if role != "tv" and (role == "gm") != (viewer.sits_in(live) == live.seating.gm):
            raise ConnectionRefusedError("That seat cannot open this page.")
        sid = _sid()
        self.watching[sid], live.viewers[sid] = live, viewer
        self.push(live)

    def _disconnect(self, _reason: object = None) -> None:
        if live := self.watching.pop(_sid(), None):
            del live.viewers[_sid()]
            self.push(live)

    def _choose(self, combatant: object = None, *_: object) -> None:
        live = self.watching.get(_sid())
        if live and isinstance(combatant, str):
            viewer = live.viewers[_sid()]
            with live.lock:
                viewer.chosen = combatant
                viewer.chosen_in = view(live.table, live.seat(viewer.sits_in(live))).turn_id
                self._send(live, _sid(), viewer)


def _sid() -> str:
    return str(vars(request)["sid"])
