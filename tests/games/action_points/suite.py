"""What the suite that every game passes needs to know about this one."""

from oddtable.games.action_points.world import ATTRIBUTES, Creature

QUICK_ROLLS = [
    ("action", {"score": "9", "objects": "d4,d6", "advantage": "1"}),
    ("save", {"score": "11", "dc": "24", "advantage": "-1"}),
    ("attack", {"score": "8", "weapon": "d4", "target_score": "14", "hp": "2", "str": "2"}),
]
MARKER = "Zzyzx"


def change_secrets(world, random):
    """Change everything that players may not know. Text that would leak holds MARKER."""
    for foe in world.foes.values():
        foe.notes = MARKER
        if foe.hidden:
            foe.name = MARKER
        if foe.hidden or not foe.known:
            foe.armor = random.randint(0, 3)
            for number in ("hp", *ATTRIBUTES):
                if 0 < foe.score(number) <= foe.score(f"max_{number}") < 90:
                    more = random.randint(1, 5)
                    for name in (number, f"max_{number}"):
                        setattr(foe, name, foe.score(name) + more)
    world.foes["lurker"] = Creature(id="lurker", name=MARKER, role="foe", hidden=True)


def check_ranges(world):
    for each in world.creatures:
        for number in ("hp", "ap", *ATTRIBUTES):
            assert 0 <= each.score(number) <= each.score(f"max_{number}")
