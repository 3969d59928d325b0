"""The types of fight that are about where it is: on bad ground, on the move, or in a crowd."""

from copy import deepcopy

from oddtable.engine.fields import options
from oddtable.games.haunted_matter.afflictions import inflict, land_status
from oddtable.games.haunted_matter.contexts import Crossing, Happening, Rolled
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.harm import exert, hazard
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    ATTACKED,
    CROSSED,
    POOL,
    ROLLED,
    TURN_END,
)
from oddtable.games.haunted_matter.picks import Anyone, stage
from oddtable.games.haunted_matter.prep.marks import is_marked, mark, unmark
from oddtable.games.haunted_matter.prep.parts import PARTS, encounter_of, in_play
from oddtable.games.haunted_matter.prep.perils import SAVED, Saved, floor, guard_zones, save
from oddtable.games.haunted_matter.prep.referee import FILLED, Filled
from oddtable.games.haunted_matter.prep.tallies import advance, kept
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import BESTIARY
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World

terrain, motion, crowd = PARTS["difficult-terrain"], PARTS["in-motion"], PARTS["crowd"]
BAD_GROUND, TRAMPLING, THE_CRUSH = "the perilous ground", "the trampling feet", "the crush"
TRAMPLED_FOR = {"partial": 2, "failure": 4}


def _pays(play: Playing, creature: Creature, purpose: str, rule: str) -> bool:
    """1 fatigue, or a foe's HP, to get out of something."""
    character = creature if isinstance(creature, Character) else None
    title = f"Does {creature.name} pay 1 {'fatigue' if character else 'HP'} {purpose}?"
    paid = bool(character or creature.hp > 1) and play.confirm("pay", character, title, rule)
    if paid:
        exert(play, creature, 1, purpose, rule)
    return paid


guard_zones(terrain, None, BAD_GROUND)


@terrain.on_main(1)
def _flare_up(rolled: Rolled) -> None:
    trait = encounter_of(rolled.world).plan.save
    rolled.play.then(save, rolled.character, terrain.id, trait, BAD_GROUND)


@terrain.on(SAVED)
def _suffer(saved: Saved) -> None:
    play, victim, result = saved.play, saved.creature, saved.result
    if result.full or (not result.failed and _pays(play, victim, "to escape harm", terrain.rule)):
        return
    character = victim if isinstance(victim, Character) else None
    mental = character and play.die("kind", character, "Physical on 1–3, else mental") > 3
    play.then(land_status, victim, "mental" if mental else "physical")


def _steadied(world: World) -> bool:
    return kept(world, motion, "steady").full


@motion.on(AFTERMATH)
def _wobble(rolled: Rolled) -> None:
    result = rolled.result
    at_risk = result.critical or not _steadied(rolled.world)
    if rolled.attempt.is_action and result.failed and at_risk:
        rolled.play.then(teeter, rolled.character)


@motion.on(ATTACKED)
def _knock_off(rolled: Rolled) -> None:
    target, dice = rolled.attempt.target, len(rolled.faces)
    if rolled.attempt.attacks and target and dice and 2 * rolled.result.successes >= dice:
        rolled.play.then(teeter, target)


@stage("fight.teeter")
def teeter(play: Playing, creature: Anyone) -> None:
    if not (in_play(play.state, motion) and creature.standing):
        return
    if _pays(play, creature, "not to fall", motion.rule):
        return
    over = "Overboard: out of the fight" if isinstance(creature, Foe) else "Overboard: stunned too"
    among = options({"prone": "Prone", "over": over})
    far = play.choose("fall", None, f"How far does {creature.name} fall?", among, motion.rule)
    if far == "over" and isinstance(creature, Foe):
        creature.state = "fled"
        play.tell(f"{creature.name} goes overboard, and is left behind.", motion.rule)
        return
    floor(play, creature, motion, "falls")
    if far == "over":
        play.tell(f"{creature.name} hangs over the side, and must climb back.", motion.rule)
        inflict(play, creature, "stunned")


def _shift(play: Playing) -> None:
    """Two zones change places, with everyone in them."""
    if _steadied(play.state) or len(zones := list(play.state.zones.values())) < 2:
        return
    one, other = play.whim("shift").sample(zones, 2)
    traded = {one.id: other.id, other.id: one.id}
    one.cell, other.cell = other.cell, one.cell
    one.walls, other.walls = other.walls, one.walls  # they stay put, so that no way is shut
    one.borders, other.borders = other.borders, one.borders
    for zone in zones:
        zone.borders = [traded.get(id, id) for id in zone.borders]
    play.tell(f"The ground shifts: {one.name} and {other.name} change places.", motion.rule)


motion.on(FILLED)(lambda now: _shift(now.play))
motion.on_main(1)(lambda rolled: _shift(rolled.play))

crowd.gives(POOL, Stat.DICE, -1, "the crowd is in the way", lambda a: a.kind in ("attack", "spell"))


@crowd.on(ROLLED)
def _hit_a_bystander(rolled: Rolled) -> None:
    if rolled.attempt.attacks and rolled.result.failed:
        advance(rolled.play, crowd, "dead", 1, f"by {rolled.character.name}'s miss")
    if "prone" not in rolled.character.conditions:
        unmark(rolled.play, rolled.character, crowd)


@crowd.on(FILLED)
def _turn_on_them(now: Filled) -> None:
    now.play.tell("The crowd turns on the party.", crowd.rule)
    enter(now.play, deepcopy(BESTIARY["mob"].foe), next((e.zone for e in now.world.party), ""))


@crowd.on_main(1)
def _collide(rolled: Rolled) -> None:
    floor(rolled.play, rolled.character, crowd, "is bowled over by the crowd")


@crowd.on(TURN_END)
def _trample(end: Happening) -> None:
    """Once for each fall, whatever caused it."""
    for each in end.world.party:
        if "prone" not in each.conditions:
            unmark(end.play, each, crowd)
        elif not is_marked(each, crowd):
            mark(each, crowd, "")
            end.play.then(save, each, crowd.id, "endurance", TRAMPLING)


@crowd.on(CROSSED)
def _push_through(crossing: Crossing) -> None:
    if crossing.how == "walk" and crossing.left and isinstance(crossing.creature, Character):
        crossing.play.then(save, crossing.creature, crowd.id, "dexterity", THE_CRUSH)


@crowd.on(SAVED)
def _at_its_mercy(saved: Saved) -> None:
    play, victim, result = saved.play, saved.creature, saved.result
    if saved.against == TRAMPLING and not result.full:
        damage = TRAMPLED_FOR["failure" if result.failed else "partial"]
        play.tell(f"{victim.name} is trampled for {damage}.", crowd.rule)
        hazard(play, victim, damage, crowd.rule)
    elif result.failed and (near := open_steps(play, victim, "push")):
        zone = saved.world.zones[play.whim("carried").choice(near)]
        play.tell(f"The crowd carries {victim.name} to {zone.name}.", crowd.rule)
        cross(play, victim, zone.id, "push")
