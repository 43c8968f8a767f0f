"""What the screens show of a character, and the values that the GM can set."""

from rules.core import Detail, Figure, Status, Tag, Value, joined, msg
from rules.termite.attacks import damage, lining_up
from rules.termite.attacks.lining_up import Blow
from rules.termite.equipment import gear, tables
from rules.termite.model import profiles, terms
from rules.termite.model.character import BACKED_DOWN, BEATEN, DEAD, DOWN, SCATTERED, WITHDRAWN, Character, Combat
from rules.termite.model.terms import name_of
from rules.termite.rolls import scores

_FATES = {
    DEAD: msg("Dead"),
    DOWN: msg("Unconscious"),
    BEATEN: msg("Beaten"),
    BACKED_DOWN: msg("Backed down"),
    WITHDRAWN: msg("Withdrawn"),
    SCATTERED: msg("Scattered"),
}
FLAGS = {
    "prone": msg("prone"),
    "immobile": msg("immobile"),
    "surprised": msg("surprised"),
    "shield_broken": msg("shield splintered"),
    "slow_reloads": msg("reloads out of reach"),
}


def _gauge(fight: Combat, character: Character) -> tuple[int, int]:
    if character.is_unit:
        return character.members, character.score("Members")
    return scores.pool(fight, character), scores.most_of_pool(fight, character)


def status(fight: Combat, character: Character) -> Status:
    now, most = _gauge(fight, character)
    spare = now - (character.stun + character.fatigue) * (profiles.of(fight).real and not character.is_unit)
    harmed = character.wounds or character.social_wounds or character.stun or character.fatigue or character.damage > 0
    word = msg("Unhurt") if spare >= most and not harmed else msg("Hurt") if 2 * spare > most else msg("Reeling")
    harms: list[tuple[object, Value]] = [(getattr(character, name), label) for name, label in FLAGS.items()]
    harms += [(character.held_by, msg("grappled")), (character.wounds, msg("Wounds {n}", n=len(character.wounds)))]
    harms += [(character.social_wounds, joined([msg("Social Wounds"), character.social_wounds], " "))]
    states = [
        (character.leads, msg("Vanguard")),
        (character.vanguard, msg("in a group")),
        (character.wait, msg("waiting")),
        (character.protecting, msg("defending another")),
        (character.cover and not profiles.mapped(fight), msg("cover")),
        (character.mounted, msg("mounted")),
    ]
    tags = [Tag(label, harm=True) for shown, label in harms if shown] + [Tag(label) for shown, label in states if shown]
    return Status(
        (now, most),
        _FATES.get(character.fate, word),
        lining_up.defence(fight, character).total,
        [] if character.out else tags,
    )


def figures(fight: Combat, character: Character) -> list[Figure]:
    profile, defence, reach = profiles.of(fight), lining_up.defence(fight, character), scores.range_of(fight, character)
    person, (now, most) = not character.is_unit, _gauge(fight, character)
    real = profile.real and person
    health = Figure(
        "health", name_of("Health"), character.health, character.score("Health"), vital=real, minor=not real
    )
    gauge = Figure(
        "pool" if person else "members", name_of(profile.pool if person else "Members"), now, most, vital=True
    )
    return [
        *([health] if real else [gauge, health]),
        Figure("defense", name_of("Defence"), defence.total, tally=defence.as_sum(), vital=person, minor=not person),
        Figure("stun", msg("Stun"), character.stun, vital=real, minor=not real),
        Figure("fatigue", msg("Fatigue"), character.fatigue, minor=not real),
        Figure("wounds", msg("Wounds"), len(character.wounds), minor=not real),
        Figure(
            "determination",
            name_of("Determination"),
            character.determination,
            vital=bool(character.score("Determination")),
            minor=True,
        ),
        Figure("social_wounds", msg("Social Wounds"), character.social_wounds, minor=not profile.social),
        Figure(
            "evidence",
            name_of("Evidence"),
            character.score("Evidence") + character.evidence,
            minor=profiles.kind(fight) != "court",
        ),
        Figure(
            "ammunition", name_of("Ammunition"), max(0, character.score("Ammunition") - character.shots), minor=True
        ),
        Figure("range", msg("Range"), reach.total, tally=reach.as_sum(), minor=True),
        Figure(
            "combat_strength",
            name_of("Combat Strength"),
            scores.strength(fight, character),
            tally=scores.own_strength(fight, character).as_sum(),
            vital=not person,
            minor=True,
        ),
    ]


def details(fight: Combat, character: Character) -> list[Detail]:
    social, sheet, lines = profiles.of(fight).social, character.sheet, []
    held, skill = scores.best_weapon(fight, character), scores.best_social_skill(character)
    owned = {} if character.is_unit else gear.weapons(fight, character, social=social)
    for name, weapon in owned.items():
        blow = Blow(character, character, weapon, lining_up.usual_type(weapon))
        ours = not fight.house_tables and name in (tables.of(fight).weapons | tables.of(fight).social_weapons)
        lost = msg("broken") if name in character.broken else msg("dropped") if name in character.dropped else ""
        state = lost or (msg("in hand") if weapon is held and not social else "")
        notes = [state, joined(map(name_of, sorted(weapon.traits))), msg("our figures") if ours else ""]
        total = lining_up.base_attack(fight, character, weapon, skill).total
        lines.append(
            Detail(
                weapon.name,
                joined([msg("Attack {n}", n=total), damage.words(fight, blow)]),
                joined(notes, " · "),
                brief=weapon is held or not weapon.natural,
            )
        )
    lists: dict[str, tuple[Value, list[Value]]] = {
        "armour": (msg("Armour"), [gear.armour(fight, character, social=social)]),
        "shield": (msg("Shield"), [name_of(sheet.shield)] if sheet.shield else []),
        "wounds": (msg("Wounds"), [name_of(part) for part in character.wounds if part]),
        "attributes": (
            msg("Attributes"),
            [joined([name, character.score(key)], " ") for key, name in terms.ATTRIBUTES.items()],
        ),
        "skills": (msg("Skills"), [joined([name_of(name), level], " ") for name, level in sheet.skills.items()]),
        "qualities": (msg("Qualities"), list(map(name_of, sheet.qualities))),
        "rules": (msg("Rules"), [msg("The dice, injuries and equipment are our reconstruction, not the author's.")]),
        "notes": (msg("Notes"), [sheet.notes] if sheet.notes else []),
    }
    return lines + [
        Detail(label, joined(entries), brief=key in ("armour", "wounds") and not character.is_unit)
        for key, (label, entries) in lists.items()
        if entries
    ]
