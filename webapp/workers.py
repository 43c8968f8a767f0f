"""Several workers behind one port, under gunicorn. Each makes its own application, after gevent has patched it."""

import logging
import socket
from typing import Any

import click
from gunicorn.app.base import BaseApplication

from webapp.logs import WithoutKeys
from webapp.settings import Settings

_SOCKETS_A_WORKER = 5000


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, Any]) -> None:
        self.settings, self.options = settings, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Any:
        from webapp.server import prepare

        return prepare(self.settings)


def run(settings: Settings, port: int | None, workers: int) -> None:
    address = (settings.host, 8000 if port is None else port)
    try:
        listener = socket.create_server(address, family=socket.AF_INET6 if ":" in settings.host else socket.AF_INET)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {settings.host}: {error}. Try another --port or --host."
        ) from error
    click.echo(f"Fray is running at http://{settings.host}:{listener.getsockname()[1]} with {workers} workers")
    logging.getLogger("gunicorn.error").addFilter(WithoutKeys())
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "gevent",
        "worker_connections": _SOCKETS_A_WORKER,
        "graceful_timeout": 2,  # sockets never finish by themselves
        "forwarded_allow_ips": "",  # whose word to take is Fray's own setting
        "control_socket_disable": True,
    }
    _Server(settings, options).run()
