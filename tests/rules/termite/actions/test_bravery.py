"""Backing down and surrender."""

from tests.support.termite import Conflict, ann, cur


def test_bravery_orders_and_surrender():
    fight = Conflict(ann(skills="Command 2"), cur(skills="Faith 1"), cur("Boss"))
    assert fight.do("bravery", target=["Cur"], rolls={"Cur": {"bravery": [12]}})["Cur"]["fate"] == "backed down"
    fight.refuses("not Boss's turn", "command", "Boss", dice=[10])
    assert (fight.skip().do("command", "Boss", dice=[10])["Cur"]["out"], fight.turn) == (False, "Ann")
    fight.do("intimidate", "Ann", target="Cur", rolls={"Ann": {"command": [12]}}, choices={"Cur": {"surrender": True}})
    assert fight["Cur"]["out"]
    assert fight.do("surrender", "Boss", note="Spare me")["Boss"]["fate"] == "beaten"


def test_surrender_can_be_demanded_before_the_fight():
    fight = Conflict(start=False).do(
        "intimidate", "Ann", target="Cur", rolls={"Ann": {"command": [5]}}, choices={"Cur": {"surrender": True}}
    )
    assert fight["Cur"]["fate"] == "beaten"
