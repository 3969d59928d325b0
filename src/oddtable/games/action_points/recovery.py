"""Time, rest, healing, deprivation and Fatigue."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.action_points.body import FULL, free_slots, heal_mark, kill, settle, tire
from oddtable.games.action_points.marks import DAYS_PASSED, happen, trait
from oddtable.games.action_points.picks import AT_PEACE, Own, Party, action
from oddtable.games.action_points.world import ATTRIBUTES, Creature, Mark, Playing, World
from oddtable.games.cairn_family.records import DAY, HOUR, MINUTE
from oddtable.games.cairn_family.time import (
    days_deprived,
    deprive,
    out_of_time,
    relieve,
    span,
    time_of_day,
)

Length = Literal["moments", "hours", "night", "week"]
RESTS = {"moments": 5 * MINUTE, "hours": 3 * HOUR, "night": 8 * HOUR, "week": 7 * DAY}
Need = Literal["food", "water", "air", "rest", "sunlight"]
EXHAUSTED = "Binding a Grimoire"


def pass_time(play: Playing, seconds: int) -> None:
    world, start = play.state, play.state.time
    world.time += seconds
    for each in [each for each in world.creatures if each.state != "dead"]:
        if out_of_time(world, each):
            kill(play, each, "had no help within the hour, and dies", "critical.pc")
            continue
        tire(play, each, days_deprived(each, start, world.time), "deprived.daily-fatigue")
        for mark in each.marks[:]:
            if not mark.healed and mark.until is not None and mark.until <= world.time:
                heal_mark(play, each, mark)
        if days := world.time // DAY - start // DAY:
            happen(DAYS_PASSED, play, each, days)


@action("time.pass", "Let time pass", who="gm", rule="time.units")
def let_time_pass(
    play: Playing,
    hours: Annotated[int, Label("Hours", 0, 999)] = 1,
    minutes: Annotated[int, Label("Minutes", 0, 999)] = 0,
) -> None:
    """Mishaps wear off, the deprived grow tired, and the dying run out of time."""
    seconds = hours * HOUR + minutes * MINUTE
    play.tell(f"After {span(seconds)}: {time_of_day(play.state.time + seconds)}.")
    pass_time(play, seconds)


@action("rest", "Rest", who="gm", when=AT_PEACE, rule="rest.short")
def rest(
    play: Playing,
    length: Annotated[Length, Label("For how long")] = "moments",
    characters: Party | None = None,
    tended: Annotated[bool, Label("A healer tends them through the week")] = True,
) -> None:
    """Moments restore HP, a safe night clears Fatigue, and a tended week restores attributes."""
    seconds = RESTS[length]
    resting = characters or list(play.state.characters.values())
    play.tell(f"A rest of {span(seconds)}, until {time_of_day(play.state.time + seconds)}.")
    cures = {name for name, needed in RESTS.items() if needed <= seconds}
    cures -= set() if tended else {"week"}
    # Recovery comes first, so that a week in bed is not also a week of being deprived.
    for each in resting:
        doomed = each.dies_at is not None and each.dies_at <= play.state.time + seconds
        if each.present and not doomed:
            _recuperate(play, each, cures)
    pass_time(play, seconds)


def _recuperate(play: Playing, creature: Creature, cures: set[str]) -> None:
    name = creature.name
    for mark in creature.marks[:]:
        if not mark.healed and mark.remedy in cures:
            heal_mark(play, creature, mark)
    if "night" in cures:
        for cause in ("rest", EXHAUSTED):
            relieve(play, creature, cause, "deprived.gain")
    if creature.state == "stable":
        creature.state = "standing"
        play.tell(f"{name} is back on their feet.", "rest.stabilize")
    if creature.deprived:
        play.tell(f"{name} is deprived, and recovers nothing.", "deprived.no-recovery")
        return
    if "night" in cures and creature.fatigue:
        play.tell(f"{name} clears {creature.fatigue} Fatigue.", "fatigue.recover")
        creature.fatigue = 0
    if "week" in cures:
        _restore_attributes(play, creature, "rest.attributes")
    _restore_hp(play, creature, "rest.short")
    if creature.state == "critical":
        play.tell(f"{name} is still dying, and needs aid.", "critical.pc")


def _restore_attributes(play: Playing, creature: Creature, rule: str) -> None:
    if lost := [a for a in ATTRIBUTES if creature.score(a) < creature.score(f"max_{a}")]:
        for attribute in lost:
            setattr(creature, attribute, creature.score(f"max_{attribute}"))
        play.tell(f"{creature.name}'s attributes are restored.", rule)


def _restore_hp(play: Playing, creature: Creature, rule: str) -> None:
    if not free_slots(play.state, creature):
        play.tell(f"{creature.name} has no free slot, and stays at 0 HP.", FULL)
    elif creature.hp < creature.max_hp and creature.state != "critical":
        play.tell(f"{creature.name}'s HP: {creature.hp} → {creature.max_hp}.", rule)
        creature.hp = creature.max_hp


@action("heal", "Buy healing", who="gm", rule="rest.paid-healing")
def heal(
    play: Playing, character: Own, price: Annotated[int, Label("Price in gp", 0, 9999)] = 50
) -> None:
    """Magical or expert care that restores HP and attributes at once."""
    if character.deprived:
        play.forbid(f"{character.name} is deprived, and cannot recover.", "deprived.no-recovery")
    charge(play, character, price, "rest.paid-healing")
    play.tell(f"{character.name} is healed, for {price} gp.", "rest.paid-healing")
    character.state, character.dies_at = "standing", None
    _restore_attributes(play, character, "rest.paid-healing")
    _restore_hp(play, character, "rest.paid-healing")


def charge(play: Playing, character: Creature, price: int, rule: str) -> None:
    if price > character.coins:
        play.forbid(f"That costs {price} gp, and {character.name} has {character.coins}.", rule)
    character.coins = max(character.coins - price, 0)


def curable(creature: Creature) -> list[Mark]:
    return [m for m in creature.marks if not m.healed and (m.remedy != "none" or m.until)]


def _curable(scope: Scope[World]) -> list[Mark]:
    return curable(scope.chosen["character"]) if scope.chosen.get("character") else []


@action("mark.heal", "Heal a scar or a mishap", who="gm")
def cure(play: Playing, character: Own, mark: Annotated[Mark, Pick(_curable), Label("Of")]) -> None:
    """It is mended, cured or over, and any gain that waited on that is rolled."""
    heal_mark(play, character, mark)
    settle(play, character)


@action("deprive", "Deprive of a need", who="gm", rule="deprived.gain")
def lack(play: Playing, need: Need = "food", characters: Party | None = None) -> None:
    """They recover nothing, and each full day adds a Fatigue."""
    for each in characters or [c for c in play.state.characters.values() if c.present]:
        if spared := trait(each, f"needs no {need}"):
            play.tell(f"{each.name} needs no {need}.", spared[0].rule)
        elif need == "sunlight" and not trait(each, "needs sunlight"):
            play.tell(f"{each.name} can do without sunlight.")
        else:
            deprive(play, each, need, "deprived.gain")


@action("provide", "Meet a need", rule="deprived.gain")
def provide(play: Playing, character: Own, need: Need = "food") -> None:
    """That cause of deprivation ends."""
    if need not in character.deprived:
        raise NotNow(f"{character.name} does not lack {need}.")
    relieve(play, character, need, "deprived.gain")


@action("fatigue.add", "Give Fatigue", who="gm", rule="fatigue.gain")
def add_fatigue(
    play: Playing,
    characters: Party | None = None,
    amount: Annotated[int, Label("Fatigue", 1, 10)] = 1,
) -> None:
    """Each takes a slot. With none free, gear is dropped."""
    for each in characters or [c for c in play.state.characters.values() if c.present]:
        tire(play, each, amount, "fatigue.gain")
