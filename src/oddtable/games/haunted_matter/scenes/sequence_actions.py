"""Starting and steering a sequence, and its panel."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from oddtable.engine.actions import When
from oddtable.engine.explanation import listed
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.fatigue import make_room
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel, Row, Tag
from oddtable.games.haunted_matter.picks import Carried, Living, action
from oddtable.games.haunted_matter.records.scenes import (
    ClockSize,
    LongTerm,
    Name,
    Peril,
    Prize,
    Sequence,
    SequencePlan,
    Steps,
)
from oddtable.games.haunted_matter.scenes.key_tests import KEY, bars, key_test, menu_of
from oddtable.games.haunted_matter.scenes.sequence import (
    DESPERATE,
    SEQUENCE,
    STALL,
    begin_sequence,
    decide,
    rule_of,
)
from oddtable.games.haunted_matter.scenes.sequence_clocks import empty
from oddtable.games.haunted_matter.scenes.stakes import segment_name, stakes
from oddtable.games.haunted_matter.scenes.traits import Choice
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying, spoken, titled
from oddtable.games.haunted_matter.world import Character, Playing, World

SACRIFICE, EARLY = "sequence.major-sacrifice", "sequence.early-finish"
IN_SEQUENCE = When(lambda world: world.scenes.sequence is not None, "There is no sequence on.")


@action("sequence.start", "Start a sequence", who="gm", rule=SEQUENCE)
def start(
    play: Playing,
    name: Name = "",
    size: ClockSize = 6,
    prize: Prize = "",
    peril: Peril = "",
    steps: Steps = "",
    long_term: LongTerm = False,
) -> None:
    """A break-in, a sabotage or an escape with high stakes, on two clocks."""
    begin_sequence(play, SequencePlan(name or "The sequence", size, prize, peril, steps, long_term))


def _sequence(play: Playing) -> Sequence:
    assert play.state.scenes.sequence
    return play.state.scenes.sequence


def _traits(scope: Scope[World]) -> Iterable[Choice]:
    sequence, character = scope.state.scenes.sequence, scope.chosen.get("character")
    return menu_of(scope.state, sequence, character).choices() if sequence and character else ()


@action("sequence.test", "Call for a key test", who="gm", when=IN_SEQUENCE, rule=KEY)
def call_test(
    play: Playing, character: Living, trait: Annotated[str, Pick(_traits), Label("Trait")]
) -> None:
    """It moves the clocks, which other rolls leave alone."""
    sequence = _sequence(play)
    if not empty(sequence):
        raise NotNow("The failure clock is full. It takes a major sacrifice to go on.")
    require_standing(play, character)
    play.forbid_all(bars(sequence, character, trait))
    part = segment_name(sequence.plan.steps, sequence.success)
    play.tell(f"{part}. It falls to {character.name}, with {spoken(trait)}.", KEY)
    play.fork(key_test, character, trait)


@action(
    "sequence.sacrifice", "Accept a major sacrifice", who="gm", when=IN_SEQUENCE, rule=SACRIFICE
)
def sacrifice(
    play: Playing,
    character: Living,
    item: Annotated[Carried | None, Label("An item, gone for good")] = None,
    other: Annotated[str, Label("Or something else", hint="With neither, it is a slot")] = "",
) -> None:
    """It winds a full failure clock back by 1."""
    sequence = _sequence(play)
    if empty(sequence):
        raise NotNow("The failure clock is not full.")
    if not (item or other) and character.slots - 1 <= character.fatigue:
        raise NotNow(f"{character.name} has no slot to spare.")
    sequence.failure -= 1
    lost = item.name if item else other or "a slot"
    play.tell(f"{character.name} winds the clock back, and loses for good{saying(lost)}", SACRIFICE)
    if item:
        part_with(play, character, item)
    elif not other:
        character.slots -= 1
        make_room(play, character)


def weave_in_downtime(play: Playing, character: Character) -> None:
    """Use up the one downtime action that a long-term sequence allows."""
    _sequence(play).downtime.append(character.id)


@action("sequence.end", "End the sequence", who="gm", when=IN_SEQUENCE, rule=EARLY)
def end(
    play: Playing, result: Annotated[Literal["won", "lost", "undecided"], Label("It is")] = "won"
) -> None:
    """If the story has reached the goal already, the clocks need not."""
    sequence = _sequence(play)
    if result == "undecided":
        play.state.scenes.sequence = None
        play.tell(f"{sequence.plan.name} is called off.")
    else:
        decide(play, sequence, EARLY if result == "won" else SEQUENCE, won=result == "won")


@effect(SEQUENCE).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    if not (sequence := looking.world.scenes.sequence):
        return
    plan, spare = sequence.plan, f"{-sequence.failure} below zero" if sequence.failure < 0 else ""
    panel = Panel(
        "sequence",
        plan.name,
        rule_of(plan),
        segment_name(plan.steps, sequence.success),
        lines=stakes(plan.prize, plan.peril),
        tags=[Tag(each, titled(each), STALL, "shut") for each in dict.fromkeys(sequence.stalled)],
        gauges=[
            Gauge("Success", sequence.success, plan.size),
            Gauge("Failure", max(sequence.failure, 0), plan.size, spare),
        ],
        rows=[_row(looking, sequence, each) for each in looking.world.party],
    )
    if sequence.desperate:
        panel.tags.append(Tag("desperate", "Desperate move", DESPERATE, "made"))
    if looking.viewer.gm:
        if not empty(sequence):
            panel.offers.append(Offer("They fail", "sequence.end", {"result": "lost"}))
            panel.offers.append(Offer("A major sacrifice", "sequence.sacrifice", form=True))
        panel.more.append(Offer("A trap", "trap.face", form=True))
        panel.more.append(Offer("End it", "sequence.end", form=True))
    yield panel


def _row(looking: Looking, sequence: Sequence, character: Character) -> Row:
    used = listed([spoken(each) for each in sequence.used.get(character.id, ())])
    row = Row(character.name, f"has used {used}" if used else "has yet to roll")
    if looking.viewer.gm and empty(sequence):
        row.offers = menu_of(looking.world, sequence, character).offers("sequence.test")
    free = sequence.plan.long_term and character.id not in sequence.downtime
    if free and looking.viewer.holds(character):
        args = {"character": character.id}
        row.offers.append(Offer("Downtime", "downtime.take", args, form=True))
    return row
