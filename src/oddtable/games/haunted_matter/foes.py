"""Making foes, and the traits that change how they fight."""

from copy import deepcopy
from typing import Annotated, Literal

from oddtable.engine.audience import GM
from oddtable.engine.explanation import count
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.fight import spread_fear
from oddtable.games.haunted_matter.harm import foe_falls, heal
from oddtable.games.haunted_matter.moments import FOE_ATTACKED, FOE_LIMITS, Happening, Stat, effect
from oddtable.games.haunted_matter.picks import AnyFoe, Place, action
from oddtable.games.haunted_matter.tables import BESTIARY, TIERS, Beast
from oddtable.games.haunted_matter.words import ConditionName, StatusGroup, TierName
from oddtable.games.haunted_matter.world import Foe, FoePower, Playing, World, Zone

TRAITS = {"swift": "Two moves", "feeding": "Heals 1 HP for every 2 dice of its attack"}
Hidden = Annotated[bool, Label("Hidden from the players")]

effect("enemy.traits/swift").gives(FOE_LIMITS, Stat.MOVES, 1, "It has two moves")


@effect("enemy.traits/feeding").on(FOE_ATTACKED)
def _feed(attack: Happening) -> None:
    assert isinstance(attack.creature, Foe)
    if attack.amount >= 2 and 0 < attack.creature.hp < attack.creature.max_hp:
        heal(attack.play, attack.creature, attack.amount // 2, "enemy.traits")


def enter(play: Playing, foe: Foe, zone: Zone | None = None, rule: str = "") -> None:
    world = play.state
    foe.id, foe.zone = play.new_id("foe"), zone.id if zone else next(reversed(world.zones), "")
    world.foes[foe.id] = foe
    if foe.hidden:
        play.tell(f"{foe.name} waits, hidden.", rule, to=GM)
    else:
        _appear(play, foe, rule)


def _appear(play: Playing, foe: Foe, rule: str = "") -> None:
    _number(play.state, foe)
    play.tell(f"{foe.name} appears.")
    play.why(f"A {foe.tier} enemy with {foe.hp} HP", rule, to=GM)
    spread_fear(play)


def _number(world: World, foe: Foe) -> None:
    """Numbered as it appears, so that a gap in the numbers betrays no hidden foe."""
    taken = {each.name for each in world.foes.values() if each is not foe and not each.hidden}
    name, number = foe.name, 1
    while foe.name in taken:
        number += 1
        foe.name = f"{name[:115]} {number}"


@action("foe.add", "Add a foe", who="gm", rule="damage.class-cap")
def add(
    play: Playing,
    tier: Annotated[TierName, Label("Tier")],
    name: Annotated[str, Label("Name")] = "",
    zone: Place | None = None,
    hidden: Hidden = False,
) -> None:
    """With the usual HP for its tier and no armor. Edit it afterwards if you like."""
    hp = TIERS[tier].hp
    enter(
        play,
        Foe(name=name or f"{tier.capitalize()} foe", tier=tier, hp=hp, max_hp=hp, hidden=hidden),
        zone,
    )


@action("foe.summon", "Add a foe from the bestiary", who="gm")
def from_bestiary(
    play: Playing,
    beast: Annotated[Beast, Pick(lambda _: BESTIARY.values()), Label("Foe")],
    zone: Place | None = None,
    hidden: Hidden = False,
) -> None:
    """Ready to fight, with its traits and powers."""
    foe = deepcopy(beast.foe)
    foe.hidden = hidden
    enter(play, foe, zone, beast.rule)


@action("foe.write", "Write a foe in full", who="gm")
def write(play: Playing, details: Annotated[Values, Edit(Foe)], zone: Place | None = None) -> None:
    """It stays hidden until you reveal it. Add its traits and powers afterwards."""
    if not details.get("name"):
        raise BadInput("The foe needs a name.")
    hp = details.get("hp") or details.get("max_hp") or TIERS[details.get("tier", "regular")].hp
    whole = max(hp, details.get("max_hp", 0))
    enter(play, Foe(**{"hidden": True, **details, "hp": hp, "max_hp": whole}), zone)


@action("foe.edit", "Edit a foe", who="gm")
def edit(play: Playing, foe: AnyFoe, details: Annotated[Values, Edit(Foe, "foe")]) -> None:
    """Change any of its numbers."""
    was_hidden = foe.hidden
    changed = apply_edits(foe, details) or ["nothing"]
    foe.max_hp = max(foe.max_hp, foe.hp) if "max_hp" not in details else foe.max_hp
    play.tell(f"{foe.name} is edited: {', '.join(changed)}.", "table.gm-final-word", to=GM)
    if was_hidden and not foe.hidden:
        _appear(play, foe)
    if not foe.hp:
        play.then(foe_falls, foe)


@action("foe.reveal", "Reveal a foe", who="gm")
def reveal(
    play: Playing,
    foe: Annotated[Foe, Pick(lambda scope: [f for f in scope.state.foes.values() if f.hidden])],
) -> None:
    """The players see it, but not its numbers."""
    foe.hidden = False
    _appear(play, foe)


@action("foe.remove", "Remove a foe", who="gm")
def remove(play: Playing, foe: AnyFoe) -> None:
    """As if it had never been there."""
    del play.state.foes[foe.id]
    play.tell(f"{foe.name} is gone.", to=foe.audience)


def _at_most(foe: Foe, most: int, what: str) -> str:
    return f"A {foe.tier} enemy has " + (
        f"{count(most, what)} at most." if most else f"no {what}s."
    )


@action("foe.trait", "Give a foe a trait", who="gm", rule="enemy.traits")
def add_trait(
    play: Playing,
    foe: AnyFoe,
    trait: Annotated[
        Literal["swift", "feeding", "other"],
        Label(
            "Trait", hint="Swift: two moves. Feeding: heals 1 HP for every 2 dice it attacks with."
        ),
    ],
    text: Annotated[str, Label("If other, what?")] = "",
) -> None:
    """Something that is always true of it. A strong foe may have one, and a powerful foe two."""
    if trait == "other" and not text:
        raise BadInput("Say what the trait is.")
    if len(foe.traits) >= (most := TIERS[foe.tier].traits):
        play.forbid(_at_most(foe, most, "trait"), "enemy.traits")
    foe.traits = list(dict.fromkeys([*foe.traits, text if trait == "other" else trait]))
    play.tell(f"{foe.name} gains a trait: {TRAITS.get(trait, text)}.", "enemy.traits", to=GM)


@action("foe.power", "Give a foe a power", who="gm", rule="enemy.powers")
def add_power(
    play: Playing,
    foe: AnyFoe,
    low: Annotated[int, Label("On a main die from", 1, 6)] = 1,
    high: Annotated[int, Label("to", 1, 6)] = 2,
    text: Annotated[str, Label("What the players see")] = "",
    inflicts: Annotated[
        Literal["nothing"] | ConditionName | StatusGroup,
        Label("Inflicts", hint="Physical and mental are random statuses."),
    ] = "nothing",
    everyone: Annotated[bool, Label("On everyone in its zone")] = False,
) -> None:
    """It fires when this foe reacts to a roll with such a main die."""
    if low > high:
        raise BadInput("The first face cannot be higher than the last.")
    if len(foe.powers) >= (most := TIERS[foe.tier].powers):
        play.forbid(_at_most(foe, most, "power"), "enemy.powers")
    foe.powers.append(FoePower(low, high, text, inflicts, everyone))
    play.tell(f"{foe.name} gains a power on {low} to {high}.", "enemy.powers", to=GM)


@action("foe.strip", "Clear a foe's traits and powers", who="gm")
def strip(play: Playing, foe: AnyFoe) -> None:
    """So that you can write them anew."""
    foe.traits, foe.powers = [], []
    play.tell(f"{foe.name} has no traits or powers now.", to=GM)
