"""Fatigue, and its four uses."""

from rules.core import Action, Field, Msg, Option, msg
from rules.core.rounds.turns import out_of_play
from rules.sifrp.model import conditions, derived
from rules.sifrp.model.character import Character, CombatScene, CombatUse
from rules.sifrp.round import turn

EXTRA_ACTION = msg("One more lesser action")
_USES = {
    "action": EXTRA_ACTION,
    "armor": msg("Ignore the armor penalty"),
    "injuries": msg("Ignore every injury"),
    "wound": msg("Ignore one wound"),
}
_CONDITIONS = {"armor": "unburdened", "injuries": "ignoring injuries", "wound": "ignoring wound"}


def _of_use(character: Character, use: str) -> bool:
    return {
        "action": True,
        "armor": derived.armor_penalty(character) > 0,
        "injuries": character.injuries > 0 and not conditions.has(character, "ignoring injuries"),
        "wound": character.wounds > len(conditions.subjects(character, "ignoring wound")),
    }[use]


def _fields(use: CombatUse) -> list[Field]:
    choices = [Option(name, label) for name, label in _USES.items() if not use.on_page or _of_use(use.actor, name)]
    return [Field("use", msg("For"), "choice", "action", choices)]


def _refusal(use: CombatUse) -> Msg | None:
    if reason := turn.switched_off(use, "fatigue") or out_of_play(use):
        return reason
    spent = use.actor.fatigue >= use.actor.rank("Endurance")
    return msg("{who} can bear no more fatigue.", who=use.actor.who) if spent else None


def _accept(scene: CombatScene) -> None:
    actor, use = scene.actor, scene.text("use")
    scene.forbid(None if _of_use(actor, use) else msg("{who} has nothing of the kind to ignore.", who=actor.who))
    actor.fatigue = min(actor.fatigue + 1, actor.rank("Endurance"))
    if use == "action":
        actor.extra_actions += 1
    else:
        conditions.impose(scene, actor, _CONDITIONS[use])
    scene.tell(msg("{who} accepts fatigue: {what}", who=actor.who, what=_USES[use]))


ACTIONS = [
    Action(
        name="fatigue",
        label=msg("Accept fatigue"),
        help=msg("A gain until your next turn starts, for −1 on every test until you rest."),
        perform=_accept,
        fields=_fields,
        refusal=_refusal,
        offered=lambda use: bool(use.fight.options["fatigue"]) and not out_of_play(use),
    ),
]
