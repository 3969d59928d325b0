"""Rests, nights and mornings."""

from typing import Annotated, Literal

from oddtable.engine.effects import Modifier, Moment, total
from oddtable.engine.explanation import Line, count
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.contexts import Attempt, Passing, Rest, Standing
from oddtable.games.haunted_matter.fatigue import refresh, tire
from oddtable.games.haunted_matter.fight import end_scene
from oddtable.games.haunted_matter.inventory import carried, eat, use_up
from oddtable.games.haunted_matter.lasting import end_those_until, pass_hours
from oddtable.games.haunted_matter.limits import renew
from oddtable.games.haunted_matter.moments import (
    DAWNED,
    PROVIDING,
    RESTED,
    RESTING,
    announce,
    effect,
    gather,
)
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, Several, action, stage
from oddtable.games.haunted_matter.records.scenes import GroupRoll
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.scenes.group import GROUP_ROLLED, Verdict, call_group
from oddtable.games.haunted_matter.society.purse import take_rations, within_reach
from oddtable.games.haunted_matter.splinters import (
    MOST_SPLINTERS,
    clear,
    clearable,
    require_splinters,
)
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Item, Playing


class Camp(Passing):
    long: bool


class Recovery(Passing):
    """A rest is about to remove this much fatigue. A handler may lower `amount`."""

    character: Character
    amount: int


LAST_DAY = 99_999
WEEK = 7
HALTING: Moment[Camp, None] = Moment("announced: the party is about to rest, if nothing forbids it")
CAMPED: Moment[Camp, None] = Moment("announced: the party has rested")
RECOVERING: Moment[Recovery, None] = Moment("announced: a rest is about to remove fatigue")
SHELTERING: Moment[Passing, Line] = Moment("announced: why a dangerous place is safe for a camp")
PRAYER, OIL, CAMP = "splinter.prayer", "critical.restore", "rest.dangerous"
Who = Annotated[Several | None, Label("Who", hint="Everyone, if you name nobody")]


def _resting(play: Playing, named: list[Character] | None) -> list[Character]:
    everyone = play.state.characters.values()
    return named or [each for each in everyone if each.state not in ("dead", "dying")]


@action("rest", "Rest", who="gm", when=AT_PEACE, rule="rest.long")
def rest(
    play: Playing,
    length: Annotated[Literal["short", "long"], Label("Length")] = "short",
    characters: Who = None,
    crafting: Annotated[Several | None, Label("Who crafts meanwhile")] = None,
    unsafe: Annotated[bool, Label("The camp's survival roll has failed", rare=True)] = False,
    dangerous: Annotated[bool, Label("A dangerous place", hint="All roll survival first")] = False,
) -> None:
    """An hour removes 1 fatigue, and eight hours remove 5. It ends the scene first."""
    announce(HALTING, Camp(play, length == "long"))
    shelter = announce(SHELTERING, Passing(play)) if dangerous else []
    play.explain(shelter)
    if dangerous and not (unsafe or shelter):
        about = {"length": length, "named": _ids(characters), "crafting": _ids(crafting)}
        call_group(play, GroupRoll("Making camp", CAMP, ["survival"], about=about), characters)
        return
    play.tell(f"A {length} rest.", f"rest.{length}")
    end_scene(play)
    pass_hours(play, 8 if length == "long" else 1)
    for character in _resting(play, characters):
        given = [Modifier(Stat.FATIGUE, -2, "a bad camp", CAMP)] if unsafe else []
        if crafts := character in (crafting or ()):
            given.append(Modifier(Stat.FATIGUE, -2, "crafting", "rest.crafting"))
        _sleep(play, character, length, given, crafts=crafts)
    announce(CAMPED, Camp(play, length == "long"))


def sleep_through(play: Playing, characters: list[Character]) -> None:
    """A long rest that is not played out. Its hours are the caller's affair."""
    for character in characters:
        _sleep(play, character, "long", [])
    announce(CAMPED, Camp(play, long=True))


def _ids(characters: list[Character] | None) -> list[str]:
    return [each.id for each in characters or ()]


@effect(CAMP).on(GROUP_ROLLED)
def _camp_made(verdict: Verdict) -> None:
    about, living = verdict.roll.about, verdict.world.characters.values()
    named, crafting = (
        [each for each in living if each.id in about[key] and each.state != "dead"]
        for key in ("named", "crafting")
    )
    if named or not about["named"]:
        verdict.play.then(rest, about["length"], named, crafting, unsafe=not verdict.passed)


def _has_a_meal(play: Playing, character: Character) -> bool:
    if food := carried(character, "food"):
        eat(play, character, food)
    elif within_reach(play.state, "food"):
        take_rations(play.state, character, 1)
        character.hungry = False
        play.why(f"{character.name} eats a ration from the party's stores", "inventory.rations")
    else:
        return False
    return True


def _sleep(
    play: Playing, character: Character, length: str, given: list[Modifier], *, crafts: bool = False
) -> bool:
    if character.hungry:
        _has_a_meal(play, character)
    if character.discomfort or character.hungry:
        cause = "hungry" if character.hungry else "miserable"
        play.tell(f"{character.name} is too {cause} to rest.", "rest.discomfort")
        return False
    house_rules = play.state.house_rules
    amount = house_rules.long_rest_fatigue if length == "long" else house_rules.short_rest_fatigue
    modifiers = given + gather(RESTING, character, Standing(play.state, character))
    if character.fatigue:
        recovery = Recovery(play, character, max(amount + total(modifiers, Stat.FATIGUE), 0))
        announce(RECOVERING, recovery)
        refresh(play, character, recovery.amount, f"rest.{length}")
        for each in modifiers:
            more = "more" if each.amount > 0 else "less"
            play.why(f"{abs(each.amount)} {more}: {each.label}", each.rule)
    if character.statuses:
        play.why(f"Rest does nothing for {character.name}'s statuses", "status.duration")
    if length == "long":
        character.slept, character.days_awake = True, 0
        character.rest_offers = [PRAYER] if crafts else [PRAYER, OIL]
        end_those_until(play, "real-time", "long-rest", of=character)
        renew(character, "long-rest")
    renew(character, "short-rest")
    announce(RESTED, Rest(play, character, length == "long", crafts))
    return True


def pass_days(play: Playing, days: int) -> None:
    """Only the calendar: meals and sleep are the caller's affair."""
    world = play.state
    world.day, world.hour = min(world.day + days, LAST_DAY), 0
    pass_hours(play, 0)
    announce(DAWNED, Passing(play))


@action("rest.morning", "A new morning", who="gm", when=AT_PEACE, rule="inventory.rations")
def morning(
    play: Playing,
    fed: Annotated[bool, Label("In a settlement or an inn", hint="No rations")] = False,
) -> None:
    """Everyone eats. Discomfort, and a night without a long rest, take their toll."""
    play.tell(f"Day {play.state.day + 1} dawns.")
    _wake(play, fed=fed)


@stage("rest.night")
def night(play: Playing) -> None:
    """A long rest and the morning after, told only by what they change."""
    announce(HALTING, Camp(play, long=True))
    pass_hours(play, 8)
    sleep_through(play, _resting(play, None))
    play.why(f"Day {play.state.day + 1} dawns", "rest.long")
    _wake(play, fed=False)


def _wake(play: Playing, *, fed: bool) -> None:
    pass_days(play, 1)
    if meals := announce(PROVIDING, Passing(play)):
        play.explain(meals)
        fed = True
    for character in _resting(play, None):
        character.hungry = not (fed or _has_a_meal(play, character))
        if character.hungry:
            play.tell(f"{character.name} has nothing to eat.", "inventory.rations")
        if character.hungry or character.discomfort:
            tire(play, character, 1, "from discomfort", "rest.discomfort")
        character.days_awake = 0 if character.slept else min(character.days_awake + 1, 99)
        if not character.slept:  # last night's prayer and oil can still be settled over breakfast
            character.rest_offers = []
        character.slept = False
        if character.days_awake == 1:
            tire(play, character, 1, "for lack of sleep", "rest.sleepless")
        elif character.days_awake:
            play.tell(f"{character.name} has gone too long without sleep.", "rest.sleepless")
            play.fork(land_status, character, "mental")


@action("rest.skip", "Skip ahead in time", who="gm", when=AT_PEACE, rule="rest.time-skip")
def skip(play: Playing, days: Annotated[int, Label("Days", 1, 365)] = 7) -> None:
    """Skipped time holds one long rest for each whole week, and no short ones."""
    rests = count(days // WEEK, "long rest") if days >= WEEK else "no long rest"
    play.tell(f"Time passes: {count(days, 'day')}, with {rests}.", "rest.time-skip")
    end_scene(play)
    pass_days(play, days)
    for character in _resting(play, None):
        for _ in range(days // WEEK):
            if not _sleep(play, character, "long", []):
                break
            if character.fatigue == character.lasting_fatigue:
                break
    for _ in range(days // WEEK):
        announce(CAMPED, Camp(play, long=True))


@action("splinter.pray", "Pray or meditate", when=AT_PEACE, rule=PRAYER)
def pray(
    play: Playing,
    character: Own,
    trait: Annotated[Literal["will", "religion"], Label("Trait")] = "will",
) -> None:
    """Once in a long rest. A full success clears every splinter, and a partial clears one."""
    require_splinters(character)
    if PRAYER not in character.rest_offers:
        play.forbid("That is done once, as part of a long rest.", PRAYER)
    attempt = Attempt(play.state, character, trait)
    result = make_test(play, attempt, f"{character.name} seeks peace", PRAYER).result
    character.rest_offers = [each for each in character.rest_offers if each != PRAYER]
    if not result.failed and clearable(character):
        clear(play, character, MOST_SPLINTERS if result.full else 1, "by prayer", PRAYER)


def oil_of(character: Character) -> Item | None:
    return carried(character, "oil")


@action("critical.oil", "Apply healing oil", when=AT_PEACE, rule=OIL)
def apply_oil(play: Playing, character: Own) -> None:
    """During a long rest, it restores one critical die."""
    if not (oil := oil_of(character)):
        raise NotNow(f"{character.name} has no healing oil.")
    if character.critical_dice >= character.most_critical_dice:
        raise NotNow(f"{character.name} has lost no critical die.")
    if OIL not in character.rest_offers:
        play.forbid("Oil works only in a long rest, and not while crafting.", OIL)
    character.critical_dice += 1
    text = f"{character.name} regains a critical die, and has {character.critical_dice}."
    play.tell(text, oil.kind, OIL)
    use_up(play, character, oil, oil.kind or OIL)
