"""The attack, the called shot and the mojo bid, as they are offered."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from rules.core.basics import limits
from rules.core.basics.errors import Refused
from rules.core.basics.messages import Msg, joined, msg
from rules.core.common.roster import stay_hidden_field, usual_target
from rules.core.game import pickers, typed_distance
from rules.core.game.actions import DETAILS, MODIFIERS, Action, Chance, Preview
from rules.core.model import names
from rules.core.model.fields import Field, Option
from rules.core.sheets import weapon_lists
from rules.core.views.log import sight_of
from rules.gods_and_monsters.attacks import called_shots
from rules.gods_and_monsters.attacks import lining_up as to_hit
from rules.gods_and_monsters.attacks import striking as attacks
from rules.gods_and_monsters.harm.damage import written_damage
from rules.gods_and_monsters.model import budget as round
from rules.gods_and_monsters.model import scores
from rules.gods_and_monsters.model.character import Character, CombatScene, CombatUse, Swing
from rules.gods_and_monsters.movement import moving as movement
from rules.gods_and_monsters.rolls.tests import D20, MODIFIER, MOJO, odds
from rules.gods_and_monsters.terms import REACTIONS


def weapon_options(character: Character) -> list[Option]:
    return [
        Option(name, weapon_lists.label(name, weapon.name), (weapon.name.es,))
        for name, weapon in character.weapons.items()
    ]


def _fields(use: CombatUse, *, called: bool = False) -> list[Field]:
    actor = use.actor
    others = [other for other in use.seen() if other is not actor and attacks.can_be_attacked(other)]
    others.sort(key=lambda other: not other.standing)
    ready = actor.in_hand if use.on_page and actor.in_hand in actor.weapons else next(iter(actor.weapons))
    choice = Field("weapon", msg("Weapon"), "choice", ready, weapon_options(actor), section=DETAILS)
    weapon = actor.weapons[use.peek(choice)]
    missile, usual = weapon.use in ("fired", "thrown"), usual_target(use)
    distance = typed_distance.field(use, use.fight.get(use.text("target") or usual), None if missile else DETAILS)
    return [
        pickers.one(others, msg("Target"), usual),
        *(_aim_fields(use, weapon.carries) if called else []),
        choice,
        distance if missile or not weapon.range else structs.replace(distance, label=msg("Yards; above 0 throws it")),
        Field("unseen", msg("The target cannot be seen"), "flag", False, section=DETAILS),
        Field("unfamiliar", msg("Unfamiliar weapon"), "flag", False, section=DETAILS),
        Field("off_hand", msg("Off hand"), "flag", False, section=DETAILS),
        *stay_hidden_field(actor),
        Field("unaware", msg("The target is unaware of this attack"), "flag", False, gm=True, section=MODIFIERS),
        MODIFIER,
        Field("damage", msg("Damage"), "number", low=-99, high=99, gm=True, section=MODIFIERS),
    ]


def _aim_fields(use: CombatUse, carries: str) -> list[Field]:
    aims = [Option(*entry) for entry in called_shots.AIMS.items()]
    aim = Field("aim", msg("What for"), "choice", "carried" if carries else "spot", aims)
    if use.peek(aim) == "spot":
        return [
            aim,
            Field("effect", msg("Effect to resist, if any"), "text", high=limits.NAME, hint=msg("Drops the potion")),
            Field("casting", msg("The target is about to cast"), "flag", False, section=DETAILS),
        ]
    if use.peek(aim) == "carried":
        reactions = names.options(REACTIONS)
        return [
            aim,
            Field("reaction", msg("Resisted by"), "choice", "health", reactions),
            Field("effect", msg("What it carries"), "text", carries, high=limits.NAME),
        ]
    return [aim]


def _swing(use: CombatUse, target: Character | None) -> Swing:
    actor, name, aim = use.actor, use.text("weapon"), use.text("aim")
    if name not in actor.weapons:
        raise Refused(msg("{who} no longer has that weapon.", who=actor.who))
    weapon, apart = actor.weapons[name], typed_distance.apart(use, target) if target else None
    if weapon.use in ("fired", "thrown") and aim != "immobilize":
        apart = weapon.range if apart is None else apart
        ranged = weapon.use == "fired" or apart > 0
    else:
        apart, ranged = apart or 0, bool(apart and use.given("distance") and weapon.range and aim != "immobilize")
    return Swing(
        weapon=name,
        distance=apart if ranged else 0,
        ranged=ranged,
        gap=0 if ranged else apart,
        aim=aim,
        effect=use.text("effect"),
        reaction=use.text("reaction") or "health",
        covered=target is not None and target.id in actor.covering,
        casting=use.flag("casting"),
        unseen=use.flag("unseen"),
        unaware=use.flag("unaware"),
        unfamiliar=use.flag("unfamiliar"),
        off_hand=use.flag("off_hand"),
        modifier=use.number("modifier"),
        damage=use.number("damage"),
    )


def _preview(use: CombatUse) -> Preview:
    fight, actor, target = use.fight, use.actor, use.target if use.given("target") else None
    swing = _swing(use, target)
    notes = [
        msg("damage {dice}", dice=written_damage(actor, swing)) if swing.aim != "immobilize" else "",
        msg("at {far}", far=movement.yards(swing.distance)) if swing.distance else "",
        movement.foretold(fight, actor, swing.gap),
        msg("quickdraw: an evasion roll comes first") if to_hit.needs_drawing(actor, swing) else "",
        msg("a free attack") if not to_hit.attack_cost(actor, swing) else "",
    ]
    bonus = to_hit.attack_bonus(fight, actor, target, swing)
    return Preview(
        dice=D20,
        title=actor.weapons[swing.weapon].name,
        note=joined(notes, " · "),
        tally=msg("{label}: {sum}", label=joined([msg("Attack"), bonus.total], " "), sum=bonus.as_sum()),
        warning=to_hit.problem(fight, actor, target, swing) if target else None,
        odds=_odds(use) if target else [],
    )


def _odds(use: CombatUse) -> list[Chance]:
    attack = use.fight, use.actor, use.target, _swing(use, use.target)
    return [] if to_hit.unreachable(*attack) else odds(to_hit.ToHit(*attack).needed, attacks.MISS, attacks.HIT)


def _attack(scene: CombatScene) -> None:
    attacks.attack(scene, scene.actor, scene.target, _swing(scene, scene.target))


def _cannot_call(use: CombatUse) -> Msg | None:
    return round.cannot_attack(use) or round.no_maneuvers(use.actor)


def _bid_fields(use: CombatUse) -> list[Field]:
    mojo, miss = scores.mojo(use.actor), use.actor.now.miss
    enough = min(mojo, miss.shortfall) if miss and sight_of(use.fight, use.seat).numbers else mojo
    return [Field("mojo", MOJO, "number", enough, low=1, high=max(1, mojo))]


_ATTACK = Action(
    name="attack",
    label=msg("Attack"),
    help=msg("A d20 at or under 11 + attack − defense."),
    perform=_attack,
    fields=_fields,
    refusal=round.cannot_attack,
    preview=_preview,
    odds=_odds,
    reveals=True,
    cost=msg("One attack"),
    group=round.IN_THE_ROUND,
    timing="round",
    place="main",
    key="a",
)
ACTIONS = [
    _ATTACK,
    replace(
        _ATTACK,
        name="called-shot",
        label=msg("Called shot"),
        help=msg("−3 to attack and −2 to defense, to disrupt, poison, grab, knock out or kill."),
        fields=partial(_fields, called=True),
        refusal=_cannot_call,
        place="usual",
        key="c",
    ),
    Action(
        name="bid",
        label=msg("Bid mojo on the miss"),
        help=msg("If the bid covers what you missed by, you hit and pay only that. If not, it costs nothing."),
        perform=attacks.bid_on_miss,
        fields=_bid_fields,
        offered=lambda use: use.actor.now.miss is not None and scores.mojo(use.actor) > 0,
        timing="round",
        place="reaction",
        rolls=True,
    ),
]
