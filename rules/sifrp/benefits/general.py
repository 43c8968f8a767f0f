"""Benefits of blood, body, luck and marksmanship."""

from dataclasses import replace

from rules.core import Name, limits, msg
from rules.core.basics.text import fold
from rules.sifrp.attacks import striking
from rules.sifrp.attacks.lining_up import Attack
from rules.sifrp.benefits.shorthand import dice_in, flat, gains, holding, on_tests, rank_in
from rules.sifrp.model import battlefield, conditions, derived, hands
from rules.sifrp.model.character import Character, CombatScene
from rules.sifrp.model.traits import Boost, Change, Technique, Trait
from rules.sifrp.model.weapons import Weapon
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import Pool
from rules.sifrp.space import reach

_BERSERKER, _FURY = Name("Berserker", "Berserker"), Name("Fury", "Furia")
_GIFTED = Name("Gifted Athlete", "Atleta nato")


def _at_cover(attack: Attack) -> Change:
    return int(
        not attack.melee
        and attack.covered
        and bool(attack.target and battlefield.cover(attack.fight, attack.target, attack.attacker))
    ), "D"


def _armored(character: Character) -> int:
    return int(character.armor.rating > 0)


def _lash_out(scene: CombatScene, berserker: Character, foe: Character | None) -> None:
    """At whoever dealt the hurt if they are within reach, and otherwise at any foe who is."""
    fight = scene.fight
    near = [
        other
        for other in fight.combatants
        if other.standing and not other.hidden and reach.threatens(fight, berserker, other)
    ]
    near.sort(key=lambda other: not foe or other.id != foe.id)
    if near and (attack := striking.offer_free(scene, berserker, near[0], _BERSERKER)):
        attack.pool.give_up(_BERSERKER, attack.pool.bonus_dice)
        striking.strike(scene, attack)


def _rage_on(scene: CombatScene, berserker: Character, _: Character | None) -> None:
    pool, difficulty = Pool(scene.fight, berserker, "Will"), tests.fixed(tests.FORMIDABLE)
    fighting = scene.fight.phase == "running" and berserker.standing
    if fighting and tests.degrees(scene, pool, "will", msg("Fighting on past a fatal wound"), difficulty):
        conditions.impose(scene, berserker, "raging")


def _quicker_reload(weapon: Weapon) -> Weapon:
    if weapon.reload == 2:
        return weapon.with_qualities({"Reload (Greater)": -1, "Reload (Lesser)": 1})
    return weapon.with_qualities({"Reload (Lesser)": -1})


def _in_one_hand(weapon: Weapon) -> Weapon:
    return weapon.with_qualities({"Two-Handed": -1, "Unwieldy": -1}) if "Two-Handed" in weapon.qualities else weapon


def _fury(attack: Attack) -> None:
    attack.pool.add(_FURY, -2, "D")
    attack.add_damage(_FURY, 4)


def _hunting(attack: Attack) -> Change:
    return attack.attacker.rank("Survival") if attack.target and attack.target.sheet.animal else 0, ""


def _shield_mastery(character: Character) -> int:
    shields = [name for name in holding(character, "Shields") if name in hands.parrying(character)]
    best = max((hands.defensive(character, name) for name in shields), default=0)
    return min(best, character.bonus_dice("Fighting", "Shields"))


def _mastered(weapon: Weapon, name: str) -> int:
    return int(fold(weapon.name.en.removesuffix(" (thrown)")) == fold(name.removesuffix(" (thrown)")))


def _first_round(scene: CombatScene, character: Character, _: Character | None) -> None:
    conditions.impose(scene, character, "sinister")


def _specialty_dice(pool: Pool, ability: str) -> int:
    return pool.character.bonus_dice(ability, pool.specialty) if pool.ability == ability else 0


def _gifted(pool: Pool, specialty: str) -> Change:
    if pool.specialty == specialty and (dice := _specialty_dice(pool, "Athletics")):
        pool.promoted += max(1, dice // 2)
        pool.notes.append(_GIFTED)
    return 0, ""


def unburdened(character: Character) -> bool:
    return not derived.armor_bulk(character)


_ROLL_AGAIN = {"second_chance": 1}
TRAITS = [
    Trait(Name("Accurate", "Certero"), msg("+1D when shooting at a target in cover"), attack=_at_cover),
    Trait(
        Name("Acrobatic Defense", "Defensa acrobática"), msg("A lesser action adds twice your Acrobatics to Defense")
    ),
    Trait(
        Name("Animal Cohort", "Compañero animal"),
        msg("+1D on Fighting while the animal is beside you or your target"),
        circumstances={"animal_near": msg("Your animal is beside you or your target")},
        test=on_tests("Fighting", lambda character: int("animal_near" in character.circumstances), "D"),
    ),
    Trait(Name("Anointed", "Ungido"), msg("Once a day, +5 to Defense and passive results for a round")),
    Trait(
        Name("Armor Mastery", "Maestría con armaduras"),
        msg("Armor Rating +1, and the armor's Bulk −1"),
        tallies={"armor_rating": _armored, "armor bulk": flat(-1)},
    ),
    Trait(
        Name("Improved Armor Mastery", "Maestría con armaduras mejorada"),
        msg("Another +1 to Armor Rating, and 1 less armor penalty"),
        "Armor Mastery",
        tallies={"armor_rating": _armored, "armor penalty": flat(-1)},
    ),
    Trait(
        _BERSERKER,
        msg("A free attack on taking an injury or a wound; Will 12 to fight on past a fatal one"),
        on={"hurt": _lash_out, "dying": _rage_on},
    ),
    Trait(
        Name("Blood of the Andals", "Sangre de los ándalos"),
        msg("+2 on one test a day, and a second roll in the ability in brackets"),
        takes="ability",
        optional=True,
        boosts={
            "andals": Boost(msg("+2 on a test"), {"modifier": 2}),
            "andals-reroll": Boost(msg("Roll again and keep the better"), _ROLL_AGAIN, once="", ability="*"),
        },
    ),
    Trait(
        Name("Blood of the First Men", "Sangre de los primeros hombres"),
        msg("Health +2, and +2 on Endurance tests"),
        tallies={"health": flat(2)},
        test=on_tests("Endurance", flat(2)),
    ),
    Trait(
        Name("Blood of the Ironmen", "Sangre de los hombres del hierro"),
        msg("+1D on one Fighting test in each fight"),
        boosts={"ironmen": Boost(msg("+1D on a test"), {"test_dice": 1}, once="fight", ability="Fighting")},
    ),
    Trait(Name("Blood of the Rhoyne", "Sangre del Rhoyne"), msg("Defense +2"), tallies={"defense": flat(2)}),
    Trait(
        Name("Cohort", "Compañero"),
        msg("Defense +2 while your cohort is adjacent"),
        circumstances={"cohort_near": msg("Your cohort is adjacent")},
        tallies={"guard": lambda character: 2 * ("cohort_near" in character.circumstances)},
    ),
    Trait(
        Name("Danger Sense", "Sentido del peligro"),
        msg("Ones on initiative are thrown again, and surprise gives attackers nothing"),
        rerolls=lambda pool, purpose: (1, limits.DICE * (purpose == "initiative" and pool.ability == "Agility")),
        tallies={"forewarned": flat(1)},
    ),
    Trait(
        Name("Deadly Shot", "Disparo mortal"),
        msg("Bows and crossbows are Vicious, with 1 more Piercing"),
        weapon=gains({"Vicious": 1, "Piercing": 1}, "Bows", "Crossbows"),
    ),
    Trait(Name("Deft Hands", "Manos hábiles"), msg("Reloading is one step quicker"), weapon=_quicker_reload),
    Trait(
        Name("Dexterous", "Diestro"),
        msg("On Agility tests, as many ones as the specialty has dice are thrown again"),
        rerolls=lambda pool, purpose: (1, _specialty_dice(pool, "Agility")),
    ),
    Trait(
        Name("Furtive", "Furtivo"),
        msg("Agility is added to Sneak results, and their ones are thrown again"),
        test=lambda pool, _: (pool.character.rank("Agility") * (pool.specialty == "Sneak"), ""),
        rerolls=lambda pool, purpose: (1, limits.DICE * (pool.specialty == "Sneak")),
    ),
    Trait(_GIFTED, msg("Half the bonus dice of the specialty in brackets are kept"), takes="specialty", test=_gifted),
    Trait(
        Name("Keen Senses", "Sentidos agudos"),
        msg("Cunning is added to passive Awareness; on its tests, a one is thrown again for each Notice die"),
        tallies={"passive Awareness": rank_in("Cunning")},
        rerolls=lambda pool, _: (1, pool.character.bonus_dice("Awareness", "Notice") * (pool.ability == "Awareness")),
    ),
    Trait(
        Name("Miracle Worker", "Obrador de milagros"),
        msg("Education is added to Healing results"),
        test=on_tests("Healing", dice_in("Knowledge", "Education")),
    ),
    Trait(Name("Double Shot", "Disparo doble"), msg("A greater action looses two arrows, at −1D")),
    Trait(Name("Triple Shot", "Disparo triple"), msg("A greater action looses three arrows, at −2D"), "Double Shot"),
    Trait(
        Name("Expertise", "Pericia"),
        msg("+1D with the specialty in brackets"),
        takes="specialty",
        test=lambda pool, specialty: (int(pool.specialty == specialty), "D"),
    ),
    Trait(
        Name("Talented", "Talentoso"),
        msg("+1 on results with the ability in brackets"),
        takes="ability",
        test=lambda pool, ability: (int(pool.ability == ability), ""),
    ),
    Trait(
        Name("Fast", "Veloz"),
        msg("Movement +1, and Sprint is five times Movement"),
        tallies={"movement": flat(1), "sprint factor": flat(1)},
    ),
    Trait(_FURY, msg("A greater attack at −2D, with +4 damage"), technique=Technique(greater=True, before=_fury)),
    Trait(Name("Great Hunter", "Gran cazador"), msg("Survival is added to attacks on animals"), attack=_hunting),
    Trait(
        Name("Hail of Steel", "Lluvia de acero"), msg("Thrown weapons are Fast"), weapon=gains({"Fast": 1}, "Thrown")
    ),
    Trait(
        Name("Hardy", "Robusto"), msg("A recovery test skips one −1D, or else one −1"), tallies={"hardiness": flat(1)}
    ),
    Trait(
        Name("Lucky", "Afortunado"),
        msg("Once a day, roll a test again and keep the better"),
        boosts={"lucky": Boost(msg("Roll again and keep the better"), _ROLL_AGAIN)},
    ),
    Trait(
        Name("Pious", "Piadoso"),
        msg("+1D on one test a day"),
        boosts={"pious": Boost(msg("+1D on a test"), {"test_dice": 1})},
    ),
    Trait(
        Name("Massive", "Enorme"), msg("Two-handed weapons need one hand, and are never Unwieldy"), weapon=_in_one_hand
    ),
    Trait(
        Name("Night Eyes", "Visión nocturna"),
        msg("No penalty in shadowy light"),
        tallies={"night sight": flat(battlefield.SHADOWY)},
    ),
    Trait(
        Name("Shield Mastery", "Maestría con escudos"),
        msg("A shield gives 1 more for each Shields die, up to double"),
        tallies={"parry": _shield_mastery},
    ),
    Trait(Name("Sinister", "Siniestro"), msg("Defense +2 in the first round"), on={"start": _first_round}),
    Trait(
        Name("Tough", "Duro"),
        msg("Resilience is added to Health"),
        tallies={"health": dice_in("Endurance", "Resilience")},
    ),
    Trait(
        Name("Tourney Knight", "Caballero de torneo"),
        msg("In a joust, Tournaments is added to the attack and to Animal Handling"),
        tallies={"joust": dice_in("Status", "Tournaments")},
    ),
    Trait(
        Name("Weapon Mastery", "Maestría con un arma"),
        msg("+1 damage with the weapon in brackets"),
        takes="weapon",
        damage=_mastered,
    ),
    Trait(
        Name("Improved Weapon Mastery", "Maestría con un arma mejorada"),
        msg("Another +1 damage with the weapon in brackets"),
        "Weapon Mastery",
        takes="weapon",
        damage=_mastered,
    ),
    Trait(
        Name("Weapon Savant", "Erudito de las armas"),
        msg("No weapon needs training"),
        weapon=lambda weapon: replace(weapon, training=0),
    ),
]
