"""Past fights: to read, as Markdown, and as fight files."""

import re

from flask import Blueprint, Response, render_template

from rules.core.chronicle import Recap
from rules.core.fightfile import write_fight_file
from rules.core.messages import Value, joined, msg
from webapp.context import Visit, hall, visit
from webapp.past import Past
from webapp.routes.campaign import campaign_dialog
from webapp.routes.files import download
from webapp.terminal import event_line
from webapp.translations import say_plain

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
    return download(_markdown(recap), recap.title or "fight", "md", "text/markdown")


@blueprint.get("/gm/chronicle/<fight>/file")
def as_fight_file(code: str, fight: str) -> Response:
    file = past_of(visit(code, "gm")).recording(fight)
    return download(write_fight_file(file), file.title or "fight", "toml", "application/toml")


def _text(value: Value | None) -> str:
    """Nothing that a person typed may become a link, a tag or a heading."""
    escaped = re.sub(
        r"[\\`*_\[\]<>|#~&!]|://|^[-+=]", lambda found: "\\" + found[0], " ".join(say_plain(value).split())
    )
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", escaped)


def _table(heading: list[Value], rows: list[list[Value]]) -> list[str]:
    lines = ["| " + " | ".join(map(_text, row)) + " |" for row in (heading, *rows)]
    return [lines[0], "|" + "---|" * len(heading), *lines[1:], ""] if rows else []


def _markdown(recap: Recap) -> str:
    lines = [f"# {_text(recap.title or msg('A new fight'))}", "", _text(recap.description), ""]
    lines += _table(
        [msg("Side"), *range(max((len(curve.points) for curve in recap.curves), default=0))],
        [
            [
                joined([it.side, msg("health") if it.exact else msg("still standing")], " · "),
                *(f"{n}%" for n in it.points),
            ]
            for it in recap.curves
        ],
    )
    lines += _table(
        [msg("Who"), msg("Dealt"), msg("Taken"), ""],
        [
            [it.row.name, *("?" if n is None else n for n in (it.dealt, it.taken)), it.row.condition]
            for it in recap.tolls
        ],
    )
    for event in (event for entry in recap.log for event in entry.events):
        lines += ["", f"## {_text(event.text)}", ""] if event.kind == "round" else [f"- {_text(event_line(event))}"]
    return "\n".join(lines) + "\n"
