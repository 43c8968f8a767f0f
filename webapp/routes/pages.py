"""The three screens of a table."""

from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.context import browser_id, door, open_table, reachable_origins, settings, visit
from webapp.errors import Locked
from webapp.hall import LiveTable
from webapp.screens import screen
from webapp.translations import request_language
from webapp.viewers import Viewer, page_address

blueprint = Blueprint("pages", __name__)


@blueprint.get("/t/<code>", defaults={"role": "player"})
@blueprint.get("/t/<code>/gm", defaults={"role": "gm"})
@blueprint.get("/t/<code>/tv", defaults={"role": "tv"})
def show(code: str, role: str) -> ResponseReturnValue:
    live, browser = open_table(code), browser_id()
    if key := request.args.get("key"):
        if role == "tv":
            door(live).open_tv_link(browser, key)
        else:
            door(live).open_link(browser, key, gm=role == "gm")
        # The key must not stay in the address bar, where a shared screen would show it.
        return redirect(page_address(live.code, role))
    try:
        visit(code, role)
    except Locked:
        waiting, turned_away = browser in live.seating.waiting, browser in live.seating.turned_away
        return render_template("locked.html", code=live.code, page=role, waiting=waiting, turned_away=turned_away), 403
    return _page(live, role, browser)


def _page(live: LiveTable, role: str, browser: str) -> str:
    viewer = Viewer(role, request_language(), reachable_origins()[0], browser)
    drawn = screen(current_app.jinja_env, live, viewer)
    return render_template(
        f"{role}.html",
        code=live.code,
        role=role,
        base=f"/t/{live.code}/{role}",
        screen=drawn,
        polling=not settings().redis,
        gauge_heading=live.table.game.gauge_heading,
    )
