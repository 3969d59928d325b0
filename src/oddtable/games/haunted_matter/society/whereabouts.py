"""Where the party is staying, the downtime that this earns, and what it owns to travel with."""

from oddtable.engine.actions import When
from oddtable.engine.explanation import listed
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import TIDYING, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.society import Stay, Transport
from oddtable.games.haunted_matter.scenes.sequence_actions import weave_in_downtime
from oddtable.games.haunted_matter.world import Character, Playing, World

ELIGIBILITY, VISIT = "downtime.eligibility", "wealth.market-visit"
NIGHTS_PER_ACTION = 3
IN_TOWN = When(
    lambda world: bool(world.society.stay and not world.fight),
    "That takes a stay in a settlement, with no fight on.",
)


def staying(play: Playing) -> Stay:
    if not (stay := play.state.society.stay):
        raise NotNow("The party is not staying in a settlement.")
    return stay


def in_large_settlement(world: World) -> bool:
    return bool(world.society.stay and world.society.stay.size != "village")


def end_stay(play: Playing) -> None:
    """The party moves on, if it was staying anywhere. Unused downtime is lost."""
    world, society = play.state, play.state.society
    if stay := society.stay:
        play.tell(f"The party leaves {stay.name}.")
        if idle := [each.name for each in world.party if downtime_left(world, each)]:
            play.tell(f"Unused downtime is lost for {listed(idle)}.", ELIGIBILITY)
        society.settlements[stay.name], society.stay = stay, None


def nights(world: World, stay: Stay) -> int:
    return max(world.day - stay.arrived, 0)


def downtime_left(world: World, character: Character) -> int:
    """Of the actions that the stay has earned."""
    if not ((stay := world.society.stay) and in_large_settlement(world)):
        return 0
    return max(nights(world, stay) // NIGHTS_PER_ACTION - stay.downtime.get(character.id, 0), 0)


def may_weave_in(world: World, character: Character) -> bool:
    """A long-term sequence allows one downtime action, wherever the party is."""
    sequence = world.scenes.sequence
    return bool(sequence and sequence.plan.long_term and character.id not in sequence.downtime)


def has_downtime(world: World, character: Character) -> bool:
    return bool(downtime_left(world, character)) or may_weave_in(world, character)


def require_downtime(play: Playing, character: Character) -> None:
    if not has_downtime(play.state, character):
        earned = f"One is earned by every {NIGHTS_PER_ACTION} nights in a town or a city."
        play.forbid(f"{character.name} has no downtime action. {earned}", ELIGIBILITY)


def spend_downtime(play: Playing, character: Character, rule: str) -> None:
    require_downtime(play, character)
    world, stay = play.state, play.state.society.stay
    rules = dict.fromkeys((rule, ELIGIBILITY))
    if stay and (left := downtime_left(world, character)):
        stay.downtime[character.id] = stay.downtime.get(character.id, 0) + 1
        play.why(f"{character.name} spends a downtime action, and has {left - 1} left", *rules)
    elif may_weave_in(world, character):
        weave_in_downtime(play, character)
        play.why(f"{character.name} spends the sequence's one downtime action", *rules)


def owned(world: World, kind: Transport) -> int:
    """A cart only carries gear. A wagon carries everyone, and a mount one rider."""
    return sum(each == kind for each in world.society.transport.values())


def can_ride(world: World) -> bool:
    """Whether the whole party can travel at a wagon's pace on what it owns."""
    return bool(owned(world, "wagon")) or owned(world, "mount") >= max(len(world.party), 1)


@needing(Need.PEOPLE, VISIT).on(TIDYING)
def _forget_lost_transport(looking: Looking) -> None:
    society, stores = looking.world.society, looking.world.stores
    society.transport = {id: kind for id, kind in society.transport.items() if id in stores}
