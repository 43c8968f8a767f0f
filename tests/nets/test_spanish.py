"""No English in Spanish, on any screen, dialog or form."""

import re
from collections import defaultdict

import lxml.html
import pytest
from flask import request

from tests.support import insides
from tests.support.english import english_words, texts_of, words_in
from tests.support.markup import forms_in, parse
from tests.support.robot import Robot
from tests.support.services import eventually
from tests.support.situations import visit
from tests.support.stage import GM, Theatre


class Reader(Robot):
    """Reads every page that the server sends, while it tries each action once."""

    thorough = False

    def __init__(self, theatre):
        super().__init__(theatre.game)
        self.english, self.found = english_words(theatre.game), defaultdict(dict)
        self._read, self._plays = set(), 0
        theatre.app.after_request(self._overhear)

    def _overhear(self, reply):
        if reply.mimetype == "text/html" and not reply.location:
            self.read(reply.get_data(as_text=True), f"{request.full_path} {request.form.get('do', '')}")
        return reply

    def read(self, html, where):
        for text in texts_of(html) - self._read:
            self._read.add(text)
            if english := words_in(text) & self.english:
                self.found[re.sub(r"/t/\w+|x[0-9a-f]{12}|(?<=copy=).*", "", where)].setdefault(min(english), text)

    def look(self, stop):
        stop.stage.page(None)
        for name in stop.who:
            for dialog in ("edit?actor=", "form?do=adjust&with.target="):
                stop.stage.get(GM, f"{stop.stage.address(GM)}/{dialog}{stop.stage.id_of(name)}")
        super().look(stop)
        stop.stage.page(GM)

    def _try_page(self, seat, page):
        self.read(lxml.html.tostring(page, encoding=str), "a page, or the GM's cards")
        super()._try_page(seat, page)

    def _play(self, form, button):
        """What is undone stays in the log, so a look at it now and then reads what every action told."""
        self._plays += 1
        if self._plays % 20 == 0:
            self.stage.page(GM)
        return super()._play(form, button)


def follow_every_link(stage, seat):
    queue, seen = [stage.address(seat)], set()
    while queue:
        reply = stage.get(seat, queue.pop())
        links = parse(reply.text).xpath("//@hx-get | //a/@href") if reply.mimetype == "text/html" else []
        for link in links:
            # The robot has opened the actions' forms.
            if link.startswith("/") and link not in seen and "lang=" not in link and not re.search(r"/gm/form\?", link):
                seen.add(link)
                queue.append(link)


def send(stage, address, form_id, **values):
    form = next(form for form in forms_in(parse(stage.get(GM, address).text)) if form.element.get("id") == form_id)
    for name, value in values.items():
        form.set(name, value)
    return form, stage.post(GM, form.address, form.values())


def keep_a_campaign(theatre):
    stage = theatre.sample()
    base = stage.address(GM)
    stage.do("damage", target=stage.players[0], amount=5).do("end-fight").do("new-fight", title="Zz")
    editor = send(stage, f"{base}/encounters", "new-encounter", title="Zz")[1].headers["Fray-Then"]
    assert stage.post(GM, f"{editor}/do", {"do": "map", "with.ground": "tavern"}).status_code < 300
    ready, _ = send(stage, f"{editor}/add", "add-ready")
    for foe in ready.choices("with.opponent"):
        ready.set("with.opponent", foe)
        for address in (f"{base}/preview", f"{base}/add", f"{editor}/add"):
            assert stage.post(GM, address, ready.values()).status_code < 300
        stage.get(GM, f"{base}/edit?actor={stage.view()['combatants'][-1]['id']}")
    for seat in (GM, stage.players[0], None):
        follow_every_link(stage, seat)


def use_the_map(theatre, reader):
    """Every ready-made ground, and what is said of taps, drags and drawings, good and bad."""
    stage = theatre.sample()
    base, player = stage.address(GM), stage.players[0]
    actor = stage.id_of(player)
    for ground in parse(stage.get(GM, f"{base}/grounds").text).xpath("//button[@name='with.ground']/@value"):
        stage.do("map", ground=ground).page(GM)
    stage.do("map", ground="blank").do("wall", line="0,8 40,8").do("put", target=player, at="20,12")
    if stage.view()["turn"]:
        stage.until_turn_of(player)
    for at in ("20,14", "39,23", "20,8", "20,2", "99,99", "zz"):
        stage.get(player, f"/t/{stage.code}/player/form?do=move&actor={actor}&with.at={at}")
        dragged = stage.get(GM, f"{base}/path?actor={actor}&at={at}").json
        reader.read("<p>{cost} {detail} {warning}".format_map(dragged), "a dragged token")
        for action, field in (("put", "at"), ("erase", "at"), ("door", "at"), ("wall", "line"), ("draw-area", "shape")):
            target = {"with.target[]": actor} if action == "put" else {}
            with stage.and_back():
                stage.post(GM, f"{base}/do", {"do": action, f"with.{field}": at} | target)
    stage.post(GM, f"{base}/do", {"do": "draw-area", "with.shape": "1,1 5,5 5,1 1,5"})


def forecast(theatre):
    for which in insides.samples(theatre.game, "es"):
        stage = theatre.sample(which)
        address = f"{stage.address(GM)}/forecast"
        stage.post(GM, address, {})
        eventually(lambda stage=stage, address=address: "?results" not in stage.get(GM, address).text, seconds=120)


def make_mistakes(theatre):
    stage = theatre.sample()
    base, player = stage.address(GM), stage.players[0]
    for address in ("/", "/zz", "/t/ZZZZZ", "/?code=ZZZZZ", base, f"{base}/do", f"{base}?key=zz"):
        stage.browser(None).get(address)
    for sheet in ("", "zz", "Nombre: Zz\nZz: 3", "Nombre: Zz\nArmas: Zz", "Nombre: Zz\nArmadura: Zz"):
        for address in ("preview", "add"):
            stage.post(GM, f"{base}/{address}", {"with.sheet": sheet})
    actor = stage.api[player]["id"]
    for action in (f"attack&actor={actor}", f"roll&actor={actor}", "damage", "options", "adjust"):
        for form in forms_in(parse(stage.get(GM, f"{base}/form?do={action}").text)):
            for name in [name for name in form.fields() if not form.choices(name)][:4]:
                values = form.values()
                values[name] = "zz" * 400
                stage.post(GM, form.address, values)
    stage.post(GM, f"{base}/lock", {"locked": "true"})
    stage.browser(None).get(stage.address(player))


@pytest.fixture(scope="module", params=insides.GAME_IDS)
def found(request, tmp_path_factory):
    theatre = Theatre(tmp_path_factory.mktemp(request.param), request.param, "es")
    reader = Reader(theatre)
    assert visit(theatre, reader.look, twice=False) == []
    theatre = theatre.with_maps()
    keep_a_campaign(theatre)
    make_mistakes(theatre)
    use_the_map(theatre, reader)
    with insides.short_forecasts():
        forecast(theatre)
    return reader.found


def check(found):
    assert not found, "\n".join(
        f"{where}: " + "; ".join(f"{word} in “{text[:90]}”" for word, text in list(english.items())[:4])
        for where, english in found.items()
    )


def test_no_english_is_shown_in_spanish(found):
    check({where: english for where, english in found.items() if "table-" not in where})


def test_the_tables_that_a_gm_edits_are_in_spanish(found):
    check({where: english for where, english in found.items() if "table-" in where})
