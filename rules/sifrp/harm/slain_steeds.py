"""What becomes of a steed's harm, and of its rider when it dies."""

from rules.core import msg
from rules.sifrp.harm import injuries
from rules.sifrp.model import conditions, steeds
from rules.sifrp.model.character import Character, CombatScene
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import Pool


def settle(scene: CombatScene, steed: Character) -> None:
    """Does nothing for someone who is no steed."""
    rider = scene.fight.get(steed.id)
    if not (steed.is_steed and rider):
        return
    steeds.keep_harm(rider, steed)
    if not (steed.out and rider.mounted):
        return
    conditions.unhorse(scene, rider)
    pool = Pool(scene.fight, rider, "Animal Handling", "Ride")
    if tests.degrees(scene, pool, "leap-clear", msg("Leaping clear"), tests.fixed(tests.FORMIDABLE)):
        return
    conditions.impose(scene, rider, "trapped")
    scene.tell(msg("{who} is trapped beneath the steed.", who=rider.who))
    injuries.suffer(scene, [(rider, steed.rank("Athletics"))])
