"""The map as one audience may see it."""

from typing import Any

from msgspec import Struct

from rules.core.basics.messages import Value, Voice
from rules.core.engine.table import Table
from rules.core.model import points
from rules.core.model.fight import C, Door, Feature, Seat, Thing, Token
from rules.core.space import positions
from rules.core.views.log import sight_of


class Ground(Struct, frozen=True, kw_only=True):
    """What rarely changes. Walls are lines of points, as `points.write` gives them."""

    width: float
    height: float
    floor: str
    grid: bool
    walls: str
    areas: list[Feature]


class Shot(Struct, frozen=True):
    """A blow or a shot of the latest action. `harm` is None for whoever may not know it."""

    who: str
    target: str
    far: Value
    harm: int | None


class MapView(Struct, frozen=True, kw_only=True):
    ground: Ground
    doors: list[Door]
    tokens: dict[str, Token]
    things: list[Thing]
    paths: list[tuple[str, str]]  # who last moved, and by what points
    headings: list[tuple[str, str]]  # likewise, the moves that are declared and yet to be made
    shots: list[Shot]


def map_view(table: Table[C], seat: Seat) -> MapView | None:
    fight, map = table.fight, table.fight.map
    if map is None:
        return None
    seen = {it.id: it for it in fight.seen_by(seat) if it.id in map.tokens}
    traces, numbers = [it for it in map.traces if it.who in seen], sight_of(fight, seat).numbers
    areas = [it for it in map.areas if seat.gm or not it.hidden]
    return MapView(
        ground=Ground(width=map.width, height=map.height, floor=map.floor, grid=map.grid, walls=map.walls, areas=areas),
        doors=map.doors,
        tokens={who: map.tokens[who] for who in seen},
        things=[it for it in map.things if it.owner in seen],
        paths=[(it.who, it.path) for it in traces if it.path],
        headings=[
            (who, points.write(way.points))
            for who, it in seen.items()
            if (way := table.game.declaring.heading(fight, it)) and way.points
        ],
        shots=[
            Shot(
                it.who,
                it.target,
                table.game.battlefield.length(fight, positions.distance(fight, seen[it.who], target) or 0),
                max(0, target.suffered - it.suffered) if numbers or target.player else None,
            )
            for it in traces
            if (target := seen.get(it.target))
        ],
    )


def map_json(shown: MapView, voice: Voice) -> dict[str, Any]:
    ground = shown.ground
    return {
        "size": [ground.width, ground.height],
        "walls": [points.listed(line) for line in ground.walls.splitlines()],
        "doors": [{"name": it.name, "line": points.listed(it.line), "open": it.open} for it in shown.doors],
        "areas": [
            {
                "name": voice.say(it.label),
                "kind": it.kind,
                "look": it.look,
                "shape": points.listed(it.shape),
                "hidden": it.hidden,
            }
            for it in ground.areas
        ],
        "things": [{"name": voice.say(it.label), "at": [it.x, it.y]} for it in shown.things],
    }
