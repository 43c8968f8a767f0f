"""Every combat option."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.fights import hero
from tests.support.world_of_empire import Melee, ann, cur, wounding

MISS, HIT = {"attack": [6]}, {"attack": [19]}
WIN, LOSE = [19], [1]
WINS, LOSES = {"position": WIN}, {"position": LOSE}
ARMED = {"weapons": "Broadsword", "shield": "Round", "style": "Weapon and Shield 2"}  # 2 from the sword, and 3 + 4


@pytest.mark.parametrize(
    ("option", "fields", "figures"),
    [
        ("attack", {}, (10, 20, 1, 1)), ("attack", {"effort_attack": 1}, (12, 18, 2, 2)),
        ("attack", {"effort_attack": 2}, (14, 16, 3, 3)), ("attack", {"effort_defense": 1}, (8, 22, 2, 2)),
        ("attack", {"swings": "2"}, (6, 16, 2, 2)), ("attack", {"swings": "3"}, (2, 12, 3, 3)),
        ("attack", {"maneuver": "bind"}, (10, 20, 2, 2)), ("attack", {"parry": True, "deflect": True}, (10, 24, 3, 1)),
        ("parry", {}, (None, 24, 1, 1)), ("dodge", {}, (None, 27, 2, 1)), ("desperate-attack", {}, (13, 12, 3, 3)),
        ("charge", {}, (13, 14, 3, 4)), ("close", {}, (6, 14, 1, 1)), ("jump", {}, (6, 10, 2, 3)),
        ("strike-weapon", {}, (5, 20, 1, 1)), ("strike-shield", {}, (5, 20, 1, 1)), ("shield-bash", {}, (10, 14, 2, 4)),
        ("flourish", {}, (None, 15, 2, 2)), ("trip", {}, (8, 16, 1, 1)), ("grab", {}, (8, 18, 1, 1)),
        ("grab", {"two_handed": True}, (9, 16, 1, 1)), ("maneuver", {}, (None, 20, 1, 2)),
        ("wedgie", {}, (-7, -62, 3, 19)), ("billy-berule", {}, (4, 0, 6, 22)),
    ],
)  # fmt: skip
def test_each_options_figures(option, fields, figures):
    attack, *rest = (str(figure).replace("-", "−") for figure in figures)
    expected = "Defense {} · Exhaustion {} · fumble on {} or less".format(*rest)
    assert (
        Melee(jokes=True).tally(option, "Ann", **fields)
        == (f"Attack {attack} · " if figures[0] is not None else "") + expected
    )


@pytest.mark.parametrize(
    ("option", "defense", "exhaustion"), [("guard", 20, 5), ("rest", 15, 6), ("recover", 10, 7), ("fall-weeping", 0, 2)]
)
def test_options_with_nothing_to_roll(option, defense, exhaustion):
    fight = Melee(jokes=True).do("adjust", target="Cur", exhaustion=5).do(option, "Cur")
    assert (fight["Cur"]["defense"], fight.play()["Cur"]["exhaustion"]) == (defense, exhaustion)


def test_exhaustion_never_rises_above_its_level_or_is_spent_past_three():
    assert Melee().do("recover", "Cur").play()["Cur"]["exhaustion"] == 10
    Melee().refuses("4 Exhaustion, and a round allows 3", "attack", "Ann", target="Cur", swings="3", effort_attack=1)
    Melee().refuses("4 Exhaustion", "charge", "Ann", target="Cur", parry=True)


def test_the_jokes_are_out_of_sight_unless_the_table_wants_them():
    Melee().refuses("jokes is off", "wedgie", "Ann", target="Cur")
    assert not {"wedgie", "billy-berule", "gaze-of-death", "fall-weeping"} & Melee().offered("Ann")
    fight = Melee(jokes=True).do("gaze-of-death", "Ann", target="Cur").play(Ann={"will": [20]}, GM={"difficulty": [1]})
    assert (fight["Cur"]["out"], fight["Ann"]["in_hand"]) == (False, "Fist or kick")


def test_a_second_swing_can_go_at_another_who_is_then_faced():
    fight = Melee(ann(attack=30), cur(), cur("Rat")).strike(
        attack=[3, 3], fields={"swings": "2", "then": "Rat"}, damage=[3, 2, 5, 5], location=[15, 15]
    )
    assert (fight["Cur"]["wound_levels"], fight["Rat"]["wound_levels"], fight["Ann"]["initiative"]) == ([1], [2], 15)


TWO = {"style": "Two Weapons 3", "weapons": "Short sword, Short sword", "attributes": "Left-handed"}


def test_two_weapons_swing_twice_for_two_and_lose_the_seconds_defense_and_the_left_hand():
    assert (
        Melee(ann(**TWO), cur()).tally("attack", "Ann", swings="both")
        == "Attack 7 · Defense 15 · Exhaustion 2 · fumble on 1 or less"
    )
    Melee().refuses("takes the Two Weapons style", "attack", "Ann", target="Cur", swings="both")


@pytest.mark.parametrize(
    ("lines", "face", "swings"),
    [
        ({}, 2, True),
        ({}, 3, False),
        (ARMED, 3, True),
        (TWO, 3, True),
        ({"weapons": "Quarterstaff"}, 3, True),
        ({"attributes": "Cloak"}, 3, True),
        (ARMED, 4, False),
    ],
)
def test_a_parry_swings_back_on_two_or_with_something_to_parry_with_three(lines, face, swings):
    fight = (
        Melee(ann(**lines), cur())
        .do("parry", "Ann", target="Cur")
        .play(Ann={"strike": [face]} | (MISS if swings else {}))
    )
    assert ("Ann attacks" in fight.log()) == swings


def test_two_weapons_parry_with_the_single_level():
    assert Melee(ann(**TWO), cur()).do("guard", "Cur").do("parry", "Ann")["Ann"]["defense"] == 20 - 3 + 4


def engaged(fight):
    return fight["Ann"]["target_rating"] == 22


def dodging(option, cur_attack, fields=None, **ann_rolls):
    fight = Melee().do("attack", "Cur", target="Ann").do(option, "Ann", **fields or {})
    gm = {"difficulty": [10]} if "position" in ann_rolls else {}
    return fight.play(
        Ann=ann_rolls,
        Cur={"attack": [cur_attack]} | ({"damage": 2} if cur_attack > 17 + 3 * (option != "dodge") else {}),
        GM=gm,
    )


def test_a_dodge_disengages_from_a_miss_or_strikes_back_on_a_one():
    away = {"choice": "disengage"}
    assert (engaged(dodging("dodge", 17, away)), engaged(dodging("dodge", 18, away))) == (False, True)
    assert "Ann attacks" in dodging("dodge", 17, strike=[1], **MISS).log()
    assert "Ann attacks" not in dodging("dodge", 17, strike=[2]).log()


@pytest.mark.parametrize(
    ("attack", "position", "posture"), [(20, 14, ""), (20, 13, "prone"), (21, 18, "prone"), (21, 19, "")]
)
def test_a_desperate_dodge_always_leaves_and_may_fall(attack, position, posture):
    fight = dodging("desperate-dodge", attack, position=[position])  # 6 and the die, against 10 + 10, and 5 for a hit
    assert (fight["Ann"]["posture"], "scrambles out" in fight.log()) == (posture, True)


def test_a_desperate_attack_worsens_wounds_both_ways():
    fight = (
        Melee()
        .do("attack", "Cur", target="Ann")
        .strike("desperate-attack", attack=10, cur={"attack": [10], **wounding(5)}, **wounding(5))
    )
    assert (fight["Ann"]["wound_levels"], fight["Cur"]["wound_levels"]) == ([2], [2])


@pytest.mark.parametrize(("position", "posture"), [(13, ""), (12, "knees"), (4, "knees"), (3, "prone")])
def test_a_desperate_miss_may_fall(position, posture):
    assert (
        Melee().strike("desperate-attack", attack=7, position=[position], gm={"difficulty": [10]})["Ann"]["posture"]
        == posture
    )


@pytest.mark.parametrize(
    ("weapon", "fields", "level"),
    [("Mace", {}, 1), ("Halberd", {}, 1), ("Pike 2d6 thrusting", {}, 2), ("Halberd", {"type": "thrusting"}, 3)],
)
def test_a_charge_adds_levels_by_the_weapon(weapon, fields, level):
    fight = Melee(ann(weapons=weapon, might=6), cur(damage_resistance=99)).strike(
        "charge", attack=10, fields=fields, **wounding(3)
    )
    assert fight["Cur"]["wound_levels"] == [level]


def test_a_charger_takes_the_same_and_cannot_charge_again():
    fight = Melee(ann(), cur(weapons="Pike 2d6 thrusting")).do("attack", "Cur", target="Ann")
    assert fight.strike("charge", attack=5, cur={"attack": [5], **wounding(5)})["Ann"]["wound_levels"] == [3]
    fight.refuses("already in melee", "charge", "Ann", target="Cur")


def rushing(option, cur_rolls, weapon="Club 2d6 bashing", fields=None, gm=None, **rolls):
    fight = Melee(ann(weight=140, weapons="Mace, Dagger", damage_resistance=99), cur(weapons=weapon)).do(
        "attack", "Cur", target="Ann"
    )
    return fight.strike(option, cur=cur_rolls, fields=fields, gm=gm, **{"attack": 16} | rolls)


@pytest.mark.parametrize(("damage", "entered"), [(6, True), (7, False)])
def test_closing_comes_after_the_opponents_blow_which_can_stop_it(damage, entered):
    fight = rushing("close", {"attack": [5], "damage": damage}, **{"strike": [3]} if entered else {})
    assert (
        fight["Ann"]["close_combat"],
        fight["Cur"]["close_combat"],
        fight.log().index("Cur attacks") < fight.log().index("Ann attacks"),
    ) == (entered, entered, True)


def test_thrusts_do_their_most_to_and_from_someone_closing():
    assert "Ann is stopped short" in rushing("close", {"attack": [5]}, "Pike 1d8 thrusting").log()
    assert rushing("close", {"attack": [2]}, strike=[2], location=[15])["Cur"]["wound_levels"] == [1]  # the dagger's 6


def test_jumping_takes_the_better_of_two_rolls_and_may_go_to_the_ground():
    fight = rushing(
        "jump", {"attack": [2], "damage": [1, 1, 6, 6], "might": [5]}, strike=[6], might=[1], fields={"charging": True}
    )
    assert ("the better of two rolls" in fight.log(), fight["Ann"]["posture"], fight["Cur"]["posture"]) == (
        True,
        "prone",
        "prone",
    )
    assert rushing("jump", {"attack": [2], "location": [15]}, "Pike 2d8 thrusting", attack=18).values(
        "Ann", "wound_levels", "close_combat"
    ) == ([1], False)


def test_a_missed_jump_may_fall():
    fight = Melee().strike("jump", attack=5, position=[3], gm={"difficulty": [1]})
    assert fight["Ann"]["posture"] == "prone"


@pytest.mark.parametrize(
    ("option", "lines", "defense"),
    [
        ("attack", ARMED, 24), ("strike-weapon", ARMED, 18), ("strike-shield", ARMED, 17), ("shield-bash", ARMED, 13),
        ("jump", ARMED, 20), ("jump", {"style": "Weapon 3"}, 17), ("shield-bash", {"style": "Weapon 3"}, 20),
    ],
)  # fmt: skip
def test_what_each_attack_gets_past_in_a_parrying_defense(option, lines, defense):
    fight = (
        Melee(ann(attack=-40), cur(**lines), die=lambda sides: sides - 1)
        .do("parry", "Cur")
        .do(option, "Ann", target="Cur")
    )
    assert f"against {defense}:" in fight.do("end-round").log()


def at_weapon(d6, attack=14, cur_rolls=None, declared=None, lines=None, **more):
    fight = Melee(ann(), cur(**ARMED | (lines or {})))
    if declared:
        fight.do("attack", "Cur", target="Ann", deflect=True)
    return fight.strike("strike-weapon", attack=attack, cur=cur_rolls, **({"strike": [d6]} if d6 else {}) | more)


@pytest.mark.parametrize(
    ("attack", "mine", "told"),
    [(14, 12, "Made by 0"), (14, 13, "strength 11"), (14, 16, "strength 8"), (14, 17, "breaks"), (23, 12, "breaks")],
)
def test_striking_a_weapon_cracks_or_breaks_it(attack, mine, told):
    assert told in at_weapon(2, attack, damage=10, gm={"difficulty": [10]}, **{"break": [mine]}).log()


@pytest.mark.parametrize(
    ("d6", "choices", "mine", "in_hand"),
    [
        (3, None, 11, "Fist or kick"),
        (4, None, 10, "Broadsword"),
        (6, {"Ann": {"strike": "disarm"}}, 11, "Fist or kick"),
    ],
)
def test_or_disarms(d6, choices, mine, in_hand):
    assert at_weapon(d6, cur_rolls={"disarm": [10]}, disarm=[mine], choices=choices)["Cur"]["in_hand"] == in_hand


def test_deflecting_needs_initiative_and_lifts_the_strikers_penalty():
    quick = {"initiative": 25}
    assert "Deflected" in str(at_weapon(0, 9, {"deflect": [2], **MISS}, True, quick).json()["count"])
    assert "Miss" in str(at_weapon(0, 9, dict(MISS), True).json()["count"][0])


@pytest.mark.parametrize(
    ("weapon", "deflect", "damage"),
    [
        ("Club 2d6 bashing", None, 7),
        ("Pike 2d6 thrusting", None, 3),
        ("Chopper 2d6 slashing (axe)", None, 10),
        ("Club 2d6 bashing", 3, 14),
    ],
)
def test_striking_a_shield(weapon, deflect, damage):
    fight = Melee(ann(weapons=weapon), cur(**ARMED, initiative=25)).do("parry", "Cur", deflect=bool(deflect))
    fight.strike(
        "strike-shield", attack=16, damage=7, cur={"strike": [6]} | ({"deflect": [deflect]} if deflect else {})
    )
    assert f"shield takes {damage} damage" in fight.log()


def test_a_smashed_shield_takes_its_skill_with_it_and_there_must_be_one():
    fight = Melee(ann(weapons="Maul 5d6 bashing"), cur(**ARMED)).strike("strike-shield", attack=15, damage=25)
    assert fight["Cur"]["defense"] == 13
    fight.refuses("has no shield", "strike-shield", "Ann", target="Cur")
    Melee(ann(), cur(weapons="")).refuses("holds no weapon", "strike-weapon", "Ann", target="Cur")


@pytest.mark.parametrize(
    ("charging", "mine", "falls", "postures"),
    [(False, 7, "Cur", ("", "prone")), (False, 2, None, ("", "")), (True, 1, "Ann", ("prone", ""))],
)
def test_a_shield_bash_is_might_against_might(charging, mine, falls, postures):
    theirs = 8 if charging else 5  # a margin of 2 either way, so 6 and the die must make 12 + 1
    footing = {falls: {"position": [6]}}
    fight = Melee().strike(
        "shield-bash",
        attack=11,
        fields={"charging": charging},
        might=[mine],
        cur={"might": [theirs]} | footing.get("Cur", {}),
        gm={"difficulty": [1]} if falls else {},
        **footing.get("Ann", {}),
    )
    assert (fight["Ann"]["posture"], fight["Cur"]["posture"]) == postures


@pytest.mark.parametrize(("attack", "posture"), [(12, ""), (13, "knees"), (22, "prone")])
def test_a_trip(attack, posture):
    fight = Melee().strike("trip", attack=attack)
    assert (fight["Cur"]["posture"], fight["Cur"]["minuses"]) == (posture, 0)
    assert not posture or fight.do("stand-up", "Cur").play().values("Cur", "posture", "exhaustion") == ("", 9)


def test_a_trip_voids_a_desperate_dodge():
    fight = (
        Melee().do("desperate-dodge", "Cur").strike("trip", attack=23, cur={"position": [1]}, gm={"difficulty": [1]})
    )
    assert (fight["Cur"]["posture"], "scrambles" in fight.log()) == ("prone", False)


def maneuvered(name, mine=11, *others, **options):
    fight = Melee(ann(), cur(), *others, **options).do("maneuver", "Ann", target="Cur", maneuver=name)
    return fight.play(
        Ann={"position": [mine]}, Cur={"position": [10]} | ({"fumble": [30, 27]} if name == "force-fumble" else {})
    )


def test_bind():
    fight = maneuvered("bind")
    for option in ("parry", "dodge", "desperate-dodge"):
        fight.refuses("is bound", option, "Cur")
    assert (fight.values("Cur", "attack", "defense"), fight.play()["Cur"]["defense"]) == ((5, 15), 20)


def test_a_maneuver_must_win_and_by_as_much_as_the_table_says():
    assert [
        maneuvered("bind", mine, maneuver_margin=margin)["Cur"]["defense"]
        for mine, margin in ((10, 1), (14, 5), (15, 5))
    ] == [20, 20, 15]


def test_fake():
    fight = maneuvered("fake")
    fight.refuses("has been faked", "attack", "Cur", target="Ann")
    assert "against 20:" in fight.do("dodge", "Cur", choice="disengage").strike(attack=5).log()


def test_force_fumble_and_drive():
    assert maneuvered("force-fumble")["Cur"]["posture"] == "prone"
    assert "drives Cur up to 4 yards" in maneuvered("drive", 14).log()


def test_take_position_shuts_the_others_out_until_dislodged():
    fight = (
        Melee(ann(), cur(), cur("Rat", initiative=5))
        .do("attack", "Rat", target="Ann")
        .do("maneuver", "Ann", target="Cur", maneuver="take-position")
    )
    fight.play(Ann={"position": [11]}, Rat={"position": [10]}).refuses(
        "only one opponent", "attack", "Rat", target="Ann"
    )
    fight.do("maneuver", "Cur", target="Ann", maneuver="drive").play(Cur={"position": [11]}, Ann={"position": [10]})
    assert fight.do("attack", "Rat", target="Ann")["Rat"]["declared"] == ["attack"]
    Melee().do("battlefield", open=True).refuses(
        "ground is open", "maneuver", "Ann", target="Cur", maneuver="take-position"
    )


def test_a_flourish_after_a_miss_fakes_and_binds_and_may_swing():
    def flourished(cur_rolls, **rolls):
        fight = (
            Melee(ann(skills="Flourish 2"), cur(style="Weapon 1"))
            .do("attack", "Cur", target="Ann")
            .do("flourish", "Ann", target="Cur")
        )
        return fight.play(Ann=rolls, Cur=cur_rolls)

    fight = flourished({"attack": [5], "flourish": [10]}, flourish=[9], strike=[2], **MISS)  # 9 + 10 against 10 + 8
    assert (fight["Cur"]["defense"], "Ann attacks" in fight.log()) == (15, True)
    fight.refuses("has been faked", "attack", "Cur", target="Ann")
    assert flourished({"attack": [6], "damage": 2}, strike=[3])["Cur"]["defense"] == 20


def grappled():
    return Melee(ann(weapons="Mace, Dagger", skills="Close Combat 2"), cur(**ARMED)).strike("grab", attack=13)


def test_in_close_combat_only_fists_and_daggers_and_no_defenses():
    fight = grappled()
    assert (fight["Ann"]["attack"], fight["Cur"]["defense"]) == (8, 18)
    fight.refuses("Only fists and daggers", "attack", "Ann", target="Cur", weapon="Mace")
    fight.refuses("not possible in close combat", "parry", "Cur")
    assert fight.strike(attack=11, **wounding([5])).values("Cur", "wound_levels") == ([1],)


def test_wrestling_to_the_ground_a_pin_and_breaking_free():
    def wrestle(who, choice, other):
        return fight.do("wrestle", who, choice=choice).play(**{who: {"might": [6]}, other: {"might": [5]}})

    fight = grappled()
    fight.refuses("on the ground", "wrestle", "Ann", choice="pin")
    assert wrestle("Ann", "ground", "Cur")["Cur"]["posture"] == "prone"
    wrestle("Ann", "pin", "Cur").refuses("is pinned", "attack", "Cur", target="Ann")
    assert wrestle("Cur", "free", "Ann").values("Ann", "close_combat", "exhaustion") == (False, 7)


def test_surrender_flight_and_an_improvised_deed():
    assert Melee().do("surrender", "Cur").play().values("Cur", "out", "fate") == (True, "surrendered")
    assert Melee().do("move", "Cur", choice="flee", run=True).play()["Cur"]["fate"] == "fled"
    fight = Melee().do("improvise", "Cur", note="Swings on the rope", rating="Might", difficulty=5, cost=2)
    fight.play(Cur={"roll-off": [20, 10, 3]}, GM={"difficulty": [20, 4]})
    assert (fight["Cur"]["exhaustion"], "Made by 10" in fight.log()) == (8, True)


def test_the_weapon_comes_back_to_hand_after_close_combat():
    fight = Melee().strike("grab", attack=19).do("attack", "Cur", target="Ann").do("wrestle", "Ann", choice="free")
    fight.play(Ann={"might": [9]}, Cur={"might": [1], "attack": [2]})
    assert fight.values("Cur", "close_combat", "in_hand") == (False, "Club")


def test_a_grabbed_archer_punches_at_no_range_and_a_parry_is_lost_inside():
    fight = Melee(ann(), cur(weapons="Longbow")).do("attack", "Cur", target="Ann", distance=10)
    fight.strike("grab", attack=19, fields={"parry": True}, cur={"attack": [2]})
    assert "2 + Coordination 6 = 8 | against 16: Speed 6 + close combat 12 − Grab 2 |" in fight.log()


def test_close_combat_brings_the_hidden_into_sight():
    fight = Melee(ann(), cur("Zed", hidden=True)).do("grab", "Zed", target="Ann", stay_hidden=True).play(Zed=HIT)
    assert "Zed and Ann are in close combat" in fight.log(PUBLIC)


def test_only_the_gm_improvises_exhaustion_back():
    fight = Melee()
    fight.refuses("from 0", "improvise", "Ann", by=fight.seat("Ann"), note="Breathe", cost=-2)


def test_a_maneuver_works_with_a_bow_in_hand():
    fight = Melee(ann(weapons="Longbow"), cur()).do("maneuver", "Ann", target="Cur", maneuver="bind")
    assert fight.play(Ann=WINS, Cur=LOSES)["Cur"]["defense"] == 15


def test_a_shield_bash_gets_past_extra_effort():
    fight = Melee().do("attack", "Cur", target="Ann", effort_defense=2)
    assert "against 20:" in fight.strike("shield-bash", attack=6, cur={"attack": [6]}).log()


def test_a_kick_gets_nothing_from_the_rapier():
    fight = Melee(hero("Ann", coordination=8, weapons="Rapier", style="Weapon 3"), cur())
    assert fight.tally("trip", "Ann", target="Cur").startswith("Attack 6 ")  # 8 − 2


def test_a_parry_takes_up_a_melee_weapon():
    fight = Melee(ann(weapons="Longbow, Rapier"), cur()).do("guard", "Cur").do("parry", "Ann", weapon="Rapier")
    assert fight["Ann"]["in_hand"] == "Rapier"


def test_a_kick_needs_no_weapon():
    fight = Melee(ann(initiative=5), cur()).do("trip", "Ann", target="Cur").do("strike-weapon", "Cur", target="Ann")
    fight.play(Cur={"attack": [25], "strike": [3], "disarm": WIN}, Ann={"disarm": LOSE, "attack": [29]})
    assert fight["Cur"]["posture"]


def test_an_opponent_who_is_not_faced_cannot_be_deflected():
    fight = Melee(ann(), cur(), cur("Imp")).do("attack", "Ann", target="Cur", deflect=True)
    fight.do("guard", "Cur").do("strike-weapon", "Imp", target="Ann")
    fight.play(
        {"Ann": {"facing": 1}}, Ann={"attack": [2], "disarm": LOSE}, Imp={"attack": [15], "strike": [3], "disarm": WIN}
    )
    assert fight["Ann"]["in_hand"] == "Fist or kick"


def test_a_close_waits_for_a_return_swing_which_can_stop_it():
    fight = Melee().do("parry", "Cur", target="Ann").do("close", "Ann", target="Cur")
    fight.play(Cur={"strike": [1], "attack": [6 + 1], **wounding([4, 4])}, Ann={"attack": [29]})
    assert (fight["Ann"]["wound_levels"], fight["Ann"]["close_combat"]) == ([1], False)


def test_the_faked_cannot_act_against_the_faker_by_naming_nobody():
    fight = (
        Melee()
        .do("attack", "Cur", target="Ann")
        .play(Cur={"attack": [2]})
        .do("maneuver", "Cur", target="Ann", maneuver="fake")
    )
    fight.play(Cur={"position": WIN}, Ann={"position": LOSE})
    assert "Faked" in str(fight.do("parry", "Ann", maneuver="bind").play().json()["count"])
