"""What becomes of a steed's harm, and of its rider when it dies."""

from rules.core.basics.messages import msg
from rules.sifrp import conditions, injuries, steeds, trials
from rules.sifrp.character import Character, CombatScene
from rules.sifrp.pools import Pool


def settle(scene: CombatScene, steed: Character) -> None:
    """Does nothing for someone who is no steed."""
    rider = scene.fight.get(steed.id)
    if not (steed.is_steed and rider):
        return
    steeds.keep_harm(rider, steed)
    if not (steed.out and rider.mounted):
        return
    rider.mounted = False
    pool = Pool(scene.fight, rider, "Animal Handling", "Ride")
    if trials.degrees(scene, pool, "leap-clear", msg("Leaping clear"), trials.fixed(trials.FORMIDABLE)):
        return
    conditions.impose(scene, rider, "trapped")
    scene.tell(msg("{who} is trapped beneath the steed.", who=rider.who))
    injuries.suffer(scene, [(rider, steed.rank("Athletics"))])
