"""Turns in order of initiative, for the games that have them.

The order is the fight's list of combatants. Whose turn comes next is decided by who has not acted yet, never by a
position, so rows can be moved, added and removed without skipping or repeating a turn.
"""

from abc import abstractmethod
from typing import Any, TypeVar

from rules.core.basics.messages import Msg, msg
from rules.core.common import timer
from rules.core.game import effects
from rules.core.game.actions import Action, Use, not_running
from rules.core.game.guards import check_may_end_turn, not_their_turn, refuse
from rules.core.game.scene import Scene
from rules.core.model.fight import Combatant, Effect, Fight, Turn
from rules.core.rounds.game import Game


class TurnTaker(Combatant, kw_only=True, omit_defaults=True):
    begun: bool = False  # this round's turn has started, though it may have been put off
    delaying: bool = False
    acts_after: str | None = None
    lapsing: list[tuple[str, Effect]] = []  # by bearer, the effects that the start of this turn counted down


T = TypeVar("T", bound=TurnTaker)


def out_of_play(use: Use[Any]) -> Msg | None:
    return not_running(use) or (msg("{who} is out of the fight.", who=use.actor.who) if use.actor.out else None)


def off_turn(use: Use[T]) -> Msg | None:
    return out_of_play(use) or not_their_turn(use)


class TurnGame(Game[T]):
    @abstractmethod
    def begin_turn(self, scene: Scene[T], combatant: T) -> None:
        """Also runs for those who are out. It may put the combatant out, or bring them back."""

    def begin_round(self, scene: Scene[T]) -> None:
        """Runs for every round after the first."""
        return

    @abstractmethod
    def spent(self, combatant: T) -> bool:
        """Whether no action is left in the turn."""

    def deadline(self, fight: Fight[T]) -> int:
        return timer.deadline(self, fight)

    def may_act(self, fight: Fight[T], combatant: T) -> bool:
        return fight.turn.who == combatant.id

    def settle(self, scene: Scene[T]) -> None:
        fight, acting = scene.fight, scene.fight.acting
        if fight.phase != "running":
            return
        if acting and (not acting.standing or self.spent(acting)):
            self.end_turn(scene)
        elif acting is None and any(map(_has_turns, fight.combatants)):
            self.next_turn(scene)

    def upcoming(self, fight: Fight[T]) -> list[T]:
        if fight.phase != "running":
            return []
        this_round = [combatant for combatant in _due(fight) if combatant.id != fight.turn.who]
        next_round = [combatant for combatant in fight.combatants if combatant.acted or combatant.id == fight.turn.who]
        return list(filter(_has_turns, this_round + next_round))

    def end_turn(self, scene: Scene[T]) -> None:
        if acting := scene.fight.acting:
            _close(scene, acting)
        self.next_turn(scene)

    def end_round(self, scene: Scene[T]) -> None:
        for combatant in sorted(_due(scene.fight), key=lambda other: other.id != scene.fight.turn.who):
            self._open(scene, combatant)
            _close(scene, combatant)
        self.next_turn(scene)

    def next_turn(self, scene: Scene[T]) -> None:
        fight = scene.fight
        while any(map(_has_turns, fight.combatants)):
            for combatant in _due(fight):
                if not _has_turns(combatant):
                    self._open(scene, combatant)
                if _has_turns(combatant):
                    self.give_turn(scene, combatant)
                    if combatant.standing and not self.spent(combatant):
                        return
                _close(scene, combatant)
            effects.tick(scene, "round-end")
            fight.turn = Turn(scene.new_id(), fight.round + 1)
            for combatant in fight.combatants:
                combatant.acted = combatant.begun = False
            self.begin_round(scene)
        fight.turn = Turn(scene.new_id(), fight.round)

    def give_turn(self, scene: Scene[T], combatant: T) -> None:
        scene.fight.turn = Turn(scene.new_id(), scene.fight.round, combatant.id)
        combatant.delaying, combatant.acts_after = False, None
        self._open(scene, combatant)

    def step_in(self, scene: Scene[T], combatant: T) -> None:
        """Goes ahead of a turn in which nothing has been done, which is then as if it had not begun."""
        if acting := scene.fight.acting:
            effects.untick(scene.fight, "turn-start", acting.id, acting.lapsing)
            acting.begun, acting.lapsing = False, []
        self.give_turn(scene, combatant)

    def interrupt(self, scene: Scene[T], combatant: T) -> None:
        """Breaks into a turn, which goes on afterwards with whatever was left of it."""
        if acting := scene.fight.acting:
            acting.delaying, acting.acts_after = True, combatant.id
        self.give_turn(scene, combatant)

    def _open(self, scene: Scene[T], combatant: T) -> None:
        if not combatant.begun:
            combatant.begun = True
            combatant.lapsing = effects.tick(scene, "turn-start", combatant.id)
            self.begin_turn(scene, combatant)

    def recover(self, combatant: T) -> None:
        combatant.begun = combatant.delaying = False
        combatant.acts_after, combatant.lapsing = None, []


def _has_turns(combatant: TurnTaker) -> bool:
    return combatant.standing and combatant.initiative is not None


def _close(scene: Scene[T], combatant: T) -> None:
    combatant.acted, combatant.delaying, combatant.acts_after = True, False, None
    combatant.lapsing = []
    effects.tick(scene, "turn-end", combatant.id)


def _due(fight: Fight[T]) -> list[T]:
    """Who has yet to act this round. Those delaying come last, unless the turn that they named is over."""
    done = {combatant.id for combatant in fight.combatants if combatant.acted}
    if fight.acting and not fight.acting.delaying:
        done.add(fight.acting.id)

    def rank(combatant: T) -> int:
        return (0 if combatant.acts_after in done else 2) if combatant.delaying else 1

    return sorted((combatant for combatant in fight.combatants if not combatant.acted), key=rank)


def _end_turn(scene: Scene[Any]) -> None:
    check_may_end_turn(scene)
    assert isinstance(scene.game, TurnGame)
    scene.game.end_turn(scene)


def _end_round(scene: Scene[Any]) -> None:
    refuse(not_running(scene))
    assert isinstance(scene.game, TurnGame)
    scene.game.end_round(scene)


TURN_ACTIONS: list[Action[Any]] = [
    timer.TIME_UP,
    Action(
        name="end-turn",
        label=msg("End turn"),
        help=msg("Give up what is left of the turn."),
        perform=_end_turn,
        by="anyone",
        timing="round",
        place="none",
    ),
    Action(
        name="end-round",
        label=msg("End round"),
        help=msg("Skip the turns left in this round."),
        perform=_end_round,
        by="gm",
        timing="round",
        offered=lambda use: use.fight.phase == "running",
    ),
]
