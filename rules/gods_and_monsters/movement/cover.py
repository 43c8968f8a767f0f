"""Cover and high ground."""

from math import ceil

from rules.core import Action, Field, Msg, Option, Value, joined, msg, positions
from rules.core.space.routes import Route
from rules.gods_and_monsters.model import budget, scores
from rules.gods_and_monsters.model.character import Character, Combat, CombatScene, CombatUse
from rules.gods_and_monsters.movement import moving

GROUNDS = {"": msg("level ground"), "high": msg("high ground"), "mounted": msg("mounted")}
COVERS = {"": msg("no cover"), "weak": msg("weak cover"), "strong": msg("strong cover"), "full": msg("full cover")}
_SOLID = ("rocks", "cart")


def against(fight: Combat, shooter: Character, target: Character) -> str:
    """The target's cover from the ground, without that of a crowd."""
    if not positions.mapped(fight):
        return target.cover
    areas = positions.cover(fight, shooter, target)
    return "full" if any(area.look in _SOLID for area in areas) else "strong" if areas else ""


def shelters(fight: Combat, shooter: Character, target: Character) -> bool:
    return target.now.sheltering and (not positions.mapped(fight) or against(fight, shooter, target) == "full")


def _has_full_cover(use: CombatUse) -> bool:
    fight, actor = use.fight, use.actor
    if not positions.mapped(fight):
        return actor.cover == "full"
    return any(against(fight, foe, actor) == "full" for foe in moving.foes_in_sight(fight, actor))


def way_to(fight: Combat, character: Character) -> Route | None:
    """To cover against the nearest foe who has a missile, or else the nearest. None if they have it, or cannot."""

    def threat(foe: Character) -> tuple[bool, int]:
        shoots = any(weapon.use in ("fired", "thrown") for weapon in foe.weapons.values())
        return not shoots, positions.distance(fight, character, foe) or 0

    foe = min(moving.foes_in_sight(fight, character), key=threat, default=None) if positions.mapped(fight) else None
    way = foe and positions.route_to_cover(fight, character, foe, ceil(moving.room(fight, character)))
    return way if way and way.points and not moving.too_far(fight, character, way) else None


def _cannot_shelter(use: CombatUse) -> Msg | None:
    return budget.cannot_defend(use) or (None if _has_full_cover(use) else msg("That needs full cover."))


def _shelter(scene: CombatScene) -> None:
    budget.use_action(scene.actor)
    scene.actor.acted = scene.actor.now.sheltering = True
    scene.actor.now.away = not moving.close_opponents(scene.fight, scene.actor)
    scene.tell(msg("{who} keeps wholly behind cover.", who=scene.actor.who))


def _position_fields(use: CombatUse) -> list[Field]:
    actor, favor = use.actor, "defense" if use.actor.now.guards_ground else "attack"
    grounds = {key: label for key, label in GROUNDS.items() if not (key == "high" and positions.mapped(use.fight))}
    favors = [Option("attack", msg("Attack")), Option("defense", msg("Defense"))]
    return [
        Field("cover", msg("Cover"), "choice", actor.cover or "none", _choices(COVERS), edit=True, measured=True),
        Field(
            "ground",
            msg("Ground"),
            "choice",
            actor.ground if actor.ground and actor.ground in grounds else "none",
            _choices(grounds),
            edit=True,
        ),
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
    where: Value = GROUNDS[scores.ground(scene.fight, actor)]
    if not positions.mapped(scene.fight):
        actor.now.sheltering = actor.now.sheltering and actor.cover == "full"
        where = joined([COVERS[actor.cover], where])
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
        offered=_has_full_cover,
    ),
]
