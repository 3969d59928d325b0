"""A table that is ready to play: four characters, and trouble at a ferry."""

from oddtable.engine.actions import When
from oddtable.engine.audience import GM
from oddtable.games.brighter_worlds.creation import build
from oddtable.games.brighter_worlds.fight import start
from oddtable.games.brighter_worlds.foes import KIT
from oddtable.games.brighter_worlds.grimoires import inscribe
from oddtable.games.brighter_worlds.picks import action
from oddtable.games.brighter_worlds.tables import BESTIARY, CALLINGS, GEAR, MAGIC
from oddtable.games.brighter_worlds.world import Attribute, Playing
from oddtable.games.cairn_family.kit import stow
from oddtable.games.cairn_family.roster import enter

EMPTY = When(
    lambda world: not (world.characters or world.foes or world.fight), "The table is not empty."
)
PARTY: tuple[tuple[str, str, Attribute, Attribute, str], ...] = (
    ("Odile", "devoted", "strength", "dexterity", "axe shield rope"),
    ("Pim", "sneaky-bastard", "dexterity", "strength", "stiletto bow lockpicks"),
    ("Sabeth", "archivist", "willpower", "strength", "staff grimoire ink"),
    ("Corvin", "grimblade", "strength", "willpower", "longsword leathers lantern"),
)


@action("demo.fill", who="gm", when=EMPTY)
def fill(play: Playing) -> None:
    """Set up the demo."""
    for name, calling, best, worst, gear in PARTY:
        character = build(play, name, CALLINGS[calling], best, worst)
        for id in gear.split():
            item = stow(play, character, GEAR[id].item)
            for magic in ("ember-dart", "leaden-eyes", "borrowed-ford") * (id == "grimoire"):
                inscribe(play, character.items[item.id], MAGIC[magic])
    for beast in ("toll-goblin", "toll-goblin", "reed-stalker"):
        enter(play, KIT, BESTIARY[beast].foe)
    enter(play, KIT, BESTIARY["weir-troll"].foe, hidden=True)
    start(play)
    play.lines.clear()
    play.tell(
        "The ferry is chained, and two goblins want your boots for the fare. Something tall"
        " wades closer through the reeds. Declare your attacks: they are rolled together."
    )
    play.tell("A weir troll sleeps under the jetty. Reveal it when the noise wakes it.", to=GM)
