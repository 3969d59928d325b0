from oddtable.engine.audience import GM
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet
from tests.games.haunted_matter.together import each, party, seated


def room(scene, *objects, **settings):
    scene.will_roll(2)
    scene.act("search.start", objects=0, **settings)
    for details in objects:
        scene.act("search.add", **details)


def shelves(count):
    return [{"name": f"Shelf {at}", "tests": ["investigation"]} for at in range(1, count + 1)]


def search(scene):
    return scene.state.scenes.search


def try_out(scene, name, *rolls, character="mara", seat=GM):
    (thing,) = (each for each in search(scene).objects.values() if each.name == name)
    scene.act("search.object", seat=seat, character=character, thing=thing.id)
    for faces in rolls:
        scene.roll(faces, seat=seat)


def test_the_tables_furnish_a_room_in_secret(scene):
    seat = seated(scene, hero(scene))
    scene.will_roll(1, 2, 3, 3, 5, *(1, 2, 3, 4, 6), *(6, 5), 4)
    scene.act("search.start", name="The study", objects=5)
    found = [
        (each.name, each.trapped, bool(each.information), each.loot, each.treasures)
        for each in search(scene).objects.values()
    ]
    assert found == [
        ("Desk", False, True, 0, 0),
        ("Chest", False, False, 1, 0),
        ("Shelf", True, True, 0, 0),
        ("Bookcase", True, False, 2, 0),
        ("Cache in the floor", False, False, 0, 2),
    ]
    assert search(scene).alarm_size == 6
    assert search(scene).reaction.startswith("runs for help")
    shown = repr(scene.view(seat).state.scenes) + scene.heard(seat)
    assert "Bookcase" in shown
    assert not any(word in shown for word in ("trap", "loot", "treasure", "runs for help"))


def test_the_books_guard_office(scene):
    seat = seated(scene, hero(scene, traits={"sleight-of-hand": 3}))
    ledger = {"secret": "a ledger of false gold", "secret_access": "athletics"}
    room(
        scene,
        {"name": "Desk", "trapped": True, "tests": ["mind"], "information": "a convoy's date"},
        {"name": "Shelf", "tests": ["investigation"], "information": "a book on gilding"},
        {"name": "Chest", "trapped": True, "loot": 2},
        {"name": "Wardrobe", "tests": ["perception"], "gear": "healing-oil"},
        {"name": "Cache", "tests": ["mind"], "treasures": 1, **ledger},
    )
    assert search(scene).alarm_size == 6
    try_out(scene, "Desk", "3 2", "6", seat=seat)
    assert (search(scene).alarm, "a convoy's date" in scene.heard(seat)) == (0, True)
    try_out(scene, "Shelf", "4 2", seat=seat)
    scene.will_roll(2)
    try_out(scene, "Chest", "6 2", "4 2 2", seat=seat)
    assert (search(scene).alarm, sheet(scene).statuses) == (2, ["wounded"])
    assert "2 pieces of loot" in scene.heard(seat)
    for d100 in ("45", "55"):
        scene.roll(d100, "loot", seat=seat, stash=True)
    with scene.arranging() as world:
        world.characters["mara"].statuses = []
    try_out(scene, "Cache", "5 2", seat=seat)
    assert "ledger" not in scene.heard(seat)
    scene.take("Risk it", seat=seat)
    scene.roll("4 2", "perception", seat=seat)
    scene.roll("4 2", "athletics", seat=seat)
    assert (search(scene).alarm, "ledger" in scene.heard(seat)) == (4, True)
    try_out(scene, "Wardrobe", "4 2", seat=seat)
    assert [each.purpose for each in sheet(scene).items.values()] == ["treasure", "oil"]
    assert "nobody has noticed" in scene.heard(seat)


def test_a_full_alarm_ends_it_but_that_rolls_find_is_kept(scene):
    hero(scene)
    room(scene, {"name": "Desk", "tests": ["mind"], "treasures": 1}, *shelves(1))
    try_out(scene, "Desk", "3 2")
    assert (search(scene).alarm, len(sheet(scene).items)) == (2, 0)
    try_out(scene, "Desk", "4 2")
    assert (search(scene), len(sheet(scene).items)) == (None, 1)
    assert "shouts for the guard" in scene.heard(GM)


def test_a_trap_binds_whoever_examines_it_and_is_harder_once_sprung(scene):
    hero(scene, traits={"technology": 4})
    room(scene, {"name": "Chest", "trapped": True, "treasures": 1}, *shelves(3))
    try_out(scene, "Chest", "6 2")
    assert scene.refused("search.leave", character="mara").rule == "trap.commitment"
    scene.roll("3 2 2 2", "disarms")
    scene.roll("6 6 6", "critical")
    with scene.arranging() as world:
        world.characters["mara"].state = "up"
    assert (search(scene).alarm, len(sheet(scene).items)) == (2, 0)
    try_out(scene, "Chest", "6 2")
    assert len(sheet(scene).items) == 1


def test_a_third_secret_takes_the_gms_leave(scene):
    hero(scene)
    room(scene, {"name": "Desk", "secret": "a key"}, {"name": "Bed", "secret": "a ring"})
    assert scene.refused("search.add", name="Stove", secret="a map").rule == "search.secrets"


def test_behind_their_backs_points_take_the_alarms_place(scene):
    hero(scene)
    chest = {"name": "Chest", "tests": ["technology"], "guarded": True, "treasures": 1}
    room(scene, chest, *shelves(2), way="behind-their-backs")
    scene.take("Give points", points=3)
    try_out(scene, "Shelf 1")
    assert not scene.questions()
    try_out(scene, "Chest", "3 2")
    try_out(scene, "Chest", "4 2")
    assert (search(scene).points, sheet(scene).fatigue, len(sheet(scene).items)) == (0, 2, 1)
    assert search(scene).alarm == 0
    assert scene.refused("search.object", **scene.offers()["Search"].args).rule.endswith("backs")


def test_the_grade_counts_the_seats_and_a_second_cycle_repeats_the_first(scene):
    party(scene, 4)
    room(scene, *shelves(8))
    turns = []
    for at, faces in enumerate(("4 2", "3 2", "6 2", "6 2", "3 2", "6 2"), 1):
        turns.append(search(scene).searcher or "borin")
        try_out(scene, f"Shelf {at}", faces, character=turns[-1])
    # Two on from Borin is Dov; three on among Mara and Cass wraps round to Mara.
    assert turns == ["borin", "dov", "mara", "cass", "borin", "dov"]
    out_of_turn = scene.offers()["Search"].args | {"character": "cass"}
    assert scene.refused("search.object", **out_of_turn).rule == "search.group-order"


def test_one_swap_costs_a_fatigue_and_both_turns(scene):
    party(scene, 3)
    room(scene, *shelves(4))
    try_out(scene, "Shelf 1")
    scene.take("Borin steps in (1 fatigue)")
    assert [each.title for each in scene.questions()] == ["Borin rolls investigation (Shelf 1)"]
    scene.roll("6 2")
    assert (each(scene, "fatigue"), search(scene).waiting) == ([0, 1, 0], ["cass"])
    try_out(scene, "Shelf 2", character="cass")
    assert scene.refused("search.swap", character="mara").rule == "search.group-swap"
