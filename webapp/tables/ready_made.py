"""A game's ready-made opponents, in the viewer's language. Their stat blocks are written in English."""

import re
from collections.abc import Iterator
from typing import Any

from rules.core.basics.messages import Joined, Msg, Name, Value, Voice, english, joined, msg
from rules.core.game.ruleset import Ruleset
from rules.core.game.stock import Opponent
from rules.core.model.fight import Fight
from rules.core.views.offers import SheetPreview, sheet_previews


def named(game: Ruleset[Any], name: str) -> Opponent | None:
    return next((foe for foe in game.stock.opponents if foe.name.en == name), None)


def _preview(game: Ruleset[Any], foe: Opponent) -> SheetPreview:
    return sheet_previews(game, Fight(options=game.options.defaults), game.sheets.read(foe.sheet))[0]


def summary(game: Ruleset[Any], foe: Opponent) -> Value:
    shown = _preview(game, foe)
    figures = [joined([it.label, it.value], " ") for it in shown.figures if it.vital and it.value]
    return joined([joined(figures), *(joined([it.label, it.text], ": ") for it in shown.details if it.brief)], " · ")


def _terms(*values: Value | None) -> Iterator[Value]:
    for value in values:
        if isinstance(value, Joined | Msg):
            yield from _terms(*(value.items if isinstance(value, Joined) else value.values.values()))
        if isinstance(value, Name | Msg):
            yield value


def stat_block(game: Ruleset[Any], foe: Opponent, voice: Voice) -> str:
    """Each key and term is given the word that the game's own form and sheet have for it."""
    fields = game.sheet_fields(game.sheets.read(foe.sheet)[0])
    said: list[Value | None] = [part for it in _preview(game, foe).details for part in (it.label, it.text, it.note)]
    said += [part for it in fields for part in (it.label, it.section, it.shown, *(one.label for one in it.options))]
    words = {english(term).lower(): voice.say(term) for term in _terms(msg("yes"), *said)}
    terms = re.compile(rf"(?i)\b({'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})(?!\w)")
    known = " ".join([*words.values(), voice.say(game.sheet_example)])
    keys = {key: it for it, key in reversed([*game.spellings.items()]) if re.search(rf"(?i)\b{it}\b", known)}
    lines = [f"{words['name']}: {voice.say(foe.name)}"]
    for key, colon, value in (line.rpartition(":") for line in foe.sheet.splitlines()[1:]):
        translated = terms.sub(lambda it: words[it[0].lower()], value)
        lines.append(keys.get(game.spellings.get(key, ""), key) + colon + translated)
    return foe.sheet if voice.language == "en" else "\n".join(lines)
