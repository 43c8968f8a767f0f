"""One real server on SQLite: how it starts, waits and stops."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from tests.support.server import Client, Server
from tests.support.services import eventually
from tests.support.sockets import Viewer
from tests.support.web import AMBUSH, Api, make_app
from webapp.cli import fray

unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix's signals or gunicorn")


def fray_after(code):
    """The command, with this run first."""
    start = "from gevent import monkey; monkey.patch_all(); from webapp import cli"
    start += "; from webapp.hosting import server; from webapp.tables import founding"
    return [sys.executable, "-c", f"{start}\n{code}\ncli.main()"]


def view_of_a_copy(api, data, copy):
    copy.mkdir()
    for name in ("fray.sqlite3", "secret.key"):
        shutil.copy(data / name, copy)
    return api.through(make_app(copy).test_client()).view()


@unix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_database_file_is_whole_after_a_stop(tmp_path, stop):
    heed = "import signal; signal.signal(2, signal.default_int_handler); signal.signal(1, signal.SIG_DFL)"
    with Server(tmp_path, command=fray_after(f"{heed}; server._IDLE_SECONDS = 999")) as server:
        api = Api(server).hit_ann()
        before = api.view()
        server.process.send_signal(getattr(signal, stop))
        assert server.process.stdout.read().endswith("Stopped. Every table is saved.\n")
    assert not (tmp_path / "fray.sqlite3-wal").exists()
    assert view_of_a_copy(api, tmp_path, tmp_path / "copy") == before


def test_the_database_file_is_whole_once_play_pauses(tmp_path):
    with Server(tmp_path) as server:
        api = Api(server).hit_ann()
        eventually(lambda: (tmp_path / "fray.sqlite3-wal").stat().st_size == 0)
        assert view_of_a_copy(api, tmp_path, tmp_path / "copy") == api.view()


def second_server(*options):
    command = fray_after("import webbrowser; webbrowser.open = lambda address: print('opened', address)")
    options = ["--host", "127.0.0.1", "--port", "0", *options]
    return subprocess.run([*command, *options], capture_output=True, text=True, timeout=60)


def test_a_second_server_opens_the_first_and_restoring_waits_for_it_to_stop(tmp_path):
    restore = ["restore", str(tmp_path / "backup"), "--data", str(tmp_path)]
    with Server(tmp_path) as first:
        for same in (
            ["--data", tmp_path],
            ["--data", tmp_path / "b", "--database", f"sqlite:///{tmp_path}/fray.sqlite3"],
        ):
            second = second_server(*same)
            assert second.returncode == 0
            assert f"already running on this data at {first.url}" in second.stdout
            assert f"opened {first.url}" in second.stdout
        assert CliRunner().invoke(fray, ["backup", *restore[1:]]).exit_code == 0
        refused = CliRunner().invoke(fray, restore)
        assert (refused.exit_code, first.url in refused.stderr) == (2, True)
    assert CliRunner().invoke(fray, restore).exit_code == 0


def test_servers_share_sqlite_only_through_redis(tmp_path, redis):
    with Server(tmp_path, "--redis", redis.url) as one, Server(tmp_path, "--redis", redis.url) as other:
        api = Api(one)
        with closing(Viewer(other.port, code=api.code, role="tv")) as tv:
            api.do("say", fields={"text": "heard on both"})
            tv.until("heard on both")
        assert "already running" in second_server("--data", tmp_path).stdout


def test_starting_asks_nothing_of_dns(tmp_path):
    with Server(tmp_path, command=fray_after("import gevent.socket; gevent.socket.getfqdn = None")) as server:
        assert server.get("/healthz").status_code == 200


@pytest.mark.parametrize("workers", [False, pytest.param(True, marks=unix)])
def test_silent_connections_are_closed_and_slow_ones_are_not(tmp_path, request, workers):
    options = ["--workers", "1", "--redis", request.getfixturevalue("redis").url] if workers else []
    command, body = fray_after("server.SILENT_SECONDS = 8"), AMBUSH.encode()
    post = b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(body)
    with Server(tmp_path, *options, command=command) as server, ExitStack() as stack:

        def connection(sent):
            link = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
            link.sendall(sent)
            return link

        api = Api(server)
        tv = stack.enter_context(closing(Viewer(server.port, code=api.code, role="tv")))
        idle = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
        silent, slow = (
            [connection(sent) for sent in (b"", post[:9], post[:35], post + body[:9], idle)],
            connection(post),
        )
        for start in range(10):
            time.sleep(1)
            slow.sendall(body[start : start + 1])
            tv.drain()
        slow.sendall(body[10:])
        assert slow.recv(12) == b"HTTP/1.1 201"
        api.through(Client(server.port)).do("say", fields={"text": "still watching"})
        tv.until("still watching")
        # Reading ends only when the server has closed the connection.
        replies = [stack.enter_context(link.makefile("rb")).read()[9:12] for link in silent]
        assert replies == [b"", b"", b"", b"400", b"200"]


def test_other_tables_play_while_a_fight_file_is_worked_through(tmp_path, capfd):
    """The file's steps spin, without ever yielding, until another table has been played."""
    begun, may_end = tmp_path / "begun", tmp_path / "may end"
    spin = f"""
import os
play = founding.play_steps
def play_steps(journal, file, die):
    if file.title == "Long":
        os.mkdir({os.fspath(begun)!r})
        while not os.path.exists({os.fspath(may_end)!r}): pass
    play(journal, file, die)
founding.play_steps = play_steps
"""
    with Server(tmp_path, command=fray_after(spin)) as server, ThreadPoolExecutor() as pool:
        long = pool.submit(Api, Client(server.port), AMBUSH.replace("The ford", "Long"))
        eventually(begun.exists)
        assert Api(server).do("end-turn").view()["turn"] == "Lurker"
        assert server.post("/api/tables", data="game =").status_code == 400
        may_end.touch()
        assert long.result().view()["turn"] == "Ann"
    assert "Traceback" not in capfd.readouterr().err
