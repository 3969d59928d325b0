"""Madness, and the traumas that come with it or with cheating death."""

from typing import Annotated

from oddtable.engine.audience import GM
from oddtable.engine.fields import Field
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.picks import AT_PEACE, Living, Own, action, stage
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing

MOST_MADNESS = 6


def madden(play: Playing, character: Character, rule: str, reason: str = "") -> None:
    character.madness = min(character.madness + 1, MOST_MADNESS)
    text = f"{character.name}'s madness rises to {character.madness}{saying(reason)}"
    play.tell(text, rule)
    if character.madness >= play.state.house_rules.madness_limit and character.holder != GM:
        character.holder = GM
        play.tell(f"{character.name}'s mind gives way, and the GM takes over.", "madness.limit")


@action("madness.gain", "Give madness", who="gm", rule="madness.gain")
def gain(play: Playing, character: Living, reason: Annotated[str, Label("For what")] = "") -> None:
    """For a reckless act, or one against what the character holds dear."""
    madden(play, character, "madness.gain", reason)


@action("madness.cure", "Treat madness", who="gm", when=AT_PEACE, rule="madness.cure")
def cure(play: Playing, character: Living) -> None:
    """A downtime action with a medick removes one point."""
    if not character.madness:
        raise NotNow(f"{character.name} has no madness.")
    character.madness -= 1
    play.tell(f"A medick eases {character.name}'s madness to {character.madness}.", "madness.cure")


@stage("trauma")
def trauma(play: Playing, character: Own, cause: str, rule: str) -> None:
    suggested = Field("trauma", "Trauma", "text", f"Haunted by {cause}"[:120], required=True)
    title = f"What trauma does {character.name} carry from {cause}?"
    text = play.ask(Ask(f"trauma/{character.id}", None, title, (suggested,), rule))["trauma"]
    character.life.traumas = f"{character.life.traumas}\n{text}".strip()
    play.tell(f"{character.name} has a lasting trauma{saying(text)}", rule)
