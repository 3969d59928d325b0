"""What the suite that every game passes needs to know about this one."""

from oddtable.games.guard_and_control.world import ABILITIES, Creature

QUICK_ROLLS = [
    ("save", {"score": "11"}),
    ("attack", {"weapons": "d6,d8", "armor": "1", "guard": "3", "str": "4"}),
]
MARKER = "Zzyzx"


def change_secrets(world, random):
    """Change everything that players may not know. Text that would leak holds MARKER."""
    for foe in world.foes.values():
        foe.notes = MARKER
        if foe.hidden:
            foe.name = MARKER
        if foe.hidden or not foe.known:
            foe.armor, foe.max_guard = random.randint(0, 3), min(foe.max_guard + 5, 99)
            foe.guard = random.randint(1, foe.max_guard) if foe.guard else 0
            for ability in ABILITIES:
                setattr(foe, f"max_{ability}", 18)
                setattr(foe, ability, foe.score(ability) and random.randint(1, 18))
    campaign = world.campaign
    for outing in filter(None, (campaign.delve, campaign.journey)):
        outing.signs = MARKER
    if campaign.journey:
        campaign.journey.veered = "left"
    for settlement in campaign.settlements.values():
        for faction in settlement.factions.values():
            faction.name = faction.goal = MARKER
    world.foes["lurker"] = Creature(id="lurker", name=MARKER, role="foe", hidden=True)


def check_ranges(world):
    for creature in world.creatures:
        assert 0 <= creature.guard <= creature.max_guard
        assert all(0 <= creature.score(each) <= creature.most(each) for each in ABILITIES)
