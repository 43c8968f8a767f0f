"""A seeded fight in any game, choosing among the actions that are offered."""

import json

from msgspec import msgpack
from msgspec.structs import replace

from rules.core.basics.errors import FrayError
from rules.core.basics.messages import Voice
from rules.core.engine.table import State
from rules.core.game.scene import Source
from rules.core.model.commands import Command
from rules.core.model.fight import GM, PUBLIC, Seat
from rules.core.session.journal import play_steps, set_up
from rules.core.views.api import view_json
from rules.core.views.fight_view import view
from rules.core.views.offers import card, form, offers
from tests.support.random_maps import random_point, random_shape

UNLISTED = ("add", "adjust", "start", "undo", "redo", "cancel")


def pick_value(chance, field):
    options = [option.value for option in field.options]
    match field.kind:
        case "number":
            return chance.randint(max(field.low, -3), min(field.high, max(field.low, 12)))
        case "flag":
            return chance.random() < 0.5
        case "choice" | "combatant":
            return chance.choice(options) if options else None
        case "combatants":
            return chance.sample(options, min(len(options), chance.randint(1, 3)))
    return field.default or "words"


def pick_points(chance, field, map, actor):
    """Mostly within a move of the actor."""
    size = (map.width, map.height) if map else (20, 20)
    near = map.tokens[actor].at if map and actor and chance.random() < 0.8 else None
    if field.name == "shape":
        return random_shape(chance, size) if min(size) > 7 else None
    return [random_point(chance, size, near, 4) for _ in range(min(field.high, 2))]


def pick_fields(chance, table, seat, action, actor):
    """One at a time, since a field's options can depend on those before it."""
    values, passed = {}, set()
    fields = form(table, seat, action, actor, values).fields
    while field := next((it for it in fields if it.name not in passed), None):
        passed.add(field.name)
        if field.kind != "lines" and (
            field.name in ("target", "opponent", "use", "test", "kind", "technique")
            or field.required
            or chance.random() < (0.7 if field.name == "at" and "target" not in values else 0.2)
        ):
            tapped = field.kind == "points"
            values[field.name] = (
                pick_points(chance, field, table.fight.map, actor) if tapped else pick_value(chance, field)
            )
            if field.options or field.kind == "flag":
                fields = form(table, seat, action, actor, values).fields
    return values


def answer(chance, asked):
    who = asked.who.id if asked.who else "GM"
    if asked.dice:
        faces = [chance.randint(1, asked.dice.sides) for _ in range(asked.dice.count)]
        return Command(do="answer", question_id=asked.id, rolls={who: {asked.purpose: faces}})
    choice = chance.choice(asked.choices).value
    return Command(do="answer", question_id=asked.id, choices={who: {asked.purpose: [choice]}})


def pick_command(chance, table):
    shown = view(table, GM)
    if shown.questions and chance.random() < 0.7:
        return answer(chance, chance.choice(shown.questions)), GM
    present = table.fight.present()
    ready = [combatant for combatant in present if table.game.may_act(table.fight, combatant)]
    if chance.random() < 0.2 or not present:
        names = [*UNLISTED, *(offer.name for offer in offers(table, GM, None))]
        names += ["end-round" if table.game.all_at_once else "end-turn"] * 3
        name = chance.choice([name for name in names if name != "end-fight" or chance.random() < 0.2])
        fields = pick_fields(chance, table, GM, name, None) if name in table.game.actions else {}
        return Command(do=name, fields=fields), GM
    actor = chance.choice(ready if ready and chance.random() < 0.8 else present)
    seat = Seat(characters=frozenset([actor.id])) if actor.player and chance.random() < 0.7 else GM
    overrule = seat.gm and chance.random() < 0.1
    allowed = [offer for offer in offers(table, seat, actor.id) if overrule or not offer.refusal]
    offer = chance.choice([offer for offer in allowed for _ in range(8 if offer.place == "main" else 1)])
    fields = pick_fields(chance, table, seat, offer.name, actor.id)
    return Command(
        do=offer.name, actor=actor.id, fields=fields, overrule=overrule, own_dice=chance.random() < 0.2
    ), seat


def frozen(table):
    """Habits are a person's preference, which undo leaves alone, as it does a free roll that is open."""
    play = table.state.play
    in_play = [action for action in play.open if action.timing != "aside"]
    return msgpack.encode([replace(play.fight, habits={}), replace(play.shown, habits={}), in_play], order="sorted")


def check_views(table):
    public = json.dumps(view_json(table, PUBLIC, Voice()))
    for combatant in table.fight.present():
        assert card(table, GM, combatant.id).row.name == combatant.name
        assert (combatant.id in public) != combatant.hidden
    names = [combatant.name for combatant in table.fight.present()]
    assert len(set(names)) == len(names)
    view_json(table, GM, Voice())


def check_not_stuck(journal, source, chance):
    """Whatever has happened, answering the questions and ending the round moves the fight on."""
    for _ in range(300):
        if not (questions := view(journal.table, GM).questions):
            break
        journal.play(answer(chance, questions[0]), source)
    assert not journal.table.state.play.open
    fight = journal.table.fight
    if fight.phase == "running":
        journal.play(Command(do="end-round"), source._replace(scripted=True))
        after = journal.table.fight
        assert after.round > fight.round or not any(other.standing for other in after.combatants)
        journal.play(Command(do="end-fight"), source._replace(scripted=True))
    assert journal.table.fight.phase != "running"


def random_options(chance, game):
    return {field.name: pick_value(chance, field) for field in game.options.fields if field.kind != "number"}


def play_at_random(chance, game, file, length):
    source = Source(lambda sides: chance.randint(1, sides))
    journal = set_up(file, game, "salt")
    play_steps(journal, file, source.die)
    accepted = 0
    for _ in range(length):
        before, snapshot = journal.table, frozen(journal.table)
        command, seat = pick_command(chance, before)
        try:
            journal.play(command, source, seat)
        except FrayError:
            assert journal.table is before
            continue
        finally:
            assert frozen(before) == snapshot, "a revision was changed in place"
        accepted += 1
        after = journal.table
        check_views(after)
        assert msgpack.decode(msgpack.encode(after.state), type=State[game.combatant]) == after.state
        if after.state.undo and after.state.undo.revision == before.state.revision and chance.random() < 0.4:
            journal.play(Command(do="undo"), source)
            assert frozen(journal.table) == snapshot
            journal.play(Command(do="redo"), source)
            assert frozen(journal.table) == frozen(after)
    assert accepted > length // 5
    check_not_stuck(journal, source, chance)
