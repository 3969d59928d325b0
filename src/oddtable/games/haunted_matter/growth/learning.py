"""Buying, swapping, inventing and deepening powers."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import asdict

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import Breach, NotNow
from oddtable.games.haunted_matter.growth.points import buy, gm_agrees
from oddtable.games.haunted_matter.homebrew_shelves import powers_on_offer
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.powers.paths import (
    ADEPT_TRAITS,
    LIMITS,
    PATHS,
    forget,
    gain,
    has_own,
    is_supernatural,
    learning_breaches,
    own_powers,
)
from oddtable.games.haunted_matter.records.growth import Invention, PowerKind
from oddtable.games.haunted_matter.tables import POWERS, Invented, Power
from oddtable.games.haunted_matter.world import Character, Playing, World

POWER_COST, MAJOR_COST, SWAP_COST, ADEPT_COST = 6, 8, 4, 8
RULE, CUSTOM = "advance.power", "power.custom"


def _unknown(scope: Scope[World]) -> list[Power]:
    character = scope.chosen.get("character")
    return [each for each in powers_on_offer(scope) if character and not has_own(character, each)]


def _known(scope: Scope[World]) -> list[Power]:
    character = scope.chosen.get("character")
    return own_powers(character) if character else []


Replaced = Annotated[
    Power | None, Pick(_known), Label("In place of", hint="A swap costs 4, and needs a reason.")
]
Reason = Annotated[
    str, Label("The reason in the story", hint="For a swap, or a supernatural power")
]


def _acquire(
    play: Playing, character: Character, power: Power, old: Power | None, why: str
) -> bool:
    instead = f" in place of {old.name}" if old else ""
    asking = f"May {character.name} take {power.name}{instead}? {why}".strip()
    approval = asking if old or power.supernatural or isinstance(power, Invented) else ""
    cost = SWAP_COST if old else MAJOR_COST if power.kind == "major" else POWER_COST
    natural = bool(own_powers(character)) and not is_supernatural(character)
    breaches = learning_breaches(play.state, character, power, old, natural=natural)
    if not buy(play, character, power.name + instead, cost, RULE, breaches, approval):
        return False
    if old:
        forget(character, old)
    if why:
        play.why(why)
    if power.supernatural:
        play.why("On the supernatural path: one trait at 4, and no Dramaturgy", LIMITS, PATHS)
    return True


@action("advance.power", "Learn or swap a power", rule=RULE)
def learn(
    play: Playing,
    character: Own,
    power: Annotated[Power, Pick(_unknown), Label("Power")],
    replaces: Replaced = None,
    reason: Reason = "",
) -> None:
    """For 6 development points, or 8 for a major supernatural one."""
    if _acquire(play, character, power, replaces, reason):
        gain(character, power)


@action("power.invent", "Invent a power", rule=CUSTOM)
def invent(
    play: Playing,
    character: Own,
    name: Annotated[str, Label("Name")],
    text: Annotated[str, Label("What it does", prose=True)],
    kind: Annotated[PowerKind, Label("Kind")] = "non-combat",
    cost: Annotated[int, Label("Fatigue for each use", 0, 6)] = 1,
    rises: Annotated[bool, Label("Each further use in a scene costs 1 more")] = False,
    takes_action: Annotated[bool, Label("It takes the turn's action")] = False,
    replaces: Replaced = None,
    free: Annotated[bool, Label("It costs no points", hint="A new character's, or a gift")] = False,
) -> None:
    """Design it with the GM. It is bought like any other power of its kind."""
    if any(each.name.casefold() == name.casefold() for each in own_powers(character)):
        raise NotNow(f"{character.name} has a power called {name} already.")
    invention = Invention(name, kind, text, cost, int(rises), takes_action)
    power = Invented(id=play.new_id("power"), **asdict(invention))
    terms = f"{power.group}, {cost} fatigue: {text}"
    if free:
        if not gm_agrees(play, f"May {character.name} have {name} for nothing? {terms}", CUSTOM):
            return
        play.forbid_all([*learning_breaches(play.state, character, power, replaces, natural=False)])
        if replaces:
            forget(character, replaces)
        play.why(terms)
    elif not _acquire(play, character, power, replaces, terms):
        return
    character.growth.inventions[power.id] = invention
    play.tell(f"{character.name} has a power of their own: {name}.", CUSTOM)


def deepenable(character: Character) -> Iterator[Power]:
    if not character.caster.adept:
        yield from (POWERS[id] for id in character.powers if id in ADEPT_TRAITS)


@action("advance.adept", rule=RULE)
def deepen(play: Playing, character: Own) -> None:
    """What a Mage, Shaman or Theurg gets from a main die of 5 comes on a 4 as well."""
    if not (power := next(deepenable(character), None)):
        raise NotNow(f"{character.name} has no casting power left to deepen.")
    trait = ADEPT_TRAITS[power.id]
    ready = character.traits[trait] >= 3
    unready = [] if ready else [Breach(f"That takes {trait} at level 3.", power.rule)]
    if buy(play, character, f"mastery as a {power.name}", ADEPT_COST, power.rule, unready):
        character.caster.adept = True
