"""Defending, moving, taking a position, drawing, casting, and keeping or getting out of the fight."""

from rules.core.basics import limits
from rules.core.basics.errors import Refused
from rules.core.basics.messages import Msg, joined, msg
from rules.core.game import effects, pickers
from rules.core.game.actions import Action, not_running
from rules.core.game.guards import refuse
from rules.core.model.fields import Field, Option
from rules.core.model.fight import Effect
from rules.core.sheets import weapon_lists
from rules.gods_and_monsters.attacks.forms import weapon_options
from rules.gods_and_monsters.attacks.missiles import COVERS
from rules.gods_and_monsters.harm.damage import VERVE, Changes
from rules.gods_and_monsters.model import budget as round
from rules.gods_and_monsters.model import scores
from rules.gods_and_monsters.model.character import Character, CombatScene, CombatUse, Declared, figure
from rules.gods_and_monsters.movement import moving as movement
from rules.gods_and_monsters.movement.moving import close_opponents

GROUNDS = {"": msg("level ground"), "high": msg("high ground"), "mounted": msg("mounted")}
CASTINGS = {"spell": msg("Spell"), "spirit": msg("Spirit")}


def _done(scene: CombatScene) -> None:
    refuse(not_running(scene))
    scene.actor.acted = True


def _defend(scene: CombatScene) -> None:
    actor = scene.actor
    round.use_action(actor)
    actor.acted = True
    effect = Effect(
        id=scene.new_id(),
        label=msg("defending"),
        kind="defending",
        moment="round-end",
        modifiers={"defense": figure(scene.fight, "defending")},
    )
    effects.add(actor, effect)
    scene.tell(msg("{who} only defends.", who=actor.who))


def _cannot_defend(use: CombatUse) -> Msg | None:
    attacked = msg("{who} has already acted in this round.", who=use.actor.who) if use.actor.now.used else None
    pinned = msg("{who} cannot move.", who=use.actor.who) if use.actor.pinned else None
    return round.cannot_act(use) or attacked or pinned


def _cannot_shelter(use: CombatUse) -> Msg | None:
    return _cannot_defend(use) or (None if use.actor.cover == "full" else msg("That needs full cover."))


def _shelter(scene: CombatScene) -> None:
    round.use_action(scene.actor)
    scene.actor.acted = scene.actor.now.sheltering = True
    scene.actor.now.away = not close_opponents(scene.fight, scene.actor)
    scene.tell(msg("{who} keeps wholly behind cover.", who=scene.actor.who))


def _move_fields(use: CombatUse) -> list[Field]:
    return [
        Field("distance", msg("Feet"), "number", movement.feet_left(use.fight, use.actor)),
        pickers.optional(pickers.others(use), msg("Toward"), msg("Nobody: away from the foe")),
    ]


def _cannot_move(use: CombatUse) -> Msg | None:
    return round.unable(use) or movement.rooted(use.actor)


def _move(scene: CombatScene) -> None:
    actor, feet = scene.actor, scene.number("distance")
    toward = scene.target if scene.given("target") else None
    if toward is actor:
        raise Refused(msg("{who} is already there.", who=actor.who))
    if feet > (left := movement.feet_left(scene.fight, actor)):
        scene.forbid(msg("{who} has {far} of movement left.", who=actor.who, far=movement.feet(left)))
    movement.go(scene, actor, feet, toward)


def _position_fields(use: CombatUse) -> list[Field]:
    actor = use.actor
    favors = [Option("attack", msg("Attack")), Option("defense", msg("Defense"))]
    return [
        Field("cover", msg("Cover"), "choice", actor.cover or "none", _choices(COVERS), edit=True),
        Field("ground", msg("Ground"), "choice", actor.ground or "none", _choices(GROUNDS), edit=True),
        Field(
            "favor",
            msg("Height helps, this round"),
            "choice",
            "defense" if actor.now.guards_ground else "attack",
            favors,
            edit=True,
        ),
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
    scene.tell(
        msg(
            "{who} takes a position: {where}.",
            who=actor.who,
            where=joined([COVERS[actor.cover], GROUNDS[actor.ground]]),
        )
    )


def _draw_fields(use: CombatUse) -> list[Field]:
    weapons = use.actor.weapons
    stowed = [
        option
        for option in weapon_options(use.actor)
        if option.value != use.actor.in_hand and weapons[option.value].use != "natural"
    ]
    return [weapon_lists.choice(stowed)]


def _draw(scene: CombatScene) -> None:
    actor = scene.actor
    if scene.fight.phase == "running":
        round.use_action(actor)
    actor.in_hand = scene.text("weapon")
    scene.tell(msg("{who} draws: {weapon}.", who=actor.who, weapon=actor.weapons[actor.in_hand].name))


def _cast_fields(use: CombatUse) -> list[Field]:
    usual = "spirit" if use.actor.sheet.archetype == "prophet" else "spell"
    return [
        Field("kind", msg("Kind"), "choice", usual, [Option(*entry) for entry in CASTINGS.items()]),
        Field("verve", VERVE, "number", 0),
        Field("name", msg("Its name"), "text", high=limits.NAME),
    ]


def _cast(scene: CombatScene) -> None:
    actor, verve = scene.actor, scene.number("verve")
    if verve > scores.verve(actor):
        scene.forbid(msg("{who} has too little verve for that.", who=actor.who))
    round.use_action(actor)
    declared = Declared(scene.text("kind"), scene.text("name"), verve)
    actor.now.declared.append(declared)
    too_far = actor.now.moved > movement.allowance(scene.fight, actor)
    scene.forbid(msg("{who} has moved too far to cast in this round.", who=actor.who) if too_far else None)
    scene.tell(msg("{who} begins: {what}.", who=actor.who, what=casting_name(declared)))


def casting_name(declared: Declared) -> Msg | str:
    return declared.subject or CASTINGS[declared.kind]


def finish_casting(scene: CombatScene, caster: Character, declared: Declared) -> None:
    changes = Changes(caster)
    caster.lost_verve += min(declared.amount, scores.verve(caster))
    scene.tell(msg("{who} completes: {what}.", who=caster.who, what=casting_name(declared)), sums=changes.sums())


def _keep_away(scene: CombatScene) -> None:
    actor = scene.actor
    if close_opponents(scene.fight, actor):
        scene.forbid(msg("{who} must move out of close combat first.", who=actor.who))
    round.use_action(actor)
    actor.now.away = True
    scene.tell(msg("{who} keeps out of the fight.", who=actor.who))


def _flee(scene: CombatScene) -> None:
    """They can still be attacked in this round."""
    scene.actor.now.fleeing = True
    round.use_action(scene.actor)
    scene.tell(msg("{who} flees.", who=scene.actor.who))


ACTIONS = [
    round.action(
        name="defend",
        label=msg("Defend"),
        help=msg("Make no attack, for a better defense in this round."),
        perform=_defend,
        refusal=_cannot_defend,
        place="usual",
    ),
    Action(
        name="move",
        label=msg("Move"),
        help=msg("Up to your movement in feet, as well as acting."),
        perform=_move,
        fields=_move_fields,
        refusal=_cannot_move,
        cost=round.FREE,
        group=round.IN_THE_ROUND,
        timing="round",
        key="m",
    ),
    Action(
        name="position",
        label=msg("Cover and ground"),
        help=msg("Take or leave cover, high ground or the saddle."),
        perform=_position,
        fields=_position_fields,
        refusal=lambda use: None if use.seat.gm else round.incapable(use.actor),
        cost=round.FREE,
        group=round.IN_THE_ROUND,
        timing="sheet",
    ),
    round.action(
        name="shelter",
        label=msg("Shelter"),
        help=msg("Do nothing but keep behind full cover, where no missile can hit."),
        perform=_shelter,
        refusal=_cannot_shelter,
        offered=lambda use: use.actor.cover == "full",
    ),
    round.action(
        name="draw",
        label=msg("Draw a weapon"),
        help=msg("The safe way. Attacking with a stowed weapon is a quickdraw."),
        perform=_draw,
        fields=_draw_fields,
        refusal=lambda use: round.cannot_act(use) if use.fight.phase == "running" else None,
        offered=lambda use: bool(_draw_fields(use)[0].options),
    ),
    round.action(
        name="cast",
        label=msg("Spell or spirit"),
        help=msg("It is complete at the end of the round, unless a called shot disrupts it."),
        perform=_cast,
        fields=_cast_fields,
        refusal=lambda use: round.cannot_act(use) or round.no_maneuvers(use.actor),
    ),
    round.action(
        name="keep-away",
        label=msg("Keep out of the fight"),
        help=msg("Two such rounds in a row end surprise."),
        perform=_keep_away,
        offered=lambda use: use.actor.surprised,
    ),
    round.action(
        name="flee",
        label=msg("Flee"),
        help=msg("Leave the fight as this round ends."),
        perform=_flee,
        refusal=lambda use: round.cannot_act(use) or _cannot_move(use),
    ),
    Action(
        name="end-turn",
        label=msg("Done for this round"),
        help=msg("Give up what is left of the round."),
        perform=_done,
        timing="round",
        place="none",
    ),
]
