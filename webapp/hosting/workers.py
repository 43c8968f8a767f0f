"""Several workers behind one port, under gunicorn. Each makes its own application, after gevent has patched it."""

import atexit
import logging
from typing import Any

import click
from gunicorn.app.base import BaseApplication

from webapp.hosting.logs import WithoutKeys
from webapp.http.network import listen
from webapp.settings import Settings

_SOCKETS_A_WORKER = 5000


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, here: str, options: dict[str, Any]) -> None:
        self.settings, self.here, self.options = settings, here, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Any:
        from webapp.hosting.server import SILENT_SECONDS, finish, prepare

        app = prepare(self.settings)
        app.extensions["database_lock"].say_where(self.here)
        atexit.register(finish, app)

        def serve(environ: dict[str, Any], start_response: Any) -> Any:
            environ["gunicorn.socket"].settimeout(SILENT_SECONDS)  # gunicorn itself limits only the wait for headers
            return app(environ, start_response)

        return serve


def run(settings: Settings, port: int | None, workers: int) -> None:
    listener, here = listen(settings.host, [8000 if port is None else port])
    click.echo(f"Fray is running at {here} with {workers} workers")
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
    _Server(settings, here, options).run()
