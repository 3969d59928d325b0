"""What the GM deals out: the costs of a roll, and harm from the world."""

from typing import Annotated, Literal

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import averted, curable, impose, land_status, lift
from oddtable.games.haunted_matter.contexts import Affliction, Happening
from oddtable.games.haunted_matter.critical import critical_roll, lose_critical_die
from oddtable.games.haunted_matter.fatigue import Amount, tire
from oddtable.games.haunted_matter.harm import exert, hazard, heal, unavoidable
from oddtable.games.haunted_matter.moments import first
from oddtable.games.haunted_matter.picks import Anyone, Living, Own, Target, action
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.sustained import unseat
from oddtable.games.haunted_matter.words import (
    ConditionName,
    DamageType,
    Status,
    StatusGroup,
    saying,
    spoken,
)
from oddtable.games.haunted_matter.world import Mortal, Playing

Cost = Literal["splinter", "fatigue", "physical-status", "mental-status", "damage", "nothing"]
USUAL_DAMAGE = 2
FALLING: Moment[Happening, Line] = Moment("why a fall of so many stories does no harm")
What = Annotated[str, Label("What is it?")]


@action("consequence", "Give a consequence", who="gm", rule="splinter.as-cost")
def consequence(
    play: Playing,
    character: Living,
    cost: Annotated[Cost, Label("Cost")],
    fatigue: Annotated[int, Label("If fatigue, how much", 1, 20, "More in harsh going")] = 1,
) -> None:
    """The price of a partial success or a failure."""
    if last := character.last:
        if last.cost_open and last.outcome == "partial" and cost in ("splinter", "fatigue"):
            play.why("The usual price of a partial success", "move.partial-default-cost")
        last.cost_open = False
    match cost:
        case "splinter":
            splinter(play, character, "splinter.as-cost")
        case "fatigue":
            tire(play, character, fatigue, "as the price", "fatigue.sources")
        case "physical-status" | "mental-status":
            play.then(land_status, character, "mental" if cost == "mental-status" else "physical")
        case "damage":
            hazard(play, character, USUAL_DAMAGE, "roll.outcome")
        case "nothing":
            play.tell(f"{character.name} gets away with it.", "roll.free-partial")


@action("roll.extra", rule="roll.main-die")
def take_extra(play: Playing, character: Own, what: What = "") -> None:
    """A main die of 6 gives something extra for free, and a 5 for 1 fatigue."""
    last = character.last
    if not (last and last.extra_open and last.main >= 5):
        raise NotNow(f"{character.name}'s main die offers nothing extra.")
    last.extra_open = False
    play.tell(f"{character.name} does something extra{saying(what)}", "roll.main-die")
    tire(play, character, 6 - last.main, "for it", "roll.main-die")


@action("roll.enemy-extra", who="gm", rule="roll.main-die")
def enemy_extra(play: Playing, character: Own, foe: Target, what: What = "") -> None:
    """A main die of 1 gives an enemy something extra for free, and a 2 for 1 HP."""
    last = character.last
    if not (last and last.extra_open and last.main <= 2):
        raise NotNow("That main die offers the enemy nothing.")
    last.extra_open = False
    play.tell(f"{foe.name} does something extra{saying(what)}", "roll.main-die")
    if last.main == 2:
        exert(play, foe, 1, "for it", "roll.main-die")


@action("fatigue.add", "Give fatigue", who="gm", rule="fatigue.sources")
def add_fatigue(play: Playing, creature: Anyone, amount: Amount = 1) -> None:
    """For exertion or hardship. A foe takes damage instead."""
    exert(play, creature, amount, "from exertion", "fatigue.sources")


@action("damage", "Deal damage", who="gm", rule="damage.types")
def deal_damage(
    play: Playing,
    creature: Anyone,
    amount: Annotated[int, Label("Damage for each die", 1, 999)] = USUAL_DAMAGE,
    dice: Annotated[int, Label("Dice", 1, 12)] = 1,
    type: Annotated[DamageType | Literal["unavoidable"], Label("Type")] = "physical",
) -> None:
    """Armor, resistances, scars and critical damage all apply themselves."""
    if type == "unavoidable":
        unavoidable(play, creature, amount * dice, "from the GM", "")
    else:
        play.tell(f"{creature.name} is hit by {type} damage.", "damage.types", to=creature.audience)
        hazard(play, creature, amount, "", type, dice)


@action("heal", "Heal", who="gm")
def restore(play: Playing, creature: Anyone, amount: Amount = 1) -> None:
    """Give HP back, up to the maximum."""
    assert isinstance(creature, Mortal)
    heal(play, creature, amount)


@action("fall", "Fall", who="gm", rule="damage.fall-height")
def fall(
    play: Playing,
    character: Living,
    stories: Annotated[int, Label("Stories, rounded up", hint="0 is a fall from a mount")] = 1,
) -> None:
    """One story gives a status, two or three also cost a critical die, and four may kill."""
    rule = "damage.fall-height" if stories else "damage.fall-mount"
    play.tell(f"{character.name} falls.", rule)
    character.sustains = "nothing"
    if not stories:
        unseat(play, character)
    elif spared := first(FALLING, character, Happening(play, character, stories)):
        play.tell(spared.text, *spared.rules)
    elif stories < 4:
        play.then(land_status, character)
        if stories > 1:
            lose_critical_die(play, character, rule)
    else:
        play.then(critical_roll, character, (Modifier(Stat.DICE, -1, "a long fall", rule),), True)


@action("status.add", "Give a status", who="gm", rule="status.random")
def add_status(
    play: Playing, creature: Anyone, status: Annotated[StatusGroup | Status, Label("Status")]
) -> None:
    """Name one, or name a group to roll on. A foe takes damage instead."""
    if status == "physical" or status == "mental":
        play.then(land_status, creature, status)
    else:
        play.then(land_status, creature, status=status)


@action("status.remove", "Remove a status", who="gm", rule="status.duration")
def remove_status(
    play: Playing, character: Living, status: Annotated[Status, Label("Status")]
) -> None:
    """Rest alone never does: it takes treatment."""
    if status not in character.statuses:
        raise NotNow(f"{character.name} is not {spoken(status)}.")
    if status not in curable(play.state, character):
        play.forbid(f"A lasting effect keeps {character.name} {spoken(status)}.")
    character.statuses.remove(status)
    play.tell(f"{character.name} is no longer {spoken(status)}.", "status.duration")


@action("condition.add", "Give a condition", who="gm")
def add_condition(
    play: Playing,
    creature: Anyone,
    condition: Annotated[ConditionName, Label("Condition")],
    by: Annotated[Anyone | None, Label("Caused by", hint="Whom they fear, or may resist")] = None,
    turns: Annotated[int, Label("Turns", hint="0 is the usual", rare=True)] = 0,
) -> None:
    """It runs out, hurts and hinders by itself."""
    by = by if by and by.standing else None
    if not averted(Affliction(play, creature, condition, by)):
        impose(play, creature, condition, None if condition.startswith("grappl") else by, turns)


@action("condition.remove", "Remove a condition", who="gm")
def remove_condition(
    play: Playing, creature: Anyone, condition: Annotated[ConditionName, Label("Condition")]
) -> None:
    """At once, and at no cost."""
    if condition not in creature.conditions:
        raise NotNow(f"{creature.name} is not {condition}.")
    lift(play, creature, condition)
