from collections import Counter

import pytest

from oddtable.games.haunted_matter.things.loot import ROWS, row_of
from tests.games.haunted_matter.goods import pack, stash, use
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet


def find(scene, faces, **choices):
    scene.act("loot.call", character="mara")
    scene.roll(faces, "rolls for loot", **choices)


def test_the_table_has_the_books_shares_and_sub_dice():
    shares = Counter(row_of(number) for number in range(1, 101))
    assert list(shares.values()) == [20, 12, 10, 10, 10, 4, 6, 6, 4, 3, 3, 2, 2, 2, 2, 2, 2]
    assert [len(row.things) for row in ROWS] == [
        20,
        8,
        1,
        1,
        1,
        1,
        20,
        1,
        20,
        20,
        20,
        20,
        1,
        1,
        1,
        1,
        100,
    ]


@pytest.mark.parametrize(
    ("number", "face", "name"),
    [
        (21, 8, "Bandages"),
        (72, 1, "Decoction of Binding"),
        (83, 11, "Antidote"),
        (79, 2, "Smoke grenade"),
        (100, 62, "Inspired Tools"),
    ],
)
def test_a_second_die_says_which_one(scene, number, face, name):
    hero(scene)
    scene.will_roll(face)
    find(scene, str(number))
    assert pack(scene) == [name]


def test_ingredients_and_treasure_fill_half_a_slot_each(scene):
    hero(scene)
    for number in (33, 52, 53, 66, 73, 95):
        find(scene, str(number))
    assert pack(scene) == ["Component", "Energy orb", "Material", "Relic", "Resource", "Treasure"]
    assert sheet(scene).load / 2 == 3


def test_a_utility_item_is_picked_or_rolled_for_with_real_dice(scene):
    hero(scene)
    scene.act("seat.dice", real=True)
    find(scene, "1")
    scene.answer("Which utility item", choice="saw")
    find(scene, "20")
    scene.answer("Which utility item", choice="roll")
    scene.roll("17", "Which of the utility items")
    assert pack(scene) == ["Crowbar", "Hand saw"]


def test_a_find_goes_to_the_stash_by_choice_or_for_lack_of_room(scene):
    hero(scene, fatigue=9, gear=["rope"])
    find(scene, "40"), find(scene, "50", stash=True)
    assert (pack(scene), stash(scene)) == (["Hemp rope"], ["Material", "Resource"])


def test_a_valuable_find_is_the_higher_of_two(scene):
    hero(scene)
    scene.act("loot.call", character="mara", rich=True)
    odds = scene.odds("The find")
    assert (odds["Utility item"], odds["Arcana"]) == ("1/25", "99/2500")  # .2², and 1 − .98²
    scene.roll("97 12")
    assert pack(scene) == ["Blood of the Earth"]


def test_loot_in_a_searched_room_is_rolled_for(scene):
    hero(scene)
    scene.will_roll(1)
    scene.act("search.start", objects=0)
    scene.act("search.add", name="Sack", loot=2)
    scene.act(
        "search.object", character="mara", thing=next(iter(scene.state.scenes.search.objects))
    )
    scene.roll("40", "for loot"), scene.roll("91", "for loot")
    assert pack(scene) == ["Resource", "Scroll"]


@pytest.mark.parametrize(
    ("faces", "said"),
    [("1 2 3 4 6", "A miracle: Rain."), ("1 2 3 4 5", "nothing answers")],
    ids=["six", "none"],
)
def test_a_relic_buys_five_dice_for_a_miracle(scene, faces, said):
    hero(scene, gear=["relic"])
    use(scene, "relic")
    scene.answer("offers a relic", god="the Ferryman", wish="Rain")
    assert scene.odds("Outcome")["A miracle"] == "4651/7776"
    scene.roll(faces)
    assert said in scene.heard("gm")
    assert (pack(scene), scene.state.hour, sheet(scene).narrative_dice) == ([], 1, 0)
