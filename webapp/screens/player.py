"""A player's phone."""

from itertools import groupby

from rules.core.basics.messages import Value, Who, msg
from rules.core.common.table_talk import is_gms_whisper
from rules.core.model.events import Event
from rules.core.model.fight import PUBLIC
from rules.core.views.fight_view import Row, View, view
from rules.core.views.offers import card, offers, sitting_out
from webapp.screens.sitting import Sitting
from webapp.viewers import Screen

_WHISPER_STAYS = 6


def draw_screen(at: Sitting) -> Screen:
    shown, draw = at.view, at.draw
    mine = [row for row in shown.rows if row.id in at.seat.characters]
    lists = {"order": at.painter.rows(shown.rows), "log": at.log()}
    scene = at.painter.draw(
        at.readership(),
        "player.scene",
        shown.title,
        shown.description,
        shown.features,
        at.table.cached(id(shown.engaged), lambda: _by_first(shown.engaged)),
        shown.timelines,
        shown.board,
        shown.strengths,
    )
    if not mine:
        public = view(at.table, PUBLIC).rows
        party = [(row, at.live.seating.taken(row.id)) for row in public if row.player]
        parts = {
            "me": draw("player.newcomer", shown.title, at.live.code),
            "act": draw("player.join", at.base, party, sitting_out(at.table, at.seat)),
            "sheet": draw("player.sheet", at.base, None),
            "talk": draw("talk.form", at.base, None, []),
        }
        return Screen(parts | {"scene": scene}, lists, at.state())
    me = _focus(at, mine)
    chosen = card(at.table, at.seat, me.id)
    questions = [asked for asked in shown.questions if asked.mine]
    alert: tuple[Value, str] = ("", "")
    if questions:
        resorts = offers(at.table, at.seat, questions[0].who.id, "resort") if questions[0].who else []
        act = draw("player.asked", at.base, questions, len(mine) > 1, resorts)
        alert = (questions[0].title, questions[0].id)
    elif chosen.may_act and not shown.waits_for_gm:
        main, usual = at.turn(me)
        act = draw(
            "player.turn",
            at.base,
            me.id,
            shown.turn_id,
            chosen.budget,
            chosen.intent,
            shown.deadline,
            main,
            usual,
            shown.real_dice,
            at.waiting(),
            "" if main else at.latest(),
        )
        alert = (msg("Your turn"), shown.turn_id)
    else:
        wait = shown.upcoming.index(me.id) if me.id in shown.upcoming else None
        reactions = offers(at.table, at.seat, me.id, "reaction", *(["resort"] if me.out else []))
        act = draw(
            "player.off_turn",
            at.base,
            me,
            shown.stage,
            shown.acting,
            wait,
            [] if shown.waits_for_gm else at.waiting(),
            at.latest(),
            reactions,
            at.yet_to_act,
            shown.description,
            shown.features,
            chosen.intent,
            at.draftable(me),
            chosen.diagram,
            shown.board and (shown.board.next or shown.heading),
            shown.strengths,
        )
        if any(row.next for row in mine):
            alert = (msg("You're next"), f"next {shown.turn_id}")
    vitals = [figure for figure in chosen.figures if figure.vital]
    parts = {
        "me": draw("player.me", me, vitals, chosen.diagram, mine, shown.heading, _whisper(shown), shown.sealed),
        "act": act,
        "sheet": draw("player.sheet", at.base, chosen),
        "scene": scene,
        "talk": draw("talk.form", at.base, me.id, []),
    }
    return Screen(parts, lists, at.state(*alert))


def _focus(at: Sitting, mine: list[Row]) -> Row:
    """The character that the player picked, until the turn comes to another of theirs."""
    picked = next((row for row in mine if row.id == at.viewer.chosen), None)
    acting = next((row for row in mine if row.acting or row.ready), None)
    if picked and at.viewer.chosen_in == at.view.turn_id:
        return picked
    return acting or picked or mine[0]


def _whisper(shown: View) -> Event | None:
    """The GM's latest, until a few more things have happened."""
    recent = (event for entry in reversed(shown.log[-_WHISPER_STAYS:]) for event in entry.events)
    return next(filter(is_gms_whisper, recent), None)


def _by_first(pairs: list[tuple[Who, Who]]) -> list[tuple[Who, list[Who]]]:
    return [(one, [other for _, other in theirs]) for one, theirs in groupby(pairs, lambda pair: pair[0])]
