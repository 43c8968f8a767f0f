"""Everyone moves 4 yards unless a test says otherwise."""

import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.space import positions
from rules.core.views.offers import form
from tests.support.fights import Fight, foe, hero
from tests.support.jousts import seeded
from tests.support.sifrp import dealt, duel, has, pool, swing, warning

MISS = 3


def apart(fight, one="Ann", other="Cur"):
    state = fight.table.fight
    return positions.distance(state, state.find(one, GM), state.find(other, GM))


def facing(distance, abilities="", weapons="Mace", *, cur=None, others=(), options=None, **lines):
    ann, foes = hero("Ann", abilities, weapons=weapons, **lines), [foe("Cur", health=99, **cur or {}), *others]
    return Fight(ann, *foes, **options or {}).do("battlefield", distance=distance).begin()


@pytest.mark.parametrize(("weapon", "distance", "left"), [("Mace", 4, 0), ("Halberd (Reach)", 5, 3)])
def test_an_attack_pays_for_its_move_and_stops_at_the_weapons_reach(weapon, distance, left):
    fight = facing(distance, "Fighting 2 (Pole-Arms 1B)", weapon)
    assert f"after a Move of {distance - left} yards" in english(fight.preview("attack", "Ann", target="Cur").note)
    assert (apart(swing(fight, MISS)), fight.turn) == (left, "Cur")


@pytest.mark.parametrize("action", ["attack", "cautious-attack", "grab", "knockdown", "maneuver", "smash-weapon"])
def test_a_lesser_action_reaches_no_farther_than_one_move(action):
    fight = facing(5, cur={"weapons": "Mace"}, options={"smash_weapons": True})
    fight.refuses("Cur is 5 yards away", action, "Ann", target="Cur")
    shown = form(fight.table, GM, action, "Ann", {"target": "Cur"})
    assert "5 yards" in english(shown.preview.warning)
    assert shown.preview.odds == shown.targets[0].odds == []


@pytest.mark.parametrize("action", ["reckless-attack", "two-weapon-attack", "disarm"])
def test_a_greater_action_moves_only_with_a_bought_action(action):
    fight = facing(2, cur={"weapons": "Mace"})
    fight.refuses("2 yards away", action, "Ann", target="Cur")
    fight.do("fatigue", "Ann", use="action")
    assert (
        apart(fight.do(action, "Ann", target="Cur", rolls={"Ann": {action if action == "disarm" else "attack": 6}}))
        == 0
    )


@pytest.mark.parametrize("action", ["divided-attack", "sweep", "trample"])
def test_every_target_must_be_in_reach(action):
    lines = {"benefits": "Pole-Arm Fighter I", "mount": "Destrier", "options": {"free_control": True}}
    fight = duel("Fighting 4", "Halberd", others=[foe("Rat", weapons="Sling")], **lines).do("end-turn").do("end-turn")
    swing(fight, MISS, actor="Rat", target="Ann", distance=13).do("end-turn")
    fight.refuses("Rat is 13 yards away", action, "Ann", target=["Cur", "Rat"])
    assert fight.preview(action, "Ann", target=["Cur", "Rat"]).odds == []


def test_a_trample_rides_twice_the_steeds_movement():
    assert apart(facing(12, mount="Destrier").do("trample", "Ann", target=["Cur"], dice=MISS)) == 0


@pytest.mark.parametrize(
    ("action", "typed", "lines"), [("trample", 4, {"mount": "Destrier"}), ("divided-attack", 0, {})]
)
def test_a_typed_distance_leaves_the_known_distance_of_later_targets(action, typed, lines):
    fight, fields = facing(40, others=[foe("Imp")], **lines), {"target": ["Cur", "Imp"], "distance": typed}
    assert "Imp is 40 yards away" in english(fight.preview(action, "Ann", **fields).warning)
    fight.refuses("Imp is 40 yards away", action, "Ann", **fields)


def test_a_typed_distance_holds_for_later_targets_whose_distance_is_unknown():
    fight = Fight(hero("Ann", weapons="Hunting Bow"), foe("Cur"), foe("Imp"), die=lambda sides: 1).begin()
    fight.do("divided-attack", "Ann", target=["Cur", "Imp"], distance=30)
    assert (apart(fight), apart(fight, other="Imp")) == (30, 30)


def test_a_typed_distance_holds_and_is_logged():
    fight = swing(facing(40), MISS, distance=0)
    assert ("Ann is 0 yards from Cur, as typed" in fight.log(), apart(fight), fight.turn) == (True, 0, "Ann")


def test_a_shot_gives_no_distance_that_nobody_knew():
    assert apart(swing(duel(weapons="Sling"), MISS)) is None


def test_the_preview_counts_what_the_move_changes():
    assert pool(facing(4), weapon="Fist") == (2, 2)
    assert pool(facing(4, weapons="Mace, Club"), weapon="Club") == (2, 1)  # drawn on the way
    assert swing(facing(4, weapons="Mace, Club"), [6, 6], weapon="Club").last_roll()["total"] == 6
    assert pool(facing(4).do("quality", kind="high", target=["Ann"])) == (2, 2)
    assert "on the move +2" in english(facing(4).preview("knockdown", "Ann", target="Cur").tally)
    assert (dealt(facing(0, mount="Destrier"), 6), dealt(facing(6, mount="Destrier"), 6)) == (2 + 2, 2)


def test_rough_ground_shortens_the_move():
    assert "3 yards away" in warning(facing(3).do("battlefield", treacherous=1), "attack", target="Cur")


def test_the_move_draws_free_attacks_and_leaves_cover():
    fight = duel(others=[foe("Rat", weapons="Mace")], options={"free_attacks": "passive"})
    swing(fight, MISS, target="Rat").do("end-round").do("quality", kind="obstacle", target=["Ann"])
    swing(fight, MISS, distance=4)
    assert ("Rat has a free attack on Ann" in fight.log(), fight["Ann"]["defense"], apart(fight, other="Rat")) == (
        True,
        6,
        4,
    )


def test_a_helper_must_reach_the_allys_foe():
    fight = facing(8, others=[hero("Bo")]).do("charge", "Ann", target="Cur", rolls={"Ann": {"attack": MISS}})
    fight.do("end-turn").refuses("Cur is 8 yards away", "assist", "Bo", target="Ann")


def test_a_charger_who_is_impaled_strikes_no_blow():
    fight = facing(8, "Fighting 4 (Spears 1B)", "Boar Spear").do("counterattack", "Ann")
    rolls = {"Ann": {"attack": 16, "impale": 9}}
    fight.do("charge", "Cur", target="Ann", rolls=rolls, choices={"Ann": {"counterattack": True}})
    assert has(fight, "Cur", "impaled")
    assert "Cur is stopped short" in fight.log()


@pytest.mark.parametrize("action", ["attack", "charge"])
def test_a_correction_does_not_take_back_a_blow_struck_after_a_move(action):
    fight = duel(cur={"weapons": "Mace"}, live=True).do("end-turn")
    swing(fight, 6, action, "Cur", "Ann", distance=4)
    fight.do("adjust", target="Cur", health=0).do("answer", choices={"Ann": {"harm": {}}})
    assert fight["Ann"]["health"] == (4 if action == "attack" else 2)


def test_a_charger_no_longer_counts_as_sprinting():
    fight = facing(24).do("end-turn").do("sprint", "Cur", target="Ann").do("counterattack", "Ann")
    rolls = {"Ann": {"attack": [2, 2]}, "Cur": {"attack": MISS}}
    fight.do("charge", "Cur", target="Ann", rolls=rolls, choices={"Ann": {"counterattack": True}})
    assert "moving target" not in fight.log()


@pytest.mark.parametrize("weapon", ["Spear (thrown)", "Net"])
def test_a_weapon_that_is_only_thrown_stays_where_it_fell_too(weapon):
    fight = swing(duel("Marksmanship 3", weapon), MISS, distance=9).do("end-round")
    fight.refuses("lies 9 yards away", "attack", "Ann", target="Cur")


def test_autoplay_closes_forty_yards_while_the_archer_shoots():
    fight = Fight(hero("Ann", weapons="Hunting Bow", health=99), foe("Cur", weapons="Mace", health=99), die=seeded(1))
    fight.do("battlefield", distance=40).begin()
    distances = [apart(fight.do("autoplay").do("autoplay")) for _ in range(3)]
    assert distances == [40 - 16, 24 - 16, 0]  # two sprints and a charge
    assert (fight.log().count("Cur · Hunting Bow"), fight.log().count("Ann · Mace")) == (3, 1)


def test_every_move_away_adds_to_the_distance():
    fight = swing(duel(), [1, 1]).do("move", "Ann").do("end-turn").do("move", "Ann").do("move", "Ann")
    assert list(fight.table.fight.distances[fight["Ann"]["id"]].values()) == [12]


def test_a_walk_or_a_plain_attack_does_not_catch_someone_who_flees():
    fight = duel().do("flee", "Ann").do("move", "Cur", target="Ann")
    fight.refuses("adjacent", "attack", "Cur", target="Ann")
    assert fight.do("end-turn")["Ann"]["out"]


@pytest.mark.parametrize("action", ["attack", "knockdown"])
def test_eighty_yards_are_not_closed_for_nothing(action):
    fight = swing(duel(cur={"weapons": "Longbow"}).do("end-turn"), [1, 1], actor="Cur", target="Ann", distance=80)
    fight.do("end-turn").refuses("adjacent", action, "Ann", target="Cur")


def test_the_prone_do_not_close():
    fight = swing(duel().do("fall-down", "Ann"), [1, 1], distance=0).do("move", "Cur").do("end-turn")
    assert "adjacent" in warning(fight, "attack", target="Cur")


def test_a_weapon_stays_where_it_fell():
    fight = duel(weapons="Longsword").do("drop", "Ann").do("move", "Ann")
    fight.refuses("4 yards away", "interact", "Ann", weapon="Longsword")
    thrown = swing(duel(weapons="Hand Axe, Hand Axe (thrown)"), [1, 1], weapon="Hand Axe (thrown)", distance=10)
    thrown.refuses("10 yards away", "interact", "Ann", weapon="Hand Axe")
