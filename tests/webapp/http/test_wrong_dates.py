"""A machine's clock can be wrong, and a campaign can be long."""

import time
from datetime import UTC, datetime

import pytest
from werkzeug.http import parse_date

from tests.support.web import Browser

DAY = 86_400


@pytest.fixture
def set_clock(monkeypatch):
    now = time.time()
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now + seconds)


@pytest.mark.parametrize("seconds", [-3600, -3650 * DAY, 500 * DAY])
def test_the_gm_stays_seated_whatever_the_clock_says(browse, set_clock, seconds):
    gm = browse("gm")
    set_clock(seconds)
    assert "Lurker" in gm.page()


def test_each_visit_renews_the_cookie_but_shared_files_never_carry_it(browse):
    ann = browse("Ann")
    expires = ann.client.get(ann.address).headers["Set-Cookie"].split("Expires=")[1].split(";")[0]
    assert (parse_date(expires) - datetime.now(UTC)).days == 399
    assert "Set-Cookie" not in ann.client.get("/static/fray.css").headers


def test_a_forged_cookie_has_no_seat(app, browse):
    gm, name = browse("gm"), app.config["SESSION_COOKIE_NAME"]
    gm.client.set_cookie(name, gm.client.get_cookie(name).value.rpartition(".")[0] + ".forged")
    assert gm.client.get(gm.address).status_code == 403


def test_a_table_played_after_2038_is_restored(app, api, set_clock):
    set_clock(2**31)
    restored = app.test_client().post("/api/tables/import", data=api.do("end-turn").get("gm", "/export").data).json
    gm = Browser(app, restored["code"], "gm", f"/t/{restored['code']}/gm?key={restored['gm']}")
    assert "The ford" in gm.get("chronicle").text
