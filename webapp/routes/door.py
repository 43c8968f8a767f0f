"""Locking a table, letting people in, and putting them out."""

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from rules.core.basics import limits
from rules.core.basics.messages import msg
from rules.core.model.fields import Field, read_fields
from rules.core.model.fight import GM
from rules.core.views.fight_view import view
from rules.core.views.log import readers_in
from webapp import founding
from webapp.context import browser_id, door, hall, open_table, visit
from webapp.routes.files import then

blueprint = Blueprint("door", __name__, url_prefix="/t/<code>")

_NAME = Field("name", msg("Name"), "text", high=limits.NAME, required=True)


@blueprint.post("/knock")
def knock(code: str) -> ResponseReturnValue:
    live = open_table(code)
    name = read_fields([_NAME], {"name": request.form.get("name", "")}, GM, str)["name"]
    door(live).knock(browser_id(), str(name))
    return redirect(f"/t/{live.code}{'/tv' if request.form.get('role') == 'tv' else ''}", 303)


@blueprint.get("/gm/players")
def players(code: str) -> str:
    at = visit(code, "gm")
    seating, rows = at.live.seating, [row for row in view(at.live.table, at.seat).rows if row.player]
    seats = {seat: [name] * bool(name) for seat, name in seating.players.items()}
    for row in rows:
        if row.id in seating.claims:
            seats[seating.claims[row.id]].append(row.name)
    told = readers_in(at.live.table)
    withheld = [row.id for row in rows if told.intersection(door(at.live).withheld(row.id))]
    return render_template(
        "dialogs/players.html",
        base=at.base,
        rows=rows,
        seats=seats,
        seating=seating,
        here=at.live.present(),
        withheld=withheld,
    )


@blueprint.post("/gm/hand-over-whispers")
def hand_over_whispers(code: str) -> Response:
    at = visit(code, "gm")
    door(at.live).hand_over_whispers(request.form.get("character", ""))
    return then(f"{at.base}/players")


@blueprint.post("/gm/lock")
def lock(code: str) -> Response:
    at = visit(code, "gm")
    door(at.live).set(locked=request.form.get("locked") == "true")
    return then(f"{at.base}/players")


@blueprint.post("/gm/admit")
def admit(code: str) -> ResponseReturnValue:
    door(visit(code, "gm").live).let_in(request.form.get("seat", ""))
    return "", 204


@blueprint.post("/gm/remove-seat")
def remove(code: str) -> ResponseReturnValue:
    door(visit(code, "gm").live).remove(request.form.get("seat", ""))
    return "", 204


@blueprint.post("/gm/new-code")
def new_code(code: str) -> ResponseReturnValue:
    return "", 204, {"HX-Redirect": f"/t/{founding.replace_code(hall(), visit(code, 'gm').live)}/gm"}


@blueprint.post("/gm/new-link")
def new_link(code: str) -> Response:
    at = visit(code, "gm")
    door(at.live).replace_gm_link(browser_id())
    return then(f"{at.base}/invite?gm")
