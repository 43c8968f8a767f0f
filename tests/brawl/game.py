"""A d6 and Brawn must reach 6 to hit. The victim loses 2 Grit, or takes a bruise that lasts."""

from functools import partial

from rules.core import (
    TARGETING,
    TURN_ACTIONS,
    Action,
    Chance,
    Choice,
    Dice,
    Field,
    Figure,
    Move,
    Preview,
    Status,
    Tag,
    Tally,
    TurnGame,
    TurnTaker,
    attack_title,
    begin_first_round,
    by_key,
    choose_target,
    effect_modifier,
    effects,
    latecomers,
    msg,
    off_turn,
    options_of,
    read_number,
    reading,
    usual_target,
)

D6, NEEDED, FULL_GRIT, MOST_BRUISES = Dice(1, 6, 1), 6, 4, 2
BRAWN, GRIT, PUNCH, HIT, MISS = msg("Brawn"), msg("Grit"), msg("Punch"), msg("Hit"), msg("Miss")


class Brawler(TurnTaker, kw_only=True, omit_defaults=True):
    brawn: int = 2
    grit: int = FULL_GRIT
    bruises: int = 0
    punched: bool = False


def to_hit(brawler):
    """The preview, the odds and the log all come from this."""
    tally = Tally(BRAWN, brawler.brawn).add(msg("bruised"), -brawler.bruises)
    return effects.add_modifiers(tally, brawler, "attack")


def punch_fields(use):
    others = options_of(other for other in use.seen() if other.standing and other is not use.actor)
    return [Field("target", msg("Target"), "combatant", usual_target(use), others, required=True)]


def punch_preview(use):
    bonus = to_hit(use.actor)
    hits = sum(face + bonus.total >= NEEDED for face in range(1, 7))
    return Preview(dice=D6, title=PUNCH, tally=bonus.as_sum(), odds=[Chance(MISS, 6 - hits, 6), Chance(HIT, hits, 6)])


def punch(scene):
    actor, target, bonus = scene.actor, scene.target, to_hit(scene.actor)
    roll = scene.roll(actor, "attack", D6, attack_title(target, PUNCH))
    total = roll.total + bonus.total
    text = msg("{who} swings at {target}", who=actor.who, target=target.who)
    scene.tell(
        text, roll=roll, total=total, sums=[actor.veil(bonus.as_sum())], verdict=HIT if total >= NEEDED else MISS
    )
    actor.punched, actor.last_target = True, target.id
    if total < NEEDED:
        return
    choices = [Choice(False, msg("Lose 2 Grit")), Choice(True, msg("Take a bruise"))]
    if target.player and target.bruises < MOST_BRUISES and scene.ask(target, "harm", HIT, "", choices):
        target.bruises += 1
    else:
        target.grit = max(0, target.grit - 2)
        target.out = not target.grit
        target.count_damage(2, actor)


def roll_initiative(scene, brawler):
    brawler.initiative = scene.roll(brawler, "initiative", D6, msg("Initiative")).total


class Brawl(TurnGame[Brawler]):
    id, name, version, combatant = "brawl", msg("Brawl"), 1, Brawler
    gauge_heading, sheet_example = GRIT, msg("Name: Moss\nBrawn: 3")
    spellings = {"Brawn": "brawn", "Fuerza": "brawn"}
    assumptions, own_options, effect_modifiers = [TARGETING], [], [effect_modifier("attack", PUNCH)]
    own_actions = [
        Action(
            name="attack",
            label=PUNCH,
            help=msg("A d6 and your Brawn must reach 6."),
            perform=punch,
            fields=punch_fields,
            preview=punch_preview,
            refusal=off_turn,
            reveals=True,
            timing="round",
            place="main",
            key="a",
        ),
        latecomers.action(partial(latecomers.one_by_one, roll_initiative)),
        *TURN_ACTIONS,
    ]

    # Sheets

    def read_sheet(self, lines):
        found = by_key(lines, self.spellings)
        brawler = Brawler(name=found["name"].value)
        if line := found.get("brawn"):
            with reading(line):
                brawler.brawn = read_number(line.key, line.value, 0, 5)
        return brawler

    def sheet_fields(self, combatant):
        shown = combatant or Brawler(name="")
        return [
            Field("name", msg("Name"), "text", shown.name, high=60, required=True, edit=True),
            Field("brawn", BRAWN, "number", shown.brawn, high=5, edit=True),
        ]

    def write_sheet(self, values):
        return f"Name: {values['name']}\nBrawn: {values['brawn']}"

    def replace_sheet(self, scene, combatant, edited):
        combatant.brawn = edited.brawn

    # What is shown, and what the GM can type over

    def status(self, fight, combatant):
        condition = msg("Down") if combatant.out else msg("Standing")
        return Status(
            (combatant.grit, FULL_GRIT), condition, NEEDED, [Tag(msg("bruised"), harm=True)] * combatant.bruises
        )

    def figures(self, fight, combatant):
        return [Figure("grit", GRIT, combatant.grit, FULL_GRIT, vital=True)]

    def budget(self, fight, combatant):
        return PUNCH

    def adjustable(self, fight, combatant):
        return [Field("grit", GRIT, "number", combatant.grit, high=FULL_GRIT, edit=True)]

    def set_values(self, fight, combatant, values):
        combatant.grit, combatant.out = values.get("grit", combatant.grit), values.get("out", combatant.out)

    # The round

    def start(self, scene):
        latecomers.one_by_one(roll_initiative, scene, latecomers.unrolled(scene.fight))
        scene.fight.combatants.sort(key=lambda brawler: -(brawler.initiative or 0))
        begin_first_round(scene)

    def settle(self, scene):
        latecomers.call(scene)
        super().settle(scene)

    def begin_turn(self, scene, combatant):
        combatant.punched = False

    def spent(self, combatant):
        return combatant.punched

    def finish(self, scene):
        for brawler in scene.fight.combatants:
            self.stand_down(brawler)

    def stand_down(self, combatant):
        combatant.grit, combatant.out = FULL_GRIT, False

    # Forecasts and autoplay

    def tactic(self, fight, combatant):
        if foe := choose_target(fight, combatant):
            yield Move("attack", {"target": foe.id})

    def is_dead(self, combatant):
        return False

    def lasting_harm(self, combatant):
        return combatant.bruises
