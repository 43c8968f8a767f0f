"""The TV, which shows only what everyone may see."""

from itertools import groupby

from rules.core.views.fight_view import Row
from webapp.screens.sitting import Sitting
from webapp.viewers import Screen

_UNFOLDED_ROWS = 10
_EVENTS_ON_TV = 4  # a longer entry is summed up by the timeline, where the game has one


def draw_screen(at: Sitting) -> Screen:
    shown, draw, here = at.view, at.draw, at.here()
    link = f"{at.live.invitation or at.viewer.origin}/t/{at.live.code}"
    order, timeline = {}, next(iter(shown.timelines), None)
    long = any(len(entry.events) > _EVENTS_ON_TV for entry in shown.latest)
    for rows in _folded([] if at.board else shown.rows):
        folded = len(rows) > 1
        joined = shown.phase == "setup" and rows[0].id in here
        order[f"row-{rows[0].id}"] = (
            at.painter.draw(rows[0].id, "order.folded", rows) if folded else at.painter.row(rows[0], joined=joined)
        )
    parts = {
        "head": draw("tv.head", shown.title, shown.heading),
        "count": draw(
            "tv.count", timeline, {row.id: (row.badge, row.ally) for row in shown.rows if timeline}, shown.strengths
        ),
        "now": draw(
            "tv.now",
            shown.stage,
            shown.acting,
            shown.budget,
            at.waiting(),
            at.yet_to_act,
            shown.interlude,
            shown.deadline,
        ),
        "latest": draw("tv.summary", timeline)
        if timeline and long
        else draw("tv.latest", at.latest(), shown.description),
        "board": draw("tv.board", at.board),
        "field": draw("tv.field", shown.features),
        "invitation": draw("tv.invitation", link, at.live.code),
    }
    return Screen(parts, {"order": order}, at.state() | ({"phase": "running"} if shown.under_way else {}))


def _folded(rows: list[Row]) -> list[list[Row]]:
    """In a long order, neighbours of one kind share a row."""
    if len(rows) <= _UNFOLDED_ROWS:
        return [[row] for row in rows]
    return [list(alike) for _, alike in groupby(rows, lambda row: row.id if row.player else (row.kind, row.side))]
