"""What someone who has no voice cannot do."""

from collections.abc import Iterator

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import FORBIDDING
from oddtable.games.haunted_matter.scenes.group import is_group_roll

SPOKEN = ("persuasion", "deception", "influence")


def mutes(source: Effect) -> Effect:
    @source.on(FORBIDDING)
    def _say_nothing(attempt: Attempt) -> Iterator[Line]:
        """A group's roll must be able to go on."""
        if attempt.trait in SPOKEN and attempt.kind == "test" and not is_group_roll(attempt):
            yield Line(f"{attempt.actor.name} cannot speak.", (source.rule,))

    return source
