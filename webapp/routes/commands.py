"""What pages POST. A success has no body: only a push changes the board."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from rules.core.basics.errors import Malformed
from rules.core.basics.messages import msg
from webapp.context import browser_id, door, hall, reachable_origins, visit
from webapp.routes.forms import read_command

blueprint = Blueprint("commands", __name__, url_prefix="/t/<code>")


@blueprint.post("/<any(gm, player):role>/do")
def do(code: str, role: str) -> ResponseReturnValue:
    live, seat_id, _, _ = visit(code, role)
    door(live).command(browser_id(), seat_id, read_command(live.game, request.form))
    return "", 204


@blueprint.post("/player/claim")
def claim(code: str) -> ResponseReturnValue:
    door(visit(code, "player").live).claim(browser_id(), request.form.get("character", ""))
    return "", 204


@blueprint.post("/<any(gm, player):role>/hand-over")
def hand_over(code: str, role: str) -> ResponseReturnValue:
    live, _, seat, _ = visit(code, role)
    door(live).hand_over(seat, request.form.get("character", ""), request.form.get("seat") or None)
    return "", 204


@blueprint.post("/gm/address")
def choose_address(code: str) -> ResponseReturnValue:
    live = visit(code, "gm").live
    if request.form.get("address") not in reachable_origins():
        raise Malformed(msg("That is not one of this server's addresses."))
    live.invitation = request.form["address"]
    hall().watchers.push(live)
    return "", 204
