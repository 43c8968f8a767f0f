"""Small files that would make a great deal of work are refused."""

import tomllib
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from rules.core.basics import limits
from rules.core.basics.errors import TooLarge
from rules.core.importing.characters import read_characters, spreadsheets
from rules.core.model.fightfile import read_fight_file
from rules.core.session import journal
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
    monkeypatch.setattr(limits, "MOVES", 200)
    monkeypatch.setattr(limits, "CROWD", 10)
    assert app.test_client().post("/api/tables", data=battle(2)).status_code == 201
    moves, play = [], journal.play_step
    monkeypatch.setattr(journal, "play_step", lambda *step: moves.append(step) or play(*step))
    reply = app.test_client().post("/api/tables", data=battle(100))
    assert (reply.status_code, "at most 100 moves" in reply.text, len(moves)) == (413, True, 100)


def test_ending_a_round_counts_for_everyone_in_it(app, monkeypatch):
    """Three moves set it up, and each round of twenty combatants counts for ten."""
    monkeypatch.setattr(limits, "MOVES", 33)
    files = [battle(0) + '[[steps]]\ndo = "end-round"\n' * rounds for rounds in (3, 4)]
    assert [app.test_client().post("/api/tables", data=file).status_code for file in files] == [201, 413]


@pytest.mark.parametrize("filler", ["\n", "-\n", "a|", "•a"])
def test_stat_blocks_of_endless_lines_or_an_endless_line_are_refused(filler):
    with pytest.raises(TooLarge, match="50000 lines, of 20000 letters"):
        read_characters(GAMES["sifrp"], f"Name: Bo\nWeapons: {filler * 60_000}".encode())


def test_an_endless_list_is_refused():
    with pytest.raises(TooLarge, match="too long"):
        read_characters(GAMES["world-of-empire"], f"Name: Bo\nSkills: {'a,' * 9000}".encode())


def workbook(before, added):
    book, saved, changed = Workbook(), BytesIO(), BytesIO()
    for row in (["Name"], ["Bo"]):
        book.active.append(row)
    book.save(saved)
    with ZipFile(saved) as old, ZipFile(changed, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).decode().replace(before, added + before))
    return changed.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        '<row r="2000000000"><c r="A2000000000"/></row>',
        '<row><c r="XFD3"/></row>' * 10,
        f'<row><c r="A3"><f t="shared" si="0">"{"a" * 5000}"</f></c></row>'
        + '<row><c><f t="shared" si="0"/></c></row>' * 20,
    ],
    ids=["a far row", "far columns", "a repeated text"],
)
def test_a_workbook_that_stands_for_far_more_than_it_holds_is_refused(monkeypatch, rows):
    monkeypatch.setattr(spreadsheets, "_MOST_READ", 50_000)
    assert len(read_characters(GAMES["sifrp"], workbook("</sheetData>", '<row r="1000"/>')).found) == 1
    with pytest.raises(TooLarge, match="unpacks"):
        read_characters(GAMES["sifrp"], workbook("</sheetData>", rows))


def test_a_workbook_of_too_many_sheets_is_never_opened(monkeypatch):
    monkeypatch.setattr("openpyxl.load_workbook", None)
    with pytest.raises(TooLarge, match="10 sheets"):
        read_characters(GAMES["sifrp"], workbook("</sheets>", '<sheet name="a" sheetId="2" r:id="rId1"/>' * 10))
