from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rules.games import GAMES
from tests.support.web import AMBUSH, Api, make_app
from webapp.http import rates
from webapp.tables.service import system_die


def test_a_new_table_has_played_its_steps_and_has_a_token_for_each_player(api):
    assert list(api.tokens) == ["gm", "Ann", "Bo"]
    shown = api.view(None)
    assert {"revision", "round", "turn", "turn_id", "combatants", "questions", "log"} <= shown.keys()
    assert (shown["round"], shown["turn"]) == (1, "Ann")
    assert [combatant["name"] for combatant in shown["combatants"]] == ["Ann", "Brute", "Bo"]


def test_the_server_rolls_what_is_left_out(tmp_path):
    api = Api(make_app(tmp_path, die=lambda sides: 4).test_client())
    reply = api.send("attack", "Ann", by="Ann", fields={"target": "Brute"})
    assert reply.json == {"revision": api.view("Ann")["revision"]}
    assert api["Brute"]["health"] == 437 - 3


def test_the_systems_dice_show_every_face_and_no_other():
    assert {system_die(6) for _ in range(600)} == {1, 2, 3, 4, 5, 6}


def test_a_question_stays_open_until_it_is_answered(api):
    (question,) = api.hit_ann().view("Ann")["questions"]
    assert [choice["value"] for choice in question["choices"]][:2] == [{}, {"injuries": 1}]
    answer = {"by": "Ann", "choices": {"Ann": {"harm": {"injuries": 1}}}, "question_id": question["question_id"]}
    assert api.do("answer", **answer)["Ann"]["health"] == 4
    assert api.send("answer", **answer).status_code == 409


def test_a_repeated_id_returns_the_first_result_and_belongs_to_its_seat(api):
    first = api.send("end-turn", id="tap")
    api.do("roll", "Bo", by="Bo", id="tap")
    assert (api.send("end-turn", id="tap").json, api.view()["turn"]) == (first.json, "Lurker")
    assert api.view()["log"][-1]["text"] == "Bo rolls 2d6"


def test_commands_sent_at_one_moment_are_all_applied(app, api):
    def roll(number):
        step = {"id": number, "do": "effect", "with": {"target": "Ann", "name": f"Effect {number}"}}
        return (
            app.test_client().post(f"/api/tables/{api.code}/commands", json=step, headers=api.headers("gm")).status_code
        )

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(roll, range(12))) == [200] * 12
    assert len(api["Ann"]["tags"]) == 12


ATTACK = {"fields": {"target": "Brute"}}


@pytest.mark.parametrize(
    ("status", "cause", "do", "actor", "step"),
    [
        (400, "cannot show 7", "attack", "Ann", {**ATTACK, "rolls": {"Ann": {"attack": [7, 1, 1]}}}),
        (400, "“Target” is missing", "attack", "Ann", {}),
        (400, "no action “dance”", "dance", "Ann", {}),
        (400, "unknown field `colour`", "pass", "Ann", {"colour": "red"}),
        (400, "unique “id”", "pass", "Ann", {"id": None}),
        (400, "from 1 to 100 letters", "pass", "Ann", {"id": "x" * 101}),
        (400, "limit is 50", "roll", "Ann", {"fields": {"dice": "51d6"}}),
        (403, "token", "pass", "Ann", {"by": None}),
        (403, "Ann is not your character", "pass", "Ann", {"by": "Bo"}),
        (403, "Only the GM", "end-fight", None, {"by": "Ann"}),
        (403, "Only the GM", "undo", None, {"by": "Ann"}),
        (403, "Only the GM can overrule", "pass", "Bo", {"by": "Bo", "overrule": True}),
        (403, "expectations", "pass", "Ann", {"by": "Ann", "expect": {"Brute": {"health": 1}}}),
        (403, "Only the GM can set", "attack", "Ann", {"by": "Ann", "fields": {"target": "Brute", "test_dice": 3}}),
        (403, "Bo is not your", "attack", "Ann", {**ATTACK, "by": "Ann", "choices": {"Bo": {"harm": {}}}}),
        (403, "Brute is not your", "attack", "Ann", {**ATTACK, "by": "Ann", "rolls": {"Brute": {"attack": [1]}}}),
        (409, "not Bo's turn", "pass", "Bo", {"by": "Bo"}),
        (409, "That turn has passed", "pass", "Ann", {"turn_id": "gone"}),
        (409, "expected 1, found 9", "pass", "Ann", {"expect": {"Ann": {"health": 1}}}),
        (409, "should have been refused", "pass", "Ann", {"refused": True}),
        (413, "limit of 256 kB", "roll", "Ann", {"fields": {"note": "x" * 300_000}}),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(api, status, cause, do, actor, step):
    before = api.view()
    reply = api.send(do, actor, **step)
    assert (reply.status_code, cause in reply.json["error"]) == (status, True), reply.json
    assert api.view() == before


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[1]", b"\xff\xfe", b"[" * 5000, b'{"id": 1, "do": "\\ud800"}', b'{"id": 1}']
)
def test_a_body_that_is_no_command(api, body):
    reply = api.client.post(f"/api/tables/{api.code}/commands", data=body, headers=api.headers("gm"))
    assert (reply.status_code, reply.json["error"].endswith(".")) == (400, True)


@pytest.mark.parametrize(
    ("file", "status", "cause"),
    [
        ("game = ", 400, "not valid TOML"),
        ("", 400, "`game`"),
        ('game = "chess"', 400, "no game “chess”"),
        ('game = "sifrp"\noptions = { magic = true }', 400, "no field “magic”"),
        (AMBUSH.replace("Longsword", "Lightsaber"), 400, "Combatant 1: Line 3: There is no weapon"),
        (AMBUSH + '[[steps]]\ndo = "pass"\nactor = "Bo"', 409, "Step 2: It is not Bo's turn"),
        ('game = "sifrp"' + "\n[[steps]]" * 1001, 413, "at most 1000 steps"),
    ],
)
def test_a_bad_file_makes_no_table(app, file, status, cause):
    reply = app.test_client().post("/api/tables", data=file)
    assert (reply.status_code, cause in reply.json["error"]) == (status, True), reply.json
    assert app.extensions["service"].storage.codes() == []


def test_an_unknown_table_and_another_tables_token(app, api):
    assert api.client.get("/api/tables/ZZZZZ").status_code == 404
    other = Api(app.test_client())
    other.tokens["gm"] = api.tokens["gm"]
    assert (other.get("gm").status_code, other.send("end-turn").status_code) == (403, 403)


def test_offers_give_a_bot_its_fields_and_odds(api):
    attack = api.get("Ann", "/offers?actor=Ann").json[0]
    assert (attack["do"], attack["refusal"], set(attack["odds"])) == ("attack", None, {"Brute", "Bo"})
    assert attack["odds"]["Bo"][0] == {"label": "Failure", "ways": 10, "out_of": 216}
    assert api.get("Bo", "/offers?actor=Ann").status_code == 403


def test_too_many_commands_are_told_to_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(rates, "COMMANDS", ("commands", 3, 3600))
    api = Api(make_app(tmp_path, no_limits=False).test_client())
    replies = [api.send("roll") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert "Wait a moment" in replies[-1].json["error"]


def test_a_step_that_fails_its_expectation_leaves_no_trace_in_the_log(api):
    assert api.send("pass", "Ann", expect_round=9).status_code == 409
    assert api.do("move", "Ann").view(None)["log"][-1]["text"] == "Ann moves 4 yards"


def test_whoever_plays_a_groups_leader_plays_the_group(app):
    api = Api(app.test_client(), GAMES["gods-and-monsters"].stock.sample().decode())
    api.do("form-group", fields={"target": ["Hedda", "Pike"], "name": "Pair"})
    assert [api.send("defend", "Pair", by=seat).status_code for seat in ("Pike", "Hedda")] == [403, 200]


def test_a_fight_file_in_the_manual_plays(app):
    manual = (Path(__file__).parents[3] / "docs/fight-files.md").read_text(encoding="utf-8")
    assert Api(app.test_client(), manual.split("```toml")[1].split("```")[0])["Mikel"]["health"] == 8


def test_autoplay_finishes_the_turn_though_another_worker_writes_between_its_moves(tmp_path, monkeypatch):
    here, there = make_app(tmp_path, die=lambda sides: 1), make_app(tmp_path)
    api = Api(here.test_client()).do("end-turn").do("end-turn")
    lines = ["hello"]

    def interrupt(code):
        while lines:
            api.through(there.test_client()).do("say", "Ann", by="Ann", fields={"text": lines.pop()})

    monkeypatch.setattr(here.extensions["service"].watchers, "announce", interrupt)
    first, again = (api.send("autoplay", id="once").json for _ in range(2))
    assert (first, api.view()["turn"]) == (again, "Bo")
