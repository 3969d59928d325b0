"""Copies: making one, acting from where it stands, and trading places with it."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.armor import armor_left
from oddtable.games.haunted_matter.bodies.presence import (
    appear,
    bodies_of,
    check_room,
    owner_of,
    whereabouts,
    zones_within,
)
from oddtable.games.haunted_matter.contexts import Happening, Harm, Rolled, Subject
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import lose_hp
from oddtable.games.haunted_matter.moments import (
    ACTING,
    ATTACKED,
    LANDING,
    PROTECTION,
    TAGS,
    always,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, action, stage
from oddtable.games.haunted_matter.records.bodies import Might
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import may_act, require_standing, take_turn
from oddtable.games.haunted_matter.world import Body, Character, Creature, Playing
from oddtable.games.haunted_matter.zones import lead, steps_between, together, zone_options

LEASH = 3
CREATE = "copy.create"
_use = always("copy.use", needs=Need.MARVELS)

OwnCopy = Annotated[
    Body,
    Pick(
        lambda scope: (
            each
            for each in scope.state.bodies.values()
            if each.kind == "copy" and scope.viewer.holds(owner_of(scope.state, each))
        )
    ),
    Label("Copy"),
]


def make_copy(
    play: Playing,
    owner: Character,
    rule: str,
    most: int,
    *,
    of: Creature | None = None,
    apart: bool = False,
    name: str = "",
    shares_life: bool = False,
) -> Body:
    """Copy the owner, or `of`, asking where. The caller sees to the cost and any catastrophe.

    `most` caps those that `rule` has made. With `apart` it appears in a neighbouring zone.
    """
    world, original = play.state, of or owner
    check_room(play, owner, "copy", rule, most)
    near = zones_within(world, original.zone, 1)
    near = (near[1:] or near) if apart else near
    leashed = [id for id in near if steps_between(world, owner.zone, id) <= LEASH]
    if near and not leashed:
        play.forbid(f"A copy must stay within {LEASH} zones of {owner.name}.", CREATE)
    body = Body(name=name or f"Copy of {original.name}", hp=1, owner=owner.id, kind="copy")
    body.source, body.might = rule, Might(damage=0, leash=LEASH, ward=int(not shares_life))
    if shares_life:
        body.shares_life, body.hp, body.max_hp = True, owner.hp, owner.max_hp
    if among := zone_options(world, leashed or near):
        body.zone = play.choose("where", owner, "Where does the copy appear?", among, CREATE)
    appear(play, body)
    play.tell(f"{body.name} appears{whereabouts(world, body)}.", CREATE, rule)
    return body


@action("copy.swap", "Swap places with a copy", rule=_use.rule)
def swap(play: Playing, body: OwnCopy) -> None:
    """For 1 fatigue."""
    owner = owner_of(play.state, body)
    require_standing(play, owner)
    here, there = owner.zone, body.zone
    if here == there or not (here and there):
        raise NotNow(f"{owner.name} and {body.name} are not in different zones.")
    play.tell(f"{owner.name} swaps places with {body.name}.", _use.rule)
    # The copy goes first, so that no leash pulls on it halfway.
    cross(play, body, here, "teleport")
    cross(play, owner, there, "teleport")
    body.set_out = ""
    tire(play, owner, 1, "for the swap", _use.rule)


@action("copy.act", "Act from a copy's position", when=IN_FIGHT, rule=_use.rule)
def act_from(play: Playing, body: OwnCopy) -> None:
    """This turn's action reaches from there, and not from where you stand. Again takes it back."""
    owner = owner_of(play.state, body)
    if body.zone in ("", owner.zone):
        raise NotNow(f"{body.name} stands where {owner.name} does.")
    if owner.scene.vantage == body.zone:
        owner.scene.vantage = ""
        play.tell(f"{owner.name} will act in person.", _use.rule)
        return
    take_turn(play, owner)
    if not may_act(owner):
        raise NotNow(f"{owner.name} has acted already.")
    owner.scene.vantage = body.zone
    play.tell(f"{owner.name} acts through {body.name}{whereabouts(play.state, body)}.", _use.rule)


@_use.on(ACTING)
def _for_one_action(acting: Happening) -> None:
    if acting.creature.scene.vantage:
        acting.play.then(come_back, acting.character)


@stage("copy.return", certain=True)
def come_back(play: Playing, character: Own) -> None:
    character.scene.vantage = ""


@_use.on(TAGS)
def _elsewhere(subject: Subject) -> Iterator[Tag]:
    if zone := subject.world.zones.get(subject.creature.scene.vantage):
        yield Tag("", f"Acting from {zone.name}", _use.rule)


@always("copy.numbers", needs=Need.BODIES).on(ATTACKED)
def _say_that_they_counted(rolled: Rolled) -> None:
    world, attacker, target = rolled.world, rolled.character, rolled.attempt.target
    if not (rolled.play.heard and world.bodies and target and rolled.attempt.attacks):
        return
    if not (together(attacker, target) and rolled.successes):
        return
    owners = world.characters.values()
    copies = (copy for owner in owners for copy in bodies_of(world, owner, "copy"))
    if 0 < lead(world, attacker) <= sum(together(attacker, copy) for copy in copies):
        rolled.play.why("It is the copies that make the greater numbers", "copy.numbers")


_shared = always("copy.create/shared-life", Body)


@_shared.on(PROTECTION)
def _owners_armor(subject: Subject) -> Iterator[Modifier]:
    if isinstance(body := subject.creature, Body) and body.shares_life:
        owner = owner_of(subject.world, body)
        physical, magical = armor_left(subject.world, owner)
        yield Modifier(Stat.ARMOR, physical, f"{owner.name}'s armor", body.source)
        yield Modifier(Stat.MAGICAL_ARMOR, magical, f"{owner.name}'s armor", body.source)


@_shared.on(LANDING)
def _owners_wound(harm: Harm) -> None:
    if not (isinstance(body := harm.victim, Body) and body.shares_life):
        return
    owner = owner_of(harm.world, body)
    owner.scene.armor_spent += body.scene.armor_spent
    owner.scene.magical_spent += body.scene.magical_spent
    body.scene.armor_spent = body.scene.magical_spent = 0
    if harm.amount:
        harm.play.tell(f"{owner.name} shares {body.name}'s wound.", body.source)
        lose_hp(harm.play, owner, harm.amount)
