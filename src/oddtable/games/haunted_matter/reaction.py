"""The enemy's reaction: proposed whole on one card, for the GM to accept or change."""

from oddtable.engine.effects import Modifier, having
from oddtable.engine.explanation import count, n_dice
from oddtable.engine.fields import Option, Values, one_of
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.contexts import Doing, Happening, Threat
from oddtable.games.haunted_matter.crossing import walk
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.enemies.powers import use_power
from oddtable.games.haunted_matter.enemy_actions import (
    HOSTILE,
    act,
    end_foe_turn,
)
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.lasting import turn_starts
from oddtable.games.haunted_matter.moments import (
    FOE_ACTING,
    FOE_TURN_START,
    GUARDED,
    THREATENING,
    announce,
    gather,
)
from oddtable.games.haunted_matter.picks import AnyFoe, Own, stage
from oddtable.games.haunted_matter.reaction_plan import Plan
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.sustained import break_sustained
from oddtable.games.haunted_matter.world import Character, Foe, Playing, Provocation, World
from oddtable.games.haunted_matter.zones import engaged


def provoked_by(test: Test, *limits: Modifier) -> Provocation:
    result = test.result
    actions = 0 if result.full else 2 if result.failed else 1
    return Provocation(
        actions, result.failures, result.main, result.critical, test.target_die, limits
    )


def unrolled(dice: int = 1) -> Provocation:
    return Provocation(actions=1, dice=dice)


@stage("enemy.reaction")
def react(play: Playing, character: Own, provocation: Provocation) -> None:
    world = play.state
    if not (world.fight and (enemies := world.enemies)):
        return
    proposed = reaction_clock.advance(play, provocation, enemies)
    leaning = play.leaning("reaction", None)
    picked = world.foes.get(leaning.get("foe", ""))
    foe = picked if picked and picked.standing else proposed
    plan = plan_turn(play, foe, character, provocation, leaning)
    if play.heard:
        _put_to_the_gm(play, plan, character, proposed)
    world.fight.reacted.append(foe.id)
    world.fight.clock.reacted.append(foe.id)
    _carry_out(play, plan)


def _put_to_the_gm(play: Playing, plan: Plan, character: Character, proposed: Foe) -> None:
    """An answer comes back as the leaning of the next plan."""
    world, foe, provocation = play.state, plan.foe, plan.provocation
    fields = plan.fields
    if len(world.enemies) > 1:
        among = [Option(each.id, each.name) for each in reaction_clock.track(world)]
        fields = [one_of("foe", "Who reacts", among, proposed.id, rule="enemy.reactor"), *fields]
    if fields:
        title = f"{foe.name} reacts to {character.name}: {_left_to(plan)}"
        play.ask(
            Ask("reaction", None, title, tuple(fields), "combat.reaction", lambda _: plan.preview())
        )
    if not provocation.main:
        play.why("With no roll it counts as a partial, and wakes no power", "combat.no-roll-turn")
    text = f"{foe.name} reacts: {_left_to(plan)}"
    play.why(text, "combat.reaction", "enemy.reactor")
    if not provocation.actions:
        play.tell(f"{foe.name} gets nowhere against {character.name}.", "combat.reaction")


@varies
def plan_turn(
    play: Playing, foe: Foe, roller: Character, provocation: Provocation, leaning: Values
) -> Plan:
    return Plan(play, foe, roller, provocation, leaning)


@varies
def allowance(world: World, provocation: Provocation, move: str = "a move") -> str:
    if not provocation.actions:
        return "a move only"
    dice = n_dice(provocation.dice) if provocation.dice else "no dice"
    return f"{move} and {count(provocation.actions, 'action')}, with {dice}"


def _left_to(plan: Plan) -> str:
    """What the roll allows it, less what its own state rules out."""
    if plan.pinned and not plan.roused:
        return "no move and no action"
    if plan.provocation.actions and (taken := having(plan.limits, Stat.NO_ACTION)):
        return f"a move ({taken[0].label.lower()})"
    provocation = plan.provocation if plan.roused else Provocation(0, 0)
    return allowance(plan.world, provocation, "no move" if plan.pinned else "a move")


def _carry_out(play: Playing, plan: Plan) -> None:
    play.explain(plan.notes)
    turn_starts(play, plan.foe)
    gather(FOE_TURN_START, plan.foe, plan.turn)
    act_in_order(play, plan)
    play.then(end_foe_turn, plan.foe, plan.turn.main, plan.turn.choices, plan.turn.stand_in)


@varies
def act_in_order(play: Playing, plan: Plan) -> None:
    """The move and the actions, and then what the main die does."""
    guard = move_and_act(play, plan)
    if plan.interrupts and not guard:
        play.then(interrupt, plan.foe, plan.target.id, plan.provocation.main)
    for power in plan.powers:
        play.then(use_power, plan.foe, power, (guard or plan.target).id)


def threaten(play: Playing, plan: Plan) -> tuple[Character, Modifier] | None:
    """The foe is about to strike. Returns whoever steps in, and how well."""
    foe, target = plan.foe, plan.target
    if foe.size == "huge":
        return None
    if foe.hp and isinstance(target, Character):
        announce(THREATENING, Threat(play, foe, target))
    if guarding := plan.guard:
        guard, softer = guarding
        play.tell(f"{guard.name} steps in front of {target.name}.", softer.rule)
        gather(GUARDED, guard, Happening(play, guard))
    return guarding


def move_and_act(play: Playing, plan: Plan) -> Character | None:
    """Returns whoever stepped in front of the target."""
    foe, target = plan.foe, plan.target
    if foe.hp and plan.zone:
        walk(play, foe, plan.zone)
    if not plan.deeds:
        return None
    deeds = list(plan.deeds)
    hostile = not HOSTILE.isdisjoint(deeds)
    guard, softer = (threaten(play, plan) if hostile else None) or (None, None)
    if not guard:
        deeds += plan.bought  # a guard stops these with the blow
    unspent = guard
    for deed in deeds:
        gather(FOE_ACTING, foe, Doing(play, foe, deed))
        if unspent and softer and deed in HOSTILE:
            play.then(act, foe, deed, unspent.id, plan.dice, (*plan.given, softer))
            unspent = None
        elif deed != "nothing":
            play.then(act, foe, deed, target.id, plan.dice, plan.given)
    if bought := len(plan.bought):
        what = "an action" if bought == 1 else f"{bought} actions"
        exert(play, foe, bought, f"to buy {what}", "enemy.buy-actions")
    return guard


@stage("enemy.interrupt")
def interrupt(play: Playing, foe: AnyFoe, target: str, main: int) -> None:
    """What the main die does comes after the actions, so the blow finds a rider still seated."""
    victim = play.state.creature(target)
    if foe.standing and victim and victim.sustains != "nothing":
        if main == 2:
            exert(play, foe, 1, "to interrupt", "combat.sustained")
        break_sustained(play, victim)


@stage("enemy.round-end")
def idle_turn(play: Playing, foe: AnyFoe) -> None:
    """A foe that has not reacted all round may move once, and its conditions run."""
    world = play.state
    if not (world.fight and foe.standing and (party := world.party)):
        return
    plan = plan_turn(play, foe, party[0], Provocation(0, 0), play.leaning("idle", None))
    # One that is in the thick of it and has nothing to decide is not worth a card.
    if play.heard and plan.fields and (plan.turn.choices or not engaged(world, foe)):
        title = f"{foe.name} has not reacted this round, and may move"
        play.ask(Ask("idle", None, title, tuple(plan.fields), "combat.round-end"))
    if plan.zone != foe.zone:
        play.why(f"{foe.name} did not react this round", "combat.round-end")
    _carry_out(play, plan)
