"""Restarts, dropped links, and a CDN that is not there."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HTMX, go_live, serve_htmx
from tests.support.pages import press, row
from webapp.assets import HTMX_CDN

CDNS = {
    "fails": lambda route: route.abort(),
    "hangs": lambda route: None,
    "is tampered with": lambda route: serve_htmx(route, body=HTMX.read_bytes() + b";window.tampered = true"),
}


@pytest.mark.parametrize("cdn", CDNS.values(), ids=CDNS)
def test_the_local_htmx_takes_over_when_the_cdn(api, device, cdn):
    phone = device("phone", api.link("Ann"), cdn=cdn)
    press(phone, "End turn")
    expect(phone.locator("#act")).not_to_contain_text("Your turn")
    assert phone.evaluate("() => window.tampered") is None
    expect(phone.locator("script[src*='htmx']")).to_have_count(1)


def test_htmx_runs_from_the_cdn_with_its_integrity_checked(api, device):
    phone = device("phone")
    phone.route("**/static/vendor/htmx.min.js*", lambda route: route.abort())
    script = go_live(phone, api.link("Ann")).locator("script[src*='htmx']")
    assert (script.get_attribute("src"), script.get_attribute("integrity")[:7]) == (HTMX_CDN, "sha384-")


def test_killing_the_server_loses_nothing_and_browsers_catch_up(server, api, device):
    phone, tv = device("phone", api.link("Ann")), device("tv", f"/t/{api.code}/tv")
    api.hit_ann()
    server.kill()
    for page in (phone, tv):
        expect(page.locator("#offline")).to_be_visible()
    server.start()
    expect(phone.locator("#offline")).to_be_hidden()
    press(phone, "Accept 1 injury")
    expect(row(tv, "Ann")).to_contain_text("4/9")


def test_a_phone_wakes_into_the_same_seat_up_to_date(api, device):
    phone = device("phone", api.link("Ann"))
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    api.do("adjust", fields={"target": "Ann", "health": 2})
    phone.context.set_offline(False)
    expect(phone.locator("#me")).to_contain_text("2/9")
    expect(go_live(phone, f"/t/{api.code}").locator("#me")).to_contain_text("Ann")
    assert len(api.view()["combatants"]) == 4


def test_a_command_whose_reply_was_lost_is_sent_again_and_applied_once(server, api, device):
    gm, attempts = device("laptop", api.link("gm")), []

    def lose_the_first_reply(route):
        attempts.append(route.request.post_data)
        if len(attempts) > 1:
            return route.continue_()
        cookies = {cookie["name"]: cookie["value"] for cookie in gm.context.cookies()}
        server.post(f"/t/{api.code}/gm/do", data=route.request.post_data_json, cookies=cookies)
        return route.abort()

    gm.route("**/gm/do", lose_the_first_reply)
    with gm.expect_response("**/gm/do") as reply:
        press(gm, "Next turn")
    assert (reply.value.status, attempts[0], api.view()["turn"]) == (204, attempts[1], "Lurker")


def test_a_command_that_cannot_be_sent_says_so(api, device):
    phone = device("phone", api.link("Ann"))
    phone.route("**/player/do", lambda route: route.abort())
    press(phone, "End turn")
    expect(phone.locator("#notice")).to_contain_text("The server did not answer")
