"""The hazards that a roll sets off."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.battlefield.grid import HEADINGS, shifted
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Crossing, Passing, Rolled
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    ATTACKED,
    BARRING_WAY,
    FOE_LIMITS,
    POOL,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, Place, stage
from oddtable.games.haunted_matter.prep.hazard_zones import dig
from oddtable.games.haunted_matter.prep.marks import (
    everyone_in,
    inside,
    is_marked,
    mark,
    unmark,
)
from oddtable.games.haunted_matter.prep.parts import (
    BEGUN,
    PARTS,
    encounter_of,
)
from oddtable.games.haunted_matter.prep.perils import floor
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Lasting,
    Playing,
)
from oddtable.games.haunted_matter.zones import aloft, grid

ice, debris, foliage = PARTS["ice"], PARTS["debris"], PARTS["foliage"]
storm, quake, fragile = PARTS["storm"], PARTS["quake"], PARTS["fragile"]
RULE, EXPLOSION = ice.rule, 20
snagged = needing(Need.PREPARED, f"{RULE}/snagged")

ice.on_main(1, 2)(lambda rolled: floor(rolled.play, rolled.character, ice, "slips"))


@debris.on_main(1)
def _rain_down(rolled: Rolled) -> None:
    rolled.play.then(dodge_debris, rolled.character)


@stage("fight.debris")
def dodge_debris(play: Playing, character: Own) -> None:
    if not character.standing:
        return
    among = options({"fatigue": "Take 1 fatigue", "prone": "Fall prone"})
    among = among[:1] if "prone" in character.conditions else among
    if (
        play.choose("debris", character, f"Debris falls on {character.name}", among, RULE)
        == "prone"
    ):
        floor(play, character, debris, "goes down under the debris")
    else:
        tire(play, character, 1, "from falling debris", RULE)


def _snag(play: Playing, creature: Creature) -> None:
    this_turn = isinstance(creature, Character) and creature.in_turn
    begin(creature, Lasting(snagged.id, "Snagged", "turns", 1 + this_turn))
    play.tell(f"{creature.name} is snagged in the foliage, and cannot move next turn.", RULE)


@foliage.on(AFTERMATH)
def _get_snagged(rolled: Rolled) -> None:
    if rolled.attempt.is_action and rolled.result.failed:
        _snag(rolled.play, rolled.character)


@foliage.on(ATTACKED)
def _drive_into_it(rolled: Rolled) -> None:
    if rolled.result.full and (target := rolled.attempt.target) and target.hp:
        _snag(rolled.play, target)


snagged.gives(FOE_LIMITS, Stat.NO_MOVE, 1, "Snagged: no move")


@snagged.on(BARRING_WAY)
def _held_fast(crossing: Crossing) -> Iterator[Line]:
    if crossing.how == "walk" and under(crossing.creature, snagged.id):
        yield Line(f"{crossing.creature.name} is snagged in the foliage.", (RULE,))


storm.gives(POOL, Stat.DICE, -1, "the storm", lambda a: a.attacks and a.trait == "aim")


@storm.on(BEGUN)
def _rise(now: Passing) -> None:
    wind = encounter_of(now.world).wind = now.play.whim("wind").choice(list(HEADINGS))
    now.play.why(f"The wind blows to the {wind}", RULE)


@storm.on_main(1)
def _blow(rolled: Rolled) -> None:
    play, world, character = rolled.play, rolled.world, rolled.character
    ways = open_steps(play, character, "push")
    if (here := world.zones.get(character.zone)) and here.cell:
        downwind = grid(world).at.get(shifted(here.cell, *HEADINGS[encounter_of(world).wind]))
        ways = [id for id in ways if downwind and id == downwind.id]
    if ways:
        play.tell(f"The wind blows {character.name} into {world.zones[ways[-1]].name}.", RULE)
        cross(play, character, ways[-1], "push")


dig(quake)


@quake.on_main(1)
def _tremble(rolled: Rolled) -> None:
    if (zone := rolled.world.zones.get(rolled.character.zone)) and not is_marked(zone, quake):
        rolled.play.then(split, zone)


@stage("fight.quake")
def split(play: Playing, zone: Place) -> None:
    world = play.state
    play.tell(f"The ground splits in {zone.name}.", RULE)
    for each in everyone_in(world, zone.id):
        near = [world.zones[id] for id in open_steps(play, each)]
        ways = [way for way in near if not is_marked(way, quake)] or near
        if ways and not aloft(world, each):
            chooser = each if isinstance(each, Character) else None
            way = choose(play, each.id, chooser, f"Where does {each.name} leap?", ways, RULE)
            play.tell(f"{each.name} leaps to {way.name}.", RULE)
            cross(play, each, way.id, "walk")
    mark(zone, quake, "Pit")


@fragile.on_main(1)
def _jolt(rolled: Rolled) -> None:
    for each in (rolled.character, rolled.attempt.target):
        if each and inside(rolled.world, each, fragile):
            unmark(rolled.play, zone := rolled.world.zones[each.zone], fragile)
            rolled.play.then(explode, zone)


@stage("fight.explosion")
def explode(play: Playing, zone: Place) -> None:
    damage = play.die("explosion", None, "The explosion", EXPLOSION)
    play.tell(f"The powder keg in {zone.name} goes up, for {damage} damage.", RULE)
    for each in everyone_in(play.state, zone.id):
        hazard(play, each, damage, RULE, element="fire")
