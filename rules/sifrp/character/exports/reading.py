"""Tells which tabletop an export came from."""

from typing import Any

from rules.core import Malformed, msg
from rules.core.sheets.statblocks import Draft
from rules.sifrp.character.exports import foundry, roll20
from rules.sifrp.character.exports.sheet import entries


def read(document: Any) -> list[Draft]:
    """One character, or a list of them."""
    several = isinstance(document, list) and not roll20.attributes(document)
    return [_read_one(actor) for actor in (entries(document) if several else [document])]


def _read_one(actor: Any) -> Draft:
    if attributes := roll20.attributes(actor):
        return roll20.read(actor, attributes)
    if isinstance(actor, dict) and isinstance(actor.get("system", actor.get("data")), dict):
        return foundry.read(actor)
    raise Malformed(msg("This JSON is neither a Foundry VTT actor nor a Roll20 list of attributes."))
