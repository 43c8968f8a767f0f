"""Starts the server again whenever it is killed. Forking saves importing it a hundred times."""

from gevent import monkey

monkey.patch_all(os=False)

import os  # noqa: E402
import sys  # noqa: E402
from pathlib import Path  # noqa: E402

from webapp.hosting.server import run  # noqa: E402
from webapp.settings import Settings  # noqa: E402

while sys.stdin.readline():
    if (child := os.fork()) == 0:
        print(os.getpid(), flush=True)
        run(Settings(Path(sys.argv[1]), no_limits=True), int(sys.argv[2]), browser=False)
    os.waitpid(child, 0)
