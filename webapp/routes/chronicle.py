"""Past fights: to read, as Markdown, and as fight files."""

from flask import Blueprint, Response, render_template

from rules.core.model.fightfile import write_fight_file
from webapp.context import Visit, hall, visit
from webapp.markdown import write_recap
from webapp.past import Past
from webapp.routes.campaign import campaign_dialog
from webapp.routes.files import download

blueprint = Blueprint("chronicle", __name__, url_prefix="/t/<code>")


def past_of(at: Visit) -> Past:
    return Past(hall().storage, at.live.code, at.live.table)


@blueprint.get("/<any(gm, player):role>/chronicle")
def listing(code: str, role: str) -> str:
    at = visit(code, role)
    return campaign_dialog("chronicle", at, fights=past_of(at).fights())


@blueprint.get("/<any(gm, player):role>/chronicle/<fight>")
def show(code: str, role: str, fight: str) -> str:
    at = visit(code, role)
    return render_template(
        "dialogs/recap.html", base=at.base, gm=at.seat.gm, fight=fight, recap=past_of(at).recap(fight, at.seat)
    )


@blueprint.get("/<any(gm, player):role>/chronicle/<fight>/log")
def as_markdown(code: str, role: str, fight: str) -> Response:
    at = visit(code, role)
    recap = past_of(at).recap(fight, at.seat)
    return download(write_recap(recap), recap.title or "fight", "md", "text/markdown")


@blueprint.get("/gm/chronicle/<fight>/file")
def as_fight_file(code: str, fight: str) -> Response:
    file = past_of(visit(code, "gm")).recording(fight)
    return download(write_fight_file(file), file.title or "fight", "toml", "application/toml")
