"""The three screens of a table."""

from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.context import browser_id, hall, open_table, reachable_origins, visit
from webapp.hall import LiveTable
from webapp.screens import Viewer, screen
from webapp.translations import request_language

blueprint = Blueprint("pages", __name__)


@blueprint.get("/t/<code>", defaults={"role": "player"})
@blueprint.get("/t/<code>/gm", defaults={"role": "gm"})
def seated(code: str, role: str) -> ResponseReturnValue:
    if key := request.args.get("key"):
        live = open_table(code)
        hall().admit(live, browser_id(), key, gm=role == "gm")
        # The key must not stay in the address bar, where a shared screen would show it.
        return redirect(f"/t/{live.code}/gm" if role == "gm" else f"/t/{live.code}")
    return _page(visit(code, role).live, role, browser_id())


@blueprint.get("/t/<code>/tv")
def tv(code: str) -> ResponseReturnValue:
    return _page(open_table(code), "tv", "")


def _page(live: LiveTable, role: str, browser: str) -> str:
    viewer = Viewer(role, request_language(), reachable_origins()[0], browser)
    drawn = screen(current_app.jinja_env, live, viewer)
    return render_template(
        f"{role}.html",
        code=live.code,
        role=role,
        base=f"/t/{live.code}/{role}",
        screen=drawn,
        gauge_heading=live.table.game.gauge_heading,
    )
