"""Restarts, dropped links, and a CDN that is not there."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HTMX, go_live, serve_htmx
from tests.support.pages import dialog, press, row
from webapp.http.assets import HTMX_CDN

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


def deliver(server, page, request):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    headers = {name: request.headers[name] for name in ("content-type", "fray-command")}
    server.post(urlsplit(request.url).path, data=request.post_data_buffer, headers=headers, cookies=cookies)


def test_a_command_whose_reply_was_lost_is_sent_again_and_applied_once(server, api, device):
    gm, attempts = device("laptop", api.link("gm")), []

    def lose_the_first_reply(route):
        attempts.append(route.request.post_data)
        if len(attempts) > 1:
            return route.continue_()
        deliver(server, gm, route.request)
        return route.abort()

    gm.route("**/gm/do", lose_the_first_reply)
    with gm.expect_response("**/gm/do") as reply:
        press(gm, "Next turn")
    assert (reply.value.status, attempts[0], api.view()["turn"]) == (204, attempts[1], "Lurker")


def test_a_command_that_cannot_be_sent_says_so_until_the_server_is_heard_from(api, device):
    phone = device("phone", api.link("Ann"))
    phone.route("**/player/do", lambda route: route.abort())
    press(phone, "End turn")
    expect(phone.locator("#notice")).to_contain_text("The server did not answer")
    api.do("adjust", fields={"target": "Ann", "health": 2})
    expect(phone.locator("#notice")).to_be_empty()


def test_a_proxys_error_page_is_never_shown_and_any_command_is_tried_again_and_applied_once(server, api, device):
    gm, statuses = device("laptop", api.link("gm")), [504, 502, 413]

    def proxy(route):
        if route.request.method == "GET" or not statuses:
            return route.continue_()
        if (status := statuses.pop()) == 504:
            deliver(server, gm, route.request)
        return route.fulfill(status=status, content_type="text/html", body="<h1>nginx is sorry</h1>")

    gm.route("**/e/*/gm/add", proxy)
    press(gm, "Campaign")
    press(gm, "Prepare an encounter")
    press(dialog(gm), "Add combatants")
    press(gm, "Add", exact=True)
    expect(gm.locator("#dialog-notice")).to_contain_text("refused the request, with error 413")
    press(gm, "Add", exact=True)
    expect(gm.locator(".entrant")).to_have_count(1)
    assert (statuses, "nginx" in gm.content()) == ([], False)


def test_the_local_htmx_takes_over_when_the_cdn_only_seems_to_have_arrived(api, device):
    """As in Firefox with no internet."""
    phone = device("phone", cdn=CDNS["fails"])
    phone.add_init_script("""new MutationObserver(() => {
        document.querySelectorAll("link[href^=https]").forEach((link) => link.onload?.());
    }).observe(document, { childList: true, subtree: true })""")
    press(go_live(phone, api.link("Ann")), "End turn")
    expect(phone.locator("#act")).not_to_contain_text("Your turn")
