"""Ann against Cur. Unless a test says otherwise, every rank is 2, so Defense is 6, and Cur has 99 Health."""

from rules.core.basics.messages import english
from tests.support.fights import Fight, foe, hero


def duel(abilities="", weapons="", *, cur=None, others=(), options=None, live=False, **lines):
    """Ann acts first, then Cur, then the others."""
    ann = hero("Ann", abilities, weapons=weapons, **lines)
    return Fight(ann, foe("Cur", **{"health": 99} | (cur or {})), *others, live=live, **options or {}).begin()


def swing(fight, dice, action="attack", actor="Ann", target="Cur", *, rolls=None, **more):
    """`dice` is the attack roll, whatever the action is called."""
    rolls = rolls or {}
    return fight.do(
        action, actor, target=target, rolls=rolls | {actor: {"attack": dice} | rolls.get(actor, {})}, **more
    )


def dealt(fight, dice, action="attack", **more):
    before = fight["Cur"]["health"]
    return before - swing(fight, dice, action, **more)["Cur"]["health"]


def pool(fight, action="attack", actor="Ann", **fields):
    """Dice thrown and kept against Cur."""
    return fight.pool(action, actor, **{"target": "Cur" if actor == "Ann" else "Ann"} | fields)


def rolled(fight, ability, dice, actor="Ann", **fields):
    """The result of a free test."""
    return fight.do("test", actor, ability=ability, dice=dice, **fields).last_roll()["total"]


def has(fight, name, condition):
    return condition in fight[name]["conditions"]


def warning(fight, action, actor="Ann", **fields):
    return english(fight.preview(action, actor, **fields).warning or "")
