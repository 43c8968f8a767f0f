import pytest

from tests.support.web import Api, Browser, make_app


@pytest.fixture
def app(tmp_path):
    return make_app(tmp_path)


@pytest.fixture
def api(app):
    return Api(app.test_client())


@pytest.fixture
def browse(app, api):
    """Opens the table as "gm", "tv", a character's player, or a "stranger" with only the code."""

    def open_as(seat):
        role = seat if seat in ("gm", "tv") else "player"
        return Browser(app, api.code, role, api.link(seat) if seat in api.tokens else None)

    return open_as
