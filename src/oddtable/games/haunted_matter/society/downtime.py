"""Spending a downtime action. What can be done with one is declared with `activity`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, action
from oddtable.games.haunted_matter.society.whereabouts import (
    ELIGIBILITY,
    has_downtime,
    require_downtime,
    spend_downtime,
)
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing, World


@dataclass
class Pastime:
    """A downtime action as it is being taken."""

    play: Playing
    character: Character
    rule: str
    words: str  # the player's description
    called_off: bool = False  # then the action is not spent

    def begin(self, deed: str) -> None:
        self.play.tell(f"{self.character.name} {deed}{saying(self.words)}", self.rule)


Doing = Callable[[Pastime], None]
Applies = Callable[[World, Character], object]


@dataclass(frozen=True)
class Activity:
    id: str
    name: str
    hint: str
    group: str
    rule: str
    applies: Applies
    do: Doing


ACTIVITIES: dict[str, Activity] = {}
GROUPS = ("Recover", "Money and goods", "People", "Yourself")


def activity(
    rule: str, group: str, hint: str, name: str = "", when: Applies = lambda *_: True
) -> Callable[[Doing], Doing]:
    """`when` keeps it off the list while it could do nothing. A `/suffix` makes a second use."""
    id, cited = rule.partition(".")[2].replace("/", "-"), rule.partition("/")[0]

    def declare(do: Doing) -> Doing:
        ACTIVITIES[id] = Activity(id, name or RULES[cited].title, hint, group, cited, when, do)
        return do

    return declare


def _open_to(scope: Scope[World]) -> Iterable[Activity]:
    character = scope.chosen.get("character")
    listed = sorted(ACTIVITIES.values(), key=lambda each: (GROUPS.index(each.group), each.name))
    return [each for each in listed if character and each.applies(scope.state, character)]


@action("downtime.take", "Take a downtime action", when=AT_PEACE, rule=ELIGIBILITY)
def take(
    play: Playing,
    character: Own,
    activity: Annotated[Activity, Pick(_open_to), Label("What")],
    words: Annotated[str, Label("Describe what you do")] = "",
) -> None:
    """One is earned by every three nights in a town or a city."""
    require_standing(play, character)
    require_downtime(play, character)
    now = Pastime(play, character, activity.rule, words)
    activity.do(now)
    if not now.called_off and has_downtime(play.state, character):
        spend_downtime(play, character, activity.rule)
