"""Moving, and the two ways to withdraw."""

from functools import partial
from typing import Any

from rules.core import Action, Field, Msg, Refused, msg
from rules.termite.attacks import closing, legality, lining_up, striking, waiting
from rules.termite.harm import injury
from rules.termite.model import profiles
from rules.termite.model.character import WITHDRAWN, Character, CombatScene, CombatUse
from rules.termite.movement import reach, routes
from rules.termite.rolls import scores
from rules.termite.round import turn


def _fields(pace: str, use: CombatUse) -> list[Field]:
    usual = scores.step(use.fight, use.actor) if pace == "move" else max(1, routes.most(use.fight, use.actor, pace))
    return [
        Field("distance", msg("Distance in Legats"), "number", usual, low=1),
        turn.whom(use, label=msg("Toward"), required=False),
        Field("away", msg("Or away from the foes"), "flag", False),
        routes.GROUND,
    ]


def _move(pace: str, scene: CombatScene) -> None:
    if scene.flag("away") and scene.given("target"):
        raise Refused(msg("Move toward someone or away from the foes, not both."))
    scene.forbid(routes.too_far(scene, scene.number("distance"), pace))
    closing.go(scene, scene.number("distance"), scene.fight.get(scene.text("target")), pace, away=scene.flag("away"))


def _pursuers(scene: CombatScene) -> list[Character]:
    """Enemies within reach who are not busy with someone else. Words reach everyone."""
    fight, actor = scene.fight, scene.actor

    def busy(foe: Character) -> bool:
        other = fight.get(foe.last_target)
        return other is not None and other is not actor and other.standing and not other.hidden

    return [foe for foe in (reach.foes if profiles.of(fight).social else reach.foes_on)(fight, actor) if not busy(foe)]


def _withdraw(scene: CombatScene) -> None:
    actor = scene.actor
    exposed = (1 if actor.has("Fighting Retreat") else 2) if actor.withdrawing else 4

    def leave() -> None:
        for foe in _pursuers(scene):
            blow = lining_up.plain_blow(scene.fight, foe, actor)._replace(exposed=exposed)
            if actor.standing and not legality.problem(scene.fight, blow):
                striking.strike(scene, blow)
        if actor.standing and not (actor.prone or actor.held_by):
            injury.take_out(scene, actor, WITHDRAWN, msg("{who} has got away.", who=actor.who))

    waiting.around(scene, actor, "move", leave)


def _edge_away(scene: CombatScene) -> None:
    actor = scene.actor
    actor.withdrawing, cost = scene.fight.round, -1 if actor.has("Fighting Retreat") else -2
    scores.until_turn(scene, actor, "withdrawing", msg("withdrawing"), attack=cost, defence=cost)
    scene.tell(msg("{who} begins to withdraw.", who=actor.who))


def _pace(name: str, label: Msg, help: Msg, cost: Msg, **more: Any) -> Action[Character]:
    return turn.action(
        name,
        label,
        help,
        partial(_move, name),
        cost,
        when=turn.physical,
        unless=turn.rooted,
        fields=partial(_fields, name),
        rolls=True,
        **more,
    )


ACTIONS = [
    _pace(
        "move",
        msg("Move"),
        msg("Up to half your Range. Each step after the first is −1 on your action."),
        turn.MOVE,
        place="usual",
        key="m",
    ),
    _pace("dash", msg("Dash"), msg("Up to your Range."), turn.BOTH),
    _pace("run", msg("Run"), msg("Up to your Range and twice your Run skill, for −4 Defence."), turn.BOTH),
    turn.action(
        "withdraw",
        msg("Withdraw"),
        msg("Leave the fight. Those on you get a parting blow, at −4 to your Defence."),
        _withdraw,
        turn.BOTH,
        unless=turn.rooted,
        rolls=True,
    ),
    turn.action(
        "withdraw-cautiously",
        msg("Cautious withdrawal"),
        msg("−2 Attack and Defence now, and next round's parting blows cost only 2."),
        _edge_away,
        turn.MOVE,
        unless=turn.rooted,
    ),
]
