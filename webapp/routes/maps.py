"""Choosing a map, and the path of a token that the GM is dragging."""

from flask import Response, jsonify, request

from rules.core.basics import limits
from rules.core.basics.messages import joined
from rules.core.game.actions import Preview
from rules.core.model import points
from rules.core.space.drawing import FLOORS
from rules.core.views.offers import form
from webapp.http.context import TableBlueprint, Visit
from webapp.http.files import dialog
from webapp.http.translations import say_plain
from webapp.screens.map_tools import ready_made_grounds
from webapp.tables import encounters

blueprint = TableBlueprint("maps")


@blueprint.on("GET", "/gm/grounds")
def choose(at: Visit) -> str:
    return _grounds(mapped=at.table.fight.map is not None, item="")


@blueprint.on("GET", "/e/<item>/gm/grounds")
def choose_for_encounter(at: Visit, item: str) -> str:
    return _grounds(mapped=encounters.load(at.library, item).map is not None, item=item)


def _grounds(*, mapped: bool, item: str) -> str:
    sides = (limits.SMALLEST_MAP, limits.MAP_SIDE)
    return dialog("grounds", ready=ready_made_grounds(), floors=FLOORS, sides=sides, mapped=mapped, item=item)


@blueprint.on("GET", "/gm/path")
def path(at: Visit) -> Response:
    opened = form(at.table, at.seat, "move", request.args.get("actor"), {"at": request.args.get("at", "")})
    preview = opened.preview or Preview()
    route = preview.route if preview.route and preview.route.points else None
    length = route and at.table.game.battlefield.length(at.table.fight, route.cost)
    return jsonify(
        points=route and points.write(route.points),
        cost=say_plain(length or ""),
        detail=say_plain(joined(filter(None, [preview.title, preview.tally, preview.note]), " · ")),
        warning=say_plain(opened.offer.refusal or preview.warning or ""),
    )
