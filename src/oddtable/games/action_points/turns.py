"""Initiative, turns, and the Action Points that a turn is made of."""

from functools import cache
from itertools import zip_longest
from typing import Annotated

from oddtable.engine.audience import GM
from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, number
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow, NotYours
from oddtable.games.action_points.body import require_able
from oddtable.games.action_points.picks import AT_PEACE, IN_A_FIGHT, Actor, Several, action
from oddtable.games.action_points.recovery import pass_time
from oddtable.games.action_points.world import MOST_ADVANTAGE, Creature, Fight, Playing, World
from oddtable.games.cairn_family.encounters import forget_losses
from oddtable.games.cairn_family.gear import strip

Points = Annotated[int, Label("AP", 1, 12)]
METRES_IN_A_SPACE = 1.5


def spend(play: Playing, creature: Creature, cost: int, *, any_time: bool = False) -> None:
    """Outside a fight nobody counts."""
    if not play.state.fight:
        return
    if not any_time and creature is not play.state.due:
        play.forbid(f"It is not {creature.name}'s turn.", "combat.alternate-groups")
    if cost > creature.ap:
        play.forbid(f"That takes {cost} AP, and {creature.name} has {creature.ap}.", "ap.budget")
    if cost:
        creature.ap = max(creature.ap - cost, 0)
    if cost and play.heard:
        text = f"{creature.name} spends {cost} AP, and has {creature.ap} left"
        play.why(text, "ap.cost", to=creature.numbers_audience)


def pay(
    play: Playing, creature: Creature, usual: int, key: str = "check", *, any_time: bool = False
) -> list[Field]:
    """Pay for the roll on the card called `key`. The field lets the GM put another price on it."""
    if not play.state.fight:
        return []
    if (cost := play.leaning(key, creature.asked).get("ap", usual)) or not any_time:
        spend(play, creature, cost, any_time=any_time)
    return [_price_field(usual)]


@cache
def _price_field(usual: int) -> Field:
    return number("ap", "AP it costs", 0, 12, usual, owner=GM, rule="ap.cost", rare=True)


@action("fight.start", "Start a fight", who="gm", when=AT_PEACE, rule="combat.initiative")
def start(play: Playing, surprised: Annotated[Several, Label("Surprised")] | None = None) -> None:
    """Everyone rolls initiative, and the groups take turns about."""
    world = play.state
    if not world.in_sight:
        raise NotNow("Nobody is here to fight.")
    fight = roll_initiative(play)
    for each in surprised or ():
        each.ap = min(world.house_rules.surprised_ap, each.max_ap)
        play.tell(f"{each.name} is surprised, and starts short of AP.", "ap.surprise")
    begin_round(play, fight)


def roll_initiative(play: Playing) -> Fight:
    fight = play.state.fight = Fight()
    play.tell("A fight begins.")
    for each in play.state.in_sight:
        _roll_initiative(play, fight, each)
    return fight


def join(play: Playing, creature: Creature) -> None:
    """A latecomer acts last in this round, and by its initiative afterwards."""
    if (fight := play.state.fight) and creature.id not in fight.initiative:
        _roll_initiative(play, fight, creature)
        fight.waiting.append(creature.id)


def _roll_initiative(play: Playing, fight: Fight, creature: Creature) -> None:
    to, title = creature.numbers_audience, f"{creature.name} rolls initiative"
    face = play.die(f"initiative-{creature.id}", creature.asked, title, 20, to)
    fight.initiative[creature.id] = total = face + creature.willpower
    creature.ap = creature.max_ap
    text = f"{creature.name}'s initiative: {face} + WIL {creature.willpower} = {total}"
    play.why(text, "combat.initiative", to=to)


def _rank(fight: Fight, creature: Creature) -> list[int]:
    """Lowest first: by initiative, then WIL, then the party before its foes, then rerolls."""
    rerolls = [-face for face in fight.rerolls.get(creature.id, ())]
    return [-fight.initiative.get(creature.id, 0), -creature.willpower, creature.is_foe, *rerolls]


def _tied(world: World, fight: Fight) -> list[Creature]:
    """A latecomer is also tied with those who have rerolled already."""
    standing = [each for each in world.in_sight if each.state == "standing"]
    rolls = [fight.initiative.get(each.id, 0) for each in standing]
    level = [each for each, roll in zip(standing, rolls, strict=True) if rolls.count(roll) > 1]
    ranks = [(each, _rank(fight, each)) for each in level]
    return [
        each
        for each, rank in ranks
        if any(other is not each and theirs[: len(rank)] == rank for other, theirs in ranks)
    ]


def _break_ties(play: Playing, fight: Fight) -> None:
    while tied := _tied(play.state, fight):
        for each in tied:
            to, title = each.numbers_audience, f"{each.name} rerolls a tied initiative"
            face = play.die(f"tie-{each.id}", each.asked, title, 20, to)
            fight.rerolls.setdefault(each.id, []).append(face)
            play.why(f"{title}: {face}", "combat.initiative", to=to)


def turn_order(world: World, fight: Fight) -> list[Creature]:
    """Each group from its highest down, dealt out one at a time; the best roll's group leads."""
    groups: dict[str, list[Creature]] = {}
    for each in sorted(world.in_sight, key=lambda each: _rank(fight, each)):
        if each.state == "standing":
            groups.setdefault(each.side, []).append(each)
    return [each for row in zip_longest(*groups.values()) for each in row if each]


def begin_round(play: Playing, fight: Fight) -> None:
    _break_ties(play, fight)
    order = turn_order(play.state, fight)
    fight.waiting = [each.id for each in order]
    if play.heard:
        names = ", ".join(each.name for each in order) or "nobody is standing"
        play.tell(f"Round {fight.round}: {names}.", "combat.alternate-groups")
    _begin_turn(play)


def _begin_turn(play: Playing) -> None:
    if not (creature := play.state.due):
        return
    if play.heard:
        play.tell(f"{creature.name}'s turn.")
        to = creature.numbers_audience
        play.why(f"{creature.name} has {creature.ap} of {creature.max_ap} AP", "ap.budget", to=to)
        for held in creature.held:
            play.tell(f"{creature.name}'s held {held.kind} lapses.", "ap.held-expire", to=to)
    creature.held = []


@action("turn.end", "End the turn", when=IN_A_FIGHT, rule="ap.refresh")
def end_turn(play: Playing) -> None:
    """Action Points come back now, and the next in order goes."""
    world, fight, ending = play.state, play.state.fight, play.state.due
    assert fight
    if not (play.viewer.gm or (ending and play.viewer.holds(ending))):
        raise NotYours("It is not your turn.")
    if ending:
        ending.ap, ending.spaces = ending.max_ap, 0
        text = f"{ending.name} is back to {ending.ap} AP"
        play.why(text, "ap.refresh", to=ending.numbers_audience)
    able = {each.id for each in world.in_sight if each.state == "standing" and each is not ending}
    fight.waiting = [id for id in fight.waiting if id in able]
    if fight.waiting:
        _begin_turn(play)
        return
    play.why(f"A round is {world.house_rules.round_seconds} seconds on the clock", "time.units")
    pass_time(play, world.house_rules.round_seconds)
    fight.round += 1
    begin_round(play, fight)


@action("fight.end", "End the fight", who="gm", when=IN_A_FIGHT)
def end_fight(play: Playing) -> None:
    """The dead and the fled are cleared away. What the dead carried goes to the stash."""
    world = play.state
    world.fight = None
    forget_losses(world, [foe for foe in world.revealed if foe.state != "standing"])
    for each in world.creatures:
        each.ap, each.advantage, each.spaces, each.held = each.max_ap, 0, 0, []
    play.tell("The fight is over.")
    strip(play, [foe for foe in world.revealed if foe.state == "dead"])
    for foe in world.revealed:
        if not foe.present:
            del world.foes[foe.id]
    for each in world.characters.values():
        if each.state == "fled":
            each.state = "standing"


@action("move", "Move", when=IN_A_FIGHT, rule="ap.move")
def move(play: Playing, creature: Actor, ap: Points = 1) -> None:
    """Each AP buys half your DEX in Spaces, rounded up, to use before your turn ends."""
    require_able(play, creature, "move")
    spend(play, creature, ap)
    creature.spaces += ap * -(-creature.dexterity // 2)
    spaces, to = count(creature.spaces, "Space"), creature.numbers_audience
    play.tell(f"{creature.name} may move {spaces} this turn.", "ap.move", to=to)
    play.why(f"That is {creature.spaces * METRES_IN_A_SPACE:g} metres", "range.space", to=to)


@action("advantage.gain", "Gain Advantage", when=IN_A_FIGHT, rule="ap.gain-advantage")
def gain_advantage(play: Playing, creature: Actor, ap: Points = 1) -> None:
    """Each AP adds a d20 to your next roll."""
    require_able(play, creature)
    spend(play, creature, ap)
    creature.advantage = min(creature.advantage + ap, MOST_ADVANTAGE)
    text = f"{creature.name} has {creature.advantage} Advantage for their next roll."
    play.tell(text, "ap.gain-advantage", to=creature.numbers_audience)


@action("ap.spend", "Spend AP on something else", when=IN_A_FIGHT, rule="ap.cost")
def spend_freely(
    play: Playing, creature: Actor, what: Annotated[str, Label("On what")] = "", ap: Points = 1
) -> None:
    """For whatever takes time but needs no roll, such as pulling a lever or using an item."""
    require_able(play, creature)
    spend(play, creature, ap)
    play.tell(f"{creature.name} takes a moment{f': {what}' if what else ''}.", "ap.cost")
