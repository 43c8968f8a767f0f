"""Time passes: injuries heal by the day, wounds by the week, and fatigue with rest."""

from functools import partial

from rules.core.actions import Action, mid_fight
from rules.core.common.fights import FIGHT
from rules.core.errors import Malformed, Refused
from rules.core.fields import Field, Option, options_of
from rules.core.messages import joined, msg, nmsg
from rules.sifrp import defeat, injuries, steeds, traits, trials
from rules.sifrp.character import Character, CombatScene, CombatUse
from rules.sifrp.injuries import INJURIES, WOUNDS, Cause
from rules.sifrp.pools import Pool

_DAY, _WEEK, _REST, _NIGHT = 24, 7 * 24, 4, 8
_MOST_DAYS, _MOST_PATIENTS = 90, 6  # a patient takes four hours of the healer's day
_ACTIVITIES = {
    "light": msg("Light or none"),
    "moderate": msg("Moderate: travel, some work"),
    "strenuous": msg("Strenuous: fighting, riding, hard work"),
}
_DIFFICULTIES = {
    "injuries": {"light": 6, "moderate": 9, "strenuous": 12},
    "wounds": {"light": 9, "moderate": 15, "strenuous": 21},
}


def _fields(use: CombatUse) -> list[Field]:
    living = use.living()
    sides = {other.side for other in living if other.player}
    party = [other.id for other in living if other.side in sides or not sides]
    return [
        Field("weeks", msg("Weeks"), "number", 0, high=_MOST_DAYS // 7),
        Field("days", msg("Days"), "number", 0, high=_MOST_DAYS),
        Field("hours", msg("Hours"), "number", 0, high=10 * _DAY),
        Field("activity", msg("Activity"), "choice", "light", [Option(*entry) for entry in _ACTIVITIES.items()]),
        Field("healer", msg("Healer"), "combatant", None, options_of(living), hint=msg("Nobody")),
        Field("target", msg("For whom"), "combatants", party, options_of(living), required=True),
        Field("story_goal", msg("A story goal is reached, and spent Destiny returns"), "flag", False),
    ]


def _time_passes(scene: CombatScene) -> None:
    hours = scene.number("weeks") * _WEEK + scene.number("days") * _DAY + scene.number("hours")
    patients, healer = [it for it in scene.targets if it.fate != defeat.DEATH], scene.fight.get(scene.text("healer"))
    if not (hours or scene.flag("story_goal")) or hours > _MOST_DAYS * _DAY:
        raise Malformed(msg("Say how much time passes, from an hour to {limit} days.", limit=_MOST_DAYS))
    if healer and healer.fate == defeat.DEATH:
        raise Refused(msg("{who} is out of the fight.", who=healer.who))
    if healer and sum(bool(it.injuries or it.wounds) and it is not healer for it in patients) > _MOST_PATIENTS:
        scene.forbid(
            msg("A healer gives each patient four hours a day, and can tend {limit} at most.", limit=_MOST_PATIENTS)
        )
    days, odd_hours = divmod(hours, _DAY)
    if hours:
        span = [
            nmsg("{n} day", "{n} days", days) if days else "",
            nmsg("{n} hour", "{n} hours", odd_hours) if odd_hours else "",
        ]
        scene.tell(msg("Time passes: {span}.", span=joined(span)), sums=[_ACTIVITIES[scene.text("activity")]])
    for patient in patients:
        _rest(scene, patient, hours)
    for day, stretch in enumerate([_DAY] * days + [odd_hours] * bool(odd_hours), 1):
        scene.together(partial(_mend, scene, patient, healer, day, stretch) for patient in patients)
        scene.together(partial(_mend_steed, scene, rider, day, stretch) for rider in patients)
    if scene.flag("story_goal"):
        scene.tell(msg("A story goal is reached, and spent Destiny returns"))


def _rest(scene: CombatScene, character: Character, hours: int) -> None:
    """Someone who is active rests only through the night."""
    clock = character.hours
    rested = clock.pop("fatigue", 0) + (hours if scene.text("activity") == "light" else hours // _DAY * _NIGHT)
    if eased := min(character.fatigue, rested // _REST):
        character.fatigue -= eased
        scene.tell(msg("{who} rests off {n} fatigue.", who=character.who, n=eased))
    if character.fatigue and rested % _REST:
        clock["fatigue"] = rested % _REST
    if character.fate == defeat.UNCONSCIOUS and clock.get("asleep", 0) > hours:
        clock["asleep"] -= hours
    elif character.fate in (defeat.UNCONSCIOUS, defeat.KNOCKED_OUT) and hours:
        defeat.rise(character)
        scene.tell(msg("{who} comes round.", who=character.who))
    awake = clock.pop("benefits", 0) + hours
    if awake >= _DAY:
        character.used = {}
    elif character.used:
        clock["benefits"] = awake
    if scene.flag("story_goal"):
        character.destiny_spent = 0


def _mend(scene: CombatScene, patient: Character, healer: Character | None, day: int, hours: int) -> None:
    """Each kind of harm has its own clock, which runs only while there is some."""
    borne = {kind: getattr(patient, kind) for kind in _DIFFICULTIES}
    for kind, period in (("injuries", _DAY), ("wounds", _WEEK)):
        waited = patient.hours.pop(kind, 0) + hours
        if not borne[kind] or patient.fate == defeat.DEATH:
            continue
        if waited >= period:
            tending = healer and healer is not patient and healer.fate != defeat.DEATH
            _test(scene, patient, healer if tending else None, kind, day)
        if getattr(patient, kind) and waited % period:
            patient.hours[kind] = waited % period


def _mend_steed(scene: CombatScene, rider: Character, day: int, hours: int) -> None:
    if rider.steed.dead or not (rider.steed.injuries or rider.steed.wounds):
        return
    steed = steeds.stand_in(rider)
    steed.hours = {kind: rider.hours.pop(f"steed's {kind}", 0) for kind in _DIFFICULTIES}
    _mend(scene, steed, None, day, hours)
    rider.hours |= {f"steed's {kind}": waited for kind, waited in steed.hours.items()}
    steeds.keep_harm(rider, steed)
    rider.mounted &= not steed.out


def _test(scene: CombatScene, patient: Character, healer: Character | None, kind: str, day: int) -> None:
    fight, label = scene.fight, INJURIES if kind == "injuries" else WOUNDS
    pool = Pool(fight, healer, "Healing", "Treat Injury") if healer else Pool(fight, patient, "Endurance", "Resilience")
    for name, skipped in () if healer else traits.terms(patient, "hardiness"):
        if pool.penalty_dice:
            pool.relieved += skipped
            pool.notes.append(name)
        elif any(term.amount < 0 for term in pool.terms):
            pool.add(name, skipped)
    difficulty = trials.fixed(_DIFFICULTIES[kind][scene.text("activity")])
    title = msg("Day {n}: {harm} of {who}", n=day, harm=label, who=patient.name)
    title = title if not patient.hidden else label
    purpose = ("steed-" if patient.is_steed else "") + ("recovery" if kind == "injuries" else "wound-recovery")
    result = pool.roll(scene, purpose, title, target=patient)
    degrees, before = result.degrees(difficulty.number), getattr(patient, kind)
    if degrees and kind == "wounds" and fight.options["slow_wounds"]:
        degrees = 1 + degrees // 2
    setattr(patient, kind, max(0, before - degrees))
    text = (
        msg("Day {n}: {who} tends {target}", n=day, who=healer.who, target=patient.who)
        if healer
        else msg("Day {n}: {who} mends", n=day, who=patient.who)
    )
    change = msg("{label} {old} → {new}", label=label, old=before, new=getattr(patient, kind))
    pool.tell(scene, text, result, against=difficulty.words, sums=[change], verdict=result.verdict(difficulty.number))
    if result.critical_failure(difficulty.number) and not healer:
        injuries.inflict(
            scene, patient, Cause(kills=msg("their hurts fester")), wound=kind == "wounds", whatever_tier=True
        )


ACTIONS = [
    Action(
        name="time-passes",
        label=msg("Time passes"),
        help=msg("Injuries heal by the day, wounds by the week, and fatigue with rest."),
        perform=_time_passes,
        by="gm",
        fields=_fields,
        refusal=mid_fight,
        offered=lambda use: not mid_fight(use),
        timing="between",
        group=FIGHT,
        place="usual",
        rolls=True,
    ),
]
