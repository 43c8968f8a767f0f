"""Fights of Gods & Monsters. Unless a sheet says otherwise, an attack needs 11 and every reaction 4."""

from tests.support.fights import Fight, foe, hero

GAME = "gods-and-monsters"


def ann(**lines):
    return hero("Ann", **{"survival": 20, "weapons": "Club d6"} | lines)


def warrior(level=2, **lines):
    return ann(archetype="warrior", level=level, **{"mojo": 0, "verve": 0} | lines)


def orc(name="Orc", **lines):
    return foe(name, **{"survival": 20, "weapons": "Axe d8"} | lines)


def gather(*entrants, **how):
    return Fight(*entrants, game=GAME, **how)


def begin(*entrants, **how):
    return gather(*entrants, **how).do("start")


def dice(**by_name):
    """`dice(Ann=dict(attack=4, damage=[3, 3]))`: a lone number is one face."""
    return {
        name: {
            purpose.replace("_", "-"): faces if isinstance(faces, list) else [faces] for purpose, faces in rolls.items()
        }
        for name, rolls in by_name.items()
    }


def swing(fight, actor, target, attack, damage=None, *, action="attack", others=None, **fields):
    own = {"attack": attack} | ({} if damage is None else {"damage": damage})
    rolls = dice(**{actor: own})
    for name, more in dice(**others or {}).items():
        rolls.setdefault(name, {}).update(more)
    return fight.do(action, actor, target=target, rolls=rolls, **fields)


def call(fight, actor, target, attack, damage=None, **more):
    return swing(fight, actor, target, attack, damage, action="called-shot", **more)


def needs(fight, actor="Ann", target="Orc", action="attack", **fields):
    """The highest face that succeeds."""
    return fight.preview(action, actor, target=target, **fields).odds[1].ways


def reaction(fight, actor, score, **fields):
    return fight.preview("test", actor, score=score, **fields).odds[1].ways


def harm(fight, name="Orc"):
    return fight[name]["survival"], fight[name]["injuries"]


def bob(**lines):
    return hero("Bob", **{"survival": 20, "weapons": "Club d6"} | lines)
