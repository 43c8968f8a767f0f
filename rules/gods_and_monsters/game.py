"""Gods & Monsters as the core sees it."""

from functools import partial
from typing import Any

from rules.core.basics.messages import Value, joined, msg
from rules.core.common import timer
from rules.core.common.fights import begin_first_round
from rules.core.game.actions import effect_modifier
from rules.core.game.extras import Extras
from rules.core.game.options import TURN_SECONDS
from rules.core.rounds.game import Game
from rules.gods_and_monsters import tactic as autopilot
from rules.gods_and_monsters.actions import combat_pool, contests, groups
from rules.gods_and_monsters.attacks import covered, holds
from rules.gods_and_monsters.attacks import forms as attack_forms
from rules.gods_and_monsters.attacks import missiles as ranged
from rules.gods_and_monsters.character import corrections, display, form, statblock
from rules.gods_and_monsters.harm import healing, unconsciousness
from rules.gods_and_monsters.model import budget as round
from rules.gods_and_monsters.model import scores
from rules.gods_and_monsters.model.character import Character, Combat, CombatScene, take_up_arms
from rules.gods_and_monsters.movement import actions as other_actions
from rules.gods_and_monsters.options import OPTIONS
from rules.gods_and_monsters.round import end_of_round, surprise

_PASSING = (
    "surprised",
    "rounds_away",
    "has_fought",
    "cover",
    "ground",
    "unseen",
    "unaware",
    "asleep",
    "immobile",
    "covering",
    "free_attack",
    "contested",
    "holding",
    "held",
    "pinned",
    "pinning",
    "saved_points",
    "now",
)


def _at_stake(fight: Combat) -> Value:
    dying = [it.who for it in fight.present() if it.player and it.fate == unconsciousness.DYING]
    return msg("Dying: {who}. Ending the fight before they are healed kills them.", who=joined(dying)) if dying else ""


class GodsAndMonsters(Game[Character]):
    id = "gods-and-monsters"
    name = msg("Gods & Monsters")
    combatant = Character
    version = 2
    all_at_once = msg("Called shots first, then the players, then the Guide's creatures.")
    spellings = statblock.KEY_SPELLINGS
    assumptions = autopilot.ASSUMPTIONS
    gauge_heading = msg("Survival · Def")
    sheet_example = msg(
        "Name: Hedda\nArchetype: warrior\nLevel: 3\nStrength: 16\nSurvival: 12\n"
        "Armor: Chain, Shield\nWeapons: Long sword"
    )
    own_actions = (
        timer.TIME_UP,
        *attack_forms.ACTIONS,
        *other_actions.ACTIONS,
        *combat_pool.ACTIONS,
        *ranged.ACTIONS,
        *covered.ACTIONS,
        *holds.ACTIONS,
        *surprise.ACTIONS,
        *contests.ACTIONS,
        *unconsciousness.ACTIONS,
        *healing.ACTIONS,
        *groups.ACTIONS,
        *end_of_round.ACTIONS,
    )
    own_options = (TURN_SECONDS, *OPTIONS)
    effect_modifiers = (
        effect_modifier("attack", msg("Attack")),
        effect_modifier("defense", msg("Defense")),
        effect_modifier("damage", msg("Damage")),
        effect_modifier("movement", msg("Movement")),
        effect_modifier("modifier", msg("Every d20 roll")),
    )
    extras = Extras(at_stake=_at_stake)

    read_sheet = staticmethod(statblock.read_character)
    sheet_fields = staticmethod(form.sheet_fields)
    write_sheet = staticmethod(form.write_sheet)
    status = staticmethod(display.status)
    figures = staticmethod(display.figures)
    details = staticmethod(display.details)
    adjustable = staticmethod(corrections.adjustable)
    set_values = staticmethod(corrections.set_values)
    start_fields = staticmethod(surprise.start_fields)
    tactic = staticmethod(autopilot.moves)

    def replace_sheet(self, scene: CombatScene, combatant: Character, edited: Character) -> None:
        corrections.replace_sheet(combatant, edited)

    def values(self, fight: Combat, combatant: Character) -> dict[str, Any]:
        flags = {
            name: getattr(combatant, name) for name in ("acted", "fate", "held", "pinned", "members", *display.STATES)
        }
        full = {"max_survival": scores.full_survival(combatant).total, "max_verve": scores.full_verve(combatant).total}
        return super().values(fight, combatant) | flags | full

    def budget(self, fight: Combat, combatant: Character) -> Value:
        return round.budget(combatant)

    def corrected(self, scene: CombatScene, before: Character, combatant: Character) -> None:
        if scene.fight.phase != "running":
            unconsciousness.check_everyone(scene)

    def start(self, scene: CombatScene) -> None:
        scene.fight.combatants.sort(key=lambda character: not character.player)
        surprise.roll_surprise(scene)
        begin_first_round(scene)

    def settle(self, scene: CombatScene) -> None:
        holds.end_broken_holds(scene.fight)
        for character in scene.fight.combatants:
            if character.in_group and ((group := scene.fight.get(character.in_group)) is None or group.left):
                character.in_group = None

    def deadline(self, fight: Combat) -> int:
        return timer.deadline(self, fight)

    def may_act(self, fight: Combat, combatant: Character) -> bool:
        able = fight.phase == "running" and not combatant.left and not round.incapable(combatant)
        return able and bool(round.attacks_left(combatant))

    def finish(self, scene: CombatScene) -> None:
        """The last round's harm is settled first, so that ending the fight spares nobody a check."""
        end_of_round.complete_declared(scene)
        scene.together(partial(groups.disband, scene, group) for group in scene.fight.present() if group.mustered > 1)
        unconsciousness.check_everyone(scene)
        unconsciousness.the_dying_die(scene)
        for character in scene.fight.combatants:
            self.stand_down(character)

    def is_dead(self, combatant: Character) -> bool:
        return combatant.fate == unconsciousness.DEAD

    def lasting_harm(self, combatant: Character) -> int:
        return combatant.injuries

    def stand_down(self, combatant: Character) -> None:
        fresh = Character(name="", sheet=combatant.sheet)
        for name in _PASSING:
            setattr(combatant, name, getattr(fresh, name))

    def recover(self, combatant: Character) -> None:
        take_up_arms(combatant)
        if combatant.fate in (unconsciousness.DYING, unconsciousness.DEAD):
            combatant.fate, combatant.last_act = unconsciousness.DEAD, False
        elif not combatant.senseless:
            unconsciousness.rise(combatant)
