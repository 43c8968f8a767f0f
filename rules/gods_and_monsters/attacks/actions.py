"""The attack, the called shot and the mojo bid, as they are offered."""

from dataclasses import replace
from functools import partial

from rules.core import Action, Field, msg, positions, typed_distance
from rules.core.views.log import sight_of
from rules.gods_and_monsters.attacks import forms, striking
from rules.gods_and_monsters.model import budget, scores
from rules.gods_and_monsters.model.character import CombatScene, CombatUse
from rules.gods_and_monsters.rolls.mojo import MOJO


def _attack(scene: CombatScene) -> None:
    target, apart = scene.target, typed_distance.apart(scene, scene.target)
    if positions.mapped(
        scene.fight
    ):  # a throw stays a throw, and a blow a blow, whoever moves while its die is awaited
        apart = scene.settled("apart", apart or 0)
    swing = forms.swing_of(scene, target, apart)
    striking.attack(scene, target, swing, forms.approach_for(scene, target, swing))


def _bid_fields(use: CombatUse) -> list[Field]:
    mojo, miss = scores.mojo(use.actor), use.actor.now.miss
    enough = min(mojo, miss.shortfall) if miss and sight_of(use.fight, use.seat).numbers else mojo
    return [Field("mojo", MOJO, "number", enough, low=1, high=max(1, mojo))]


_ATTACK = Action(
    name="attack",
    label=msg("Attack"),
    help=msg("A d20 at or under 11 + attack − defense."),
    perform=_attack,
    fields=forms.fields,
    refusal=budget.cannot_attack,
    preview=forms.preview,
    odds=forms.chances,
    reveals=True,
    cost=msg("One attack"),
    group=budget.IN_THE_ROUND,
    timing="round",
    place="main",
    key="a",
)


ACTIONS = [
    _ATTACK,
    replace(
        _ATTACK,
        name="called-shot",
        label=msg("Called shot"),
        help=msg("−3 to attack and −2 to defense, to disrupt, poison, grab, knock out or kill."),
        fields=partial(forms.fields, called=True),
        refusal=lambda use: budget.cannot_attack(use) or budget.no_maneuvers(use.actor),
        place="usual",
        key="c",
    ),
    Action(
        name="bid",
        label=msg("Bid mojo on the miss"),
        help=msg("If the bid covers what you missed by, you hit and pay only that. If not, it costs nothing."),
        perform=striking.bid_on_miss,
        fields=_bid_fields,
        offered=lambda use: use.actor.now.miss is not None and scores.mojo(use.actor) > 0,
        timing="round",
        place="reaction",
        rolls=True,
    ),
]
