"""The fumble table."""

import pytest

from tests.support.termite import (
    Conflict,
)


@pytest.mark.parametrize(
    ("face", "key", "value"),
    [
        (1, "health", 11),
        (2, "in_hand", "Unarmed"),
        (5, "in_hand", "Unarmed"),
        (6, "defense", 6),
        (15, "defense", 6),
        (16, "prone", True),
        (19, "prone", True),
        (20, "in_hand", "Unarmed"),
    ],
)
def test_the_fumble_table(face, key, value):
    assert Conflict().strike(20, 4 if face == 1 else None, rolls={"Ann": {"fumble": [face]}})["Ann"][key] == value
