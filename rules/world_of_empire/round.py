"""Moving the round on: from declarations through the count to its end."""

from functools import partial

from msgspec.structs import replace

from rules.core import effects, positions
from rules.core.actions import Action, not_running
from rules.core.common.roster import targets_field
from rules.core.errors import Forbidden, Refused
from rules.core.fields import Field, Option, options_of
from rules.core.fight import Turn
from rules.core.messages import Msg, Value, msg
from rules.core.turns import not_their_turn
from rules.world_of_empire import (
    bleeding,
    combat_options,
    count,
    declarations,
    deeds,
    equipment,
    exhaustion,
    fumbles,
    legality,
    minuses,
    order,
    pain,
    poison,
    roll_offs,
    scores,
)
from rules.world_of_empire.character import Character, Combat, CombatScene, CombatUse, Declaration
from rules.world_of_empire.combat_options import DODGES, GUARD, OPTIONS

_THE_ROUND = msg("The round")
_FOR_MANY = (
    "attack",
    "parry",
    "dodge",
    "guard",
    "rest",
    "recover",
    "desperate-attack",
    "charge",
    "desperate-dodge",
    "surrender",
)


def clear(character: Character) -> None:
    character.habit = character.declared or character.habit
    character.draft = character.declared = character.willed = None
    character.locked = character.paused = character.counted = character.reeling = False
    character.checked = character.held_back = False
    character.beats, character.hit_by, character.fumbles = [], {}, 0


def _withdraw(scene: CombatScene, character: Character) -> None:
    declaration = character.declared
    if declaration is None or character.close_with:
        return
    if not (count.able(scene, character) if character.does(*DODGES) else not minuses.helpless(scene.fight, character)):
        return
    engaged = positions.engaged_with(scene.fight, character)
    if declaration.main == "dodge" and declaration.choice == "disengage" and not character.posture:
        if missers := [other for other in engaged if other.id not in character.hit_by]:
            deeds.leave_melee(scene, character, missers)
            scene.tell(msg("{who} disengages.", who=character.who))
    elif declaration.main == "desperate-dodge" and not character.held_back:
        deeds.leave_melee(scene, character, engaged)
        scene.tell(msg("{who} scrambles out of the melee.", who=character.who))
        if roll_offs.keeps_footing(scene, character, 10 + 5 * len(character.hit_by)) < 0:
            pain.fall(scene, character)
    elif declaration.main == "move" and declaration.choice == "flee":
        deeds.get_away(scene, character)


def _take_stock(scene: CombatScene, character: Character) -> None:
    cost = combat_options.cost(character.declared) if character.declared and not character.out else 0
    fumbles.suffer(scene, character)
    character.must_recover &= not character.does("recover")
    exhaustion.spend(scene, character, cost)
    bleeding.bleed(scene, character, resting=cost <= 0)
    poison.work(scene, character)


def _end(scene: CombatScene) -> None:
    fight, everyone = scene.fight, scene.fight.present()
    scene.together(partial(_withdraw, scene, character) for character in everyone)
    faces = scene.together(partial(fumbles.check, scene, character) for character in everyone)
    fumbles.tell_passed(scene, list(zip(everyone, faces, strict=True)))
    for character in everyone:
        _take_stock(scene, character)
    effects.tick(scene, "round-end")
    for character in fight.combatants:
        for moment in ("turn-start", "turn-end"):
            effects.tick(scene, moment, character.id)
    for character in fight.combatants:
        clear(character)
        character.effects, character.next_round = character.effects + character.next_round, []
    fight.turn = Turn(scene.new_id(), fight.round + 1)


def _running(scene: CombatScene) -> None:
    if reason := not_running(scene):
        raise Refused(reason)


def _play_round(scene: CombatScene) -> None:
    _running(scene)
    if not order.counting(scene.fight):
        count.begin(scene)
    while count.play_next(scene):
        pass
    _end(scene)


def _play_moment(scene: CombatScene) -> None:
    """Moments in which nothing is told are passed over."""
    if not order.counting(scene.fight):
        count.begin(scene)
    told = len(scene.events)
    while len(scene.events) == told and count.play_next(scene):
        pass
    if len(scene.events) == told:
        _end(scene)
    else:
        scene.fight.turn = Turn(scene.new_id(), scene.fight.round)


def _end_turn(scene: CombatScene) -> None:
    _running(scene)
    acting = scene.fight.acting
    if not scene.seat.gm and scene.actor_if_any is None:
        raise Forbidden(msg("Only the GM can do that."))
    if scene.actor_if_any and scene.actor is not acting:
        raise Refused(not_their_turn(scene))
    if acting:
        _stand_by_draft(acting)
    else:
        _play_moment(scene)


def _stand_by_draft(character: Character) -> None:
    character.draft, character.locked = character.draft or GUARD, True


def end_turn_label(character: Character) -> Value:
    return msg("Stand by my draft") if character.draft else OPTIONS["guard"].label


def deadline(fight: Combat) -> int:
    acting, options = fight.acting, fight.options
    running = options["clock"] and not options["clock_paused"] and fight.phase == "running"
    return int(options["clock_seconds"]) if running and acting and acting.player else 0


def _time_up(scene: CombatScene) -> None:
    acting = scene.fight.acting
    if acting is None or not deadline(scene.fight):
        raise Refused(msg("No clock is running."))
    scene.tell(msg("{who} runs out of time.", who=acting.who))
    _stand_by_draft(acting)


def _clock_action(name: str, label: Msg, told: Msg, *, pauses: bool) -> Action[Character]:
    def perform(scene: CombatScene) -> None:
        scene.fight.options["clock_paused"] = pauses
        scene.tell(told)

    def offered(use: CombatUse) -> bool:
        options = use.fight.options
        return bool(options["clock"]) and options["clock_paused"] != pauses and use.fight.phase == "running"

    help = msg("A clock that starts again gives the player their whole time.")
    return Action(
        name=name, label=label, help=help, perform=perform, by="gm", offered=offered, group=_THE_ROUND, place="usual"
    )


def _cannot_pause(use: CombatUse) -> Msg | None:
    return declarations.cannot_declare(use) or (
        msg("{who} has already paused.", who=use.actor.who) if use.actor.paused else None
    )


def _pause(scene: CombatScene) -> None:
    scene.actor.paused, scene.actor.locked = True, False
    scene.tell(msg("{who} pauses, and will declare last.", who=scene.actor.who))


def _undeclared(use: CombatUse) -> list[Character]:
    return [
        other for other in use.seen() if other.standing and not (other.declared or other.must_recover or other.worn_out)
    ]


def _many_fields(use: CombatUse) -> list[Field]:
    waiting = _undeclared(use)
    who = targets_field(waiting)
    choices = [
        Option("same", msg("As last round, or else attack")),
        *(Option(name, OPTIONS[name].label) for name in _FOR_MANY),
    ]
    return [
        Field("option", msg("Combat option"), "choice", "same", choices),
        Field(
            "against",
            msg("Against"),
            "combatant",
            None,
            options_of(other for other in use.seen() if other.standing),
            hint=msg("Whoever each is fighting"),
        ),
        Field(
            who.name,
            who.label,
            who.kind,
            [it.id for it in waiting if not (it.player or it.locked or it.hidden)],
            who.options,
            required=True,
        ),
    ]


def _likely_foe(fight: Combat, character: Character) -> Character | None:
    """Whoever they are already fighting, or else the foe with the fewest on them."""
    foes = [other for other in fight.combatants if other.standing and other.side != character.side and not other.hidden]
    known = [
        character.close_with,
        character.last_target,
        *character.facing,
        *(it.id for it in scores.assailants(fight, character.id)),
    ]
    plans = [
        plan.target
        for other in fight.combatants
        if other.side == character.side and (plan := other.declared or other.draft)
    ]
    return min(
        foes,
        key=lambda foe: (known.index(foe.id) if foe.id in known else len(known), plans.count(foe.id)),
        default=None,
    )


def _declare_for_many(scene: CombatScene) -> None:
    fight, option = scene.fight, scene.text("option")
    if reason := not_running(scene) or (msg("The count has begun.") if order.counting(fight) else None):
        raise Refused(reason)
    for character in scene.targets:
        scene.forbid(None if character in _undeclared(scene) else msg("{who} has already declared.", who=character.who))
        foe, habit = fight.get(scene.text("against")) or _likely_foe(fight, character), character.habit
        repeats = (
            option == "same"
            and habit
            and habit.main != "guard"
            and habit.main not in deeds.DEEDS
            and habit.weapon in ("", equipment.in_hand(fight, character))
            and not scene.given("against")
        )
        if (
            repeats
            and habit
            and not legality.problem(fight, character, habit)
            and ((aimed := fight.get(habit.target)) is None or aimed.standing)
        ):
            declaration = habit
        else:
            declaration = _fresh(fight, character, "attack" if option == "same" else option, foe)
        if reason := legality.problem(fight, character, declaration):
            scene.forbid(None if option == "same" else msg("{who}: {test}", who=character.who, test=reason))
            overruled = replace(declaration, overruled=True)
            declaration = _second_best(fight, character, declaration) if option == "same" else overruled
        declarations.draft(scene, character, declaration)


def _fresh(fight: Combat, character: Character, option: str, foe: Character | None) -> Declaration:
    if option not in combat_options.ATTACKS:
        return Declaration(options=(option,), choice="strike" if option == "dodge" else "")
    if foe is None:
        return GUARD
    weapon = equipment.close_weapon(fight, character) if character.close_with else equipment.in_hand(fight, character)
    apart = positions.distance(fight, character, foe)
    return Declaration(options=(option,), target=foe.id, weapon=weapon, distance=10 if apart is None else apart)


def _second_best(fight: Combat, character: Character, wanted: Declaration) -> Declaration:
    if character.pinned:
        return Declaration(options=("wrestle",), choice="free")
    foe = fight.get(wanted.target)
    if foe and scores.is_melee(fight, character, wanted) and legality.too_far(fight, character, wanted, foe):
        return (
            Declaration(options=("stand-up",)) if character.posture else Declaration(options=("move",), target=foe.id)
        )
    return Declaration(options=("reload",), choice=character.unloaded[0]) if character.unloaded else GUARD


ACTIONS = [
    Action(
        name="pause",
        label=OPTIONS["pause"].label,
        help=msg("Declare after everyone else, for −3 to Attack and Defense. You still act at your own initiative."),
        perform=_pause,
        refusal=_cannot_pause,
        cost=msg("Exhaustion {n}", n=0),
        group=msg("Before declaring"),
        timing="round",
    ),
    Action(
        name="declare",
        label=msg("Declare for many"),
        help=msg("One declaration for several. Each is made known when its turn comes."),
        perform=_declare_for_many,
        by="gm",
        fields=_many_fields,
        offered=lambda use: use.fight.phase == "running" and not order.counting(use.fight) and bool(_undeclared(use)),
        group=_THE_ROUND,
        timing="round",
        place="usual",
        key="m",
    ),
    Action(
        name="end-turn",
        label=msg("End turn"),
        help=msg("The draft stands, or else Guard. Once all have declared, this plays the next moment of the count."),
        perform=_end_turn,
        by="anyone",
        timing="round",
        place="none",
    ),
    Action(
        name="end-round",
        label=msg("Play the round"),
        help=msg("Whoever has not declared stands by their draft, or Guards."),
        perform=_play_round,
        by="gm",
        offered=lambda use: use.fight.phase == "running",
        group=_THE_ROUND,
        timing="round",
    ),
    Action(
        name="time-up",
        label=msg("Out of time"),
        help=msg("The draft stands, or else Guard."),
        perform=_time_up,
        by="gm",
        timing="round",
        place="none",
    ),
    _clock_action("pause-clock", msg("Pause the clock"), msg("The clock is paused."), pauses=True),
    _clock_action("resume-clock", msg("Start the clock"), msg("The clock runs again."), pauses=False),
]
