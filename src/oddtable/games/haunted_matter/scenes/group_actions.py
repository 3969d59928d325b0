"""What people do in a group roll: call it, pick traits, and buy its threshold down."""

from collections.abc import Iterable
from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.effects import Moment
from oddtable.engine.explanation import count, signed
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.calls import Dice
from oddtable.games.haunted_matter.contexts import Happening
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import Own, Several, Trait, action
from oddtable.games.haunted_matter.records.scenes import GroupRoll, Roller
from oddtable.games.haunted_matter.rolling import from_the_gm
from oddtable.games.haunted_matter.scenes.group import (
    BUY_DOWN,
    THRESHOLD,
    call_group,
    deal_cards,
    menu_of,
    price,
    purse,
    settle,
    tally,
)
from oddtable.games.haunted_matter.scenes.scoring import (
    FATIGUE_FOR_A_STEP,
    MOST_FATIGUE_EACH,
    POINTS,
)
from oddtable.games.haunted_matter.scenes.traits import Choice
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Playing, World

DIFFICULTY = "group.difficulty"
ROLLING = When(lambda world: bool(world.scenes.groups), "There is no group roll on.")
PICKED: Moment[Happening, None] = Moment("a trait is picked; only the calling rule hears")


def _traits(scope: Scope[World]) -> Iterable[Choice]:
    roll, character = scope.chosen.get("roll"), scope.chosen.get("character")
    if roll and character and character.id in roll.rollers:
        yield from menu_of(scope.state, roll, character).choices()


Group = Annotated[GroupRoll, Pick(lambda scope: scope.state.scenes.groups.values()), Label("Roll")]
Who = Annotated[Several | None, Label("Who", hint="Everyone, if you name nobody")]
Shift = Annotated[int, Label("Threshold raised by", -9, 9, "Below 0 for an easy task")]


def _roller(roll: GroupRoll, character: Character) -> Roller:
    if character.id not in roll.rollers:
        raise NotNow(f"{character.name} has no part in that group roll.")
    return roll.rollers[character.id]


@action("group.call", "Call for a group roll", who="gm", rule=POINTS)
def call(
    play: Playing,
    trait: Annotated[Trait | None, Label("Trait", hint="With none, each picks their own")] = None,
    name: Annotated[str, Label("What do they try?")] = "",
    shift: Shift = 0,
    characters: Who = None,
    dice: Annotated[Dice, Label("Dice added or taken", -9, 9, rare=True)] = 0,
) -> None:
    """Everyone rolls, and their points are added up against one threshold."""
    traits = [trait] if trait else []
    roll = GroupRoll(name or "Together", POINTS, traits, shift, from_the_gm(dice))
    call_group(play, roll, characters)
    if shift:
        play.why(f"{signed(shift)} to the threshold, for the task's difficulty", DIFFICULTY)


@action("group.pick", "Pick a trait", when=ROLLING, rule=POINTS)
def pick(
    play: Playing, roll: Group, character: Own, trait: Annotated[str, Pick(_traits), Label("Trait")]
) -> None:
    """Say how it helps. You may change your mind until the first dice fall."""
    roller = _roller(roll, character)
    if roller.outcome:
        raise NotNow(f"{character.name} has rolled already.")
    if roller.trait and roll.begun:
        play.forbid("Traits are settled once someone has rolled.", POINTS)
    play.forbid_all(menu_of(play.state, roll, character).bars(trait))
    roller.trait = trait
    play.tell(f"{character.name} picks {spoken(trait)}.", effect(roll.effect).rule)
    effect.gather(PICKED, [roll.effect], Happening(play, character))
    deal_cards(play, roll)


@action("group.shift", who="gm", rule=DIFFICULTY)
def shift_threshold(play: Playing, roll: Group, by: Shift = 1) -> None:
    """For a task that is harder or easier than most."""
    roll.shift += by
    play.tell(f"{roll.name} now needs {count(roll.threshold, 'point')}.", DIFFICULTY)
    tally(play, roll.id)


@action("group.skip", who="gm", rule=THRESHOLD)
def skip(play: Playing, roll: Group, character: Own) -> None:
    """The threshold falls to suit those who are left."""
    _roller(roll, character)
    if len(roll.rollers) == 1:
        raise NotNow("Nobody would be left to roll. Call it off instead.")
    del roll.rollers[character.id]
    needs = count(roll.threshold, "point")
    play.tell(f"{character.name} sits it out, and the rest need {needs}.", THRESHOLD)
    deal_cards(play, roll)
    tally(play, roll.id)


@action("group.deal")
def deal_again(play: Playing, roll: Group) -> None:
    """Bring back any card that was cancelled or undone."""
    if roll.rolled or not roll.picked:
        raise NotNow("Nobody is due to roll.")
    deal_cards(play, roll)


@action("group.pledge", rule=BUY_DOWN)
def pledge(
    play: Playing,
    roll: Group,
    character: Own,
    fatigue: Annotated[int, Label("Fatigue", 0, MOST_FATIGUE_EACH)] = 1,
) -> None:
    """Nobody pays until enough is pledged."""
    roller = _roller(roll, character)
    roller.pledged = 0
    roller.pledged = min(fatigue, purse(character), _owed(play.state, roll))
    play.tell(f"{character.name} pledges {roller.pledged or 'no'} fatigue.", BUY_DOWN)
    if not _owed(play.state, roll):
        _pay(play, roll)


@action("group.split", who="gm", rule=BUY_DOWN)
def split(play: Playing, roll: Group) -> None:
    """What is not yet pledged is spread evenly, and the freshest take any odd points."""
    characters = play.state.characters
    for _ in range(_owed(play.state, roll)):
        able = [
            (roller.pledged, characters[id].fatigue, at, roller)
            for at, (id, roller) in enumerate(roll.rollers.items())
            if roller.pledged < min(MOST_FATIGUE_EACH, purse(characters[id]))
        ]
        min(able)[-1].pledged += 1
    _pay(play, roll)


def _owed(world: World, roll: GroupRoll) -> int:
    if not (cost := price(world, roll)):
        raise NotNow("Fatigue can change nothing in that group roll now.")
    return max(cost - sum(each.pledged for each in roll.rollers.values()), 0)


def _pay(play: Playing, roll: GroupRoll) -> None:
    left = cost = price(play.state, roll)
    for id, roller in roll.rollers.items():
        paid = min(roller.pledged, left)  # the GM may have lowered the price since the pledge
        left -= paid
        tire(play, play.state.characters[id], paid, "to lower the threshold", BUY_DOWN)
    settle(play, roll, cost // FATIGUE_FOR_A_STEP)


@action("group.settle", who="gm", rule=THRESHOLD)
def let_it_stand(play: Playing, roll: Group) -> None:
    """Take the result as it is, with no fatigue paid."""
    if not roll.rolled:
        raise NotNow("Someone has yet to roll. You can skip them.")
    settle(play, roll)


@action("group.cancel", who="gm")
def cancel(play: Playing, roll: Group) -> None:
    """It neither passes nor fails."""
    del play.state.scenes.groups[roll.id]
    play.tell(f"{roll.name}: the group roll is called off.")
