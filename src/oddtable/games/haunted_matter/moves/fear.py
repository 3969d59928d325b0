"""What I Instill Fear does to foes on the field. An order binds one until it has next acted."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.contexts import Doing, Intent, Reacting
from oddtable.games.haunted_matter.enemy_actions import HOSTILE
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import FOE_ACTING, FOE_LIMITS, INTENDING, effect, needing
from oddtable.games.haunted_matter.moves.moments import FOLLOWING, Venturing
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, Lasting, World
from oddtable.games.haunted_matter.zones import neighbours, steps_between

RULE = "move.instill-fear"
_cowed = needing(RULE, f"{RULE}/cowed")


class Order(NamedTuple):
    name: str  # for its tag
    rooted: bool = False
    meek: bool = True  # it does nothing hostile
    retreats: bool = False
    goaded: bool = False


# By the option of the move.
ORDERS = {
    "halt": Order("Stopped short", rooted=True, meek=False),
    "break-off": Order("Breaking off"),
    "hold-back": Order("Holding back"),
    "stay": Order("Standing where told", rooted=True),
    "errand": Order("Doing as told"),
    "flee": Order("Backing away", retreats=True),
    "attack": Order("Goaded", meek=False, goaded=True),
    "self-harm": Order("Harming its own cause"),
}


def _aimed_at(cowing: Venturing) -> list[Foe]:
    return [each for each in cowing.world.enemies if each.id in cowing.venture.foes]


def _declare(option: str) -> None:
    @effect(f"{RULE}/{option}").on(FOLLOWING)
    def give(cowing: Venturing) -> None:
        name = ORDERS[option].name
        for foe in _aimed_at(cowing):
            end(cowing.play, foe, under(foe, _cowed.id), quietly=True)
            begin(foe, Lasting(_cowed.id, name, by=cowing.character.id, detail=option))
            cowing.play.tell(f"{foe.name} is {name.lower()}, until it has next acted.", RULE)


for _option in ORDERS:
    _declare(_option)


@effect(f"{RULE}/surrender").on(FOLLOWING)
def _surrender(cowing: Venturing) -> None:
    for foe in _aimed_at(cowing):
        foe.state = "fled"
        cowing.play.tell(f"{foe.name} gives up the fight.", RULE)


@_cowed.on(FOE_LIMITS)
def _rooted(turn: Reacting) -> Iterator[Modifier]:
    if (fear := under(turn.foe, _cowed.id)) and ORDERS[fear.detail].rooted:
        yield _cowed.modifier(Stat.NO_MOVE, 1, "too frightened to move")


@_cowed.on(INTENDING)
def _obeys(turn: Reacting) -> Iterator[Intent]:
    if not (fear := under(turn.foe, _cowed.id)):
        return
    order = ORDERS[fear.detail]
    label = f"It is {order.name.lower()}"
    if order.goaded:
        yield Intent(label, RULE, "attack", target=fear.by)
    elif order.meek:
        zone = _away_from(turn.world, turn.foe, fear.by) if order.retreats else turn.foe.zone
        yield Intent(label, RULE, "nothing", zone=zone, barred=HOSTILE)


def _away_from(world: World, foe: Foe, id: str) -> str:
    if not ((feared := world.creature(id)) and foe.zone):
        return ""
    among = [foe.zone, *neighbours(world, foe.zone)]
    return max(among, key=lambda zone: steps_between(world, zone, feared.zone))


@_cowed.on(FOE_ACTING)
def _finds_its_nerve(doing: Doing) -> None:
    end(doing.play, doing.foe, under(doing.foe, _cowed.id))
