"""A joust as a forecast rides it."""

from typing import Any

from rules.core import Bouts, Choice, Move, msg
from rules.core.forecast.rehearsal import Rehearsal
from rules.sifrp.model.character import Character, Combat
from rules.sifrp.tournament import joust, maneuvers

_MOST_PASSES = 30


def _choices(fight: Combat) -> list[Choice]:
    return maneuvers.CHOICES if fight.options["joust"] == "full" else maneuvers.CHOICES[:1]


def _usual_pair(fight: Combat) -> list[Character]:
    """Those whose bout is due, with a player's knight first."""
    due = [who for it in fight.competitions[-1:] if it.due for who in it.due[1].pair]
    riders = [it for it in fight.present() if it.id in due or not joust.lacks(it)] if fight.phase != "running" else []
    return sorted(riders, key=lambda rider: (rider.id not in due, not rider.player))


def _play(scene: Any, one: Character, other: Character) -> str:
    assert isinstance(scene, Rehearsal)
    for _ in range(_MOST_PASSES):
        scene.play(Move("joust", {"target": other.id}, complete=True), one)
        shown = scene.fight.competitions[-1]
        match = next(match for at, match in shown.matches() if at == shown.latest)
        scene.fight_on()
        if match.decided or scene.fight.phase == "running":
            break
    return match.winner


JOUSTS = Bouts(
    label=msg("Joust"),
    assumption=msg("The rider keeps to one maneuver, the opponent uses none, and neither cheats or yields."),
    purpose=maneuvers.PURPOSE,
    choices=_choices,
    entrants=_usual_pair,
    play=_play,
)
