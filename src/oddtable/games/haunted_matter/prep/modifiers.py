"""The modifiers that act during the fight. The others only equip the foes."""

from collections.abc import Iterator

from oddtable.games.haunted_matter.contexts import Attempt, Passing
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.moments import DEALING, TAKING
from oddtable.games.haunted_matter.prep.marks import foe_of, is_beaten
from oddtable.games.haunted_matter.prep.parts import BEGUN, NEW_ROUND, PARTS
from oddtable.games.haunted_matter.prep.perils import devastate
from oddtable.games.haunted_matter.prep.referee import FILLED, JUDGING, Verdict
from oddtable.games.haunted_matter.prep.troops import reinforce
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Foe, Lasting

reinforcements, buffed, special = PARTS["reinforcements"], PARTS["buffed"], PARTS["special"]
armored, key_target, high_ground = PARTS["armored"], PARTS["key-target"], PARTS["high-ground"]

reinforcements.on(NEW_ROUND)(lambda now: reinforce(now.play, reinforcements, "One more comes."))
special.on(FILLED)(lambda now: devastate(now.play, special))


def _warded(attempt: Attempt) -> bool:
    return isinstance(attempt.actor, Foe) and foe_of(attempt.world, buffed) is not None


buffed.gives(DEALING, Stat.PER_DIE, 1, "empowered by their warden", _warded)
armored.gives(
    TAKING,
    Stat.DAMAGE_DICE,
    -1,
    "high armor",
    lambda a: isinstance(a.actor, Character) and isinstance(a.target, Foe),
)


@key_target.on(JUDGING)
def _leaderless(now: Passing) -> Iterator[Verdict]:
    if is_beaten(now.world, key_target):
        yield Verdict(True, "their leader is beaten", key_target)


@high_ground.on(BEGUN)
def _take_the_heights(now: Passing) -> None:
    for zone in now.world.zones.values():
        if any(foe.zone == zone.id for foe in now.world.enemies):
            begin(zone, Lasting("zone.elevated", "Elevated"))
            now.play.why(f"{zone.name} is elevated", high_ground.rule)
