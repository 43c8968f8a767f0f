"""Ann against Cur. Each throws 4 dice and keeps 3, against a passive 12, for 8 damage a degree less 7 for armor."""

import random

from tests.support.fights import Fight, foe, hero

KNIGHT = "Animal Handling 3, Endurance 3, Fighting 4 (Spears 1B)"
GEAR = {"armor": "Splint", "weapons": "Tourney Lance, Longsword", "mount": "Destrier"}
MISS = 9


def knight(name, abilities=KNIGHT, *, player=False, **lines):
    return (hero if player else foe)(name, abilities, **GEAR | lines)


def riders(*others, ann=None, cur=None, **options):
    return Fight(knight("Ann", player=True, **ann or {}), knight("Cur", **cur or {}), *others, **options)


def tilt(fight, ann=MISS, cur=MISS, *, ann_more=None, cur_more=None, do="joust", **more):
    rolls = {"Ann": {"attack": ann} | (ann_more or {}), "Cur": {"attack": cur} | (cur_more or {})}
    return fight.do(do, "Ann", rolls=rolls, **{"target": "Cur"} if do == "joust" else {}, **more)


def seeded(seed):
    chance = random.Random(seed)
    return lambda sides: chance.randint(1, sides)


def board(fight):
    return fight.public["competition"]


def winners(fight, round=0):
    return [place["name"] for match in board(fight)["bracket"][round] for place in match["places"] if place["won"]]


def champions(fight):
    return [name for event in board(fight)["champions"] for name in event["names"]]
