"""The attack roll, damage, wounds and fumbles."""

from fractions import Fraction

import pytest

from tests.support.fights import hero
from tests.support.world_of_empire import Melee, ann, cur, wounding


@pytest.mark.parametrize(
    ("faces", "levels"),
    [([12], []), ([13], [1]), ([21], [1]), ([22], [2]), ([30, 11], [2]), ([30, 12], [3]), ([30, 20, 10, 10, 9], [3])],
)
def test_against_twenty_two_a_total_of_32_is_a_level_more_and_52_two(faces, levels):
    fight = Melee(ann(), cur(defense=22)).strike(attack=faces, **wounding(5) if levels else {})
    assert fight["Cur"]["wound_levels"] == levels


def test_a_thirty_is_no_sure_hit():
    assert "Miss" in Melee(ann(), cur(defense=41)).strike(attack=[30, 1]).log()


@pytest.mark.parametrize(
    ("damage", "attack", "levels"), [(10, 15, [2]), (10, 20, [3]), (9, 15, [1]), (5, 15, []), (3, 20, [1]), (2, 20, [])]
)
def test_damage_past_armor_is_counted_in_quarters_of_resistance(damage, attack, levels):
    rolls = wounding(damage) if levels else {"damage": damage}
    assert (
        Melee(ann(), cur(damage_resistance=15, protection=2)).strike(attack=attack, **rolls)["Cur"]["wound_levels"]
        == levels
    )


def test_the_odds_count_fumbles_and_the_open_end():
    odds = Melee().preview("attack", "Ann", target="Cur").odds  # 11 hits, 20 is a level more, and 30 then 10 is two
    assert [Fraction(it.ways, it.out_of) for it in odds] == [
        Fraction(10, 30),
        Fraction(9, 30),
        Fraction(209, 600),
        Fraction(11, 600),
    ]
    easy = Melee(ann(attack=60), cur()).preview("attack", "Ann", target="Cur", effort_attack=2).odds
    assert [Fraction(it.ways, it.out_of) for it in easy] == [Fraction(3, 30), 0, 0, Fraction(27, 30)]


@pytest.mark.parametrize(
    ("face", "location", "minuses", "bleeding"),
    [
        (4, "lower leg", 2, 1), (5, "upper leg", 2, 1), (13, "stomach", 3, 1), (18, "chest", 3, 1),
        (19, "lower arm", 2, 1),
        (24, "upper arm", 2, 1), (27, "shoulder", 2, 1), (28, "neck", 4, 2), (29, "face", 4, 1), (30, "head", 4, 1),
    ],
)  # fmt: skip
def test_a_level_two_cut_by_location(face, location, minuses, bleeding):
    fight = Melee().strike(attack=15, damage=10, location=[face])
    assert fight.values("Cur", "wound_locations", "minuses", "bleeding") == ([location], minuses, bleeding)


@pytest.mark.parametrize(
    ("aim", "penalty"),
    [
        ("head", 10), ("face", 12), ("neck", 12), ("head and neck", 8), ("shoulder", 6), ("chest", 4), ("stomach", 4),
        ("torso", 2), ("tail", 6), ("upper arm", 6), ("lower arm", 6), ("arm", 4), ("upper leg", 4), ("lower leg", 4),
        ("leg", 2), ("wing", 4), ("low", 2), ("high", 2),
    ],
)  # fmt: skip
def test_aiming(aim, penalty):
    expected = f"Attack {20 - penalty} · Defense 20 · Exhaustion 1 · fumble on 2 or less"
    assert Melee(ann(attack=20), cur()).tally("attack", "Ann", aim=aim) == expected


def test_an_aimed_blow_lands_there_or_is_rolled_within_its_region_and_a_bare_spot_has_no_armor():
    armored = (ann(), cur(protection=9))
    assert Melee(*armored).strike(attack=25, fields={"aim": "wing", "bare": True}, damage=5).values(
        "Cur", "wound_locations", "wound_levels"
    ) == (["wing"], [2])
    assert Melee().strike(attack=15, fields={"aim": "leg"}, damage=5, location=[15, 3])["Cur"]["wound_locations"] == [
        "lower leg"
    ]
    Melee().refuses("by aiming", "attack", "Ann", target="Cur", bare=True)


def wounded(level, location, side="right", rolls=None, **lines):
    return Melee(ann(), cur(**lines)).do(
        "damage", target=["Cur"], level=level, location=location, side=side, rolls=rolls
    )


@pytest.mark.parametrize(("face", "fate"), [(15, "dead"), (16, "")])
def test_a_vital_wound_may_kill_at_once(face, fate):
    assert wounded(4, "head", rolls={"Cur": {"kill": [face]}})["Cur"]["fate"] == fate
    assert wounded(12, "neck")["Cur"]["fate"] == "dead"


def test_one_disabled_leg_hinders_and_two_fell():
    fight = wounded(4, "upper leg")
    assert fight.values("Cur", "attack", "defense", "initiative") == (10 - 6 - 1, 18, 8)
    assert fight.do("damage", target=["Cur"], level=4, location="lower leg", side="left")["Cur"]["posture"] == "prone"
    fight.refuses("two disabled legs", "stand-up", "Cur")


def test_a_disabled_arm_drops_what_it_holds():
    armed = {"weapons": "Mace", "shield": "Buckler"}
    assert wounded(4, "upper arm", **armed)["Cur"]["in_hand"] == "Fist or kick"
    assert wounded(4, "shoulder", "left", **armed).values("Cur", "in_hand", "defense") == ("Mace", 19)
    assert wounded(3, "upper arm", **armed)["Cur"]["in_hand"] == "Mace"


def fumbled(face, *others, choices=None, **rolls):
    fight = Melee(ann(attack=50, weapons="Broadsword"), cur(), *others)
    return fight.strike(attack=1, fumble=[face], choices=choices, **rolls)


def test_a_fumble_misses_and_every_five_minuses_widen_it():
    assert fumbled(27).values("Cur", "minuses") == (0,)
    fight = Melee().do("adjust", target="Cur", minuses=10)
    assert [fight.play(Cur={"fumble": faces})["Cur"]["posture"] for faces in ([4], [3, 24])] == ["", "knees"]


@pytest.mark.parametrize(
    ("face", "rolls", "values"),
    [
        (8, {}, {"attack": 48, "defense": 18}), (9, {}, {"attack": 50, "defense": 15}), (17, {}, {"exhaustion": 7}),
        (21, {}, {"in_hand": "Fist or kick"}), (26, {}, {"posture": "knees"}), (27, {}, {"posture": "prone"}),
        (29, {}, {"posture": "prone"}), (30, {"location": [15]}, {"wound_levels": [1]}),
    ],
)  # fmt: skip
def test_the_fumble_chart(face, rolls, values):
    after = fumbled(face, **rolls)["Ann"]
    assert {name: after[name] for name in values} == values


def test_what_a_fumble_leaves_lasts_one_round():
    fight = fumbled(18)
    fight.refuses("grip has slipped", "attack", "Ann", target="Cur")
    assert ("attack" in fight.play().allowed("Ann"), fumbled(1).play()["Ann"]["defense"]) == (True, 20)


def test_a_dropped_weapon_takes_a_round_to_pick_up():
    fight = fumbled(21)
    fight.refuses("picked up", "attack", "Ann", target="Cur", weapon="Broadsword")
    assert fight.do("pick-up", "Ann").play()["Ann"]["in_hand"] == "Broadsword"


def test_a_weapon_is_damaged_until_it_breaks():
    fight = fumbled(28, damage=[6])
    assert (fight["Ann"]["in_hand"], fight.strike(attack=1, fumble=[28], damage=[6])["Ann"]["in_hand"]) == (
        "Broadsword",
        "Fist or kick",
    )


def test_a_fumble_can_hit_the_nearest_ally():
    allies = [hero(name, damage_resistance=20, pain_level=99) for name in ("Bo", "Cy")]
    fight = fumbled(29, *allies, choices={"GM": {"ally": "Cy"}}, **wounding(4))
    assert (fight["Bo"]["wound_levels"], fight["Cy"]["wound_levels"]) == ([], [1])


def test_a_thrown_weapon_leaves_the_hand():
    fight = Melee(ann(weapons="Thrown knife, Mace, Thrown knife"), cur())
    assert fight.strike(attack=2, fields={"distance": 5})["Ann"]["in_hand"] == "Thrown knife 2"
    fight.refuses("picked up", "attack", "Ann", target="Cur", weapon="Thrown knife")


def test_the_table_hears_of_a_blow_at_a_bare_spot():
    fight = Melee().strike(attack=20, fields={"aim": "chest", "bare": True}, damage=[1, 1])
    assert fight.log().count("at a spot with no armor") == 2


def test_an_effect_on_damage_reaches_missiles():
    fight = Melee(ann(weapons="Sling 1d6 bashing (range 2)"), cur()).do(
        "effect", target=["Ann"], name="Blessed", damage=5
    )
    assert "1d6+5" in fight.note("attack", "Ann", target="Cur")
