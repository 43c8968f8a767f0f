"""What pages POST. A success has no body: only a push changes the board."""

from flask import request

from rules.core.views.offers import form
from webapp.http.context import TableBlueprint, Visit, browser_id
from webapp.http.forms import read_command

blueprint = TableBlueprint("commands")


@blueprint.on("POST", "/<role>/do")
def do(at: Visit) -> None:
    sent = request.form
    command = read_command(at.live.game, sent)
    command.do = sent.get(f"instead.{command.fields.get('target')}", command.do)
    if command.do and command.do != sent.get("fields_of", command.do):
        # The target was changed too quickly for the form to be redrawn with the fields of the action that reaches them.
        known = {it.name for it in form(at.table, at.seat, command.do, command.actor, command.fields).fields}
        command.fields = {name: value for name, value in command.fields.items() if name in known}
    at.seats.command(browser_id(), at.seat_id, command)
