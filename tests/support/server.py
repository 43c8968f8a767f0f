"""A real server in its own process, on loopback."""

import re
import subprocess
import sys
from contextlib import suppress

import psutil
import requests


class Client:
    def __init__(self, port):
        self.port, self._session = port, requests.Session()
        self._session.trust_env = False  # no proxy stands between a test and its own server
        self.cookies = self._session.cookies

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def get(self, path, **options):
        return self._session.get(self.url + path, timeout=20, **options)

    def post(self, path, **options):
        return self._session.post(self.url + path, timeout=20, **options)


class Server(Client):
    def __init__(self, data, *options, command=(sys.executable, "-m", "webapp"), cwd=None):
        self._arguments = [
            *command,
            "--host",
            "127.0.0.1",
            "--no-browser",
            "--allow-host",
            "fray.test",
            "--data",
            str(data),
            *options,
        ]
        self._cwd = cwd
        super().__init__(0)
        self.start()

    def start(self):
        """A restart keeps the port, so that open pages can find it again."""
        arguments = [*self._arguments, "--port", str(self.port)]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=self._cwd)
        for line in self.process.stdout:
            if found := re.search(r"running at http://127\.0\.0\.1:(\d+)", line):
                self.port = int(found[1])
                return
        raise RuntimeError("The server did not start.")

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for process in (self.process, *psutil.Process(self.process.pid).children(recursive=True)):
                process.kill()
        self.process.wait()
        self.process.stdout.close()
        self._session.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
