"""What opens over a screen. Dialogs stand outside the pushed parts, so nothing typed in them is ever disturbed."""

from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request

from rules.core.model.fight import PUBLIC
from rules.core.views.fight_view import view
from rules.core.views.offers import card, form, offers
from webapp.addresses import is_local
from webapp.context import Visit, door, hall, reachable_origins, settings, visit
from webapp.routes.forms import edited_values

blueprint = Blueprint("dialogs", __name__, url_prefix="/t/<code>")


def _dialog(name: str, at: Visit, **context: Any) -> str:
    return render_template(
        f"dialogs/{name}.html", base=at.base, gm=at.seat.gm, view=view(at.live.table, at.seat), **context
    )


@blueprint.route("/<any(gm, player):role>/form", methods=["GET", "POST"])
def action_form(code: str, role: str) -> str:
    """GET opens an action's form. POST redraws it, with new odds, as its fields are changed."""
    at, sent = visit(code, role), request.values
    opened = form(at.live.table, at.seat, sent.get("do", ""), sent.get("actor") or None, edited_values(sent))
    turn_id = sent.get("turn_id") or view(at.live.table, at.seat).turn_id
    redraw, offer = request.method == "POST", opened.offer
    # The action that a group is named after is the way in to the rest of it.
    others = offers(at.live.table, at.seat, None) if offer.label == offer.group and not (redraw or opened.actor) else []
    related = [other for other in others if other.group == offer.group and other.name != offer.name]
    return _dialog("action", at, form=opened, turn_id=turn_id, inline="inline" in sent, redraw=redraw, related=related)


@blueprint.get("/<any(gm, player):role>/more")
def more(code: str, role: str) -> str:
    at, name = visit(code, role), request.args.get("actor")
    table = at.live.table
    actor = card(table, at.seat, name).row if name else None
    groups: dict[str, list[tuple[Any, str]]] = {}
    listed = [(offer, actor.id) for offer in offers(table, at.seat, actor.id)] if actor else []
    if at.seat.gm:
        shown = {offer.name for offer, _ in listed}
        listed += [(offer, "") for offer in offers(table, at.seat, None) if offer.name not in shown]
    for offer, actor_id in listed:
        groups.setdefault(repr(offer.group), []).append((offer, actor_id))
    return _dialog("more", at, actor=actor, groups=groups.values())


@blueprint.get("/<any(gm, player):role>/edit")
def edit(code: str, role: str) -> str:
    at = visit(code, role)
    return _dialog("edit", at, form=form(at.live.table, at.seat, "edit", request.args.get("actor"), {}))


@blueprint.get("/player/characters")
def characters(code: str) -> str:
    at = visit(code, "player")
    party = [(row, at.live.seating.taken(row.id)) for row in view(at.live.table, PUBLIC).rows if row.player]
    return _dialog("characters", at, party=party)


@blueprint.get("/gm/invite")
def invite(code: str) -> str:
    at, origins = visit(code, "gm"), reachable_origins()
    chosen = at.live.invitation if at.live.invitation in origins else origins[0]
    local = is_local(urlsplit(chosen).hostname or "")
    return _dialog(
        "invite",
        at,
        code=at.live.code,
        origins=origins,
        chosen=chosen,
        local=local,
        public=bool(settings().public_url),
        tv_key=door(at.live).tv_key if at.live.seating.locked else "",
        gm_token=hall().seats.gm_token(at.live.code),
    )


@blueprint.get("/gm/keys")
def keys(code: str) -> str:
    at = visit(code, "gm")
    actions = at.live.table.game.actions.values()
    return _dialog("keys", at, shortcuts=[(action.key, action.label) for action in actions if action.key])
