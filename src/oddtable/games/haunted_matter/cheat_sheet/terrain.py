"""Zones that bear on attacks and on movement."""

from collections.abc import Iterator

from oddtable.engine.effects import having
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter import zones
from oddtable.games.haunted_matter.battlefield import vantage
from oddtable.games.haunted_matter.battlefield.tolls import hinder, take_toll
from oddtable.games.haunted_matter.battlefield.vantage import attack_or_magic, from_afar, is_unseen
from oddtable.games.haunted_matter.cheat_sheet.edition import foes_grade, prompt_of, sheet
from oddtable.games.haunted_matter.contexts import Attempt, Crossing, Harm, Subject
from oddtable.games.haunted_matter.crossing import ENTERING, LEAVING
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.hiding import CONCEALING
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.magic.moments import CAST, SHAPING
from oddtable.games.haunted_matter.moments import (
    ARMOR,
    BARRING_WAY,
    CROSSED,
    DEALING,
    DEALT,
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_START,
    POOL,
    POOL_AGAINST,
    TURN_END,
    TURN_START,
    always,
    gather,
)
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.roads import STRIDING
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Lasting,
    Playing,
    World,
    Zone,
)
from oddtable.games.haunted_matter.zones import NO_DIAGONALS, in_sight, kinds_felt, place

COVER_SPENT = "sheet.zone-covered/spent"

sheet.amends("zone.covered", "sheet.zone-covered").drops(POOL_AGAINST, TURN_END)
# On the attacker, since a blast tells its victims' effects nothing of where it comes from.
cover = sheet.amends(always("sheet.zone-covered", Character, Foe).id, "sheet.zone-covered")


def _meets_cover(attempt: Attempt) -> bool:
    world, target = attempt.world, attempt.target
    if not (target and from_afar(attempt) and "covered" in kinds_felt(world, target)):
        return False
    denied = having(gather(ARMOR, target, Subject(world, target)), Stat.NO_ARMOR)
    return not (denied or under(target, COVER_SPENT) or attempt.deals == "mental")


cover.gives(DEALING, Stat.SHELTER, 1, "cover is 1 temporary armor", _meets_cover)


@cover.on(DEALT)
def _spend_cover(harm: Harm) -> None:
    if harm.attempt and _meets_cover(harm.attempt):
        begin(harm.victim, Lasting(COVER_SPENT, "", "turn-start"))


elevated = sheet.amends("zone.elevated", "sheet.zone-elevated").drops(POOL)
elevated.gives(
    POOL, Stat.DICE, 1, "high ground", lambda a: (a.attacks and a.trait == "aim") or from_afar(a)
)


def _climbs(crossing: Crossing) -> bool:
    on_foot = crossing.how == "walk" and crossing.creature.footing.layer in ("ground", "wall")
    up = "elevated" in kinds_felt(crossing.world, crossing.creature, crossing.entered)
    return bool(on_foot and up and crossing.left and crossing.world.fight)


@elevated.on(BARRING_WAY)
def _foe_fails_to_climb(crossing: Crossing) -> Iterator[Line]:
    if _climbs(crossing) and foes_grade(prompt_of(crossing.creature).amount) == "failure":
        yield Line(f"{crossing.creature.name} fails to climb up.", (elevated.rule,))


@elevated.replaces(ENTERING)
def _climb(crossing: Crossing) -> None:
    play, creature = crossing.play, crossing.creature
    if not _climbs(crossing):
        return
    if isinstance(creature, Character):
        play.then(climb, creature, crossing.left, crossing.entered)
    elif foes_grade(prompt_of(creature).amount) == "partial":
        hinder(play, creature, 1, "winded by the climb", elevated.rule)


@stage("sheet.climb")
def climb(play: Playing, character: Own, foot: str, top: str) -> None:
    known = play.state.zones
    if not (character.standing and foot in known and top in known):
        return
    name, rule = known[top].name, elevated.rule
    if not play.confirm(f"climb/{top}", None, f"Does it take a climb to reach {name}?", rule):
        return
    test = resist(play, character, "athletics", f"{character.name} climbs to {name}", rule)
    if test.result.failed:
        place(character, foot)
        play.tell(f"{character.name} slides back to {known[foot].name}.", rule)
    elif not test.result.full:
        hinder(play, character, 1, "winded by the climb", rule)
    conclude(test)


narrow = sheet.amends("zone.narrow", "sheet.zone-narrow").drops(POOL, DEALING, NO_DIAGONALS)
narrow.gives(POOL, Stat.DICE, -1, "a narrow place", attack_or_magic)

restricting = sheet.amends("zone.restricting", "sheet.zone-restricting").drops(FOE_OFFERS)


@restricting.replaces(LEAVING)
def _pull_free(crossing: Crossing) -> None:
    doing = f"get out of {crossing.world.zones[crossing.left].name}"
    take_toll(crossing, doing, "worn by the struggle", restricting.rule)


obscured = sheet.amends("zone.obscured", "sheet.zone-obscured").drops(CONCEALING, FOE_LIMITS)
obscured.gives(POOL, Stat.DICE, 1, "it is easy to hide here", lambda a: a.trait == "stealth")


@sheet.replaces(vantage.may_slip, obscured.rule)
def _nothing_to_pay_for(world: World, character: Character) -> bool:
    return False


@obscured.on(STRIDING)
def _free_step(crossing: Crossing) -> Iterator[Line]:
    creature = crossing.creature
    if is_unseen(creature) and "obscured" in kinds_felt(crossing.world, creature, crossing.left):
        yield Line(f"Unseen, {creature.name} has one more move", (obscured.rule,))


separating = sheet.amends("zone.separating", "sheet.zone-separating").drops(NO_DIAGONALS)


@sheet.replaces(zones.barriers_of, separating.rule)
def _only_raised_walls(world: World, zone: Zone) -> list[str]:
    """What a spell or a power has put in the way still stops steps."""
    return zones.walls_of(zone)[len(zone.walls) :]


@separating.on(CROSSED)
def _round_the_wall(crossing: Crossing) -> None:
    if crossing.how == "walk" and not in_sight(crossing.world, crossing.left, crossing.entered):
        text = "A wall stops targeting, but there is a way round it"
        crossing.play.why(text, separating.rule, to=crossing.creature.audience)


affective = sheet.amends("zone.affective", "sheet.zone-affective")
sheet.amends("zone.affective/spell", affective.rule).drops(SHAPING, CAST)


def _oppress(play: Playing, creature: Creature) -> None:
    exert(play, creature, 1, "from the weight of this place", affective.rule)


affective.replaces(TURN_START)(lambda start: _oppress(start.play, start.creature))
affective.replaces(FOE_TURN_START)(lambda turn: _oppress(turn.play, turn.foe))
