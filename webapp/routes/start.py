"""The first page: join with a code, start a table, or try a sample fight."""

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from rules.core.errors import FrayError, Malformed
from rules.core.fightfile import FightFile, find_game, read_fight_file
from rules.core.messages import Msg, joined, msg
from rules.games import GAMES
from webapp import archive
from webapp.context import browser_id, hall
from webapp.errors import status_of
from webapp.routes.files import upload
from webapp.translations import request_language

blueprint = Blueprint("start", __name__)

_TABLES_LISTED = 20


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return jsonify(status="ok")


@blueprint.get("/")
def home() -> ResponseReturnValue:
    if not (code := request.args.get("code", "").strip()):
        return _page()
    try:
        return redirect(f"/t/{hall().find(code).code}")
    except FrayError as error:
        return _page(error.message), status_of(error)


def _page(problem: Msg | None = None) -> str:
    mine = []
    for code, gm in hall().seats.tables_of(browser_id(), _TABLES_LISTED):
        live = hall().find(code)
        mine.append({"code": code, "gm": gm, "game": live.game.name, "name": live.name or live.table.fight.title})
    games = [(game.id, game.name) for game in GAMES.values()]
    more = [
        (f"{game.id}/{key}", joined([game.name, label], ": "))
        for game in GAMES.values()
        for key, label in game.more_samples.items()
    ]
    return render_template("start.html", games=games, samples=games + more, mine=mine, problem=problem)


@blueprint.post("/tables")
def create() -> ResponseReturnValue:
    try:
        if sample := request.form.get("sample"):
            game, _, which = sample.partition("/")
            file = read_fight_file(find_game(GAMES, game).sample(request_language(), which))
        else:
            file = FightFile(game=request.form.get("game", ""), title=request.form.get("title", ""))
        founded = hall().found(file, browser=browser_id())
    except FrayError as error:
        return _page(error.message), status_of(error)
    return redirect(f"/t/{founded.code}/gm", 303)


@blueprint.post("/tables/restore")
def restore() -> ResponseReturnValue:
    try:
        if not (sent := upload(archive.PACKED_BYTES)):
            raise Malformed(msg("Choose a file first."))
        founded = hall().restore(sent[0], browser=browser_id())
    except FrayError as error:
        return _page(error.message), status_of(error)
    return redirect(f"/t/{founded.code}/gm", 303)
