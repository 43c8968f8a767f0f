"""Fights on a map, in few words."""

import tomli_w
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


def skirmish(**map):
    """A fight file. Ann moves 4 yards and charges 8. The others stand 0, 3, 7 and 20 yards from her."""
    foes = {"Near": [4, 5], "Step": [9, 5], "Dash": [5, 13], "Distant": [26, 5]}
    combatants = [
        {"sheet": "Name: Ann\nAbilities: Fighting 3\nWeapons: Longsword", "player": True, "at": [5, 5]},
        {"sheet": "Name: Bo", "player": True, "at": [1, 1]},
    ]
    combatants += [{"sheet": f"Name: {name}\nWeapons: Mace", "at": at} for name, at in foes.items()]
    combatants += [{"sheet": "Name: Lurker\nWeapons: Longbow", "hidden": True, "at": [30, 20]}]
    rolls = {name: {"initiative": [1, 1]} for name in (*foes, "Bo", "Lurker")} | {"Ann": {"initiative": [6, 6]}}
    file = {"game": "sifrp", "salt": "salt", "map": {"size": [40, 24], **map}, "combatants": combatants}
    return tomli_w.dumps(file | {"steps": [{"do": "start", "rolls": rolls}]})
