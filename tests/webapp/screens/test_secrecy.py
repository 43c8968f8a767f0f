"""Secrecy is judged on the bytes received: pages, dialogs, errors, pushes and the API."""

import re
from html import unescape

import pytest

from rules.games import GAMES
from tests.support.web import Api, Browser, words

DIALOGS = ["more?actor=Ann", "add", "add?way=paste", "characters", "edit?actor=Ann", "more", "edit?actor=Brute"]
DIALOGS += [f"form?do={name}&actor=Ann" for name in ("attack", "move", "dodge", "delay", "fate", "test", "add")]
DIALOGS += ["form?do=adjust&with.target=Brute", "form?do=attack&actor=Brute", "form?do=start"]


def test_no_secret_is_in_any_byte(api, browse):
    gm, watchers = browse("gm"), [browse(seat) for seat in ("Ann", "Bo", "tv", "stranger")]
    fetched = []
    for do, actor, step in [
        ("attack", "Ann", {"fields": {"target": "Brute"}, "rolls": {"Ann": {"attack": [4, 4, 4]}}}),
        ("end-turn", None, {}),
        (
            "effect",
            None,
            {"fields": {"target": ["Ann", "Lurker"], "name": "Wet", "ends": "turn-end", "whose": "Lurker"}},
        ),
        ("roll", None, {"fields": {"secret": True, "note": "Reinforcements"}}),
        ("attack", "Lurker", {"fields": {"target": "Ann", "stay_hidden": True}, "rolls": {"Lurker": {"attack": 12}}}),
        ("answer", None, {"choices": {"Ann": {"harm": {}}}}),
        ("move", "Lurker", {"fields": {"target": "Bo"}}),
        ("adjust", None, {"fields": {"target": "Brute", "health": 419}}),
        ("undo", None, {}),
        ("end-fight", None, {}),
    ]:
        api.do(do, actor, **step)
        fetched += [api.get(seat).text for seat in (None, "Ann", "Bo")] + [api.get("Ann", "/offers?actor=Ann").text]
        fetched += [watcher.page() for watcher in watchers] + [watchers[0].get(path).text for path in DIALOGS]
    secrets = ["Lurker", api["Lurker"]["id"], "Garrotte", "shadows", "Reinforcements", api.tokens["gm"]]
    everything = "\n".join(fetched + [watcher.received for watcher in watchers])
    assert [secret for secret in secrets if secret in everything] == []
    assert not re.search(r'[>/ "](437|434|419)[</ ",]', everything)
    assert "Ann</b> takes 6 damage" in everything
    assert all(secret in gm.received for secret in ("Lurker", "Garrotte", "Reinforcements", "434/437"))


def test_hidden_steps_push_nothing(api, browse):
    watchers = [browse(seat) for seat in ("Bo", "tv", "stranger")]
    for watcher in watchers:
        watcher.pushes()
    api.do("end-turn").do("move", "Lurker").do("add", fields={"opponent": "Wolf", "hidden": True}).do("undo")
    assert [watcher.pushes() for watcher in watchers] == [[], [], []]
    api.do("reveal", fields={"target": "Lurker"})
    assert all("Lurker" in watcher.received for watcher in watchers)


def test_the_tv_is_public_in_the_gms_own_browser(app, api, browse):
    tv = Browser(app, api.code, "tv", client=browse("gm").client)
    assert "Brute" in tv.received
    assert "Lurker" not in tv.received


@pytest.mark.parametrize("seat", ["Ann", "stranger"])
def test_the_gms_page_dialogs_and_socket_are_closed_to_players(app, api, browse, seat):
    intruder = Browser(app, api.code, "gm", client=browse(seat).client)
    assert not intruder.socket.is_connected()
    assert {intruder.get(path).status_code for path in ("", "invite", "players", "more", "add", "keys")} == {403}
    assert {intruder.post(path, do="end-turn").status_code for path in ("do", "hand-over", "address")} == {403}
    assert intruder.client.get(f"/t/{api.code}/gm?key={api.tokens['Ann']}").status_code == 403


def test_choosing_a_foe_over_the_socket_shows_a_player_nothing(api, browse):
    ann = browse("Ann")
    ann.pushes()
    for name in ("Lurker", "Brute"):
        ann.socket.emit("choose", api[name]["id"])
    assert ann.pushes() == []


def test_the_enemy_armys_strength_is_one_of_its_numbers(app):
    api = Api(app.test_client(), GAMES["termite"].stock.sample("en", "battle").decode())
    assert "18295" in Browser(app, api.code, "tv").received  # 400 × 36 + 60 × 64 + the Warlord's 55
    shown = Browser(app, api.do("options", fields={"enemy_numbers": "hidden"}).code, "tv").received
    assert ("18295" in shown, "Captain Yssa's army" in unescape(words(shown))) == (False, True)
