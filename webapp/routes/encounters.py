"""Preparing encounters. Nothing here touches the fight until one is opened."""

from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from rules.core.basics import limits
from rules.core.basics.errors import FrayError, Refused
from rules.core.basics.messages import msg
from rules.core.basics.text import one_line
from rules.core.common.fights import BATTLEFIELD
from rules.core.model.commands import Command
from rules.core.model.fight import GM, Paused
from rules.core.model.fightfile import FightFile, read_fight_file, write_fight_file
from rules.core.sheets.statblocks import split_blocks
from rules.core.views.fight_view import view
from rules.core.views.offers import form, offers
from webapp import encounters
from webapp.context import Visit, hall, shelf_of, visit
from webapp.routes.adding import add_dialog, read_add
from webapp.routes.campaign import campaign_dialog, new_item_id
from webapp.routes.files import download, then, upload
from webapp.routes.forms import read_command, values_under
from webapp.shelf import Item

blueprint = Blueprint("encounters", __name__, url_prefix="/t/<code>")


def _base(at: Visit, item: str) -> str:
    """Like the GM's own, so that the same dialogs serve."""
    return f"/t/{at.live.code}/e/{item}/gm"


def load(code: str, item: str) -> tuple[Visit, FightFile]:
    at = visit(code, "gm")
    return at, read_fight_file(shelf_of(at).get("encounter", item).text.encode())


def _save(at: Visit, item: str, file: FightFile, query: str = "") -> Response:
    title = encounters.rehearse(at.live.table, file).fight.title
    shelf_of(at).save([Item(item, "encounter", title, write_fight_file(file))])
    return then(_base(at, item) + query)


@blueprint.get("/gm/encounters")
def listing(code: str) -> str:
    at = visit(code, "gm")
    items = [(item, _base(at, item.id)) for item in shelf_of(at).items("encounter")]
    return campaign_dialog("encounters", at, items=items, paused=at.live.table.fight.paused)


@blueprint.post("/gm/encounters")
def create(code: str) -> Response:
    at = visit(code, "gm")
    if sent := upload():
        file = read_fight_file(sent[0])
        left_out = encounters.take_in(at.live.table, file)
        return _save(at, new_item_id(), file, f"?left_out={left_out}" if left_out else "")
    return _save(at, new_item_id(), FightFile(at.live.game.id, one_line(request.form.get("title", ""))))


@blueprint.get("/e/<item>/gm")
def editor(code: str, item: str) -> str:
    at, file = load(code, item)
    names = [
        [line.value for block in split_blocks(it.sheet, at.live.game.sheets.knows) for line in block if line.names]
        for it in file.combatants
    ]
    features: list[Any] = []
    problem = None
    try:
        features = view(encounters.rehearse(at.live.table, file), GM).features
    except FrayError as error:  # the table's house tables have changed since
        problem = error.message
    return render_template(
        "dialogs/encounter.html",
        base=_base(at, item),
        table_base=at.base,
        item=item,
        file=file,
        names=names,
        features=features,
        problem=problem,
        left_out=request.args.get("left_out", 0, int),
        most=limits.COPIES,
    )


@blueprint.get("/e/<item>/gm/add")
def choose(code: str, item: str) -> str:
    at, _ = load(code, item)
    return add_dialog(at, _base(at, item))


@blueprint.post("/e/<item>/gm/add")
def add(code: str, item: str) -> Response:
    at, file = load(code, item)
    encounters.add(at.live.table, file, read_add(at).fields)
    return _save(at, item, file)


@blueprint.post("/e/<item>/gm/change")
def change(code: str, item: str) -> Response:
    at, file = load(code, item)
    if "clear" in request.form:
        file.steps = []
    elif request.form.get("of", len(file.combatants), int) != len(file.combatants):
        raise Refused(msg("Something else has happened since, so nothing was done."))  # the rows have shifted
    else:
        fields = values_under("with.", request.form) | ({"count": "0"} if "remove" in request.form else {})
        encounters.change(at.live.table, file, request.form.get("index", -1, int), fields)
    return _save(at, item, file)


@blueprint.route("/e/<item>/gm/form", methods=["GET", "POST"])
def battlefield_form(code: str, item: str) -> str:
    at, file = load(code, item)
    table, sent = encounters.rehearse(at.live.table, file), request.values
    opened = form(table, GM, sent.get("do", ""), None, values_under("with.", sent))
    # Those that name a feature by its id would not find it again.
    bare = encounters.rehearse(at.live.table, FightFile(file.game))
    related = [it for it in offers(bare, GM, None) if it.group == BATTLEFIELD and it.name != opened.offer.name]
    return render_template(
        "dialogs/action.html",
        base=_base(at, item),
        gm=True,
        view=view(table, GM),
        form=opened,
        turn_id="prepared",
        inline=False,
        redraw=request.method == "POST",
        related=related,
    )


@blueprint.post("/e/<item>/gm/do")
def set_scene(code: str, item: str) -> Response:
    at, file = load(code, item)
    encounters.set_scene(at.live.table, file, read_command(at.live.game, request.form))
    return _save(at, item, file)


def _unfinished(at: Visit, item: str) -> Paused | None:
    return next((it for it in reversed(at.live.table.fight.paused) if it.encounter == item), None)


@blueprint.get("/e/<item>/gm/open")
def offer_to_resume(code: str, item: str) -> str:
    at, file = load(code, item)
    return render_template(
        "dialogs/reopen.html", base=_base(at, item), table_base=at.base, title=file.title, paused=_unfinished(at, item)
    )


@blueprint.post("/e/<item>/gm/open")
def open_encounter(code: str, item: str) -> ResponseReturnValue:
    at, file = load(code, item)
    if "afresh" not in request.form and _unfinished(at, item):
        return then(f"{_base(at, item)}/open")
    fields = {"file": write_fight_file(file), "encounter": item}
    command = Command(do="encounter", fields=fields, id=request.form.get("id") or None)
    hall().command(at.live, at.live.seating.gm, command)
    return "", 204


@blueprint.get("/e/<item>/gm/file")
def as_file(code: str, item: str) -> Response:
    _, file = load(code, item)
    return download(write_fight_file(file), file.title or "encounter", "toml", "application/toml")
