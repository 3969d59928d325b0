import json

import pytest

from oddtable.dice.sources import RandomDice
from oddtable.engine.audience import GM, Viewer
from oddtable.errors import BadInput
from oddtable.exchange.imports import read_arrivals
from oddtable.exchange.sheets import read_sheet, write_sheet
from oddtable.games import GAME_IDS, game_named
from oddtable.games.haunted_matter.things.tactical import SEALED
from oddtable.games.haunted_matter.world import Item
from oddtable.table.formats import plain
from tests.exchange.filling import LONG_NOTE
from tests.exchange.full import full_state
from tests.scene import Scene


def demo(game):
    scene = Scene(game, RandomDice(1))
    scene.act("demo.fill")
    return scene


def sheet_of(scene, place=0, seat=GM):
    world = scene.state
    sheet = list(world.characters.values())[place]
    return write_sheet(game_named(scene.table.game), world, sheet, Viewer(seat))


def bring(scene, file, seat=GM):
    found = read_arrivals(file, game_named(scene.table.game), gm=seat == GM)
    return scene.act("sheets.import", seat=seat, arrivals=plain(found.arrivals))


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_sheet_with_every_field_filled_comes_back_equal(game):
    world = full_state(game)
    game_named(game).tidy(world)
    (sheet,) = world.characters.values()
    file = write_sheet(game_named(game), world, sheet)
    assert json.dumps(LONG_NOTE) in json.dumps(json.loads(file))
    id, record = read_sheet(file)
    assert (id, record.name, record.holder) == (game, sheet.name, None)

    # Its numbers are at random, so the rules may have something to say about them on arrival.
    scene = Scene(game, RandomDice(1))
    bring(scene, file)
    arrived = scene.log.entries[0].changes
    (as_it_came,) = [each.after for each in arrived if each.path[0] == "characters"]
    with scene.arranging() as state:
        (id,) = state.characters
    scene.table.state["characters"][id] = as_it_came
    assert sheet_of(scene) == file


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_brings_a_character_and_the_gm_can_undo_it(game):
    scene = demo(game)
    ada, before, file = scene.join("Ada"), scene.table.state, sheet_of(scene)
    action = bring(scene, file, ada)
    original, *_, copy = scene.state.characters.values()
    assert (copy.name, copy.holder) == (original.name, ada)
    assert [item.name for item in copy.items.values()] == [i.name for i in original.items.values()]
    assert not {copy.id, *copy.items} & {original.id, *original.items}
    assert all(id == item.id for id, item in copy.items.items())
    assert sheet_of(scene, -1) == file
    scene.act("log.undo", action=action)
    assert scene.table.state == before


def test_the_fight_stays_behind_and_a_players_sheet_awaits_approval():
    scene = demo("haunted-matter")
    with scene.arranging() as world:
        hero = next(iter(world.characters.values()))
        hero.scene.armor_spent, hero.fatigue, hero.zone = 2, 3, "somewhere"
    _, record = read_sheet(sheet_of(scene))
    assert (record.scene.armor_spent, record.zone, record.fatigue) == (0, "", 3)
    bring(scene, sheet_of(scene), scene.join("Ada"))
    assert not list(scene.state.characters.values())[-1].approved


def test_only_the_gm_exports_the_letter_in_a_sealed_box():
    scene = demo("haunted-matter")
    with scene.arranging() as world:
        box = Item("Sealed cipher box", "box", kind=SEALED, detail="swordfish\nFlee.")
        next(iter(world.characters.values())).items["box"] = box
    assert b"swordfish" in sheet_of(scene)
    assert b"swordfish" not in sheet_of(scene, seat="seat-9")


def test_times_follow_the_new_tables_clock():
    old, new = demo("action-points"), Scene("action-points")
    with old.arranging() as world:
        world.time = 100_000
        next(iter(world.characters.values())).deprived = {"food": 99_000}
    bring(new, sheet_of(old))
    assert next(iter(new.state.characters.values())).deprived == {"food": 8 * 3600 - 1000}


def test_a_spell_of_the_old_tables_own_comes_along_once():
    old, new = demo("action-points"), Scene("action-points")
    old.act("spell.write", name="Hush", text="Nobody speaks.")
    with old.arranging() as world:
        next(iter(world.characters.values())).carrying("grimoire")[0].spells = [*world.spells]
    bring(new, sheet_of(old))
    bring(new, sheet_of(old))
    (spell,) = new.state.spells.values()
    assert spell.text == "Nobody speaks."
    books = [each.carrying("grimoire")[0] for each in new.state.characters.values()]
    assert [book.spells for book in books] == [[spell.id], [spell.id]]


def test_a_calling_comes_along_and_overwrites_none():
    old, new = demo("brighter-worlds"), Scene("brighter-worlds")
    (calling,) = next(iter(old.state.characters.values())).callings
    old.act("calling.edit", calling=calling, core="Theirs")
    new.act("calling.edit", calling=calling, core="Ours")
    bring(new, sheet_of(old))
    (own,) = next(iter(new.state.characters.values())).callings
    assert [new.state.callings[id].core for id in (calling, own)] == ["Ours", "Theirs"]


def test_a_player_whose_character_is_overloaded_chooses_what_to_drop():
    old, new = demo("action-points"), Scene("action-points")
    new.act("house_rules", slots=2)
    ada = new.join("Ada")
    bring(new, sheet_of(old), ada)
    assert new.question("must free", ada).asked


def item(sheet):
    return next(iter(sheet["items"].values()))


@pytest.mark.parametrize(
    ("game", "spoil", "cause"),
    [
        ("haunted-matter", lambda s: s.update(slots=500), "slots is 500, but must be from 1 to 20"),
        ("haunted-matter", lambda s: s.update(powers=["flying"]), "no power 'flying'"),
        ("haunted-matter", lambda s: s["traits"].pop("will"), "will has no level"),
        ("haunted-matter", lambda s: s["traits"].update(will=99), "traits.will is 99"),
        ("haunted-matter", lambda s: s.update(scars=[7]), "scar's number is 7"),
        ("haunted-matter", lambda s: item(s).update(kind="wand"), "no kind of item 'wand'"),
        ("action-points", lambda s: item(s).update(damage="900d6"), "The damage of"),
        ("action-points", lambda s: s.update(name=" "), "need a name"),
        ("action-points", lambda s: s.update(role="foe"), "cannot come as a foe"),
        ("action-points", lambda s: s.update(notes="x" * 20_001), "20,001 characters"),
        ("brighter-worlds", lambda s: s.update(strength="d7"), "character.strength cannot be “d7”"),
        ("brighter-worlds", lambda s: s.update(wings=2), "from a newer oddtable"),
        ("guard-and-control", lambda s: s.update(zeroed=["strength"]), "cannot be shown"),
    ],
)
def test_a_sheet_that_would_break_a_table_is_refused(game, spoil, cause):
    scene = demo(game)
    document = json.loads(sheet_of(scene))
    spoil(document["character"])
    with pytest.raises(BadInput, match=cause):
        bring(scene, json.dumps(document).encode())
    with pytest.raises(BadInput):  # nor does sending the action itself get it in
        scene.act("sheets.import", arrivals=[{"record": document["character"]}])


def test_another_games_sheet_and_a_newer_one_are_refused():
    file = sheet_of(demo("action-points"))
    with pytest.raises(BadInput, match="of Action Points, and this table plays Brighter Worlds"):
        bring(Scene("brighter-worlds"), file)
    with pytest.raises(BadInput, match="Upgrade"):
        read_sheet(file.replace(b'"version": 1', b'"version": 2'))


def test_only_the_gm_brings_a_foe():
    scene = Scene("action-points")
    arrivals = [{"record": {"name": "Wolf", "role": "foe"}, "foe": True}]
    refusal = scene.refused("sheets.import", seat=scene.join("Ada"), arrivals=arrivals)
    assert str(refusal) == "Only the GM can import a foe."
