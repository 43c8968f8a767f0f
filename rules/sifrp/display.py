"""A character as the screens and the API show them."""

from rules.core.game import Detail, Figure, Status, Tag
from rules.core.messages import Value, joined, msg, nmsg
from rules.sifrp import derived
from rules.sifrp.abilities import ABILITIES, ORDINARY_RANK, SPECIALTIES
from rules.sifrp.attacks import base_damage, usual_grip, weapon_pool
from rules.sifrp.character import Character, Combat
from rules.sifrp.defeat import CONDITIONS, DEFEATED
from rules.sifrp.injuries import HEALTH, INJURIES, WOUNDS
from rules.sifrp.pools import Pool
from rules.sifrp.statblock import NOTES


def status(fight: Combat, character: Character) -> Status:
    full = derived.full_health(character).total
    health = max(0, full - character.damage)
    condition = msg("Unhurt") if health == full else msg("Hurt") if 2 * health > full else msg("Reeling")
    tags = []
    if character.injuries:
        tags.append(Tag(nmsg("{n} injury", "{n} injuries", character.injuries), harm=True))
    if character.wounds:
        tags.append(Tag(nmsg("{n} wound", "{n} wounds", character.wounds), harm=True))
    if character.fatigue:
        tags.append(Tag(msg("{n} fatigue", n=character.fatigue), harm=True))
    if character.delaying:
        tags.append(Tag(msg("delaying")))
    if character.mounted:
        tags.append(Tag(msg("mounted")))
    if character.out:
        condition = CONDITIONS[character.fate or DEFEATED]
    return Status((health, full), condition, derived.defense(fight, character).total, tags)


def figures(fight: Combat, character: Character) -> list[Figure]:
    endurance, full = character.rank("Endurance"), derived.full_health(character)
    defense, armor = derived.defense(fight, character), derived.armor_rating(character)
    movement, sprint = derived.movement(character), derived.sprint(fight, character)
    return [
        Figure("health", HEALTH, derived.health(character), full.total, full.as_sum(), vital=True),
        Figure("defense", msg("Defense"), defense.total, None, defense.as_sum(), vital=True),
        Figure("armor_rating", msg("Armor"), armor.total, None, armor.as_sum(), vital=True),
        Figure("injuries", INJURIES, character.injuries, endurance),
        Figure("wounds", WOUNDS, character.wounds, endurance),
        Figure("fatigue", msg("Fatigue"), character.fatigue, endurance, minor=not character.fatigue),
        Figure("movement", msg("Movement"), movement.total, None, movement.as_sum()),
        Figure("sprint", msg("Sprint"), sprint.total, None, sprint.as_sum(), minor=True),
        Figure("destiny", msg("Destiny"), character.sheet.destiny, vital=True, minor=not character.player),
    ]


def details(fight: Combat, character: Character) -> list[Detail]:
    lines = [_weapon(fight, character, name) for name in character.weapons]
    armor = character.armor
    worn = msg(
        "rating {rating}, penalty {penalty}, Bulk {bulk}", rating=armor.rating, penalty=-armor.penalty, bulk=armor.bulk
    )
    lines.append(Detail(armor.name, worn))
    ranks = [_ability(character, ability) for ability in ABILITIES]
    lines.append(Detail(msg("Abilities"), joined(ranks), msg("any other is {n}", n=ORDINARY_RANK)))
    lines += [
        Detail(NOTES[key], text, msg("the GM applies these") if key in ("benefits", "drawbacks") else "", brief=True)
        for key, text in character.sheet.notes.items()
    ]
    return lines


def _weapon(fight: Combat, character: Character, name: str) -> Detail:
    weapon, both_hands = character.weapons[name], usual_grip(character, name)
    pool = weapon_pool(Pool(fight, character, weapon.ability, weapon.specialty), weapon, both_hands=both_hands)
    damage = base_damage(character, weapon, both_hands=both_hands)
    harm = msg("damage {n}", n=damage.total) if damage else msg("no damage")
    if damage and len(damage.terms) > 1:
        harm = msg("{name} ({kind})", name=harm, kind=damage.as_sum())
    note = joined([msg("in hand") if name in character.held else "", weapon.describe_qualities()], " · ")
    return Detail(weapon.label, joined([pool.shorthand(), harm]), note, brief=name != "Fist" or name in character.held)


def _ability(character: Character, ability: str) -> Value:
    dice = character.sheet.specialties.get(ability, {})
    if character.rank(ability) == ORDINARY_RANK and not dice:
        return ""
    rank = joined([ABILITIES[ability], character.rank(ability)], " ")
    specialties = joined(joined([SPECIALTIES[ability][name], f"{count}B"], " ") for name, count in dice.items())
    return msg("{name} ({kind})", name=rank, kind=specialties) if dice else rank
