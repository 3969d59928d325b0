"""A table that is ready to play: four characters, and trouble at a toll bridge."""

from oddtable.engine.actions import When
from oddtable.engine.audience import GM
from oddtable.games.action_points.bookkeeping import KIT
from oddtable.games.action_points.creation import equip, set_score
from oddtable.games.action_points.grimoires import give_grimoire
from oddtable.games.action_points.picks import action
from oddtable.games.action_points.tables import BACKGROUNDS, BESTIARY
from oddtable.games.action_points.turns import turn_order
from oddtable.games.action_points.world import SHORT, Creature, Fight, Playing
from oddtable.games.cairn_family.roster import enter

EMPTY = When(
    lambda world: not (world.characters or world.foes or world.fight), "The table is not empty."
)
# Name, background, HP and attributes, and spells.
PARTY = (
    ("Hesper", "deserter", (6, 14, 10, 9), ["iron-hush"]),
    ("Odo", "ink-grinder", (3, 8, 11, 15), ["cinder-lash", "borrowed-face", "fog-purse"]),
    ("Marrow", "poacher", (4, 10, 15, 10), ["thistle-road"]),
    ("Quill", "bonesetter", (5, 11, 9, 13), ["stitchlight", "slow-hour"]),
)


@action("demo.fill", who="gm", when=EMPTY)
def fill(play: Playing) -> None:
    """Set up the demo."""
    world = play.state
    for name, past, numbers, spells in PARTY:
        background = BACKGROUNDS[past]
        who = Creature(
            id=play.new_id("character"), name=name, background=background.name, coins=60, age=30
        )
        for number, value in zip(SHORT, numbers, strict=True):
            set_score(who, number, value)
        equip(play, who, background.gear)
        give_grimoire(play, who, spells)
        world.characters[who.id] = who
    for beast in ("toll-thief", "toll-thief", "ditch-hound"):
        enter(play, KIT, BESTIARY[beast].foe)
    enter(play, KIT, BESTIARY["weir-hag"].foe, hidden=True)
    fight = Fight(initiative={each.id: 25 - 2 * n for n, each in enumerate(world.in_sight)})
    fight.waiting = [each.id for each in turn_order(world, fight)]
    world.fight = fight
    play.lines.clear()
    play.tell("The toll at Eel Bridge has gone up to everything you own. Hesper goes first.")
    play.tell("A weir hag listens under the arch. Reveal her when the thieves waver.", to=GM)
