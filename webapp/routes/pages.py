"""The three screens of a table."""

from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.errors import Locked
from webapp.http.context import browser_id, open_table, reachable_origins, seat_service, settings, visit
from webapp.http.links import url
from webapp.http.translations import request_language
from webapp.screens.screen import draw_screen
from webapp.screens.viewers import Viewer
from webapp.tables.founding import RESTORED_LOCKED

blueprint = Blueprint("pages", __name__)


@blueprint.get("/t/<code>", defaults={"role": "player"})
@blueprint.get("/t/<code>/gm", defaults={"role": "gm"})
@blueprint.get("/t/<code>/tv", defaults={"role": "tv"})
def show(code: str, role: str) -> ResponseReturnValue:
    live, browser = open_table(code, role), browser_id()
    if key := request.args.get("key"):
        if role == "tv":
            seat_service(live).open_tv_link(browser, key)
        else:
            seat_service(live).open_link(browser, key, gm=role == "gm")
        # The key must not stay in the address bar, where a shared screen would show it.
        return redirect(url("pages.show"))
    try:
        visit(code, role)
    except Locked:
        waiting, turned_away = browser in live.seating.waiting, browser in live.seating.turned_away
        return render_template("locked.html", page=role, waiting=waiting, turned_away=turned_away), 403
    drawn = draw_screen(current_app, live, Viewer(role, request_language(), reachable_origins()[0], browser))
    context = {"polling": not settings().redis, "gauge_heading": live.table.game.gauge_heading}
    message = RESTORED_LOCKED if role == "gm" and "restored-locked" in request.args else None
    return render_template(f"{role}.html", code=live.code, role=role, screen=drawn, message=message, **context)
