"""What development points buy, apart from powers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, get_args

from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import Breach, NotNow
from oddtable.games.haunted_matter.contexts import Affliction
from oddtable.games.haunted_matter.growth.points import buy, price
from oddtable.games.haunted_matter.growth.traits import HIGHEST, level_breaches
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.moments import AVERTING, bearing, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import TRAITS, Own, TraitName, action
from oddtable.games.haunted_matter.words import Status, Training, spoken, titled
from oddtable.games.haunted_matter.world import Character, Creature, Item, Playing, World

TRAIT_COSTS = {1: 2, 2: 4, 3: 6, 4: 10}
TRAINING_COST, LANGUAGE_COST, IMMUNITY_COST, ARCANA_COST = 4, 4, 10, 10
IMMUNITY = "advance.status-immunity"
LONGEST_LINE = 120


def _raisable(scope: Scope[World]) -> Iterator[TraitName]:
    character = scope.chosen.get("character")
    for trait in TRAITS:
        if character and (level := character.traits[trait.id] + 1) <= HIGHEST:
            cost = price(scope.state, TRAIT_COSTS[level])
            yield TraitName(trait.id, f"{trait.name} {level}, for {cost}", trait.group)


@action("advance.trait", "Raise a trait", rule="advance.trait")
def raise_trait(
    play: Playing, character: Own, trait: Annotated[str, Pick(_raisable), Label("Next level")]
) -> None:
    """One level at a time, for 2, 4, 6 and 10 development points."""
    level = character.traits[trait] + 1
    what, breaches = f"{spoken(trait)} {level}", level_breaches(character, trait, level)
    if buy(play, character, what, TRAIT_COSTS[level], "advance.trait", breaches):
        character.traits[trait] = level


def untrained(character: Character) -> list[Training]:
    return [each for each in get_args(Training) if each not in character.training]


@dataclass
class _Kind:
    id: Training
    name: str


def _untrained(scope: Scope[World]) -> Iterator[_Kind]:
    if character := scope.chosen.get("character"):
        yield from (_Kind(each, titled(each)) for each in untrained(character))


@action("advance.weapon-specialization", rule="advance.weapon-specialization")
def train(
    play: Playing, character: Own, kind: Annotated[_Kind, Pick(_untrained), Label("Weapons")]
) -> None:
    """Training in one more kind of weapon."""
    what = f"training in {spoken(kind.id)}"
    if buy(play, character, what, TRAINING_COST, "advance.weapon-specialization"):
        character.training.append(kind.id)


@action("advance.language", rule="advance.language")
def learn_language(
    play: Playing, character: Own, language: Annotated[str, Label("Language")]
) -> None:
    """It joins the languages on your sheet."""
    known = [each.strip() for each in character.life.languages.split(",") if each.strip()]
    if language.casefold() in map(str.casefold, known):
        raise NotNow(f"{character.name} speaks {language} already.")
    if len(languages := ", ".join([*known, language])) > LONGEST_LINE:
        raise NotNow("The sheet's list of languages is full. Shorten it first.")
    if buy(play, character, f"a language, {language},", LANGUAGE_COST, "advance.language"):
        character.life.languages = languages


@action(IMMUNITY, rule=IMMUNITY)
def become_immune(
    play: Playing, character: Own, status: Annotated[Status, Label("Status")]
) -> None:
    """It lifts if you have it now, and never lands again. This can be bought only once."""
    immunities = character.growth.immunities
    if status in immunities:
        raise NotNow(f"{character.name} is immune to that already.")
    once = [Breach("An immunity can be bought only once.", IMMUNITY)] if immunities else []
    if buy(play, character, f"immunity to being {spoken(status)}", IMMUNITY_COST, IMMUNITY, once):
        immunities.append(status)
        character.statuses = [each for each in character.statuses if each != status]


@bearing(Need.MARVELS, IMMUNITY)
def _immunities(world: World, creature: Creature, weapon: Item | None) -> Iterator[str]:
    if isinstance(creature, Character) and creature.growth.immunities:
        yield IMMUNITY


@effect(IMMUNITY).on(AVERTING)
def _immune(coming: Affliction) -> Iterator[Line]:
    victim = coming.victim
    if isinstance(victim, Character) and coming.what in victim.growth.immunities:
        yield Line(f"{victim.name} is immune to being {spoken(coming.what)}.", (IMMUNITY,))


@action("advance.personal-arcana", rule="advance.personal-arcana")
def attune(
    play: Playing,
    character: Own,
    name: Annotated[str, Label("Name")],
    text: Annotated[str, Label("What it does", prose=True)] = "",
) -> None:
    """An arcana of your own design, if the GM agrees. Edit the item to give it numbers."""
    rule, asking = "advance.personal-arcana", f"May {character.name} have {name}? {text}".strip()
    if buy(play, character, f"an arcana, {name},", ARCANA_COST, rule, approval=asking):
        give(play, character, Item(name, arcana=True, detail=text))
