"""Seeded random maps, and geometry by which to judge moves on them that owes nothing to Fray's own."""

from math import cos, sin, tau

from msgspec.structs import replace
from shapely import LineString, Point, Polygon, union_all

from rules.core.model.commands import shaped
from rules.core.model.fightfile import MapFile
from rules.core.model.points import parse

KINDS = ("rough", "rough", "cover", "cover", "blocked", "high", "dim", "dark")


def random_point(chance, size, near=None, within=6):
    spans = [(0, side) for side in size] if near is None else [(it - within, it + within) for it in near]
    return [round(min(max(chance.uniform(*span), 0), side), 1) for span, side in zip(spans, size, strict=True)]


def random_shape(chance, size, near=None):
    """Corners in order round a middle, so that it never crosses itself."""
    x, y = (min(max(it, 3.5), side - 3.5) for it, side in zip(random_point(chance, size, near, 3), size, strict=True))
    count, first = chance.randint(4, 6), chance.uniform(0, tau)
    spokes = [(chance.uniform(1, 3.4), first + tau * place / count) for place in range(count)]
    return [[round(x + far * cos(turn), 1), round(y + far * sin(turn), 1)] for far, turn in spokes]


def random_map(chance):
    """A wall with a door runs most of the way down it, among crooked walls and areas of every kind."""
    size = width, height = [chance.randint(16, 26), chance.randint(12, 18)]
    x, y = round(width * chance.uniform(0.35, 0.65), 1), chance.randint(2, height - 7)
    walls = [[[x, 0], [x, y]], [[x, y + 2], [x, height - chance.choice([0, 3, 3])]]]
    for _ in range(chance.randint(2, 4)):
        start = random_point(chance, size)
        walls.append([start, *(random_point(chance, size, start) for _ in range(chance.randint(1, 2)))])
    doors = [{"line": [[x, y], [x, y + 2]], "open": chance.random() < 0.5}]
    areas = [{"kind": kind, "shape": random_shape(chance, size)} for kind in KINDS]
    return {"size": size, "walls": walls, "doors": doors, "areas": areas}


def clear_spots(chance, map, count):
    """Out of the walls and the water, and out of each other's reach if there is room."""
    solid = [*map["walls"], *(door["line"] for door in map["doors"])]
    solid = [LineString(it) for it in solid]
    solid += [Polygon(area["shape"]) for area in map["areas"] if area["kind"] == "blocked"]
    spots = []
    while len(spots) < count:
        spot = Point(random_point(chance, map["size"]))
        if all(spot.distance(it) > 0.6 for it in solid) and all(spot.distance(Point(it)) > 2.2 for it in spots):
            spots.append([spot.x, spot.y])
    return spots


def on_a_random_map(chance, file):
    map = random_map(chance)
    spots = clear_spots(chance, map, len(file.combatants))
    placed = [replace(entrant, at=spot) for entrant, spot in zip(file.combatants, spots, strict=True)]
    return replace(file, map=shaped(map, MapFile), combatants=placed)


def with_no_map(file):
    return replace(file, map=None, combatants=[replace(entrant, at=None) for entrant in file.combatants])


def line(points):
    return LineString(points) if len(set(points)) > 1 else Point(points[0])


def screens(map):
    """The walls and the shut doors of a fight's map."""
    lines = [*map.walls.splitlines(), *(door.line for door in map.doors if not door.open)]
    return union_all([line(parse(it)) for it in lines])


def shapes(map, *kinds, hidden=False):
    return [Polygon(parse(area.shape)) for area in map.areas if area.kind in kinds and area.hidden == hidden]
