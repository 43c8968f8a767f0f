"""The first page: join with a code, start a table, or try a sample fight."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, jsonify, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from rules.core.basics.errors import FrayError, Malformed
from rules.core.basics.messages import Msg, joined, msg
from rules.core.basics.text import excerpt
from rules.core.model.fight import PUBLIC
from rules.core.model.fightfile import FightFile, find_game, read_fight_file
from rules.games import GAMES
from webapp.http.context import browser_id, check_may_found, is_host, open_table, prove_host, table_service
from webapp.http.failures import refused
from webapp.http.files import upload
from webapp.http.translations import request_language
from webapp.storage import archive
from webapp.tables import founding

blueprint = Blueprint("start", __name__)

_TABLES_LISTED = 20


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return jsonify(status="ok")


@blueprint.get("/")
def home() -> ResponseReturnValue:
    if not (code := request.args.get("code", "").strip()):
        return page()
    return redirect(url_for("pages.show", code=open_table(code).code, role="player"))


def page(problem: Msg | None = None) -> str:
    """It also shows whatever went wrong with one of its own forms."""
    mine = []
    with suppress(FrayError):
        for code, gm in table_service().seats.tables_of(browser_id(), _TABLES_LISTED):
            with suppress(FrayError):
                live = table_service().find(code)
                party = ", ".join(it.name for it in live.table.fight.seen_by(PUBLIC) if it.player)
                name = live.name or live.table.fight.title or excerpt(party)
                mine.append({"code": code, "gm": gm, "game": live.game.name, "name": name})
    games = [(game.id, game.name) for game in GAMES.values()]
    more = [
        (f"{game.id}/{key}", joined([game.name, label], ": "))
        for game in GAMES.values()
        for key, label in game.more_samples.items()
    ]
    return render_template("start.html", games=games, samples=games + more, mine=mine, problem=problem, host=is_host())


blueprint.register_error_handler(FrayError, partial(refused, page=page))


@blueprint.post("/host")
def host() -> ResponseReturnValue:
    session["host"] = prove_host(request.form.get("password", ""))
    return redirect(url_for("start.home"), 303)


@blueprint.post("/tables")
def create() -> ResponseReturnValue:
    check_may_found()
    if sample := request.form.get("sample"):
        game, _, which = sample.partition("/")
        file = read_fight_file(find_game(GAMES, game).stock.sample(request_language(), which))
    else:
        file = FightFile(game=request.form.get("game", ""), title=request.form.get("title", ""))
    return _to_its_gm(founding.found(table_service(), file, browser=browser_id()))


@blueprint.post("/tables/restore")
def restore() -> ResponseReturnValue:
    check_may_found()
    if not (sent := upload(archive.PACKED_BYTES)):
        raise Malformed(msg("Choose a file first."))
    return _to_its_gm(founding.restore(table_service(), sent[0], browser=browser_id()))


def _to_its_gm(table: founding.Founded) -> ResponseReturnValue:
    warning = "?restored-locked" * table.locked_for_safety
    return redirect(url_for("pages.show", code=table.code, role="gm") + warning, 303)
