"""A scene that always has its answers, and so plays in place: no copies, no second runs and no log."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, count
from typing import Any, TypeVar

from rules.core.basics.errors import AgainstRules, FrayError
from rules.core.basics.messages import Msg, Value
from rules.core.game.ruleset import Ruleset
from rules.core.game.scene import History, Scene, Source
from rules.core.game.tactics import END_TURN, MOVES_A_TURN, Move
from rules.core.model.fight import GM, C, Fight
from rules.core.model.pending import Choice, OpenAction
from rules.core.rolls.dice import Dice, Die, Roll

T = TypeVar("T")
ROUND_LIMIT = 50


class Rehearsal(Scene[C]):
    """`answers` are by combatant and purpose. Any other question gets the answer that keeps one fighting."""

    quiet = True

    def __init__(self, game: Ruleset[C], fight: Fight[C], die: Die, answers: Mapping[tuple[str, str], Any]) -> None:
        action = OpenAction(id="", name="", version=game.version, timing="round", seat=GM, actor=None, args={})
        super().__init__(game, fight, action, Source(die), None, History(0, lambda revision: fight))
        self._die, self._answers, self._ids = die, answers, count()

    def play(self, move: Move, actor: C | None = None) -> None:
        action = self.game.actions[move.action]
        self.actor_if_any, self.args, self.follow_up = actor, move.fields if move.complete else {}, None
        if not move.complete:
            action.read(self, move.fields)
        self.forbid(action.refusal(self))
        action.perform(self)
        self.settle()
        if self.follow_up and self.follow_up != move.action:
            self.play(Move(self.follow_up))

    def fight_on(self) -> int:
        """Until one side is left, or the round limit. Returns the round of the last action."""
        fight, game = self.fight, self.game
        first = played = fight.round
        turn, moves = None, 0
        self.settle()
        while fight.phase == "running" and fight.round < first + ROUND_LIMIT and self._contested():
            actor = fight.acting or next((it for it in fight.combatants if game.may_act(fight, it)), None)
            played, now = fight.round, (fight.round, actor and actor.id)
            turn, moves = now, moves + 1 if now == turn else 1
            if actor is None or moves > MOVES_A_TURN:
                self.play(Move("end-round"))
                continue
            for move in chain(game.tactic(fight, actor) if moves < MOVES_A_TURN else (), [END_TURN]):
                try:
                    self.play(move, actor)
                    break
                except FrayError:
                    continue
        return played

    def _contested(self) -> bool:
        first = None
        for combatant in self.fight.combatants:
            if combatant.side != first and self.game.can_fight(self.fight, combatant):
                if first is not None:
                    return True
                first = combatant.side
        return False

    def tell(self, text: Value, **details: Any) -> None:
        return

    def forbid(self, reason: Msg | None) -> None:
        if reason:
            raise AgainstRules(reason)

    def settled(self, name: str, number: int) -> int:
        return number

    def for_good(self, part: Callable[[], bool]) -> bool:
        return part()

    def new_id(self) -> str:
        return str(next(self._ids))

    def mark(self, who: C, purpose: str, label: Value) -> str:
        return "rehearsed"

    def together(self, parts: Iterable[Callable[[], T]]) -> list[T]:
        return [part() for part in parts]

    def has_faces(self, who: C, purpose: str) -> bool:
        return False

    def roll(self, who: C | None, purpose: str, dice: Dice, title: Value, **how: Any) -> Roll:
        faces = sorted(map(self._die, [dice.sides] * dice.count), reverse=True)
        return Roll(dice, faces, sum(faces[: dice.keep]))

    def ask(
        self,
        who: C | None,
        purpose: str,
        title: Value,
        prompt: Value,
        choices: list[Choice],
        *,
        safest: Choice | None = None,
    ) -> Any:
        return self._answers.get((who.id if who else "", purpose), (safest or choices[0]).value)

    def volunteered(self, who: C, purpose: str, choices: list[Choice]) -> Any:
        return None
