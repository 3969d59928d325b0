"""The types of fight that are about a place, rather than the enemy."""

from collections.abc import Iterator

from oddtable.engine.fields import Field, Option, flag
from oddtable.games.haunted_matter.contexts import Intent, Passing, Reacting, Rolled
from oddtable.games.haunted_matter.fatigue import drop
from oddtable.games.haunted_matter.moments import FOE_LIMITS, FOE_OFFERS, FOE_TURN_START, INTENDING
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.prep.marks import by_rank, inside, zones_of
from oddtable.games.haunted_matter.prep.parts import NEW_ROUND, PARTS, encounter_of, in_play
from oddtable.games.haunted_matter.prep.perils import floor
from oddtable.games.haunted_matter.prep.referee import JUDGING, Verdict
from oddtable.games.haunted_matter.prep.tallies import advance
from oddtable.games.haunted_matter.prep.troops import reinforce
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.roads import Roads
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, Playing, World
from oddtable.games.haunted_matter.zones import engaged, range_between

defense, escape, domination = PARTS["defense"], PARTS["escape"], PARTS["domination"]
destruction = PARTS["destruction"]
AT_THE_WARD, ESCAPE_SETBACK = "ward", 2


def _ward_in_range(world: World, foe: Foe) -> bool:
    wards = zones_of(world, defense)
    return not wards or range_between(world, foe.zone, wards[0].id) <= foe.range


@defense.on(FOE_OFFERS)
def _offer_the_ward(turn: Reacting) -> Iterator[Field]:
    world, foe = turn.world, turn.foe
    if not turn.dice or "stunned" in foe.conditions:
        return
    roads = Roads(turn.play, foe)
    if _ward_in_range(world, foe) or zones_of(world, defense)[0].id in roads.within(1):
        label = worded("It attacks {subject}", defense, encounter_of(world))
        unopposed = bool(foe.zone) and not engaged(world, foe)
        yield flag(AT_THE_WARD, label, unopposed or turn.main in (2, 3), rule=defense.rule)


def _at_the_ward(turn: Reacting) -> bool:
    return bool(turn.choices.get(AT_THE_WARD))


defense.gives(FOE_LIMITS, Stat.NO_ACTION, 1, "It spends its actions on the ward", _at_the_ward)


@defense.on(INTENDING)
def _close_on_the_ward(turn: Reacting) -> Iterator[Intent]:
    if _at_the_ward(turn):
        in_range = _ward_in_range(turn.world, turn.foe)
        zone = turn.foe.zone if in_range else zones_of(turn.world, defense)[0].id
        yield Intent("It goes for what they defend", defense.rule, zone=zone)


@defense.on(FOE_TURN_START)
def _hit_the_ward(turn: Reacting) -> None:
    if _at_the_ward(turn):
        hits = min(turn.dice, by_rank(turn.foe))
        advance(turn.play, defense, "hits", hits, f"from {turn.foe.name}")


@escape.on_main(1)
def _falter(rolled: Rolled) -> None:
    rolled.play.then(stumble, rolled.character)


@stage("fight.stumble")
def stumble(play: Playing, character: Own) -> None:
    if not in_play(play.state, escape):
        return
    among = [Option("points", f"Lose {ESCAPE_SETBACK} escape points")]
    if character.standing and "prone" not in character.conditions:
        among.append(Option("fall", "Fall prone"))
    loose = [e for e in character.items.values() if e.half_slots and e.wear == "none"]
    among += [Option(item.id, f"Drop {item.name}") for item in loose if not item.arcana]
    title = f"A main die of 1: what does it cost {character.name}?"
    cost = play.choose("stumble", character, title, among, escape.rule)
    if cost == "points":
        advance(play, escape, "points", -ESCAPE_SETBACK, "for a main die of 1")
    elif cost == "fall":
        floor(play, character, escape, "stumbles")
    else:
        play.tell(f"{character.name} loses {character.items[cost].name}.", escape.rule)
        drop(play, character, character.items[cost])


def _holders(world: World) -> tuple[bool, bool]:
    """Whether the party is in the key position, and whether the enemy is."""
    return (
        any(inside(world, each, domination) for each in world.party),
        any(inside(world, each, domination) for each in world.enemies),
    )


@domination.on(JUDGING)
def _seize_or_lose(now: Passing) -> Iterator[Verdict]:
    encounter, holders = encounter_of(now.world), _holders(now.world)
    if holders == (True, False) and not encounter.seized:
        encounter.seized = True
        now.play.tell(worded("They seize {subject}.", domination, encounter), domination.rule)
    elif holders == (False, True) and encounter.seized:
        yield Verdict(False, "they are driven out", domination)


@domination.on(NEW_ROUND)
def _hold(now: Passing) -> None:
    if _holders(now.world) == (True, False):
        advance(now.play, domination, "held", 1)


@domination.on(INTENDING)
def _contest(turn: Reacting) -> Iterator[Intent]:
    for zone in zones_of(turn.world, domination)[:1]:
        yield Intent("It makes for the key position", domination.rule, zone=zone.id)


@domination.on_main(1)
def _one_more(rolled: Rolled) -> None:
    reinforce(rolled.play, domination, "A main die of 1 brings another enemy.")


@destruction.on(INTENDING)
def _protect(turn: Reacting) -> Iterator[Intent]:
    for each in [e for e in turn.world.party if inside(turn.world, e, destruction)][:1]:
        yield Intent("It goes for whoever is at the target", destruction.rule, target=each.id)
