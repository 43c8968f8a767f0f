"""Chromium with newer things taken away. The checks in .ci cover syntax and CSS, and play in other engines."""

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from tests.support.chromium import go_live
from tests.support.pages import dialog, press, row, throw
from tests.support.web import Api

IOS_15 = """
delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
delete AbortSignal.timeout; delete AbortSignal.prototype.reason; delete Document.parseHTMLUnsafe;
delete Navigator.prototype.userActivation; delete Navigator.prototype.vibrate; delete Element.prototype.moveBefore;
"""
CHROMIUM_68 = """
for (const name of ["replaceChildren", "toggleAttribute", "moveBefore"]) delete Element.prototype[name];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, time) {
  if (frames.length < 2) throw new Error("Partial keyframes are not supported.");
  return animate.call(this, frames, time);
};
"""
FLEX_GAPS = """() => [...document.querySelectorAll("*")].filter((it) => {
    const { display, gap } = getComputedStyle(it);
    return display.endsWith("flex") && /[1-9]/.test(gap);
}).map((it) => it.id || it.className)"""
WEBKIT_AUDIO = """
window.heard = 0;
let tapped = false;
const resume = AudioContext.prototype.resume, start = OscillatorNode.prototype.start;
AudioContext.prototype.resume = function () { tapped ||= window.event?.type === "click"; return resume.call(this); };
OscillatorNode.prototype.start = function () { heard += tapped; start.call(this); };
"""


def opened(device, screen, address, script):
    page = device(screen)
    page.add_init_script(script)
    return go_live(page, address)


def test_a_turn_is_played_without_what_ios_15_lacks(api, device):
    phone = opened(device, "phone", api.link("Ann"), IOS_15)
    press(phone, "More…")
    expect(dialog(phone)).to_be_in_viewport(ratio=0.99)
    phone.touchscreen.tap(100, 20)
    expect(dialog(phone)).to_be_hidden()
    press(phone, "Use my own dice")
    throw(phone, 6, 6, 6)
    expect(phone.locator("#act")).to_contain_text("has attacked")
    api.hit_ann()
    press(phone, "Accept 1 injury")
    expect(phone.locator("#me")).to_contain_text("4/9")
    expect(phone.locator("#too-old")).to_be_hidden()

    gm = opened(device, "phone", api.link("gm"), IOS_15)
    gm.locator("#selected").get_by_label("Health").fill("2")
    gm.locator("#selected").get_by_label("Health").blur()
    expect(gm.locator("#order")).to_contain_text("2/")


def test_the_tv_needs_no_htmx_and_keeps_its_elements_alive(api, device):
    tv = opened(device, "tv", f"/t/{api.code}/tv", CHROMIUM_68)
    ann = row(tv, "Ann").element_handle()
    api.do("adjust", fields={"target": "Ann", "health": 2}).do("end-turn").do("end-turn")
    expect(tv.locator("#now .name")).to_have_text("Brute")
    assert ann.evaluate("(it) => [it.isConnected, it.className, it.querySelector('progress').value]") == [
        True,
        "row",
        2,
    ]
    expect(tv.locator("[src*=htmx], [href*=htmx]")).to_have_count(0)
    expect(tv.locator("#too-old")).to_be_hidden()


@pytest.mark.parametrize(
    "sample", [("sifrp", ""), ("sifrp", "tourney"), ("world-of-empire", ""), ("termite", "battle")]
)
def test_the_tv_has_no_gaps_in_flex_boxes(server, device, sample):
    """Chromium has them from 84, and a style sheet alone does not tell which boxes are flex."""
    api = Api(server, GAMES[sample[0]].stock.sample("en", sample[1]).decode()).do("roll")
    tv = device("tv", f"/t/{api.do('add', fields={'sheet': 'Name: Rat', 'count': 11}).code}/tv")
    assert tv.evaluate(FLEX_GAPS) == []


@pytest.mark.parametrize("screen", ["phone", "tv"])
def test_an_older_browser_is_told_so(api, device, screen):
    page = device(screen)
    page.add_init_script("CSS.supports = () => false")
    page.goto(api.link("Ann") if screen == "phone" else f"/t/{api.code}/tv")
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport(ratio=1)


def test_the_chime_is_readied_in_a_tap(api, device):
    phone = opened(device, "phone", api.do("end-turn").link("Ann"), WEBKIT_AUDIO)
    phone.get_by_role("link", name="Sheet").click()
    phone.get_by_label("Chime on my turn").check()
    phone.get_by_role("link", name="Act").click()
    api.do("end-round")
    phone.wait_for_function("() => heard > 0")


def test_a_drag_carries_data(api, device):
    gm = opened(
        device, "laptop", api.link("gm"), "ondrop = (it) => { window.carried = it.dataTransfer.getData('text') }"
    )
    row(gm, "Bo").drag_to(row(gm, "Ann"), target_position={"x": 100, "y": 3})
    assert gm.evaluate("() => carried") == "Bo"
