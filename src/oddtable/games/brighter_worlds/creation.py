"""Making characters and companions, and carrying on after a death."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from oddtable.engine.board import Store
from oddtable.engine.fields import Option, one_of
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.brighter_worlds.grimoires import inscribe
from oddtable.games.brighter_worlds.homebrew_shelves import CALLING_SHELF
from oddtable.games.brighter_worlds.inventory import settle
from oddtable.games.brighter_worlds.picks import Called, Own, action, stage
from oddtable.games.brighter_worlds.rolls import TRACK, Die, Volley
from oddtable.games.brighter_worlds.tables import CREATION, GEAR, callings
from oddtable.games.brighter_worlds.world import (
    ATTRIBUTES,
    Attribute,
    Calling,
    Creature,
    Item,
    Playing,
    World,
)
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.kit import stow

DONKEY, DONKEY_LOAD = "donkey", 4
FINDS: dict[Attribute, str] = {"strength": "Weapon", "dexterity": "Tool", "willpower": "Oddment"}
Name = Annotated[str, Label("Name")]


def build(
    play: Playing, name: str, calling: Calling, best: Attribute, worst: Attribute
) -> Creature:
    """A character with the kit that everyone gets, and their Calling's gear."""
    holder = None if play.viewer.gm else play.viewer.seat
    character = Creature(id=play.new_id("character"), name=name, holder=holder)
    character.coins, character.armor = CREATION.coins, calling.armor
    CALLING_SHELF.use(play.state, calling)
    character.callings = [calling.id]
    for attribute in ATTRIBUTES:
        die = _starting_die(attribute, best, worst)
        setattr(character, attribute, die)
        setattr(character, f"max_{attribute}", die)
    above_d4 = sum(TRACK.index(die) - 1 for die in (character.dexterity, character.willpower))
    character.grit = character.max_grit = 1 + above_d4
    play.state.characters[character.id] = character
    play.tell(f"{name} joins the party: {calling.name}, with {character.grit} Grit.")
    dice = ", ".join(f"{character.die(each)} {label}" for each, label in ATTRIBUTES.items())
    play.why(dice, "attribute.three")
    for id in CREATION.kit:
        stow(play, character, GEAR[id].item)
    for item in calling.gear:
        own = character.items[stow(play, character, replace(item, magic={})).id]
        for magic in item.magic.values():
            inscribe(play, own, magic)
    return character


def _starting_die(attribute: Attribute, best: Attribute, worst: Attribute) -> Die:
    return "d8" if attribute == best else "d4" if attribute == worst else "d6"


def _find(attribute: Attribute, item: int, adjective: int) -> tuple[str, str]:
    id = CREATION.items[attribute][item - 1]
    noun = GEAR[id].name.lower() if id in GEAR else id
    return id, f"{CREATION.adjectives[attribute][adjective - 1]} {noun}"


def _equip(play: Playing, character: Creature, finds: Iterable[tuple[str, str]]) -> None:
    for id, name in finds:
        if id == DONKEY:
            donkey: Store[Item] = Store(play.new_id("store"), name, "mount", DONKEY_LOAD)
            play.state.stores[donkey.id] = donkey
        else:
            stow(play, character, replace(GEAR[id].item, name=name))
    text = f"{len(character.items)} things carried, and only the bulky count: {character.bulk}"
    play.why(text, "inventory.untracked")
    settle(play, character)


@action("character.create", "Make a character")
def create(
    play: Playing,
    name: Name,
    calling: Called,
    best: Annotated[Attribute, Label("Your d8")] = "strength",
    worst: Annotated[Attribute, Label("Your d4", hint="The third is a d6")] = "willpower",
    advanced: Annotated[str, Label("A free Advanced Ability, if the GM agrees", rare=True)] = "",
) -> None:
    """A d4 in STR gives 4 Grit, a d6 gives 3 and a d8 gives 2. Your dice then find three items."""
    if best == worst:
        raise BadInput("The d8 and the d4 must go to different attributes.")
    dice = [read_damage(_starting_die(each, best, worst)) for each in ATTRIBUTES for _ in "ab"]
    character = build(play, name, calling, best, worst)
    character.advanced = [advanced] if advanced else []
    # Committed first, so that there is a sheet to put the question to.
    play.then(outfit, character, Volley(tuple(dice)))


@stage("character.outfit")
def outfit(play: Playing, character: Own, dice: Volley) -> None:
    faces = iter(play.roll("items", character, f"{character.name} rolls for items", dice).result)
    finds: dict[str, str] = {}
    card = []
    for attribute, label in FINDS.items():
        one, other = next(faces), next(faces)
        either = dict([_find(attribute, one, other), _find(attribute, other, one)])
        card.append(one_of(attribute, label, [Option(id, name) for id, name in either.items()]))
        finds |= either
    chosen = play.ask(Ask("choose", character, f"What does {character.name} bring?", tuple(card)))
    play.tell(f"{character.name} brings: {', '.join(finds[id] for id in chosen.values())}.")
    _equip(play, character, [(id, finds[id]) for id in chosen.values()])


@action("character.random", "Random character")
def at_random(play: Playing) -> None:
    """Ready to play."""
    _random(play)


def _random(play: Playing) -> Creature:
    whim, taken = play.whim("character"), {each.name for each in play.state.characters.values()}
    name = whim.choice([each for each in CREATION.names if each not in taken] or CREATION.names)
    best, worst = whim.sample(list(ATTRIBUTES), 2)
    character = build(play, name, whim.choice(list(callings(play.state).values())), best, worst)
    sides = {each: int(character.die(each)[1:]) for each in ATTRIBUTES}
    finds = [_find(each, whim.randint(1, n), whim.randint(1, n)) for each, n in sides.items()]
    _equip(play, character, finds)
    return character


@action("companion.add", "Add a hireling or a companion", rule="npc.default")
def add_companion(
    play: Playing,
    name: Name,
    kind: Annotated[Literal["hireling", "animal", "familiar"], Label("Kind")] = "hireling",
) -> None:
    """An NPC on the party's side. It tests morale, and does not meet Death."""
    grit, damage = (1, "d4") if kind == "familiar" else (3, "d6")
    companion = Creature(id=play.new_id("character"), name=name, role="hireling")
    companion.grit = companion.max_grit = grit
    companion.holder = None if play.viewer.gm else play.viewer.seat
    stow(play, companion, Item(name="Cudgel" if kind == "hireling" else "Bite", damage=damage))
    play.state.characters[companion.id] = companion
    play.tell(f"{name} comes along.", "npc.default")


def _departed(scope: picks.Anywhere) -> list[Creature]:
    own = picks.own_characters(scope)
    return [each for each in own if each.state == "departed" and not each.replaced]


def _companions(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.party if each.role == "hireling"]


@action("death.replace", "Carry on after a death", rule="death.replacement")
def carry_on(
    play: Playing,
    character: Annotated[Creature, Pick(_departed), Label("In place of")],
    companion: Annotated[Creature, Pick(_companions), Label("Take over")] | None = None,
) -> None:
    """As one of the party's companions, or else as a random newcomer."""
    heir = companion or _random(play)
    heir.role, heir.holder, character.replaced = "character", character.holder, True
    play.tell(f"{heir.name} takes {character.name}'s place.", "death.replacement")
