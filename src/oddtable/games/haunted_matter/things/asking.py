"""Asking for a few words, which may as well be said aloud."""

from oddtable.engine.fields import Field
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.world import Character, Playing


def ask_words(
    play: Playing, of: Character | None, title: str, label: str, rule: str, hint: str = ""
) -> str:
    """A line from a character, or as much as it takes from the GM."""
    field = Field("words", label, "text" if of else "prose", "", hint=hint)
    return str(play.ask(Ask("words", of, title, (field,), rule))["words"] or "")
