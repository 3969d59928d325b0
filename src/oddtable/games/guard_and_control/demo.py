"""A table that is ready to play: four characters, and trouble at a lock gate."""

from oddtable.engine.actions import When
from oddtable.engine.audience import GM
from oddtable.games.cairn_family.roster import enter
from oddtable.games.guard_and_control.creation import BACKGROUNDS, enlist, set_scores
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.picks import action
from oddtable.games.guard_and_control.tables import BESTIARY
from oddtable.games.guard_and_control.world import Playing

EMPTY = When(lambda world: not (world.creatures or world.fight), "The table is not empty.")
# Name, background, and then STR, DEX, CTRL and Guard.
PARTY = (
    ("Ketta", "deserter", (14, 9, 10, 5)),
    ("Nessa", "housebreaker", (8, 15, 11, 4)),
    ("Brann", "miner", (13, 10, 8, 6)),
    ("Sorrel", "poacher", (10, 12, 13, 3)),
)


@action("demo.fill", who="gm", when=EMPTY)
def fill(play: Playing) -> None:
    """Set up the demo."""
    for name, background, scores in PARTY:
        character = enlist(play, name, BACKGROUNDS[background])
        character.coins = 30
        set_scores(character, *scores)
    for beast in ("turncoat-sergeant", "toll-thief", "toll-thief"):
        enter(play, KIT, BESTIARY[beast].foe)
    enter(play, KIT, BESTIARY["sluice-eel"].foe, hidden=True).group = "the canal"
    play.lines.clear()
    play.tell(
        "A chain hangs across the towpath at the last lock. A sergeant in a turned coat names the"
        " toll, which is everything you carry, and two thieves stroll round behind you."
    )
    play.tell("Start a fight, or let them talk. A sluice eel waits for whoever falls in.", to=GM)
