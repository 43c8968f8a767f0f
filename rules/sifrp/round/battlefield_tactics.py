"""Battlefield tactics: one on each side may direct the others in place of testing for initiative."""

from collections import Counter

from rules.core import Action, Choice, Msg, joined, msg, nmsg
from rules.sifrp.model.character import Character, Combat, CombatScene, CombatUse
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import Pool
from rules.sifrp.round import turn

LABEL = msg("Battlefield tactics")


def directors(fight: Combat) -> list[Character]:
    return [other for other in fight.combatants if other.directing and other.standing and fight.options["tactics"]]


def _hears(ally: Character, director: Character) -> bool:
    """Dice from someone hidden would give them away, as would naming a hidden ally to a player."""
    return ally.hidden == director.hidden or (ally.hidden and not director.player)


def direct(scene: CombatScene, director: Character) -> Counter[str]:
    """The bonus dice for initiative, by ally. Declining to choose gives each die to whoever has fewest."""
    fight, given = scene.fight, Counter[str]()
    difficulty = tests.fixed(int(fight.options["tactics_difficulty"]))
    degrees = tests.degrees(scene, Pool(fight, director, "Warfare", "Tactics"), "tactics", LABEL, difficulty)
    allies = [
        other
        for other in fight.combatants
        if other.standing and other.side == director.side and other is not director and _hears(other, director)
    ]
    for left in range(degrees, 0, -1) if allies else ():
        choices = [
            Choice(ally.name, ally.name, f"+{given[ally.id] + 1}B")
            for ally in sorted(allies, key=lambda it: given[it.id])
        ]
        title = nmsg("{n} bonus die to give", "{n} bonus dice to give", left)
        name = scene.ask(director, "tactics", title, msg("Who gets the next one?"), choices)
        given.update(ally.id for ally in allies if ally.name == name)
    for ally in allies:
        if given[ally.id]:
            scene.tell(joined([ally.who, LABEL, f"+{given[ally.id]}B"], " · "))
    return given


def _refusal(use: CombatUse) -> Msg | None:
    if reason := turn.switched_off(use, "tactics"):
        return reason
    if use.fight.phase == "running" and not use.fight.options["initiative_each_round"]:
        return msg("Initiative has already been set.")
    return None


def _taken(use: CombatUse) -> Msg | None:
    rival = any(
        other.side == use.actor.side and other is not use.actor and use.seat.sees(other)
        for other in directors(use.fight)
    )
    return msg("Only one on each side can direct the others.") if rival and not use.actor.directing else None


def _take_command(scene: CombatScene) -> None:
    actor, directing = scene.actor, not scene.actor.directing
    for other in scene.fight.combatants:
        other.directing &= not (directing and other.side == actor.side)
    actor.directing = directing
    if directing:
        scene.tell(msg("{who} will direct the others, and act last.", who=actor.who))
    else:
        scene.tell(msg("{who} will test for initiative.", who=actor.who))


ACTIONS = [
    Action(
        name="tactics",
        label=LABEL,
        help=msg("Act last, and test Warfare to give allies bonus dice for initiative. Choose it again to withdraw."),
        perform=_take_command,
        refusal=lambda use: _refusal(use) or _taken(use),
        offered=lambda use: not _refusal(use),
    ),
]
