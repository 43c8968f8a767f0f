"""Damage, and the victim's own choice of injuries or a wound in its place."""

from functools import partial
from math import ceil
from typing import Any

from rules.core.actions import Action
from rules.core.common.roster import ROSTER, targets_field
from rules.core.errors import Malformed
from rules.core.fields import Field
from rules.core.messages import Value, joined, msg, nmsg
from rules.core.pending import Choice
from rules.sifrp import defeat, derived
from rules.sifrp.character import Character, CombatScene, CombatUse

HEALTH = msg("Health")
INJURIES = msg("Injuries")
WOUNDS = msg("Wounds")


def suffer(
    scene: CombatScene, hits: list[tuple[Character, int]], *, victor: Character | None = None, vicious: bool = False
) -> None:
    """The damage is what got past armor. Everyone chooses before anyone is harmed."""
    hits = [(victim, damage) for victim, damage in hits if damage > 0]
    answers = scene.together(partial(_ask, scene, victim, damage) for victim, damage in hits)
    for (victim, damage), answer in zip(hits, answers, strict=True):
        if answer.get("wound"):
            _wound(scene, victim)
        else:
            _take(scene, victim, damage, answer.get("injuries", 0))
            if not derived.health(victim):
                defeat.fall(scene, victim, victor, vicious=vicious)


def _ask(scene: CombatScene, victim: Character, damage: int) -> dict[str, Any]:
    endurance, health = victim.rank("Endurance"), derived.health(victim)

    def choice(value: dict[str, Any], label: Value, detail: Value, loss: int, *, listed: bool = True) -> Choice:
        left = max(0, health - max(0, loss))
        detail = detail if left else joined([msg("You are defeated"), detail if value else ""], " · ")
        outcome = f"{health} → {left}" if left < health else str(health)
        return Choice(value, label, detail, HEALTH, outcome, grave=not left, listed=listed)

    choices = [choice({}, msg("Take the damage"), msg("Clears when the fight ends"), damage)]
    room = 0 if victim.tier == "tertiary" else endurance - victim.injuries
    for count in range(1, room + 1):
        detail = msg("−{n} on every test in all", n=victim.injuries + count)
        choices.append(
            choice(
                {"injuries": count},
                nmsg("Accept {n} injury", "Accept {n} injuries", count),
                joined([detail, msg("you can take no more") if count == room else ""], "; "),
                damage - count * endurance,
                listed=count <= ceil(damage / endurance),
            )
        )
    if victim.tier == "primary" and victim.wounds + 1 < endurance:
        detail = msg("−{n}D on every test; {limit} wounds kill", n=victim.wounds + 1, limit=endurance)
        choices.append(choice({"wound": True}, msg("Accept a wound"), detail, 0))
    elif victim.tier == "primary":
        choices.append(Choice({"wound": True}, msg("Accept a wound"), msg("This wound kills you"), grave=True))
    safest = next((choice for choice in choices if not choice.grave), None)
    answer: dict[str, Any] = scene.ask(
        victim, "harm", msg("Hit for {n} damage", n=damage), msg("How do you take it?"), choices, safest=safest
    )
    return answer


def _take(scene: CombatScene, victim: Character, damage: int, injuries: int) -> None:
    before = derived.health(victim)
    taken = max(0, damage - injuries * victim.rank("Endurance"))
    victim.injuries += injuries
    victim.damage += min(taken, before)
    text = msg("{who} takes {n} damage.", who=victim.who, n=taken)
    vague = msg("{who} is hurt.", who=victim.who)
    if injuries:
        text = nmsg(
            "{who} accepts {n} injury, and takes {damage} damage.",
            "{who} accepts {n} injuries, and takes {damage} damage.",
            injuries,
            who=victim.who,
            damage=taken,
        )
    scene.tell(victim.veil(text, vague), sums=[health_change(victim, before)])


def health_change(character: Character, before: int) -> Value:
    return character.veil(msg("Health {old} → {new}", old=before, new=derived.health(character)), exact=True)


def _wound(scene: CombatScene, victim: Character) -> None:
    victim.wounds += 1
    scene.tell(msg("{who} accepts a wound, and takes no damage.", who=victim.who))
    defeat.fit_to_sheet(scene, victim)


def _damage_fields(use: CombatUse) -> list[Field]:
    return [
        targets_field([other for other in use.seen() if other.standing]),
        Field("amount", msg("Damage"), "number", low=1, required=True),
        Field("armor", msg("Armor reduces it"), "flag", False),
    ]


def _damage(scene: CombatScene) -> None:
    hits = []
    for victim in scene.targets:
        stopped = derived.armor_rating(victim).total if scene.flag("armor") else 0
        if victim.standing:
            hits.append((victim, scene.number("amount") - stopped))
            text = msg("The GM deals {n} damage to {who}.", n=scene.number("amount"), who=victim.who)
            scene.tell(
                victim.veil(text, msg("The GM deals damage to {who}.", who=victim.who)),
                sums=[victim.veil(joined(["−", stopped, derived.ARMOR], " "))] if stopped else [],
            )
        else:
            scene.tell(msg("{who} is out of the fight.", who=victim.who), secret_to=[])
    suffer(scene, hits)


def _heal_fields(use: CombatUse) -> list[Field]:
    return [
        targets_field(use.seen()),
        Field("amount", HEALTH, "number", 0),
        Field("injuries", INJURIES, "number", 0),
        Field("wounds", WOUNDS, "number", 0),
    ]


def _heal(scene: CombatScene) -> None:
    if not any(map(scene.number, scene.args)):
        raise Malformed(msg("Nothing was changed. Give at least one value."))
    for patient in scene.targets:
        if patient.fate == defeat.DEATH:
            scene.tell(msg("{who} is dead, and cannot be healed.", who=patient.who), secret_to=[])
            continue
        before = derived.health(patient)
        injuries, wounds = min(patient.injuries, scene.number("injuries")), min(patient.wounds, scene.number("wounds"))
        patient.damage = max(0, patient.damage - scene.number("amount"))
        patient.injuries -= injuries
        patient.wounds -= wounds
        if derived.health(patient) and not before:
            defeat.rise(patient)
        lasting = [joined([label, -count], " ") for label, count in ((INJURIES, injuries), (WOUNDS, wounds)) if count]
        scene.tell(msg("The GM heals {who}.", who=patient.who), sums=[health_change(patient, before), *lasting])


ACTIONS = [
    Action(
        name="damage",
        label=msg("Damage"),
        help=msg("Harm one or several. They may take injuries or a wound."),
        perform=_damage,
        by="gm",
        fields=_damage_fields,
        group=ROSTER,
        place="tool",
        key="d",
    ),
    Action(
        name="heal",
        label=msg("Heal"),
        help=msg("Remove damage, injuries or wounds from one or several."),
        perform=_heal,
        by="gm",
        fields=_heal_fields,
        group=ROSTER,
        place="tool",
        key="h",
    ),
]
