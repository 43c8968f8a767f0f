import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import event

from tests.support.web import Api, make_app
from webapp.cli import fray
from webapp.errors import StorageFailed
from webapp.storage.schema import HEAD, metadata


def reopened(api, folder):
    api.client = make_app(folder).test_client()
    return api


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "fray.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def test_the_migrations_build_the_schema(app, tmp_path):
    with app.extensions["service"].storage.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    assert sql(tmp_path, "SELECT version_num FROM alembic_version") == [(HEAD,)]
    assert sql(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def test_everything_survives_a_restart_with_a_question_open(api, tmp_path):
    api.do("effect", fields={"target": "Bo", "name": "Wet", "defense": -1}).do("pass", "Ann").do("undo").hit_ann()
    before = [api.view(seat) for seat in ("gm", "Ann", None)]
    assert [reopened(api, tmp_path).view(seat) for seat in ("gm", "Ann", None)] == before
    assert api["Lurker"]["hidden"]
    assert api.do("answer", by="Ann", choices={"Ann": {"harm": {}}})["Ann"]["health"] == 1
    assert api.do("undo").do("undo").view()["turn"] == "Lurker"


def test_a_command_id_is_remembered_across_a_restart(api, tmp_path):
    first = api.send("end-turn", id="once").json
    assert (reopened(api, tmp_path).send("end-turn", id="once").json, api.view()["turn"]) == (first, "Lurker")


def test_of_two_writers_the_second_catches_up_first(api, tmp_path):
    first_server = api.client
    api.view()
    reopened(api, tmp_path).do("end-turn")
    api.client = first_server
    assert api.send("pass", "Ann").status_code == 409
    assert api.do("end-turn").view()["turn"] == "Brute"


def test_a_failed_write_is_reported_and_changes_nothing(api, tmp_path):
    before = api.view()
    sql(tmp_path, "CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
    reply = api.send("pass", "Ann")
    assert (reply.status_code, "disk is full" in reply.json["error"]) == (503, True)
    assert api.view() == reopened(api, tmp_path).view() == before


def test_the_secret_key_is_made_once_and_tokens_are_not_stored(api, tmp_path):
    key = tmp_path / "secret.key"
    assert len(key.read_bytes()) == 64
    assert make_app(tmp_path).secret_key == key.read_bytes() != make_app(tmp_path / "other").secret_key
    assert sys.platform == "win32" or stat.S_IMODE(key.stat().st_mode) == 0o600
    assert not any(token in str(sql(tmp_path, "SELECT * FROM seats")) for token in api.tokens.values())


def test_what_a_newer_version_saved_is_refused(api, tmp_path):
    sql(tmp_path, "UPDATE revisions SET format = 99")
    assert "newer version" in reopened(api, tmp_path).get().json["error"]
    sql(tmp_path, "UPDATE alembic_version SET version_num = '9999'")
    copy = tmp_path / "copy"
    copy.mkdir()
    sql(tmp_path, f"VACUUM INTO '{copy}/fray.sqlite3'")
    before = (copy / "fray.sqlite3").read_bytes()
    with pytest.raises(StorageFailed, match="newer version"):
        make_app(copy)
    assert {path.name: path.read_bytes() for path in copy.iterdir()} == {"fray.sqlite3": before}


def test_a_locked_database_gives_an_error_and_loses_nothing(api, tmp_path):
    api.view()
    with closing(sqlite3.connect(tmp_path / "fray.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        reply = api.send("end-turn", id="again")
        assert (reply.status_code, "locked" in reply.json["error"], api.view()["turn"]) == (503, True, "Ann")
    assert api.do("end-turn", id="again").view()["turn"] == "Lurker"


def test_a_full_disk_gives_an_error_and_loses_nothing(app, api, tmp_path):
    event.listen(
        app.extensions["service"].storage.engine, "checkout", lambda link, *_: link.execute("PRAGMA max_page_count = 1")
    )
    replies = [api.send("say", fields={"text": f"<{number}>" * 100}) for number in range(40)]
    assert "disk is full" in replies[-1].json["error"]
    kept = [event for event in reopened(api, tmp_path).view()["log"] if "<" in event["text"]]
    assert len(kept) == sum(reply.status_code == 200 for reply in replies)


def test_a_backup_is_whole_while_a_write_is_under_way(api, tmp_path):
    with closing(sqlite3.connect(tmp_path / "fray.sqlite3")) as writer:
        writer.execute("DELETE FROM entries")
        results = [
            CliRunner().invoke(fray, ["backup", f"{tmp_path}/copy/fray.sqlite3", "--data", str(tmp_path)])
            for _ in range(2)
        ]
    assert [result.exit_code for result in results] == [0, 2]
    assert api.view() == reopened(api, tmp_path / "copy").view()


def test_a_database_url_replaces_the_file_in_the_data_folder(tmp_path):
    Api(make_app(tmp_path / "data", database=f"sqlite:///{tmp_path}/fray.sqlite3").test_client())
    assert sql(tmp_path, "SELECT game FROM tables") == [("sifrp",)]
