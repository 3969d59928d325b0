"""A sequence's key tests. The GM calls for one, or marks any test as one on its card."""

from collections.abc import Iterator
from fractions import Fraction

from oddtable.dice.odds import Odds
from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.engine.questions import Chances, chances
from oddtable.errors import Breach
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import end
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, Trait, stage
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.powers.costs import pay_for
from oddtable.games.haunted_matter.records.scenes import Sequence
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import conclude, make_test
from oddtable.games.haunted_matter.scenes.aids import chosen_aid, offer_aids
from oddtable.games.haunted_matter.scenes.group import is_group_roll
from oddtable.games.haunted_matter.scenes.sequence import STALL, move_clocks
from oddtable.games.haunted_matter.scenes.sequence_clocks import chance_of_filling, empty
from oddtable.games.haunted_matter.scenes.traits import Menu
from oddtable.games.haunted_matter.scenes.traps import DISARM, INVESTIGATE
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import ConditionName, spoken
from oddtable.games.haunted_matter.world import Character, Playing, World

KEY, AIDS = "sequence.key-tests", "sequence.aids"
BRIEF_BOONS: tuple[ConditionName, ...] = ("fast", "invisible", "hidden")

_key = always(KEY, needs=Need.SCENE)


def bars(sequence: Sequence, character: Character, trait: str) -> list[Breach]:
    if trait in sequence.stalled:
        return [Breach(f"The way by {spoken(trait)} is shut.", STALL)]
    if trait in sequence.used.get(character.id, ()):
        return [Breach(f"{character.name} has used {spoken(trait)}.", "sequence.trait-limit")]
    return []


def menu_of(world: World, sequence: Sequence, character: Character) -> Menu:
    return Menu(
        character,
        lambda trait: bars(sequence, character, trait),
        lambda trait: plan_pool(Attempt(world, character, trait, purpose=KEY)).roll.dice,
    )


@stage("sequence.key-test")
def key_test(play: Playing, character: Own, trait: Trait) -> None:
    sequence = play.state.scenes.sequence
    if sequence and empty(sequence) and character.standing:
        title = f"{character.name} rolls {spoken(trait)} (a key test)"
        attempt = Attempt(play.state, character, trait)
        conclude(make_test(play, attempt, title, KEY, more_odds=_danger))


def _danger(attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    sequence = attempt.world.scenes.sequence
    assert sequence
    outcomes = results.map(lambda result: result.outcome)
    if fills := sum((p * chance_of_filling(sequence, each) for each, p in outcomes), Fraction()):
        rows = [("It holds", 1 - fills, "good"), ("It fills", fills, "bad")]
        assumes = "The failure clock, if they press on after a failure and make no desperate move"
        yield chances("The failure clock", rows, assumes)


def _may_be_marked(sequence: Sequence, attempt: Attempt) -> bool:
    return (
        attempt.kind in ("test", "spell")
        and attempt.purpose not in (KEY, DISARM)
        and not is_group_roll(attempt)
        and not bars(sequence, attempt.character, attempt.trait)
    )


@_key.on(OFFERS)
def _offer(attempt: Attempt) -> Iterator[Field]:
    if not ((sequence := attempt.world.scenes.sequence) and empty(sequence)):
        return
    marked = attempt.purpose == KEY
    if _may_be_marked(sequence, attempt):
        trap = attempt.purpose == INVESTIGATE
        marked = attempt.choices.get("key", trap)
        yield flag("key", "A key test: it moves the clocks", trap, owner=GM, rule=KEY)
    if marked:
        yield from offer_aids(attempt, sequence.aids, "A power or item (+1 die, for fatigue)", AIDS)


@_key.on(POOL)
def _aided(attempt: Attempt) -> Iterator[Modifier]:
    if aid := chosen_aid(attempt, AIDS):
        yield Modifier(Stat.DICE, 1, aid.name, AIDS)


@_key.on(ROLLED)
def _rolled(rolled: Rolled) -> None:
    play, attempt, character = rolled.play, rolled.attempt, rolled.character
    sequence = rolled.world.scenes.sequence
    if not (sequence and (attempt.purpose == KEY or attempt.chose("key"))):
        return
    if attempt.purpose == INVESTIGATE:
        play.why("Examining a trap moves the clocks; disarming it won't", "sequence.trap-roll")
    sequence.used.setdefault(character.id, []).append(attempt.trait)
    if aid := chosen_aid(attempt, AIDS):
        sequence.aids.append(aid.id)
        if aid.power:
            pay_for(play, character, aid.power)
        else:
            tire(play, character, 1, f"for {aid.name}", AIDS)
    if not rolled.world.fight:  # where turns count them down
        _end_brief_effects(play, character)
    play.then(move_clocks, character, attempt.trait, rolled.result.outcome)


def _end_brief_effects(play: Playing, character: Character) -> None:
    boons = [each for each in BRIEF_BOONS if each in character.conditions]
    brief = [each for each in character.lasting if each.until in ("turns", "turn-start")]
    if boons or brief:
        play.tell("What is brief lasts for one key test.", "sequence.short-effects")
    lift(play, character, *boons)
    for each in brief:
        end(play, character, each)
