"""Catching breath, first aid, days of rest, cures and going without."""

from typing import Annotated

from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import NotNow
from oddtable.games.brighter_worlds.clock import pass_time
from oddtable.games.brighter_worlds.harm import RUINS, set_die
from oddtable.games.brighter_worlds.inventory import settle
from oddtable.games.brighter_worlds.picks import Actor, Anyone, Several, action
from oddtable.games.brighter_worlds.rolls import TRACK, step
from oddtable.games.brighter_worlds.turns import take_action
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Playing
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.records import DAY, MINUTE
from oddtable.games.cairn_family.time import deprive, relieve, span

BREATHER = 5 * MINUTE
WITHOUT = "a day without food, water or rest"


def _at_peace(play: Playing) -> None:
    if play.state.fight:
        play.forbid("There is no time to rest in a fight.", "rest.short")


def _recovers(play: Playing, creature: Creature) -> bool:
    if creature.deprived:
        play.tell(f"{creature.name} is deprived, and regains nothing.", "deprived.no-recovery")
    return not creature.deprived and creature.state != "incapacitated"


def _wake(play: Playing, creature: Creature) -> None:
    if creature.state in ("stable", "unconscious", "fled"):
        back = "comes back" if creature.state == "fled" else "is up again"
        creature.state = "standing"
        play.tell(f"{creature.name} {back}.", "rest.short")


def _refill(play: Playing, creature: Creature) -> None:
    if creature.grit < creature.max_grit:
        play.tell(f"{creature.name}'s Grit: {creature.grit} → {creature.max_grit}.", "rest.short")
        creature.grit = creature.max_grit


@action("rest.breath", "Catch your breath", rule="rest.short")
def catch_breath(
    play: Playing,
    characters: Several | None = None,
    first_aid: Annotated[bool, Label("Give first aid")] = True,
    hazardous: Annotated[bool, Label("This is a dangerous place")] = False,
) -> None:
    """A few minutes and some water. With nobody named, the whole party rests."""
    _at_peace(play)
    title = "Does danger find the party before it has rested?"
    if hazardous and play.confirm("danger", None, title, "rest.short", default=False):
        play.tell("Danger finds the party, and nobody rests.", "rest.short")
        return
    play.tell("A few minutes to breathe.", "rest.short")
    nursed = first_aid and any(each.standing for each in play.state.party)
    for each in characters or play.state.party:
        if nursed and each.dies_at is not None:
            _save_life(play, each)
        _wake(play, each)
        if not _recovers(play, each):
            continue
        _refill(play, each)
        for attribute in ATTRIBUTES:
            if first_aid and each.die(attribute) == "0" and attribute not in each.ruined:
                set_die(play, each, attribute, "d4", "rest.first-aid")
    pass_time(play, BREATHER)


@action("rest.stabilize", "Help the incapacitated", rule="rest.stabilize")
def stabilize(
    play: Playing,
    patient: Annotated[
        Creature,
        Pick(lambda scope: [each for each in picks.in_sight(scope) if each.dies_at is not None]),
    ],
    helper: Actor | None = None,
) -> None:
    """They will live, and can act again once they have caught their breath."""
    if helper:
        take_action(play, helper)
    elif not play.viewer.gm:
        raise NotNow("Say who helps.")
    _save_life(play, patient)


def _save_life(play: Playing, patient: Creature) -> None:
    patient.state = "stable"
    play.tell(f"{patient.name} is out of danger.", "rest.stabilize")
    settle(play, patient)


@action("rest.day", "End the day", who="gm", rule="rest.attributes")
def end_day(
    play: Playing,
    comfort: Annotated[bool, Label("Spent resting, safe and comfortable")] = False,
    days: Annotated[int, Label("Days", 1, 30)] = 1,
    without: Annotated[Several, Label("Who lacked food, water or rest")] | None = None,
    care: Annotated[int, Label("More steps a day, from a healer", 0, 4)] = 0,
) -> None:
    """Whoever went without is deprived. Only days in comfort restore attributes."""
    _at_peace(play)
    if dying := [each.name for each in play.state.party if each.dies_at is not None]:
        play.forbid(f"Without help, {listed(dying)} will die.", "critical.incapacitated")
    play.tell(f"Time passes: {span(days * DAY)}.")
    for _ in range(days):
        for each in play.state.party:
            if each in (without or ()):
                deprive(play, each, WITHOUT, "deprived.gain")
            else:
                relieve(play, each, WITHOUT, "deprived.gain")
            _wake(play, each)
            if _recovers(play, each):
                _refill(play, each)
                _mend(play, each, int(comfort), "rest.attributes")
                _mend(play, each, care, "rest.expert-healing")
        pass_time(play, DAY)


def _mend(play: Playing, creature: Creature, steps: int, rule: str) -> None:
    for attribute in ATTRIBUTES:
        if attribute not in creature.ruined:
            die = step(creature.die(attribute), steps)
            die = min(die, creature.max_die(attribute), key=TRACK.index)
            set_die(play, creature, attribute, die, rule)


@action("rest.provide", "Meet a deprived character's needs", who="gm", rule="deprived.gain")
def provide(play: Playing, creature: Anyone) -> None:
    """A meal, water or sleep at last."""
    if WITHOUT not in creature.deprived:
        raise NotNow(f"{creature.name} has not gone without.")
    relieve(play, creature, WITHOUT, "deprived.gain")


@action("rest.cure", "Treat with medicine or magic", who="gm", rule="attribute.expert-cure")
def cure(
    play: Playing, creature: Anyone, steps: Annotated[int, Label("Steps restored", 1, 5)] = 1
) -> None:
    """An expert ends paralysis, catatonia or even death, and restores attributes."""
    ended = [RUINS[each] for each in creature.ruined] + ["dead"] * (not creature.alive)
    creature.ruined = []
    if not creature.alive or creature.state == "incapacitated":
        creature.state = "stable"
    ending = f", and is no longer {' or '.join(ended)}" if ended else ""
    rule = "attribute.expert-cure" if ended else "rest.expert-healing"
    play.tell(f"{creature.name} is treated{ending}.", rule, to=creature.audience)
    settle(play, creature)
    if creature.is_foe or _recovers(play, creature):
        _mend(play, creature, steps, "rest.expert-healing")
