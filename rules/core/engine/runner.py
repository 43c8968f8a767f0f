"""Runs one command against the state of play, and carries every open action as far as it will go."""

from typing import Generic

from msgspec import Struct, msgpack
from msgspec.structs import replace

from rules.core.basics import limits
from rules.core.basics.errors import FrayError, Malformed, Refused, TooLarge
from rules.core.basics.messages import Value, msg
from rules.core.engine.admission import Admission
from rules.core.engine.supplied import supplied_rolls, unused
from rules.core.game.ruleset import Ruleset
from rules.core.game.scene import History, Scene, Source, Waiting
from rules.core.model.commands import Command
from rules.core.model.events import Entry
from rules.core.model.fields import Arg
from rules.core.model.fight import GM, C, Fight, Seat, Turn
from rules.core.model.pending import Correction, Finished, OpenAction, Play, mint

_OPEN_ACTIONS = msgpack.Decoder(list[OpenAction])


class Outcome(Struct, Generic[C]):
    """`action` is the id of the action that the command began or went on with.

    `finished` are the actions that it completed. If it amended earlier ones, `replaced` is how they had gone.
    """

    play: Play[C]
    action: str
    label: Value
    entries: list[Entry]
    finished: list[OpenAction] = []
    replaced: Finished | None = None


def run(
    game: Ruleset[C], play: Play[C], command: Command, seat: Seat, source: Source, new_id: str, history: History
) -> Outcome[C]:
    try:
        return _Run(game, play, command, seat, source, new_id, history).outcome()
    except Malformed:
        if command.do != "answer" or not any(action.given_rolls or action.given_choices for action in play.open):
            raise
    # The fault may lie in what an earlier command sent ahead, which must not block whoever answers now.
    cleared = [replace(action, given_rolls={}, given_choices={}) for action in play.open]
    return _Run(game, replace(play, open=cleared), command, seat, source, new_id, history).outcome()


class _Run(Generic[C]):
    """Works on its own copy of the state of play, so that an error leaves nothing changed."""

    def __init__(
        self,
        game: Ruleset[C],
        play: Play[C],
        command: Command,
        seat: Seat,
        source: Source,
        new_id: str,
        history: History,
    ) -> None:
        self.game, self.command, self.seat, self.source, self.new_id = game, command, seat, source, new_id
        self.shown, self.history = play.shown, history
        self.play = Play(play.fight, _copied(play.open), play.working, play.finished)
        self.entries: list[Entry] = []
        self.finished: list[OpenAction] = []
        self.labels: dict[str, Value | None] = {}
        self.own: set[str] = set()  # the actions whose errors are this command's

    def outcome(self) -> Outcome[C]:
        admission = Admission(self.game, self.play, self.command, self.seat)
        if self.command.do == "cancel":
            action = admission.cancel()
            self._strike(action)
            self._settle(list(self.play.open))
            return Outcome(self.play, self.new_id, msg("cancelling {action}", action=self._label(action)), self.entries)
        replaced = None
        if self.command.do in ("answer", "resume"):
            action = admission.answer() if self.command.do == "answer" else admission.resume()
        else:
            action = admission.begin(self.new_id)
            self._reveal_actor(action)
            replaced = self._amended_by(action)
            self.play.open.append(action)
        self.own.add(action.id)
        self._settle(self._reopen(replaced, self.history.fight(replaced.revision), action) if replaced else [action])
        label = self.labels.get(action.id) or self._label(action)
        return Outcome(self.play, action.id, label, self.entries, self.finished, replaced)

    def _amended_by(self, action: OpenAction) -> Finished | None:
        finished, named = self.play.finished, action.args.get(self.game.actions[action.name].amends)
        marked = finished and any(mark.id == named for other in finished.actions for mark in other.marks)
        return finished if marked else None

    def _reopen(self, finished: Finished, before: Fight[C], amendment: OpenAction) -> list[OpenAction]:
        """Goes back to before the finished actions, which keep their dice and answers. Returns what must run."""
        again = _copied(finished.actions)
        for action in again:
            action.given_rolls, action.given_choices = amendment.given_rolls, amendment.given_choices
            self.own.add(action.id)
        # Whoever was revealed stays so, and the amendment may name them.
        queue = sorted([amendment, *again], key=lambda action: action.name != "reveal")
        queue += [action for action in self.play.open if action is not amendment]
        self.play = Play(replace(before, habits=self.play.fight.habits), queue)
        return list(queue)

    def _label(self, action: OpenAction) -> Value:
        declared, actor = self.game.actions.get(action.name), self.shown.get(action.actor)
        label = declared.label if declared else action.name
        return msg("{action} · {who}", who=actor.who, action=label) if actor else label

    def _open_for_gm(self, name: str, parent: OpenAction, args: dict[str, Arg]) -> OpenAction:
        timing = self.game.actions[name].timing
        action = OpenAction(
            id=mint(parent.id, name),
            name=name,
            version=self.game.version,
            timing=timing,
            seat=GM,
            actor=None,
            args=args,
        )
        self.play.open.append(action)
        return action

    def _reveal_actor(self, action: OpenAction) -> None:
        """Done for good before the action, which may yet be run again or cancelled after everyone has seen them."""
        actor = self.shown.get(action.actor)
        if actor and actor.hidden and self.game.actions[action.name].reveals and not action.args.get("stay_hidden"):
            self._settle([self._open_for_gm("reveal", action, {"target": [actor.id]})])

    def _settle(self, queue: list[OpenAction]) -> None:
        """Whenever an action finishes and has changed the fight, the others run again on the fight that it left."""
        while queue:
            action = queue.pop(0)
            if action.version != self.game.version:
                continue
            scene = Scene(self.game, self.play.fight.copy(), action, self.source, self.play.working, self.history)
            try:
                self._perform(scene, action)
            except FrayError:
                # A correction can take away an open action's actor or target. That ends it, and is no error.
                if action.id in self.own:
                    raise
                self._strike(action)
                continue
            if action.questions and scene.kept:
                self.play.fight, told = scene.kept
                self.entries += [Entry(mint(self.new_id, action.id, "begun"), told)] if told else []
                queue = list(self.play.open)
            elif action.questions:
                self._pause(scene, action)
            else:
                queue = self._commit(scene, action) or queue
        if len(self.play.open) > limits.OPEN_ACTIONS:
            raise TooLarge(msg("Too many rolls are waiting. Answer or cancel some first."))

    def _showing(self) -> OpenAction | None:
        """The action whose working copy the views show."""
        return next((action for action in self.play.open if action.timing in ("round", "between")), None)

    def _perform(self, scene: Scene[C], action: OpenAction) -> None:
        declared = self.game.actions[action.name]
        if action.actor and (scene.actor_if_any is None or scene.actor.left):
            raise Refused(msg("That combatant is no longer in the fight."))
        action.questions = []
        try:
            scene.forbid(declared.refusal(scene))
            declared.perform(scene)
            scene.correct()
            scene.settle()
        except Waiting as waiting:
            action.questions = waiting.questions
        _show_turn(scene)
        action.events, action.marks, self.labels[action.id] = scene.events, scene.made_marks, scene.label

    def _pause(self, scene: Scene[C], action: OpenAction) -> None:
        if action is self._showing():
            self.play.working = scene.fight
        if action.id in self.own:
            # Faces beyond a roll that has been made would otherwise go unnoticed while a question is open.
            made = {tuple(key.split("/")[:2]) for key in action.rolls}
            extra = {
                who: {purpose: faces for purpose, faces in given.items() if (who, purpose) in made}
                for who, given in action.given_rolls.items()
            }
            unused(self.shown, extra, {})

    def _close(self, action: OpenAction) -> None:
        if action is self._showing():
            self.play.working = None
        self.play.open.remove(action)

    def _strike(self, action: OpenAction) -> None:
        self._close(action)
        if action.events:
            self.entries.append(Entry(mint(self.new_id, action.id), action.events, struck=True))

    def _commit(self, scene: Scene[C], action: OpenAction) -> list[OpenAction]:
        """Returns the actions that must now run."""
        self._close(action)
        self.finished.append(replace(action, events=[]))
        changed, self.play.fight = scene.fight != self.play.fight, scene.fight
        if scene.events:
            self.entries.append(Entry(mint(self.new_id, action.id), scene.events))
        if showing := self._showing():
            keys = [question.key for question in showing.questions]
            showing.corrections += [Correction(keys, target, values) for target, values in scene.held]
        own = action.id in self.own
        if own and self.game.actions[action.name].arrivals:
            action.given_rolls = supplied_rolls(scene.fight, self.command, self.seat)
        if scene.follow_up and scene.follow_up not in (action.name, *(other.name for other in self.play.open)):
            follow_up = self._open_for_gm(scene.follow_up, action, {})
            follow_up.given_rolls, follow_up.given_choices = action.given_rolls, action.given_choices
            self.own |= {follow_up.id} if own else set()
            return list(self.play.open)
        if own and self.own.isdisjoint(other.id for other in self.play.open):
            unused(scene.fight, action.given_rolls, action.given_choices)
        return list(self.play.open) if changed or scene.held else []


def _copied(actions: list[OpenAction]) -> list[OpenAction]:
    return _OPEN_ACTIONS.decode(msgpack.encode(actions))


def _show_turn(scene: Scene[C]) -> None:
    """To everyone else, a hidden combatant's turn is the last visible turn still going, even past a round's end."""
    fight, acting, shown = scene.fight, scene.fight.acting, scene.fight.turn
    if acting and acting.hidden:
        if fight.shown_turn.round:
            return
        # When a hidden combatant opens the fight, the first visible turn seems to have begun.
        first = next((other.id for other in scene.game.upcoming(fight) if not other.hidden), None)
        shown = Turn(scene.new_id(), fight.round, first)
    if fight.phase == "running" and shown.round > fight.shown_turn.round:
        scene.tell(msg("Round {n}", n=shown.round), kind="round")
    fight.shown_turn = shown
