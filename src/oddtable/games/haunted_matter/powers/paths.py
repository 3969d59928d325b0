"""Which powers a character has, and which they may take."""

from collections.abc import Iterator

from msgspec.structs import asdict

from oddtable.errors import Breach
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import TIDYING, effect
from oddtable.games.haunted_matter.records.growth import Invention
from oddtable.games.haunted_matter.tables import POWERS, Invented, Power
from oddtable.games.haunted_matter.world import Character, World

MOST_POWERS = 6
ADEPT_TRAITS = {"mage": "mind", "shaman": "herbalism", "theurg": "will"}
PATHS, LIMITS = "power.paths", "power.supernatural-limits"


def own_powers(character: Character) -> list[Power]:
    """Those that count towards the limits: not what an item lends."""
    invented = character.growth.inventions.items()
    return [
        *(POWERS[id] for id in character.powers),
        *(Invented(id=id, **asdict(each)) for id, each in invented),
    ]


def powers_of(character: Character) -> list[Power]:
    lent = [POWERS[id] for id in character.all_powers if id not in character.powers]
    return [*own_powers(character), *lent]


def is_supernatural(character: Character) -> bool:
    return any(each.supernatural for each in own_powers(character))


def masteries(character: Character) -> int:
    return list(character.traits.values()).count(4)


def has_own(character: Character, power: Power) -> bool:
    return power.id in character.powers or power.id in character.growth.inventions


def gain(character: Character, power: Power) -> None:
    """One that is not the book's is copied to the sheet, and so travels with it."""
    if isinstance(power, Invented):
        fields = {name: value for name, value in asdict(power).items() if name != "id"}
        character.growth.inventions[power.id] = Invention(**fields)
    elif power.id not in character.powers:
        character.powers.append(power.id)


def forget(character: Character, power: Power) -> None:
    character.powers = [id for id in character.powers if id != power.id]
    character.growth.inventions.pop(power.id, None)
    if power.id in ADEPT_TRAITS:
        character.caster.adept = False  # the mastery goes with the power


@effect(PATHS).on(TIDYING)
def _drop_stances_of_lost_powers(now: Looking) -> None:
    """A rage or a guard ends with the power, as when the item that lent it is put away."""
    for character in now.world.characters.values():
        for rule in [*character.scene.stances]:
            id = rule.removeprefix("power.")
            if id != rule and id in POWERS and not character.has(id):
                del character.scene.stances[rule]


def unmet_needs(
    world: World, character: Character, power: Power, old: Power | None = None
) -> Iterator[Breach]:
    """What stands between a character and this power, whether at creation or later."""
    if power.needs and all(character.traits[each] < power.needs_level for each in power.needs):
        traits = " or ".join(power.needs)
        yield Breach(f"{power.name} needs level {power.needs_level} in {traits}.", power.rule)
    others = [e for e in world.characters.values() if e.state != "dead" and e is not character]
    if power.one_per_party and any(has_own(each, power) for each in others):
        yield Breach(f"Only one of the party can have {power.name}.", power.rule)
    kept = [each for each in own_powers(character) if each not in (power, old)]
    if power.supernatural and any(each.kind == power.kind for each in kept):
        yield Breach(f"Nobody has two {power.kind} supernatural powers.", LIMITS)


def learning_breaches(
    world: World, character: Character, power: Power, old: Power | None, *, natural: bool
) -> Iterator[Breach]:
    """Why they may not take it, in place of any `old` one, on the path that they have taken."""
    yield from unmet_needs(world, character, power, old)
    if len(own_powers(character)) - bool(old) >= MOST_POWERS:
        yield Breach(f"Nobody has more than {MOST_POWERS} powers.", PATHS)
    if power.supernatural and natural:
        yield Breach(
            f"{character.name} is on the natural path, unless the story changes it.", PATHS
        )
    if power.supernatural and masteries(character) > 1:
        yield Breach("A supernatural power allows only one trait at level 4.", LIMITS)
