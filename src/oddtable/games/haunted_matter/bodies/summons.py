"""Summons: calling one, its area roll as its owner's turn ends, and being seen with it."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import why
from oddtable.engine.parameters import Label, Pick
from oddtable.engine.questions import Chances, spread
from oddtable.games.haunted_matter.attack import spread_hits, wound
from oddtable.games.haunted_matter.bodies.presence import (
    appear,
    bodies_of,
    check_room,
    most_bodies,
    owner_of,
    vanish,
    whereabouts,
    zones_within,
)
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Passing
from oddtable.games.haunted_matter.damage import Strike, plan_hazard
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.magic.witnesses import NOTORIOUS
from oddtable.games.haunted_matter.moments import TURN_END, always, announce
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import action, stage
from oddtable.games.haunted_matter.records.bodies import Might
from oddtable.games.haunted_matter.repertoire import reconsider
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.world import Body, Character, Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import steps_between, zone_options

REACH = 2
PRICE_OF_CONTROL = 2
DAMAGE, ASSISTANT = "summon.damage", "body.assistant"

Summon = Annotated[
    Body,
    Pick(lambda scope: (e for e in scope.state.bodies.values() if e.kind == "summon")),
    Label("Summon"),
]


def summon(
    play: Playing,
    owner: Character,
    name: str,
    rule: str,
    might: Might,
    *,
    most: int | None = None,
    reach: int = REACH,
    at: str = "",
) -> Body:
    """Call one up `at` a zone, or asking where. The caller sees to the cost and the risk.

    `most` caps those that `rule` has made, in place of half the trait.
    """
    world = play.state
    usual = most_bodies("summon", owner.traits[might.trait])
    check_room(play, owner, "summon", rule, usual if most is None else most)
    near = [at] if at else zones_within(world, owner.acts_from, reach)
    near.sort(key=lambda id: not any(foe.zone == id for foe in world.enemies))
    zone = ""
    if near:
        among = zone_options(world, near)
        zone = play.choose("where", owner, f"Where does {name} appear?", among, "summon.create")
    body = Body(name=name, hp=1, zone=zone, owner=owner.id, kind="summon", source=rule, might=might)
    body.fresh = bool(world.fight)
    appear(play, body)
    play.tell(f"{owner.name} summons {body.name}{whereabouts(world, body)}.", "summon.create", rule)
    return body


def assistant(
    play: Playing, owner: Character, name: str, rule: str, *, hp: int, armor: int, damage: int
) -> Body:
    """An ally for the scene. It moves as a summon does, on no leash, and strikes one foe."""
    body = Body(name=name, hp=hp, max_hp=hp, armor=armor, owner=owner.id, kind="assistant")
    body.zone, body.source, body.steps = owner.zone, rule, 1
    body.might = Might(damage=damage, ward=0, leash=None)
    appear(play, body, for_the_scene=True)
    play.tell(f"{body.name} joins {owner.name}{whereabouts(play.state, body)}.", ASSISTANT, rule)
    return body


def within_reach(world: World, body: Body) -> tuple[list[Foe], list[Creature]]:
    """With no map it reaches every foe, and no ally is known to be in the way."""
    foes = [each for each in world.enemies if not steps_between(world, body.zone, each.zone)]
    beside = (each for each in world.allies if body.zone and each.zone == body.zone)
    return foes, [each for each in beside if each.id != body.owner and body.kind == "summon"]


@always(DAMAGE, needs=Need.BODIES).on(TURN_END)
def _their_turn_ends(end: Happening) -> None:
    for body in bodies_of(end.world, end.creature, "summon", "assistant"):
        if body.shoved and body.kind == "summon":
            end.play.tell(f"{body.name} was forced to move, and deals no damage.", DAMAGE)
        else:
            end.play.then(strike, body.id)
        body.steps, body.fresh, body.shoved = 1, False, False


@stage("body.strike")
def strike(play: Playing, id: str) -> None:
    world = play.state
    body = world.bodies.get(id)
    if not (body and world.fight and world.enemies and owner_of(world, body).standing):
        return
    foes, allies = within_reach(world, body)
    if body.kind == "summon" and (foes or allies):
        _ravage(play, body, foes, allies)
    elif foes:
        title = f"Whom does {body.name} strike?"
        foe = choose(play, "whom", owner_of(world, body), title, foes, ASSISTANT)
        play.tell(f"{body.name} strikes {foe.name} for {body.might.damage}.", ASSISTANT)
        hazard(play, foe, body.might.damage, ASSISTANT, body.might.deals)


def _pool(owner: Character, body: Body) -> Iterator[Modifier]:
    yield Modifier(Stat.FEWEST_DICE, 2, "an area attack", "damage.area-pool")
    if body.might.advantage:
        yield Modifier(Stat.DICE, body.might.advantage, f"for {body.name}", body.source)
    if not owner.traits[body.might.trait]:
        yield Modifier(Stat.LEVEL, 0, f"{body.name} strikes, trained or not", DAMAGE)


def _ravage(play: Playing, body: Body, foes: list[Foe], allies: list[Creature]) -> None:
    """The roll is its owner's, but the damage is its own: nothing of the owner's adds to it."""
    world, might = play.state, body.might
    owner = owner_of(world, body)

    def dealt(result: Result) -> int:
        return might.damage * (result.successes if foes else min(result.successes, len(allies)))

    def chances(_: Attempt, results: Odds[Result]) -> Iterator[Chances]:
        caught = ", ".join(each.name for each in (*foes, *allies))
        yield spread("Damage dealt", results.map(dealt), f"before armor, shared among {caught}")

    def plan(attempt: Attempt) -> Strike:
        assert attempt.target
        taking = plan_hazard(world, attempt.target, might.damage, might.deals, DAMAGE).modifiers
        source = why(f"{might.damage} a die for {body.name}", DAMAGE)
        return Strike(might.damage, source, might.deals, taking)

    given = tuple(_pool(owner, body))
    attempt = Attempt(world, owner, might.trait, given=given, magical=True)
    title = f"{body.name} strikes{whereabouts(world, body)}"
    test = make_test(play, attempt, title, DAMAGE, more_odds=chances)
    hits = spread_hits(test, foes, allies)
    for victim in (*foes, *allies):
        if hits[victim.id]:
            wound(test, victim, hits[victim.id], plan)
    if might.unruly and test.result.main == 1:
        play.then(strain, body.id)


@stage("summon.strain")
def strain(play: Playing, id: str) -> None:
    if not (body := play.state.bodies.get(id)):
        return
    owner, rule = owner_of(play.state, body), body.source
    title = f"{body.name} strains at its bonds. Hold it for {PRICE_OF_CONTROL} fatigue?"
    if play.confirm("hold", owner, title, rule):
        tire(play, owner, PRICE_OF_CONTROL, f"to hold {body.name}", rule)
        return
    vanish(play, body, f"{body.name} breaks loose, and turns on the party.", rule)
    hp = TIERS["strong"].hp
    foe = Foe(id=play.new_id("foe"), name=body.name, hp=hp, max_hp=hp, zone=body.zone)
    foe.tier, foe.size, foe.monster = "strong", "large", True
    foe.damage, foe.deals = body.might.damage, body.might.deals
    play.state.foes[foe.id] = foe
    reconsider(play.state)


@action("summon.witnessed", "Outsiders see a summon", who="gm", rule="summon.witnessed")
def witnessed(play: Playing, body: Summon) -> None:
    """Unless the story excuses it, the party loses 1 local reputation."""
    play.tell(f"Outsiders see {body.name}: the party loses 1 local reputation.", "summon.witnessed")
    announce(NOTORIOUS, Passing(play))
