"""What opens over a screen. Dialogs stand outside the pushed parts, so nothing typed in them is ever disturbed."""

from urllib.parse import urlsplit

from flask import request

from rules.core import Malformed, msg
from rules.core.views.fight_view import view
from rules.core.views.offers import Offer, card, form, offers
from webapp.http.context import TableBlueprint, Visit, reachable_origins, settings, table_service
from webapp.http.files import dialog
from webapp.http.forms import edited_values
from webapp.http.links import url
from webapp.http.network import is_local
from webapp.screens import actions
from webapp.screens.player import party

blueprint = TableBlueprint("dialogs")


@blueprint.on("GET POST", "/<role>/form")
def action_form(at: Visit) -> str:
    """GET opens an action's form. POST redraws it, with new odds, as its fields are changed."""
    sent = request.values
    opened = form(at.table, at.seat, sent.get("do", ""), sent.get("actor") or None, edited_values(sent))
    redraw, offer = request.method == "POST", opened.offer
    model = actions.action_form(at.table, at.seat, opened, sent.get("turn_id"), inline="inline" in sent)
    # The action that a group is named after is the way in to the rest of it.
    others = offers(at.table, at.seat, None) if offer.label == offer.group and not (redraw or opened.actor) else []
    related = [actions.offer_button(it) for it in others if it.group == offer.group and it.name != offer.name]
    return dialog("action", model=model, redraw=redraw, related=related)


@blueprint.on("GET", "/<role>/more")
def more(at: Visit) -> str:
    table, name = at.table, request.args.get("actor")
    actor = card(table, at.seat, name).row if name else None
    groups: dict[str, list[tuple[Offer, str]]] = {}
    listed = [(offer, actor.id) for offer in offers(table, at.seat, actor.id)] if actor else []
    if at.seat.gm:
        shown = {offer.name for offer, _ in listed}
        listed += [(offer, "") for offer in offers(table, at.seat, None) if offer.name not in shown]
    for offer, actor_id in listed:
        groups.setdefault(repr(offer.group), []).append((offer, actor_id))
    return dialog("more", actor=actor, groups=groups.values(), turn_id=view(table, at.seat).turn_id)


@blueprint.on("GET", "/<role>/edit")
def edit(at: Visit) -> str:
    return dialog("edit", form=form(at.table, at.seat, "edit", request.args.get("actor"), {}))


@blueprint.on("GET", "/player/characters")
def characters(at: Visit) -> str:
    return dialog("characters", party=party(at.live))


@blueprint.on("GET", "/gm/invite")
def invite(at: Visit) -> str:
    origins = reachable_origins()
    chosen = at.live.invitation if at.live.invitation in origins else origins[0]
    tv_key, gm_key = at.seats.tv_key if at.live.seating.locked else None, table_service().seats.gm_token(at.live.code)
    return dialog(
        "invite",
        code=at.live.code,
        origins=origins,
        chosen=chosen,
        local=is_local(urlsplit(chosen).hostname or ""),
        public=bool(settings().public_url),
        link=chosen + url("pages.show", role="player"),
        tv_link=chosen + url("pages.show", role="tv", key=tv_key),
        gm_link=gm_key and chosen + url("pages.show", key=gm_key),
    )


@blueprint.on("POST", "/gm/address")
def choose_address(at: Visit) -> None:
    if request.form.get("address") not in reachable_origins():
        raise Malformed(msg("That is not one of this server's addresses."))
    at.live.invitation = request.form["address"]
    table_service().watchers.push(at.live)


@blueprint.on("GET", "/gm/keys")
def keys(at: Visit) -> str:
    return dialog("keys", shortcuts=[(it.key, it.label) for it in at.table.game.actions.values() if it.key])
