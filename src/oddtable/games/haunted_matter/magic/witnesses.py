"""The social clock: what it costs to be seen using magic."""

from collections.abc import Iterator

from oddtable.engine.effects import Moment
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking, Passing
from oddtable.games.haunted_matter.moments import RECORDS, announce, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.world import Playing

RULE = "magic.social-clock"
SEGMENTS = 3

NOTORIOUS: Moment[Passing, None] = Moment("the party's magic costs it a level of local reputation")


@action("magic.witness", "Advance the social clock", who="gm", rule=RULE)
def witness(play: Playing) -> None:
    """Ordinary people have seen magic done. The third time costs the party reputation."""
    advance_social_clock(play, "Ordinary people see magic")


def advance_social_clock(play: Playing, cause: str) -> None:
    seen = play.state.witnesses
    seen.social_clock += 1
    play.tell(f"{cause}: the social clock is at {seen.social_clock}.", RULE)
    if seen.social_clock >= SEGMENTS:
        seen.social_clock = 0
        play.tell("Word gets round: the party loses 1 reputation with the local faction.", RULE)
        announce(NOTORIOUS, Passing(play))


def offer_witnesses(play: Playing) -> None:
    """A chip for the GM, on the result of any use of magic."""
    if play.hindsight("witnesses", None, "Ordinary people saw it"):
        witness(play)


@action("magic.favor", "Reset the social clock", who="gm", rule=RULE)
def do_favor(play: Playing) -> None:
    """The party has done the local faction a favor."""
    if not play.state.witnesses.social_clock:
        raise NotNow("The social clock is empty already.")
    play.state.witnesses.social_clock = 0
    play.tell("A favor quiets the talk of magic: the social clock is empty.", RULE)


@effect(RULE).on(RECORDS)
def _clock(looking: Looking) -> Iterator[Panel]:
    if filled := looking.world.witnesses.social_clock:
        offers = [Offer("Seen again", "magic.witness"), Offer("A favor done", "magic.favor")]
        gauge = Gauge("Magic seen", filled, SEGMENTS, offers=offers if looking.viewer.gm else [])
        status = f"{filled} of {SEGMENTS}"
        yield Panel("social-clock", "Social clock", RULE, status, gauges=[gauge], folded=True)
