"""Missile weapons that take several actions to load."""

from rules.core import Field, Msg, Option, Refused, Value, msg, nmsg
from rules.core.sheets import weapon_lists
from rules.gods_and_monsters.model import budget
from rules.gods_and_monsters.model.character import Character, Combat, CombatScene, CombatUse, Declared
from rules.gods_and_monsters.movement.moving import close_opponents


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
    budget.use_action(actor)
    free = 0 if under_way else _free_action(scene.fight, actor, name)
    actor.now.declared.append(Declared("reload", name, 1 + free))
    scene.tell(msg("{who} works at loading: {weapon}.", who=actor.who, weapon=weapon.name))


def finish_loading(scene: CombatScene, character: Character, declared: Declared) -> None:
    if weapon := character.weapons.get(declared.subject):
        done = min(weapon.actions - 1, character.loading.get(declared.subject, 0) + declared.amount)
        character.loading[declared.subject] = done
        if declared.amount > 1:
            character.loaded_at_leisure.append(declared.subject)
        names: dict[str, Value] = {"who": character.who, "weapon": weapon.name}
        scene.tell(msg("{who} has loaded {done} of {n}: {weapon}.", done=done, n=weapon.actions - 1, **names))


ACTIONS = [
    budget.action(
        name="load",
        label=msg("Load"),
        help=msg("One action towards a slow weapon's next shot. It is kept between rounds."),
        perform=_load,
        fields=_load_fields,
        offered=lambda use: bool(_slow_weapons(use.actor)),
        refusal=lambda use: budget.cannot_act(use) if use.fight.phase == "running" else None,
    )
]
