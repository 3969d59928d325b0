"""Opposed tests: two sides roll, each on its own card."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated

from oddtable.dice.odds import Odds, odds
from oddtable.dice.sources import Dice, Faces
from oddtable.engine.audience import ALL, GM
from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Chances, Plain, chances
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Looking
from oddtable.games.haunted_matter.moments import SCENES, TIDYING, effect, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import Trait, action, stage
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.records.scenes import Side
from oddtable.games.haunted_matter.result import Roll
from oddtable.games.haunted_matter.rolling import conclude, make_test
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.words import spoken, titled
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World

OPPOSED = "opposed.test"
Score = tuple[int, int]  # successes, then the sum: the greater pair wins


def _rivals(scope: Scope[World]) -> Iterable[Creature]:
    everyone: list[Creature] = [*scope.state.party, *scope.state.enemies]
    return (each for each in everyone if each is not scope.chosen.get("character"))


@action("opposed.call", "Call for an opposed test", who="gm", rule=OPPOSED)
def call(
    play: Playing,
    character: Annotated[Character, Pick(lambda scope: scope.state.party), Label("Character")],
    trait: Trait,
    rival: Annotated[Creature, Pick(_rivals), Label("Against")],
    rival_trait: Annotated[Trait | None, Label("Their trait", hint="Else the same")] = None,
) -> None:
    """More successes win, and then the higher sum."""
    scenes = play.state.scenes
    if scenes.opposed:
        raise NotNow("Finish the opposed test that is under way first.")
    scenes.opposed = {character.id: Side(trait), rival.id: Side(rival_trait or trait)}
    for each in (character, rival):
        rolled = scenes.opposed[each.id].trait
        if isinstance(each, Character) and not each.traits[rolled]:
            raise NotNow(f"{each.name} has no training in {spoken(rolled)}.")
    play.tell(f"{character.name} and {rival.name} are opposed.", OPPOSED)
    deal(play)


@action("opposed.deal", who="gm", rule=OPPOSED)
def deal(play: Playing) -> None:
    """Give a card to each side that has yet to roll."""
    if not play.state.scenes.opposed:
        raise NotNow("There is no opposed test on.")
    for id, side in play.state.scenes.opposed.items():
        if not side.score:
            play.fork(roll_side, id)


@action("opposed.cancel", who="gm")
def cancel(play: Playing) -> None:
    """Nobody wins."""
    if not play.state.scenes.opposed:
        raise NotNow("There is no opposed test on.")
    play.state.scenes.opposed = {}
    play.tell("The opposed test is called off.")


def score_of(roll: Roll, faces: Faces) -> Score:
    shown = roll.lowered(faces)
    return sum(face >= roll.lowest_success for face in shown), sum(shown)


def _score(dice: Dice, roll: Roll) -> Score:
    return score_of(roll, dice.roll(roll.dice, 6))


def _sides(world: World) -> list[tuple[Creature, Side]]:
    found = ((world.creature(id), side) for id, side in world.scenes.opposed.items())
    return [(creature, side) for creature, side in found if creature]


def _roll_of(world: World, creature: Creature, side: Side) -> Roll:
    if isinstance(creature, Foe):
        return Roll(creature.dice or TIERS[creature.tier].rank)
    return plan_pool(Attempt(world, creature, side.trait, purpose=OPPOSED)).roll


def _chances(world: World, trying: Attempt | None = None) -> Chances:
    sides = _sides(world)
    rolls = [
        plan_pool(trying).roll if trying and trying.actor is each else _roll_of(world, each, side)
        for each, side in sides
    ]

    def order(dice: Dice) -> int:
        first, second = (
            side.score or dice.step(_score, roll)
            for (_, side), roll in zip(sides, rolls, strict=True)
        )
        return (first > second) - (first < second)

    orders: Odds[int] = odds(order)
    found = dict(orders)
    names = {1: f"{sides[0][0].name} wins", 0: "Roll again", -1: f"{sides[1][0].name} wins"}
    tones = {1: "good", 0: "mixed", -1: "bad"}
    rows = [(names[key], found.get(key, Fraction()), tones[key]) for key in names if key in found]
    secret = any(each.numbers_audience == GM and not side.score for each, side in sides)
    return chances("The contest", rows, to=GM if secret else ALL)


@stage("opposed.side")
def roll_side(play: Playing, who: str) -> None:
    world = play.state
    side, creature = world.scenes.opposed.get(who), world.creature(who)
    if not (side and creature) or side.score:
        return
    if isinstance(creature, Character):
        test = make_test(
            play,
            Attempt(world, creature, side.trait),
            f"{creature.name} rolls {spoken(side.trait)} (opposed)",
            OPPOSED,
            more_odds=lambda trying, _: [_chances(world, trying)],
        )
        assert test.roll
        side.score = score_of(test.roll, test.faces)
        conclude(test)
    else:
        roll = _roll_of(world, creature, side)
        thrown = play.roll("side", None, f"{creature.name} rolls", Plain(roll.dice, 6))
        side.score = score_of(roll, thrown.faces)
    play.tell(f"{creature.name} has {_spoken(side.score)}.", OPPOSED)
    _compare(play)


def _spoken(score: Score) -> str:
    return f"{count(score[0], 'success', 'successes')}, and a sum of {score[1]}"


def _compare(play: Playing) -> None:
    (one, first), (other, second) = _sides(play.state)
    if not (first.score and second.score):
        return
    if first.score == second.score:
        play.tell("Dead even: both roll again.", OPPOSED)
        first.score = second.score = None
        play.then(deal)
        return
    how = "the higher sum" if first.score[0] == second.score[0] else "more successes"
    play.tell(f"{(one if first.score > second.score else other).name} wins, with {how}.", OPPOSED)
    play.state.scenes.opposed = {}


@effect(OPPOSED).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    viewer = looking.viewer
    if not (sides := _sides(looking.world)):
        return
    panel, chart = Panel("opposed", "An opposed test", OPPOSED), _chances(looking.world)
    for each, side in sides:
        note = _spoken(side.score) if side.score else titled(side.trait)
        panel.rows.append(Row(each.name, note, due=not side.score))
    if viewer.sees_odds and viewer.hears(chart.audience):
        panel.odds.append(chart)
    if viewer.gm:
        panel.more.append(Offer("Bring back missing cards", "opposed.deal"))
        panel.more.append(Offer("Call it off", "opposed.cancel"))
    yield panel


@needing(Need.SCENE, OPPOSED).on(TIDYING)
def _needs_two(looking: Looking) -> None:
    present = [each for each, side in _sides(looking.world) if each.standing or side.score]
    if len(present) < 2 or any(each.audience == GM for each in present):
        looking.world.scenes.opposed = {}
