"""Choosing what a remedy acts on. With nothing to act on, it is refused and not wasted."""

from collections.abc import Iterable

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Option
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import curable
from oddtable.games.haunted_matter.growth.traits import HIGHEST
from oddtable.games.haunted_matter.moments import Using
from oddtable.games.haunted_matter.words import (
    GROUP_OF,
    STATUSES,
    Status,
    StatusGroup,
    spoken,
    titled,
)
from oddtable.games.haunted_matter.world import Character


def statuses_in(character: Character, group: StatusGroup) -> list[Status]:
    return [each for each in character.statuses if each in STATUSES[group]]


def cure(using: Using, group: StatusGroup, *, every: bool = False) -> None:
    play, character, rule = using.play, using.character, using.item.kind
    ills = curable(play.state, character)
    if not (cured := [each for each in statuses_in(character, group) if each in ills]):
        raise NotNow(f"{character.name} has no {group} status.")
    if not every:
        among = [Option(each, titled(each)) for each in cured]
        chosen = play.choose("status", character, "Which status ends?", among, rule)
        cured = [each for each in cured if each == chosen]
    character.statuses = [each for each in character.statuses if each not in cured]
    play.tell(f"{character.name} is no longer {listed([*map(spoken, cured)])}.", rule)


def maimed(character: Character, groups: Iterable[str]) -> list[str]:
    """The traits of these groups that could regain a lost die."""
    growth = character.growth
    return [
        trait
        for trait in dict.fromkeys(growth.lost_dice)
        if GROUP_OF[trait] in groups
        and trait not in growth.stunted
        and character.traits[trait] < HIGHEST
    ]


def choose_maimed(using: Using, groups: Iterable[str]) -> str:
    character = using.character
    if not (among := [Option(each, titled(each)) for each in maimed(character, groups)]):
        raise NotNow(f"{character.name} has lost no die that {using.item.name} could restore.")
    return using.play.choose("trait", character, "Which trait?", among, using.item.kind)
