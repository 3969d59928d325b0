"""What a stretch of road brings each traveller."""

from typing import Annotated

from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, Option, one_of, options
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.journey import spared
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.records.moves import Grade
from oddtable.games.haunted_matter.scenes.group import GROUP_ROLLED, Verdict
from oddtable.games.haunted_matter.things.loot import find_loot
from oddtable.games.haunted_matter.travel.rolls import GROUP_TEST, STEPS
from oddtable.games.haunted_matter.words import Outcome, saying
from oddtable.games.haunted_matter.world import Character, Playing

SAFE, ROUGH = "travel.outcomes-group-success", "travel.outcomes-group-failure"
ONE_REWARD = {"loot": "Roll for loot", "question": "Ask the GM a question, or for a clue"}
TWO_REWARDS = {
    "rich-loot": "Roll twice for loot, and keep the higher",
    "questions": "Two questions or clues",
    "both": "One roll for loot, and one question or clue",
}
QUESTIONS = {"question": 1, "both": 1, "questions": 2}
GRADES: dict[Outcome | None, Grade] = {
    "critical-success": "full",
    "full": "full",
    "partial": "partial",
}


def grade_of(outcome: Outcome | None) -> Grade:
    return GRADES.get(outcome, "failure")


@effect(GROUP_TEST).on(GROUP_ROLLED)
def _share_out(verdict: Verdict) -> None:
    play, journey = verdict.play, verdict.world.travel.journey
    if not journey:
        return
    journey.safe, rule = verdict.passed, SAFE if verdict.passed else ROUGH
    play.tell("The party travels safely." if verdict.passed else "The going is rough.", rule)
    for character, roller in verdict.rollers:
        grade = journey.grades[character.id] = grade_of(roller.outcome)
        if character.id in journey.sure_footed:
            play.fork(answer, character, 1, STEPS, verdict.roll.id)
        elif verdict.passed:
            weary = 2 * sum(face <= 3 for face in roller.faces) > len(roller.faces)
            play.fork(fare_safely, character, grade, weary, verdict.roll.id)
        else:
            play.fork(fare_roughly, character, grade, verdict.roll.id)


@stage("journey.safely")
def fare_safely(play: Playing, character: Own, grade: Grade, weary: bool, stop: str) -> None:
    """`stop` only tells apart the outcomes that wait together."""
    if character.state == "dead":
        return
    if grade == "failure":
        _lose_an_item(play, character)
        tire(play, character, 2, "on the road", SAFE)
        return
    if grade == "partial" and weary:
        tire(play, character, 1, "for more failures than successes", SAFE)
    play.then(pick_reward, character, grade == "full", SAFE)


@stage("journey.roughly")
def fare_roughly(play: Playing, character: Own, grade: Grade, stop: str) -> None:
    if character.state == "dead":
        return
    if grade == "full":
        play.then(pick_reward, character, False, ROUGH)
        return
    mishap = "has an accident" if grade == "partial" else "barely makes it through"
    play.tell(f"{character.name} {mishap}.", ROUGH)
    if not spared(play, character):
        play.then(land_status, character, "physical")
    # The guide's chip covers one status. A second takes a point that was set aside for it.
    if grade == "failure" and not (play.state.plots.lead.watchers and spared(play, character)):
        play.then(land_status, character, "mental")


def _lose_an_item(play: Playing, character: Character) -> None:
    items = sorted(character.items.values(), key=lambda each: each.equipped)
    if among := [Option(each.id, each.name) for each in items if not each.arcana]:
        title = f"What does {character.name} lose on the way?"
        ask = Ask("lost", character, title, (one_of("choice", "Item", among),), SAFE)
        item = character.items[play.ask(ask)["choice"] if among[1:] else among[0].id]
        part_with(play, character, item)
        play.tell(f"{character.name} loses {item.name} on the way.", SAFE)


@stage("journey.reward")
def pick_reward(play: Playing, character: Own, double: bool, rule: str) -> None:
    among = TWO_REWARDS if double else ONE_REWARD
    title = f"What does the road bring {character.name}?"
    chosen = play.choose("rewards" if double else "reward", character, title, options(among), rule)
    play.tell(f"{character.name} chooses: {among[chosen]}.", rule)
    grant(play, character, chosen, rule)


def grant(play: Playing, character: Character, reward: str, rule: str) -> None:
    if reward in ("loot", "rich-loot", "both"):
        find_loot(play, character, rich=reward == "rich-loot")
    if reward in QUESTIONS:
        play.fork(answer, character, QUESTIONS[reward], rule, play.new_id("question"))


@stage("journey.answer")
def answer(
    play: Playing,
    character: Own,
    questions: Annotated[int, Label("Questions", 1, 2)],
    rule: str,
    occasion: str,
) -> None:
    """What the GM writes stays in the log."""
    title = f"{character.name} has {count(questions, 'question or clue', 'questions or clues')}"
    field = Field("answer", "Your answer", "prose", "", hint="Or say it aloud")
    words = play.ask(Ask("answer", None, title, (field,), rule))["answer"]
    play.tell(f"The GM answers {character.name}{saying(words) if words else ' aloud.'}", rule)
