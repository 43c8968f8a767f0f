"""Databases as each format wrote them. The files in stored/ are never regenerated: a new format adds its own."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.web import Api, make_app
from webapp.storage import FORMAT

STORED = Path(__file__).with_name("stored")


class StoredTable(Api):
    def __init__(self, client, code, **tokens):
        self.client, self.code, self.tokens = client, code, tokens


@pytest.fixture
def format_1(tmp_path):
    with closing(sqlite3.connect(tmp_path / "fray.sqlite3")) as database:
        database.executescript((STORED / "format-1.sql").read_text(encoding="utf-8"))
    return make_app(tmp_path).test_client()


def test_every_format_has_a_sample():
    assert {path.stem for path in STORED.iterdir()} == {f"format-{number + 1}" for number in range(FORMAT)}


def test_format_1_sifrp_with_8_damage_still_to_be_taken(format_1):
    tokens = {"gm": "4ba9c46877f90cd5c200b97aadbbd8152a2b80d7", "Ann": "ba74ceb3e6822e2e2720b8c1879396d20b31b76b"}
    table = StoredTable(format_1, "DQQDS", **tokens)
    assert table["Lurker"]["hidden"]
    assert "Lurker" not in table.get("Ann").text
    assert table.do("answer", by="Ann", choices={"Ann": {"harm": {}}})["Ann"]["health"] == 9 - 8
    assert table.do("undo").do("undo").view()["turn"] == "Lurker"
    assert "The ford" in format_1.get(table.link("gm"), follow_redirects=True).text


def test_format_1_gods_and_monsters_after_a_hit_for_5(format_1):
    table = StoredTable(format_1, "THGXX", gm="fc8e0ae1cc8b53ddd95d8e2e8237a0e9dab9468d")
    assert (table["Wight"]["survival"], table["Ash"]["acted"]) == (20 - 5, True)
    assert "The barrow" in format_1.get(table.link("gm"), follow_redirects=True).text
    assert table.do("undo")["Wight"]["survival"] == 20


def test_format_1_world_of_empire_with_a_wound_and_a_declaration(format_1):
    table = StoredTable(format_1, "TLBJC", gm="b462d3932feac52d5510f713821a0313a1b5db2e")
    assert (table["Ann"]["wound_levels"], table["Ann"]["minuses"], table["Cur"]["declared"]) == ([2], 3, ["attack"])
    assert table.do("undo").view()["turn"] == "Cur"


def test_format_1_termite_after_a_hit_for_6(format_1):
    table = StoredTable(format_1, "KQWHM", gm="77816823e01a4175ce448257a2ac94801068c984")
    assert (table["Cur"]["health"], table.do("undo")["Cur"]["health"]) == (15 - 6, 15)
