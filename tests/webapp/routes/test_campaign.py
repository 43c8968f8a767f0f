import re
from io import BytesIO

import pytest

from rules.core.model.fightfile import read_fight_file
from tests.support.web import Api, Browser, words


@pytest.fixture
def gm(browse):
    return browse("gm")


def attached(text, name="party.csv"):
    return BytesIO(text.encode()), name


def test_an_upload_is_previewed_and_then_added(api, gm):
    party = "Name,Endurance,Colour\nCy,4,red\nDi,3,"
    preview = words(gm.post("preview", file=attached(party)).text)
    for expected in ("2 characters are understood", "“Colour” is not understood", "Cy Health12/12"):
        assert expected in preview
    assert gm.post("add", {"with.player": "true"}, file=attached(party)).status_code == 204
    assert (api["Cy"]["health"], api["Di"]["player"]) == (12, True)


def test_a_failed_import_changes_nothing(api, gm):
    before = api.view()
    reply = gm.post("add", file=attached("Name,Weapons\nCy,Mace\nDi,Mase"))
    assert (reply.status_code, "Row 3, “Weapons”" in reply.text, api.view()) == (400, True, before)
    assert gm.post("add", file=attached("x" * 3_000_000)).status_code == 413


def test_a_player_imports_their_own_character(api, browse):
    stranger = browse("stranger")
    stranger.post("add", file=attached("Name,Will\nCy,3"))
    assert "Stop playing Cy" in stranger.page()


def own_opponents(gm):
    return re.findall(r"opponent\?item=(\w+)", gm.get("library").text)


def test_an_opponent_is_copied_edited_added_and_deleted(api, gm):
    assert "Halberd" in gm.get("opponent?copy=Guard").text
    for _ in range(2):
        gm.post("opponent", {"with.sheet": "Name: Ogre\nEndurance: 5", "id": "the same request"})
    (item,) = own_opponents(gm)
    gm.post("opponent", {"with.sheet": "Name: Ogre\nEndurance: 6", "item": item})
    gm.post("add", {"with.opponent": f"own:{item}", "with.count": "2"})
    assert api["Ogre 2"]["health"] == 18
    gm.post("opponent/delete", item=item)
    assert own_opponents(gm) == []


def prepare(gm):
    base = gm.post("encounters", title="The crypt").headers["Fray-Then"]
    send = lambda path, data: gm.client.post(f"{base}/{path}", data=data)  # noqa: E731
    send("add", {"with.opponent": "Wolf", "with.count": "2", "with.name": "Ghoul"})
    send("add", {"with.sheet": "Name: Wight\nName: Rat", "with.side": "dead"})
    send("change", {"index": 0, "with.count": "3", "with.hidden": "true"})
    send("change", {"index": 2, "remove": "1"})
    send("do", {"do": "battlefield", "with.description": "Cold"})
    send("do", {"do": "quality", "with.kind": "obstacle", "with.name": "Tomb"})
    return base


def test_an_encounter_is_private_until_it_is_opened(api, gm, browse):
    ann, tv = browse("Ann"), browse("tv")
    base = prepare(gm)
    assert "Tomb" in gm.client.get(base).text
    for path in ("", "/add?way=paste", "/form?do=battlefield", "/form?do=quality", "/file"):
        assert (gm.client.get(base + path).status_code, ann.client.get(base + path).status_code) == (200, 403)
    assert not re.search("crypt|Wight|Tomb", ann.received + tv.received)
    gm.client.post(f"{base}/open")
    shown = api.view()
    assert (shown["title"], shown["description"], "Tomb" in shown["battlefield"][0]) == ("The crypt", "Cold", True)
    foes = [(it["name"], it["side"], it["hidden"]) for it in shown["combatants"][2:]]
    assert foes == [*((f"Ghoul {n}", "foes", True) for n in (1, 2, 3)), ("Wight", "dead", False)]
    assert "Ghoul" not in ann.received + tv.received
    assert "The ford" in gm.get("encounters").text


def test_an_encounter_goes_out_as_a_fight_file_and_comes_back_whole(app, gm):
    written = gm.client.get(prepare(gm) + "/file").text
    assert Api(app.test_client(), written)["Ghoul 3"]["hidden"]
    reply = gm.post(
        "encounters", file=attached(written.replace("[[steps]]", '[[steps]]\ndo = "start"\n[[steps]]', 1), "crypt.toml")
    )
    base, query = reply.headers["Fray-Then"].split("?")
    assert query == "left_out=1"
    assert read_fight_file(gm.client.get(f"{base}/file").data) == read_fight_file(written.encode())


def test_the_roster_as_csv_and_on_paper(api, gm, browse):
    api.do("adjust", fields={"target": "Ann", "name": "=Ann()", "injuries": 2}).do("remove", fields={"target": "Bo"})
    assert re.search("2 injuries.*Bo sitting out", words(gm.get("roster").text))
    written = gm.get("roster.csv").text
    assert '"\'=Ann()","Endurance 3, Fighting 3"' in written
    assert "2 characters are understood" in gm.post("preview", file=attached(written)).text
    ann = browse("Ann")
    assert "Longsword" in ann.get("print").text
    assert ann.get("print?actor=Brute").status_code == 403


def fight_to_the_end(api):
    """Ann deals 3 × 1 in round 1 and takes 8; in round 2 Brute's Health is set to 0."""
    api.do("attack", "Ann", fields={"target": "Brute"}, rolls={"Ann": {"attack": 8}})
    api.hit_ann().do("answer", choices={"Ann": {"harm": {}}})
    api.do("roll", fields={"secret": True, "note": "a trap"}).do("end-round")
    api.do("adjust", fields={"target": "Bo", "health": 1}).do("undo")
    api.do("adjust", fields={"target": "Brute", "health": 0}).do("end-fight").do("new-fight")


def test_the_chronicle_has_health_by_round_and_damage(api, gm):
    fight_to_the_end(api)
    assert "The ford" in gm.get("chronicle").text
    assert "heroes · health: 100%, 47%, 47%" in gm.get("chronicle/first").text
    text = gm.get("chronicle/first/log").text
    for line in ("| foes · health | 100% | 99% | 0% |", "| Ann | 3 | 8 |", "| Brute | 8 | 3 |", "## Round 2", "a trap"):
        assert line in text


def test_a_players_chronicle_has_only_what_they_could_see(api, browse):
    ann = browse("Ann")
    fight_to_the_end(api)
    assert "| foes · still standing | 100% | 100% | 0% |" in ann.get("chronicle/first/log").text
    assert ann.get("chronicle/first").status_code == 200
    assert not re.search(r"Lurker|shadows|a trap|\b43[47]\b", " ".join(ann.bytes[1:]))
    assert ann.client.get(f"/t/{api.code}/gm/chronicle/first/file").status_code == 403
    assert ann.get("chronicle/nothing").status_code == 409


def test_users_text_stays_text_in_markdown_and_file_names(api, gm):
    api.do("battlefield", fields={"title": '[x](http://e.test) <b>"\r\n'})
    reply = gm.get("chronicle/first/log")
    assert reply.text.startswith('# \\[x\\](http\\://e.test) \\<b\\>"')
    assert reply.headers["Content-Disposition"] == "attachment; filename=x-http-e-test-b.md"


def test_a_table_is_renamed_and_deleted(app, api, gm, browse):
    tv, other = browse("tv"), Api(app.test_client())
    gm.post("rename", name="Friday <night>")
    assert "Friday &lt;night&gt;" in gm.client.get("/").text
    assert "/export" in gm.get("delete").text
    assert gm.post("delete", code="no").status_code == 400
    prepare(gm)
    gm.post("delete", code=api.code.lower())
    assert (api.get().status_code, tv.socket.is_connected(), other.get().status_code) == (404, False, 200)
    assert "Friday" not in gm.client.get("/").text


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_campaign_dialog_opens(app, api, language):
    gm = Browser(app, api.code, "gm", api.link("gm"))
    for path in ("encounters", "roster", "library", "opponent", "chronicle", "chronicle/first", "table", "delete"):
        assert "dialog-title" in gm.get(f"{path}?lang={language}").text


def test_a_second_tap_on_remove_does_not_take_the_next_foe_out_of_an_encounter(browse):
    gm = browse("gm")
    base = prepare(gm)
    replies = [gm.client.post(f"{base}/change", data={"index": 0, "of": 2, "remove": 1}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [204, 409]
    assert "Wight" in gm.client.get(f"{base}/file").text


def test_the_forecast_still_opens_once_its_encounter_is_deleted(browse):
    gm = browse("gm")
    item = prepare(gm).split("/")[4]
    assert gm.post("forecast", encounter=item).status_code == 204
    gm.post("forecast/cancel")
    gm.post("encounter/delete", item=item)
    assert gm.get("forecast").status_code == 200


def names(api):
    return sorted(it["name"] for it in api.view()["combatants"])


def test_opening_a_paused_encounter_again_offers_to_resume_it(api, gm):
    base = gm.post("encounters", title="The crypt").headers["Fray-Then"]
    gm.client.post(f"{base}/add", data={"with.sheet": "Name: Squire", "with.side": "héroes", "with.count": "2"})
    gm.client.post(f"{base}/add", data={"with.sheet": "Name: Wight"})
    gm.client.post(f"{base}/open")
    api.do("start").do("pause-fight")
    before, reply = api.view(), gm.client.post(f"{base}/open")
    assert (api.view(), "resume-fight" in gm.client.get(reply.headers["Fray-Then"]).text) == (before, True)
    gm.client.post(f"{base}/open", data={"afresh": "1"})
    assert names(api) == ["Ann", "Bo", "Squire 1", "Squire 2", "Wight"]


@pytest.mark.parametrize(("count", "covered"), [("2", ["Bandit 1"]), ("1", ["Bandit"]), ("0", [])])
def test_the_battlefield_follows_a_lowered_count(api, gm, count, covered):
    base = gm.post("encounters").headers["Fray-Then"]
    gm.client.post(f"{base}/add", data={"with.sheet": "Name: Bandit", "with.count": "3"})
    gm.client.post(f"{base}/do", data={"do": "quality", "with.name": "Cart", "with.target[]": ["Bandit 1", "Bandit 3"]})
    assert gm.client.post(f"{base}/change", data={"index": 0, "with.count": count}).status_code == 204
    assert read_fight_file(gm.client.get(f"{base}/file").data).steps[0]["with"]["target"] == covered


def test_a_chronicles_fight_file_becomes_the_encounter_that_it_began_with(api, gm):
    api.do("end-fight").do("new-fight", fields={"title": "The mill"})
    api.do("add", fields={"sheet": "Name: Rat\nEndurance: 4", "count": 3, "hidden": True})
    api.do("start", fields={"distance": 30}).do("damage", fields={"target": "Rat 1", "amount": 5}).do("end-fight")
    fight = re.search(r"chronicle/(\w+)", gm.get("chronicle").text)[1]
    recorded = attached(gm.get(f"chronicle/{fight}/file").text, "mill.toml")
    gm.client.post(gm.post("encounters", file=recorded).headers["Fray-Then"].partition("?")[0] + "/open")
    assert (api.view()["title"], names(api)) == ("The mill", ["Ann", "Bo", "Rat 1", "Rat 2", "Rat 3"])
    assert (api["Rat 1"]["health"], api["Rat 1"]["hidden"]) == (12, True)
    assert api.view()["battlefield"] == ["The sides are 30 yards apart."]


def test_the_recap_names_lasting_harm(api, gm):
    api.do("adjust", fields={"target": "Ann", "injuries": 3, "wounds": 1}).do("end-fight")
    for path in ("chronicle/first", "chronicle/first/log"):
        assert re.search("Ann[^B]*3 injuries · 1 wound|Ann[^B]*3 injuries, 1 wound", words(gm.get(path).text))
