import re

import pytest
from flask_socketio import ConnectionRefusedError

from tests.support.web import AMBUSH, Api, Browser, make_app
from webapp.hosting.logs import without_keys


@pytest.fixture
def gm(browse):
    return browse("gm")


def gone_to(browser):
    """The test client will not hand over what a closed socket received."""
    assert not browser.socket.is_connected()
    return next(event["args"][0] for event in browser.socket.queue if event["name"] == "gone")


def seat_of(gm, name):
    return re.search(rf'{name}</p><button class="quiet" name="seat" value="(\w+)"', gm.get("players").text)[1]


def test_locking_keeps_the_seated_and_shuts_out_the_rest(api, gm, browse):
    ann, stranger, tv = browse("Ann"), browse("stranger"), browse("tv")
    gm.post("lock", locked="true")
    assert ann.socket.is_connected()
    assert (gone_to(stranger), gone_to(tv)) == (f"/t/{api.code}", f"/t/{api.code}/tv")
    assert [api.get(seat).status_code for seat in (None, "Ann")] == [403, 200]
    gm.post("lock")
    assert api.get().status_code == 200


def test_newcomers_are_admitted_one_by_one(app, api, gm):
    gm.post("lock", locked="true")
    kim, sam = app.test_client(), app.test_client()
    for client, name in ((kim, "<Kim>"), (sam, "Sam"), (kim, "again")):
        assert "has been asked" in client.post(f"/t/{api.code}/knock", data={"name": name}, follow_redirects=True).text
    assert "The ford" not in kim.get("/").text
    knocks = dict(re.findall(r'id="knock-(\w+)"><p>(\S+) asks', gm.page()))
    assert sorted(knocks.values()) == ["&lt;Kim&gt;", "Sam"]
    for seat, name in knocks.items():
        gm.post("remove-seat" if name == "Sam" else "admit", seat=seat)
    assert [client.get(f"/t/{api.code}").status_code for client in (kim, sam)] == [200, 403]


def test_the_tv_link_of_a_locked_table_has_a_key(app, api, gm):
    gm.post("lock", locked="true")
    link = re.search(r"/t/\w+/tv\?key=\w+", gm.get("invite").text)[0]
    assert app.test_client().get(link[:-1]).status_code == 403
    assert "The ford" in Browser(app, api.code, "tv", link).received


def tv_of_a_locked_table(app, api, gm):
    gm.post("lock", locked="true")
    link = re.search(r"/t/\w+/tv\?key=\w+", gm.get("invite").text)[0]
    return Browser(app, api.code, "tv", link), link


def test_the_tv_link_only_watches(app, api, gm):
    tv, _ = tv_of_a_locked_table(app, api, gm)
    player = f"/t/{api.code}/player"
    replies = [
        tv.client.get(f"/t/{api.code}"),
        tv.client.get(f"{player}/chronicle"),
        tv.client.post(f"{player}/claim", data={"character": "Bo"}),
        tv.client.post(f"{player}/add", data={"with.sheet": "Name: Mole"}),
    ]
    assert [reply.status_code for reply in replies] == [403] * 4
    sockets = app.extensions["pusher"].sockets
    phone = sockets.test_client(app, auth={"code": api.code, "role": "player"}, flask_test_client=tv.client)
    assert (phone.is_connected(), tv.socket.is_connected()) == (False, True)


def test_a_new_code_cuts_off_the_tv(app, api, gm):
    tv, link = tv_of_a_locked_table(app, api, gm)
    code = gm.post("new-code").headers["HX-Redirect"].split("/")[2]
    assert gone_to(tv) == f"/t/{api.code}/tv"
    assert "has a new code" in tv.client.get(link).text
    assert code not in tv.client.get(link).text
    assert [tv.client.get(it).status_code for it in (f"/t/{code}/tv", link.replace(api.code, code))] == [403, 403]


def test_someone_turned_away_is_told_so_and_can_ask_again(app, api, gm):
    gm.post("lock", locked="true")
    sam = app.test_client()
    sam.post(f"/t/{api.code}/knock", data={"name": "Sam"})
    gm.post("remove-seat", seat=re.search(r'id="knock-(\w+)"', gm.page())[1])
    assert ("turned you away" in sam.get(f"/t/{api.code}").text, "Sam" in gm.page()) == (True, False)
    assert "has been asked" in sam.post(f"/t/{api.code}/knock", data={"name": "Sam"}, follow_redirects=True).text


def test_a_phone_that_slept_through_a_new_code_follows_and_one_that_waited_is_told(app, api, gm, browse):
    ann, sam = browse("Ann"), app.test_client()
    ann.socket.disconnect()
    gm.post("lock", locked="true")
    sam.post(f"/t/{api.code}/knock", data={"name": "Sam"})
    code = gm.post("new-code").headers["HX-Redirect"].split("/")[2]
    assert ann.client.get(f"/t/{api.code}").location == f"/t/{code}"
    told = sam.get(f"/t/{api.code}").text
    assert ("has a new code" in told, code in told) == (True, False)


def test_past_the_limit_a_real_code_gets_the_answer_of_a_wrong_one(tmp_path):
    app = make_app(tmp_path, no_limits=False)
    api = Api(app.test_client())
    ann = Browser(app, api.code, "player", api.link("Ann"))
    for _ in range(60):
        app.test_client().get("/t/BBBBB")

    def answers(code):
        paths = [f"/t/{code}", f"/t/{code}/tv?key=1", f"/t/{code}/gm", f"/t/{code}/player/add", f"/api/tables/{code}"]
        replies = [app.test_client().get(path) for path in paths] + [app.test_client().post(f"/t/{code}/knock")]
        here = app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"})
        with here, pytest.raises(ConnectionRefusedError) as refusal:
            app.extensions["pusher"]._connect({"code": code})
        shown = [
            (it.status_code, it.text, {key: it.headers[key] for key in set(it.headers.keys()) - {"Date"}})
            for it in replies
        ]
        return shown, refusal.value.error_args

    assert answers(api.code) == answers("CCCCC")
    assert {status for status, _, _ in answers(api.code)[0]} == {429}
    assert "The ford" in ann.page()


def test_a_removed_seats_sockets_close_at_once(app, api, gm, browse):
    ann, bo = browse("Ann"), browse("Bo")
    bot = app.extensions["pusher"].sockets.test_client(
        app, auth={"code": api.code, "token": api.tokens["Ann"], "role": "player"}
    )
    gm.post("remove-seat", seat=seat_of(gm, "Ann"))
    assert (gone_to(ann), bot.is_connected(), bo.socket.is_connected()) == ("/", False, True)
    assert (api.get("Ann").status_code, ann.post("do", do="pass").status_code) == (403, 403)


def test_a_new_code_takes_everything_along_and_leaves_strangers_behind(api, gm, browse):
    ann, stranger, before = browse("Ann"), browse("stranger"), api.view()
    old, moved = api.code, gm.post("new-code").headers["HX-Redirect"]
    assert api.get("gm").status_code == 404
    api.code = moved.split("/")[2]
    assert (api.view(), gone_to(ann), gone_to(stranger)) == (before, f"/t/{api.code}", f"/t/{old}")
    assert api.do("undo").view()["phase"] == "setup"


def test_a_new_gm_link_signs_out_the_other_devices(api, gm, browse):
    thief = browse("gm")
    gm.post("new-link")
    assert (gone_to(thief), thief.get("invite").status_code, api.get("gm").status_code) == ("/", 403, 403)
    api.tokens["gm"] = re.search(r"gm\?key=(\w+)", gm.get("invite").text)[1]
    assert api["Lurker"]["hidden"]


def test_talk_and_whispers_reach_only_their_listeners(api, browse):
    pages = {seat: browse(seat) for seat in ("gm", "Ann", "Bo", "tv")}
    api.do("say", by="Ann", fields={"text": "<i>aloud"}).do("say", by="Ann", fields={"text": "psst", "whisper": True})
    api.do("say", fields={"text": "you hear wings", "target": "Bo"}).do("undo")
    heard = {seat: re.findall("&lt;i&gt;aloud|psst|wings|<i>aloud", page.page()) for seat, page in pages.items()}
    assert {seat: set(words) - {"&lt;i&gt;aloud"} for seat, words in heard.items()} == {
        "gm": {"psst", "wings"},
        "Ann": {"psst"},
        "Bo": {"wings"},
        "tv": set(),
    }
    assert not re.search("psst|wings", pages["tv"].received)
    assert [event["struck"] for event in api.view("Bo")["log"][-2:]] == [False, False]
    assert api.send("say", "Bo", by="Ann", fields={"text": "I am Bo"}).status_code == 403


def test_the_host_password_guards_every_way_to_make_a_table(tmp_path):
    app = make_app(tmp_path, host_password="sésame")
    client = app.test_client()
    for path in ("/api/tables", "/api/tables/import", "/tables", "/tables/restore"):
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            assert client.post(path, data=AMBUSH, headers=headers).status_code == 403
    assert "not the host" in client.post("/host", data={"password": "wrong"}).text
    assert "Try a sample" in client.post("/host", data={"password": "sésame"}, follow_redirects=True).text
    link = client.post("/tables", data={"sample": "sifrp"}).location
    assert app.test_client().get(link.removesuffix("/gm")).status_code == 200
    program = make_app(tmp_path, host_password="open").test_client()
    assert program.post("/api/tables", data=AMBUSH, headers={"Authorization": "Bearer open"}).status_code == 201


@pytest.mark.parametrize("path", ["/", "/api/tables/BBBBB", "/socket.io/?EIO=4&transport=polling"])
def test_a_foreign_host_name_is_refused_with_the_remedy(tmp_path, path):
    client = make_app(tmp_path, allow_host=("Club.test",), public_url="https://fray.test").test_client()
    for host in ("evil.test", "club.test.evil.test", "localhost.evil.test:8000"):
        reply = client.get(path, headers={"Host": host, "X-Forwarded-Host": "localhost"})
        assert (reply.status_code, f"--allow-host {host.split(':')[0]}" in reply.text) == (400, True)
    for host in ("localhost:8000", "192.168.1.5:8000", "[::1]:8000", "laptop.local", "club.test", "fray.test"):
        assert client.get(path, headers={"Host": host}).status_code != 400


@pytest.mark.parametrize(("proxies", "believed"), [(0, False), (1, True)])
def test_forwarding_headers_are_believed_only_when_configured(tmp_path, proxies, believed):
    client = make_app(tmp_path, proxies=proxies, no_limits=False).test_client()
    assert ("Secure" in client.get("/", headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]) == believed
    statuses = {client.get("/t/BBBBB", headers={"X-Forwarded-For": f"10.0.0.{n}"}).status_code for n in range(70)}
    assert statuses == ({404} if believed else {404, 429})


def test_a_tunnel_that_hides_the_host_and_the_scheme_still_works(tmp_path):
    client = make_app(tmp_path, public_url="https://fray.test").test_client()
    reply = client.post("/tables", data={"game": "sifrp"}, headers={"Origin": "https://fray.test"})
    assert (reply.status_code, "Secure" in reply.headers["Set-Cookie"]) == (303, True)


def test_guessing_codes_shuts_out_strangers_but_not_those_with_a_seat(tmp_path):
    app = make_app(tmp_path, no_limits=False)
    api = Api(app.test_client())
    ann = Browser(app, api.code, "player", api.link("Ann"))
    for _ in range(60):
        assert app.test_client().get("/?code=BBBBB").status_code == 404
    assert [api.get().status_code, app.test_client().get(f"/?code={api.code}").status_code] == [429, 429]
    assert not Browser(app, api.code, "tv").socket.is_connected()
    assert [api.get("Ann").status_code, ann.post("do", do="pass").status_code] == [200, 204]


def test_six_phones_behind_one_address_meet_no_limit(tmp_path):
    """Each mistypes the code twice, and then sends ten seconds' worth of frantic taps at once."""
    app = make_app(tmp_path, no_limits=False)
    api, statuses = Api(app.test_client()), set()
    for number in range(6):
        phone = Browser(app, api.code, "player")
        statuses |= {phone.client.get("/?code=OOPS").status_code for _ in range(2)}
        statuses.add(phone.post("add", {"with.sheet": f"Name: Hero {number}"}).status_code)
        for _ in range(15):
            statuses |= {phone.post("form", do="roll").status_code, phone.post("do", do="roll").status_code}
    assert statuses == {200, 204, 404}


def test_keys_are_kept_out_of_the_servers_log():
    assert without_keys("GET /t/B/gm?key=abc1&x 'Bearer abc2'") == "GET /t/B/gm?key=…&x 'Bearer …'"


def test_a_refused_character_leaves_its_maker_no_seat(browse):
    gm, stranger = browse("gm"), browse("stranger")
    assert stranger.post("do", do="add").status_code == 400
    gm.post("lock", locked="true")
    assert stranger.client.get(stranger.address).status_code == 403
