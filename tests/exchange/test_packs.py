import json
import tomllib
from importlib.resources import files

import pytest
from msgspec.structs import replace

from oddtable.engine.random_tables import TABLES, spread
from oddtable.errors import BadInput
from oddtable.exchange.packs import read_pack, write_pack
from oddtable.exchange.pasting import read_foes
from oddtable.exchange.tables import read_table, write_table
from oddtable.games import GAME_IDS, game_named
from oddtable.table.formats import dump, plain
from oddtable.table.homebrew import kinds_of
from tests.exchange.filling import AWKWARD
from tests.exchange.others import FOUNDRY_LEGACY
from tests.exchange.test_other_tools import read
from tests.scene import Scene

OWN_FILES = {
    "action-points": {"foes": "bestiary.toml", "items": "gear.toml", "spells": "spells.toml"},
    "brighter-worlds": {
        "foes": "bestiary.toml",
        "items": "gear.toml",
        "spells": "magic.toml",
        "callings": "callings.toml",
    },
    "guard-and-control": {"foes": "bestiary.toml", "items": "gear.toml"},
    "haunted-matter": {
        "foes": "bestiary.toml",
        "items": "gear",
        "spells": "spells.toml",
        "powers": "powers.toml",
    },
}
OMENS = '[tables.omens]\nname = "Omens"\nrows = ["Crows", "Fog"]\n'
WOLF = '[foes.wolf.foe]\nname = "Wolf"\nhp = 6\n'


def load(scene, text, name="pack.toml"):
    data = text if isinstance(text, bytes) else text.encode()
    brews = read_pack(data, name, game_named(scene.table.game))
    return scene.act("homebrew.add", entries=plain(brews))


def written(scene):
    return write_pack(game_named(scene.table.game), scene.state)


def own(scene, section):
    return kinds_of(game_named(scene.table.game))[section].shelf.own(scene.state)


def fault(text, game="action-points"):
    with pytest.raises(BadInput) as caught:
        load(Scene(game), text)
    return str(caught.value)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_games_own_files_load_as_packs_and_write_read_write_is_equal(game):
    scene, kinds = Scene(game), kinds_of(game_named(game))
    assert [*kinds] == [*OWN_FILES[game], "tables"]
    for section, name in OWN_FILES[game].items():
        place = files(f"oddtable.games.{game.replace('-', '_')}") / "content" / name
        ids = []
        for file in sorted(place.iterdir(), key=str) if place.is_dir() else [place]:
            load(scene, file.read_bytes(), file.name)
            ids += tomllib.loads(file.read_text(encoding="utf-8"))
        loaded = own(scene, section)
        assert [*loaded] == ids
        if section != "powers" and (game, section) != ("action-points", "items"):  # it adds metal
            assert loaded == {id: kinds[section].shelf.book[id] for id in ids}
    rows = [AWKWARD, '"""', "\\", "a\tb\x1b"]
    scene.act("homebrew.add", entries=[{"kind": "tables", "data": {"name": AWKWARD, "rows": rows}}])
    again = Scene(game)
    load(again, pack := written(scene))
    assert written(again) == pack
    assert [each.rows for each in own(again, "tables").values()] == [tuple(rows)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (WOLF + "armour = 1", "'foe.armour': There is no field 'armour'. Did you mean 'armor'?"),
        (WOLF + "strength = 100", "foe 'wolf', field 'foe.strength': STR must be from 0 to 99."),
        (WOLF + "strength = 0", "foe 'wolf', field 'foe.strength': At 0 STR it would be dead."),
        (WOLF + "max_hp = 5", "foe 'wolf', field 'foe.hp': HP is above its maximum, 5."),
        (
            WOLF + "armor = 1.5",
            "foe 'wolf', field 'foe.armor': Armor of its own must be a whole number.",
        ),
        (WOLF + "notes = 1979-05-27", "foe 'wolf', field 'foe.notes': Notes must be text."),
        (WOLF + 'notes = "\\u0000"', "field 'foe.notes': Notes holds a character that cannot"),
        (
            WOLF + "attacks = 1",
            "'attacks'. Choose from: name, armor, coins, notes, hp, strength,",
        ),
        (WOLF + "items.claw = {name = 'Claw', size = 2}", "'2'. Choose from: "),
        (WOLF + 'holder = "seat-1"', "field 'foe.holder': There is no field 'holder'."),
        (
            WOLF + 'items.a = {name = "Bite", damage = "lots"}',
            "field 'foe.items.a.damage': Damage of Bite",
        ),
        (
            WOLF + 'items.a = {damage = "d6"}',
            "field 'foe.items.a.name': Attack or item 1: Name is missing",
        ),
        (
            '[foes.wolf]\nname = "Wolf"',
            "foe 'wolf', field 'name': It belongs one level down, under 'foe'.",
        ),
        ("[foes]\nwolf = 3", "foe 'wolf': It must be a table of fields."),
        ('[[foes]]\nname = "Wolf"', "section 'foes': start each entry like [foes.its-id]."),
        (
            OMENS + '[foe.wolf.foe]\nname = "W"',
            "in Action Points called 'foe'. Did you mean 'foes'?",
        ),
        (
            'game = "haunted-matter"\n' + WOLF,
            "is for Haunted Matter, and this table plays Action Points.",
        ),
        ("version = 2\n" + WOLF, "A newer oddtable wrote pack.toml."),
        (WOLF + "notes = “Howls”\n", "Use straight quotes"),
        (WOLF + WOLF, "(at line 4, column 15). The line reads: [foes.wolf.foe]"),
        ("# Nothing", "has 0 entries."),
        ("a = " + "[" * 5000, "nested far deeper"),
        ("a." * 5000 + "a = 1", "nested far deeper"),
        ("#" * (2**20 + 1), "The limit is 1 MB."),
    ],
    ids=range(24),
)
def test_a_fault_names_the_file_the_entry_and_the_field(text, said):
    message = fault(text)
    assert "pack.toml" in message
    assert said in message


def test_every_fault_is_listed_and_one_bad_entry_keeps_all_out():
    message = fault("".join(f'[foes.f{n}.foe]\nname = ""\n' for n in range(12)))
    assert (message.count("Name cannot be empty"), message[-18:]) == (10, "And 2 more faults.")
    scene = Scene("action-points")
    good, bad = ({"kind": "foes", "data": {"foe": {"name": "A", "hp": hp}}} for hp in (3, -3))
    scene.refused("homebrew.add", entries=[good, bad])
    assert scene.state.homebrew == {}


def test_a_pack_replaces_by_id_adds_nothing_twice_and_is_undone_whole():
    scene = Scene("action-points")
    load(scene, WOLF.encode("utf-16"))
    assert (own(scene, "foes")["wolf"].foe.hp, own(scene, "foes")["wolf"].foe.max_hp) == (6, 6)
    second = load(scene, WOLF.replace("6", '"8"') + OMENS)
    assert "Added: Omens. Changed: Wolf." in scene.heard("gm")
    load(scene, 'game = "haunted-matter"\n' + OMENS.replace("tables.omens", "tables.signs"))
    assert ([*own(scene, "tables")], own(scene, "foes")["wolf"].foe.max_hp) == (["omens"], 8)
    scene.act("log.undo", action=second)
    assert (own(scene, "tables"), own(scene, "foes")["wolf"].foe.hp) == ({}, 6)


def test_a_pack_copied_from_a_web_page():
    scene = Scene("action-points")
    load(scene, f'```toml\r\nversion = "1"\r\n{WOLF}```\n'.replace(" ", "\xa0"))
    assert own(scene, "foes")["wolf"].foe.hp == 6


def test_a_table_holds_only_so_much():
    rows = [{"kind": "tables", "data": {"name": "T", "rows": ["x" * 10_000] * 50}}]
    assert "remove some first" in str(Scene("action-points").refused("homebrew.add", entries=rows))


def test_a_tables_file_brings_its_homebrew_and_damage_to_it_is_refused():
    scene = Scene("guard-and-control")
    load(scene, OMENS)
    file = write_table(scene.table, map(dump, scene.log.entries))
    assert read_table(file).table.state == scene.table.state
    with pytest.raises(BadInput, match="In the homebrew 'tables/omens': There is no field 'cows'"):
        read_table(file.replace(b"rows", b"cows"))


@pytest.mark.parametrize(
    ("dice", "rows", "hint", "results"),
    [
        ("", "3 wolves\n2 bandits", "d2", ["3 wolves", "2 bandits"]),
        ("", "1. Sun\n\n2–4: Rain", "d4", ["Sun", "Rain", "Rain", "Rain"]),
        ("2D2", "2-3 Sun\n4 - Hail", "2d2", ["Sun", "Sun", "Hail"]),
        ("2d2", "Sun\nRain\nHail", "2d2", ["Sun", "Rain", "Hail"]),
        ("d%", "01-99 Sun\n00 Hail", "d100", ["Sun"] * 99 + ["Hail"]),
    ],
)
def test_a_random_tables_rows(dice, rows, hint, results):
    table = TABLES.read({"name": "Sky", "dice": dice, "rows": rows})
    assert (table.hint, [*spread(table)[1].values()]) == (hint, results)


@pytest.mark.parametrize(
    ("dice", "rows", "said"),
    [
        ("", "1-2 Sun\n4 Rain", "“4 Rain” should start at 3."),
        ("", "1-2 Sun\nRain", "so every row needs them."),
        ("", "2-7 Sun\n8-12 Rain", "numbered from 2, so give dice"),
        ("d6", "Sun\nRain", "The rows end at 2, and the dice at 6."),
        ("d6+1", "Sun\nRain", "Dice must be like d20 or 2d6"),
        ("", "Sun", "two rows at least"),
    ],
)
def test_rows_that_do_not_fit_their_dice(dice, rows, said):
    with pytest.raises(BadInput) as caught:
        TABLES.read({"name": "Sky", "dice": dice, "rows": rows})
    assert said in str(caught.value)


def test_a_pasted_page_offers_abilities_and_knows_what_it_has():
    scene, game = Scene("brighter-worlds"), game_named("brighter-worlds")
    toad = "3x Toad: 5 HP, 12 STR, 9 DEX, 7 WIL, tongue (d6)\n- Spit: deals d8 damage, blast.\n\n"
    text = toad + "Ghoul — regular — HP: 7 | Damage: 2\n\n" + toad
    (first, second), [(ghoul, _)] = read_foes(text, game, scene.state)
    assert (first.gist, first.how_many) == ("5 Grit, d8 STR, d6 DEX, d4 WIL, Tongue (d6)", 3)
    assert [(each["name"], each["damage"]) for _, each in first.abilities] == [("Spit", "d8")]
    assert (first.known, second.known, ghoul.name) == (False, True, "Ghoul")
    scene.act("homebrew.add", entries=[{"kind": "foes", "data": first.data, "entering": 3}])
    assert [(each.grit, each.hidden) for each in scene.state.foes.values()] == [(5, True)] * 3
    assert read_foes(toad, game, scene.state).creatures[0].known


@pytest.mark.parametrize(("where", "shelved", "placed"), [("bestiary", 1, 0), ("both", 1, 1)])
def test_a_foundry_npc_joins_the_bestiary(where, shelved, placed):
    scene = Scene("action-points")
    arrivals = plain(read(json.dumps(FOUNDRY_LEGACY).encode()).arrivals)
    scene.act("sheets.import", arrivals=arrivals, foes=where)
    assert (len(own(scene, "foes")), len(scene.state.foes)) == (shelved, placed)
    scene.act("sheets.import", arrivals=arrivals)
    scene.act("foe.summon", beast=next(iter(own(scene, "foes"))), hidden=True)
    *_, direct, summoned = scene.state.foes.values()
    assert replace(summoned, id="", items={}) == replace(direct, id="", items={})
    assert [replace(e, id="", equipped=False) for e in summoned.items.values()] == [
        replace(e, id="", equipped=False) for e in direct.items.values()
    ]
