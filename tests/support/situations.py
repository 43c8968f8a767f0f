"""The states of a fight that the nets visit.

A situation plays a fight, and yields a `Stop` at each state worth a look. It may count on finding the fight as it
left it. Unless it says otherwise, it is played twice: with no map, and on one.
"""

from collections import defaultdict
from typing import NamedTuple

from tests.support import insides
from tests.support.stage import Stage

_EVERY_GAME = None
_SITUATIONS = defaultdict(list)


class Stop(NamedTuple):
    """`who` are the combatants whose actions are of interest."""

    stage: Stage
    name: str
    who: list[str]


def situation(game=_EVERY_GAME, *, mapped=(False, True)):
    return lambda play: _SITUATIONS[game].extend((play, it) for it in mapped) or play


def visit(theatre, look, *, twice=True):
    """Calls `look` at every stop. Returns why any situation could not be played to its end.

    If not `twice`, one that suits both is played with no map if it is the game's own, and otherwise on a map.
    """
    failures, own, shared = [], _SITUATIONS[theatre.game], _SITUATIONS[_EVERY_GAME]
    for play, mapped in own + shared if twice else [*dict(reversed(own)).items(), *dict(shared).items()]:
        theatre.die.chance.seed(play.__name__)
        stop, where = None, ", on a map" if mapped else ""
        try:
            for stop in play(theatre.with_maps() if mapped else theatre):
                # What is rolled while looking must not change how the situation goes on.
                state = theatre.die.chance.getstate()
                look(stop._replace(name=stop.name + where))
                theatre.die.chance.setstate(state)
        except AssertionError as error:
            failures.append(f"{play.__name__}{where}, at or after “{stop and stop.name}”: {error}")
    return failures


def every_switch(theatre, on):
    return dict.fromkeys(insides.switches(theatre.game), on)


def _leads(stage):
    """Whoever acts now, and someone of the other kind: a player's character, or the GM's."""
    view = stage.view()
    rows = sorted(view["combatants"], key=lambda row: (row["name"] != view["turn"], row["out"]))
    return list({row["player"]: row["name"] for row in reversed(rows)}.values())


def _foes(stage):
    return [row["name"] for row in stage.view()["combatants"] if not row["player"]]


def _to_a_players_turn(stage):
    return stage.until_turn_of(stage.players[0]) if stage.view()["turn"] else stage


@situation()
def from_set_up_to_the_next_fight(theatre):
    stage = theatre.sample(started=False)
    hero, other = stage.players[:2]
    yield Stop(stage, "set-up", _leads(stage))
    stage.do("start")
    yield Stop(stage, "the first turn", _leads(stage))
    stage.do("remove", target=other).do("effect", target=hero, name="Zz")
    _to_a_players_turn(stage).do("damage", target=[hero, _foes(stage)[0]], amount=3)
    yield Stop(stage, "hurt, with one sitting out", _leads(stage))
    stage.do("pause-fight")
    yield Stop(stage, "paused", [])
    stage.do("resume-fight").do("damage", target=_foes(stage), amount=200)
    yield Stop(stage, "no foe left", [hero])
    stage.do("end-fight")
    yield Stop(stage, "ended", _leads(stage))


@situation(mapped=[False])
def the_other_samples(theatre):
    for which in filter(None, insides.samples(theatre.game, "en")):
        stage = _to_a_players_turn(theatre.sample(which))
        yield Stop(stage, f"the {which} sample", _leads(stage))


@situation()
def every_option_on(theatre):
    stage = theatre.sample(**every_switch(theatre, True), real_dice=True, enemy_numbers="open")
    yield Stop(_to_a_players_turn(stage), "every option on", _leads(stage))


@situation(mapped=[False])
def every_option_off(theatre):
    stage = theatre.sample(**every_switch(theatre, False), real_dice=False, enemy_numbers="hidden")
    yield Stop(_to_a_players_turn(stage), "every option off", _leads(stage))


@situation(mapped=[True])
def a_latecomer(theatre):
    stage = theatre.sample(started=False)
    late = stage.players[-1]
    stage.do("habits", late, own_dice=True).do("remove", target=late).do("start")
    if stage.begin("rejoin", target=late).waiting:
        yield Stop(stage, "a latecomer is asked for dice", [late])
        stage.do("cancel")
    yield Stop(stage, "a latecomer", [])


@situation(mapped=[False])
def far_apart(theatre):
    stage = _to_a_players_turn(theatre.sample(started=False).do("start", distance=40))
    yield Stop(stage, "40 apart", _leads(stage))


@situation()
def hidden_and_down(theatre):
    stage = theatre.sample()
    hero, lurker = stage.players[0], _foes(stage)[0]
    _to_a_players_turn(stage).do("hide", target=[hero, lurker])
    yield Stop(stage, "hidden", [hero, lurker])
    stage.do("reveal", target=hero).do("damage", target=hero, amount=200)
    yield Stop(stage, "a player is down", [hero])


SIFRP_HEROES = """
Name: Ana
Abilities: Agility 3, Animal Handling 3, Athletics 4, Endurance 4, Fighting 4 (Long Blades 1B), Marksmanship 3
Armor: Hard Leather
Weapons: {weapons}
Destiny: 3
{more}

Name: Beto
Abilities: Athletics 3, Endurance 3, Fighting 3, Healing 3
Weapons: Mace
Destiny: 1
"""
SIFRP_FOES = """
Name: Ciro
Tier: secondary
Abilities: Animal Handling 3, Athletics 3, Endurance 4, Fighting 3
Health: 60
Armor: Padded
Weapons: {weapons}
{more}

Name: Dino
Abilities: Fighting 3
Health: 40
Weapons: Spear

Name: Eloy
Health: 40
Weapons: Mace
"""


def sifrp_fight(theatre, weapons, more="", foe_weapons="Longsword, Shield", foe_more="", **options):
    heroes = SIFRP_HEROES.format(weapons=weapons, more=more)
    return theatre.cast(heroes, SIFRP_FOES.format(weapons=foe_weapons, more=foe_more), **options).start()


@situation("sifrp")
def sifrp_on_foot(theatre):
    benefits = "Benefits: Acrobatic Defense, Anointed, Lucky, Cohort, Pole-Arm Fighter I\nDrawbacks: Craven"
    options = every_switch(theatre, True) | {"interrupts": False, "initiative_each_round": False, "tactics": False}
    options["tiring_misses"] = False  # or a miss would change the later rolls of a divided attack
    stage = sifrp_fight(theatre, "Longsword, Dagger, Halberd", benefits, **options, free_attacks="playtest")
    stage.do("quality", kind="obstacle", name="Zz", target=["Ana"]).do("quality", kind="vehicle", name="Yy")
    stage.do("quality", kind="object", name="Xx").do("quality", kind="obstacle", name="Ww", hidden=True)
    yield Stop(stage, "two blades, among scenery", ["Ana"])
    stage.do("courage", "Ana", dice="high").do("interact", "Ana", weapon="Dagger", hand="off")
    stage.do("adjust", target="Ana", lesser_actions=2)
    yield Stop(stage, "a blade in each hand", ["Ana"])
    stage.do("smash-weapon", "Ana", target="Ciro", item="shield", dice="high").next_round()
    stage.do("courage", "Ana", dice="high").do("board", "Ana").do("adjust", target="Ana", health=3)
    yield Stop(stage, "aboard, and hurt", ["Ana"])


@situation("sifrp")
def sifrp_pole_arm_and_bows(theatre):
    yield Stop(sifrp_fight(theatre, "Halberd", "Benefits: Pole-Arm Fighter I"), "a pole-arm", ["Ana"])
    yield Stop(
        sifrp_fight(theatre, "Longbow", "Specialties: Bows 2B\nBenefits: Double Shot, Triple Shot"), "a bow", ["Ana"]
    )
    stage = sifrp_fight(theatre, "Light Crossbow").do("attack", "Ana", target="Ciro", distance=10)
    yield Stop(stage.do("adjust", target="Ana", prone=True), "prone, with a crossbow shot", ["Ana"])


@situation("sifrp", mapped=[False])
def sifrp_edges_of_a_test(theatre):
    stage = sifrp_fight(theatre, "Longsword", fumbles=True).do("adjust", target="Eloy", defense=3).until_turn_of("Beto")
    yield Stop(stage, "only a fumble can miss", ["Beto"])
    stage.do("assist", "Beto", target="Ana", ability="Fighting").next_round()
    yield Stop(stage, "assisted", ["Ana"])
    yield Stop(sifrp_fight(theatre, "Dagger", "Specialties: Acrobatics 1B\nBenefits: Dexterous"), "dexterous", ["Ana"])


@situation("sifrp")
def sifrp_ambush(theatre):
    heroes = SIFRP_HEROES.format(weapons="Mace", more="Stealth: 6")
    stage = theatre.cast(heroes, SIFRP_FOES.format(weapons="Mace", more="")).start(hiding="heroes", dice="high")
    yield Stop(stage, "the foes are surprised", ["Ana"])


@situation("sifrp")
def sifrp_mounted(theatre):
    stage = sifrp_fight(theatre, "Spear, Shield", "Mount: Destrier", foe_more="Mount: Courser")
    yield Stop(stage, "mounted", ["Ana"])
    yield Stop(stage.do("dismount", "Ana").next_round(), "afoot, against a rider", ["Ana"])
    yield Stop(sifrp_fight(theatre, "Halberd", foe_more="Mount: Courser"), "a hook against a rider", ["Ana"])


@situation("sifrp")
def sifrp_holds(theatre):
    stage = sifrp_fight(theatre, "Fist").do("attack", "Ana", target="Ciro", grab=True, dice="high").next_round()
    yield Stop(stage, "holding", ["Ana"])
    yield Stop(stage.until_turn_of("Ciro"), "held", ["Ciro"])
    stage = sifrp_fight(theatre, "Boar Spear").do("attack", "Ana", target="Ciro", modifier=20, dice="high").next_round()
    yield Stop(stage, "impaling", ["Ana"])
    yield Stop(stage.until_turn_of("Dino"), "an ally is impaled", ["Dino"])


@situation("sifrp")
def sifrp_waiting_and_yielding(theatre):
    stage = sifrp_fight(theatre, "Longsword", tactics=True).do("attack", "Ana", target="Ciro").next_round()
    stage.do("counterattack", "Ana").until_turn_of("Beto")
    stage.do("delay", "Beto").until_turn_of("Ciro")
    yield Stop(stage, "a counterattack is held, and one delays", ["Ana", "Beto"])
    stage.next_round().until_turn_of("Ana").do("attack", "Ana", target="Eloy", damage=60, dice="high")
    yield Stop(stage, "a foe is at their mercy", ["Ana"])
    stage.until_turn_of("Beto").do("yield", "Beto")
    yield Stop(stage, "yielded", ["Beto"])
    yield Stop(stage.do("fight-on", "Beto"), "a broken word", [])


@situation("sifrp", mapped=[False])
def sifrp_tourney(theatre):
    stage = theatre.sample("tourney")
    rider = stage.players[0]
    yield Stop(stage, "the lists are drawn", [rider])
    for _ in range(8):
        if stage.begin("next-pass").waiting:
            break
    yield Stop(stage, "a pass awaits its riders", [rider])
    stage.settle().do("resolve-bout").do("resolve-round")
    yield Stop(stage, "bouts have been ridden", [rider])
    stage.do("end-tournament")
    yield Stop(stage, "the tourney is over", [rider])
    yield Stop(stage.do("archery", target=stage.players), "at the butts", [])


TERMITE_HEROES = """
Name: Ana
Level: 3
Attack: 14
Physical: 14
Health: 30
Determination: 3
Qualities: Warrior, Defender
Skills: Spear 3, Shield 2, Parry 1, Armoury 2, Command 2, Wrestle 2, Bow 2
Weapons: {weapons}
Armour: Leather
{more}

Name: Beto
Health: 30
Weapons: Axe
"""
TERMITE_FOES = "\n".join(f"Name: {name}\nHealth: 40\nWeapons: Stone mace\n" for name in ("Ciro", "Dino", "Eloy"))


def termite_fight(theatre, weapons, more="", **options):
    return theatre.cast(TERMITE_HEROES.format(weapons=weapons, more=more), TERMITE_FOES, **options).start()


@situation("termite")
def termite_melee(theatre):
    mount = "Shield: Hide and wood\nMount: Krakath (Agility 12, Movement 6, Physical 18)"
    stage = termite_fight(theatre, "Spear, Horn knife", mount)
    yield Stop(stage, "mounted, with a shield", ["Ana"])
    stage.do("mount", "Ana").do("defend", "Ana", target="Beto", willing=True).next_round()
    stage.do("adjust", target="Ana", prone=True).do("test", "Ana", dice="high")
    yield Stop(stage, "prone, and defending a friend", ["Ana"])
    stage.do("wait", "Ana", target="Dino", trigger="other").until_turn_of("Ciro").do("withdraw-cautiously", "Ciro")
    yield Stop(stage, "one waits, and one withdraws", ["Ana", "Ciro"])
    stage.do("form-group", target=["Ciro", "Dino", "Eloy"], vanguard="Ciro").next_round().until_turn_of("Ana")
    yield Stop(stage, "against a group", ["Ana"])
    stage.do("damage", target="Ciro", amount=60).do("end-fight")
    yield Stop(stage, "after a group's fight", ["Ana"])


@situation("termite", mapped=[False])
def termite_nerve(theatre):
    stage = termite_fight(theatre, "Spear", "Shield: Hide and wood").do("bravery", target="Beto", dice="high")
    yield Stop(stage, "a friend has backed down", ["Ana"])
    stage.until_turn_of("Ciro").do("attack", "Ciro", target="Ana", dice="low").do("end-fight")
    yield Stop(stage, "a dented shield", ["Ana"])


@situation("termite")
def termite_grapple(theatre):
    stage = termite_fight(theatre, "Horn knife")
    stage.do("attack", "Ana", target="Ciro", weapon="Unarmed", type="grapple", dice="low").next_round()
    yield Stop(stage, "holding", ["Ana"])
    yield Stop(stage.until_turn_of("Ciro"), "held", ["Ciro"])


@situation("termite")
def termite_missiles(theatre):
    stage = termite_fight(theatre, "Bow (unstrung), Sling", ammunition=True)
    yield Stop(stage, "an unstrung bow", ["Ana"])
    stage.do("string", "Ana", dice="low").next_round()
    yield Stop(stage, "no arrow on the string", ["Ana"])
    stage.do("attack", "Ana", target="Ciro", weapon="Sling", distance=10).next_round()
    yield Stop(stage, "a sling shot", ["Ana"])
    yield Stop(stage.do("end-fight"), "missiles lie about", ["Ana"])


@situation("termite", mapped=[False])
def termite_unstarted_battle(theatre):
    stage = theatre.sample("battle", started=False)
    yield Stop(stage, "armies, before the start", [])
    yield Stop(stage.do("start").until_turn_of(stage.players[1]), "a unit's turn", [stage.players[1]])


EMPIRE_HEROES = """
Name: Ana
Stats: Might 9, Coordination 9, Speed 8, Initiative 12, Fortitude 12, Willpower 9, Weight 190
Style: Weapon and Shield 3
Skills: Combat Position 3, Flourish 2, Leadership 2, Chirurgeon 2, Close Combat 2
Weapons: Broadsword, Dagger
Shield: Round
Armor: Chain

Name: Beto
Stats: Coordination 9, Fortitude 12
Skills: Crossbow 2, Chirurgeon 1
Weapons: Crossbow, Dagger
"""
EMPIRE_FOES = "\n".join(
    f"Name: {name}\nStats: Fortitude 14, Initiative 4\nStyle: Weapon and Shield 1\nWeapons: Mace\nShield: Round\n"
    for name in ("Ciro", "Dino", "Eloy")
)


@situation("world-of-empire")
def empire_melee(theatre):
    stage = theatre.cast(EMPIRE_HEROES, EMPIRE_FOES, jokes=True).do("start")
    yield Stop(stage, "sword and shield", ["Ana", "Ciro"])
    stage.do("declare", target=["Ciro", "Dino", "Eloy"], option="attack", against="Ana")
    stage.do("attack", "Beto", target="Eloy", distance=10).do("attack", "Ana", target="Ciro").next_round()
    stage.do("pause-clock").do("adjust", target="Beto", posture="prone")
    stage.do("damage", target="Beto", level=3, type="slashing").do("morale", target="Beto", difficulty=60)
    stage.do("poison", target="Beto", virulence=60).do("disease", target="Beto", virulence=2, difficulty=60)
    yield Stop(stage, "outnumbered, with a friend in a bad way", ["Ana", "Beto"])
    yield Stop(stage.do("end-fight"), "wounds to tend", ["Ana"])


@situation("world-of-empire")
def empire_facing(theatre):
    stage = theatre.cast(EMPIRE_HEROES, EMPIRE_FOES).do("start")
    stage.do("declare", target=["Ciro", "Dino"], option="attack", against="Ana")
    yield Stop(stage.do("face", "Ana", target=["Ciro", "Dino"]), "facing two of three", ["Ana"])


@situation("world-of-empire")
def empire_close_combat(theatre):
    stage = theatre.cast(EMPIRE_HEROES, EMPIRE_FOES).do("start")
    stage.do("rest", "Ciro").do("grab", "Ana", target="Ciro", attack=40).do(
        "attack", "Beto", target="Eloy", distance=10
    )
    yield Stop(stage.next_round(), "in close combat", ["Ana", "Beto", "Ciro"])
    stage.do("damage", target="Dino", level=4, location="upper arm", side="right")
    yield Stop(stage, "a weapon is dropped", ["Dino"])


MONSTERS_HEROES = """
Name: Ana
Archetype: warrior
Level: 4
Strength: 16
Survival: 14
Verve: 14
Mojo: 9
Armor: Chain
Weapons: Long sword, Crossbow, Dagger

Name: Beto
Archetype: thief
Level: 2
Survival: 6
Mojo: 9
Weapons: Bow, Dagger
"""
MONSTERS_FOES = "\n".join(f"Name: {name}\nSurvival: 30\nWeapons: Spear\n" for name in ("Ciro", "Dino", "Eloy"))


@situation("gods-and-monsters")
def monsters_melee(theatre):
    stage = theatre.cast(MONSTERS_HEROES, MONSTERS_FOES).do("start")
    if theatre.mapped:
        stage.do("put", target="Beto", at=[6, 8])
    else:
        stage.do("position", "Beto", cover="full")
    yield Stop(stage, "a warrior, and a thief in cover", ["Ana", "Beto"])
    yield Stop(stage.do("attack", "Ana", target="Dino", dice="high"), "a miss", ["Ana"])
    stage.next_round().do("called-shot", "Ana", target="Ciro", aim="immobilize", modifier=20, dice="high")
    stage.do("adjust", target="Ciro", immobile=True).next_round()
    stage.do("form-group", target=["Dino", "Eloy"], name="Zz").do("adjust", target="Beto", surprised=True)
    yield Stop(stage, "holding, surprised, and against a group", ["Ana", "Beto"])
    stage.do("damage", target="Beto", amount=6, injuries=1).do("end-round", dice="high")
    yield Stop(stage, "knocked out", ["Ana", "Beto"])


@situation("gods-and-monsters", mapped=[True])
def monsters_throw(theatre):
    stage = theatre.cast(MONSTERS_HEROES, MONSTERS_FOES).do("start")
    stage.do("attack", "Ana", target="Eloy", weapon="Long sword", throw=True).next_round()
    yield Stop(stage, "a sword lies where it was thrown", ["Ana"])


CASTS = {
    "sifrp": (SIFRP_HEROES.format(weapons="{}", more=""), SIFRP_FOES.format(weapons="Mace", more=""), "Longbow"),
    "termite": (TERMITE_HEROES.format(weapons="{}", more=""), TERMITE_FOES, "Sling"),
    "world-of-empire": (EMPIRE_HEROES.replace("Broadsword, Dagger", "{}"), EMPIRE_FOES, "Crossbow"),
    "gods-and-monsters": (MONSTERS_HEROES.replace("Long sword, Crossbow, Dagger", "{}"), MONSTERS_FOES, "Bow"),
}
"""For each game: heroes, with a blank for Ana's weapon; foes, who have no missiles; and a missile weapon."""


@situation(mapped=[True])
def out_of_reach(theatre):
    """One foe is a step or two away, one a charge away, and one in cover and darkness."""
    heroes, foes, missile = CASTS[theatre.game]
    for weapon in ("Spear", missile):
        stage = theatre.cast(heroes.format(weapon), foes).do("put", target="Ciro", at=[17.5, 10]).start()
        yield Stop(_to_a_players_turn(stage), f"out of reach, with a {weapon}", ["Ana"])
