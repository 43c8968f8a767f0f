"""The JSON API. It takes the same command path and views as the pages, and knows seats only by their tokens."""

from time import monotonic

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue
from msgspec import DecodeError, json

from rules.core.basics.errors import Forbidden, Malformed
from rules.core.basics.messages import msg
from rules.core.model.commands import Command, shaped
from rules.core.model.fightfile import read_fight_file
from rules.core.views.api import form_json, view_json
from rules.core.views.offers import form, offers
from webapp.background import in_background
from webapp.http.context import bearer, check_may_found, let_in, open_table, seat_service, table_service
from webapp.http.files import download
from webapp.http.translations import say_plain, speaker
from webapp.storage import archive
from webapp.tables import founding
from webapp.tables.service import LiveTable

blueprint = Blueprint("api", __name__, url_prefix="/api/tables")


def _seat_id(live: LiveTable) -> str | None:
    seat_id = None if (token := bearer()) is None else seat_service(live).seat_of_token(token)
    let_in(live, seat_id)
    return seat_id


@blueprint.post("")
def create() -> ResponseReturnValue:
    check_may_found()
    founded = founding.found(table_service(), in_background(read_fight_file, request.get_data()))
    return jsonify(code=founded.code, gm=founded.gm_token, seats=founded.player_tokens), 201


@blueprint.post("/import")
def restore() -> ResponseReturnValue:
    check_may_found()
    request.max_content_length = archive.PACKED_BYTES
    founded = founding.restore(table_service(), request.get_data())
    notice = {"notice": say_plain(founding.RESTORED_LOCKED)} if founded.locked_for_safety else {}
    locked = table_service().find(founded.code).seating.locked
    return jsonify(code=founded.code, gm=founded.gm_token, seats={}, locked=locked, **notice), 201


@blueprint.get("/<code>/export")
def export(code: str) -> ResponseReturnValue:
    live = open_table(code)
    if not live.seat(_seat_id(live)).gm:
        raise Forbidden(msg("Only the GM can do that."))
    return download(archive.export(table_service().storage, live.code), live.title, "fray", "application/gzip")


@blueprint.get("/<code>")
def show(code: str) -> ResponseReturnValue:
    live = open_table(code)
    seat = live.seat(_seat_id(live))
    with live.lock:
        live.polled = monotonic()
        table_service().watchers.wind(live)
    return jsonify(view_json(live.table, seat, speaker.get().text))


@blueprint.get("/<code>/offers")
def list_offers(code: str) -> ResponseReturnValue:
    live, actor = open_table(code), request.args.get("actor")
    table, seat = live.table, live.seat(_seat_id(live))
    forms = [form(table, seat, offer.name, actor, {}, on_page=False) for offer in offers(table, seat, actor)]
    return jsonify([form_json(opened, speaker.get().text) for opened in forms])


@blueprint.post("/<code>/commands")
def command(code: str) -> ResponseReturnValue:
    live = open_table(code)
    seat_id = _seat_id(live)
    if seat_id is None:
        raise Forbidden(msg("Commands need a seat's token, sent as “Authorization: Bearer TOKEN”."))
    try:
        body = json.decode(request.get_data())
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise Malformed(msg("The body is not valid JSON: {problem}.", problem=str(error))) from error
    step = shaped(body, Command)
    if step.id is None:
        raise Malformed(msg("A command needs a unique “id”, so that sending it twice is safe."))
    live.polled = monotonic()
    return jsonify(revision=table_service().command(live, seat_id, step))
