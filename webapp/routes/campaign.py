"""The roster, the library, and the table itself: its name, its export and its deletion."""

import secrets
from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from rules.core.basics import limits
from rules.core.basics.errors import Malformed
from rules.core.basics.messages import joined, msg
from rules.core.importing.spreadsheets import write_rows
from rules.core.model.fields import Field, read_fields
from rules.core.model.fight import GM
from rules.core.model.pending import mint
from rules.core.sheets.statblocks import split_blocks
from rules.core.views.offers import card, roster
from webapp import archive, founding
from webapp.context import Visit, door, hall, shelf_of, visit
from webapp.routes.files import characters_sent, download, then
from webapp.shelf import Item
from webapp.translations import say_plain

blueprint = Blueprint("campaign", __name__, url_prefix="/t/<code>")

_NAME = Field("name", msg("Name"), "text", high=2 * limits.NAME)


def campaign_dialog(name: str, at: Visit, **context: Any) -> str:
    return render_template(f"dialogs/{name}.html", base=at.base, gm=at.seat.gm, tab=name, **context)


def new_item_id(*parts: object) -> str:
    """A request that is sent again makes the same item, and not a second."""
    return mint(request.form.get("id") or secrets.token_hex(8), *parts)


@blueprint.get("/gm/roster")
def show_roster(code: str) -> str:
    at = visit(code, "gm")
    return campaign_dialog("roster", at, members=roster(at.live.table))


@blueprint.get("/gm/roster.csv")
def roster_csv(code: str) -> Response:
    live = visit(code, "gm").live
    records = []
    for member in roster(live.table):
        lines = split_blocks(live.game.sheets.stat_block(live.table.fight.get(member.id)))[0]
        record = {line.key[0].upper() + line.key[1:]: line.value for line in lines}
        records.append(record | {"Harm": say_plain(joined(member.harm))})
    # Without a byte-order mark, Excel garbles accents.
    return download("\ufeff" + write_rows(records), f"{live.title} roster", "csv", "text/csv")


@blueprint.get("/<any(gm, player):role>/print")
def printable(code: str, role: str) -> str:
    at = visit(code, role)
    table = at.live.table
    own = [it.id for it in table.fight.present() if it.player and at.seat.plays(it)]
    cards = [card(table, at.seat, name) for name in request.args.getlist("actor")[: limits.COMBATANTS] or own]
    return render_template("print.html", cards=cards, game=table.game.name)


@blueprint.get("/gm/library")
def library(code: str) -> str:
    at = visit(code, "gm")
    return campaign_dialog("library", at, own=shelf_of(at).items("opponent"), built_in=at.live.game.stock.opponents)


@blueprint.get("/gm/opponent")
def opponent(code: str) -> str:
    """To edit one of the GM's own, to copy any, or to write or import new ones."""
    at, wanted = visit(code, "gm"), request.args
    text = next((foe.sheet for foe in at.live.game.stock.opponents if foe.name.en == wanted.get("copy")), "")
    if not text and (item_id := wanted.get("item") or wanted.get("copy")):
        text = shelf_of(at).get("opponent", item_id).text
    field = Field("sheet", msg("Stat blocks"), "lines", text, high=limits.FILE_BYTES, hint=at.live.game.sheet_example)
    return campaign_dialog("opponent", at, field=field, item=wanted.get("item", ""))


@blueprint.post("/gm/opponent")
def save_opponents(code: str) -> Response:
    at = visit(code, "gm")
    imported, shelf = characters_sent(at.live.game), shelf_of(at)
    if imported is None:
        raise Malformed(msg("There is no stat block here. Begin with a line such as “Name: Guard”."))
    edited = [shelf.get("opponent", item_id).id] if (item_id := request.form.get("item")) else []
    ids = [*edited, *map(new_item_id, range(len(imported.found)))]
    shelf.save(
        [Item(it, "opponent", found.character.name, found.text) for it, found in zip(ids, imported.found, strict=False)]
    )
    return then(f"{at.base}/library")


@blueprint.post("/gm/<any(opponent, encounter):kind>/delete")
def delete_item(code: str, kind: Any) -> Response:
    at = visit(code, "gm")
    shelf_of(at).remove(shelf_of(at).get(kind, request.form.get("item", "")).id)
    return then(f"{at.base}/{'library' if kind == 'opponent' else 'encounters'}")


@blueprint.get("/gm/table")
def table_settings(code: str) -> str:
    at = visit(code, "gm")
    return campaign_dialog("table", at, table_name=at.live.name)


@blueprint.post("/gm/rename")
def rename(code: str) -> Response:
    at = visit(code, "gm")
    door(at.live).set(name=str(read_fields([_NAME], {"name": request.form.get("name", "")}, GM, str)["name"]))
    return then(f"{at.base}/table")


@blueprint.get("/gm/export")
def export(code: str) -> Response:
    live = visit(code, "gm").live
    return download(archive.export(hall().storage, live.code), live.title, "fray", "application/gzip")


@blueprint.get("/gm/delete")
def ask_before_deleting(code: str) -> str:
    at = visit(code, "gm")
    return campaign_dialog("delete", at, title=at.live.title, code=at.live.code)


@blueprint.post("/gm/delete")
def delete(code: str) -> ResponseReturnValue:
    live = visit(code, "gm").live
    if request.form.get("code", "").strip().upper() != live.code:
        raise Malformed(msg("To delete the table, type its code, {code}.", code=live.code))
    founding.delete(hall(), live)
    return "", 204, {"HX-Redirect": "/"}
