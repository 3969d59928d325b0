"""What the GM and the searchers do in a room."""

from collections.abc import Iterable
from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.audience import GM
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.inventory import Ware
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.scenes import Furnishing, Search, Way
from oddtable.games.haunted_matter.scenes.group_actions import Who
from oddtable.games.haunted_matter.scenes.rooms import described, roll_room
from oddtable.games.haunted_matter.scenes.search import (
    BACKS,
    SEARCH,
    SECRETS,
    TESTS,
    TRAPS,
    begin_search,
    by_points,
    close,
    give_points,
    go_on,
    put_in,
    steps_of,
)
from oddtable.games.haunted_matter.scenes.search_order import ORDER, drop_out, pass_turn, step_away
from oddtable.games.haunted_matter.scenes.traps import COMMITMENT
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Playing, World

SWAP = "search.group-swap"
MOST_SECRETS = 2
SEARCHING = When(lambda world: world.scenes.search is not None, "No room is being searched.")


def _objects(scope: Scope[World]) -> Iterable[Furnishing]:
    search = scope.state.scenes.search
    return [e for e in search.objects.values() if e.state != "searched"] if search else ()


Thing = Annotated[Furnishing, Pick(_objects), Label("Object")]
Gear = Annotated[Ware | None, Label("Put in some gear", rare=True)]


def _search(play: Playing) -> Search:
    assert play.state.scenes.search
    return play.state.scenes.search


@action("search.start", "Start a room search", who="gm", rule=SEARCH)
def start(
    play: Playing,
    name: Annotated[str, Label("The room")] = "",
    objects: Annotated[int, Label("Objects to roll", 0, 8, "Usually 4 or 5")] = 4,
    characters: Who = None,
    way: Way = "in-hiding",
) -> None:
    """The tables furnish it in secret. You can then change or add any object."""
    if play.state.scenes.search:
        raise NotNow("A room is being searched already.")
    begin_search(play, roll_room(play, name or "The room", objects, way), characters)


@action("search.add", "Add an object to the room", who="gm", when=SEARCHING, rule=TESTS)
def add(play: Playing, details: Annotated[Values, Edit(Furnishing)], gear: Gear = None) -> None:
    """The alarm grows by one segment."""
    if not details.get("name"):
        raise BadInput("The object needs a name.")
    thing = Furnishing("")
    put_in(play, _search(play), thing)
    edit(play, thing, details, gear)


@action("search.edit", "Change an object in the room", who="gm", when=SEARCHING, rule=TESTS)
def edit(
    play: Playing,
    thing: Thing,
    details: Annotated[Values, Edit(Furnishing, "thing")],
    gear: Gear = None,
) -> None:
    """Players see only its name."""
    had_a_secret = bool(thing.secret)
    apply_edits(thing, details)
    thing.gear += [gear.id] if gear else []
    secrets = sum(bool(each.secret) for each in _search(play).objects.values())
    if thing.secret and not had_a_secret and secrets > MOST_SECRETS:
        play.forbid("A search has two secrets at most.", SECRETS)
    play.tell(f"{thing.name}. {described(thing)}", TESTS, to=GM)


@action(
    "search.reaction",
    "Change who catches them",
    who="gm",
    when=SEARCHING,
    rule="search.reaction-table",
)
def set_reaction(
    play: Playing, reaction: Annotated[str, Label("Whoever catches them…")] = ""
) -> None:
    """In place of the one that was rolled."""
    _search(play).reaction = reaction
    play.tell(f"Whoever catches them {reaction or 'is up to you'}.", to=GM)


@action("search.points", "Give points for the search", who="gm", when=SEARCHING, rule=BACKS)
def add_points(play: Playing, points: Annotated[int, Label("Points", 1, 9)] = 3) -> None:
    """Each pays for one try at an object."""
    if not give_points(play, play.state.characters[_search(play).order[0]], points):
        raise NotNow("This search goes by its alarm, not by points.")


def _require_a_part(search: Search, character: Character) -> None:
    if character.id not in search.order:
        raise NotNow(f"{character.name} has no part in this search.")


@action("search.object", "Search an object", when=SEARCHING, rule=TESTS)
def search_object(play: Playing, character: Own, thing: Thing) -> None:
    """Try one object, or look again for its secret."""
    search = _search(play)
    _require_a_part(search, character)
    if (search.searcher, search.at) == (character.id, thing.id):
        search.pausing = False
        go_on(play, search, character)
        return
    if search.at:
        raise NotNow(f"Finish with this first: {search.objects[search.at].name}.")
    if character.id != search.searcher and (search.searcher or character.id not in search.waiting):
        play.forbid(f"It is not {character.name}'s turn.", ORDER)
    search.searcher, search.at = character.id, thing.id
    play.tell(f"{character.name} tries: {thing.name}. {_nature(search, thing)}", TESTS)
    if by_points(search):
        if not search.points:
            play.forbid("No point is left. To go on is to be caught.", BACKS)
        search.points = max(search.points - 1, 0)
        play.tell(f"That takes a point, and leaves {search.points}.", BACKS)
    go_on(play, search, character)


def _nature(search: Search, thing: Furnishing) -> str:
    steps = steps_of(search, thing)
    if steps and steps[0].rule == TRAPS:
        return "It feels dangerous: whoever examines it must go on to disarm it."
    seen = steps[:1] if thing.state == "hinted" else steps
    return f"It takes {listed([spoken(each.what) for each in seen]) or 'no test'}."


@action("search.leave", when=SEARCHING, rule=SECRETS)
def leave(play: Playing, character: Own) -> None:
    """Back away from the object in hand. If nothing was done with it, the turn is kept."""
    search = _search(play)
    if not search.at or search.searcher != character.id:
        raise NotNow(f"{character.name} is at no object.")
    thing = search.objects[search.at]
    untouched = thing.state == "unsearched" and not search.step
    if thing.state == "unsearched" and thing.trapped and search.step:
        play.forbid("Whoever has examined a trap must go on to disarm it.", COMMITMENT)
    play.tell(f"{character.name} leaves it alone: {thing.name}.")
    if untouched:
        search.points += by_points(search)
        step_away(search)
    else:
        pass_turn(play, search)


@action("search.swap", when=SEARCHING, rule=SWAP)
def swap(play: Playing, character: Own) -> None:
    """Once in a search, step in before the first roll. It costs 1 fatigue, and both your turns."""
    world, search = play.state, _search(play)
    _require_a_part(search, character)
    if not search.at or search.searcher == character.id:
        raise NotNow(f"There is nobody for {character.name} to step in for.")
    if search.swapped:
        play.forbid("The party has had its one swap.", SWAP)
    if search.step:
        play.forbid("A swap must come before the first roll.", SWAP)
    play.tell(f"{character.name} steps in for {world.characters[search.searcher].name}.", SWAP)
    drop_out(search, search.searcher)
    search.searcher, search.swapped, search.pausing = character.id, True, False
    tire(play, character, 1, "for stepping in", SWAP)
    go_on(play, search, character)


@action("search.skip", who="gm", when=SEARCHING, rule=ORDER)
def skip(play: Playing) -> None:
    """Pass the turn to the next seat."""
    search = _search(play)
    if not search.searcher:
        raise NotNow("It is nobody's turn yet.")
    play.tell(f"{play.state.characters[search.searcher].name} is skipped.")
    pass_turn(play, search)


@action("search.stop", "Stop searching the room", when=SEARCHING, rule=SEARCH)
def stop(play: Playing) -> None:
    """Withdraw while nobody has noticed."""
    search = _search(play)
    if not any(play.viewer.holds(play.state.characters[id]) for id in search.order):
        raise NotNow("You have no part in this search.")
    if search.step and not play.viewer.gm:
        play.forbid("Finish with the object in hand first.", SEARCH)
    close(play, search, caught=False)


@action("search.catch", who="gm", when=SEARCHING, rule="search.reaction-table")
def catch(play: Playing) -> None:
    """Someone walks in on them."""
    close(play, _search(play), caught=True)
