"""Ann against Cur. Both are ordinary, so a blow needs 10 or less, and Physical 10 adds 2 to damage."""

from rules.core.basics.messages import english
from tests.support.fights import Fight, foe, hero

MISS, BARE_HIT = [19], [10]


def ann(**lines):
    return hero("Ann", **{"weapons": "Cudgel d6"} | lines)


def cur(name="Cur", **lines):
    return foe(name, **{"weapons": "Cudgel d6"} | lines)


class Conflict(Fight):
    def __init__(self, *entrants, start=True, **options):
        super().__init__(*(entrants or (ann(), cur())), game="termite", **options)
        if start:
            self.begin()

    def strike(self, attack, damage=None, /, *, actor="Ann", action="attack", rolls=None, **fields):
        own = {"attack": attack if isinstance(attack, list) else [attack]} | ({"damage": [damage]} if damage else {})
        rolls = (rolls or {}) | {actor: own | (rolls or {}).get(actor, {})}
        return self.do(action, actor, rolls=rolls, **{"target": "Ann" if actor != "Ann" else "Cur"} | fields)

    def needs(self, actor="Ann", action="attack", **fields):
        """The faces of the d20 that hit."""
        odds = self.preview(action, actor, **{"target": "Ann" if actor != "Ann" else "Cur"} | fields).odds
        return 20 - odds[0].ways

    def note(self, action, actor, **fields):
        return english(self.preview(action, actor, **fields).note)

    def values(self, name, *keys):
        return tuple(self[name][key] for key in keys)

    def skip(self, turns=1):
        for _ in range(turns):
            self.do("end-turn")
        return self


def archer(weapons="Bow", **lines):
    return ann(**{"weapons": weapons, "skills": "Bow 1, Thrown 1", "attack": 14} | lines)


RATS = [f"Rat {number}" for number in range(1, 5)]


def gang(*others, **fields):
    fight = Conflict(ann(attack=18), cur(), cur("Rat", count=4), *others)
    return fight.do("form-group", target=["Cur", *RATS], leader="Cur", vanguard="Cur", **fields)


def armies(start=False, **lines):
    ours = hero("Guard", unit="Heavy Infantry", members=100)
    return Conflict(
        ours,
        ann(skills="Warfare 1, Battle 1"),
        cur(),
        foe("Mob", **{"unit": "Rabble", "members": 100} | lines),
        start=start,
    )


def phase(fight, curs, **fields):
    """Ann needs 12, and 15 while her army is the stronger by up to two to one."""
    return fight.do("battle", commander="Ann", enemy="Cur", rolls={"Ann": {"contest": [15]}, "Cur": curs}, **fields)


SHIELDED = {"shield": "Iron", "skills": "Shield 5"}


def in_melee():
    return Conflict(cur(), ann()).strike(MISS, actor="Cur")
