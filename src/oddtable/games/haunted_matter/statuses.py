"""What the twelve statuses do."""

from oddtable.games.haunted_matter.contexts import Rolled
from oddtable.games.haunted_matter.critical import lose_critical_die
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import ARMOR, POOL, ROLLED, TAKING, TIRING, effect
from oddtable.games.haunted_matter.stats import Stat

effect("status.weakened").gives(POOL, Stat.DICE, -1, "weakened", lambda a: a.group == "physical")
effect("status.mauled").gives(TAKING, Stat.PER_DIE, 1, "mauled")
effect("status.shocked").gives(ARMOR, Stat.NO_ARMOR, 1, "shocked")
effect("status.cut-open").gives(POOL, Stat.ONES_CUT, 1, "cut open")
effect("status.sensitive").gives(TIRING, Stat.FATIGUE_TIMES, 2, "Sensitive: fatigue is doubled")
effect("status.jittery").gives(
    POOL, Stat.DICE, -1, "jittery", lambda a: a.group in ("social", "specialization")
)
effect("status.hallucinating").gives(POOL, Stat.NO_FULL_SUCCESS, 1, "hallucinating")
effect("status.distracted").gives(POOL, Stat.DICE, -1, "distracted", lambda a: a.group == "mental")
effect("status.broken").gives(POOL, Stat.MOST_DICE, 2, "broken")
effect("status.uncertain").gives(POOL, Stat.FOURS_FAIL, 1, "uncertain")


@effect("status.wounded").on(ROLLED)
def _wounded(rolled: Rolled) -> None:
    if not rolled.result.full:
        tire(rolled.play, rolled.character, 1, "for being wounded", "status.wounded")


@effect("status.soar").on(ROLLED)
def _soar(rolled: Rolled) -> None:
    if rolled.result.failed and rolled.attempt.group == "physical":
        lose_critical_die(rolled.play, rolled.character, "status.soar")
