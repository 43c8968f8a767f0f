"""Tournaments: the joust, the lists and the other events."""

from rules.sifrp.model.character import CombatScene
from rules.sifrp.tournament import bouts, contests, grounds, lists, melee, ransom

before_a_fight = grounds.before_a_fight
ACTIONS = [*lists.ACTIONS, *bouts.ACTIONS, *contests.ACTIONS, *melee.ACTIONS, *ransom.ACTIONS, *grounds.ACTIONS]


def settle(scene: CombatScene) -> None:
    if scene.fight.competitions:
        melee.settle(scene)
        lists.settle(scene)
        contests.settle(scene)
        grounds.settle(scene)
