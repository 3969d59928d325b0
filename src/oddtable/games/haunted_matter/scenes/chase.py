"""Chases: a run of group rolls, each with another leader. A dispute is one too."""

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import listed
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.magic.corruption import corrupt
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.records.scenes import Chase, ChasePlan, GroupRoll
from oddtable.games.haunted_matter.scenes.group import (
    GROUP_ROLLED,
    Verdict,
    call_group,
    called_by,
)
from oddtable.games.haunted_matter.scenes.stakes import check_parts, segment_name, stakes
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome, saying
from oddtable.games.haunted_matter.world import Character, Playing, World

CHASE, DISPUTE = "chase.setup", "dispute.setup"
LEADER, VICTORY, CRITICALS = "chase.leader", "chase.victory", "chase.criticals"
SWINGS: dict[Outcome | None, int] = {"critical-success": 1, "critical-failure": -1}


def rule_of(chase: Chase) -> str:
    return DISPUTE if chase.plan.dispute else CHASE


def handicap_rule(chase: Chase) -> str:
    return "dispute.standing-penalty" if chase.plan.dispute else "chase.situational-penalty"


def segment_of(world: World) -> GroupRoll | None:
    return called_by(world, CHASE)


def leader_of(chase: Chase, roll: GroupRoll) -> str:
    """If the leader has dropped out of the segment, the next seat leads it."""
    return chase.leader if chase.leader in roll.rollers else next(iter(roll.rollers))


def is_last(chase: Chase) -> bool:
    return len(chase.won) + 1 >= chase.plan.segments


def title_of(chase: Chase) -> str:
    played = len(chase.won)
    return segment_name(chase.plan.steps, played) if played < chase.plan.segments else "The decider"


def begin_chase(
    play: Playing,
    plan: ChasePlan,
    characters: list[Character] | None = None,
    leader: Character | None = None,
) -> None:
    world = play.state
    if world.scenes.chase:
        raise NotNow(f"End this one first: {world.scenes.chase.plan.name}.")
    check_parts(plan.steps, plan.segments)
    order = [each.id for each in world.party if not characters or each in characters]
    if not order:
        raise NotNow("Nobody is standing.")
    first = leader.id if leader and leader.id in order else play.whim("leader").choice(order)
    chase = world.scenes.chase = Chase(plan, order, first)
    play.tell(f"{plan.name}: the best of {plan.segments} segments.", rule_of(chase))
    for stake in stakes(plan.prize, plan.peril):
        play.why(stake)
    play.then(open_segment)


@stage("chase.segment")
def open_segment(play: Playing) -> None:
    world, chase = play.state, play.state.scenes.chase
    if not chase or segment_of(world):
        return
    at = chase.order.index(chase.leader)
    standing = {each.id: each for each in world.party}
    runners = [standing[id] for id in chase.order[at:] + chase.order[:at] if id in standing]
    if not runners:
        raise NotNow("Nobody in it is standing.")
    chase.leader = runners[0].id
    chase.sped, chase.advantages, chase.favored = False, 0, {}
    play.why(f"{runners[0].name} has the lead", LEADER)
    given = {
        id: (Modifier(Stat.DICE, dice, f"the last {OUTCOMES[_critical(dice)]}", CRITICALS),)
        for id, dice in chase.momentum.items()
    }
    roll = GroupRoll(title_of(chase), CHASE, shift=chase.plan.raised - 1, own_panel=False)
    call_group(play, roll, runners, given)
    raised = f", and {chase.plan.raised} more for the danger" if chase.plan.raised else ""
    play.why(f"2 for each of them, less 2{raised}", "chase.threshold")
    _hinder(play, chase, runners)


def _critical(dice: int) -> Outcome:
    return "critical-success" if dice > 0 else "critical-failure"


def _hinder(play: Playing, chase: Chase, runners: list[Character]) -> None:
    """It falls on those furthest from the lead, until the party moves it."""
    chase.hindered = []
    if cause := chase.plan.handicap:
        face = play.die("handicap", None, f"How many are hindered? {cause}")
        hindered = runners[::-1][: face - 1]
        chase.hindered = [each.id for each in hindered]
        names = listed([each.name for each in hindered]) or "nobody"
        play.tell(
            f"On a {face}, the handicap falls on {names}{saying(cause)}", handicap_rule(chase)
        )


@effect(CHASE).on(GROUP_ROLLED)
def _segment_over(verdict: Verdict) -> None:
    play, roll, chase = verdict.play, verdict.roll, verdict.world.scenes.chase
    if not chase:
        return
    leader = leader_of(chase, roll)
    chase.closed.append(roll.rollers[leader].trait)
    chase.leader = chase.order[(chase.order.index(leader) + 1) % len(chase.order)]
    chase.momentum = {}
    for character, roller in verdict.rollers:
        chase.used.setdefault(character.id, []).append(roller.trait)
        if roller.outcome in SWINGS and not is_last(chase):
            chase.momentum[character.id] = SWINGS[roller.outcome]
        if not verdict.passed:
            _take_toll(play, chase, character)
    chase.won.append(verdict.passed)
    won, lost = chase.won.count(True), chase.won.count(False)
    play.tell(f"{won} won, {lost} lost.", VICTORY)
    if 2 * max(won, lost) > chase.plan.segments:
        decide(play, chase, won > lost)
    else:
        play.then(open_segment)


def _take_toll(play: Playing, chase: Chase, character: Character) -> None:
    match chase.plan.toll:
        case "fatigue":
            tire(play, character, 1, "for the lost segment", CHASE)
        case "physical-status":
            play.fork(land_status, character, "physical")
        case "mental-status":
            play.fork(land_status, character, "mental")
        case "corruption":
            corrupt(play, character, CHASE)


def close(world: World) -> None:
    if roll := segment_of(world):
        del world.scenes.groups[roll.id]
    world.scenes.chase = None


def decide(play: Playing, chase: Chase, won: bool) -> None:
    close(play.state)
    plan = chase.plan
    ending = f"wins{saying(plan.prize)}" if won else f"loses{saying(plan.peril)}"
    play.tell(f"{plan.name} is over, and the party {ending}", VICTORY)
