"""The group roll, as a part that any rule can start.

Start one with `call_group`, and hear how it went at `GROUP_ROLLED`. Its pools are attempts whose
`purpose` is the calling rule. Only the calling rule's effect hears the moments of this module.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from oddtable.dice.odds import Odds, odds
from oddtable.engine.effects import Modifier, Moment, total
from oddtable.engine.explanation import count, listed, signed
from oddtable.engine.questions import Chances, chances
from oddtable.errors import Breach, NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Looking, Passing
from oddtable.games.haunted_matter.moments import TIDYING, TRAIT, effect, first, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.records.scenes import GroupRoll, Roller
from oddtable.games.haunted_matter.rolling import conclude, make_test
from oddtable.games.haunted_matter.scenes.scoring import (
    FATIGUE_FOR_A_STEP,
    POINTS,
    Pools,
    Share,
    points_of,
    steps_for_sale,
)
from oddtable.games.haunted_matter.scenes.traits import Menu
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome, spoken
from oddtable.games.haunted_matter.world import Character, Playing, World

THRESHOLD, BUY_DOWN = "group.threshold", "group.fatigue-buy-down"


@dataclass
class Picking:
    world: World
    roll: GroupRoll
    character: Character
    trait: str


@dataclass
class Scoring:
    world: World
    character: Character
    trait: str
    outcome: Outcome


class Verdict(Passing):
    """The roll has left the table by now, so another may be called."""

    roll: GroupRoll
    passed: bool

    @property
    def rollers(self) -> list[tuple[Character, Roller]]:
        return [(self.world.characters[id], each) for id, each in self.roll.rollers.items()]


BARRING_TRAIT: Moment[Picking, Breach] = Moment("why a trait cannot be picked for a group roll")
EXTRA_POINTS: Moment[Scoring, Modifier] = Moment("what else a result adds to the group's points")
GROUP_ROLLED: Moment[Verdict, None] = Moment("a group roll has passed or failed")


def called_by(world: World, id: str) -> GroupRoll | None:
    """The group roll that this effect has under way."""
    return next((each for each in world.scenes.groups.values() if each.effect == id), None)


def is_group_roll(attempt: Attempt) -> bool:
    groups = attempt.world.scenes.groups.values()
    return any(effect(each.effect).rule == attempt.purpose for each in groups)


def call_group(
    play: Playing,
    roll: GroupRoll,
    characters: Iterable[Character] | None = None,
    given: Mapping[str, tuple[Modifier, ...]] | None = None,
) -> None:
    """With nobody named, the whole party rolls. `given` holds single characters' modifiers."""
    world = play.state
    if other := called_by(world, roll.effect):
        raise NotNow(f"Finish the group roll that is under way first: {other.name}.")
    called = [each for each in characters or world.party if each.standing]
    able = [each for each in called if any(each.traits[t] for t in roll.traits or each.traits)]
    named = " or ".join(map(spoken, roll.traits))
    if not able:
        raise NotNow(f"Nobody is fit to roll {named or 'anything'}.")
    only = roll.traits[0] if len(roll.traits) == 1 else ""
    roll.id = play.new_id("group")
    roll.rollers = {each.id: Roller(only, (given or {}).get(each.id, ())) for each in able}
    world.scenes.groups[roll.id] = roll
    needs = f"a group roll{f' of {named}' if named else ''} needs {count(roll.threshold, 'point')}"
    play.tell(f"{roll.name}: {needs}.", effect(roll.effect).rule)
    if untrained := [each.name for each in called if each not in able]:
        play.tell(f"No training, so no roll: {listed(untrained)}.")
    deal_cards(play, roll)


def deal_cards(play: Playing, roll: GroupRoll) -> None:
    """Nobody rolls until all have picked, since one pick can change another's pool."""
    for id, roller in roll.rollers.items():
        if roll.picked and not roller.outcome:
            play.fork(roll_share, roll.id, id)


def attempt_of(world: World, roll: GroupRoll, character: Character, trait: str) -> Attempt:
    given = roll.given + roll.rollers[character.id].given
    return Attempt(world, character, trait, given=given, purpose=effect(roll.effect).rule)


def menu_of(world: World, roll: GroupRoll, character: Character) -> Menu:
    def bars(trait: str) -> list[Breach]:
        if roll.traits and trait not in roll.traits:
            reason = f"It takes {' or '.join(map(spoken, roll.traits))}."
            return [Breach(reason, effect(roll.effect).rule)]
        return effect.gather(BARRING_TRAIT, [roll.effect], Picking(world, roll, character, trait))

    def dice(trait: str) -> int:
        return plan_pool(attempt_of(world, roll, character, trait)).roll.dice

    return Menu(character, bars, dice)


def _extras(roll: GroupRoll, attempt: Attempt, outcome: Outcome) -> list[Modifier]:
    scoring = Scoring(attempt.world, attempt.character, attempt.trait, outcome)
    return effect.gather(EXTRA_POINTS, [roll.effect], scoring)


def share_of(roll: GroupRoll, attempt: Attempt) -> Share:
    attempt = replace(attempt, trait=first(TRAIT, attempt.actor, attempt) or attempt.trait)
    extras = tuple((each, total(_extras(roll, attempt, each), POINTS)) for each in OUTCOMES)
    return Share(plan_pool(attempt).roll, attempt.world.house_rules.group_raw_dice, extras)


def steps_open(world: World, roll: GroupRoll) -> int:
    return steps_for_sale(roll.threshold, (purse(world.characters[id]) for id in roll.rollers))


def purse(character: Character) -> int:
    return 0 if character.state == "dead" else character.max_hp


def price(world: World, roll: GroupRoll) -> int:
    """The fatigue that would turn a miss into a pass; 0 where none is needed or none would do."""
    short = roll.threshold - roll.points
    return FATIGUE_FOR_A_STEP * short if roll.rolled and 0 < short <= steps_open(world, roll) else 0


def group_chances(world: World, roll: GroupRoll, trying: Attempt | None = None) -> Chances:
    """Whoever has yet to pick is taken to roll their highest trait. `trying` is an open card."""
    shares = []
    for id, roller in roll.rollers.items():
        character = world.characters[id]
        if trying and trying.actor is character:
            shares.append(share_of(roll, trying))
        elif not roller.outcome:
            trait = roller.trait or menu_of(world, roll, character).highest
            shares.append(share_of(roll, attempt_of(world, roll, character, trait)))
    short: Odds[int] = odds(Pools(tuple(shares)).read).map(
        lambda points: max(roll.threshold - roll.points - points, 0)
    )
    by_steps, steps = dict(short), steps_open(world, roll)
    bought = [
        (f"Pass for {FATIGUE_FOR_A_STEP * step} fatigue", by_steps.get(step, Fraction()), "mixed")
        for step in range(1, steps + 1)
    ]
    rows = [
        ("Pass", by_steps.get(0, Fraction()), "good"),
        *bought,
        ("Fail", short.chance(lambda missing: missing > steps), "bad"),
    ]
    assumes = f"The group, if {'nobody else' if trying else 'nobody'} pushes or is helped"
    if not roll.picked:
        assumes += ", and those yet to pick take their highest trait"
    return chances("The group", (row for row in rows if row[1]), assumes)


@stage("group.share")
def roll_share(play: Playing, group: str, who: str) -> None:
    """It takes plain ids, so that a card that is no longer wanted goes without a word."""
    world = play.state
    roll = world.scenes.groups.get(group)
    if not (roll and roll.picked and (roller := roll.rollers.get(who))) or roller.outcome:
        return
    character = world.characters[who]
    test = make_test(
        play,
        attempt_of(world, roll, character, roller.trait),
        f"{character.name} rolls {spoken(roller.trait)} ({roll.name})",
        effect(roll.effect).rule,
        more_odds=lambda trying, _: [group_chances(world, roll, trying)],
    )
    extras = _extras(roll, test.attempt, test.result.outcome)
    points = points_of(test.result, test.faces, world.house_rules.group_raw_dice)
    roller.outcome, roller.faces = test.result.outcome, test.faces
    roller.points = points + total(extras, POINTS)
    play.tell(f"That is {count(points, 'point')}.", POINTS)
    for each in extras:
        play.tell(f"{signed(each.amount)} to the group: {each.label}.", each.rule)
    conclude(test)
    play.then(tally, group)


@stage("group.tally", certain=True)
def tally(play: Playing, group: str) -> None:
    roll = play.state.scenes.groups.get(group)
    if not (roll and roll.rolled):
        return
    if cost := price(play.state, roll):
        short = count(roll.threshold - roll.points, "point")
        play.tell(f"{roll.name}: {short} short. {cost} fatigue would make it up.", BUY_DOWN)
    else:
        settle(play, roll)


def settle(play: Playing, roll: GroupRoll, steps_bought: int = 0) -> None:
    threshold = roll.threshold - steps_bought
    passed = roll.points >= threshold
    del play.state.scenes.groups[roll.id]
    score = f"{count(roll.points, 'point')} against {threshold}"
    play.tell(f"{roll.name}: the group {'passes' if passed else 'fails'}, with {score}.", THRESHOLD)
    effect.gather(GROUP_ROLLED, [roll.effect], Verdict(play, roll, passed))


@needing(Need.SCENE, POINTS).on(TIDYING)
def _drop_the_absent(looking: Looking) -> None:
    characters, groups = looking.world.characters, looking.world.scenes.groups
    for roll in list(groups.values()):
        roll.rollers = {
            id: roller
            for id, roller in roll.rollers.items()
            if id in characters and (roller.outcome or characters[id].standing)
        }
        if not roll.rollers:
            del groups[roll.id]
