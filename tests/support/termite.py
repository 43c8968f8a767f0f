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
