"""The GM's page."""

from rules.core.basics.messages import Who
from rules.core.views.fight_view import Row, View
from rules.core.views.offers import Offer, card, form, offers
from webapp.screens.sitting import Sitting
from webapp.viewers import Screen


def draw_screen(at: Sitting) -> Screen:
    shown, draw, here = at.view, at.draw, at.here()
    players = [row.id for row in shown.rows if row.player]
    selected = next((row for row in shown.rows if row.id == at.viewer.chosen), None)
    # With no turns, the GM acts for whoever is selected, or else for the next who is not on a phone.
    ready = [row for row in shown.rows if row.ready and (row is selected or row.id not in here)]
    acting = shown.acting or min(ready, key=lambda row: (row is not selected, row.player), default=None)
    selected = selected or acting
    main, start, usual = None, None, list[Offer]()
    if acting:
        main, usual = at.turn(acting, opened=acting.id not in here)
    elif shown.stage == "setup" and shown.rows and not shown.questions:
        start = form(at.table, at.seat, "start", None, {})
    chosen = card(at.table, at.seat, selected.id) if selected else None
    actor = card(at.table, at.seat, acting.id) if acting else None
    steps = [offer for offer in offers(at.table, at.seat, None, "main") if not offer.refusal]
    tools = offers(at.table, at.seat, None, "tool")
    own = offers(at.table, at.seat, selected.id, "tool", "reaction", "resort") if selected else []
    own += at.draftable(selected) if selected and selected is not acting else []
    request = next((event.text for entry in shown.log[-1:] for event in entry.events if event.kind == "request"), None)
    parts = {
        "head": draw(
            "gm.head",
            at.base,
            shown.title,
            shown.phase,
            shown.heading,
            shown.turn_id,
            shown.acting and shown.acting.id,
            shown.decided,
            shown.undo,
            shown.redo,
            len(here.intersection(players)),
            len(players),
            at.yet_to_act,
            bool(shown.interlude),
        ),
        "questions": draw(
            "gm.questions", at.base, shown.questions, sorted(here), request, at.live.seating.knocking, shown.sealed
        ),
        "acting": draw(
            "gm.acting",
            at.base,
            shown.phase,
            shown.turn_id,
            acting,
            actor.budget if actor else "",
            actor.intent if actor else [],
            bool(acting and acting.id in here),
            main,
            usual,
            start,
            bool(shown.rows),
            shown.decided,
            shown.at_stake,
            bool(shown.strengths),
            at.yet_to_act,
            at.table.game.all_at_once,
            offers(at.table, at.seat, None, "usual"),
            shown.interlude,
            shown.deadline,
            any(
                acting and it is not acting and it.group == acting.group and not (it.out or it.player)
                for it in shown.rows
            ),
        ),
        "selected": draw(
            "gm.selected",
            at.base,
            chosen,
            tools,
            own,
            _engaged_with(shown, selected),
            _neighbours(shown.rows, selected),
        ),
        "board": draw("gm.board", at.base, at.board, shown.turn_id, steps, shown.phase == "setup"),
        "latest": draw("gm.latest", at.latest()),
        "count": draw("gm.count", shown.timelines[:1], shown.strengths),
        "field": draw("gm.field", at.base, shown.features),
        "talk": draw("talk.form", at.base, "", [(row.id, row.name) for row in shown.rows if row.player]),
        "foot": draw("gm.foot", at.base, shown.phase),
    }
    order = {
        f"row-{row.id}": at.painter.draw(row.id, "order.gm_row", row, row is selected, row.id in here)
        for row in shown.rows
    }
    asked = next((asked for asked in shown.questions if not (asked.who and asked.who.id in here)), None)
    state = at.state(asked.title, asked.id) if asked else at.state()
    return Screen(parts, {"order": order, "log": at.log()}, state)


def _engaged_with(shown: View, row: Row | None) -> list[Who]:
    return [other if one.id == row.id else one for one, other in shown.engaged if row and row.id in (one.id, other.id)]


def _neighbours(rows: list[Row], row: Row | None) -> tuple[str | None, str | None]:
    """Whom a row goes before to move up, and to move down. None is no move, and "" the end of the order."""
    if row is None:
        return None, None
    ids = [other.id for other in rows]
    place = ids.index(row.id)
    return ids[place - 1] if place else None, [*ids, "", None][place + 2]
