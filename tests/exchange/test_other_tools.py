import json
from copy import deepcopy

import pytest

from oddtable.engine.audience import GM
from oddtable.errors import BadInput
from oddtable.exchange.imports import read_arrivals
from oddtable.games import game_named
from oddtable.table.formats import plain
from tests.exchange.others import FOUNDRY_CHARACTER, FOUNDRY_LEGACY, KETTLEWRIGHT, actor
from tests.scene import Scene


def read(document, game="action-points", gm=True):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return read_arrivals(data, game_named(game), gm=gm)


def imported(document, game="action-points", player=False):
    """The scene, the creature as it then stands, and the report."""
    scene = Scene(game)
    seat = scene.join("Ada") if player else GM
    (arrival,) = read(document, game, gm=not player).arrivals
    scene.act("sheets.import", seat=seat, arrivals=plain([arrival]))
    (creature,) = scene.state.creatures
    return scene, creature, "\n".join(arrival.report)


def things(holder):
    return {item.name: item for item in holder.items.values()}


@pytest.mark.parametrize(
    ("game", "numbers"),
    [
        (
            "action-points",
            {"hp": 2, "max_hp": 5, "strength": 7, "max_strength": 12, "max_willpower": 9}
            | {"fatigue": 1, "background": "Eel Catcher"},
        ),
        (
            "brighter-worlds",
            {"grit": 2, "max_grit": 5, "strength": "d4", "max_strength": "d8", "dexterity": "d10"},
        ),
        (
            "guard-and-control",
            {"max_guard": 5, "strength": 7, "control": 9, "fatigue": 1, "panicked": True},
        ),
    ],
)
def test_a_kettlewright_character_joins_each_game(game, numbers):
    scene, who, report = imported(KETTLEWRIGHT, game, player=True)
    assert {name: getattr(who, name) for name in numbers} == numbers
    assert (who.name, who.coins, who.armor) == ("Żywia Fenn", 14, 0)
    assert "Bonds: Owes the <b>miller</b> a net." in who.notes
    spear, oilskin, torch, whistle = who.items.values()
    assert (spear.damage, spear.size, torch.uses) == ("d8", "bulky", 2)
    assert (oilskin.armor, oilskin.equipped, oilskin.notes) == (1, True, "")
    assert (whistle.size, whistle.uses, whistle.notes) == ("petty", 0, "cursed\nCharges: 1 of 3")
    _, punt = scene.state.stores.values()
    assert (punt.name, punt.capacity, [*things(punt)]) == ("Punt", 4, ["Pot lid"])
    for left_out in ("The portrait is left out.", "Whistle: The tag “cursed” is kept as a note."):
        assert left_out in report
        assert left_out in scene.heard(who.holder)
        assert left_out not in scene.heard("seat-99")


def test_what_a_game_has_no_place_for_becomes_a_note():
    _, who, report = imported(KETTLEWRIGHT, "brighter-worlds")
    assert who.notes.startswith("Panicked\nFatigue: 1\nBackground: Eel Catcher\n")
    assert "no place for “Fatigue: 1”" in report


def test_a_torch_becomes_the_games_own():
    assert things(imported(KETTLEWRIGHT, "guard-and-control")[1])["Torch"].kind == "torch"


def test_odd_fields_are_reported_and_never_guessed():
    odd = {"strength": "9.0", "strength_max": "many", "hp": 500, "armor": 3, "mount": "Mule"}
    _, who, report = imported(KETTLEWRIGHT | odd | {"items": [{"name": "Rope", "location": 5}]})
    assert (who.strength, who.max_strength, who.max_hp, [*things(who)]) == (9, 9, 99, ["Rope"])
    for said in ("“many” is not a whole number", "500 is out of range", "says 3 Armor", "mount"):
        assert said in report
    assert "Rope: Its container is not in the file" in report


def test_accents_ids_and_keywords_are_read_however_they_are_written():
    items = [{"name": "Cafe\u0301", "location": 0.0, "tags": "D6, Bulky"}]
    _, who, report = imported(KETTLEWRIGHT | {"items": items})
    assert (things(who)["Café"].damage, things(who)["Café"].size) == ("d6", "bulky")
    assert "Café" not in report
    assert imported(FOUNDRY_LEGACY | {"type": " NPC"})[1].is_foe


def test_a_foundry_character():
    _, who, report = imported(FOUNDRY_CHARACTER)
    assert (who.role, who.hp, who.max_hp, who.strength, who.coins) == ("character", 3, 4, 9, 9)
    assert who.notes == "Born on a roof & stayed.\nWas deprived when imported."
    assert [(e.name, e.size, e.armor, e.equipped) for e in who.items.values()] == [
        ("Sling", "ordinary", 0, False),
        ("Helmet", "ordinary", 1, True),
        ("Spare mail", "bulky", 2, False),
        ("Spike", "ordinary", 0, False),
        ("Spike", "ordinary", 0, False),
        ("Fog", "ordinary", 0, False),
    ]
    sling = things(who)["Sling"]
    assert (sling.damage, sling.ranged, sling.notes) == ("d4", True, "Critical damage: Dazes")
    assert things(who)["Fog"].notes == "It gets foggy."
    for said in ("Fog: Its spell is a note", "containers are left out", "was deprived"):
        assert said in report


def test_an_npc_is_the_gms_hidden_foe_or_a_players_hireling():
    scene, foe, report = imported(FOUNDRY_LEGACY)
    assert (foe.role, foe.hidden, foe.armor, foe.drain_die) == ("foe", True, 0, 4)
    beak, scream = foe.items.values()
    assert (beak.damage, beak.size) == ("{d6,d6}kh", "petty")
    assert (scream.damage, scream.notes) == ("", "Damage: @wil")
    assert "says 1 Armor" in report
    assert "heron" not in scene.heard("seat-99")
    assert imported(FOUNDRY_LEGACY, player=True)[1].role == "hireling"


def test_a_foe_does_not_put_on_its_spare_armor():
    _, foe, _ = imported(FOUNDRY_CHARACTER | {"type": "npc"})
    assert sum(item.armor for item in foe.items.values()) == 1


def test_a_packs_later_lines_replace_and_delete_earlier_ones():
    renamed = deepcopy(FOUNDRY_LEGACY) | {"name": "Great heron"}
    lines = [FOUNDRY_LEGACY, actor("Newt", "npc", []), actor("Chest", "container", []), renamed]
    lines += [{"$$deleted": True, "_id": "Newt"}, FOUNDRY_CHARACTER]
    found = read("\r\n".join(map(json.dumps, lines)).encode("utf-16"))
    assert [(e.name, e.foe) for e in found.arrivals] == [("Great heron", True), ("Odo Reed", False)]
    assert found.skipped == ["Chest is of the type “container”, not a character or an NPC."]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (KETTLEWRIGHT["items"], "no character in this file"),
        ({"name": "Elf", "type": "npc", "system": {"abilities": {"str": 8}}}, "no actor of Cairn"),
        (b'{"a": 1}\n{"b": ', "Line 2: .* breaks off"),
        (b'{"format": "oddtable-table", "version": 1}', "holds a whole table"),
        (b"%PDF-1.7", "a PDF"),
        (b" " * (4 * 2**20 + 1), "larger than 4 MiB"),
    ],
    ids=range(6),
)
def test_other_files_are_refused(document, cause):
    with pytest.raises(BadInput, match=cause):
        read(document)


def test_haunted_matter_takes_nobody_from_cairn():
    with pytest.raises(BadInput, match="Żywia Fenn is from Cairn"):
        read(KETTLEWRIGHT, "haunted-matter")
