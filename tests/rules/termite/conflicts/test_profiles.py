"""Social combat and the other kinds of conflict."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.termite import (
    BARE_HIT,
    MISS,
    Conflict,
    ann,
    cur,
)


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


def test_whoever_is_blamed_is_seen():
    fight = Conflict(cur(), cur("Spy", hidden=True), ann(), conflict="social").do(
        "guard", "Cur", target="Spy", dice=[9]
    )
    assert "Spy" in fight.names(PUBLIC)
