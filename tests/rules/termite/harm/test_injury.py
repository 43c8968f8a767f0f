"""Being hurt, and recovering."""

import pytest

from tests.support.termite import (
    Conflict,
    ann,
    cur,
)


@pytest.mark.parametrize(("face", "fate"), [(7, "down"), (8, "dead")])
def test_a_death_check_is_physical_and_level_less_the_wound_and_what_is_below_zero(face, fate):
    fight = Conflict(ann(), cur(level=1)).do("damage", target=["Cur"], amount=18, rolls={"Cur": {"death": [face]}})
    assert fight.values("Cur", "health", "wounds", "fate") == (-3, 1, fate)


def test_stun_and_fatigue_together_put_someone_out():
    fight = Conflict(ann(armour=2), cur()).do("damage", target=["Ann"], amount=10, kind="fatigue")
    assert fight.needs() == 8
    assert not fight.do("damage", target=["Ann"], amount=6, kind="stun")["Ann"]["out"]
    assert fight.do("damage", target=["Ann"], amount=3, kind="stun").values("Ann", "fate", "health") == ("down", 15)


def test_recovery():
    fight = Conflict(start=False).do(
        "adjust", target="Ann", health=-1, stun=3, fatigue=4, wounds=2, rolls={"Ann": {"death": [2]}}
    )
    assert fight.do("rest").values("Ann", "health", "stun", "fatigue") == (-1, 0, 4)
    assert fight.do("rest", days=6).values("Ann", "health", "fatigue", "wounds") == (11, 0, 2)
    assert fight.do("rest", days=1, rolls={"Ann": {"recovery": [8]}})["Ann"]["wounds"] == 1
