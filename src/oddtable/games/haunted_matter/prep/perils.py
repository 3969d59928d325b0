"""Dangers that several parts share: saves, falls and devastating attacks."""

from oddtable.engine.audience import GM
from oddtable.engine.effects import Moment
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.contexts import Crossing, Happening, Passing, Reacting
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.moments import CROSSED, FOE_TURN_START, TURN_START, effect
from oddtable.games.haunted_matter.picks import Anyone, stage
from oddtable.games.haunted_matter.prep.marks import by_rank, foe_of, inside
from oddtable.games.haunted_matter.prep.parts import PARTS, Part, encounter_of, in_play
from oddtable.games.haunted_matter.result import Result, Roll
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing
from oddtable.games.haunted_matter.zones import aloft, distance

DEVASTATES_WITH, DEVASTATES_FOR = 2, 3  # dice, and damage for each


class Saved(Passing):
    creature: Creature
    result: Result
    against: str


SAVED: Moment[Saved, None] = Moment("a save is rolled; only the part that called for it hears")


@stage("fight.save")
def save(play: Playing, creature: Anyone, part: str, trait: str, against: str) -> None:
    """A foe rolls its own dice, in secret."""
    if not (creature.standing and in_play(play.state, PARTS[part])):
        return
    rule, hears = PARTS[part].rule, [PARTS[part].effect]
    title = f"{creature.name} faces {against}"
    if isinstance(creature, Character):
        test = resist(play, creature, trait, title, rule)
        effect.gather(SAVED, hears, Saved(play, creature, test.result, against))
        conclude(test)
    elif isinstance(creature, Foe) and creature.hp:
        result = play.roll("save", None, title, Roll(creature.dice or by_rank(creature)), GM).result
        play.tell(f"{title}, and {'fails' if result.failed else 'gets by'}.", rule)
        effect.gather(SAVED, hears, Saved(play, creature, result, against))


def guard_zones(part: Part, trait: str | None, against: str) -> None:
    """A save for entering one of its zones or starting a turn there. No trait: the GM's."""

    def touch(play: Playing, creature: Creature) -> None:
        world = play.state
        if inside(world, creature, part) and not aloft(world, creature):
            play.then(save, creature, part.id, trait or encounter_of(world).plan.save, against)

    @part.on(CROSSED)
    def _enter(crossing: Crossing) -> None:
        touch(crossing.play, crossing.creature)

    @part.on(TURN_START)
    def _linger(start: Happening) -> None:
        touch(start.play, start.creature)

    @part.on(FOE_TURN_START)
    def _foe_lingers(turn: Reacting) -> None:
        touch(turn.play, turn.foe)


def floor(play: Playing, creature: Creature, part: Part, how: str) -> None:
    if creature.standing and "prone" not in creature.conditions:
        play.tell(f"{creature.name} {how}.", part.rule)
        inflict(play, creature, "prone")


def devastate(play: Playing, part: Part) -> None:
    """Its foe's special attack falls on its own zone, or else on whoever is nearest."""
    world, foe = play.state, foe_of(play.state, part)
    if not (foe and world.party):
        return
    near = [each for each in world.party if not distance(world, foe, each)]
    play.tell(f"{foe.name} unleashes a devastating attack.", part.rule)
    for victim in near or [min(world.party, key=lambda each: distance(world, foe, each))]:
        hazard(play, victim, DEVASTATES_FOR, part.rule, dice=DEVASTATES_WITH)
