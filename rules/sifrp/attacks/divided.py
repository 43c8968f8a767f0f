"""Dice divided among several targets, with or without a second weapon."""

from functools import partial

from msgspec.structs import replace

from rules.core import Field, Msg, Refused, joined, msg
from rules.core.game.actions import DETAILS, Preview, Use
from rules.sifrp.attacks import actions, closing, forms, lining_up, striking
from rules.sifrp.attacks.lining_up import Attack, Setting
from rules.sifrp.harm import defeat
from rules.sifrp.model import hands
from rules.sifrp.model.character import Character, CombatScene, CombatUse
from rules.sifrp.model.weapons import QUALITIES
from rules.sifrp.rolls.pools import Pool
from rules.sifrp.round import turn

Share = tuple[int, int]


def _whole(use: CombatUse) -> Pool:
    """The dice that there are to divide."""
    actor, name = use.actor, use.text("weapon")
    both_hands = use.text("hands") == "2" if use.given("hands") else hands.usual_grip(actor, name)
    return lining_up.weapon_pool(
        use.fight, actor, actor.weapons.get(name, actor.weapons["Fist"]), both_hands=both_hands
    )


def _deal_out(total: int, asked: list[int | None]) -> list[int]:
    """Whatever is not asked for is dealt evenly, and the earlier targets get any odd dice."""
    blanks, left = asked.count(None), max(0, total - sum(filter(None, asked)))
    even = iter(left // blanks + (place < left % blanks) for place in range(blanks))
    return [next(even) if count is None else count for count in asked]


def _shares(use: CombatUse, pool: Pool) -> list[Share]:
    def asked(prefix: str) -> list[int | None]:
        names = [f"{prefix}_{place}" for place in range(1, len(use.targets) + 1)]
        return [use.number(name) if use.given(name) else None for name in names]

    bonus = max(0, pool.bonus_dice - pool.uncapped)
    return list(zip(_deal_out(pool.test_dice, asked("dice")), _deal_out(bonus, asked("bonus")), strict=True))


def _problem(attack: Attack, pool: Pool, shares: list[Share]) -> Msg | None:
    weapon = attack.weapon
    if "Slow" in weapon.qualities:
        return msg("The {weapon} is Slow, and cannot divide an attack.", weapon=weapon.name)
    if weapon.reload:
        return msg("The {weapon} must be reloaded between shots.", weapon=weapon.name)
    if hands.is_thrown_once(attack.attacker, attack.name):
        return msg("There is only one {weapon} to throw.", weapon=weapon.name)
    if len(shares) < 2:
        return msg("Choose at least two targets.")
    if any(not test for test, _ in shares):
        return msg("Each target needs at least one test die.")
    if sum(test for test, _ in shares) > pool.test_dice or sum(bonus for _, bonus in shares) > pool.bonus_dice:
        return msg("There are only {test}D and {bonus}B to divide.", test=pool.test_dice, bonus=pool.bonus_dice)
    return None


def _fields(use: CombatUse) -> list[Field]:
    targets, choice = forms.targets_field(use), forms.weapon_field(use, first_on_sheet=True)
    weapon, shares = use.actor.weapons[use.peek(choice)], []
    for place, target in enumerate(use.peek_combatants(targets), 1):
        shares += [
            Field(f"dice_{place}", msg("Test dice: {who}", who=target.name), "number", low=1, high=50, section=DETAILS),
            Field(f"bonus_{place}", msg("Bonus dice: {who}", who=target.name), "number", high=50, section=DETAILS),
        ]
    return [
        targets,
        choice,
        actions.off_hand_field(use, optional=True),
        *shares,
        forms.distance_field(use, weapon),
        *forms.circumstance_fields(use, weapon),
    ]


def _line_up(use: CombatUse, target: Character | None, share: Share | None) -> Attack:
    attack = forms.from_form(use, target, how=Setting(share=share))
    if share and "Fast" in attack.weapon.qualities:
        attack.pool.add(QUALITIES["Fast"], 1, "B")
        attack.pool.uncapped += 1
    actions.add_off_hand(use, attack)
    return attack


def _plan(use: CombatUse) -> list[tuple[Attack, Share]]:
    """The first attack bears any objection to the whole."""
    pool = _whole(use)
    if len(use.targets) > pool.test_dice:
        raise Refused(msg("Each target needs at least one test die."))
    shares = _shares(use, pool)
    # What was meant for one test is gone after the first.
    lasting = [it for it in use.actor.effects if it not in pool.for_this_test and it.kind != "aim"]
    later = Use(use.game, use.fight, use.seat, replace(use.actor, effects=lasting), use.args)
    planned = [
        _line_up(later if place else use, target, share)
        for place, (target, share) in enumerate(zip(use.targets, shares, strict=True))
    ]
    planned[0].problem = _problem(planned[0], pool, shares) or next(filter(None, (it.problem for it in planned)), None)
    return list(zip(planned, shares, strict=True))


def _preview(use: CombatUse) -> Preview:
    if not use.given("target"):
        return forms.preview(use, _line_up(use, None, None), None)
    planned = _plan(use)
    parts = [joined([attack.victim.name, attack.pool.shorthand()], " ") for attack, _ in planned]
    return forms.preview(use, planned[0][0], None, parts)


def _attack(scene: CombatScene) -> None:
    closing.begin(scene, scene.targets)
    planned = _plan(scene)
    first = planned[0][0]
    forms.commit(scene, first, turn.GREATER)
    actions.swing_off_hand(scene, first)
    standing = scene.actor.standing
    overruled = first.problem is not None  # only an overruled attack comes this far with one
    for target, (_, share) in zip(scene.targets, planned, strict=True):
        line_up = partial(_line_up, scene, target, share)
        if target.fate == defeat.DEATH or scene.actor.standing != standing:
            continue
        attack = closing.still_possible(scene, line_up(), overruled=overruled)
        if attack := attack and closing.engage(scene, attack, line_up, overruled=overruled):
            striking.strike(scene, attack)
        elif target.standing:
            return


ACTIONS = [
    turn.action(
        "divided-attack",
        msg("Divided Attack"),
        msg("Split your dice among several targets. Name an off-hand weapon to combine the two attacks."),
        _attack,
        turn.GREATER,
        varies=True,
        attack=True,
        fields=_fields,
        preview=_preview,
        group=turn.ATTACKS,
    ),
]
