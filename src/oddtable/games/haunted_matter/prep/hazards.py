"""The table of hazards."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.afflictions import inflict, land_status
from oddtable.games.haunted_matter.battlefield.grid import HEADINGS, shifted
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import exert, hazard
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    ATTACKED,
    BARRING_WAY,
    CROSSED,
    FOE_LIMITS,
    POOL,
    POOL_AGAINST,
    TAKING,
    Attempt,
    Crossing,
    Passing,
    Rolled,
    Stat,
    bearing,
    effect,
)
from oddtable.games.haunted_matter.picks import Own, Place, stage
from oddtable.games.haunted_matter.prep.marks import (
    everyone_in,
    inside,
    is_marked,
    mark,
    unmark,
    zones_of,
)
from oddtable.games.haunted_matter.prep.parts import (
    BEGUN,
    NEW_ROUND,
    PARTS,
    Part,
    encounter_of,
    in_play,
)
from oddtable.games.haunted_matter.prep.perils import SAVED, Saved, floor, guard_zones, save
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    Lasting,
    Playing,
    World,
)
from oddtable.games.haunted_matter.zones import aloft, grid, together

ice, fog, debris, foliage = PARTS["ice"], PARTS["fog"], PARTS["debris"], PARTS["foliage"]
fumes, pit, storm, cover = PARTS["fumes"], PARTS["pit"], PARTS["storm"], PARTS["cover"]
barriers, fire, quake, fragile = PARTS["barriers"], PARTS["fire"], PARTS["quake"], PARTS["fragile"]
RULE, EXPLOSION = ice.rule, 20
snagged = effect(f"{RULE}/snagged")

ice.on_main(1, 2)(lambda rolled: floor(rolled.play, rolled.character, ice, "slips"))


@bearing
def _in_the_fog(world: World, creature: Creature, _: Item | None) -> Iterator[str]:
    if in_play(world, fog) and inside(world, creature, fog):
        yield "condition.blinded"


def _from_outside(attempt: Attempt, part: Part) -> bool:
    target = attempt.target
    return bool(
        target and inside(attempt.world, target, part) and not together(attempt.actor, target)
    )


fog.gives(
    POOL_AGAINST,
    Stat.DICE,
    -1,
    "the target is in fog",
    lambda a: _from_outside(a, fog) and (a.trait == "aim" or a.magical or a.kind == "spell"),
)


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


@fumes.on(NEW_ROUND)
def _choke(now: Passing) -> None:
    for zone in zones_of(now.world, fumes):
        for each in everyone_in(now.world, zone.id):
            exert(now.play, each, 1, "from the fumes", RULE)


def _dig(part: Part) -> None:
    """Make a pit of each zone that it marks."""

    def fall_in(play: Playing, creature: Creature) -> None:
        play.tell(f"{creature.name} falls into the pit.", RULE)
        play.then(land_status, creature, status="wounded")

    @part.on(CROSSED)
    def _jump(crossing: Crossing) -> None:
        world, creature = crossing.world, crossing.creature
        if not inside(world, creature, part) or aloft(world, creature):
            return
        if crossing.how == "push":
            fall_in(crossing.play, creature)
        elif crossing.how == "walk":
            crossing.play.then(save, creature, part.id, "athletics", "the pit")

    @part.on(SAVED)
    def _land(saved: Saved) -> None:
        if saved.result.failed:
            fall_in(saved.play, saved.creature)


_dig(pit)
_dig(quake)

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


def _at_the_barricade(attempt: Attempt) -> bool:
    return isinstance(attempt.actor, Character) and (
        isinstance(attempt.target, Foe) and _from_outside(attempt, cover)
    )


cover.gives(TAKING, Stat.IMMUNE, 1, "the barricade takes it", _at_the_barricade)


@cover.on(ATTACKED)
def _wreck(rolled: Rolled) -> None:
    attempt = rolled.attempt
    if attempt.attacks and attempt.target and rolled.result.full and _at_the_barricade(attempt):
        unmark(rolled.play, rolled.world.zones[attempt.target.zone], cover)
        rolled.play.tell(f"{rolled.character.name} wrecks the barricade.", RULE)


@barriers.on(BARRING_WAY)
def _sealed(crossing: Crossing) -> Iterator[Line]:
    if (zone := crossing.world.zones.get(crossing.entered)) and is_marked(zone, barriers):
        yield Line(f"{zone.name} is sealed off.", (RULE,))


@barriers.on(NEW_ROUND)
def _slide(now: Passing) -> None:
    world, sealed = now.world, zones_of(now.world, barriers)
    empty = [z for z in world.zones.values() if z not in sealed and not everyone_in(world, z.id)]
    if world.fight and world.fight.round % 2 and sealed and empty and barriers.zone:
        unmark(now.play, sealed[0], barriers)
        mark(zone := now.play.whim("barriers").choice(empty), barriers, barriers.zone.name)
        now.play.tell(f"The barriers shift from {sealed[0].name} to {zone.name}.", RULE)


guard_zones(fire, "dexterity", "the fire")


@fire.on(SAVED)
def _catch_fire(saved: Saved) -> None:
    if saved.result.failed:
        inflict(saved.play, saved.creature, "burning")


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
