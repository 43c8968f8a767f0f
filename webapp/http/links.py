"""A table's addresses, built from its routes. Pushes are drawn outside any request, where `url_for` cannot work."""

from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from werkzeug.routing import Map

# An encounter is prepared in the GM's own dialogs, which then send to the encounter and not to the fight.
_FOR_AN_ENCOUNTER = {
    "commands.do": "encounters.set_scene",
    "dialogs.action_form": "encounters.battlefield_form",
    "maps.choose": "maps.choose_for_encounter",
    "adding.choose": "adding.choose_for_encounter",
    "adding.add": "adding.add_to_encounter",
}


class Links(NamedTuple):
    """What addresses begin with. `item` is the encounter that is being prepared, if any."""

    routes: Map
    code: str
    role: str
    item: str = ""


links: ContextVar[Links] = ContextVar("links")
_bound = lru_cache(maxsize=8)(Map.bind)


def url(endpoint: str, /, **values: str | int | None) -> str:
    """For the request that is being answered, or the screen that is being drawn."""
    return build(links.get(), endpoint, **values)


@lru_cache(maxsize=10_000)
def build(at: Links, endpoint: str, /, **values: str | int | None) -> str:
    known = {"code": at.code, "role": at.role, "item": at.item} | values
    endpoint = _FOR_AN_ENCOUNTER.get(endpoint, endpoint) if known["item"] else endpoint
    wanted = {name: value for name, value in known.items() if at.routes.is_endpoint_expecting(endpoint, name)}
    return _bound(at.routes, "").build(endpoint, wanted | values)
