"""What the suite that every game passes needs to know about this one."""

from oddtable.games.haunted_matter.records.prep import FightPlan, Prepared, Scenario
from oddtable.games.haunted_matter.records.society import Npc
from oddtable.games.haunted_matter.world import Foe, FoePower

QUICK_ROLLS = [
    ("test", {"dice": "3", "madness": "1", "splinters": "1", "statuses": "cut-open,uncertain"}),
    ("attack", {"dice": "4", "weapon": "crossbow", "armor": "1", "enemy": "powerful"}),
    ("catastrophe", {"dice": "4"}),
    ("group", {"pools": "1,3"}),
]
MARKER = "Zzyzx"


def change_secrets(world, random):
    """Change everything that players may not know. Text that would leak holds MARKER."""
    for foe in world.foes.values():
        foe.notes = MARKER
        if foe.hidden:
            foe.name = MARKER
        if foe.hidden or not foe.known:
            if foe.hidden or not foe.group:  # anyone can count a group's members
                foe.max_hp += random.randint(1, 9)
                foe.hp += bool(foe.hp)
            foe.armor, foe.damage = random.randint(0, 4), random.randint(1, 4)
            foe.piercing, foe.dice = random.randint(0, 2), random.randint(1, 6)
            foe.resists = random.choice([[], ["physical"]])
            foe.traits = [MARKER]
            foe.powers = [FoePower(1, 6, MARKER, "burning")]
    if search := world.scenes.search:
        search.reaction = MARKER
    if pressure := world.scenes.pressure:
        pressure.plan.notes = MARKER
        if pressure.plan.hidden:
            pressure.plan.name = MARKER
    ambush = FightPlan(MARKER, MARKER, parts={"type": "boss"}, foes=[Foe(name=MARKER)])
    world.prep.scenes = {"ambush": Prepared("ambush", fight=ambush, notes=MARKER, scenario="plot")}
    world.prep.scenarios = {"plot": Scenario("plot", MARKER, MARKER)}
    world.prep.opened = random.choice(["ambush", "plot"])
    for npc in world.society.npcs.values():
        npc.goal = npc.weakness = MARKER
    world.society.npcs["stranger"] = Npc("stranger", MARKER, MARKER, MARKER)
    zone = next(iter(world.zones), "")
    world.foes["lurker"] = Foe(
        id="lurker", name=MARKER, tier="powerful", monster=True, hidden=True, hp=6, zone=zone
    )


def check_ranges(world):
    for character in world.characters.values():
        assert 0 <= character.hp <= character.max_hp
        assert 0 <= character.fatigue <= character.slots
        assert character.critical_dice <= character.most_critical_dice
    for foe in world.foes.values():
        assert 0 <= foe.hp <= foe.max_hp
