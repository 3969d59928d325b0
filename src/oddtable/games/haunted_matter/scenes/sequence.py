"""Sequences: key tests fill a success clock, and risk filling a failure clock."""

from oddtable.engine.explanation import n_dice, signed
from oddtable.engine.fields import Option
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.picks import Own, Trait, stage
from oddtable.games.haunted_matter.records.scenes import Sequence, SequencePlan
from oddtable.games.haunted_matter.scars import mark
from oddtable.games.haunted_matter.scenes.sequence_clocks import (
    Swing,
    chance_of_filling,
    empty,
    swing_of,
)
from oddtable.games.haunted_matter.scenes.stakes import check_parts, stakes
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome, saying, spoken
from oddtable.games.haunted_matter.world import Character, Playing

SEQUENCE, LONG_TERM = "sequence.setup", "sequence.long-term"
DESPERATE, STALL = "sequence.desperate-move", "sequence.consequence-segment"
DESPERATE_FATIGUE = 4


def rule_of(plan: SequencePlan) -> str:
    return LONG_TERM if plan.long_term else SEQUENCE


def begin_sequence(play: Playing, plan: SequencePlan) -> None:
    scenes = play.state.scenes
    if scenes.sequence:
        raise NotNow(f"End this one first: {scenes.sequence.plan.name}.")
    check_parts(plan.steps, plan.size)
    scenes.sequence = Sequence(plan)
    each = ", each an episode of weeks or months" if plan.long_term else ""
    play.tell(f"{plan.name}: two clocks of {plan.size} segments{each}.", rule_of(plan))
    for stake in stakes(plan.prize, plan.peril):
        play.why(stake)


@stage("sequence.clocks")
def move_clocks(play: Playing, character: Own, trait: Trait, outcome: Outcome) -> None:
    if not (sequence := play.state.scenes.sequence):
        return
    size = sequence.plan.size
    stalls = outcome.endswith("failure") and _stalls(play, sequence, outcome)
    swing = swing_of(sequence, outcome, stalls)
    title = "The dice for the failure clock"
    counted = play.roll("clock", character, title, swing).result if swing.dice else 0
    _explain(play, sequence, swing, counted, outcome)
    if counted and swing.each > 0 and _is_desperate(play, sequence, character):
        counted -= 1
    failure = min(sequence.failure + swing.change(counted), size)
    sequence.failure = max(failure, -(size // 2))
    if failure < sequence.failure:
        play.why("The failure clock goes no lower than that", "sequence.clock-floors")
    sequence.success += not stalls
    sequence.stalled = [*sequence.stalled, trait] if stalls else []
    failed = str(sequence.failure).replace("-", "−")
    play.tell(f"Success {sequence.success} of {size}, failure {failed} of {size}.", swing.rule)
    if stalls:
        play.tell(f"The way is shut. It takes a new approach, without {spoken(trait)}.", STALL)
    if sequence.success >= size:
        _reach_the_goal(play, sequence)
    elif not empty(sequence):
        play.tell("The failure clock is full. Only a major sacrifice can wind it back.", SEQUENCE)


def _stalls(play: Playing, sequence: Sequence, outcome: Outcome) -> bool:
    def option(id: str, words: str) -> Option:
        chance = chance_of_filling(sequence, outcome, id == "stall")
        return Option(id, f"{words} ({float(chance):.0%} to fill the failure clock)")

    among = [option("on", "They press on"), option("stall", "They must try another way")]
    title = "What does the failure mean? The players may insist on another way."
    return play.choose("branch", None, title, among, "sequence.failure") == "stall"


def _explain(
    play: Playing, sequence: Sequence, swing: Swing, counted: int, outcome: Outcome
) -> None:
    if swing.each > 0 and swing.dice < empty(sequence):
        text = f"{empty(sequence)} segments are empty, but {swing.dice} dice is the most"
        play.why(text, "sequence.dice-cap")
    faces = f"{swing.counting[0]} to {swing.counting[-1]}"
    change = signed(counted * swing.each) if counted else "no change"
    play.why(f"{counted} of {n_dice(swing.dice)} showed {faces}: {change}", swing.rule)
    if swing.besides:
        play.why(f"{signed(swing.besides)} for the {OUTCOMES[outcome]}", "sequence.criticals")


def _is_desperate(play: Playing, sequence: Sequence, character: Character) -> bool:
    if sequence.desperate or empty(sequence) < 2 or not character.standing:
        return False
    label = f"{character.name} makes a desperate move ({DESPERATE_FATIGUE} fatigue and a scar)"
    if not play.hindsight("desperate", character, label):
        return False
    sequence.desperate = True
    play.tell(f"{character.name} makes a desperate move, and one die does not count.", DESPERATE)
    tire(play, character, DESPERATE_FATIGUE, "for it", DESPERATE)
    play.then(desperate_scar, character)
    return True


@stage("sequence.scar")
def desperate_scar(play: Playing, character: Own) -> None:
    if number := play.die("scar", character, f"{character.name}'s scar (d6−1)") - 1:
        mark(play, character, number)
    else:
        play.tell(f"It leaves no mark on {character.name}.", DESPERATE)


def _reach_the_goal(play: Playing, sequence: Sequence) -> None:
    if not empty(sequence):
        play.tell("Both clocks fill at once: the goal costs dearly.", "sequence.both-clocks-fill")
    decide(play, sequence, SEQUENCE, won=True)


def decide(play: Playing, sequence: Sequence, rule: str, *, won: bool) -> None:
    plan, play.state.scenes.sequence = sequence.plan, None
    ending = f"succeeds{saying(plan.prize)}" if won else f"fails{saying(plan.peril)}"
    play.tell(f"{plan.name} is over, and the party {ending}", rule)
