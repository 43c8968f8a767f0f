"""Moving, and the two ways to withdraw."""

from functools import partial
from typing import Any

from rules.core import effects, positions
from rules.core.actions import Action
from rules.core.fields import Field, choice_field
from rules.core.messages import Msg, msg
from rules.termite import blows, injury, legality, profiles, rolls, scores, strikes, turn, waiting
from rules.termite.character import WITHDRAWN, Character, CombatScene, CombatUse

_GROUND = {
    "clear": msg("Clear"),
    "careful": msg("Difficult, at half speed"),
    "leap": msg("Difficult, leaping it"),
    "push": msg("Difficult, pushing through"),
}
GROUND = choice_field("ground", msg("Ground"), dict(_GROUND))


def rooted(use: CombatUse) -> Msg | None:
    actor = use.actor
    if actor.held_by or actor.immobile:
        return msg("{who} is held, and cannot move.", who=actor.who)
    return msg("{who} must stand up first.", who=actor.who) if actor.prone else None


def too_far(scene: CombatScene, legats: int, most: int) -> Msg | None:
    most //= 2 if scene.text("ground") == "careful" else 1
    return msg("{who} can go at most {n} Legats that way.", who=scene.actor.who, n=most) if legats > most else None


def _most(use: CombatUse, pace: str) -> int:
    whole = scores.range_of(use.fight, use.actor).total
    return {"move": max(whole // 2, min(whole, 1)), "dash": whole, "run": whole + 2 * use.actor.skill("Run")}[pace]


def _fields(pace: str, use: CombatUse) -> list[Field]:
    usual = scores.step(use.fight, use.actor) if pace == "move" else max(1, _most(use, pace))
    return [
        Field("distance", msg("Distance in Legats"), "number", usual, low=1),
        turn.whom(use, label=msg("Toward"), required=False),
        GROUND,
    ]


def _move(pace: str, scene: CombatScene) -> None:
    scene.forbid(too_far(scene, scene.number("distance"), _most(scene, pace)))
    waiting.around(scene, scene.actor, "move", partial(_go, pace, scene))


def _go(pace: str, scene: CombatScene) -> None:
    fight, actor, legats = scene.fight, scene.actor, scene.number("distance")
    actor.steps = -(-legats // scores.step(fight, actor)) - 1
    if pace == "run":
        scores.until_turn(scene, actor, "running", msg("running"), defence=-4)
    if keeps_footing(scene):
        relocate(scene, legats, fight.get(scene.text("target")))
        scene.tell(msg("{who} moves {n} Legats.", who=actor.who, n=legats))


def keeps_footing(scene: CombatScene) -> bool:
    actor, ground = scene.actor, scene.text("ground")
    if ground not in ("leap", "push"):
        return True
    names = ("Agility", "Acrobatics", "Jump") if ground == "leap" else ("Physical", "Movement")
    result = rolls.check(scene, actor, "footing", _GROUND[ground], scores.skill_rating(scene.fight, actor, *names))
    if not result.successes:
        injury.fall(scene, actor)
    return bool(result.successes)


def relocate(scene: CombatScene, legats: int, toward: Character | None) -> None:
    """More than a step leaves cover, a ward and a grapple behind."""
    fight, actor = scene.fight, scene.actor
    if legats > scores.step(fight, actor):
        actor.protecting, actor.cover = "", 0
        effects.remove(actor, "obstacle")
        for other in fight.combatants:
            other.protecting = "" if other.protecting == actor.id else other.protecting
            other.held_by = "" if other.held_by == actor.id else other.held_by
    if toward and legats:
        positions.approach(fight, actor, toward, legats)
    else:
        positions.move(fight, actor, legats)


def _pursuers(scene: CombatScene) -> list[Character]:
    """Enemies within reach who are not busy with someone else. Words reach everyone."""
    fight, actor = scene.fight, scene.actor

    def busy(foe: Character) -> bool:
        other = fight.get(foe.last_target)
        return other is not None and other is not actor and other.standing

    def in_reach(foe: Character) -> bool:
        apart, blow = positions.distance(fight, actor, foe), blows.plain_blow(fight, foe, actor)
        return profiles.of(fight).social or (apart is not None and apart <= legality.reach(blow))

    near = filter(in_reach, fight.combatants)
    return [
        foe
        for foe in near
        if foe.standing and foe.side != actor.side and not (foe.hidden or foe.vanguard or foe.is_unit or busy(foe))
    ]


def _withdraw(scene: CombatScene) -> None:
    actor = scene.actor
    exposed = (1 if actor.has("Fighting Retreat") else 2) if actor.withdrawing else 4

    def leave() -> None:
        for foe in _pursuers(scene):
            blow = blows.plain_blow(scene.fight, foe, actor)._replace(exposed=exposed)
            if actor.standing and not legality.problem(scene.fight, blow):
                strikes.strike(scene, blow)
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
        unless=rooted,
        fields=partial(_fields, name),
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
        unless=rooted,
    ),
    turn.action(
        "withdraw-cautiously",
        msg("Cautious withdrawal"),
        msg("−2 Attack and Defence now, and next round's parting blows cost only 2."),
        _edge_away,
        turn.MOVE,
        unless=rooted,
    ),
]
