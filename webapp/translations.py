"""English and Spanish. One push renders several languages, so the voice is set for each rendering, not a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from flask import request as current_request
from markupsafe import Markup
from werkzeug.wrappers import Request

from rules.core.basics.messages import Msg, Value, Voice
from rules.games import GAMES

LANGUAGES = {"en": "English", "es": "Español"}


class Voices(NamedTuple):
    key: str
    text: Voice
    html: Voice
    said: dict[str, Markup]  # the templates' messages that have no blanks


def read_catalog(folder: Traversable, language: str) -> dict[str, tuple[str, ...]]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # slow to import, and English never needs it

    with (folder / "locale" / f"{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id and message.string]
    return {
        (message.id if isinstance(message.id, str) else message.id[0]): (
            (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        )
        for message in messages
    }


@cache
def _catalog(language: str, game: str | None) -> dict[str, tuple[str, ...]]:
    return read_catalog(GAMES[game].stock.folder if game else files("webapp"), language)


@cache
def voices(language: str, game: str | None = None) -> Voices:
    """A game's own terms win over shared ones. With no game, every game's name can still be said."""
    catalog = dict(_catalog(language, None))
    for other in [game] if game else GAMES:
        catalog = catalog | _catalog(language, other) if game else _catalog(language, other) | catalog
    html = Voice(language, catalog, escape, lambda name: f"<b>{escape(name)}</b>")
    return Voices(f"{language} {game}", Voice(language, catalog), html, {})


speaker: ContextVar[Voices] = ContextVar("speaker", default=voices("en"))  # noqa: B039


@contextmanager
def speaking(language: str, game: str | None) -> Iterator[None]:
    token = speaker.set(voices(language, game))
    try:
        yield
    finally:
        speaker.reset(token)


def request_language() -> str:
    return language_of(current_request)


def language_of(request: Request) -> str:
    for chosen in (request.args.get("lang"), request.cookies.get("lang")):
        if chosen in LANGUAGES:
            return chosen
    spoken = (tag.replace("_", "-").split("-")[0].lower() for tag in request.accept_languages.values())
    return next((language for language in spoken if language in LANGUAGES), "en")


def say(value: Value | None) -> Markup:
    return Markup(speaker.get().html.say("" if value is None else value))


def say_plain(value: Value | None) -> str:
    return speaker.get().text.say("" if value is None else value)


def translate(text: str, /, **values: Value) -> Markup:
    if values:
        return say(Msg(text, values))
    said = speaker.get().said
    return said.get(text) or said.setdefault(text, say(Msg(text)))


def translate_count(singular: str, plural: str, /, n: int, **values: Value) -> Markup:
    return say(Msg(singular, {"n": n, **values}, plural))
