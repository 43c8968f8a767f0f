"""Range, cover, firing into close combat, and weapons that take several actions."""

from functools import partial
from math import ceil

from rules.core.basics.errors import Refused
from rules.core.basics.messages import Msg, msg, nmsg
from rules.core.game import effects, pickers
from rules.core.model.fields import Field, Option
from rules.core.model.fight import Effect
from rules.core.rolls.dice import Dice
from rules.core.rolls.tally import Tally
from rules.core.sheets import weapon_lists
from rules.gods_and_monsters.equipment.weapons import Weapon
from rules.gods_and_monsters.harm.damage import roll_damage, suffer
from rules.gods_and_monsters.model import budget as round
from rules.gods_and_monsters.model import scores
from rules.gods_and_monsters.model.character import Character, Combat, CombatScene, CombatUse, Declared, Swing, figure
from rules.gods_and_monsters.movement.moving import close_opponents
from rules.gods_and_monsters.rolls.tests import check, preview, target_number

COVERS = {"": msg("no cover"), "weak": msg("weak cover"), "strong": msg("strong cover"), "full": msg("full cover")}


def range_penalty(character: Character, weapon: Weapon, distance: int) -> int:
    """A thrower's strength offsets it."""
    penalty = max(0, ceil(distance / weapon.range) - 1) if weapon.range else 0
    return max(0, penalty - scores.minor(character, "strength")) if penalty and weapon.use != "fired" else penalty


def crowd_cover(fight: Combat, target: Character, shooter: Character) -> str:
    """Counts everyone joined to the target by close combat, but not the shooter."""
    melee = [target]
    for member in melee:
        melee += [
            other for other in close_opponents(fight, member, shooter) if not any(other is known for known in melee)
        ]
    return "full" if len(melee) >= 6 else "strong" if len(melee) >= 3 else ""


def add_cover(defense: Tally, fight: Combat, target: Character, crowd: str) -> Tally:
    cover = max(target.cover, crowd, key=list(COVERS).index)
    if cover:
        skilled = target.warrior or effects.find(target, "led")
        defense.add(COVERS[cover], figure(fight, f"{'warrior_' if skilled else ''}{cover}_cover"))
    return defense


def hit_bystanders(scene: CombatScene, reached: list[Character], damage: int) -> None:
    """Those whom the same die would have hit take the same damage, unless they evade."""
    evaded = scene.together(partial(_evade, scene, other, 0) for other in reached)
    for other, escaped in zip(reached, evaded, strict=True):
        if not escaped:
            suffer(scene, other, damage, scene.actor_if_any)


def stray(scene: CombatScene, shooter: Character, swing: Swing, near: list[Character]) -> None:
    victim = near[0]
    if len(near) > 1:
        near = near[:100]
        which = scene.roll(shooter, "stray", Dice(1, len(near), 1, notation=True), msg("Where the shot strays"))
        victim = near[which.total - 1]
        scene.tell(msg("The shot strays toward {who}", who=victim.who), roll=which, total=which.total)
    if not _evade(scene, victim, scores.defense(scene.fight, victim, shooter).total):
        suffer(scene, victim, roll_damage(scene, shooter, swing, victim), shooter)


def _evade(scene: CombatScene, character: Character, defense: int) -> bool:
    needed = target_number(character, "evasion").add(msg("defense"), defense)
    return check(scene, character, "evasion", msg("Evading a stray shot"), needed, (msg("Struck"), msg("Evades")))


def _free_action(fight: Combat, character: Character, name: str) -> int:
    in_melee = character.now.left_melee or close_opponents(fight, character)
    return int(name not in character.loaded_at_leisure and not in_melee)


def not_ready(fight: Combat, character: Character, name: str) -> Msg | None:
    weapon = character.weapons[name]
    missing = weapon.actions - 1 - character.loading.get(name, 0) - _free_action(fight, character, name)
    if missing <= 0:
        return None
    return nmsg(
        "{weapon}: {n} more action to load or ready it first.",
        "{weapon}: {n} more actions to load or ready it first.",
        missing,
        weapon=weapon.name,
    )


def discharge(character: Character, name: str) -> None:
    character.loading.pop(name, None)
    character.loaded_at_leisure = [other for other in character.loaded_at_leisure if other != name]
    if character.weapons[name].use == "hand" and character.in_hand == name:
        character.in_hand = ""


def _slow_weapons(character: Character) -> list[Option]:
    slow = {name: weapon for name, weapon in character.weapons.items() if weapon.actions > 1 and weapon.range}
    return [Option(name, weapon.name, (weapon.name.es,)) for name, weapon in slow.items()]


def _load_fields(use: CombatUse) -> list[Field]:
    options = _slow_weapons(use.actor)
    ordered = sorted((option.value for option in options), key=lambda name: use.actor.weapons[name].use != "fired")
    return [weapon_lists.choice(options, ordered[0] if ordered else None)]


def _load(scene: CombatScene) -> None:
    actor, name = scene.actor, scene.text("weapon")
    weapon = actor.weapons[name]
    under_way = sum(declared.amount for declared in actor.now.declared if declared.subject == name)
    if actor.loading.get(name, 0) + under_way >= weapon.actions - 1:
        raise Refused(msg("{weapon}: it is ready already.", weapon=weapon.name))
    if scene.fight.phase != "running":
        finish_loading(scene, actor, Declared("reload", name, weapon.actions))
        return
    round.use_action(actor)
    free = 0 if under_way else _free_action(scene.fight, actor, name)
    actor.now.declared.append(Declared("reload", name, 1 + free))
    scene.tell(msg("{who} works at loading: {weapon}.", who=actor.who, weapon=weapon.name))


def finish_loading(scene: CombatScene, character: Character, declared: Declared) -> None:
    if weapon := character.weapons.get(declared.subject):
        done = min(weapon.actions - 1, character.loading.get(declared.subject, 0) + declared.amount)
        character.loading[declared.subject] = done
        if declared.amount > 1:
            character.loaded_at_leisure.append(declared.subject)
        scene.tell(
            msg(
                "{who} has loaded {done} of {n}: {weapon}.",
                who=character.who,
                done=done,
                n=weapon.actions - 1,
                weapon=weapon.name,
            )
        )


def _cannot_lead(use: CombatUse) -> Msg | None:
    if not use.actor.warrior:
        return msg("Only a warrior can do that.")
    if close_opponents(use.fight, use.actor):
        return msg("{who} must move out of close combat first.", who=use.actor.who)
    return round.cannot_act(use) or round.no_maneuvers(use.actor)


def _lead(scene: CombatScene) -> None:
    actor, level = scene.actor, scene.actor.sheet.level
    if len(scene.targets) > level:
        scene.forbid(
            nmsg("{who} can lead {n} comrade at most.", "{who} can lead {n} comrades at most.", level, who=actor.who)
        )
    round.use_action(actor)
    verdicts = (msg("Failure"), msg("They use cover as warriors do"))
    if check(scene, actor, "lead", msg("Leading from cover"), target_number(actor, "perception"), verdicts):
        for comrade in scene.targets:
            effects.add(comrade, Effect(id=scene.new_id(), label=msg("led"), kind="led", moment="round-end"))


ACTIONS = [
    round.action(
        name="load",
        label=msg("Load"),
        help=msg("One action towards a slow weapon's next shot. It is kept between rounds."),
        perform=_load,
        fields=_load_fields,
        offered=lambda use: bool(_slow_weapons(use.actor)),
        refusal=lambda use: round.cannot_act(use) if use.fight.phase == "running" else None,
    ),
    round.action(
        name="lead",
        label=msg("Lead from cover"),
        help=msg("A perception roll gives comrades a warrior's cover for this round."),
        perform=_lead,
        fields=lambda use: [pickers.several(pickers.allies(use), msg("Comrades"))],
        refusal=_cannot_lead,
        preview=lambda use: preview(target_number(use.actor, "perception")),
        offered=lambda use: use.actor.warrior,
    ),
]
