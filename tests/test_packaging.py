"""Installed copies, run from another folder. Building them needs the package index."""

import runpy
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.web import Api

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("source") / "fray"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "tests"))
    for command in (
        ["init", "-q"],
        ["add", "."],
        ["-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-qm", "T"],
    ):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder


def wheel(clone, folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, clone], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def check_it_serves_a_fight(server):
    api = Api(server).hit_ann()
    assert "Golpe de 8 de daño" in server.get(api.link("Ann"), headers={"Accept-Language": "es"}).text
    assert "Stone Bridge" in server.post("/tables", data={"sample": "sifrp"}).text
    for name in ("fray.css", "fray.js", "vendor/htmx.min.js", "fonts/alegreya-latin-700-normal.woff2"):
        assert len(server.get(f"/static/{name}").content) > 5000


@pytest.mark.parametrize("source", [wheel, lambda clone, _: f"git+{clone.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_copy_serves_a_fight(clone, tmp_path, source):
    home = tmp_path / "venv"
    venv.create(home)
    python = home / SCRIPTS / Path(sys.executable).name
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--quiet",
        "--no-deps",
        source(clone, tmp_path),
    ]
    subprocess.run(install, check=True)
    # Dependencies are borrowed from this environment. A plain path entry does not bring its editable Fray along.
    (next(home.rglob("site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    located = subprocess.check_output(
        [python, "-c", "import webapp.http.assets as a; print(a.ROOT)"], cwd=tmp_path, text=True
    )
    assert Path(located.strip()).is_relative_to(home)
    with Server(tmp_path / "data", command=[home / SCRIPTS / "fray"], cwd=tmp_path) as server:
        check_it_serves_a_fight(server)


@pytest.mark.skipif(sys.platform == "win32", reason="run.py's server is a child process there, which this cannot end")
def test_run_py_serves_from_a_fresh_clone_and_installs_nothing_the_second_time(clone, tmp_path, monkeypatch):
    for _ in range(2):
        with Server(tmp_path / "data", command=[sys.executable, clone / "run.py"], cwd=tmp_path) as server:
            check_it_serves_a_fight(server)
        monkeypatch.setenv("PIP_NO_INDEX", "1")


@pytest.mark.skipif(sys.platform == "win32", reason="a .venv is laid out otherwise there")
@pytest.mark.parametrize("upgrade", ["the old Python is gone", "its name leads to a new version"])
def test_run_py_rebuilds_its_venv_after_python_is_upgraded(tmp_path, upgrade):
    """The environment is real, and pip is played by making the one package that is looked for."""
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    install, installs = runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path))["install"], []

    def succeeds(*command):
        if "pip" not in command:
            return subprocess.call([*command, "--without-pip"]) == 0
        installs.append(command)
        (next(tmp_path.glob(".venv/lib/*/site-packages")) / "msgspec.py").touch()
        return subprocess.call([command[0], "-c", "import msgspec"]) == 0

    install.__globals__["succeeds"] = succeeds
    install("serve")
    install("serve")
    assert len(installs) == 1
    if "gone" in upgrade:
        for link in tmp_path.glob(".venv/bin/python*"):
            link.unlink()
            link.symlink_to(tmp_path / "gone")
    else:
        next(tmp_path.glob(".venv/lib/python*")).rename(tmp_path / ".venv/lib/python3.0")
    install("serve")
    assert len(installs) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="gunicorn does not run there")
def test_the_server_extra_brings_all_that_workers_need(clone, tmp_path):
    """The tests' own packages would hide one that is missing."""
    venv.create(tmp_path)
    python = tmp_path / SCRIPTS / Path(sys.executable).name
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", f"{clone}[server]"], check=True)
    needed = "import gunicorn.workers.ggevent, psycopg, redis, webapp.live.peers, webapp.hosting.workers"
    assert subprocess.run([python, "-c", needed], cwd=tmp_path).returncode == 0
