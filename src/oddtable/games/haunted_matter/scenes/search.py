"""Searching a room: each object's tests, what they cost, and what they turn up."""

from copy import deepcopy
from typing import NamedTuple

from oddtable.engine.audience import GM
from oddtable.engine.explanation import count, listed
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.homebrew_shelves import GEAR_SHELF
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.records.scenes import Furnishing, RoomPlan, Search
from oddtable.games.haunted_matter.rolling import Test, conclude, make_test
from oddtable.games.haunted_matter.scenes import traps
from oddtable.games.haunted_matter.scenes.alarm import rings, shift_for
from oddtable.games.haunted_matter.scenes.finds import LOOT, TREASURE, find
from oddtable.games.haunted_matter.scenes.search_order import pass_turn
from oddtable.games.haunted_matter.words import saying, spoken
from oddtable.games.haunted_matter.world import Character, Playing

SEARCH, TESTS, TRAPS = "search.setup", "search.object-tests", "search.traps"
SECRETS, BACKS = "search.secrets", "search.behind-their-backs"
FATIGUE_FOR_A_PARTIAL = 2


class Step(NamedTuple):
    what: str  # a trait, or one of a trap's two rolls
    timed: bool
    rule: str


def by_points(search: Search) -> bool:
    return search.way == "behind-their-backs"


def begin_search(play: Playing, plan: RoomPlan, characters: list[Character] | None = None) -> None:
    world = play.state
    if world.scenes.search:
        raise NotNow(f"End this search first: {world.scenes.search.name}.")
    order = [each.id for each in world.party if not characters or each in characters]
    if not order:
        raise NotNow("Nobody is standing.")
    search = Search(plan.name, plan.reaction, plan.way, {}, order, list(order))
    if by_points(search) and len(order) > 1:
        play.forbid("Only someone alone can search behind people's backs.", "search.group-order")
    for thing in deepcopy(plan.objects):
        put_in(play, search, thing)
    search.searcher = "" if len(order) > 1 else order[0]
    world.scenes.search = search
    names = listed([each.name for each in plan.objects])
    alarm = "" if by_points(search) or not names else f" The alarm rings at {search.alarm_size}."
    play.tell(f"{plan.name} is searched{saying(names)}{alarm}", SEARCH)


def put_in(play: Playing, search: Search, thing: Furnishing) -> None:
    thing.id = play.new_id("object")
    search.objects[thing.id] = thing


def give_points(play: Playing, character: Character, points: int) -> bool:
    """Points won by acting behind people's backs. False if no search of theirs can use them."""
    search = play.state.scenes.search
    if not (search and by_points(search) and character.id in search.order):
        return False
    search.points += points
    play.tell(f"{character.name} has {count(search.points, 'point')} to search with.", BACKS)
    return True


def steps_of(search: Search, thing: Furnishing) -> list[Step]:
    """What stands between a searcher and whatever is still in it."""
    if thing.state == "hinted":
        access = [Step(thing.secret_access, False, SECRETS)] * (thing.secret_access != "nothing")
        return [Step(thing.secret_test, True, SECRETS), *access]
    if thing.trapped:
        examining = [] if thing.sprung else [Step(traps.INVESTIGATE, False, TRAPS)]
        return [*examining, Step(traps.DISARM, True, TRAPS)]
    if by_points(search) and not thing.guarded:
        return []
    return [Step(trait, thing.timed, TESTS) for trait in thing.tests]


def go_on(play: Playing, search: Search, character: Character) -> None:
    """To the next test of the object in hand, or into it."""
    thing = search.objects[search.at]
    if search.step >= len(steps_of(search, thing)):
        _open(play, search, character, thing)
    elif not _is_caught(search):
        play.fork(roll_step, character.id, thing.id, search.step, thing.state)
    if _is_caught(search):
        close(play, search, caught=True)
    elif all(each.state == "searched" for each in search.objects.values()):
        close(play, search, caught=False)
    elif thing.state == "searched":
        pass_turn(play, search)


def _is_caught(search: Search) -> bool:
    return not by_points(search) and rings(search)


@stage("search.step")
def roll_step(play: Playing, who: str, at: str, step: int, state: str) -> None:
    """It takes plain values, so that a card that is no longer wanted goes without a word."""
    search = play.state.scenes.search
    if not search or search.pausing or (who, at, step) != (search.searcher, search.at, search.step):
        return
    character, thing = play.state.characters[who], search.objects[at]
    if thing.state != state:
        return
    steps = steps_of(search, thing)
    if step < len(steps):
        test = _roll(play, search, character, thing, steps[step])
        _pay(play, search, test, steps[step])
        search.grade, search.step = test.result.outcome, step + 1
        if test.result.failed and steps[step].what != traps.INVESTIGATE:
            _give_up(play, search, thing)
            return
    go_on(play, search, character)


def _roll(
    play: Playing, search: Search, character: Character, thing: Furnishing, step: Step
) -> Test:
    if step.what == traps.INVESTIGATE:
        test = traps.investigate(play, character)
        search.hindrance = traps.hindrance_after(test)
    elif step.what == traps.DISARM:
        test = traps.disarm(play, character, search.hindrance, sprung=thing.sprung)
        thing.sprung |= test.result.failed
    else:
        trait = traps.for_locks(character) if step.what in traps.LOCKS else step.what
        title = f"{character.name} rolls {spoken(trait)} ({thing.name})"
        test = make_test(play, Attempt(play.state, character, trait), title, step.rule)
        conclude(test)
    return test


def _pay(play: Playing, search: Search, test: Test, step: Step) -> None:
    if by_points(search):
        if test.result.outcome == "partial" and step.rule != TRAPS:
            tire(play, test.character, FATIGUE_FOR_A_PARTIAL, "from the strain", BACKS)
    elif step.timed:
        shift_for(play, search, test.result.outcome, step.rule)
    else:
        play.why("This roll leaves the alarm alone", step.rule)


def _give_up(play: Playing, search: Search, thing: Furnishing) -> None:
    play.tell(f"{thing.name}: nothing comes of it, this time.", TESTS)
    if _is_caught(search):
        close(play, search, caught=True)
    else:
        pass_turn(play, search)


def _open(play: Playing, search: Search, character: Character, thing: Furnishing) -> None:
    if thing.state == "hinted":
        play.tell(f"{character.name} uncovers a secret{saying(thing.secret)}", SECRETS)
        thing.state = "searched"
        return
    if thing.information:
        play.tell(f"{character.name} finds information{saying(thing.information)}", TESTS)
    elif not (thing.loot or thing.treasures or thing.gear):
        play.tell(f"{thing.name}: there is nothing of worth.", TESTS)
    gear = [(id, 1) for id in thing.gear if id in GEAR_SHELF.all(play.state)]
    for kind, amount in ((LOOT, thing.loot), (TREASURE, thing.treasures), *gear):
        find(play, character, kind, amount, TESTS)
    thing.state = "hinted" if thing.secret else "searched"
    if thing.secret and not _is_caught(search):
        search.step, search.pausing = 0, True
        play.tell(f"{thing.name} may hide more. Is it worth the risk?", SECRETS)


def close(play: Playing, search: Search, *, caught: bool) -> None:
    play.state.scenes.search = None
    if not caught:
        play.tell(f"{search.name}: the search ends, and nobody has noticed.", SEARCH)
    else:
        play.tell(f"{search.name}: someone catches them at it.", SEARCH)
        if search.reaction:
            play.tell(f"Whoever it is {search.reaction}.", "search.reaction-table", to=GM)
