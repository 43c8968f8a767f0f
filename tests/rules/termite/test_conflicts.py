"""Social combat and the other profiles, groups, Quick Combat and battles."""

import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.views.fight_view import view
from rules.core.views.offers import form
from rules.termite.conflicts.quick_combat import advantage
from rules.termite.rolls.tests import contest_odds
from tests.support.fights import foe, hero
from tests.support.termite import BARE_HIT, MISS, Conflict, ann, cur


def debate(*others, conflict="social", **lines):
    speaker = ann(skills="Debate 2", social_weapons="Law code", status=5, wealth=4)
    return Conflict(speaker, cur(**{"status": 6, "wealth": 9} | lines), *others, conflict=conflict)


def test_social_damage_comes_off_status_past_social_armour():
    fight = debate(social_armour="Good name", armour=9).strike(9)
    assert fight.values("Cur", "pool", "health") == (6 - (2 + 2 + 1 - 1), 15)


def test_no_status_left_is_a_social_wound_that_outlasts_the_scene():
    fight = debate(status=4).strike(12)
    assert fight.values("Cur", "fate", "social_wounds") == ("beaten", 1)
    assert fight.do("adjust", target="Cur", player=True).do("end-fight").do("new-fight")["Cur"]["pool"] == 3


def test_shifting_blame():
    assert debate().do("guard", "Ann", status=5, dice=[7])["Ann"]["defense"] == 10 + 2 + 2
    fight = debate(cur("Clerk", status=3, presence=12)).do("guard", "Ann", target="Clerk", dice=[8])
    assert (fight["Ann"]["defense"], fight["Clerk"]["defense"]) == (10 + 1 + 3, 6)


def test_a_concession_is_free_and_words_reach_whoever_withdraws():
    fight = debate().do("concede", "Ann", amount=3)
    assert "needs 11 or less" in fight.do("withdraw", "Ann", rolls={"Cur": {"attack": MISS}}).log()
    debate().refuses("not open", "move", "Ann")


def test_trade_is_for_wealth_without_armour_or_wounds():
    assert debate(conflict="trade", social_armour=3, wealth=4).strike(12).values("Cur", "fate", "social_wounds") == (
        "beaten",
        0,
    )


def test_evidence_adds_to_the_pool_in_court():
    assert debate(conflict="court", evidence=2)["Cur"]["pool"] == 8
    assert debate(evidence=2)["Cur"]["pool"] == 6


def test_an_exhibition_is_for_agility_and_skill_with_unarmed_damage():
    assert Conflict(ann(), cur(skills="Cudgel 3"), conflict="exhibition").strike(7).values("Cur", "pool", "health") == (
        13 - 3,
        15,
    )


@pytest.mark.parametrize(
    ("fields", "judge", "health", "out"),
    [({}, None, 15, False), ({"foul": True}, 13, 14, False), ({"foul": True}, 12, 14, True)],
)
def test_a_wrestling_match_and_its_fouls(fields, judge, health, out):
    fight = Conflict(conflict="wrestling").strike(BARE_HIT, rolls={"GM": {"judge": [judge]}} if judge else {}, **fields)
    assert (*fight.values("Cur", "health", "stun"), fight["Ann"]["out"]) == (health, 1, out)


def test_the_gm_defines_a_conflict():
    fight = Conflict(ann(intelligence=14, presence=15), cur(spirit=12), conflict="custom")
    assert (fight.needs(), fight.strike(12)["Cur"]["pool"]) == (12, 9)


RATS = [f"Rat {number}" for number in range(1, 5)]


def gang(*others, **fields):
    fight = Conflict(ann(attack=18), cur(), cur("Rat", count=4), *others)
    return fight.do("form-group", target=["Cur", *RATS], leader="Cur", vanguard="Cur", **fields)


@pytest.mark.parametrize(
    ("trained", "bonus", "damage", "initiative"), [(True, 8, "1d6+1", 503), (False, 4, "1d6", 499)]
)
def test_group_bonuses(trained, bonus, damage, initiative):
    fight = gang(trained=trained)
    assert (
        fight.needs("Cur"),
        fight.note("attack", "Cur", target="Ann"),
        *fight.values("Cur", "defense", "initiative"),
    ) == (10 + bonus, damage, 10 + bonus, initiative)


def test_members_take_no_turns_and_a_leader_has_a_limit():
    assert gang().skip(2).round == 2
    Conflict(ann(), cur(presence=4), cur("Rat", count=4)).refuses(
        "at most 4", "form-group", target=["Cur", *RATS], leader="Cur"
    )


@pytest.mark.parametrize(("whole", "health"), [(True, 15 - 2), (False, 15 - 6)])
def test_damage_between_groups(whole, health):
    fight = gang(hero("Bo")).do("form-group", target=["Ann", "Bo"], vanguard="Ann", whole=whole)
    assert fight.strike(15, 6)["Cur"]["health"] == health


def passed(health, **rolls):
    return (
        gang()
        .do("adjust", target="Cur", health=health)
        .strike(14, 6, choices={"Cur": {"pass": True}}, rolls={"Cur": rolls})
    )


@pytest.mark.parametrize(
    ("health", "rolls", "lost"), [(6, {}, 1), (5, {"morale": [10]}, 2), (1, {"morale": [11], "command": [10]}, 2)]
)
def test_passing_a_hit_on(health, rolls, lost):
    fight = passed(health, **rolls)
    assert (sum(fight[rat]["out"] for rat in RATS), *fight.values("Cur", "health", "defense")) == (
        lost,
        health,
        14 - lost,
    )


@pytest.mark.parametrize(("face", "health"), [(10, 6), (7, 11), (11, 5), (4, 15)])
def test_a_rout_and_how_hurt_each_member_is(face, health):
    fight = passed(5, morale=[11], command=[11])
    assert all(fight[name]["out"] for name in ("Cur", *RATS))
    assert fight.do("aftermath", target=["Rat 1"], rolls={"Rat 1": {"aftermath": [face]}})["Rat 1"]["health"] == health


def test_combat_strength():
    lines = {
        "level": 2,
        "qualities": "Warrior",
        "armour": 3,
        "md": 1,
        "movement": 2,
        "weapons": "Spear",
        "status": 4,
        "social_weapons": "Blackmail",
    }
    assert Conflict(ann(**lines), cur())["Ann"]["combat_strength"] == 10 + 10 + 2 + 15 + 3 + 2 + 4 + 11 + 6
    assert Conflict(ann(**lines), cur(), double_armour=True)["Ann"]["combat_strength"] == 63 + 3
    assert Conflict(ann(**lines), cur(), conflict="social")["Ann"]["combat_strength"] == 10 + 10 + 4 + 7 + 6
    assert gang()["Cur"]["combat_strength"] == 5 * (41 - 5)


@pytest.mark.parametrize(("most", "bonus"), list(zip((120, 140, 170, 200, 300, 500, 700, 1000), range(8), strict=True)))
def test_each_edge_of_the_advantage_table(most, bonus):
    assert (advantage(most, 100), advantage(most + 1, 100)) == (bonus, bonus + 1)


@pytest.mark.parametrize(
    ("anns", "curs", "more", "total", "result"),
    [
        ([7], [10], {"harm": [3]}, 1, (12, 0, "beaten")),
        ([10], [11], {"harm": [3]}, 2, (10, 0, "beaten")),
        ([7], [11], {"harm": [1]}, 3, (13, 0, "beaten")),
        ([7], [14], {"harm": [2, 3]}, 4, (7, 1, "beaten")),
        ([4], [14], {"harm": [1, 1]}, 5, (12, 1, "beaten")),
        ([4], [17], {"death": [8]}, 6, (0, 2, "down")),
        ([4], [20], {"death": [9]}, 7, (0, 2, "dead")),
        ([10, 4], [10, 20], {}, 8, (-5, 3, "dead")),
    ],
)
def test_each_edge_of_the_wound_total_table(anns, curs, more, total, result):
    own = {"contest": anns} | ({"harm": [1]} if len(anns) > 1 else {})
    fight = Conflict(start=False).do("quick-combat", rolls={"Ann": own, "Cur": {"contest": curs} | more})
    assert (f"Wound Total {total}" in fight.log(), fight.values("Cur", "health", "wounds", "fate")) == (True, result)
    assert fight["Ann"]["health"] == 15 - (len(anns) - 1)


@pytest.mark.parametrize(("level", "words"), [(0, "quick"), (1, "moderate"), (2, "long"), (3, "long"), (4, "epic")])
def test_the_length_of_a_quick_combat(level, words):
    rolls = {"Ann": {"contest": [10] * level + [7]}, "Cur": {"contest": [10] * (level + 1)}}
    assert words in Conflict(start=False, die=lambda sides: 1).do("quick-combat", rolls=rolls).log()


def test_like_foes_total_their_strength_and_each_player_rolls_alone():
    fight = Conflict(ann(), hero("Bo", weapons="Cudgel d6"), cur(count=2), start=False, die=lambda sides: 1)
    fight.do(
        "quick-combat",
        favoured=["Ann"],
        rolls={"Ann": {"contest": [5]}, "Bo": {"contest": [10]}, "Cur 1": {"contest": [10]}},
    )
    assert "Attack 10 + advantage 3" in fight.log()
    assert [fight[name]["out"] for name in ("Ann", "Bo", "Cur 1", "Cur 2")] == [False, True, True, True]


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


def test_a_battle_in_one_contest():
    fight = phase(armies(), {"contest": [11], "harm": [3]}, mode="whole")
    assert (fight["Guard"]["combat_strength"], *fight.values("Mob", "members", "fate")) == (7200, 85, "withdrawn")
    assert "Ann holds the field" in fight.log()


@pytest.mark.parametrize(
    ("curs", "members", "out"),
    [
        ({"morale": [9]}, 50, False),
        ({"morale": [10], "command": [10]}, 50, False),
        ({"morale": [10], "command": [11]}, 50, True),
    ],
)
def test_a_phase_brings_losses_and_morale(curs, members, out):
    assert phase(armies(), {"contest": [17], "harm": [4, 6]} | curs).values("Mob", "members", "out") == (members, out)


def test_three_phases_settle_it():
    fight = armies()
    outs = [phase(fight, {"contest": [11], "harm": [1]})["Mob"]["out"] for _ in range(3)]
    assert (outs, fight["Mob"]["members"]) == ([False, False, True], 85)


def test_unit_against_unit():
    fight = armies(start=True).do(
        "clash", "Guard", target="Mob", rolls={"Guard": {"contest": [4]}, "Mob": {"contest": [14]}}
    )
    assert fight.values("Mob", "members", "fate") == (40, "withdrawn")


def test_a_unit_made_from_a_sheet_is_warned_of_and_a_hidden_one_is_not_counted():
    fight = armies(unit="", qualities="Untrained")
    assert (fight["Mob"]["combat_strength"], "has both" in fight.note("battle", None)) == (100 * (37 - 5), True)
    assert [army.now for army in fight.do("hide", target=["Mob"]).table.game.extras.strengths(fight.table.fight)] == [
        7241
    ]


def test_the_odds_of_a_contest():
    # Against a total of 1: one face in 20 has a success. A total of 4 has two on one face, and one on three.
    lost, won = contest_odds(Conflict().table.fight, 4, 1)
    assert (lost.ways, won.ways) == (16, 20 + 3 * 19)
    assert [chance.ways * 2 // chance.out_of for chance in Conflict().preview("quick-combat", None).odds] == [1, 1]


def test_a_groups_initiative_falls_with_its_numbers():
    assert gang(trained=True).do("remove", target=RATS[:3])["Cur"]["initiative"] == 499 + 1


def test_next_passes_over_members_and_those_who_lose_their_action():
    def up_next(fight):
        return [row.name for row in view(fight.table, GM).rows if row.next]

    assert up_next(gang(hero("Bo")).skip()) == ["Bo"]
    fight = Conflict(ann(attacks=2), cur(), cur("Rat")).do("orders", "Cur", guard="always")
    assert up_next(fight.strike([19], rolls={"Cur": {"guard": [19]}})) == ["Rat"]


def test_what_is_settled_before_the_start_ends_the_fight():
    battle = phase(armies(), {"contest": [11], "harm": [3]}, mode="whole")
    duel = Conflict(start=False).do(
        "quick-combat", rolls={"Ann": {"contest": [7]}, "Cur": {"contest": [10], "harm": [1]}}
    )
    assert [it.table.fight.phase for it in (battle, duel)] == ["ended", "ended"]
    assert "Victory goes to Ann" in duel.log()


def test_the_rounds_can_start_after_a_phase_of_battle():
    assert phase(armies(), {"contest": [11], "harm": [1]}).begin().turn == "Guard"


def test_quick_combat_follows_the_kind_of_conflict():
    fight = Conflict(ann(presence=14), cur(), start=False)
    assert "rolls under 14" in english(fight.preview("quick-combat", None, conflict="social").tally)
    fight.do("quick-combat", conflict="social", rolls={"Ann": {"contest": [2]}, "Cur": {"contest": [19]}})
    assert (*fight.values("Cur", "health", "social_wounds"), "wounded" in fight.log()) == (15, 1, False)


def test_determination_is_offered_for_the_roll_just_failed():
    fight = Conflict(ann(), cur(determination=1), start=False)
    fight.do("quick-combat", rolls={"Ann": {"contest": [4]}, "Cur": {"contest": [17], "death": [8]}})
    (field,) = form(fight.table, GM, "reroll", "Cur", {}).fields
    assert [english(it.label) for it in field.options if it.value == field.default] == ["Quick Combat · failed"]
