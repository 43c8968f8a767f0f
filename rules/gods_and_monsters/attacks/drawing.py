"""Drawing a weapon, safely or as part of an attack."""

from rules.core import Field, Option, msg
from rules.core.sheets import weapon_lists
from rules.gods_and_monsters.model import budget, scores
from rules.gods_and_monsters.model.character import Character, CombatScene, CombatUse, Swing, startle
from rules.gods_and_monsters.rolls.tests import check, target_number


def weapon_options(character: Character) -> list[Option]:
    return [
        Option(name, weapon_lists.label(name, weapon.name), (weapon.name.es,))
        for name, weapon in character.weapons.items()
    ]


def needs_drawing(actor: Character, swing: Swing) -> bool:
    weapon, held = actor.weapons[swing.weapon], actor.weapons.get(actor.in_hand)
    if swing.off_hand and weapon.hands == 1 and not (actor.worn("arm") or (held and held.hands == 2)):
        return False
    return swing.weapon != actor.in_hand and weapon.use != "natural" and swing.aim != "immobilize"


def quickdraw(scene: CombatScene, actor: Character, swing: Swing) -> bool:
    needed = target_number(actor, "evasion").add(scores.POOL, actor.now.pool.get("quickdraw", 0))
    drawn = check(
        scene, actor, "quickdraw", msg("Quickdraw"), needed, (msg("Fumbles it, and is surprised"), msg("Success"))
    )
    actor.in_hand = swing.weapon
    if not drawn:
        startle(actor)
        actor.acted = True
    return drawn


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
        budget.use_action(actor)
    actor.in_hand = scene.text("weapon")
    scene.tell(msg("{who} draws: {weapon}.", who=actor.who, weapon=actor.weapons[actor.in_hand].name))


ACTIONS = [
    budget.action(
        name="draw",
        label=msg("Draw a weapon"),
        help=msg("The safe way. Attacking with a stowed weapon is a quickdraw."),
        perform=_draw,
        fields=_draw_fields,
        refusal=lambda use: budget.cannot_act(use) if use.fight.phase == "running" else None,
        offered=lambda use: bool(_draw_fields(use)[0].options),
    )
]
