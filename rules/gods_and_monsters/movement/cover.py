"""Cover and high ground."""

from rules.core import Action, Field, Msg, Option, joined, msg
from rules.gods_and_monsters.model import budget
from rules.gods_and_monsters.model.character import CombatScene, CombatUse
from rules.gods_and_monsters.movement.moving import close_opponents

GROUNDS = {"": msg("level ground"), "high": msg("high ground"), "mounted": msg("mounted")}
COVERS = {"": msg("no cover"), "weak": msg("weak cover"), "strong": msg("strong cover"), "full": msg("full cover")}


def _cannot_shelter(use: CombatUse) -> Msg | None:
    return budget.cannot_defend(use) or (None if use.actor.cover == "full" else msg("That needs full cover."))


def _shelter(scene: CombatScene) -> None:
    budget.use_action(scene.actor)
    scene.actor.acted = scene.actor.now.sheltering = True
    scene.actor.now.away = not close_opponents(scene.fight, scene.actor)
    scene.tell(msg("{who} keeps wholly behind cover.", who=scene.actor.who))


def _position_fields(use: CombatUse) -> list[Field]:
    actor, favor = use.actor, "defense" if use.actor.now.guards_ground else "attack"
    favors = [Option("attack", msg("Attack")), Option("defense", msg("Defense"))]
    return [
        Field("cover", msg("Cover"), "choice", actor.cover or "none", _choices(COVERS), edit=True),
        Field("ground", msg("Ground"), "choice", actor.ground or "none", _choices(GROUNDS), edit=True),
        Field("favor", msg("Height helps, this round"), "choice", favor, favors, edit=True),
    ]


def _choices(labels: dict[str, Msg]) -> list[Option]:
    return [Option(key or "none", label) for key, label in labels.items()]


def _position(scene: CombatScene) -> None:
    actor = scene.actor
    actor.cover = (scene.text("cover") or actor.cover).replace("none", "")
    actor.ground = (scene.text("ground") or actor.ground).replace("none", "")
    if scene.given("favor") and actor.now.guards_ground != (scene.text("favor") == "defense"):
        settled = actor.now.has_attacked or actor.now.converted or (actor.now.guards_ground and actor.now.attacked_by)
        scene.forbid(msg("Height has already counted for {who} in this round.", who=actor.who) if settled else None)
        actor.now.guards_ground = not actor.now.guards_ground
    actor.now.sheltering = actor.now.sheltering and actor.cover == "full"
    where = joined([COVERS[actor.cover], GROUNDS[actor.ground]])
    scene.tell(msg("{who} takes a position: {where}.", who=actor.who, where=where))


ACTIONS = [
    Action(
        name="position",
        label=msg("Cover and ground"),
        help=msg("Take or leave cover, high ground or the saddle."),
        perform=_position,
        fields=_position_fields,
        refusal=lambda use: None if use.seat.gm else budget.incapable(use.actor),
        cost=budget.FREE,
        group=budget.IN_THE_ROUND,
        timing="sheet",
    ),
    budget.action(
        name="shelter",
        label=msg("Shelter"),
        help=msg("Do nothing but keep behind full cover, where no missile can hit."),
        perform=_shelter,
        refusal=_cannot_shelter,
        offered=lambda use: use.actor.cover == "full",
    ),
]
