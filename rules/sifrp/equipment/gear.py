"""Drawing, dropping and reloading."""

from rules.core import Field, Msg, Option, Refused, limits, msg
from rules.core.sheets import weapon_lists
from rules.sifrp.model import hands
from rules.sifrp.model.character import CombatScene, CombatUse
from rules.sifrp.round import turn
from rules.sifrp.round.turn import FREE, LESSER


def _interact_fields(use: CombatUse) -> list[Field]:
    weapons = [option for option in hands.weapon_options(use.actor) if option.value != "Fist"]
    grips = [Option("", msg("The usual one")), Option("main", msg("Main hand")), Option("off", msg("Off hand"))]
    return [
        Field("weapon", msg("Draw or pick up"), "choice", "", [Option("", msg("Nothing")), *weapons]),
        Field("hand", msg("Hand"), "choice", "", grips),
        Field("note", msg("Or do something else"), "text", high=2 * limits.NAME),
    ]


def _chosen(scene: CombatScene) -> str:
    name = scene.text("weapon")
    if name and name not in scene.actor.weapons:
        raise Refused(msg("{who} no longer has that weapon.", who=scene.actor.who))
    return name


def _interact(scene: CombatScene) -> None:
    actor, name = scene.actor, _chosen(scene)
    only_drawing = bool(name) and not scene.given("note")
    scene.forbid(hands.unusable(scene.fight, actor, name) if name else None)
    turn.pay(scene, FREE if only_drawing and hands.draws_freely(scene.fight, actor, name) else LESSER)
    if name:
        weapon, hand = actor.weapons[name], scene.text("hand")
        hands.draw(actor, name, off_hand=hand == "off" or (not hand and hands.is_shield(weapon)))
        scene.tell(msg("{who} readies the {weapon}.", who=actor.who, weapon=weapon.name))
    if not only_drawing:
        scene.tell(msg("{who} interacts with something.", who=actor.who), sums=[scene.text("note")])


def _one_of(use: CombatUse, names: list[str]) -> list[Field]:
    options = [option for option in hands.weapon_options(use.actor) if option.value in names]
    return [weapon_lists.choice(options, options[-1].value if options else None)]


def _droppable(use: CombatUse) -> list[str]:
    return [name for name in use.actor.held if not hands.is_natural(use.actor, name)]


def _drop(scene: CombatScene) -> None:
    actor, name = scene.actor, _chosen(scene)
    hands.let_go(actor, name)
    if (
        actor.borrowed
        and (owner := next((it for it in scene.fight.combatants if name in it.taken), actor)) is not actor
    ):
        owner.taken.remove(name)
        actor.taken.append(name)
        hands.lay(scene.fight, owner, name, actor)
    scene.tell(msg("{who} lets go of the {weapon}.", who=actor.who, weapon=actor.weapons[name].name))


def _reload(scene: CombatScene) -> None:
    actor, name = scene.actor, _chosen(scene)
    weapon = actor.weapons[name]
    scene.forbid(None if name in actor.held else msg("The {weapon} must be in hand.", weapon=weapon.name))
    turn.pay(scene, weapon.reload)
    actor.unloaded = [other for other in actor.unloaded if other != name]
    scene.tell(msg("{who} reloads the {weapon}.", who=actor.who, weapon=weapon.name))


def _all_loaded(use: CombatUse) -> Msg | None:
    return None if use.actor.unloaded else msg("{who} has nothing to reload.", who=use.actor.who)


ACTIONS = [
    turn.action(
        "interact",
        msg("Interact"),
        msg("Draw a weapon, open a door, pick something up."),
        _interact,
        FREE,
        varies=True,
        fields=_interact_fields,
        cost_label=turn.COSTS[LESSER],
    ),
    turn.action(
        "drop",
        msg("Drop a weapon"),
        msg("Free a hand. Interact readies the weapon again."),
        _drop,
        FREE,
        only_if=lambda use: None if _droppable(use) else msg("{who} holds no weapon.", who=use.actor.who),
        fields=lambda use: _one_of(use, _droppable(use)),
    ),
    turn.action(
        "reload",
        msg("Reload"),
        msg("A lesser or a greater action, as the weapon says."),
        _reload,
        LESSER,
        varies=True,
        only_if=_all_loaded,
        fields=lambda use: _one_of(use, use.actor.unloaded),
        cost_label=turn.VARIES,
        place="usual",
    ),
]
