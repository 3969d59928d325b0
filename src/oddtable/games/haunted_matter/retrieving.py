"""What it costs to pick something up in a fight."""

from typing import Annotated, NamedTuple

from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import Stat
from oddtable.games.haunted_matter.world import Character, Item, Playing, World


class Price(NamedTuple):
    id: str
    name: str
    hint: str = ""


OUT_OF_THE_TURN = (Price("move", "Move"), Price("action", "Action"))


@varies
def prices(world: World) -> tuple[Price, ...]:
    return (*OUT_OF_THE_TURN, Price("fatigue", "Fatigue", "and a disadvantage on the next roll"))


Cost = Annotated[str, Pick(lambda scope: prices(scope.state)), Label("In a fight it takes")]


@varies
def pay_for_stooping(play: Playing, character: Character, item: Item, cost: str) -> None:
    """What it takes besides a move or an action."""
    if cost == "fatigue":
        tire(play, character, 1, "to snatch it up", "condition.disarmed")
        off_balance = Modifier(Stat.DICE, -1, "off balance", "condition.disarmed")
        character.scene.next_roll.append(off_balance)
