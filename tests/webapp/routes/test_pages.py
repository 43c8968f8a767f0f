import base64
import hashlib
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.games import GAMES
from tests.support.web import Api, Browser, make_app, words
from webapp.hosting.server import banner
from webapp.http import network
from webapp.http.network import qr_svg

ROOT = Path(__file__).parents[3]


def new_table(app, **form):
    client = app.test_client()
    code = client.post("/tables", data=form).location.split("/")[2]
    return code, Browser(app, code, "gm", client=client)


def test_the_start_page_lists_this_browsers_tables_and_joins_by_code(app):
    code, gm = new_table(app, game="sifrp", title="Blackwater")
    assert "Blackwater" in gm.client.get("/").text
    stranger = app.test_client()
    assert "Blackwater" not in stranger.get("/").text
    assert stranger.get(f"/?code= {code.lower()}").location == f"/t/{code}"
    wrong = stranger.get("/?code=QQQQ")
    assert (wrong.status_code, 'value="QQQQ"' in wrong.text, "no table with the code" in wrong.text) == (
        404,
        True,
        True,
    )
    assert stranger.get("/healthz").json == {"status": "ok"}


def test_a_character_has_one_seat_and_the_gm_can_hand_it_on(app):
    code, gm = new_table(app, sample="sifrp")
    first, second = Browser(app, code, "player"), Browser(app, code, "player")
    assert first.post("claim", character="Ser Alyn").status_code == 204
    assert "already taken" in second.post("claim", character="Ser Alyn").text
    assert second.post("claim", character="Black Harl").status_code == 403
    assert second.post("hand-over", character="Ser Alyn").status_code == 403
    gm.post("hand-over", character="Ser Alyn")
    assert second.post("claim", character="Ser Alyn").status_code == 204
    assert [browser.post("do", do="roll", actor="Ser Alyn").status_code for browser in (first, second)] == [403, 204]
    assert "Who do you play?" in first.received


def test_a_token_that_was_never_used_does_not_keep_a_character(api, browse):
    api.view("Ann")
    stranger = browse("stranger")
    assert [stranger.post("claim", character=name).status_code for name in ("Ann", "Bo")] == [409, 204]
    assert api.send("roll", "Bo", by="Bo").status_code == 403


def test_a_player_makes_a_character_and_plays_it(api, browse):
    phone = browse("stranger")
    sheet = {"sheet.name": "Cy", "sheet.endurance": "4", "sheet.armor": "Mail", "sheet.weapon_1": "Mace"}
    assert "Health12/12" in words(phone.post("preview", sheet).text)
    assert "Did you mean “Mace”" in phone.post("do", sheet | {"sheet.weapon_1": "Mase"}, do="add").text
    assert phone.post("do", sheet, do="add").status_code == 204
    assert (api["Cy"]["player"], api["Cy"]["armor_rating"]) == (True, 5)
    assert phone.post("do", do="test", actor="Cy").status_code == 204


def test_saving_an_open_sheet_keeps_what_someone_else_changed(api, browse):
    ann = browse("Ann")
    api.do("edit", "Ann", fields={"endurance": 5})
    stale = {"was.endurance": "3", "with.endurance": "3", "was.agility": "2", "with.agility": "4"}
    ann.post("do", stale, do="edit", actor="Ann")
    assert (api["Ann"]["health"], api["Ann"]["defense"]) == (15, 8)


def test_the_gm_link_opens_another_device_and_leaves_the_address_bar(app, api, browse):
    link = re.search(r'value="http://localhost(/t/\w+/gm\?key=\w+)"', browse("gm").get("invite").text)[1]
    tablet = app.test_client()
    assert tablet.get(link).location == f"/t/{api.code}/gm"
    assert "Lurker" in tablet.get(f"/t/{api.code}/gm").text


def test_a_refusal_offers_the_gm_and_only_the_gm_to_overrule(api, browse):
    assert "Overrule" not in browse("Bo").post("do", do="pass", actor="Bo").text
    refused = browse("gm").post("do", do="pass", actor="Bo")
    assert (refused.status_code, 'name="overrule"' in refused.text) == (409, True)


@pytest.mark.parametrize(
    ("typed", "status", "total"),
    [({"faces": "6 5 1"}, 204, 12), ({"faces": "651"}, 204, 12), ({"total": "9"}, 204, 9),
     ({"faces": "6 5 9"}, 400, None),
     ({"faces": "six"}, 400, None), ({}, 400, None), ({"faces": "651", "total": "9"}, 400, None)],
)  # fmt: skip
def test_real_dice_as_faces_or_a_total(api, browse, typed, status, total):
    ann = browse("Ann")
    ann.post("do", {"with.target": "Brute"}, do="attack", actor="Ann", own_dice="1")
    answer = {"do": "answer", "who": "Ann", "purpose": "attack", "faces": "", "single_digits": "1"}
    assert ann.post("do", answer | typed).status_code == status
    assert next((event["total"] for event in api.view()["log"] if "Ann strikes" in event["text"]), None) == total


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_has_a_form_and_every_dialog_opens(app, game, language):
    api = Api(app.test_client(), game.stock.sample().decode())
    gm = Browser(app, api.code, "gm", f"{api.link('gm')}&lang={language}")
    name = api.view()["combatants"][0]["name"]
    paths = ["more", f"more?actor={name}", f"edit?actor={name}", "invite", "players", "keys"]
    paths += [f"add?way={way}" for way in ("ready", "paste", "form")]
    paths += [
        f"form?do={action.name}&with.target={name}&actor={'' if action.by == 'gm' else name}"
        for action in game.actions.values()
    ]
    for path in paths:
        reply = gm.get(path)
        assert (reply.status_code, re.search(r"Msg\(|\{\w+\}|[^>]None", reply.text)) == (
            200,
            None,
        ), path


def test_users_text_stays_text(api, browse):
    trap = "<img src=x onerror='a()'>\"{{7*7}}{who}"
    viewers = [browse(seat) for seat in ("gm", "Ann", "tv")]
    api.do("battlefield", fields={"title": trap, "description": trap})
    api.do("add", fields={"sheet": f"Name: {trap}\nWeapons: <img> 3\nNotes: {trap}", "side": trap, "player": True})
    api.do("effect", fields={"target": "Ann", "name": trap}).do("roll", trap, fields={"note": trap})
    for path in ("players", f"more?actor={api[trap]['id']}", f"edit?actor={api[trap]['id']}", "form?do=damage", "add"):
        viewers[0].get(path)
    viewers[0].post("do", {"with.target": "<img>"}, do="attack", actor="Ann")
    for viewer in viewers:
        html = viewer.page() + "".join(text for text in viewer.bytes if not text.startswith("{"))
        assert ("<img" in html, "&lt;img src=x" in html, "{{7*7}}{who}" in html) == (False, True, True)


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://evil.test"}, {"Origin": "null"}, {"Origin": "http://localhost:81"}, {"Referer": "http://evil.test/"},
     {"Sec-Fetch-Site": "cross-site"}],
)  # fmt: skip
def test_cross_site_posts_are_refused(api, browse, headers):
    client = browse("gm").client
    for path in (f"/t/{api.code}/gm/do", "/tables", "/api/tables"):
        assert client.post(path, data={"do": "end-turn", "game": "sifrp"}, headers=headers).status_code == 403
    assert api.view()["turn"] == "Ann"
    assert (
        client.post(f"/t/{api.code}/gm/do", data={"do": "end-turn"}, headers={"Origin": "http://localhost"}).status_code
        == 204
    )


def test_the_policy_is_strict_and_the_cookie_is_private(app):
    headers = app.test_client().get("/").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "HttpOnly" in headers["Set-Cookie"]
    assert "SameSite=Lax" in headers["Set-Cookie"]


def test_the_integrity_hash_is_the_vendored_files(browse):
    vendored = (ROOT / "static/vendor/htmx.min.js").read_bytes()
    assert b'version="4.0.1"' in vendored
    assert base64.b64encode(hashlib.sha384(vendored).digest()).decode() in browse("gm").page()


def test_static_files_cannot_be_left(app):
    assert app.test_client().get("/static/../pyproject.toml").status_code == 404


@pytest.fixture
def two_networks(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "198.51.100.1"),
        adapter("wlan0", ("fe80::1", 0, 2), "192.0.2.7"),
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.usefixtures("two_networks")
def test_the_invitation_shows_the_lan_address_to_a_gm_on_localhost_with_a_choice(tmp_path):
    app = make_app(tmp_path, host="0.0.0.0")  # only names the addresses: nothing listens
    code, gm = new_table(app, game="sifrp")
    invitation = gm.get("invite").text
    assert f'value="http://192.0.2.7:80/t/{code}"' in invitation
    assert "firewall" in invitation
    tv = Browser(app, code, "tv")
    assert gm.post("address", address="http://evil.test").status_code == 400
    gm.post("address", address="http://198.51.100.1:80")
    assert f"http://198.51.100.1:80/t/{code}" in tv.received
    assert qr_svg(f"http://198.51.100.1:80/t/{code}") in tv.page()


def test_the_banner_has_the_lan_address_and_a_qr_code():
    text = banner("http://127.0.0.1:8000", ["http://192.0.2.7:8000"])
    assert "open http://192.0.2.7:8000" in text
    assert len(text.splitlines()) > 15
    assert "Only this machine" in banner("http://127.0.0.1:8000", [])


def test_choosing_a_preset_ticks_its_boxes(browse):
    def ticked(**sent):
        drawn = browse("gm").post("form", {"do": "options", "was.criticals": "false", "with.criticals": "false"} | sent)
        return 'name="with.criticals" value="true" checked' in drawn.text

    assert (ticked(), ticked(**{"with.preset": "advanced"})) == (False, True)


def test_every_route_that_is_linked_to_exists(app):
    sources = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "webapp").rglob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(r"""\b(?:url|url_for|then|tabs)\(["']([\w.]+)["']""", text))
    assert len(named) > 40
    assert named - app.view_functions.keys() == set()
