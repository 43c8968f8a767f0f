"""The log without markup, for the terminal and for Markdown."""

from rules.core.basics.messages import Value, joined
from rules.core.model.events import Event


def event_line(event: Event) -> Value:
    faces = ""
    if event.roll and event.roll.faces:
        faces = " ".join(
            str(face) if index < event.roll.dice.keep else f"({face})" for index, face in enumerate(event.roll.faces)
        )
    rolled = f"[{faces}] {event.total}" if event.roll else ""
    return joined([joined([event.text, rolled], " "), *event.sums, event.verdict or ""], " | ")
