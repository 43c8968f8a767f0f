import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.web import Api, make_app
from webapp.cli import fray

STORED = Path(__file__).with_name("stored")


def run(data, *arguments):
    return CliRunner().invoke(fray, [*map(str, arguments), "--data", str(data)], catch_exceptions=False)


def view(api, data):
    app = make_app(data)
    shown = api.through(app.test_client()).view()
    app.extensions["service"].storage.engine.dispose()
    return shown


@pytest.fixture
def killed(api, tmp_path):
    """The folder of a server that died with play in its -wal, and has a backup from Ann's turn."""
    assert run(tmp_path, "backup", tmp_path / "backup").exit_code == 0
    api.hit_ann()
    (folder := tmp_path / "killed").mkdir()
    for name in ("fray.sqlite3", "fray.sqlite3-wal", "secret.key"):
        shutil.copy(tmp_path / name, folder)
    return folder


def test_a_restore_keeps_what_it_replaces_so_that_it_can_be_taken_back(api, tmp_path, killed):
    kept = run(killed, "restore", tmp_path / "backup").stdout.split("kept as ")[1].strip()
    assert view(api, killed)["turn"] == "Ann"
    assert run(killed, "restore", kept).exit_code == 0
    assert view(api, killed) == api.view()


def test_a_restore_replaces_a_damaged_database(api, tmp_path, killed):
    (killed / "fray.sqlite3").write_bytes(b"rubbish")
    kept = run(killed, "restore", tmp_path / "backup").stdout.split("kept as ")[1].strip()
    assert (Path(kept).read_bytes(), view(api, killed)["turn"]) == (b"rubbish", "Ann")


def test_an_old_backup_is_restored_into_a_new_folder_and_is_left_as_it_was(tmp_path):
    with closing(sqlite3.connect(backup := tmp_path / "backup")) as database:
        database.executescript((STORED / "schema-0003.sql").read_text(encoding="utf-8"))
    before = backup.read_bytes()
    assert "secret.key" in run(tmp_path / "new", "restore", backup).stderr
    assert (len(run(tmp_path / "new", "tables").stdout.splitlines()), backup.read_bytes()) == (4, before)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "not a whole backup"),
        (lambda whole: whole[: len(whole) // 2], "not a whole backup"),
        (lambda whole: whole[:-8192] + bytes(8192), "not a whole backup"),
        (lambda whole: (STORED / "export-1-sifrp.fray").read_bytes(), "fray import"),
    ],
)
def test_a_bad_backup_replaces_nothing(api, tmp_path, killed, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil((tmp_path / "backup").read_bytes()))
    result = run(killed, "restore", tmp_path / "bad")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert view(api, killed) == api.view()


@pytest.mark.parametrize("command", [["backup"], ["tables"], ["export", "BCDFG", "never"], ["import", "absent"]])
@pytest.mark.parametrize("by_url", [False, True])
def test_a_mistyped_place_is_an_error_and_nothing_is_made_there(tmp_path, command, by_url):
    result = run(tmp_path / "dta", *command, *["--database", f"sqlite:///{tmp_path}/typo"] * by_url)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert ("absent" if "import" in command else "no Fray database") in result.stderr


@pytest.mark.parametrize("command", ["export", "backup"])
def test_a_failed_copy_leaves_no_file_in_the_way_of_the_next(app, tmp_path, monkeypatch, command):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    arguments = [command, *[Api(app.test_client()).code] * (command == "export"), folder / "file"]
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert (run(tmp_path, *arguments).exit_code, list(folder.iterdir())) == (2, [])
    assert (run(tmp_path, *arguments).exit_code, list(folder.iterdir())) == (0, [folder / "file"])
