"""Ann against Cur, with totals typed in: Attack 10, Defense 20, and a Damage Resistance of 20, so 5 damage is a level.

Their Pain Level is too high to matter, and the fumble check of anyone who rolls no attack passes, unless a test says.
"""

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from tests.support.fights import Fight, foe, hero

CHEST, NO_FUMBLE = 15, 30
_TOTALS = {"attack": 10, "defense": 20, "damage_resistance": 20, "pain_level": 99, "exhaustion_level": 10}


def ann(name="Ann", **lines):
    return hero(name, **_TOTALS | {"initiative": 20, "weapons": "Cleaver 2d6 slashing"} | lines)


def cur(name="Cur", **lines):
    return foe(name, **_TOTALS | {"initiative": 10, "weapons": "Club 2d6 bashing"} | lines)


class Melee(Fight):
    def __init__(self, *entrants, start=True, **options):
        super().__init__(*(entrants or (ann(), cur())), game="world-of-empire", **options)
        if start:
            self.do("start")

    def play(self, choices=None, action="end-round", **rolls):
        """Each keyword is someone's rolls by purpose."""
        for one in self.table.fight.present():
            given = rolls.setdefault(one.name, {})
            if one.standing and "attack" not in given and action == "end-round":
                given.setdefault("fumble", [NO_FUMBLE])
        return self.do(action, rolls={name: given for name, given in rolls.items() if given}, choices=choices)

    def strike(self, option="attack", *, attack, cur=None, gm=None, choices=None, fields=None, **ann):
        """Ann declares against Cur, and the round is played. Damage falls on the chest unless it is said where."""
        self.do(option, "Ann", target="Cur", **fields or {})
        return self.play(
            choices, Ann={"attack": attack if isinstance(attack, list) else [attack], **ann}, Cur=cur or {}, GM=gm or {}
        )

    def values(self, name, *keys):
        return tuple(self[name][key] for key in keys)

    def tally(self, action, actor, **fields):
        return english(self.preview(action, actor, **fields).tally)

    def note(self, action, actor, **fields):
        return english(self.preview(action, actor, **fields).note)

    def count(self, seat=GM):
        return [(tick["count"], tick["who"]) for tick in self.json(seat)["count"]]


def wounding(damage):
    """Rolls for a hit that does this much to the chest."""
    return {"damage": damage, "location": [CHEST]}


DUEL = '''
game = "world-of-empire"

[[combatants]]
player = true
sheet = """
Name: Ann
Attack: 10
Defense: 20
Initiative: 20
Damage Resistance: 20
Pain Level: 10
Weapons: Cleaver 2d6 slashing
"""

[[combatants]]
sheet = """
Name: Cur
Attack: 10
Defense: 20
Initiative: 10
Weapons: Club 2d6 bashing
"""

[[steps]]
do = "start"
'''
