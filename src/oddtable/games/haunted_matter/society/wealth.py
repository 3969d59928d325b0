"""The seven levels of wealth, and the one at which the party can spend here and now."""

from typing import Annotated, Literal, NamedTuple

from oddtable.engine.content import Entry, load_entries
from oddtable.engine.explanation import Line, count, why
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, apply_edits
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.society import Society
from oddtable.games.haunted_matter.society.factions import KNOWN, OUTSIDER, local_reputation
from oddtable.games.haunted_matter.society.purse import TREASURE, pay_treasures
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing, World

EFFECTIVE, BY_REPUTATION = "wealth.effective-level", "reputation.market-effects"
Allowance = Literal["rations", "common", "supplies", "merges", "hirelings", "expensive"]
BARELY_SURVIVING, POOR, COMMON, WITH_A_COIN, DOING_WELL, WEALTHY, MAGNATE = range(1, 8)


class Level(Entry, frozen=True):
    name: str
    price: int = 0  # in treasures, to rise to it
    eats: bool = True
    lodging: str = ""
    allows: dict[Allowance, int] = {}  # in one visit to a market
    unlimited: tuple[Allowance, ...] = ()

    @property
    def rule(self) -> str:
        return f"wealth.{self.id}"


LEVELS = dict(
    enumerate(load_entries("oddtable.games.haunted_matter", "wealth.toml", Level).values(), 1)
)


class Means(NamedTuple):
    """The level at which the party spends, and why it is not the real one."""

    rank: int
    reasons: list[Line]

    @property
    def level(self) -> Level:
        return LEVELS[self.rank]


def means(world: World, *, at_market: bool = True) -> Means:
    """Hiding counts only at the market, and not for bed and board."""
    rank, stay, reputation = world.society.wealth, world.society.stay, local_reputation(world)
    reasons = []
    if shift := (reputation >= KNOWN) - (reputation <= OUTSIDER):
        rank += shift
        reasons.append(why(f"Wealth {shift:+} for reputation", BY_REPUTATION))
    if stay and stay.hiding and at_market:
        rank -= 1
        reasons.append(why("Wealth -1 in hiding", EFFECTIVE))
    if stay and stay.size == "village" and rank > WITH_A_COIN:
        rank = WITH_A_COIN
        reasons.append(why(f"A village serves {LEVELS[rank].name} at most", EFFECTIVE))
    return Means(max(BARELY_SURVIVING, min(rank, MAGNATE)), reasons)


def shift_wealth(play: Playing, by: int, *rules: str) -> None:
    society = play.state.society
    society.wealth = max(BARELY_SURVIVING, min(society.wealth + by, MAGNATE))
    way = "rises" if by > 0 else "falls"
    play.tell(f"The party's wealth {way} to {LEVELS[society.wealth].name}.", *rules)


@action("wealth.edit", "Set the party's wealth", who="gm", rule="wealth.advance")
def edit(play: Playing, details: Annotated[Values, Edit(Society, "state.society")]) -> None:
    """From 1, Barely Surviving, to 7, Magnate."""
    changed = apply_edits(play.state.society, details) or ["nothing"]
    play.tell(f"The party's wealth is edited: {', '.join(changed)}.")


@action("wealth.bribe", "Pay a bribe", rule=TREASURE)
def bribe(
    play: Playing,
    character: Own,
    treasures: Annotated[int, Label("Treasures", 1, 30)] = 1,
    whom: Annotated[str, Label("To whom, and for what")] = "",
) -> None:
    """In treasures, from your pack and then from the party's stash."""
    paid = count(treasures, "treasure")
    play.tell(f"{character.name} pays a bribe of {paid}{saying(whom)}", TREASURE)
    pay_treasures(play, character, treasures, TREASURE)
