"""What some ready-made clocks do besides filling."""

from collections.abc import Iterator
from copy import deepcopy

from oddtable.engine.board import Clock
from oddtable.engine.effects import Effect, Modifier
from oddtable.games.haunted_matter.clocks.running import (
    MOVED,
    STRUCK_FULL,
    Ticking,
    effect_of,
    wound,
)
from oddtable.games.haunted_matter.contexts import Attempt, Harm, Standing
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.enemies.powers import CROWDED_AT
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.moments import DEALING, LANDING, RESTING, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, World


def _clocks(world: World, pattern: Effect, foe: str = "") -> list[Clock]:
    """Those of this pattern, which are about this foe if one is named."""
    return [
        clock
        for clock, work in wound(world)
        if effect_of(work.pattern) == pattern.id and foe in ("", work.foe)
    ]


def _named(clock: Clock, otherwise: str) -> str:
    return otherwise if clock.secret else clock.name


@effect(effect_of("toll")).on(MOVED)
def _tire(tick: Ticking) -> None:
    for each in [tick.character] if tick.character else tick.world.party:
        tire(tick.play, each, 1, "from the strain", tick.clock.rule)


_fury = always(effect_of("fury"), Foe, needs=Need.CLOCKS)


@_fury.on(DEALING)
def _hit_harder(attempt: Attempt) -> Iterator[Modifier]:
    for clock in _clocks(attempt.world, _fury, attempt.actor.id):
        if clock.filled:
            yield _fury.modifier(Stat.BASE, clock.filled, _named(clock, "its fury"))


def _arrive(tick: Ticking, number: int) -> None:
    if tick.world.fight and tick.work.reserve:
        for _ in range(min(number, CROWDED_AT - len(tick.world.enemies))):
            enter(tick.play, deepcopy(tick.work.reserve), rule=tick.clock.rule)


effect(effect_of("stragglers")).on(MOVED)(lambda tick: _arrive(tick, 1))
effect(effect_of("reinforcements")).on(STRUCK_FULL)(lambda e: _arrive(e, len(e.world.party)))
_weak_point = always(effect_of("weak-point"), Foe, needs=Need.CLOCKS)


@_weak_point.on(LANDING)
def _will_not_die(harm: Harm) -> None:
    foe = harm.victim
    most = max(foe.hp + foe.scene.temporary_hp - 1, 0)
    if harm.amount > most and any(each.empty for each in _clocks(harm.world, _weak_point, foe.id)):
        harm.amount = most
        harm.play.tell(f"{foe.name} cannot be killed yet.", _weak_point.rule, to=foe.audience)


@effect(effect_of("totems")).on(STRUCK_FULL)
def _regenerate(tick: Ticking) -> None:
    if (foe := tick.world.foes.get(tick.work.foe)) and foe.standing:
        tick.play.tell(f"{foe.name} regenerates.", tick.clock.rule)
        heal(tick.play, foe, foe.max_hp, tick.clock.rule)


_desert = always(effect_of("desert"))


@_desert.on(RESTING)
def _parched(now: Standing) -> Iterator[Modifier]:
    for clock in _clocks(now.world, _desert):
        if clock.filled:
            yield _desert.modifier(Stat.FATIGUE, -clock.filled, _named(clock, "this harsh land"))
