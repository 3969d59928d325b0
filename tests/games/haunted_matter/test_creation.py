from typing import get_args

from oddtable.errors import BadInput
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.words import Race
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet
from tests.scene import Scene

TWOS = ["melee", "aim", "athletics", "religion", "technology"]
BORIN = {
    "name": "Borin",
    "race": "dwarf",
    "threes": ["endurance", "will"],
    "twos": TWOS,
    "powers": ["defender"],
    "training": ["one-handed", "crossbows"],
}


def newest(scene):
    return list(scene.state.characters.values())[-1]


def test_a_player_makes_a_character_and_the_gm_approves_the_gear(scene):
    ann, bob = scene.join("Ann"), scene.join("Bob")
    gear = ["mace", "heavy-armor", "large-shield", "crossbow", "large-ration", "rope", "lamp"]
    scene.act("character.create", seat=ann, **BORIN, gear=gear, secret="He sold the gate key")
    borin = newest(scene)
    levels = list(borin.traits.values())
    # Of 25 traits, arcana and herbalism stay untrained.
    assert [levels.count(level) for level in range(4)] == [2, 16, 5, 2]
    assert (borin.hp, borin.load / 2, borin.critical_dice, borin.fate) == (10, 10, 3, 1)
    assert (borin.holder, borin.life.languages, borin.approved) == (ann, "Common, Dwarven", False)
    assert "gate key" in str(scene.view(ann))
    assert "gate key" not in str(scene.view(bob)) + scene.heard(bob)
    scene.take("Approve gear and powers")
    assert newest(scene).approved


def test_the_books_limits_are_checked(scene):
    for change, rule in (
        ({"threes": ["will"]}, "creation.traits"),
        ({"threes": ["will", "nature"]}, "creation.traits"),
        ({"twos": TWOS[:4]}, "creation.traits"),
        ({"twos": [*TWOS, "mind"]}, "creation.traits"),
        ({"powers": ["defender", "brutal"]}, "creation.power-weapons"),
        ({"training": ["bows"]}, "creation.power-weapons"),
        ({"gear": ["great-axe"] * 5 + ["mirror"]}, "creation.equipment"),
    ):
        assert scene.refused("character.create", **BORIN | change).rule == rule
    twice = scene.refused("character.create", **BORIN | {"threes": ["will", "religion"]})
    assert isinstance(twice, BadInput)
    assert not scene.state.characters


def test_the_gm_hears_of_every_broken_limit_before_allowing_them(scene):
    greedy = {"threes": ["will", "nature"], "training": ["bows"], "gear": ["great-axe"] * 6}
    scene.act("character.create", seat=scene.join("Ann"), insist=True, **BORIN | greedy)
    for limit in ("level 3 in nature", "specializations, not 1", "more than 10 slots"):
        assert limit in scene.question().title
    scene.answer(choice="keep")
    assert (newest(scene).traits["nature"], newest(scene).load / 2) == (3, 12)


def test_a_human_takes_a_second_power_or_a_sixth_trait(scene):
    human = BORIN | {"name": "Mara", "race": "human", "language": "Elven"}
    power, trait = {"powers": ["defender", "brutal"]}, {"twos": [*TWOS, "mind"]}
    for wrong in ({}, power | trait):
        assert scene.refused("character.create", **human | wrong).rule == "race.human"
    scene.act("character.create", **human | power)
    assert newest(scene).powers == ["defender", "brutal"]
    scene.act("character.create", **human | trait)
    assert (newest(scene).traits["mind"], newest(scene).life.languages) == (2, "Common, Elven")


def test_two_others_answer_the_question_without_seeing_each_other(scene):
    ann, bob, cat = map(scene.join, ("Ann", "Bob", "Cat"))
    hero(scene, holder=ann), hero(scene, "Borin", holder=bob), hero(scene, "Ilse", holder=cat)
    asking = {"seat": ann, "character": "mara", "question": "Why did you not turn me in?"}
    scene.refused("character.question", **asking, others=["borin"])
    scene.act("character.question", **asking, others=["borin", "ilse"])
    scene.answer(seat=bob, answer="I owed you.")
    assert "owed" not in str(scene.view(cat)) + scene.heard(cat)
    scene.answer(seat=cat, answer="I tried to.")
    assert sheet(scene).life.answers == "Borin: I owed you.\nIlse: I tried to."


def test_random_characters_keep_within_the_limits():
    scene = Scene("haunted-matter")
    for _ in range(40):
        scene.act("character.random")  # refused if it breaks one
    party = scene.state.characters.values()
    assert {each.race for each in party} == set(get_args(Race))
    powers = [POWERS[id] for each in party for id in each.powers]
    assert {each.kind for each in powers} == {"combat", "non-combat"}


def test_the_demo_is_ready_to_play_and_keeps_its_secret():
    scene = Scene("haunted-matter")
    ann = scene.join("Ann")
    scene.act("demo.fill")
    seen = scene.view(ann).state
    assert (len(seen.characters), len(seen.foes), seen.round) == (4, 3, 1)
    assert "Slaughter" not in str(seen) + scene.heard(ann)
