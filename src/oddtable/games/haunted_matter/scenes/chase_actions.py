"""Starting and steering a chase or a dispute, and its panel."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.actions import When
from oddtable.engine.audience import Viewer
from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel, Row, Tag
from oddtable.games.haunted_matter.picks import Living, Own, action
from oddtable.games.haunted_matter.records.scenes import (
    Chase,
    ChasePlan,
    GroupRoll,
    Handicap,
    Name,
    Peril,
    Prize,
    Raised,
    Segments,
    Steps,
    Toll,
)
from oddtable.games.haunted_matter.scenes.chase import (
    CHASE,
    DISPUTE,
    begin_chase,
    close,
    decide,
    handicap_rule,
    leader_of,
    open_segment,
    rule_of,
    segment_of,
    title_of,
)
from oddtable.games.haunted_matter.scenes.chase_pools import ARGUMENT, BANS
from oddtable.games.haunted_matter.scenes.group_actions import Who
from oddtable.games.haunted_matter.scenes.group_panel import group_panel
from oddtable.games.haunted_matter.scenes.stakes import stakes
from oddtable.games.haunted_matter.words import saying, titled
from oddtable.games.haunted_matter.world import Character, Playing, World

CHASING = When(lambda world: world.scenes.chase is not None, "There is no chase or dispute on.")
DISPUTING = When(
    lambda world: bool(world.scenes.chase and world.scenes.chase.plan.dispute),
    "There is no dispute on.",
)
Leader = Annotated[Living | None, Label("First leader", hint="Else by chance", rare=True)]


@action("chase.start", "Start a chase", who="gm", rule=CHASE)
def start_chase(
    play: Playing,
    name: Name = "",
    segments: Segments = 3,
    steps: Steps = "",
    prize: Prize = "",
    peril: Peril = "",
    handicap: Handicap = "",
    characters: Who = None,
    raised: Raised = 0,
    toll: Toll = "nothing",
    leader: Leader = None,
) -> None:
    """A pursuit, an escape, or a hazard such as an avalanche."""
    plan = ChasePlan(name or "The chase", segments, steps, prize, peril, handicap, raised, toll)
    begin_chase(play, plan, characters, leader)


@action("dispute.start", "Start a dispute", who="gm", rule=DISPUTE)
def start_dispute(
    play: Playing,
    name: Name = "",
    segments: Segments = 3,
    steps: Steps = "",
    prize: Prize = "",
    peril: Peril = "",
    handicap: Handicap = "",
    characters: Who = None,
    raised: Raised = 0,
    leader: Leader = None,
) -> None:
    """A trial, a negotiation or a public quarrel, played like a chase."""
    plan = ChasePlan(name or "The dispute", segments, steps, prize, peril, handicap, raised)
    plan.dispute = True
    begin_chase(play, plan, characters, leader)


def _chase(play: Playing) -> Chase:
    assert play.state.scenes.chase
    return play.state.scenes.chase


def _yet_to_roll(world: World) -> list[str]:
    roll = segment_of(world)
    return [id for id, each in roll.rollers.items() if not each.outcome] if roll else []


def _require_a_roll(world: World, character: Character) -> None:
    if character.id not in _yet_to_roll(world):
        raise NotNow(f"{character.name} has no roll to make in this segment.")


def _movable(world: World, chase: Chase) -> list[str]:
    """Those whose handicap can still go to someone else."""
    return [id for id in chase.hindered if id in _yet_to_roll(world)]


@action("chase.shoulder", when=CHASING, rule="chase.situational-penalty")
def shoulder(play: Playing, character: Own) -> None:
    """Take the handicap off whoever has had it longest."""
    world, chase = play.state, _chase(play)
    _require_a_roll(world, character)
    if character.id in chase.hindered or not (movable := _movable(world, chase)):
        raise NotNow(f"There is no handicap that {character.name} could take over.")
    chase.hindered = [*(id for id in chase.hindered if id != movable[0]), character.id]
    text = f"{character.name} takes the handicap from {world.characters[movable[0]].name}."
    play.tell(text, handicap_rule(chase))


@action("dispute.argument", "Accept an argument", who="gm", when=DISPUTING, rule=ARGUMENT)
def accept_argument(play: Playing) -> None:
    """One that truly changes the situation gives the party 1 to 3 advantages in this segment."""
    if not _yet_to_roll(play.state):
        raise NotNow("Nobody has a roll left to make in this segment.")
    gained = (play.die("argument", None, "What is the argument worth?") + 1) // 2
    _chase(play).advantages += gained
    play.tell(f"The argument tells: {count(gained, 'advantage')} to share.", ARGUMENT)


@action("dispute.favor", when=DISPUTING, rule=ARGUMENT)
def take_advantage(play: Playing, character: Own) -> None:
    """One of those that the party's arguments have won."""
    chase = _chase(play)
    _require_a_roll(play.state, character)
    if not chase.advantages:
        raise NotNow("No advantage is left to share.")
    chase.advantages -= 1
    chase.favored[character.id] = chase.favored.get(character.id, 0) + 1
    play.tell(f"{character.name} takes an advantage, which leaves {chase.advantages}.", ARGUMENT)


@action(
    "chase.adjust", "Change the handicap", who="gm", when=CHASING, rule="chase.situational-penalty"
)
def set_handicap(play: Playing, handicap: Handicap = "") -> None:
    """From the next segment on. Leave it empty to lift it."""
    chase = _chase(play)
    chase.plan.handicap = handicap
    news = f"have a handicap{saying(handicap)}" if handicap else "have no handicap."
    play.tell(f"From the next segment they {news}", handicap_rule(chase))


@action("chase.resume", who="gm", when=CHASING, rule=CHASE)
def resume(play: Playing) -> None:
    """Start the segment that is due."""
    if segment_of(play.state):
        raise NotNow("A segment is under way.")
    open_segment(play)


@action("chase.end", "End the chase or dispute", who="gm", when=CHASING, rule="chase.victory")
def end_chase(
    play: Playing,
    result: Annotated[Literal["undecided", "won", "lost"], Label("It is")] = "undecided",
) -> None:
    """At once, whatever the score."""
    chase = _chase(play)
    if result == "undecided":
        close(play.state)
        play.tell(f"{chase.plan.name} is called off.")
    else:
        decide(play, chase, result == "won")


@effect(CHASE).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    world, viewer, chase = looking.world, looking.viewer, looking.world.scenes.chase
    if not chase:
        return
    plan, panel = chase.plan, Panel("", "")
    if roll := segment_of(world):
        panel = group_panel(world, roll, viewer)
        for id, row in zip(roll.rollers, panel.rows, strict=True):
            _mark(row, world, roll, world.characters[id], viewer)
    elif viewer.gm:
        panel.offers.append(Offer("Start the segment", "chase.resume"))
    panel.id, panel.title, panel.rule = "chase", plan.name, rule_of(chase)
    panel.lines[:0] = [" ".join([f"{title_of(chase)}.", *stakes(plan.prize, plan.peril)])]
    needed = plan.segments // 2 + 1
    panel.gauges = [
        Gauge("Won", chase.won.count(True), needed),
        Gauge("Lost", chase.won.count(False), needed),
        *([Gauge("Advantages", chase.advantages, note="to share")] if chase.advantages else []),
    ]
    panel.tags = [Tag(each, titled(each), BANS, "closed") for each in dict.fromkeys(chase.closed)]
    if viewer.gm:
        if plan.dispute and _yet_to_roll(world):
            panel.offers.append(Offer("Accept an argument", "dispute.argument"))
        panel.more += [
            Offer("Handicap", "chase.adjust", {"handicap": plan.handicap}, form=True),
            Offer("End it", "chase.end", form=True),
        ]
    yield panel


def _mark(row: Row, world: World, roll: GroupRoll, character: Character, viewer: Viewer) -> None:
    chase, id = world.scenes.chase, character.id
    assert chase
    if id == leader_of(chase, roll):
        row.name += " leads"
    if roll.rollers[id].outcome:
        return
    if id in chase.hindered:
        row.note += "; handicapped"
    elif viewer.holds(character) and _movable(world, chase):
        row.offers.append(Offer("Take the handicap", "chase.shoulder", {"character": id}))
    if viewer.holds(character) and chase.advantages:
        row.offers.append(Offer("Take an advantage", "dispute.favor", {"character": id}))
