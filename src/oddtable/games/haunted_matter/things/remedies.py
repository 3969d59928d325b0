"""Choosing what a remedy acts on. With nothing to act on, it is refused and not wasted."""

from collections.abc import Container, Iterable

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Option
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import curable
from oddtable.games.haunted_matter.contexts import Using
from oddtable.games.haunted_matter.growth.traits import HIGHEST
from oddtable.games.haunted_matter.words import (
    GROUP_OF,
    STATUSES,
    Status,
    StatusGroup,
    spoken,
    titled,
)
from oddtable.games.haunted_matter.world import Character, Playing, World


def curable_in(world: World, character: Character, among: Container[Status]) -> list[Status]:
    return [each for each in curable(world, character) if each in among]


def relieve(play: Playing, character: Character, cured: list[Status], rule: str) -> None:
    character.statuses = [each for each in character.statuses if each not in cured]
    play.tell(f"{character.name} is no longer {listed([*map(spoken, cured)])}.", rule)


def cure_one(play: Playing, character: Character, ills: list[Status], rule: str) -> None:
    among = [Option(each, titled(each)) for each in ills]
    title = f"Which of {character.name}'s statuses is cured?"
    chosen = play.choose("status", character, title, among, rule)
    relieve(play, character, [each for each in ills if each == chosen], rule)


def cure(using: Using, group: StatusGroup, *, every: bool = False) -> None:
    character = using.character
    if not (ills := curable_in(using.world, character, STATUSES[group])):
        raise NotNow(f"{character.name} has no {group} status that can be cured.")
    (relieve if every else cure_one)(using.play, character, ills, using.item.kind)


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
