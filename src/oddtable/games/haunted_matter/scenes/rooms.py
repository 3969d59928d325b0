"""Furnishing a room from the three tables."""

from oddtable.engine.audience import GM
from oddtable.engine.explanation import count, listed
from oddtable.engine.questions import Plain
from oddtable.games.haunted_matter.records.scenes import Furnishing, RoomPlan, SearchTrait, Way
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Playing

# By d6: its names in the order of use, the test that suits it, and whether it is locked or hidden.
OBJECTS: dict[int, tuple[tuple[str, ...], SearchTrait, bool]] = {
    1: (("Desk", "Table"), "investigation", False),
    2: (("Chest", "Cabinet"), "sleight-of-hand", True),
    3: (("Shelf", "Bookcase"), "investigation", False),
    4: (("Wardrobe", "Bed"), "perception", False),
    5: (("Cache in the floor", "Cache in the wall"), "athletics", True),
    6: (("Stove", "Altar", "Window", "Statue"), "perception", False),
}
REACTIONS = {
    1: "wants a favor for keeping quiet",
    2: "shouts for the guard",
    3: "quarrels, and can be bought off with a bribe or a favor",
    4: "runs for help, and will soon be back",
    5: "looks away, and will use it against them later",
    6: "is a startled ally, who may run a risk to help",
}
SOME_INFORMATION = "a note, a lead or a map"
ONE_MORE_TREASURE, MOST_TREASURES = 6, 20


def roll_room(play: Playing, name: str, objects: int, way: Way = "in-hiding") -> RoomPlan:
    """Only the GM sees these dice."""
    plan = RoomPlan(name, way=way)
    if objects:
        kinds = play.roll("objects", None, "The objects", Plain(objects, 6), GM).faces
        contents = play.roll("contents", None, "What is in them", Plain(objects, 6), GM).faces
        for kind, content in zip(kinds, contents, strict=True):
            plan.objects.append(_furnish(play, plan, kind, content))
    plan.reaction = REACTIONS[play.die("reaction", None, "Whoever catches them", to=GM)]
    play.tell(f"Whoever catches them {plan.reaction}.", "search.reaction-table", to=GM)
    return plan


def _furnish(play: Playing, plan: RoomPlan, kind: int, content: int) -> Furnishing:
    names, test, guarded = OBJECTS[kind]
    taken = [each.name for each in plan.objects]
    name = next((each for each in names if each not in taken), f"{names[0]} {len(taken) + 1}")
    thing = Furnishing(name, [test], guarded)
    while content == ONE_MORE_TREASURE and thing.treasures < MOST_TREASURES:
        thing.treasures += 1
        content = play.die("more", None, f"{name}: a treasure, and what else?", to=GM)
    thing.trapped = content in (3, 4)
    thing.information = SOME_INFORMATION if content in (1, 3) else ""
    thing.loot = {2: 1, 4: 2}.get(content, 0)
    play.tell(f"{name}. {described(thing)}", "search.object-table", "search.content-table", to=GM)
    return thing


def described(thing: Furnishing) -> str:
    """For the GM alone."""
    tests = ["a trap"] if thing.trapped else [spoken(each) for each in thing.tests]
    contents = [
        thing.information,
        f"{thing.loot} loot" if thing.loot else "",
        count(thing.treasures, "treasure") if thing.treasures else "",
        *(GEAR[id].name if id in GEAR else spoken(id) for id in thing.gear),
    ]
    inside = listed([each for each in contents if each]) or "nothing"
    secret = f" Secret: {thing.secret}." if thing.secret else ""
    return f"{(listed(tests) or 'no test').capitalize()}: {inside}.{secret}"
