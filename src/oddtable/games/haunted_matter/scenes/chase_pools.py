"""What a chase or a dispute does to the traits, pools and points of its group rolls."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field
from oddtable.errors import Breach
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Rolled
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.scenes import Chase, GroupRoll
from oddtable.games.haunted_matter.scenes.aids import chosen_aid, offer_aids
from oddtable.games.haunted_matter.scenes.chase import (
    CHASE,
    CRITICALS,
    SWINGS,
    handicap_rule,
    is_last,
    leader_of,
    segment_of,
)
from oddtable.games.haunted_matter.scenes.group import (
    BARRING_TRAIT,
    EXTRA_POINTS,
    Picking,
    Scoring,
)
from oddtable.games.haunted_matter.scenes.group_actions import PICKED
from oddtable.games.haunted_matter.scenes.scoring import POINTS
from oddtable.games.haunted_matter.scenes.traits import VIOLENT
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import GROUP_OF, OUTCOMES, spoken
from oddtable.games.haunted_matter.world import World

CHOICE, BANS, SPEED = "chase.trait-choice", "chase.trait-bans", "chase.speed-power"
ARGUMENT, LIMITS = "dispute.argument", "dispute.trait-limits"
COMBAT_TRAITS = (*VIOLENT, "arcana", "nature", "religion")

_segment, _runner = effect(CHASE), always(CHOICE, needs=Need.SCENE)


def _under_way(world: World) -> tuple[Chase, GroupRoll] | None:
    chase, roll = world.scenes.chase, segment_of(world)
    return (chase, roll) if chase and roll else None


def _chase_of(attempt: Attempt) -> Chase | None:
    return attempt.world.scenes.chase if attempt.purpose == CHASE else None


@_segment.on(BARRING_TRAIT)
def _barred(picking: Picking) -> Iterator[Breach]:
    world, roll, character, trait = picking.world, picking.roll, picking.character, picking.trait
    if not (chase := world.scenes.chase):
        return
    leader = leader_of(chase, roll)
    if character.id != leader and not roll.rollers[leader].trait:
        yield Breach(f"{world.characters[leader].name} leads, and picks first.", CHOICE)
    if trait in chase.closed:
        yield Breach(f"A leader has used {spoken(trait)}.", BANS)
    elif trait in chase.used.get(character.id, ()):
        yield Breach(f"{character.name} has used {spoken(trait)}.", BANS)
    for id, roller in roll.rollers.items():
        if roller.trait == trait and id != character.id:
            yield Breach(f"{world.characters[id].name} has picked {spoken(trait)}.", CHOICE)
    if chase.plan.dispute and trait in VIOLENT:
        yield Breach(f"A dispute has no place for {spoken(trait)}.", LIMITS)


@_segment.on(PICKED)
def _only_hinders(picked: Happening) -> None:
    if found := _under_way(picked.world):
        chase, roll = found
        if not chase.plan.dispute and roll.rollers[picked.creature.id].trait in COMBAT_TRAITS:
            text = "As an attack it can slow the other side, but never stop or wound them."
            picked.play.tell(text, "chase.attacks-only-hinder")


@_runner.on(POOL)
def _in_a_segment(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.purpose != CHASE or not (found := _under_way(attempt.world)):
        return
    (chase, roll), id = found, attempt.actor.id
    leader = leader_of(chase, roll)
    if id != leader and GROUP_OF.get(roll.rollers[leader].trait) == attempt.group:
        yield _runner.modifier(Stat.DICE, -1, f"{attempt.group}, like the leader's trait")
    if id in chase.hindered:
        yield Modifier(Stat.DICE, -1, "the handicap", handicap_rule(chase))
    if aid := chosen_aid(attempt, SPEED):
        yield Modifier(Stat.DICE, 1, aid.name, SPEED)
    if chase.plan.dispute:
        yield from _in_a_dispute(attempt, chase, roll)


def _in_a_dispute(attempt: Attempt, chase: Chase, roll: GroupRoll) -> Iterator[Modifier]:
    if dice := chase.favored.get(attempt.actor.id):
        yield Modifier(Stat.DICE, dice, "a telling argument", ARGUMENT)
    if attempt.trait in VIOLENT:
        yield Modifier(Stat.DICE, -1, "force in a dispute", LIMITS)
    others = [each.trait for id, each in roll.rollers.items() if id != attempt.actor.id]
    # While someone else has yet to pick, a social trait may still come.
    if all(trait and GROUP_OF[trait] != "social" for trait in (attempt.trait, *others)):
        yield Modifier(Stat.DICE, -1, "nobody uses a social trait", "dispute.no-social-trait")


def _runs(attempt: Attempt) -> bool:
    chase = attempt.world.scenes.chase
    return bool(chase and attempt.actor.id in chase.order)


always("chase.no-assistance", needs=Need.SCENE).gives(POOL, Stat.NO_HELP, 1, "too busy", _runs)


@_runner.on(OFFERS)
def _offer_speed(attempt: Attempt) -> Iterator[Field]:
    if (chase := _chase_of(attempt)) and not chase.sped:
        yield from offer_aids(attempt, chase.aids, "A power of speed (+1 die, 1 fatigue)", SPEED)


@_runner.on(ROLLED)
def _pay_for_speed(rolled: Rolled) -> None:
    if (chase := _chase_of(rolled.attempt)) and (aid := chosen_aid(rolled.attempt, SPEED)):
        chase.sped = True
        chase.aids.append(aid.id)
        tire(rolled.play, rolled.character, 1, f"for {aid.name}", SPEED)


@_segment.on(EXTRA_POINTS)
def _extra_points(scoring: Scoring) -> Iterator[Modifier]:
    if not (found := _under_way(scoring.world)):
        return
    (chase, roll), outcome = found, scoring.outcome
    if is_last(chase) and outcome in SWINGS:
        label = f"a {OUTCOMES[outcome]} in the last segment"
        yield Modifier(POINTS, SWINGS[outcome], label, CRITICALS)
    leads = chase.plan.dispute and scoring.character.id == leader_of(chase, roll)
    if leads and GROUP_OF[scoring.trait] == "social" and not outcome.endswith("failure"):
        yield Modifier(POINTS, 1, "a social lead that works", "dispute.social-lead")
