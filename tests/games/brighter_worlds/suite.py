"""What the suite that every game passes needs to know about this one."""

from oddtable.games.brighter_worlds.rolls import TRACK
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature

QUICK_ROLLS = [
    ("save", {"die": "d8", "against": "d6", "position": "enhanced"}),
    ("attack", {"weapons": "d8,d6", "armor": "1", "grit": "2", "str": "d6"}),
]
MARKER = "Zzyzx"


def change_secrets(world, random):
    """Change everything that players may not know. Text that would leak holds MARKER."""
    for foe in world.foes.values():
        foe.notes = MARKER
        if foe.hidden:
            foe.name = MARKER
        if foe.hidden or not foe.known:
            foe.grit = foe.max_grit = random.randint(0, 9)
            foe.armor = random.randint(0, 3)
            for attribute in ATTRIBUTES:
                setattr(foe, attribute, random.choice(TRACK))
                setattr(foe, f"max_{attribute}", "d12")
    world.foes["lurker"] = Creature(id="lurker", name=MARKER, role="foe", hidden=True)


def check_ranges(world):
    for creature in world.creatures:
        assert 0 <= creature.grit <= creature.max_grit
        for attribute in ATTRIBUTES:
            assert TRACK.index(creature.die(attribute)) <= TRACK.index(creature.max_die(attribute))
