import sys

import pytest
from playwright.sync_api import expect

from tests.support.chromium import go_live, launch_options, new_page
from tests.support.server import Server
from tests.support.web import Api

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | launch_options()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = (sys.executable, "-m", "tests.support.seeded_server")
    with Server(tmp_path_factory.mktemp("data"), command=command) as running:
        yield running


@pytest.fixture
def api(server):
    return Api(server)


@pytest.fixture
def device(browser, server):
    """Opens a screen in a browser of its own. A script error or a broken security policy fails the test."""
    pages, faults = [], []

    def open_screen(screen, address=None, **options):
        page = new_page(browser, server, screen, **options)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        pages.append(page)
        return go_live(page, address) if address else page

    yield open_screen
    for page in pages:
        page.context.close()
    assert faults == []
