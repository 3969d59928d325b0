"""What the rolls of this chapter share: a choice of traits, a partial's cost, and news."""

from collections.abc import Iterable, Iterator

from oddtable.engine.fields import Field, Option, one_of, options
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import TRAIT, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.words import GROUP_OF, saying, titled
from oddtable.games.haunted_matter.world import Character, Playing

ROLLED_WITH = "rolled-with"


def roll_one_of(
    play: Playing, character: Character, traits: Iterable[str], title: str, rule: str
) -> Result:
    """The trait is chosen on the roll's own card, which starts at the best. With none, any."""
    ranked = sorted(
        traits or GROUP_OF,
        key=lambda trait: (-character.traits[trait], GROUP_OF[trait] != "social"),
    )
    trained = [trait for trait in ranked if character.traits[trait]] or ranked[:1]
    among = [Option(trait, f"{titled(trait)} {character.traits[trait]}") for trait in trained]
    fields = [one_of(ROLLED_WITH, "Trait", among)] if len(among) > 1 else []
    attempt = Attempt(play.state, character, trained[0])
    return make_test(play, attempt, title, rule, fields=fields).result


@always("roll.pool/chosen-trait", needs=Need.PEOPLE).on(TRAIT)
def _as_chosen(attempt: Attempt) -> Iterator[str]:
    if trait := attempt.choices.get(ROLLED_WITH):
        yield trait


@stage("downtime.cost")
def exact_a_cost(play: Playing, character: Own, rule: str) -> None:
    costs = options({"splinter": "A splinter", "story": "Trouble in the story"})
    title = f"What does {character.name}'s partial success cost?"
    if play.choose("cost", None, title, costs, rule) == "splinter":
        splinter(play, character, rule)
    else:
        play.tell(f"It brings {character.name} trouble, which the GM describes.", rule)


@stage("society.learn")
def learn(play: Playing, question: str, rule: str) -> None:
    """The GM owes the party a fact, and this waits until it is told."""
    field = Field("fact", "The fact", "prose", "", hint="Leave it empty if you say it aloud")
    fact = play.ask(Ask("fact", None, question, (field,), rule))["fact"]
    play.tell(f"The party learns something that matters{saying(fact)}", rule)
