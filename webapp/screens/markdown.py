"""A past fight as Markdown."""

import re

from rules.core.basics.messages import Value, joined, msg
from rules.core.model.events import Event
from rules.core.views.chronicle import Recap
from webapp.http.translations import say_plain
from webapp.plain_text import event_line
from webapp.screens.charts import curve_label


def _text(value: Value | None) -> str:
    """Nothing that a person typed may become a link, a tag or a heading."""
    escaped = re.sub(
        r"[\\`*_\[\]<>|#~&!]|://|^[-+=]", lambda found: "\\" + found[0], " ".join(say_plain(value).split())
    )
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", escaped)


def _table(heading: list[Value], rows: list[list[Value]]) -> list[str]:
    lines = ["| " + " | ".join(map(_text, row)) + " |" for row in (heading, *rows)]
    return [lines[0], "|" + "---|" * len(heading), *lines[1:], ""] if rows else []


def _line(event: Event) -> str:
    mark = "" if event.secret_to is None else f"**{_text(msg('secret'))}** "
    return mark + _text(event_line(event))


def write_recap(recap: Recap) -> str:
    lines = [f"# {_text(recap.title or msg('A new fight'))}", "", _text(recap.description), ""]
    lines += _table(
        [msg("Side"), *range(max((len(curve.points) for curve in recap.curves), default=0))],
        [[curve_label(it), *(f"{n}%" for n in it.points)] for it in recap.curves],
    )
    lines += _table(
        [msg("Who"), msg("Dealt"), msg("Taken"), ""],
        [
            [it.row.name, *("?" if n is None else n for n in (it.dealt, it.taken)), joined(it.harm)]
            for it in recap.tolls
        ],
    )
    for event in (event for entry in recap.log for event in entry.events):
        lines += ["", f"## {_text(event.text)}", ""] if event.kind == "round" else [f"- {_line(event)}"]
    return "\n".join(lines) + "\n"
