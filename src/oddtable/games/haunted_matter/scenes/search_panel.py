"""A room search as each seat sees it."""

from collections.abc import Iterator

from oddtable.engine.explanation import listed
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel, Row
from oddtable.games.haunted_matter.records.scenes import Furnishing, Search
from oddtable.games.haunted_matter.scenes.alarm import dial
from oddtable.games.haunted_matter.scenes.rooms import described
from oddtable.games.haunted_matter.scenes.search import SEARCH, by_points
from oddtable.games.haunted_matter.world import Character

STATES = {"unsearched": "", "hinted": "May hide more.", "searched": "Searched."}


@effect(SEARCH).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    world, viewer, search = looking.world, looking.viewer, looking.world.scenes.search
    if not search:
        return
    searchers = [world.characters[id] for id in search.order]
    held = [each for each in searchers if viewer.holds(each)]
    searcher = world.characters.get(search.searcher)
    panel = Panel(
        "search",
        search.name,
        SEARCH,
        f"{searcher.name}'s turn" if searcher else "Who goes first?",
        gauges=[Gauge("Points", search.points) if by_points(search) else dial(search)],
        rows=[_row(search, each, held, gm=viewer.gm) for each in search.objects.values()],
    )
    waiting = [e.name for e in searchers if e.id in search.waiting and e is not searcher]
    if searcher and waiting:
        panel.lines.append(f"Yet to act: {listed(waiting)}.")
    if held and by_points(search) and not search.points:
        args = {"character": held[0].id}
        panel.offers.append(Offer("Act behind their backs", "move.behind-their-backs", args))
    if held:
        panel.more.append(Offer("Stop searching", "search.stop"))
    if search.at and searcher in held and not search.pausing:
        args = {"character": search.searcher, "thing": search.at}
        panel.more.append(Offer("Bring back a missing card", "search.object", args))
    if viewer.gm:
        _for_the_gm(panel, search)
    yield panel


def _for_the_gm(panel: Panel, search: Search) -> None:
    if search.reaction:
        panel.lines.append(f"For you alone: whoever catches them {search.reaction}.")
    if by_points(search):
        panel.more.append(Offer("Give points", "search.points", form=True))
    if search.searcher and len(search.order) > 1:
        panel.more.append(Offer("Skip this turn", "search.skip"))
    panel.more += [
        Offer("Add an object", "search.add", form=True),
        Offer("Change the reaction", "search.reaction", {"reaction": search.reaction}, form=True),
        Offer("They are caught", "search.catch"),
    ]


def _row(search: Search, thing: Furnishing, held: list[Character], *, gm: bool) -> Row:
    row = Row(thing.name, STATES[thing.state], due=thing.id == search.at)
    if thing.state == "searched":
        return row
    if row.due:
        row.offers = [*_at_hand(search, held)]
    elif not search.at:
        due = [search.searcher] if search.searcher else search.waiting
        if mine := [each.id for each in held if each.id in due]:
            args = {"character": mine[0], "thing": thing.id}
            row.offers = [Offer("Search", "search.object", args, form=len(mine) > 1)]
    if gm:
        row.note = f"{row.note} {described(thing)}".strip()
        row.offers.append(Offer("Edit", "search.edit", {"thing": thing.id}, form=True))
    return row


def _at_hand(search: Search, held: list[Character]) -> Iterator[Offer]:
    if search.step:
        return
    for each in held:
        args = {"character": each.id}
        if each.id == search.searcher:
            if search.pausing:
                yield Offer("Risk it", "search.object", {**args, "thing": search.at})
            yield Offer("Leave it", "search.leave", args)
        elif not search.swapped:
            yield Offer(f"{each.name} steps in (1 fatigue)", "search.swap", args)
