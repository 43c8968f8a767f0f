"""Fights on a map, in few words."""

from msgspec.structs import replace

from rules.core.model.commands import shaped
from rules.core.model.fightfile import MapFile
from tests.support.fights import Fight


def box(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]


def area(kind, *corners, **more):
    return {"kind": kind, "shape": box(*corners), **more}


def at(entrant, x, y):
    return replace(entrant, at=[x, y])


def on_a_map(*entrants, size=(40, 24), walls=(), doors=(), areas=(), **how):
    map = {"size": list(size), "walls": list(walls), "doors": list(doors), "areas": list(areas)}
    return Fight(*entrants, map=shaped(map, MapFile), **how)


def people(fight, *names):
    """The stored fight, and these of its combatants."""
    stored = fight.table.fight
    return stored, *(next(it for it in stored.combatants if it.name == name) for name in names)
