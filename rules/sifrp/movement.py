"""Move, Sprint, fleeing, standing, falling and crouching."""

from collections.abc import Iterable

from rules.core import effects, positions
from rules.core.actions import DETAILS
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.fields import Field, Option, options_of
from rules.core.fight import Feature
from rules.core.messages import Msg, Value, joined, msg, signed
from rules.sifrp import (
    battlefield,
    conditions,
    counterattacks,
    defeat,
    derived,
    free_attacks,
    hands,
    injuries,
    reach,
    turn,
)
from rules.sifrp.character import Character, Combat, CombatScene, CombatUse
from rules.sifrp.options import distance_label, yards
from rules.sifrp.turn import GREATER, LESSER, MOVING

_OPEN = "open"
_HEAVY_ARMOR = 6
_FALL_FROM_VEHICLE = {1: -3, 2: 3}


def stuck(fight: Combat, character: Character) -> Msg | None:
    """Why they cannot move."""
    who = character.who
    if hold := conditions.rooted(character):
        return msg("{who} is {condition}, and cannot move.", who=who, condition=hold.label)
    if conditions.has(character, "prone"):
        return msg("{who} must stand up first.", who=who)
    if conditions.held_by(fight, character, "grabbed"):
        return msg("{who} must let go before moving.", who=who)
    if character.mounted and character.steed_did in ("stand", "attack"):
        return msg("The steed has stood its ground this turn, and cannot move.")
    return None


def cannot_move(use: CombatUse) -> Msg | None:
    return stuck(use.fight, use.actor)


def cannot_run(use: CombatUse, entering: Iterable[str] = ()) -> Msg | None:
    if battlefield.treacherous(use.fight, use.actor, entering):
        return msg("Nobody can sprint or charge on treacherous terrain, which darkness also is.")
    return cannot_move(use)


def pace(fight: Combat, character: Character, allowance: int, entering: Iterable[str] = ()) -> int:
    """The yards that so much Movement buys on this ground."""
    return allowance // (1 + battlefield.treacherous(fight, character, entering))


def too_far(fight: Combat, character: Character, length: int, most: int) -> Msg | None:
    return msg("{who} can move {far} at most.", who=character.who, far=yards(fight, most)) if length > most else None


def set_out(scene: CombatScene, mover: Character, length: int, toward: Character | None, *, away: bool = False) -> bool:
    """Leaves the melee and any cover, and if going `away`, every foe. False if the mover is stopped."""
    fight = scene.fight
    if not length:
        return True
    before = stuck(fight, mover)  # only an overruled move begins with this
    if not free_attacks.gets_away(scene, mover, length, toward) or stuck(fight, mover) != before:
        return False
    mover.moved = True
    mover.steed_did = "move" if mover.mounted else mover.steed_did
    mover.within = battlefield.areas_of(fight, mover)
    for other in fight.combatants:
        apart = positions.distance(fight, mover, other)
        close = apart == 0 or reach.threatens(fight, other, mover) or reach.threatens(fight, mover, other)
        if apart is not None and (close or (away and other.side != mover.side)) and other is not toward:
            positions.put(fight, mover, other, apart + length)
    for name in mover.dropped:
        if not hands.unusable(fight, mover, name):  # it lay at their feet
            mover.out_of_reach[name] = length
    for _, hold in conditions.held_by(fight, mover, "impaled"):
        if hold.subject in mover.held:
            hands.let_go(mover, hold.subject)
    return True


def approach(scene: CombatScene, mover: Character, length: int, toward: Character) -> None:
    """An unknown distance is taken to be closed. Nobody goes nearer than their weapon is good at."""
    name, known = reach.fighting_weapon(scene.fight, mover), positions.distance(scene.fight, mover, toward)
    nearest = reach.best(scene.fight, mover.weapons[name]) if name and toward.side != mover.side else 0
    positions.put(scene.fight, mover, toward, nearest if known is None else max(min(nearest, known), known - length))
    counterattacks.provoke(scene, mover, toward)


def toward_field(use: CombatUse) -> Field:
    others = options_of(other for other in use.seen() if not defeat.beaten(other) and other is not use.actor)
    return Field("target", msg("Toward"), "combatant", None, others, hint=msg("Nobody: away from any melee"))


def _choice(name: str, label: Msg, blank: Msg, options: list[Option], section: Value | None = None) -> list[Field]:
    return [Field(name, label, "choice", "", [Option("", blank), *options], section=section)] if options else []


def places(features: Iterable[Feature]) -> list[Option]:
    return [Option(it.id, it.label, (it.label,) if isinstance(it.label, str) else (it.kind,)) for it in features]


def to_field(use: CombatUse) -> list[Field]:
    kinds = (*battlefield.COVER, "high", "visibility", "treacherous", "other")
    narrow = [feature for feature in battlefield.of_kind(use.fight, *kinds) if not feature.broad]
    leaving = [Option(_OPEN, msg("Open ground"))] if narrow or use.actor.within else []
    return _choice("to", msg("To"), msg("The same ground"), [*leaving, *places(narrow)])


def _fields(use: CombatUse, allowance: int, *, walking: bool = False) -> list[Field]:
    fight, actor, weapons = use.fight, use.actor, hands.weapon_options(use.actor)
    to = to_field(use)
    most = pace(fight, actor, allowance, [use.peek(field) for field in to])
    fields = [
        Field("distance", distance_label(fight), "number", hint=yards(fight, max(1, most))),
        toward_field(use),
        *to,
    ]
    if walking:
        fields += _choice(
            "across", msg("Over or through"), msg("Nothing"), places(battlefield.of_kind(fight, "obstacle", "boundary"))
        )
    fields += _choice(
        "fetch", msg("To a lost weapon"), msg("None"), [it for it in weapons if it.value in actor.out_of_reach]
    )
    sheathed = [it for it in weapons if not hands.in_hand(actor, it.value) and it.value not in actor.dropped]
    return fields + _choice("draw", msg("Draw on the way, for −1D on attacks"), msg("Nothing"), sheathed, DETAILS)


def draw_on_the_move(scene: CombatScene, name: str) -> None:
    actor, weapon = scene.actor, scene.actor.weapons[name]
    if not hands.draws_freely(scene.fight, actor, name):
        conditions.impose(scene, actor, "hasty draw")
    hands.draw(actor, name, off_hand=hands.is_shield(weapon))
    scene.tell(msg("{who} readies the {weapon}.", who=actor.who, weapon=weapon.name))


def go(scene: CombatScene, length: int, told: Msg | None = None) -> bool:
    """Makes the move that the form describes. False if the mover is stopped."""
    fight, actor = scene.fight, scene.actor
    toward, to = scene.target if scene.given("target") else None, battlefield.find(fight, scene.text("to"))
    if toward is actor:
        raise Refused(msg("{who} is already there.", who=actor.who))
    vehicles = battlefield.around(fight, actor, "vehicle")
    if not set_out(scene, actor, length, toward, away=not any(map(scene.given, ("target", "to", "across", "fetch")))):
        return False
    if scene.given("to"):
        actor.within = [to.id] if to else []
    if told:
        whither = [msg("toward {target}", target=toward.who) if toward else "", to.label if to else ""]
        scene.tell(joined([joined([told, whither[0]], " "), whither[1]], " · "))
    if (name := scene.text("fetch")) in actor.out_of_reach:
        actor.out_of_reach[name] -= length
        if actor.out_of_reach[name] <= 0:
            del actor.out_of_reach[name]
    if scene.text("draw") in actor.weapons:
        draw_on_the_move(scene, scene.text("draw"))
    for vehicle in vehicles:
        if vehicle.id not in actor.within:
            fall_from(scene, actor, vehicle)
    if toward and length and actor.standing:
        approach(scene, actor, length, toward)
    return True


def fall_from(scene: CombatScene, passenger: Character, vehicle: Feature) -> None:
    """Armor counts, as the chapter makes no exception for this fall."""
    effects.remove(passenger, "driving")
    if (modifier := _FALL_FROM_VEHICLE.get(vehicle.numbers["speed"])) is None:
        return
    roll = scene.roll(passenger, "fall", Dice(1, 6, 1), msg("Falling from a vehicle"))
    damage, armor = max(0, roll.total + modifier), derived.armor_rating(passenger).total
    text = msg("{who} falls from {vehicle}", who=passenger.who, vehicle=vehicle.label)
    stopped = passenger.veil(joined(["−", armor, derived.ARMOR], " ")) if armor else ""
    scene.tell(text, roll=roll, total=damage, sums=[joined([roll.total, signed(modifier), stopped], " ")])
    injuries.suffer(scene, [(passenger, damage - armor)])


def _crossing(scene: CombatScene, barrier: Feature | None) -> int:
    """The lesser actions that it costs."""
    if not barrier:
        return 0
    if barrier.kind == "boundary" and not barrier.numbers.get("open"):
        scene.forbid(msg("There is no way through {barrier}.", barrier=barrier.label))
    vaults = barrier.kind == "obstacle" and conditions.has(scene.actor, "vaulting")
    if vaults:
        effects.remove(scene.actor, "vaulting")
    return int(barrier.kind == "obstacle" and not vaults)


def moves(scene: CombatScene, length: int) -> Msg:
    return msg("{who} moves {far}", who=scene.actor.who, far=yards(scene.fight, length))


def _move(scene: CombatScene) -> None:
    fight, actor, barrier = scene.fight, scene.actor, battlefield.find(scene.fight, scene.text("across"))
    most = pace(fight, actor, derived.movement(actor).total, [scene.text("to")])
    length, crossing = scene.number("distance", max(1, most)), _crossing(scene, barrier)
    scene.forbid(too_far(fight, actor, length, max(1, most)))
    cost = max(LESSER if most else GREATER, turn.control_cost(fight, actor))
    turn.pay(scene, cost if length or not crossing else 0, crossing, steers=True)
    if go(scene, length, moves(scene, length) if length else None) and barrier:
        actor.within = [place for place in actor.within if place != barrier.id or place == scene.text("to")]
        scene.tell(msg("{who} gets past {barrier}.", who=actor.who, barrier=barrier.label))


def _run(scene: CombatScene, length: int, told: Msg, *, sprinting: bool = True) -> bool:
    if not go(scene, length, told):
        return False
    if sprinting:
        conditions.impose(scene, scene.actor, "sprinted")
    return scene.actor.standing


def _sprint(scene: CombatScene) -> None:
    fight, actor = scene.fight, scene.actor
    most = derived.sprint(fight, actor).total
    length = scene.number("distance", most)
    scene.forbid(
        too_far(fight, actor, length, most) or (None if cannot_run(scene) else cannot_run(scene, [scene.text("to")]))
    )
    _run(scene, length, msg("{who} sprints {far}", who=actor.who, far=yards(fight, length)))


def _flee(scene: CombatScene) -> None:
    fight, actor = scene.fight, scene.actor
    sprinting = not battlefield.treacherous(fight, actor)
    length = (
        derived.sprint(fight, actor).total
        if sprinting
        else max(1, 2 * pace(fight, actor, derived.movement(actor).total))
    )
    if _run(scene, length, msg("{who} flees {far}", who=actor.who, far=yards(fight, length)), sprinting=sprinting):
        for foe in fight.combatants:
            if foe.side != actor.side and foe.standing and positions.distance(fight, actor, foe) is None:
                positions.put(fight, actor, foe, length)
        conditions.impose(scene, actor, "fleeing")
        free_attacks.set_shooting_penalty(scene, actor)


def end_flight(scene: CombatScene, runner: Character) -> None:
    """As their next turn starts, someone fleeing is gone unless a foe has caught up."""
    if not (runner.standing and conditions.has(runner, "fleeing")):
        return
    effects.remove(runner, "fleeing")
    fight = scene.fight
    if not stuck(fight, runner) and not any(reach.threatens(fight, foe, runner) for foe in fight.combatants):
        defeat.put_out(runner, defeat.FLED)
        scene.tell(msg("{who} has got away.", who=runner.who))


def _standing_cost(character: Character) -> int:
    destroyed = character.armor_lost >= character.listed_rating
    return GREATER if character.listed_rating >= _HEAVY_ARMOR and not destroyed else LESSER


def _stand_up(scene: CombatScene) -> None:
    turn.pay(scene, _standing_cost(scene.actor))
    effects.remove(scene.actor, "prone")
    scene.tell(msg("{who} stands up.", who=scene.actor.who))


def _fall_down(scene: CombatScene) -> None:
    conditions.knock_down(scene, scene.actor)
    scene.tell(msg("{who} drops to the ground.", who=scene.actor.who))


def _crouch(scene: CombatScene) -> None:
    conditions.impose(scene, scene.actor, "crouching")
    scene.tell(msg("{who} crouches behind cover.", who=scene.actor.who))


def _not_prone(use: CombatUse) -> Msg | None:
    return None if conditions.has(use.actor, "prone") else msg("{who} is not on the ground.", who=use.actor.who)


def _not_on_foot(use: CombatUse) -> Msg | None:
    standing = not (use.actor.mounted or conditions.has(use.actor, "prone"))
    return None if standing else msg("{who} is not on their feet.", who=use.actor.who)


def _no_cover(use: CombatUse) -> Msg | None:
    return _not_on_foot(use) or (
        None if battlefield.cover(use.fight, use.actor) else msg("{who} has no cover.", who=use.actor.who)
    )


ACTIONS = [
    turn.action(
        "move",
        msg("Move"),
        msg("Go up to your Movement, or your steed's."),
        _move,
        LESSER,
        varies=True,
        steers=True,
        unless=cannot_move,
        fields=lambda use: _fields(use, derived.movement(use.actor).total, walking=True),
        group=MOVING,
        place="usual",
        key="m",
    ),
    turn.action(
        "sprint",
        msg("Sprint"),
        msg("Run up to your Sprint. Attacks on you take −1D."),
        _sprint,
        GREATER,
        steers=True,
        unless=cannot_run,
        fields=lambda use: _fields(use, derived.sprint(use.fight, use.actor).total),
        group=MOVING,
    ),
    turn.action(
        "flee",
        msg("Flee"),
        msg("Run off. Unless a foe catches up before your next turn, you leave the fight."),
        _flee,
        GREATER,
        steers=True,
        unless=cannot_move,
        group=MOVING,
    ),
    turn.action(
        "stand-up",
        msg("Stand Up"),
        msg("A greater action in armor of rating 6 or more."),
        _stand_up,
        LESSER,
        varies=True,
        only_if=_not_prone,
        unless=lambda use: turn.too_costly(use.fight, use.actor, _standing_cost(use.actor)),
        cost_label=turn.VARIES,
        group=MOVING,
        place="usual",
    ),
    turn.action(
        "fall-down",
        msg("Fall Down"),
        msg("Drop to the ground. Fighting attacks on you gain +1D."),
        _fall_down,
        LESSER,
        only_if=_not_on_foot,
        group=MOVING,
    ),
    turn.action(
        "crouch",
        msg("Crouch behind cover"),
        msg("Cover gives +10 Defense in place of +5, until you next act."),
        _crouch,
        GREATER,
        only_if=_no_cover,
        group=MOVING,
    ),
]
