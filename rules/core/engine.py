"""Runs one command against the state of play, and carries every open action as far as it will go."""

from typing import Any, Generic

from msgspec import Struct

from rules.core import limits
from rules.core.actions import Action, Use
from rules.core.commands import Command
from rules.core.errors import Forbidden, FrayError, Malformed, Refused, ScriptError, TooLarge
from rules.core.events import Entry
from rules.core.fight import GM, C, Fight, Seat
from rules.core.game import Game
from rules.core.messages import Msg, Value, msg
from rules.core.pending import Correction, OpenAction, Play, Question, mint
from rules.core.scene import Scene, Source, Waiting
from rules.core.supplied import supplied_choices, supplied_rolls, unused
from rules.core.text import excerpt, suggestion


class Outcome(Struct, Generic[C]):
    """`action` is the id of the action that the command began or went on with."""

    play: Play[C]
    action: str
    label: Value
    entries: list[Entry]


def find_action(game: Game[C], name: str) -> Action[C]:
    if name not in game.actions:
        hint = suggestion(name, [*game.actions, "undo", "redo", "answer", "cancel"])
        raise ScriptError(msg("There is no action “{name}”.{hint}", name=excerpt(name), hint=hint))
    return game.actions[name]


def authorise(action: Action[C], fight: Fight[C], seat: Seat, actor_name: str | None) -> C | None:
    """The combatant who acts, if the seat may act for them."""
    if action.by == "gm":
        if not seat.gm:
            raise Forbidden(msg("Only the GM can do that."))
        if actor_name:
            raise ScriptError(msg("“{name}” is the GM's action, and takes no actor.", name=action.name))
        return None
    if actor_name:
        actor = fight.find(actor_name, seat)
        if not seat.plays(actor):
            raise Forbidden(msg("{who} is not your character.", who=actor.who))
        return actor
    mine = [] if seat.gm else [combatant for combatant in fight.present() if seat.plays(combatant)]
    if not mine and action.by == "combatant":
        raise (ScriptError if seat.gm else Forbidden)(msg("Say who acts: this action needs an actor."))
    return next((combatant for combatant in mine if combatant.id == fight.turn.who), mine[0] if mine else None)


def holdup(game: Game[C], play: Play[C], action: Action[C], actor: C | None, seat: Seat) -> Msg | None:
    """Why the action must wait for an open question, naming only someone whom the seat can see."""
    for other in play.open:
        running = game.actions.get(other.name)
        if action.waits and (running is None or running.waits) and game.holds_up(other.actor, actor):
            asked = play.shown.get(other.questions[0].who)
            if asked and (seat.gm or (asked.player and seat.sees(asked))):
                return msg("Waiting for {who} to answer.", who=asked.who)
            return msg("Waiting for the GM.")
    return None


class Engine(Generic[C]):
    """Works on its own copy of the state of play, so that an error leaves nothing changed."""

    def __init__(self, game: Game[C], play: Play[C], command: Command, seat: Seat, source: Source, new_id: str) -> None:
        self.command, self.seat = command, seat
        self._own: set[str] = set()  # the actions whose errors are this command's
        self.game, self.source, self.new_id = game, source, new_id
        self.shown = play.shown
        self.play = Play(play.fight, game.copy_open(play.open), play.working)
        self.entries: list[Entry] = []

    def run(self) -> Outcome[C]:
        command, seat = self.command, self.seat
        if command.turn_id is not None and command.turn_id not in self._turn_ids(seat):
            raise Refused(msg("That turn has passed, so nothing was done."))
        if command.question_id is not None and not self._asked(seat, command.question_id):
            raise Refused(msg("That question has been answered or has changed, so nothing was done."))
        if command.overrule and not seat.gm:
            raise Forbidden(msg("Only the GM can overrule."))
        if command.own_dice and not (seat.gm or self.shown.options["real_dice"]):
            raise Forbidden(msg("This table does not allow real dice."))
        match command.do:
            case "answer":
                subject = self._answer(command, seat)
            case "cancel":
                subject = self._cancel(command, seat)
            case "resume":
                subject = self._resume(seat)
            case _:
                subject = self._begin(command, seat)
        label = self._label(subject)
        self._settle(subject)
        if command.do == "cancel":
            return Outcome(self.play, self.new_id, msg("cancelling {action}", action=label), self.entries)
        return Outcome(self.play, subject.id, label, self.entries)

    def _turn_ids(self, seat: Seat) -> set[str]:
        return {self.shown.turn_for(seat).id, self.play.fight.turn_for(seat).id}

    def _label(self, subject: OpenAction) -> Value:
        action, actor = self.game.actions.get(subject.name), self.shown.get(subject.actor)
        label = action.label if action else subject.name
        return msg("{who}'s {action}", who=actor.who, action=label) if actor else label

    def _begin(self, command: Command, seat: Seat) -> OpenAction:
        action = find_action(self.game, command.do or "")
        actor = authorise(action, self.shown, seat, command.actor)
        if reason := holdup(self.game, self.play, action, actor, seat):
            raise Refused(reason)
        use = Use(self.game, self.shown, seat, actor, {})
        action.read(use, command.fields)
        subject = OpenAction(
            id=self.new_id,
            name=action.name,
            version=self.game.version,
            seat=seat,
            actor=actor.id if actor else None,
            args=use.args,
            overrule=command.overrule,
            own_dice=command.own_dice,
            given_rolls={} if action.arrivals else supplied_rolls(self.shown, command, seat),
            given_choices=supplied_choices(self.shown, command, seat),
        )
        self.play.open.append(subject)
        return subject

    def _asked(self, seat: Seat, question_id: str | None) -> list[tuple[OpenAction, Question]]:
        return [
            (action, question)
            for action in self.play.open
            for question in action.questions
            if question_id in (None, question.id) and (seat.gm or question_id or question.who in seat.characters)
        ]

    def _answer(self, command: Command, seat: Seat) -> OpenAction:
        rolls, choices = supplied_rolls(self.shown, command, seat), supplied_choices(self.shown, command, seat)
        asked = self._asked(seat, command.question_id)
        if not all(seat.gm or question.who in seat.characters for _, question in asked):
            raise Forbidden(msg("That question is for someone else."))
        if not asked:
            raise Refused(msg("There is no question to answer."))

        def answers(question: Question) -> bool:
            """An answer that brings nothing leaves the dice to the server."""
            supplied: dict[str, dict[str, Any]] = rolls if question.dice else choices
            return question.purpose in supplied.get(question.who, {}) or bool(
                question.dice and not rolls and not choices
            )

        action = next((action for action, question in asked if answers(question)), None)
        if action is None:
            purpose = asked[0][1].purpose
            raise Malformed(
                msg("The open question asks for “{purpose}”, which this answer does not give.", purpose=purpose)
            )
        if action.version != self.game.version:
            raise Refused(msg("This action began under other rules. The GM must resume or cancel it."))
        if not rolls and not choices:
            action.left_to_server += [question.key for other, question in asked if other is action and question.dice]
        for who, faces in rolls.items():
            action.given_rolls.setdefault(who, {}).update(faces)
        for who, answers in choices.items():
            action.given_choices.setdefault(who, {}).update(answers)
        return action

    def _cancel(self, command: Command, seat: Seat) -> OpenAction:
        asked = self._asked(seat, command.question_id)
        if not asked:
            raise Refused(msg("There is no open action to cancel."))
        action = asked[-1][0]
        if not may_cancel(action, seat):
            raise Forbidden(msg("Only the GM can cancel this now."))
        self._strike(action)
        return action

    def _resume(self, seat: Seat) -> OpenAction:
        if not seat.gm:
            raise Forbidden(msg("Only the GM can do that."))
        for action in self.play.open:
            if action.version != self.game.version:
                find_action(self.game, action.name)
                action.version = self.game.version
                return action
        raise Refused(msg("No action is waiting to be resumed."))

    def _strike(self, action: OpenAction) -> None:
        self.play.open.remove(action)
        if action.events:
            self.entries.append(Entry(mint(self.new_id, action.id), action.events, struck=True))

    def _settle(self, subject: OpenAction) -> None:
        """Runs the command's own action first. Whenever one finishes, the others run again on the fight it left."""
        self._own.add(subject.id)
        queue = sorted(self.play.open, key=lambda action: action is not subject)
        copies: dict[str, Fight[C]] = {}
        while queue:
            action = queue.pop(0)
            if action.version != self.game.version:
                continue
            scene = Scene(self.game, self.game.copy(self.play.fight), action, self.source)
            try:
                finished = self._perform(scene, action)
            except FrayError:
                # A correction can take away an open action's actor or target. That ends it, and is no error.
                if action.id in self._own:
                    raise
                self._strike(action)
                continue
            if finished:
                self._commit(scene, action)
                queue = list(self.play.open)
            else:
                self._check_faces(action)
                copies[action.id] = scene.fight
        if len(self.play.open) > limits.OPEN_ACTIONS:
            raise TooLarge(msg("Too many rolls are waiting. Answer or cancel some first."))
        in_round = [action for action in self.play.open if action.id in copies and self.game.actions[action.name].waits]
        self.play.working = copies[in_round[0].id] if in_round else None

    def _perform(self, scene: Scene[C], action: OpenAction) -> bool:
        declared = self.game.actions[action.name]
        if action.actor and (scene.actor_if_any is None or scene.actor.left):
            raise Refused(msg("That combatant is no longer in the fight."))
        action.questions = []
        try:
            scene.forbid(declared.refusal(scene))
            declared.perform(scene)
            scene.correct()
            self.game.settle(scene)
        except Waiting as waiting:
            action.questions = waiting.questions
        _show_turn(scene)
        action.events = scene.events
        return not action.questions

    def _check_faces(self, action: OpenAction) -> None:
        """Faces beyond a roll that has been made would otherwise go unnoticed while a question is open."""
        made = {tuple(key.split("/")[:2]) for key in action.rolls}
        extra = {
            who: {purpose: faces for purpose, faces in given.items() if (who, purpose) in made}
            for who, given in action.given_rolls.items()
        }
        unused(self.shown, extra, {})

    def _commit(self, scene: Scene[C], action: OpenAction) -> None:
        self.play.open.remove(action)
        self.play.fight = scene.fight
        if scene.events:
            self.entries.append(Entry(mint(self.new_id, action.id), scene.events))
        for other in self.play.open:
            keys = [question.key for question in other.questions]
            other.corrections += [Correction(keys, target, values) for target, values in scene.held]
        if action.id in self._own and self.game.actions[action.name].arrivals:
            action.given_rolls = supplied_rolls(scene.fight, self.command, self.seat)
        if scene.follow_up:
            # It takes over the faces and answers that have not been used.
            follow_up = OpenAction(
                id=mint(action.id, scene.follow_up),
                name=scene.follow_up,
                version=self.game.version,
                seat=GM,
                actor=None,
                args={},
                given_rolls=action.given_rolls,
                given_choices=action.given_choices,
            )
            self.play.open.append(follow_up)
            if action.id in self._own:
                self._own.add(follow_up.id)
        elif action.id in self._own:
            unused(scene.fight, action.given_rolls, action.given_choices)


def may_cancel(action: OpenAction, seat: Seat) -> bool:
    """Once dice have fallen, only the GM can."""
    return seat.gm or (action.actor in seat.characters and not action.rolls)


def _show_turn(scene: Scene[C]) -> None:
    """To everyone else, a hidden combatant's turn is the last visible turn still going, even past a round's end."""
    fight, acting = scene.fight, scene.fight.acting
    if acting and acting.hidden:
        return
    if fight.phase == "running" and fight.round > fight.shown_turn.round:
        scene.tell(msg("Round {n}", n=fight.round), kind="round")
    fight.shown_turn = fight.turn
