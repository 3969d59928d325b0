"""What the GM may inflict: damage, hazards, conditions, Wounds and other penalties."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.time import relieve
from oddtable.games.guard_and_control.blow import Swing, Volley
from oddtable.games.guard_and_control.harm import damage_ability, panic, roll_d6s
from oddtable.games.guard_and_control.hits import OffGuard, land
from oddtable.games.guard_and_control.morale import check_morale
from oddtable.games.guard_and_control.picks import IN_FIGHT, Actor, Living, Own, Seen, action
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.turns import is_stunned
from oddtable.games.guard_and_control.vitals import add_fatigue, deprive, kill, settle
from oddtable.games.guard_and_control.world import (
    Ability,
    Burden,
    Condition,
    Hindrance,
    Playing,
    World,
)

Hazard = Literal[
    "fire", "on-fire", "lava", "acid", "drowning", "freezing-water", "lightning", "falling", "rocks"
]
BEFALLS = {
    "fire": "is burned",
    "on-fire": "catches fire",
    "acid": "is splashed with acid",
    "drowning": "is drowning",
    "freezing-water": "is in freezing water",
    "lightning": "is struck by lightning",
    "falling": "falls",
    "rocks": "is hit by falling rocks",
}


@action("damage", "Deal damage", who="gm", rule="damage.direct")
def damage(
    play: Playing,
    creature: Seen,
    amount: Annotated[str, Label("Damage", hint="A number, or dice such as d6")] = "d6",
    ability: Annotated[Ability | None, Label("Direct to", hint="Past Armor and Guard")] = None,
    save: Annotated[Ability | None, Label("Avoided by a save with")] = None,
    off_guard: OffGuard = False,
) -> None:
    """Through Armor and Guard as an attack, or direct to an ability, as poison is."""
    volley = Volley((Swing("", "", str(read_damage(amount))),))
    if save and make_save(play, creature, save, "to avoid harm", "damage.direct"):
        return
    title = f"Damage to {creature.name}"
    rolled = max(play.roll("damage", None, title, volley).result)
    if ability:
        damage_ability(play, creature, ability, rolled)
    else:
        play.tell(f"{title}: {rolled}.")
        land(play, creature, rolled, off_guard=off_guard)
    play.then(check_morale)


@action("hazard", "Inflict a hazard", who="gm", rule="damage.environment")
def hazard(
    play: Playing,
    creature: Seen,
    hazard: Hazard = "fire",
    storeys: Annotated[int, Label("Storeys, for a fall", 1, 20)] = 1,
    ability: Annotated[
        Literal["strength", "dexterity"], Label("A fall or rocks hurt")
    ] = "strength",
) -> None:
    """Fire, water, falls and the like deal d6s straight to an ability."""
    has_own_rule = hazard in ("on-fire", "lava", "freezing-water", "falling")
    rule = f"damage.{hazard if has_own_rule else 'environment'}"
    play.then(check_morale)
    if hazard == "lava":
        kill(play, creature, rule, "in the lava")
        return
    play.tell(f"{creature.name} {BEFALLS[hazard]}.", rule)
    if hazard == "on-fire":
        creature.conditions["on fire"] = Condition(
            id="on fire", name="On fire", rule=rule, effect="burning"
        )
    if hazard == "freezing-water":
        creature.guard = 0
        play.tell(f"The cold leaves {creature.name} no Guard.", rule)
    count = {"lightning": 3, "rocks": 3, "falling": storeys}.get(hazard, 1)
    amount = roll_d6s(play, creature, f"{creature.name}: {hazard.replace('-', ' ')}", count)
    damage_ability(
        play, creature, ability if hazard in ("falling", "rocks") else "strength", amount, rule
    )


@action("penalty", "Impose Fatigue, Deprivation or Panic", who="gm", rule="referee.penalties")
def penalty(
    play: Playing,
    character: Living,
    kind: Literal["fatigue", "deprived", "panic"] = "fatigue",
    cause: Annotated[str, Label("Because of")] = "hardship",
) -> None:
    """For an unmet need, an enemy's power, or anything that no rule covers."""
    if kind == "fatigue" and not character.is_pc:
        raise NotNow(f"{character.name} is a hireling, and takes no Fatigue.")
    cause = cause or "hardship"
    play.why("The GM imposes a penalty", "referee.penalties")
    if kind == "fatigue":
        add_fatigue(play, character, f"from {cause}", "")
    elif kind == "deprived":
        deprive(play, character, cause)
    else:
        panic(play, character)


def _causes(scope: Scope[World]) -> list[Burden]:
    character = scope.chosen.get("character")
    return [Burden(id=each, name=each) for each in character.deprived] if character else []


@action("deprived.end", "End a deprivation", who="gm", rule="deprived.gain")
def meet_need(play: Playing, character: Living, cause: Annotated[str, Pick(_causes)]) -> None:
    """The need has been met."""
    relieve(play, character, cause, "deprived.gain")


@action("burden.add", "Add a Wound or other burden", who="gm", rule="wound.gain")
def add_burden(
    play: Playing,
    character: Living,
    name: Annotated[str, Label("Name")] = "Wound",
    wound: Annotated[bool, Label("It is a Wound, not Spellburn or the like")] = True,
    hinders: Annotated[Ability | None, Label("Major: −1 to saves with")] = None,
    permanent: bool = False,
) -> None:
    """It fills a slot until it is healed."""
    id, name = play.new_id("burden"), name or "Wound"
    character.burdens[id] = Burden(
        id=id, name=name, wound=wound, hinders=hinders, permanent=permanent
    )
    rule = "wound.gain" if wound else "inventory.other-burdens"
    play.tell(f"{name} fills one of {character.name}'s slots.", rule)
    settle(play, character)


@action("condition.add", "Impose a condition", who="gm", rule="condition.custom")
def add_condition(
    play: Playing,
    creature: Seen,
    name: Annotated[str, Label("Condition", hint="Blinded, deafened, entangled…")],
    effect: Annotated[Hindrance, Label("It acts as")] = "story",
    brief: Annotated[bool, Label("It ends with their next turn")] = False,
) -> None:
    """Whatever a monster or a place does to someone."""
    id, rule = name.lower(), "condition.custom"
    creature.conditions[id] = Condition(
        id=id, name=name, rule=rule, effect=effect, since=play.action * brief
    )
    play.tell(f"{creature.name}: {name}.", rule)


def _conditions(scope: Scope[World]) -> list[Condition]:
    creature = scope.chosen.get("creature")
    return list(creature.conditions.values()) if creature else []


@action("condition.remove", "End a condition", rule="condition.custom")
def remove_condition(
    play: Playing, creature: Actor, condition: Annotated[Condition, Pick(_conditions)]
) -> None:
    """When the story says that it is over."""
    del creature.conditions[condition.id]
    play.tell(f"{creature.name} is no longer {condition.id}.")


@action("condition.defy", "Act although stunned", when=IN_FIGHT, rule="condition.agony")
def defy(play: Playing, character: Own, price: Literal["agony", "enervation"] = "agony") -> None:
    """Two optional rules: take d6 damage, or give up 1 max Guard, to act this round."""
    world, rule = play.state, f"condition.{price}"
    if not (world.fight and is_stunned(world, character)):
        raise NotNow(f"{character.name} is not stunned.")
    if not getattr(world.house_rules, price):
        play.forbid(f"This table does not use {price.capitalize()}.", rule)
    world.fight.defiant.append(character.id)
    if price == "agony":
        rolled = roll_d6s(play, character, f"{character.name}'s agony")
        play.tell(f"{character.name} takes {rolled} damage to act this round.", rule)
        land(play, character, rolled, pierced=True)
        return
    if not character.max_guard:
        raise NotNow(f"{character.name} has no max Guard to give.")
    character.max_guard -= 1
    play.tell(f"{character.name} gives up 1 max Guard to act this round.", rule)
    settle(play, character)
