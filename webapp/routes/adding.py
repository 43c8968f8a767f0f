"""The dialog that adds combatants: from the library, from a file or pasted text, or by a form."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rules.core.basics.errors import FrayError
from rules.core.importing.characters import Imported
from rules.core.model.commands import Command
from rules.core.model.fields import Option
from rules.core.views.offers import card, form, sheet_previews
from webapp.context import Visit, browser_id, door, shelf_of, visit
from webapp.routes.files import allow_upload, characters_sent
from webapp.routes.forms import read_command, sheet_values, values_under
from webapp.translations import say_plain

blueprint = Blueprint("adding", __name__, url_prefix="/t/<code>/<any(gm, player):role>")

_PREVIEWS_SHOWN = 12
_OWN = "own:"


@blueprint.get("/add")
def dialog(code: str, role: str) -> str:
    at = visit(code, role)
    return add_dialog(at, at.base)


def add_dialog(at: Visit, base: str) -> str:
    ways = ["ready", "paste", "form"] if at.seat.gm else ["form", "paste"]
    way = request.args["way"] if request.args.get("way") in ways else ways[0]
    fields = {field.name: field for field in form(at.live.table, at.seat, "add", None, {}).fields}
    own = [Option(_OWN + item.id, item.name) for item in shelf_of(at).items("opponent")] if way == "ready" else []
    return render_template(
        "dialogs/add.html",
        base=base,
        table_base=at.base,
        gm=at.seat.gm,
        ways=ways,
        way=way,
        fields=fields,
        values={"player": "party" in request.args},
        own=own,
        sheet=at.live.game.sheet_fields(None),
    )


def _chosen_sheet(at: Visit) -> tuple[str, str]:
    """The stat block of the opponent that is chosen, and a built-in one's name in the GM's language."""
    chosen = request.form.get("with.opponent", "") if at.seat.gm else ""
    if chosen.startswith(_OWN):
        return shelf_of(at).get("opponent", chosen.removeprefix(_OWN)).text, ""
    return next(
        ((foe.sheet, say_plain(foe.name)) for foe in at.live.game.stock.opponents if foe.name.en == chosen), ("", "")
    )


def read_add(at: Visit) -> Command:
    """Whichever way they came, the characters go on as stat blocks."""
    imported = characters_sent(at.live.game)
    command, (sheet, name) = read_command(at.live.game, request.form), _chosen_sheet(at)
    if imported or sheet:
        command.fields.pop("opponent", None)
        command.fields["sheet"] = imported.text if imported else sheet
    if name and not command.fields.get("name"):
        command.fields["name"] = name
    command.do = "add"
    return command


@blueprint.post("/add")
def add(code: str, role: str) -> ResponseReturnValue:
    at = visit(code, role)
    door(at.live).command(browser_id(), at.seat_id, read_add(at))
    return "", 204


@blueprint.post("/preview")
def preview(code: str, role: str) -> str:
    """Derived values for a character form, a file, pasted text or an opponent, and what was not understood."""
    at = visit(code, role)
    allow_upload()
    table, game = at.live.table, at.live.game
    imported: Imported[Any] | None = None
    try:
        if actor := request.form.get("actor"):
            combatant = table.fight.get(card(table, at.seat, actor).row.id)
            sheets = [game.sheets.read_form(sheet_values(game, combatant, values_under("with.", request.form)))]
        elif typed := values_under("sheet.", request.form):
            sheets = [game.sheets.read_form(sheet_values(game, None, typed | {"name": typed.get("name") or "…"}))]
        elif imported := characters_sent(game):
            sheets = [found.character for found in imported.found]
        else:
            sheets = game.sheets.read(text) if (text := _chosen_sheet(at)[0]) else []
    except FrayError as error:
        return render_template("dialogs/preview.html", problem=error.message)
    return render_template(
        "dialogs/preview.html",
        previews=sheet_previews(game, table.fight, sheets[:_PREVIEWS_SHOWN]),
        others=[sheet.name for sheet in sheets[_PREVIEWS_SHOWN:]],
        imported=imported,
    )
