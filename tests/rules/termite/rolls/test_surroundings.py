"""Light and footing."""

import pytest

from tests.support.termite import (
    Conflict,
    ann,
    cur,
)


@pytest.mark.parametrize(
    ("light", "needs", "defence"),
    [
        ("poor light", 18 - 4 + 2, 8),
        ("near darkness", 18 - 8 + 4, 6),
        ("full darkness", 18 - 10 + 5, 5),
        ("blinding", 13, 5),
    ],
)
def test_light(light, needs, defence):
    fight = Conflict(ann(attack=18), cur()).do("battlefield", light=light)
    assert (fight.needs(), fight["Ann"]["defense"]) == (needs, defence)


@pytest.mark.parametrize(
    ("field", "face", "defence"),
    [
        ({"light": "near darkness"}, 10, 8),
        ({"footing": "poor footing"}, 10, 10),
        ({"footing": "very poor footing"}, 10, 7),
        ({"footing": "very poor footing"}, 11, 4),
    ],
)
def test_a_roll_copes_with_light_and_footing(field, face, defence):
    assert (
        Conflict().do("battlefield", **field).do("end-turn", rolls={"Cur": {"adapt": [face]}})["Cur"]["defense"]
        == defence
    )


def test_darkness_hampers_a_stunt_and_not_courage():
    fight = Conflict(start=False).do("battlefield", weather="good", footing="poor footing")
    fight.do("test", "Ann", attribute="Spirit", dice=[10]).do("test", "Ann", attribute="Agility", dice=[10])
    assert ["Poor footing" in line for line in fight.log().splitlines()[-2:]] == [False, True]
