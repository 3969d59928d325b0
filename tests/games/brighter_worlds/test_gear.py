from oddtable.games.brighter_worlds.world import Item
from tests.games.brighter_worlds.setting import hero, now


def names(creature):
    return [item.name for item in creature.items.values()]


def test_of_two_torches_only_the_one_given_away_moves(scene):
    hero(scene)
    hero(scene, "Bo")
    for _ in range(2):
        scene.act("item.add", creature="ada", gear="torch")
    kept, given = now(scene).items
    scene.act("item.edit", creature="ada", item=kept, name="Lucky torch")
    scene.act("item.move", source="ada", item=given, to="bo")
    assert (names(now(scene)), names(now(scene, "bo"))) == (["Lucky torch"], ["Torch"])


def test_an_edit_or_a_house_rule_changes_deprivation_at_once(scene):
    hero(scene, gear=["longsword", "supplies", "rope"])
    scene.act("item.edit", creature="ada", item="rope", size="bulky")
    assert (list(now(scene).deprived), now(scene).grit) == (["too many bulky items"], 3)
    scene.act("house_rules", bulky_limit=3)
    assert not now(scene).deprived


def test_a_new_character_gets_the_gear_that_the_table_gave_its_calling(scene):
    hero(scene, gear=[Item(id="broom", name="Broom", damage="d6", size="bulky"), "grimoire"])
    scene.refused("calling.gear", calling="witch")
    scene.act(
        "calling.gear",
        calling="witch",
        character="ada",
        carried=["broom", "grimoire"],
        gear=["hat"],
    )
    scene.will_roll(1, 1, 1, 1, 1, 1)
    scene.act("character.create", name="Wren", calling="witch")
    scene.answer()
    ada, wren = scene.state.characters.values()
    assert names(wren)[:5] == ["Torches", "Supplies", "Broom", "Grimoire", "Hat"]
    assert list(wren.deprived) == ["too many bulky items"]
    (book,) = [item for item in wren.items.values() if item.magic]
    assert len(book.magic) == 6
    assert not book.magic.keys() & ada.items["grimoire"].magic.keys()
