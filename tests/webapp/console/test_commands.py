import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from webapp.cli import fray
from webapp.console import terminal

EXAMPLES = Path(__file__).parents[2] / "examples"
WOUND = (EXAMPLES / "sifrp-basic-wound.toml").read_text()
GUARD = (
    "Nombre: Guardia\nHabilidades: Brío 4, Percepción 3, Constitución 3\nArmadura: Cota de mallas\nArmas: Alabarda\n"
)


def run(*arguments):
    return CliRunner().invoke(fray, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def test_replay_prints_the_log_of_each_file():
    result = run("replay", *EXAMPLES.glob("*.toml"))
    assert result.exit_code == 0
    assert "Roberk strikes Assassin · Longsword [6 4 (1)] 10" in result.stdout


def test_replay_as_json(saved):
    shown = json.loads(run("replay", saved(WOUND), "--json").stdout)
    assert [(combatant["name"], combatant["health"]) for combatant in shown["combatants"]] == [
        ("Assassin", 3),
        ("Roberk", 9),
    ]


@pytest.mark.parametrize(
    ("old", "new", "code", "cause"),
    [
        ("health = 3", "health = 4", 1, "Step 4: Assassin, health: expected 4, found 3"),
        ("out = false", "out = 0", 1, "expected 0, found false"),
        ('do = "end-turn"', 'do = "end-turn"\nexpect_round = 2', 1, "expected 2, found 1"),
        ('do = "end-turn"', 'do = "end-turn"\nexpect_turn = "Assassin"', 1, 'found "Roberk"'),
        ('do = "end-turn"', 'do = "end-turn"\nrefused = true', 1, "should have been refused"),
        ('do = "end-turn"', "expect_round = 1", 1, "It is not Roberk's turn"),
        ('do = "end-turn"', 'do = "end-trun"\nrefused = true', 2, "no action “end-trun”"),
        ("health = 3", "helth = 3", 2, "no value “helth”. Did you mean “health”"),
        ("rolls.Roberk.attack", "# ", 2, "Roberk rolls 3 dice, keep 2 for “attack”"),
        ("[6, 4, 1]", "[6, 4, 1, 1]", 2, "faces left over"),
        ("[6, 4, 1]", "[6, 4, 9]", 2, "cannot show 9"),
        ("[6, 4, 1]", "[6, 4, 1", 2, "not valid TOML"),
        ("player = true", "playr = true", 2, "unknown field `playr`"),
        ("expect.Assassin", "expects.Assassin", 2, "unknown field `expects`"),
    ],
)
def test_replay_exit_codes(saved, old, new, code, cause):
    result = run("replay", saved(WOUND.replace(old, new)))
    assert (result.exit_code, cause in result.stderr) == (code, True), result.stderr


def test_a_seed_rolls_what_is_missing_the_same_way_each_time(saved):
    file = saved(WOUND.split("rolls.")[0])
    first, again, other = (run("replay", file, "--seed", seed) for seed in (1, 1, 2))
    assert first.exit_code == 0
    assert first.stdout == again.stdout != other.stdout


def test_a_forecast_begins_as_far_apart_as_the_files_start(saved):
    def fight(steps):
        table = terminal._encounter(saved(WOUND.split("[[steps]]")[0] + steps), 0, after_steps=False)
        return table.fight.opening_distance, table.fight.phase

    start, apart = '[[steps]]\ndo = "start"\n', "with.distance = 40\n"
    assert fight(start + apart) == (40, "setup")


def test_a_missing_file_is_named_and_the_rest_are_played(saved, tmp_path):
    result = run("replay", tmp_path / "absent.toml", saved(WOUND))
    assert (result.exit_code, "absent.toml" in result.stderr, "Roberk" in result.stdout) == (2, True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_sheet_reads_text_however_it_was_saved(saved, encoding, line_end):
    (guard,) = json.loads(
        run("sheet", "sifrp", saved(GUARD.replace("\n", line_end).encode(encoding), "g.txt"), "--json").stdout
    )
    assert [guard[key] for key in ("name", "defense", "health", "movement", "sprint")] == ["Guardia", 6, 9, 3, 9]


def test_sheet_shows_its_sums_and_reads_fight_files(saved):
    assert (
        "Defense 6 (Agility 2 + Athletics 4 + Awareness 3 − armor 3)"
        in run("sheet", "sifrp", saved(GUARD, "g.txt")).stdout
    )
    assert len(json.loads(run("sheet", "sifrp", saved(WOUND), "--json").stdout)) == 2


@pytest.mark.parametrize(
    ("game", "content", "cause"),
    [("sifrp", b"", "no stat block"), ("sifrp", b"PK\3\4\0\0", "not an xlsx file"), ("chess", b"Name: A", "no game"),
     ("sifrp", b"x" * 3_000_000, "limit of 2000 kB")],
)  # fmt: skip
def test_a_bad_sheet_file(saved, game, content, cause):
    result = run("sheet", game, saved(content, "bad.txt"))
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_tables_lists_them_and_replaces_a_gm_link_under_a_running_server(api, tmp_path):
    assert f"{api.code}  sifrp  running  round 1  4 combatants  The ford" in run("tables", "--data", tmp_path).stdout
    link = run("tables", "--data", tmp_path, "--new-gm-link", api.code.lower()).stdout.strip()
    assert api.get("gm").status_code == 403
    assert "Lurker" in api.client.get(link, follow_redirects=True).text
    assert run("tables", "--data", tmp_path, "--new-gm-link", "ZZZZZ").exit_code == 2
