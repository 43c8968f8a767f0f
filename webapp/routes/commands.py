"""What pages POST. A success has no body: only a push changes the board."""

from flask import request

from webapp.http.context import TableBlueprint, Visit, browser_id
from webapp.http.forms import read_command

blueprint = TableBlueprint("commands")


@blueprint.on("POST", "/<role>/do")
def do(at: Visit) -> None:
    at.seats.command(browser_id(), at.seat_id, read_command(at.live.game, request.form))
