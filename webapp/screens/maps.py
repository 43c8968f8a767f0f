"""The map: one SVG, whose ground, doors, marks and tokens are pushed apart. Its `name` begins every id in it."""

from collections.abc import Mapping
from math import degrees

from msgspec import Struct

from rules.core.basics.messages import Value, joined, msg
from rules.core.model import points
from rules.core.model.fight import Door, Feature, Thing, Token
from rules.core.model.points import Point
from rules.core.space import drawing
from rules.core.views.fight_view import Row, View
from rules.core.views.map_view import Ground, MapView
from webapp.screens import scenery

_UNHURT = msg("Unhurt")
# Lowest first. The looks that are not named stand on these, and under foliage and darkness.
_LAYERS = {"floor": -5, "road": -4, "hill": -3, "marsh": -2, "water": -2, "shallows": -2, "bridge": -1}
_LAYERS |= {"trees": 1, "shadow": 2, "darkness": 2}


class Terrain(Struct, frozen=True):
    ground: Ground | None
    name: str = "map"


class AreaLayout:
    """Worked out only when the ground is drawn."""

    def __init__(self, area: Feature) -> None:
        shape, look = area.shape, area.look
        self.area, self.outline, self.grain = area, scenery.outline(shape, look), scenery.grain(shape)
        self.scattered, self.middle = scenery.scatter(shape, look), scenery.middle(shape)
        self.rails = scenery.rails(shape) if look in ("bridge", "cart") else []
        label = joined([drawing.describe(area), msg("hidden")], " · ") if area.hidden else drawing.describe(area)
        self.label = label if area.kind or area.hidden or area.label != drawing.LOOKS[look][0] else ""
        # A label would hide a small area, so it goes above.
        heights = [y for _, y in points.parse(shape)]
        self.small = max(heights) - min(heights) < 3.5
        self.label_at = (self.middle[0], min(heights)) if self.small else self.middle


def area_layouts(areas: list[Feature]) -> list[AreaLayout]:
    return [AreaLayout(it) for it in sorted(areas, key=lambda it: _LAYERS.get(it.look, 0))]


class Doors(Struct, frozen=True):
    doors: list[Door]
    name: str = "map"


class Blow(Struct, frozen=True):
    """`far` is left out where the two stand close."""

    start: Point
    end: Point
    far: Value
    harm: int | None


class Marks(Struct, frozen=True, kw_only=True):
    """`frame` is the points that matter now. `rings` are drawn round `centre`, and `move` opens the form for a tap."""

    name: str = "map"
    things: list[Thing] = []
    paths: list[str] = []
    blows: list[Blow] = []
    frame: str = ""
    centre: Point = (0, 0)
    rings: list[tuple[Value, int]] = []
    move: str = ""


def marks(shown: View, about: Row | None = None, paces: list[tuple[Value, int]] | None = None, move: str = "") -> Marks:
    """What has just happened. Whoever is about to move is shown how far they can go."""
    if not (map := shown.map):
        return Marks()
    tokens, actor = map.tokens, about or shown.acting
    blows = [
        Blow(
            tokens[it.who].at,
            tokens[it.target].at,
            it.far if tokens[it.who].gap(tokens[it.target]) > 2 else "",
            it.harm,
        )
        for it in map.shots
    ]
    paths = [path for _, path in map.paths]
    latest = [point for path in paths for point in points.parse(path)] + [
        at for it in blows for at in (it.start, it.end)
    ]
    return Marks(
        things=map.things,
        paths=[] if paces else paths,
        blows=blows,
        frame=points.write(_who_matters(shown, map, actor) + ([] if about else latest)),
        centre=tokens[actor.id].at if paces and actor and actor.id in tokens else (0, 0),
        rings=paces or [],
        move=move,
    )


def _who_matters(shown: View, map: MapView, actor: Row | None) -> list[Point]:
    """The actor and their nearest foe, or with no actor, everyone who stands."""
    standing = [row for row in shown.rows if row.id in map.tokens and not row.out]
    if not (actor and (token := map.tokens.get(actor.id))):
        return [map.tokens[row.id].at for row in standing]
    foes = sorted((map.tokens[row.id] for row in standing if row.side != actor.side), key=token.gap)
    return [it.at for it in (token, *foes[:1])]


class Piece(Struct, frozen=True):
    """A combatant's token."""

    row: Row
    token: Token
    emblem: str
    acting: bool
    selected: bool = False
    name: str = "map"

    @property
    def hurt(self) -> bool:
        return self.row.condition != _UNHURT

    @property
    def notes(self) -> list[Value]:
        harm = [self.row.condition] if self.hurt else []
        return [*([msg("hidden")] if self.row.hidden else []), *harm, *(tag.label for tag in self.row.tags)]

    @property
    def facing(self) -> int | None:
        return None if self.token.facing is None or self.row.out else round(degrees(self.token.facing))


def pieces(
    shown: View, emblems: Mapping[str, str], acting: Row | None, selected: Row | None = None, name: str = "map"
) -> list[Piece]:
    """The fallen come first, and so lie underneath."""
    tokens = shown.map.tokens if shown.map else {}
    return [
        Piece(
            row,
            tokens[row.id],
            emblems[row.id],
            row is acting or (not acting and bool(row.ready)),
            row is selected,
            name,
        )
        for row in sorted(shown.rows, key=lambda row: (not row.out, row.id))
        if row.id in tokens
    ]


class Drawing(Struct, frozen=True):
    """A whole map, for a dialog. One that is `still` is a small picture of the ground, with no labels."""

    name: str
    terrain: Terrain
    doors: Doors
    marks: Marks
    pieces: list[Piece]
    still: bool = False


def drawing_of(shown: View, emblems: Mapping[str, str], name: str) -> Drawing:
    assert shown.map
    placed = pieces(shown, emblems, None, name=name)
    return Drawing(name, Terrain(shown.map.ground, name), Doors(shown.map.doors, name), Marks(name=name), placed)


def thumbnail(ground: Ground, doors: list[Door], name: str) -> Drawing:
    return Drawing(name, Terrain(ground, name), Doors(doors, name), Marks(name=name), [], still=True)
