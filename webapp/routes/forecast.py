"""The GM's forecast of the present fight, or of a prepared encounter."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, current_app, render_template, request

from rules.core.basics.errors import Refused
from rules.core.forecast import questions
from rules.core.forecast.rehearsal import ROUND_LIMIT
from rules.core.forecast.report import our_chances, report
from rules.core.model.fight import Fight
from webapp import encounters
from webapp.context import Visit, visit
from webapp.forecasts import Forecasts
from webapp.routes.encounters import load
from webapp.routes.files import then

blueprint = Blueprint("forecast", __name__, url_prefix="/t/<code>/gm/forecast")

RUNS, RUNS_A_CASE = 1000, 300


def _forecasts() -> Forecasts:
    found: Forecasts = current_app.extensions["forecasts"]
    return found


def _fight(at: Visit, encounter: str) -> Fight[Any]:
    if not encounter:
        return at.live.table.state.play.fight
    return encounters.rehearse(at.live.table, load(at.live.code, encounter)[1], with_party=True).fight


@blueprint.post("")
def start(code: str) -> Response:
    at, sent = visit(code, "gm"), request.form
    encounter = sent.get("encounter", "")
    game, fight = at.live.table.game, _fight(at, encounter)
    # In the lists, or among friends, it is a bout that the GM wants to know about.
    one_sided = len({it.side for it in fight.combatants if it.standing}) < 2
    due = game.bouts.entrants(fight) if game.bouts and (one_sided or any(it.due for it in fight.competitions)) else []
    if kind := sent.get("kind"):
        asked, runs = questions.what_if(game, fight, kind), RUNS_A_CASE
    elif "one" in sent:
        asked, runs = questions.each_choice(game, fight, sent["one"], sent.get("other", "")), RUNS
    elif len(due) > 1 and "whole" not in sent:
        asked, runs = questions.each_choice(game, fight, due[0].id, due[1].id), RUNS
    else:
        asked, runs = questions.as_it_stands(game, fight), RUNS
    _forecasts().start(at.live.code, game.id, encounter, *asked, runs, partial(questions.further_cases, game, fight))
    return then(f"{at.base}/forecast")


@blueprint.get("")
def show(code: str) -> str:
    """With `results`, only the part that changes as the runs come in."""
    at = visit(code, "gm")
    progress, game = _forecasts().progress(at.live.code), at.live.table.game
    context: dict[str, Any] = {"base": at.base, "progress": progress, "game": game, "round_limit": ROUND_LIMIT}
    if progress and progress.done:
        whole = progress.question.kind == "fight"
        context["report"] = report(progress.question, progress.counts[0]) if whole else None
        context["chances"] = our_chances(progress.question, progress.counts)
    if "results" in request.args:
        return render_template("dialogs/forecast_results.html", **context)
    try:
        fight = _fight(at, progress.encounter if progress else "")
    except Refused:  # the encounter has been deleted since
        fight = _fight(at, "")
    riders = game.bouts.entrants(fight) if game.bouts else []
    return render_template("dialogs/forecast.html", kinds=questions.foe_kinds(fight), riders=riders, **context)


@blueprint.post("/cancel")
def cancel(code: str) -> Response:
    at = visit(code, "gm")
    _forecasts().cancel(at.live.code)
    return then(f"{at.base}/forecast")
