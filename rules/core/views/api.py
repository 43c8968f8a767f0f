"""Views as JSON, for the API and `fray replay --json`."""

from typing import Any

from rules.core.basics.messages import Voice
from rules.core.engine.table import Table
from rules.core.model.events import Entry, Event
from rules.core.model.fight import C, Seat
from rules.core.rolls.dice import Dice
from rules.core.views.boards import Board, Place
from rules.core.views.fight_view import Asked, combatant_values, view
from rules.core.views.log import Reader
from rules.core.views.map_view import map_json
from rules.core.views.offers import Form


def view_json(table: Table[C], seat: Seat, voice: Voice, whole_log: list[Entry] | None = None) -> dict[str, Any]:
    shown = view(table, seat)
    log = shown.log if whole_log is None else Reader(table, seat).log(whole_log, len(whole_log))
    return {
        "revision": table.revision_for(seat),
        "game": table.game.id,
        "title": shown.title,
        "description": shown.description,
        "battlefield": [voice.say(feature) for feature in shown.features],
        "map": shown.map and map_json(shown.map, voice),
        "phase": shown.phase,
        "round": shown.round,
        "turn": shown.acting.name if shown.acting else None,
        "turn_id": shown.turn_id,
        "combatants": [
            combatant_values(table, combatant, seat)
            | {"condition": voice.say(row.condition), "tags": [voice.say(tag.label) for tag in row.tags]}
            | ({} if row.ready is None else {"ready": row.ready})
            for combatant, row in zip(table.fight.seen_by(seat), shown.rows, strict=True)
        ],
        "count": [
            {
                "count": tick.count,
                "who": tick.who.name,
                "text": voice.say(tick.label),
                "outcome": voice.say(tick.outcome),
            }
            for timeline in shown.timelines[:1]
            for tick in timeline.ticks
        ],
        "competition": shown.board and _board(shown.board, voice),
        "questions": [_question(asked, voice) for asked in shown.questions],
        "log": [_event(entry, event, voice) for entry in log for event in entry.events],
    }


def _board(board: Board, voice: Voice) -> dict[str, Any]:
    def place(it: Place) -> dict[str, Any]:
        return {"name": it.name or None, "scores": it.scores, "won": it.won, "out": it.out, "note": voice.say(it.note)}

    return {
        "title": voice.say(board.title),
        "over": board.over,
        "next": voice.say(board.next),
        "bracket": [
            [
                {"places": list(map(place, it.places)), "decided": it.decided, "note": voice.say(it.note)}
                for it in round.pairings
            ]
            for round in board.rounds
        ],
        "standings": list(map(place, board.standings)),
        "champions": [{"title": voice.say(it.title), "names": it.champions} for it in board.honours],
        "ransoms": [
            {"debtor": debt.debtor.name, "creditor": debt.creditor.name, "what": voice.say(debt.what)}
            for debt in board.debts
        ],
    }


def _question(asked: Asked, voice: Voice) -> dict[str, Any]:
    question: dict[str, Any] = {"who": asked.who.name if asked.who else None, "purpose": asked.purpose}
    if asked.mine:
        question |= {"question_id": asked.id, "text": voice.say(asked.title), "dice": asked.dice and _dice(asked.dice)}
        question["choices"] = [
            {"value": choice.value, "label": voice.say(choice.label), "detail": voice.say(choice.detail)}
            for choice in asked.choices
        ]
    return question


def _dice(dice: Dice) -> dict[str, int]:
    return {"count": dice.count, "sides": dice.sides, "keep": dice.keep}


def _event(entry: Entry, event: Event, voice: Voice) -> dict[str, Any]:
    return {
        "entry": entry.id,
        "text": voice.say(event.text),
        "faces": event.roll.faces if event.roll else [],
        "kept": event.roll.dice.keep if event.roll else 0,
        "total": event.total,
        "sums": [voice.say(line) for line in event.sums],
        "verdict": voice.say(event.verdict or ""),
        "secret": event.secret_to is not None,
        "struck": entry.struck,
    }


def form_json(form: Form, voice: Voice) -> dict[str, Any]:
    offer = form.offer
    return {
        "do": offer.name,
        "label": voice.say(offer.label),
        "cost": offer.cost and voice.say(offer.cost),
        "refusal": offer.refusal and voice.say(offer.refusal),
        "fields": [
            {
                "name": field.name,
                "kind": field.kind,
                "default": field.default,
                "required": field.required,
                "options": [{"value": option.value, "label": voice.say(option.label)} for option in field.options],
            }
            for field in form.fields
        ],
        "odds": {
            target.name: [
                {"label": voice.say(chance.label), "ways": chance.ways, "out_of": chance.out_of}
                for chance in target.odds
            ]
            for target in form.targets
            if target.odds
        },
    }
