"""A page sends a command again when no reply comes. One that succeeded is answered alike, and not done twice."""

import time

from flask import Flask, Response, g, request
from msgspec import json

from webapp.http.context import browser_id
from webapp.storage.seats import digest
from webapp.storage.shared_store import SharedStore

_UNDER_WAY, _SECONDS_UNDER_WAY, _SECONDS_KEPT = b"", 20, 120
_NEXT_STEPS = ("Fray-Then", "HX-Redirect")


def recognise(app: Flask, store: SharedStore) -> None:
    @app.before_request
    def answer_again() -> Response | None:
        if request.method != "POST" or "Fray-Command" not in request.headers:
            return None
        topic = f"reply {browser_id()} {digest(request.headers['Fray-Command'])}"
        while (reply := store.read(topic).get("reply")) == _UNDER_WAY:
            time.sleep(0.05)
        if reply:
            return Response(status=204, headers=json.decode(reply))
        store.put(topic, "reply", _UNDER_WAY, _SECONDS_UNDER_WAY)
        g.reply_topic = topic
        return None

    @app.after_request
    def keep(response: Response) -> Response:
        if (topic := g.get("reply_topic")) and response.status_code == 204:
            headers = {name: response.headers[name] for name in _NEXT_STEPS if name in response.headers}
            store.put(topic, "reply", json.encode(headers), _SECONDS_KEPT)
        elif topic:
            store.remove(topic, "reply")
        return response
