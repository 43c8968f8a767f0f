"""Small files that would make a great deal of work are refused."""

import tomllib

import pytest

from rules.core import journal, limits
from rules.core.errors import TooLarge
from rules.core.fightfile import read_fight_file
from rules.core.importing import read_characters
from rules.games import GAMES

DEEP = "a." * 20_000 + "a"
HEAD = 'game = "sifrp"\n'


@pytest.fixture
def parsed(monkeypatch):
    texts, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: texts.append(text) or loads(text))
    return texts


@pytest.mark.parametrize(
    "text",
    [
        f"{DEEP} = 1",
        f"[{DEEP}]",
        f"x = {{{DEEP} = 1}}",
        '"a" . ' * 9000 + "a = 1",
        "'a'." * 9000 + "a = 1",
        "“a”." * 9000 + "a = 1",
        f"x = '\\'\n{DEEP} = 1",
        f'x = """a""""\n{DEEP} = 1 # """',
        f'# """\n{DEEP} = 1 # """',
        "x = " + "[" * 5000,
        "x = " + "{a=" * 5000,
        "x = [" + "1," * 110_000 + "]",
    ],
    ids=lambda text: repr(text[:12]),
)
def test_toml_that_is_too_deep_or_dense_never_reaches_the_parser(app, parsed, text):
    assert (app.test_client().post("/api/tables", data=HEAD + text).status_code, parsed) == (413, [])


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_what_strings_and_comments_hold_does_not_count(quote):
    title = "“Ann’s” −" + "a.[{" * 50
    assert read_fight_file(f"{HEAD}title = {quote}{title}{quote} # it's {DEEP}".encode()).title == title


@pytest.mark.parametrize("title", ["“Ford”", '"Ford”', "‘Ford’", "“””Ford”””", '"""Ford”””'])
def test_a_word_processors_quotes_are_read_in_one_parse(parsed, title):
    assert (read_fight_file(f"{HEAD}title = {title}".encode()).title, len(parsed)) == ("Ford", 1)


def battle(steps):
    sides = "".join(f'[[combatants]]\nsheet = "Name: {it}\\nHealth: 900"\nside = "{it}"\ncount = 10\n' for it in "AB")
    return f'{HEAD}{sides}[[steps]]\ndo = "start"\n' + '[[steps]]\ndo = "autoplay"\nwith.group = true\n' * steps


def test_the_moves_that_autoplay_expands_into_are_counted(app, monkeypatch):
    """Twenty combatants are twice this crowd, which halves the limit."""
    monkeypatch.setattr(limits, "AUTOPLAYED", 200)
    monkeypatch.setattr(limits, "CROWD", 10)
    assert app.test_client().post("/api/tables", data=battle(2)).status_code == 201
    moves, play = [], journal.play_step
    monkeypatch.setattr(journal, "play_step", lambda *step: moves.append(step) or play(*step))
    reply = app.test_client().post("/api/tables", data=battle(100))
    assert (reply.status_code, "at most 100 moves" in reply.text, len(moves)) == (413, True, 2 + 1 + 100)


@pytest.mark.parametrize("filler", ["\n", "-\n", "a|", "•a"])
def test_stat_blocks_of_endless_lines_or_an_endless_line_are_refused(filler):
    with pytest.raises(TooLarge, match="50000 lines, of 20000 letters"):
        read_characters(GAMES["sifrp"], f"Name: Bo\nWeapons: {filler * 60_000}".encode())
