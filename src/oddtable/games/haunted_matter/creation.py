"""Making a character, step by step or in one tap."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, get_args

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput, Breach, NotNow
from oddtable.games.haunted_matter.homebrew_shelves import GEAR_SHELF, powers_on_offer
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.picks import TRAITS, Allies, Living, Own, action
from oddtable.games.haunted_matter.powers.paths import (
    LIMITS,
    PATHS,
    gain,
    is_supernatural,
    own_powers,
    unmet_needs,
)
from oddtable.games.haunted_matter.tables import GEAR, LIVES, POWERS, Gear, Power, weapon_of
from oddtable.games.haunted_matter.things.catalogue import fresh, starting_gear
from oddtable.games.haunted_matter.words import GROUP_OF, Race, Training, spoken
from oddtable.games.haunted_matter.world import Character, Life, Playing, World

THREES, TWOS, TRAININGS = 2, 5, 2
NEVER_THREE_AT_FIRST = ("melee", "aim", "arcana", "nature")
TONGUES = {"dwarf": "Dwarven", "lobo": "Lobo", "elf": "Elven"}
Traits = Annotated[list[str], Pick(lambda _: TRAITS)]


def _starting_gear(scope: Scope[World]) -> list[Gear]:
    return starting_gear(GEAR_SHELF.choices(scope))


@action("character.create", "Make a character", rule="creation.identity")
def create(
    play: Playing,
    name: Annotated[str, Label("Name")],
    race: Annotated[Race, Label("Race")],
    threes: Annotated[Traits, Label("Traits at level 3", hint="Choose 2.")],
    twos: Annotated[Traits, Label("Traits at level 2", hint="Choose 5. A human may take a sixth.")],
    powers: Annotated[
        list[Power],
        Pick(powers_on_offer),
        Label("Power", hint="Choose 1. A human who took no sixth trait takes 2."),
    ],
    training: Annotated[list[Training], Label("Weapon specializations", hint="Choose 2.")],
    gear: Annotated[list[Gear] | None, Pick(_starting_gear), Label("Gear")] = None,
    language: Annotated[
        str, Label("Second language", hint=f"A human's choice, or {LIVES.languages[0]}")
    ] = "",
    life: Annotated[Values | None, Edit(Life)] = None,
) -> None:
    """Follow the book's steps. Its limits are checked, and the GM can allow anything."""
    if len({*threes, *twos}) < len(threes) + len(twos):
        raise BadInput("A trait can be chosen only once.")
    world = play.state
    character = Character(
        id=play.new_id("character"),
        name=name,
        race=race,
        holder=None if play.viewer.gm else play.viewer.seat,
        critical_dice=world.house_rules.critical_dice,
        most_critical_dice=world.house_rules.critical_dice,
        training=list(dict.fromkeys(training)),
        life=Life(**life or {}),
        zone=next(iter(world.zones), ""),
        approved=play.viewer.gm,
    )
    for power in powers:
        gain(character, power)
    character.traits |= dict.fromkeys(twos, 2) | dict.fromkeys(threes, 3)
    play.tell(
        f"{name}, {'an' if race == 'elf' else 'a'} {race}, joins the party.", "creation.identity"
    )
    play.forbid_all([*_breaches(world, character, threes, twos, gear or [])])
    _explain(play, character, threes, twos)
    tongue = TONGUES.get(race) or language or LIVES.languages[0]
    character.life.languages = character.life.languages or f"Common, {tongue}"
    play.why(f"Speaks {character.life.languages}", "creation.languages")
    play.why(f"Starts with {character.fate} fate point", "creation.fate-point")
    for each in gear or ():
        give(play, character, fresh(each))
    world.characters[character.id] = character


def _breaches(
    world: World, character: Character, threes: list[str], twos: list[str], gear: list[Gear]
) -> Iterator[Breach]:
    """Every limit that is broken, in the order of the book's steps."""
    human, powers, training = character.race == "human", own_powers(character), character.training
    rule = "creation.traits"
    if len(threes) != THREES:
        yield Breach(f"Choose {THREES} traits at level 3, not {len(threes)}.", rule)
    if barred := [spoken(trait) for trait in threes if trait in NEVER_THREE_AT_FIRST]:
        yield Breach(f"Nobody starts with level 3 in {listed(barred)}.", rule)
    if not TWOS <= len(twos) <= TWOS + human:
        yield Breach(f"Choose {TWOS} traits at level 2, not {len(twos)}.", rule)
    rule = "creation.power-weapons"
    if human and len(powers) != (2 if len(twos) == TWOS else 1):
        yield Breach("A human takes a second power or a sixth trait at level 2.", "race.human")
    if not human and len(powers) != 1:
        yield Breach(f"Choose 1 power, not {len(powers)}.", rule)
    yield from dict.fromkeys(e for power in powers for e in unmet_needs(world, character, power))
    if len(training) != TRAININGS:
        yield Breach(f"Choose {TRAININGS} weapon specializations, not {len(training)}.", rule)
    if sum(each.item.half_slots for each in gear) > 2 * character.slots:
        yield Breach(f"That gear fills more than {character.slots} slots.", "creation.equipment")


def _explain(play: Playing, character: Character, threes: list[str], twos: list[str]) -> None:
    levels = f"3 in {listed([*map(spoken, threes)])}; 2 in {listed([*map(spoken, twos)])}"
    play.why(levels, "creation.traits")
    if character.race == "human":
        extra = "power" if len(twos) == TWOS else "trait at 2"
        play.why(f"Adaptable: one more {extra}", "race.human")
    powers = listed([each.name for each in own_powers(character)])
    training = listed([*map(spoken, character.training)])
    play.why(f"Has {powers}; trained in {training}", "creation.power-weapons")
    if is_supernatural(character):
        play.why("On the supernatural path: one trait at 4, and no Dramaturgy", LIMITS, PATHS)


@action("character.random", "Make a random character", rule="creation.identity")
def create_random(play: Playing, name: Annotated[str, Label("Name", hint="Optional")] = "") -> None:
    """Ready to play, with a past and a pack."""
    whim, world = play.whim("character"), play.state
    race: Race = whim.choice(get_args(Race))
    taken = {each.name for each in world.characters.values()}
    names = [each for each in LIVES.names[race] if each not in taken] or LIVES.names[race]
    arms = [each for each in starting_gear() if weapon_of(each.item).training]
    close = whim.choice([each for each in arms if weapon_of(each.item).reach == "melee"])
    far = whim.choice([each for each in arms if weapon_of(each.item).reach != "melee"])
    others = whim.sample([each for each in GROUP_OF if each not in NEVER_THREE_AT_FIRST], 6)
    held = {id for each in world.characters.values() for id in each.powers}
    natural = [each for each in POWERS.values() if not each.supernatural]
    power = whim.choice([each for each in natural if not (each.one_per_party and each.id in held)])
    kit = [whim.choice(("light-armor", "medium-armor")), "large-ration"]
    create(
        play,
        name or whim.choice(names),
        race,
        threes=others[:THREES],
        twos=["melee", "aim", *others[THREES:]][: TWOS + (race == "human")],
        powers=[power],
        training=[each for arm in (close, far) if (each := weapon_of(arm.item).training)],
        gear=[close, far, *(GEAR[id] for id in kit)],
        language=whim.choice(LIVES.languages),
        life=_random_life(whim),
    )
    next(reversed(world.characters.values())).approved = True


def _random_life(whim: Random) -> Values:
    lists = {
        "occupation": LIVES.occupations,
        "origin": LIVES.origins,
        "looks": LIVES.looks,
        "values": LIVES.values,
        "ambitions": LIVES.ambitions,
        "bonds": LIVES.bonds,
        "secret": LIVES.secrets,
        "tie": LIVES.ties,
        "question": LIVES.questions,
    }
    return {"age": str(whim.randint(19, 55))} | {key: whim.choice(lists[key]) for key in lists}


@action("character.approve", who="gm", rule="creation.equipment")
def approve(play: Playing, character: Living) -> None:
    """Accept a new character's gear and powers. To refuse something, edit the sheet."""
    character.approved = True
    play.tell(f"The GM approves {character.name}'s gear and powers.", "creation.equipment")


@action("character.question", "Put your question to the party", rule="creation.party-question")
def put_question(
    play: Playing,
    character: Own,
    others: Annotated[Allies, Label("Who answers", hint="Choose 2.")],
    question: Annotated[
        str, Label("The question", hint="Blank: the one on your sheet", prose=True)
    ] = "",
) -> None:
    """Two others answer a question about your past, neither seeing what the other wrote."""
    rule, question = "creation.party-question", question or character.life.question
    if not question:
        raise NotNow("Write the question first.")
    others = list({each.id: each for each in others}.values())
    if len(others) != 2:
        play.forbid("Two other players answer it.", rule)
    answer = Field("answer", "Your answer", "prose", "")
    title = f"{character.name} asks: {question}"
    answers = play.ask_each([Ask("answer", each, title, (answer,), rule) for each in others])
    said = [
        f"{each.name}: {given['answer'] or '(silence)'}"
        for each, given in zip(others, answers, strict=True)
    ]
    character.life.question, character.life.answers = question, "\n".join(said)[:10_000]
    play.tell(title, rule)
    for text in said:
        play.tell(text)
