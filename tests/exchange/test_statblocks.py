import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtable.engine.fields import storable
from oddtable.engine.statblock import Attack
from oddtable.errors import BadInput
from oddtable.exchange.statblocks import MOST_BYTES, read_line, read_page

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
SCORES = {"STR": 12, "DEX": 9, "WIL": 7}


def numbers(block):
    return block.name, block.hp, block.armor, block.scores, [each.damage for each in block.attacks]


@pytest.mark.parametrize(
    "text",
    [
        "Mire Toad: 5 HP, 1 Armor, 12 STR, 9 DEX, 7 WIL, tongue (d6+d6)",
        "Mire Toad 5hp 1 armour 12str 9dex 7will tongue 1d6 + 1d6",
        "**Mire Toad** - STR 12, DEX 9, WIL 7, 5hp, Armour 1, d6+d6 tongue.",
        "### 3. Mire Toad\nFat and slow\ntongue (d6+d6), 5 HP, 1 Armor, 12 STR, 9 DEX, 7 WIL",
        "3. *Mire Toad*, 5 HP, (1 Armor), 12 STR, 9, DEX,, 7 WIL ,tongue( D6+D6 )",
        "- Mire Toad (5 HP, Armor 1 12 STR, tongue (d6+d6), 9 DEX, 7 WIL)",
        "### 4) [Mire Toad](http://toad.example/a_(b)):\n\n"
        "_5\xa0HP, 1&nbsp;Armor, 12 STR, 9 DEX, 7 WIL, tongue [d6+d6]_",
        "Mire Toad\n---\nFat and patient\n\n5 HP, 1 Armor, 12 STR,\n9 DEX, 7 WIL, tongue\n(d6+d6)",
        "## Monsters\nMire Toad\nFat and patient.\n"
        "HP: 5 | Armor: 1 | STR: 12 | DEX: 9 | WIL: 7 | Tongue: d6+d6",
        "## Pond\n- Mire Toad\n  - **HP** 5\n  - **Armor** 1\n  - STR 12, DEX 9, WIL 7\n"
        "  - Attack: tongue (d6+d6)",
        "<h3>Mire Toad</h3><p>5 HP, 1 Armor, 12 STR, 9 DEX, 7 WIL, <i>tongue</i> (d6+d6)</p>",
        "---\ntitle: Pond\n---\n> __Mire Toad:__\\\n"
        "> 5 HP / 1 Armor / 12 STR / 9 DEX / 7 WIL / tongue (d6+d6)",
        "| Name | HP | Armor | STR | DEX | WIL | Attack |\n|-|-|-|-|-|-|-|\n"
        "| **Mire Toad** | 5 | 1 | 12 | 9 | 7 | tongue (d6+d6) |",
        'HP;Name;Armor;STR;DEX;WIL;Attack\n5.0;"Mire\nToad";1;12;9;7;tongue (d6+d6)\nTotal;;1',
        "\x1b[32mMire Toad\x1b[0m\t5 HP\t1 Armor\t12 STR\t9 DEX\t7 WIL\ttongue (d6+d6)",
        '{"all": [{"Name": "Mire Toad", "HP": 5.0, "Armor": "1", "STR": 12, "DEX": 9, "WIL": 7,'
        ' "Attack": "tongue (d6+d6)"}]}',
    ],
)
def test_one_toad_written_every_way(text):
    (block,) = read_page(text)
    assert numbers(block) == ("Mire Toad", 5, 1, SCORES, ["d6+d6"])
    assert block.attacks[0].name.lower() == "tongue"
    assert block.unread == []


@pytest.mark.parametrize(
    "name", ["Living Armor", "Gate Guard", "Guard 2", "Old Will", "Grub, the Elder", "Monster"]
)
@pytest.mark.parametrize("form", ["{}: 5 HP, 12 STR", "{}: HP 5, STR 12", "# {}\n5 HP, 12 STR"])
def test_a_name_is_not_taken_for_a_number(name, form):
    assert numbers(read_line(form.format(name))) == (name, 5, 0, {"STR": 12}, [])


@pytest.mark.parametrize(
    ("rest", "attacks", "notes"),
    [
        ("pike (d8+1) or sling (1d4)", ["pike (d8+1)", "sling (d4)"], []),
        ("rakes, hoes or flails (d6), fist d4", ["rakes, hoes or flails (d6)", "fist (d4)"], []),
        ("2 claws (2d6) bite (d8)", ["2 claws (2d6)", "bite (d8)"], []),
        ("pole (d6/d8)", ["pole (d6)", "pole (d8)"], []),
        ("spit (d8 BLAST), wail (d6), _blast_", ["spit (d8, blast)", "wail (d6, blast)"], []),
        ("peck (d6*2)", ["peck (d6, ×2)"], []),
        ("sting (d4, numb for 1d6 turns)", ["sting (d4, numb for 1d6 turns)"], []),
        ("roll (d8) or net (d4 restrains)", ["roll (d8)", "net (d4, restrains)"], []),
        ("(d10)", ["(d10)"], []),
        ("claws (d6+d6, bite (d8)", ["claws (d6+d6)", "bite (d8)"], []),
        ("hum (sleep for d4 rounds) then nip (d4)", ["nip (d4)"], ["hum (sleep for d4 rounds)"]),
        ("whistle (1d4 stoats)", [], ["whistle (1d4 stoats)"]),
        ("comes in packs of 2d4", [], ["comes in packs of 2d4"]),
        ("howl (roll d6 on the fear table)", [], ["howl (roll d6 on the fear table)"]),
        ("cane (d4) or charm", ["cane (d4)"], ["or charm"]),
        ("pony (3 HP, kick (d4))", [], ["pony (3 HP, kick (d4))"]),
        ("11 STR", [], ["11 STR"]),
        ("lays 1d4 eggs a round", [], ["lays 1d4 eggs a round"]),
        ("pike (d10 if set, otherwise d6)", ["pike (d10, if set)", "pike (d6)"], []),
        ("\nd10 slam", ["slam (d10)"], []),
        ("bite (d6, clings, d4 STR per round)", ["bite (d6, clings, d4 STR per round)"], []),
    ],
)
def test_attacks_are_damage_and_all_else_is_pointed_out(rest, attacks, notes):
    block = read_line(f"Toad: 5 HP, 12 STR, {rest}")
    assert [str(each) for each in block.attacks] == attacks
    assert block.notes == block.unread == notes
    assert len(block.doubts) == len(notes)


@pytest.mark.parametrize(
    ("text", "hp", "doubt"),
    [
        ("Toad: 4-6 HP, 12 STR", 4, "“4-6 HP” is read as 4 HP."),
        ("Toad: 1d6 HP, 12 STR", None, "Not understood, and kept as a note: “1d6 HP”."),
        ("Toad: ~ HP, 12 STR", None, "Not understood, and kept as a note: “~ HP”."),
        ("Name,HP,STR\nToad,1E+01,12", None, "Not understood, and kept as a note: “HP: “1E+01””."),
        ('{"name": "Toad", "hp": NaN, "str": 12}', None, "kept as a note: “HP: NaN”."),
        ("4 HP, 12 STR", 4, "No name was found for it."),
    ],
)
def test_nothing_is_guessed_in_silence(text, hp, doubt):
    block = read_line(text)
    assert (block.hp, block.scores) == (hp, {"STR": 12})
    (said,) = block.doubts
    assert said.endswith(doubt)


PAGE = """\
# The Sunken Mill
- Assume 10 STR, 10 DEX, 10 WIL where none are given.
- The soup restores 1d6 HP. The plate is 3 Armor.

## 1. Guard Room
The door (10 HP) is stuck. Falling through costs d6 STR.

### Weir Hag
Green to the elbows

7 HP, 13 STR, 15 WIL, nails (d6), _detachment_
- **Spray**: d8 damage, _blast_. Lasts 1d4 rounds.
- Eels: 1 HP, nip (d4)
- Rises again with 3 HP and 5 STR.
- Healing: 2 HP
- **Critical Damage**: the victim loses d6 WIL.

#### Her Song
Everyone weeps.

### Millstone (d12)
- Worth 20 gp.

## 2. Loft
In the straw are two ferrets (2 HP, bite (d4)) and a miller (3 HP, 1 Armor).

### Brothers
- 4 HP, 11 STR
- 3 HP, 9 STR
"""


def test_a_whole_page():
    blocks = read_page(PAGE)
    assert [numbers(each) for each in blocks] == [
        ("Weir Hag", 7, 0, {"STR": 13, "WIL": 15}, ["d6"]),
        ("Eels", 1, 0, {}, ["d4"]),
        ("ferrets", 2, 0, {}, ["d4"]),
        ("miller", 3, 1, {}, []),
        ("Brothers", 4, 0, {"STR": 11}, []),
        ("Brothers", 3, 0, {"STR": 9}, []),
    ]
    assert [len(each.guesses) for each in blocks] == [0, 0, 1, 1, 1, 1]
    hag = blocks[0]
    assert (hag.line, hag.detachment, hag.critical) == (11, True, "The victim loses d6 WIL.")
    assert hag.abilities == [Attack("Spray", "d8", ("blast",))]
    assert (len(hag.notes), hag.notes[0], hag.notes[-1]) == (
        8,
        "Green to the elbows",
        "Everyone weeps.",
    )
    assert hag.source.startswith("### Weir Hag\nGreen to the elbows\n7 HP")
    assert hag.source.endswith("#### Her Song\nEveryone weeps.")


@pytest.mark.parametrize(
    ("text", "name", "kept"),
    [
        ("Two **Mire Toads** (5 HP, 12 STR, tongue d6) doze here.", "Mire Toads", "Two"),
        ("The ferryman, Osk (5 HP, 12 STR, oar d6), waits.", "Osk", "The ferryman"),
        ("**Mire Toads** (d6 appear)\n5 HP, 12 STR", "Mire Toads", "(d6 appear)"),
        ("**Mire Toads** (2d4): 5 HP, 12 STR", "Mire Toads", "2d4"),
        ("**6. Pond**\n\n* Mire Toad\n  * 5 HP, 12 STR\n  * Fat.", "Mire Toad", "Fat."),
        ("**6. Pond**\n\nMire Toad\n5 HP, 12 STR\n- Fat.", "Mire Toad", "Fat."),
        ("### Room 5\nA **mire toad** lurks here. 5 HP, 12 STR", "mire toad", "lurks here"),
        ("### Mire Toad\nA **huge** mass of warts. 5 HP, 12 STR", "Mire Toad", "warts"),
        ("### Mire Toad\nLarge, Neutral, 5 HP, 12 STR", "Mire Toad", "Large, Neutral"),
        ("**Osk**\nUse Bandit stats (5 HP, 12 STR)", "Osk", "Use Bandit stats"),
        ("### Crypt\nUndead: 5 HP, 12 STR\n- Slow.", "Undead", "Slow."),
        ("## 3 - Jars\nEach holds a **Mire Toad**:\n\n5 HP, 12 STR", "Mire Toad", "Each holds"),
        ("**6. Mire Toad**\nFat, and slow\n5 HP, 12 STR", "Mire Toad", "Fat, and slow"),
    ],
)
def test_a_name_is_told_from_the_words_around_it(text, name, kept):
    block = read_line(text)
    assert (block.name, block.hp, block.scores) == (name, 5, {"STR": 12})
    assert kept in " ".join([block.kind, *block.notes])


def test_a_tag_before_the_numbers_is_no_name():
    block = read_line("### Dockers\nDetachment, STR 13, 8hp, hooks (d8).")
    assert (block.name, block.detachment, block.notes) == ("Dockers", True, [])


def test_the_next_creatures_name_is_no_note():
    first, second = read_page("**Toad**\n5 HP, 12 STR\n- Damp.\n**Newt**\nShy.\n1 HP, 3 STR")
    assert (first.notes, second.name, second.notes) == (["Damp."], "Newt", ["Shy."])


def test_each_games_own_line():
    moth = read_line("3x Moth: 2 Grit, d4 STR, d10 DEX, d6 WIL, Dust (d6), naps on Direct Damage.")
    assert (moth.count, moth.name, moth.hp, moth.pool) == (3, "Moth", 2, "Grit")
    assert moth.scores == {"STR": "d4", "DEX": "d10", "WIL": "d6"}
    assert (moth.critical, moth.unread) == ("Naps on Direct Damage", [])
    for text in ("Guard: 4 GD, 11 STR, 8 CTRL", "Guard: Guard 4, STR 11, CTRL 8"):
        block = read_line(text)
        assert (block.name, block.hp, block.pool, block.third) == ("Guard", 4, "Guard", "CTRL")
    hound = read_line("Hound — strong monster — HP: 9 | Damage: 3 (fangs) | Armor penetration: 1")
    assert numbers(hound) == ("Hound", 9, 0, {}, ["3"])
    assert (hound.kind, hound.notes) == ("strong monster", ["Armor penetration: 1"])


def test_a_bestiary_whose_scores_are_die_sizes():
    attack = {"id": "a", "name": "Dust", "damage": 6, "blast": True}
    entry = {"id": "m", "name": "Moth", "grit": 2, "dex": 10, "attacks": [attack], "wants": "Wool"}
    (block,) = read_page(json.dumps([entry]))
    assert (block.hp, block.scores, block.notes) == (2, {"DEX": "d10"}, ["Wants: Wool"])
    assert block.attacks == [Attack("Dust", "d6", ("blast",))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a toad", "no stats in 'a toad'"),
        ("Toad: 5 HP, 12 STR; Newt: 1 HP, 3 STR", "2 creatures"),
        ('[{"name": "Toad",\n"hp" 4}]', "damaged at line 2"),
        ('{"a": ' * 5000 + "1" + "}" * 5000, "nested too deeply"),
        ("x" * (MOST_BYTES + 1), "limit is 1 MB"),
        ("a\r" * 25_001, "more than 25,000 lines"),
        ("1hp " * 40_001, "more than 40,000 numbers"),
        ("1 HP, 1 STR" + ",a" * 100_000, "more than 100,000 punctuation marks"),
    ],
    ids=range(8),
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_line(text)


@st.composite
def written(draw):
    """A creature's numbers, and one of the ways to write them."""
    pick = lambda *among: draw(st.sampled_from(among))  # noqa: E731
    hp, armor = draw(st.integers(1, 30)), draw(st.integers(0, 3))
    scores = draw(st.dictionaries(st.sampled_from([*SCORES]), st.integers(1, 18), min_size=1))
    figures = {"HP": hp, **scores} | ({pick("Armor", "Armour"): armor} if armor else {})
    parts = [
        pick("{1} {0}", "{0} {1}", "{0}: {1}", "{1}{0}", "**{0}** {1}", "{1}\xa0{0}").format(
            pick(str, str.lower, str.title)(label), figure
        )
        for label, figure in draw(st.permutations([*figures.items()]))
    ]
    damage = draw(st.lists(st.sampled_from(["d4", "d12", "d6+d6", "d10+1", "2d6"]), max_size=3))
    for dice in damage:
        spelled = pick(dice, dice.replace("+", " + "), "1" * (dice[0] == "d") + dice.upper())
        parts.append(pick("tail ({})", "tail({})", "tail {}", "{} tail").format(spelled))
    title = pick("## {}\n", "**{}**  \n", "- {}: ", "1. **{}** — ", "- _{}_\n  - ", "{}\n\n")
    text = title.format("Mire Toad") + pick(", ", ",", "; ", " | ", ",, ").join(parts)
    return text, ("Mire Toad", hp, armor, scores, damage)


@seeded
@given(written())
def test_any_spelling_reads_to_the_same_numbers(case):
    text, expected = case
    assert [numbers(each) for each in read_page(text)] == [expected]


PIECES = [
    *'()[]|,;:.*_#-"<>\n\t\0\ud800 ',
    " or ",
    "4 HP",
    "STR 3",
    "d6",
    "Name",
    "HP",
    "Toad",
    "7",
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_whatever_is_read_can_be_stored_and_all_doubts_are_among_the_notes(text):
    for block in read_page(text):
        assert block.name
        assert set(block.unread) <= set(block.notes)
        assert storable(" ".join([block.name, *block.notes, block.source]))
