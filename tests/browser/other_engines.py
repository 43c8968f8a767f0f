"""A short fight in Firefox and in WebKit. `.ci/engines` installs them, and runs this where there is no internet."""

import shutil
import socket
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.support.ui import WebDriverWait

FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((it) => it.checkVisibility() && it.textContent.includes(text));"""


@contextmanager
def firefox(address, width, height):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    driver = Marionette(bin=shutil.which("firefox-esr"), port=port, headless=True, gecko_log="-")
    try:
        driver.start_session()
        driver.set_window_rect(width=width, height=height)
        driver.navigate(address)
        yield lambda script, *arguments: driver.execute_script(script, arguments)
    finally:
        driver.cleanup()


@contextmanager
def webkit(address, width, height):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.page_load_strategy = "none"
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))) as driver:
        driver.set_window_size(width, height)
        driver.get(address)
        yield driver.execute_script


def sees(run, selector, text=""):
    waiting = WebDriverWait(run, 30, 0.1, [WebDriverException, MarionetteException])
    try:
        return waiting.until(lambda _: run(FIND, selector, text))
    except TimeoutException:
        pytest.fail(f"No {selector} says “{text}” in:\n{run('return document.body.innerText')}")


def press(run, text, selector="button"):
    control = sees(run, f"body[data-live]:not(.settling) {selector}", text)
    run("arguments[0].scrollIntoView({ block: 'center' })", control)
    control.click()


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_short_fight_with_the_cdn_out_of_reach(engine, server, api):
    assert [name for _, name in socket.if_nameindex() if name.startswith(("en", "eth", "wl"))] == []
    with ExitStack() as stack:
        gm, tv, ann = (
            stack.enter_context(engine(server.url + path, *size))
            for path, size in [
                (api.link("gm"), (1440, 900)),
                (f"/t/{api.code}/tv", (1920, 1080)),
                (api.link("Ann"), (390, 844)),
            ]
        )
        press(ann, "More…")
        sees(ann, "dialog button", "Ask for an undo")
        press(ann, "Close")
        press(ann, "End turn")
        sees(gm, "#acting h3", "Lurker")
        press(gm, "Next turn")
        sees(gm, "#acting h3", "Brute")
        press(gm, "Ann", ".target")
        sees(gm, "#acting .degrees")  # they move the buttons
        press(gm, "Use my own dice")
        for face in "443":
            press(gm, face, "[data-face]")
        press(gm, "Enter my roll")
        press(ann, "Accept 1 injury")
        sees(tv, "#order", "4/9")
        assert [run(FIND, "#too-old", "") for run in (gm, tv, ann)] == [None] * 3
