"""Casting a spell, from the builder's card to the enemy's reaction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from oddtable.engine.audience import GM, Viewer
from oddtable.engine.effects import Modifier, having
from oddtable.engine.explanation import signed
from oddtable.engine.fields import Option
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.haunted_matter import freebies, limits
from oddtable.games.haunted_matter.bodies.shapes import acts_at_once
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.damage import aimed_at
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.homebrew_shelves import SPELL_SHELF
from oddtable.games.haunted_matter.magic import tally
from oddtable.games.haunted_matter.magic.builder import RULE, bill, build, intent, trim
from oddtable.games.haunted_matter.magic.catastrophe import risk_catastrophe
from oddtable.games.haunted_matter.magic.corruption import corrupt
from oddtable.games.haunted_matter.magic.moments import CAST, WAYS, Boon, Cast, Casting, Way
from oddtable.games.haunted_matter.magic.spells import ONE, SAMPLES, Sample, meant_for, successes
from oddtable.games.haunted_matter.magic.witnesses import offer_witnesses
from oddtable.games.haunted_matter.magic.workings import Work, check_room_for, take_effect
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    FORBIDDING,
    ON_OFFER,
    always,
    first,
    gather,
)
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.magic import Spell
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import due, finish, finish_after, take_action, take_turn
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Playing, World

CASTING, RELIGION, PARTIAL = "magic.cast", "magic.religion", "magic.partial"
MOST_REMEMBERED = 6
HEARD_IN_PART = Modifier(Stat.MOST_DICE, 1, "a prayer was half heard", RELIGION)


def _hindrance(character: Character, way: Way) -> str:
    if character.traits[way.trait] < way.least_level:
        return f"{way.name} needs {spoken(way.trait)} at level {way.least_level}."
    if way.once_per and limits.used(character, way.rule, way.once_per):
        return f"{way.name} can be used once a {limits.PERIODS[way.once_per]}."
    return ""


def _ways_of(world: World, character: Character) -> list[Way]:
    """Those that use nothing up come first."""
    ways = gather(WAYS, character, Standing(world, character))
    return sorted(ways, key=lambda way: (bool(way.item), bool(way.once_per)))


def ready_ways(world: World, character: Character) -> list[Way]:
    """In the order in which the builder's card offers them."""
    return [way for way in _ways_of(world, character) if not _hindrance(character, way)]


def _spellbook(scope: Scope[World], character: Character | None) -> list[Sample]:
    own = character.caster.spells if character else []
    return [
        *(Sample(id=f"own/{each.name}", spell=each) for each in own),
        *SPELL_SHELF.choices(scope),
    ]


def _known(scope: Scope[World]) -> Iterable[Sample]:
    return _spellbook(scope, scope.chosen.get("character"))


@action("spell.cast", "Cast a spell", rule=CASTING)
def cast(
    play: Playing,
    character: Own,
    spell: Annotated[Sample, Pick(_known), Label("Start from")] | None = None,
) -> None:
    """You can change any of it before you roll."""
    if not (ways := _ways_of(play.state, character)):
        raise NotNow(f"{character.name} has no power, scroll or arcana to cast with.")
    cast_with(play, character, ways, spell.spell if spell else Spell())


def cast_with(
    play: Playing, character: Character, ways: Sequence[Way], draft: Spell | None = None
) -> None:
    """The whole of it, the turn's action too. Call it before changing anything.

    With no draft, the caster is first asked which spell to start from.
    """
    if not (ready := [way for way in ways if not _hindrance(character, way)]):
        play.forbid(_hindrance(character, ways[0]), CASTING)
    if not (freebies.held_for(character, "attack") or freebies.held_for(character, "deed")):
        take_turn(play, character)
    if play.hindsight("veto", None, "Rule the spell impossible"):
        play.tell(f"{character.name}'s spell cannot be done. Nothing is spent.", "magic.veto")
        return
    ways = ready or ways
    casting = build(play, character, ways, draft or _ask_for_draft(play, character, ways))
    hostile = meant_for(casting.spell) == "foe"
    take_action(play, character, "attack" if hostile else "deed")
    check_room_for(play, casting)
    test = _roll(play, casting)
    _remember(play, casting)
    casting = replace(casting, main=test.result.main)
    worked = _resolve(play, casting, test)
    if hostile:
        single = casting.spell.scale == ONE
        test.attempt = aimed_at(test.attempt, test.attempt.target if single else None)
        gather(ATTACKED, character, test)
    if worked:
        offer_witnesses(play)
    rolled = None if casting.way.successes else test
    if worked and casting.spell.does == "shape" and acts_at_once(play, character, rolled):
        return
    if not rolled:
        finish(play, character)
    elif casting.way.devout and test.result.outcome == "partial":
        finish_after(test, HEARD_IN_PART)
    else:
        finish_after(test)


def _ask_for_draft(play: Playing, character: Character, ways: Sequence[Way]) -> Spell:
    if any(way.spell or way.only for way in ways):
        return Spell()
    asked = Scope(play.state, Viewer(character.holder or GM))
    known = {each.id: each for each in _spellbook(asked, character)}
    among = [Option("new", "Your own"), *(Option(id, each.name) for id, each in known.items())]
    chosen = play.choose("sample", character, "Start from which spell?", among, "magic.examples")
    return known[chosen].spell if chosen in known else Spell()


def _remember(play: Playing, casting: Casting) -> None:
    spell, caster = casting.spell, casting.character.caster
    if any(spell.name == each.name for each in SAMPLES.values()):
        play.why(f"{spell.name} is one of the sample spells", "magic.examples")
    elif spell.name and not casting.way.spell:
        others = [each for each in caster.spells if each.name != spell.name]
        caster.spells = [spell, *others][:MOST_REMEMBERED]


def _roll(play: Playing, casting: Casting) -> Test:
    attempt, way = tally.attempt_of(casting), casting.way
    title = f"{casting.character.name} casts {casting.name}"
    if way.successes:
        if bar := first(FORBIDDING, casting.character, attempt):
            play.forbid(bar.text, *bar.rules)
        play.tell(f"{title}, with no roll.", way.rule)
        return Test(play, attempt, tally.unrolled(casting))

    more_odds = partial(tally.spell_chances, casting)
    return make_test(play, attempt, title, way.rule, more_odds=more_odds)


def _resolve(play: Playing, casting: Casting, test: Test) -> bool:
    """Pay for it, run its risks, and let it act. True if it did."""
    character, way, boons = casting.character, casting.way, casting.boons
    _pay(play, casting, boons)
    broken = risk_catastrophe(play, character, way.rule, None if way.successes else test, way.item)
    if test.result.outcome == "critical-failure" and way.devout:
        play.why("A prayer never corrupts", RELIGION)
    elif test.result.outcome == "critical-failure":
        corrupt(play, character, way.rule)
    work = None if broken else _afford(play, casting, test, boons)
    if work:
        play.tell(f"The spell works: {intent(work.casting)}.", RULE)
        play.why(f"It costs {bill(work.casting)}", RULE)
        take_effect(work)
    gather(CAST, character, Cast(play, work.casting if work else casting, bool(work)))
    return bool(work)


def _pay(play: Playing, casting: Casting, boons: list[Modifier]) -> None:
    character, way = casting.character, casting.way
    tire(play, character, tally.fatigue_of(casting), "for the spell", CASTING)
    if way.devout:
        play.why("A prayer costs no fatigue", RELIGION)
    for each in having(boons, Boon.NO_FATIGUE):
        play.why(f"No fatigue for the spell: {each.label}", each.rule)
    for each in having(boons, Boon.FATIGUE):
        play.why(f"{signed(each.amount)} fatigue: {each.label}", each.rule)
    if way.once_per:
        limits.note_use(character, way.rule, way.once_per)


def _afford(play: Playing, casting: Casting, test: Test, boons: list[Modifier]) -> Work | None:
    """The spell as its successes allow it, if they allow any."""
    result, in_part = test.result, test.result.outcome == "partial"
    if not (held := tally.budget(casting, result, boons)):
        if in_part:
            play.tell("The spell fails: a prayer needs a full success.", RELIGION)
        return None
    _explain(play, casting, result, boons)
    toll, paid = in_part and not play.state.fight, False
    if in_part and play.state.fight:
        play.why("In a fight, the price of a partial success is the enemy's reaction", PARTIAL)
    fitted: Casting | None = casting
    if held - toll < casting.cost:
        fitted, paid = trim(play, casting, held, toll=toll)
    if paid:
        tire(play, casting.character, 1, "for a partial success", PARTIAL)
    elif toll:
        held -= 1
        play.why(f"A partial success loses one of them, which leaves {held}", PARTIAL)
    if not fitted:
        play.tell(f"With {successes(held)}, the spell comes to nothing.", RULE)
        return None
    test.converted = result.successes - min(tally.striking(result, boons), held)
    return Work(play, fitted, test, held)


def _explain(play: Playing, casting: Casting, result: Result, boons: list[Modifier]) -> None:
    for each in having(boons, Boon.PARTIAL_WORKS) if not result.full else ():
        play.why(f"A partial success is enough: {each.label}", each.rule)
    if casting.way.successes:
        play.why(f"{casting.way.name} gives {successes(casting.way.successes)}", casting.way.rule)
    else:
        play.why(f"{successes(result.successes)} rolled", RULE)
        boons = [tally.BONUS, *boons]
    for each in having(boons, Boon.SUCCESSES) + having(boons, Boon.FREE_SUCCESSES):
        play.why(f"+{successes(each.amount)}: {each.label}", each.rule)


@always(CASTING).on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    if ready_ways(world, character):
        free = freebies.held_for(character, "attack") or freebies.held_for(character, "deed")
        if not world.fight or free or character in due(world):
            yield now.offer("Cast a spell", "spell.cast", form=True)
