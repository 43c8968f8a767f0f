"""Listens, says where, and stops cleanly. Sockets must already be patched."""

import gc
import signal
import socket
import sys
import webbrowser
from io import StringIO
from itertools import count
from typing import Any

import click
import gevent
import segno
from flask import Flask
from gevent import pywsgi

from rules.core.errors import FrayError
from webapp.addresses import lan_addresses, origin
from webapp.app import create_app
from webapp.logs import without_keys
from webapp.settings import Settings

_USUAL_PORTS = range(8000, 8020)
_SWEEP_SECONDS, _SWEEPS_TO_A_FULL_ONE = 0.2, 3000


class NoDelayHandler(pywsgi.WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        # Without this, Nagle's algorithm holds the second of two quick writes for 40 ms.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def log_error(self, message: str, *values: object) -> None:
        super().log_error("%s", without_keys(message % values if values else message))


def prepare(settings: Settings) -> Flask:
    try:
        app = create_app(settings)
    except FrayError as error:
        raise click.ClickException(str(error)) from error
    # What is loaded by now lives for ever, and scanning it again and again pauses every table.
    gc.freeze()
    gc.set_threshold(50_000)
    gevent.spawn(_sweep)
    return app


def _sweep() -> None:
    """Python collects as objects grow in number. Play only replaces them, which would end in one long pause."""
    for tick in count(1):
        gevent.sleep(_SWEEP_SECONDS)
        gc.collect(1 if tick % _SWEEPS_TO_A_FULL_ONE else 2)


def run(settings: Settings, port: int | None, *, browser: bool) -> None:
    host = settings.host
    server = _listen(prepare(settings), host, port)
    here = origin("127.0.0.1" if host in ("0.0.0.0", "::") else host, server.server_port)
    if settings.public_url:
        click.echo(f"Fray is running at {here}\nPlayers open {settings.public_url}\nCtrl-C stops it.")
    else:
        click.echo(banner(here, [origin(address, server.server_port) for address in lan_addresses(host)]))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gevent.get_hub().NOT_ERROR += (KeyboardInterrupt,)
    if browser:
        gevent.spawn(webbrowser.open, here)
    try:
        server.serve_forever(stop_timeout=0)
    except KeyboardInterrupt:
        click.echo("Stopped. Every table is saved.")


def _listen(app: Any, host: str, port: int | None) -> Any:
    problem = None
    for candidate in _USUAL_PORTS if port is None else [port]:
        # No access log: GM links carry their token.
        server = pywsgi.WSGIServer((host, candidate), app, handler_class=NoDelayHandler, log=None)
        try:
            server.start()
        except OSError as error:
            problem = error
        else:
            return server
    raise click.ClickException(f"Cannot listen on {host}: {problem}. Try another --port or --host.")


def banner(here: str, lan: list[str]) -> str:
    lines = [f"Fray is running at {here}"]
    if lan:
        lines += [f"Phones and the TV on this network open {lan[0]}", *(f"  or {other}" for other in lan[1:])]
        lines.append(_terminal_qr(lan[0]))
        lines.append("If they cannot connect, use the same Wi-Fi and allow Python through the firewall.")
    else:
        lines.append("Only this machine can reach it: it has no network, or --host is a local address.")
    return "\n".join([*lines, "Ctrl-C stops it."])


def _terminal_qr(url: str) -> str:
    drawing = StringIO()
    segno.make(url, error="l", micro=False).terminal(drawing, border=2, compact="utf" in sys.stdout.encoding.lower())
    return drawing.getvalue().rstrip("\n")
