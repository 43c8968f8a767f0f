"""Names in a fight. Those that players have seen are unique, never shift, and never count hidden combatants."""

import re
from itertools import count

from rules.core.basics.text import same_name
from rules.core.model.fight import C, Fight


def name_newcomer(fight: Fight[C], combatant: C, *, numbered: bool) -> None:
    if combatant.hidden:
        combatant.name = _first_free(combatant.kind, _all_names(fight), numbered=numbered)
    else:
        _publish(fight, combatant, _first_free(combatant.kind, _shown_names(fight), numbered=numbered))


def sit_out(fight: Fight[C], stranger: C) -> None:
    """Puts someone from another fight on this one's roster."""
    stranger.left, stranger.labelled = True, False
    stranger.kind, stranger.name = stranger.name, ""
    name_newcomer(fight, stranger, numbered=False)
    fight.combatants.append(stranger)


def reveal(fight: Fight[C], combatant: C) -> None:
    """The combatant takes the lowest number that the players have not seen."""
    combatant.hidden = False
    if not combatant.labelled:
        numbered = combatant.name != combatant.kind
        _publish(fight, combatant, _first_free(combatant.kind, _shown_names(fight), numbered=numbered))


def rename(fight: Fight[C], combatant: C, name: str) -> None:
    combatant.kind, combatant.group = name, combatant.id
    fight.labels = [label for label in fight.labels if not combatant.labelled or label != combatant.name]
    combatant.name, combatant.labelled = "", False
    name_newcomer(fight, combatant, numbered=False)


def _publish(fight: Fight[C], combatant: C, name: str) -> None:
    combatant.name, combatant.labelled = name, True
    fight.labels.append(name)
    for other in fight.combatants:
        if not other.labelled and same_name(other.name) == same_name(name):
            other.name = _first_free(other.kind, _all_names(fight), numbered=True)


def _shown_names(fight: Fight[C]) -> set[str]:
    return set(map(same_name, fight.labels))


def _all_names(fight: Fight[C]) -> set[str]:
    return _shown_names(fight) | {same_name(combatant.name) for combatant in fight.combatants}


def _first_free(kind: str, taken: set[str], *, numbered: bool) -> str:
    """A name that ends in a number counts on from it: after "Guard 1" comes "Guard 2"."""
    key = same_name(kind)
    if not numbered and key not in taken and f"{key} 1" not in taken:
        return kind
    first = 2 if key in taken else 1
    if ending := re.fullmatch(r"(.+) ([0-9]{1,6})", kind):
        kind, key, first = ending[1], same_name(ending[1]), int(ending[2])
    return next(f"{kind} {number}" for number in count(first) if f"{key} {number}" not in taken)
