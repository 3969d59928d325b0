"""Whose turn it is when several search a room."""

from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import TIDYING, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.scenes import Search
from oddtable.games.haunted_matter.words import Outcome
from oddtable.games.haunted_matter.world import Playing

ORDER = "search.group-order"
SEATS: dict[Outcome, int] = {
    "critical-success": 1,
    "full": 1,
    "partial": 2,
    "failure": 3,
    "critical-failure": 3,
}


def step_away(search: Search) -> None:
    search.at, search.step, search.pausing, search.hindrance = "", 0, False, 0


def drop_out(search: Search, id: str) -> None:
    search.waiting = [each for each in search.waiting if each != id]
    if id not in search.cycle:
        search.cycle.append(id)


def pass_turn(play: Playing, search: Search) -> None:
    """The first cycle goes by the grades, and the later ones repeat it."""
    world, last, seats = play.state, search.searcher, SEATS[search.grade]
    step_away(search)
    search.grade = "full"
    drop_out(search, last)
    if not search.waiting:
        _start_a_cycle(search)
    if search.cycled:
        search.searcher, how = search.waiting[0], "in the same order as before"
    else:
        table = list(world.characters)
        at = table.index(last) if last in table else 0
        clockwise = [id for id in table[at:] + table[:at] if id in search.waiting]
        search.searcher = clockwise[(seats - 1) % len(clockwise)]
        how = f"counting {seats} on among those still waiting" if clockwise[1:] else "and the last"
    if len(search.order) > 1:
        play.tell(f"{world.characters[search.searcher].name} is next, {how}.", ORDER)


def _start_a_cycle(search: Search) -> None:
    search.cycled = True
    search.waiting = [id for id in dict.fromkeys(search.cycle + search.order) if id in search.order]


@needing(Need.SCENE, ORDER).on(TIDYING)
def _drop_the_absent(looking: Looking) -> None:
    scenes, standing = looking.world.scenes, [each.id for each in looking.world.party]
    if not (search := scenes.search):
        return
    search.order = [id for id in search.order if id in standing]
    search.waiting = [id for id in search.waiting if id in standing]
    if not search.order:
        scenes.search = None
        return
    if not search.waiting and search.searcher not in search.order:
        _start_a_cycle(search)
    if search.searcher not in search.order:
        search.searcher = ""
        step_away(search)
