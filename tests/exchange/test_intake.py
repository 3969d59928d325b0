import pytest

from oddtable.errors import BadInput
from oddtable.exchange.statblocks import read_line
from oddtable.games import GAME_IDS, game_named
from oddtable.games.action_points.tables import BESTIARY as ACTION_POINTS
from oddtable.games.brighter_worlds.tables import BESTIARY as BRIGHTER_WORLDS
from oddtable.games.guard_and_control.tables import BESTIARY as GUARD_AND_CONTROL
from oddtable.games.haunted_matter.tables import BESTIARY as HAUNTED_MATTER

HAG = """Weir Hag: 7 HP, 1 Armor, 20 STR, 7 DEX, nails (d6+d6), bow (d8, blast), detachment
- Critical Damage: the victim loses d6 WIL."""


def foe(game, text):
    return game_named(game).intake.foe(read_line(text))


def character(game, text):
    return game_named(game).intake.character(read_line(text))


def line(game, record):
    return game_named(game).intake.line(record)


def test_cairn_to_action_points():
    hag, remarks = foe("action-points", HAG)
    assert line("action-points", hag) == (
        "Weir Hag: 7 HP, 1 Armor, 20 STR, 7 DEX, 10 WIL, Nails (d6+d6), Bow (d8, blast, ranged),"
        " detachment"
    )
    assert (hag.role, hag.max_hp, hag.ap, hag.drains, hag.drain_die) == (
        "foe",
        7,
        4,
        "willpower",
        6,
    )
    assert remarks == [
        "Not given, and taken to be 10: WIL.",
        "No AP is given, so it has the usual 4.",
        "Bow is taken to be ranged.",
        "Its critical damage drains d6 WIL.",
    ]


def test_cairn_to_brighter_worlds():
    hag, remarks = foe("brighter-worlds", HAG)
    assert line("brighter-worlds", hag) == (
        "Weir Hag: 7 Grit, 1 Armor, d12 STR, d4 DEX, d6 WIL, Nails (d6+d6), Bow (d8, blast, ranged)"
    )
    assert (hag.max_grit, hag.max_strength) == (7, "d12")
    assert [each.effect for each in hag.weapons] == ["The victim loses d6 WIL."] * 2
    assert "20 STR becomes a d12." in remarks
    assert "Brighter Worlds has no use for “detachment”, which is kept as a note." in remarks


def test_cairn_to_guard_and_control():
    hag, remarks = foe("guard-and-control", HAG)
    assert line("guard-and-control", hag).startswith(
        "Weir Hag: 7 GD, 1 Armor, 18 STR, 7 DEX, 10 CTRL, Nails (d6+d6)"
    )
    assert (hag.max_strength, hag.notes) == (18, "Critical Damage: the victim loses d6 WIL.")
    assert "STR 20 is out of range, and becomes 18." in remarks


def test_what_cannot_be_kept_is_said():
    blob, remarks = foe("guard-and-control", "Blob: ~ HP, 5 Armor, 0 STR, 4 CHA, 2 AP, slap (9d6)")
    assert line("guard-and-control", blob) == "Blob: 3 GD, 3 Armor, 1 STR, 10 DEX, 4 CTRL"
    assert blob.notes == "~ HP\n2 AP\nslap (9d6)"
    for said in ("No Guard", "CHA serves", "“2 AP”", "At 0 STR", "8 dice", "unarmed", "5 Armor"):
        assert sum(said in remark for remark in remarks) == 1


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("action-points", "Ada: 4 HP, 2 Armor, 8 STR, 9 DEX, 15 WIL, 5 AP, Axe (d8, bulky)"),
        ("brighter-worlds", "Ada: 4 Grit, d8 STR, 0 DEX, d4 WIL, Song (d6+1, to WIL)"),
        ("guard-and-control", "Ada: 4 GD, 8 STR, 9 DEX, 15 CTRL, Dart (d4, ranged)"),
        (
            "haunted-matter",
            "Mara — dwarf — HP: 9 | Armor: 4 | Melee: 3 | Dexterity: 2 | Will: 0"
            " | Weapon: two-handed, bow | Training: bows | Powers: Medic, Finesse",
        ),
    ],
)
def test_a_character_reads_back(game, text):
    record = character(game, text).record
    assert line(game, record) == text
    assert not record.id
    assert getattr(record, "role", "character") == "character"


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_whole_bestiary_reads_back(game):
    bestiary = {
        "action-points": ACTION_POINTS,
        "brighter-worlds": BRIGHTER_WORLDS,
        "guard-and-control": GUARD_AND_CONTROL,
        "haunted-matter": HAUNTED_MATTER,
    }[game]
    lines = [line(game, beast.foe) for beast in bestiary.values()]
    assert [line(game, foe(game, each).record) for each in lines] == lines


def test_haunted_matters_line_for_a_foe():
    hound, remarks = foe(
        "haunted-matter",
        "Kiln Hound — mighty monster — HP: 16 | Damage: 3 (hot jaws) and 1 base"
        " | Armor penetration: 2 | Armor: 4 | Special: 2 moves + smells lies"
        " | Powers: on a 1–2 on the main die the victim is BURNING, and on a 3 it deals 2 damage"
        " to everyone in its zone.",
    )
    assert (hound.tier, hound.monster, hound.hp, hound.max_hp) == ("powerful", True, 16, 16)
    assert (hound.damage, hound.piercing, hound.armor, hound.traits) == (3, 2, 4, ["swift"])
    assert [(p.low, p.high, p.inflicts, p.damage, p.everyone) for p in hound.powers] == [
        (1, 2, "burning", 0, False),
        (3, 3, "nothing", 2, True),
    ]
    assert hound.notes == "Attacks with hot jaws.\nSpecial: smells lies"
    assert remarks[0] == "“smells lies” is no trait that the table runs, and is kept as a note."


def test_haunted_matters_foe_in_sentences():
    mob, remarks = foe(
        "haunted-matter",
        "### Mob\n- 12 HP, 1 Armor.\n- For its stats, roll 2d6.\n- It deals 1 damage per success.\n"
        "- On a 1 on the main die, a mental status.",
    )
    assert (mob.group, mob.tier, mob.members, mob.dice, mob.damage) == ("mob", "regular", 6, 2, 1)
    assert [(each.high, each.inflicts) for each in mob.powers] == [(1, "mental")]
    assert remarks[0] == "No tier is given, so it is taken to be regular."


def test_a_haunted_matter_character_in_few_words():
    mara = character("haunted-matter", "Mara: 8 HP, 2 Armor, Melee 3, Weapon: great axe").record
    assert (mara.hp, mara.max_hp, mara.traits["melee"], mara.traits["aim"]) == (8, 8, 3, 1)
    assert [(each.weapon, each.armor) for each in mara.equipped] == [("two-handed", 0), ("none", 2)]
    assert mara.training == ["two-handed"]


@pytest.mark.parametrize(
    ("read", "game", "text", "cause"),
    [
        (foe, "haunted-matter", HAG, "written for another game"),
        (foe, "haunted-matter", "Rat: 2 HP, bite (d4)", "written for another game"),
        (foe, "haunted-matter", "Rat — HP: 2 | Range: far", "range must be a number"),
        (foe, "action-points", "Rat — HP: 2 | Damage: 1", "fixed damage and no scores"),
        (foe, "guard-and-control", "Rat: 2 Grit, d4 STR", "needs numbers"),
        (foe, "brighter-worlds", "Rat: 2 Grit, d20 STR", "d4 to d12"),
        (character, "haunted-matter", "Mara — HP: 9 | Mele: 3", "Did you mean 'melee'"),
        (character, "haunted-matter", "Mara — HP: 9 | Aim: 7", "4 is the highest"),
        (character, "haunted-matter", "Mara — HP: 9 | Weapon: crosbow", "Did you mean 'crossbow'"),
        (character, "haunted-matter", "Mara — HP: 9 | Powers: Medik", "Did you mean 'medic'"),
        (character, "haunted-matter", "Mara — HP: 9 | Damage: 2", "comes from a weapon"),
    ],
)
def test_a_block_that_makes_no_sense_for_the_game(read, game, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(game, text)
