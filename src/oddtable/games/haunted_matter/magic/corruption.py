"""Corruption: what a botched spell or brew does to its maker, and how that is reversed."""

from collections.abc import Iterable, Iterator
from typing import Annotated, get_args

from msgspec import Struct

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, Option
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.contexts import Standing, Subject
from oddtable.games.haunted_matter.fatigue import add_fatigue, refresh
from oddtable.games.haunted_matter.growth.traits import HIGHEST
from oddtable.games.haunted_matter.madness import madden
from oddtable.games.haunted_matter.moments import PROTECTION, SECTIONS, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import AT_PEACE, Living, Own, action, stage
from oddtable.games.haunted_matter.records.magic import Corruption, Taint
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import TRAIT_GROUPS, saying, spoken, titled
from oddtable.games.haunted_matter.world import Character, Playing, World

RULE = "magic.corruption"
# What each one does, and a mutation to suit it, for whoever has no better idea.
TAINTS: dict[Taint, tuple[str, str]] = {
    "fatigue": ("1 permanent fatigue", "Sunken, sleepless eyes"),
    "trait": ("a social trait loses a die", "A second voice under the first"),
    "madness": ("1 madness", "Pupils that wander apart"),
    "armor": ("1 armor less for good", "Skin as thin as paper"),
    "splinter": ("a permanent splinter and a development point", "A sixth finger"),
    "marvel": ("a minor magical effect, for good", "Veins that glow faintly"),
}
_corruption = always(RULE, needs=Need.MARVELS)


def corrupt(play: Playing, character: Character, rule: str) -> None:
    """One roll on the table, after the stage that calls for it."""
    play.then(roll_corruption, character, rule)


@stage("magic.corruption")
def roll_corruption(play: Playing, character: Own, rule: str = RULE) -> None:
    if character.state == "dead":
        return
    face = play.die("corruption", character, f"{character.name}'s corruption")
    corruption = Corruption(play.new_id("corruption"), get_args(Taint)[face - 1])
    character.caster.corruptions.append(corruption)
    play.tell(f"{character.name} is corrupted: {TAINTS[corruption.taint][0]}.", RULE)
    play.why(f"{face} on the table of corruption", RULE, "" if rule == RULE else rule)
    match corruption.taint:
        case "fatigue":
            add_fatigue(play, character, 1)
        case "trait":
            corruption.detail = _coarsen(play, character)
        case "madness":
            madden(play, character, RULE)
        case "splinter":
            character.development += 1
            splinter(play, character, RULE)
    play.fork(mutate, character, corruption.id)


def _coarsen(play: Playing, character: Character) -> str:
    """Lower a social trait, and name it. It is no lost die, which rest or a salve gives back."""
    levels = {trait: character.traits[trait] for trait in TRAIT_GROUPS["social"]}
    among = [Option(id, f"{titled(id)} {level}") for id, level in levels.items() if level > 1]
    if not among:
        play.tell(f"{character.name} has no social trait with a die to spare.", RULE)
        return ""
    trait = play.choose("trait", character, "Which social trait loses a die?", among, RULE)
    _shift_trait(play, character, trait, -1)
    return trait


def _shift_trait(play: Playing, character: Character, trait: str, by: int) -> None:
    before = character.traits[trait]
    after = character.traits[trait] = min(before + by, HIGHEST)
    play.tell(f"{character.name}'s {spoken(trait)}: {before} → {after}.", RULE)


@stage("magic.mutation")
def mutate(play: Playing, character: Own, id: str) -> None:
    corruption = next((each for each in character.caster.corruptions if each.id == id), None)
    if not corruption:
        return
    fields = [Field("mutation", "Mutation", "text", TAINTS[corruption.taint][1], required=True)]
    if corruption.taint == "marvel":
        fields.append(Field("marvel", "The permanent effect", "text", hint="Agree it with the GM"))
    title = f"How does {character.name}'s body change?"
    answer = play.ask(Ask("mutation", character, title, tuple(fields), RULE))
    corruption.mutation = answer["mutation"]
    play.tell(f"{character.name} mutates{saying(corruption.mutation)}", RULE)
    if marvel := answer.get("marvel"):
        corruption.detail = marvel
        play.tell(f"Some of the magic stays with {character.name}{saying(marvel)}", RULE)


def described(corruption: Corruption) -> str:
    effect = TAINTS[corruption.taint][0]
    return f"{effect} ({corruption.detail})" if corruption.detail else effect


def reverse(play: Playing, character: Character, corruption: Corruption) -> None:
    """Undo one corruption, with its mutation. A development point that it gave is kept."""
    character.caster.corruptions.remove(corruption)
    play.tell(f"{character.name} is rid of a corruption: {described(corruption)}.", RULE)
    match corruption.taint:
        case "fatigue":
            refresh(play, character, 1)
        case "trait" if corruption.detail and corruption.detail not in character.growth.stunted:
            _shift_trait(play, character, corruption.detail, 1)
        case "madness":
            character.madness = max(character.madness - 1, 0)
        case "splinter":
            character.splinters = max(character.splinters - 1, 0)


class Blemish(Struct):
    """A corruption as a form lists it."""

    id: str
    name: str
    corruption: Corruption


def blemishes(character: Character) -> list[Blemish]:
    return [
        Blemish(each.id, f"{each.mutation or 'Unnamed'}: {described(each)}", each)
        for each in character.caster.corruptions
    ]


def _of_the_chosen(scope: Scope[World]) -> Iterable[Blemish]:
    character = scope.chosen.get("character")
    return blemishes(character) if character else ()


@action("corruption.reverse", "Reverse a corruption", who="gm", when=AT_PEACE, rule=RULE)
def cure(
    play: Playing,
    character: Living,
    corruption: Annotated[Blemish, Pick(_of_the_chosen), Label("Corruption")],
) -> None:
    """At no cost. In downtime, players can pay a medick or atone with a sacrifice instead."""
    reverse(play, character, corruption.corruption)


@_corruption.on(PROTECTION)
def _brittle(subject: Subject) -> Iterator[Modifier]:
    assert isinstance(subject.creature, Character)
    if lost := subject.creature.caster.tainted("armor"):
        yield _corruption.modifier(Stat.ARMOR, -lost, "corruption")


@_corruption.on(SECTIONS)
def _on_the_sheet(now: Standing) -> Iterator[Panel]:
    held = now.character.caster.corruptions
    if rows := [Row(each.mutation or "A mutation", described(each)) for each in held]:
        yield Panel("corruption", "Corruption", RULE, str(len(rows)), rows=rows, folded=True)
