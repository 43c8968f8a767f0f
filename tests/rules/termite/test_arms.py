"""Melee, ranged and unarmed combat."""

import pytest

from tests.support.fights import hero
from tests.support.termite import BARE_HIT, MISS, Conflict, ann, cur


@pytest.mark.parametrize(("qualities", "own"), [("", 5), ("Defender", 8)])
def test_defending_another(qualities, own):
    fight = Conflict(ann(qualities=qualities), hero("Bo"), cur()).do("defend", "Ann", target="Bo")
    assert (fight["Ann"]["defense"], fight["Bo"]["defense"]) == (own, 15)
    assert fight.skip(2).do("move", "Ann", distance=2)["Bo"]["defense"] == 10


@pytest.mark.parametrize(("face", "defence"), [(9, 15), (13, 10)])
def test_getting_between_two_who_fight_is_a_contest(face, defence):
    fight = Conflict(cur(), ann(), hero("Bo")).strike(MISS, actor="Cur", target="Bo")
    assert (
        fight.do("defend", "Ann", target="Bo", rolls={"Ann": {"contest": [face]}, "Cur": {"contest": [10]}})["Bo"][
            "defense"
        ]
        == defence
    )


def test_interposing_doubles_the_penalty_for_repeated_attacks():
    fight = (
        Conflict(ann(defence=20), cur(attacks=2), hero("Bo"))
        .do("defend", "Ann", target="Bo")
        .do("orders", "Ann", interpose="always")
    )
    fight.strike(MISS, actor="Cur", target="Bo").strike(9, 4, actor="Cur", target="Bo")  # 20 − 5 − 4
    assert (fight["Ann"]["health"], fight["Bo"]["health"]) == (11, 15)


def test_evaluating_builds_to_three_and_is_lost_to_an_attack():
    fight = Conflict()
    assert [fight.do("evaluate", "Ann", target="Cur").skip().needs() for _ in range(4)] == [11, 12, 13, 13]
    assert fight.do("evaluate", "Ann", target="Cur").strike(MISS, actor="Cur").needs() == 10
    fight.refuses("engaged", "evaluate", "Ann", target="Cur")


@pytest.mark.parametrize(("face", "defence"), [(10, 14), (11, 9)])
def test_an_obstacle_taken_on_the_move(face, defence):
    fight = Conflict(cur(), ann()).strike(MISS, actor="Cur").do("move", "Ann", target="Cur")
    assert fight.do("position", "Ann", obstacle=4, rolls={"Ann": {"footing": [face]}})["Ann"]["defense"] == defence


def shielded(**lines):
    return cur(**{"shield": "Hide and wood", "skills": "Shield 3", "defence": 7} | lines)


def test_a_slung_shield_gives_one_and_only_a_buckler_is_dropped_for_free():
    fight = Conflict(shielded(), ann()).do("shield", "Cur", place="slung")
    assert (fight["Cur"]["defense"], fight.turn) == (8, "Ann")
    assert Conflict(shielded(shield="Buckler"), ann()).do("shield", "Cur", place="discarded").turn == "Cur"


@pytest.mark.parametrize(("face", "defence"), [(7, 10), (8, 7)])
def test_a_shield_takes_a_hit_and_may_be_repaired(face, defence):
    fight = Conflict(ann(), shielded()).do("orders", "Cur", shield="always").strike(BARE_HIT, 6)
    assert fight.values("Cur", "health", "defense") == (15, 7)
    assert (
        fight.do("end-fight").do("repair", "Cur", target=["Cur"], rolls={"Cur": {"test": [face]}})["Cur"]["defense"]
        == defence
    )


def test_hiding_behind_a_shield_from_an_area_effect():
    fight = Conflict(ann(), shielded())
    fight.do(
        "area",
        target=["Cur"],
        amount=9,
        success="halves",
        choices={"Cur": {"shield": True}},
        rolls={"Cur": {"avoid": [12]}},
    )
    assert (fight["Cur"]["health"], fight.skip().turn) == (11, "Ann")


@pytest.mark.parametrize(("mighty", "blows"), [(3, 1), (2, 4)])
def test_a_mighty_weapon_wears_a_shield_down(mighty, blows):
    fight, defences = Conflict(ann(weapons=f"Maul d6 (mighty {mighty})"), shielded()), []
    for _ in range(blows):
        defences.append(fight.strike(MISS).skip()["Cur"]["defense"])
    assert defences == [10] * (blows - 1) + [7]


@pytest.mark.parametrize(("face", "armour", "health"), [(13, 4, 13), (14, 4, 15), (13, 5, 15), (10, 4, 13)])
def test_mighty_is_a_floor_on_damage(face, armour, health):
    fight = Conflict(ann(weapons="Maul d6 (mighty 2)"), cur(armour=armour))
    assert fight.strike(face, 1 if face == 10 else None)["Cur"]["health"] == health


def test_fragile_keen_sacred_and_unbalanced():
    assert (
        Conflict(ann(weapons="Club"), cur()).strike(20, rolls={"Ann": {"fumble": [16]}})["Ann"]["in_hand"] == "Unarmed"
    )
    fight = Conflict(ann(weapons="Axe"), cur(armour=5)).strike(BARE_HIT, 4)
    assert (fight["Cur"]["health"], fight["Ann"]["defense"], fight.skip()["Ann"]["defense"]) == (15 - (7 - 2), 10, 11)
    assert Conflict(ann(), cur(qualities="Immaterial")).strike(BARE_HIT)["Cur"]["health"] == 15
    assert (
        Conflict(ann(weapons="Cudgel d6 (sacred)"), cur(qualities="Immaterial")).strike(BARE_HIT, 4)["Cur"]["health"]
        == 11
    )


@pytest.mark.parametrize(("option", "needs"), [(True, 7), (False, 10)])
def test_length(option, needs):
    assert (
        Conflict(ann(weapons="Horn knife"), cur(weapons="Pole d6 (very-long)"), weapon_length=option).needs() == needs
    )


def test_mounts_and_vehicles():
    fight = Conflict(
        ann(weapons="Spear", skills="Spear 4, Riding 1", mount="Krakath (Agility 12, Movement 6, Physical 20)"), cur()
    )
    assert (fight.needs(), fight.note("attack", "Ann", target="Cur"), fight["Ann"]["range"]) == (11, "1d6+7", 18)
    assert fight.needs("Cur") == 10 - 3 - 1 - 1  # the spear's Defence and length, and the height
    assert Conflict(ann(skills="Cudgel 4"), cur()).do("position", "Ann", driving=2).needs() == 12


def archer(weapons="Bow", **lines):
    return ann(**{"weapons": weapons, "skills": "Bow 1, Thrown 1", "attack": 14} | lines)


@pytest.mark.parametrize(
    ("distance", "needs", "damage"),
    [(9, 15, "1d8+2"), (10, 14, "1d8+2"), (49, 11, "1d8+2"), (50, 10, "1d8+1"), (100, 5, "1d8")],
)
def test_range_increments(distance, needs, damage):
    fight = Conflict(archer(), cur())
    assert (fight.needs(distance=distance), fight.note("attack", "Ann", target="Cur", distance=distance)) == (
        needs,
        damage,
    )


def test_aiming_stops_at_accuracy_and_is_lost_with_the_target():
    fight = Conflict(archer(), cur())
    assert [fight.do("aim", "Ann", target="Cur").skip().needs() for _ in range(4)] == [16, 17, 18, 18]
    assert fight.do("hide", target=["Cur"]).do("reveal", target=["Cur"]).needs() == 15


@pytest.mark.parametrize(
    ("weapon", "behind", "needs"), [("Bow", False, 12), ("Javelin", False, 10), ("Javelin", True, 19)]
)
def test_what_can_be_parried_or_blocked(weapon, behind, needs):
    target = cur(weapons="Bronze sword", shield="Hide and wood", skills="Parry 2, Shield 3")
    assert Conflict(archer(weapon), target).needs(behind=behind) == needs


@pytest.mark.parametrize(
    ("fields", "needs"), [({"light": "brilliance"}, 17), ({"light": "poor light"}, 14), ({"weather": "dust storm"}, 12)]
)
def test_difficult_shots(fields, needs):
    assert Conflict(archer(), cur()).do("battlefield", **fields).needs() == needs


def test_fast_and_large_targets_and_stance_out_of_range():
    assert Conflict(archer(), cur(size=2)).do("position", "Cur", galloping=True).needs() == 14
    assert Conflict(archer(qualities="Warrior", level=2), cur()).do("stance", "Ann", attack=2).needs(distance=5) == 15


def test_stringing_and_reloading():
    fight = Conflict(archer("Bow (unstrung)", skills=""), cur())
    fight.refuses("strung first", "attack", "Ann", target="Cur")
    fight.do("string", "Ann", rolls={"Ann": {"test": [10]}}).skip().refuses("reloaded", "attack", "Ann", target="Cur")
    fight.do("reload", "Ann").skip().strike(MISS).skip().refuses("reloaded", "attack", "Ann", target="Cur")


def test_ammunition_runs_out_and_some_is_found():
    fight = Conflict(archer(ammunition=3), cur(), ammunition=True)
    for _ in range(3):
        fight.strike(MISS).skip()
    fight.refuses("nothing left", "attack", "Ann", target="Cur")
    assert fight.do("end-fight").do("search", "Ann", rolls={"Ann": {"test": [10]}})["Ann"]["ammunition"] == 2


def test_a_blow_needs_reach_and_a_weapon_in_hand():
    fight = Conflict(archer("Bow, Club"), cur())
    fight.refuses("not in hand", "attack", "Ann", target="Cur", weapon="Club")
    fight.strike(MISS, distance=7).refuses("7 Legats away", "attack", "Cur", target="Ann")
    assert fight.skip().do("ready", "Ann", weapon="Club")["Ann"]["in_hand"] == "Club"


def wrestler(**lines):
    return ann(**{"weapons": "", "skills": "Wrestle 2", "attack": 8, "physical": 15} | lines)


@pytest.mark.parametrize(
    ("kind", "health", "stun", "defence"),
    [("standard", 14, 2, 10), ("lethal", 12, 0, 10), ("power", 11, 0, 9), ("stunning", 15, 3, 10)],
)
def test_unarmed_attacks(kind, health, stun, defence):
    fight = Conflict(wrestler(), cur(weapons="")).strike(BARE_HIT, type=kind)
    assert (*fight.values("Cur", "health", "stun"), fight["Ann"]["defense"]) == (health, stun, defence)


def test_only_a_wrestler_has_the_choice_and_the_unarmed_suffer_against_weapons():
    fight = Conflict(wrestler(skills=""), cur())
    fight.refuses("Wrestle skill", "attack", "Ann", target="Cur", type="lethal")
    assert fight.needs("Cur") == 12


def test_a_sting_does_one_and_envenoms():
    fight = Conflict(ann(weapons="Stinger d6 (natural, sting)"), cur(weapons="", armour=2)).strike(BARE_HIT, 6)
    assert (fight["Cur"]["health"], "envenomed" in fight["Cur"]["tags"]) == (14, True)


def grappled(**lines):
    return Conflict(wrestler(**lines), cur(weapons=""), hero("Bo")).strike(BARE_HIT, type="grapple")


def test_a_grapple_hampers_against_others_until_a_blow_breaks_it():
    fight = grappled()
    assert (fight["Cur"]["defense"], fight.needs("Cur", target="Bo"), fight.needs("Cur")) == (6, 6, 10)
    assert fight.strike(BARE_HIT, actor="Cur")["Cur"]["defense"] == 10


@pytest.mark.parametrize(("choice", "key", "value"), [("down", "prone", True), ("crush", "fatigue", 3)])
def test_working_a_grapple(choice, key, value):
    fight = grappled(qualities="Constrictor").skip(2)
    assert (
        fight.do("control", "Ann", choice=choice, rolls={"Ann": {"contest": [15]}, "Cur": {"contest": [11]}})["Cur"][
            key
        ]
        == value
    )
