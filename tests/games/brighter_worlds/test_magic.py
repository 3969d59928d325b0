import pytest

from oddtable.games.brighter_worlds.world import Item, Magic
from tests.games.brighter_worlds.setting import foe, hero, now


def cast(scene, spell, **more):
    scene.act("magic.cast", character="ada", spell=spell, **more)


def test_a_spell_costs_all_grit_and_deals_its_damage_as_an_attack(scene):
    hero(scene, grit=12, gear=["grimoire"])
    cast(scene, "ember-dart", targets=[foe(scene, grit=9, armor=1)])
    scene.roll("10")
    assert (now(scene).grit, now(scene, "wolf").grit) == (0, 0)


@pytest.mark.parametrize(
    ("face", "choice", "die", "state", "works"),
    [
        (5, "", "d6", "standing", True),
        (4, "", "d4", "standing", True),
        (3, "faint", "d4", "unconscious", True),
        (3, "misfire", "d4", "standing", False),
    ],
)
def test_casting_without_grit(scene, face, choice, die, state, works):
    hero(scene, grit=0, gear=["grimoire"])
    cast(scene, "ember-dart", targets=[foe(scene)])
    scene.roll(str(face))
    if choice:
        scene.answer(choice=choice)
    assert (now(scene).willpower, now(scene).state, bool(scene.questions())) == (die, state, works)


def test_a_harmless_spell_attacks_with_wil_and_replaces_the_save(scene):
    hero(scene, willpower="d8", gear=["grimoire"])
    cast(scene, "leaden-eyes", targets=[foe(scene)])
    assert scene.odds("Outcome") == {"no wound": "3/8", "the spell holds": "5/8"}
    scene.roll("4")
    wolf = now(scene, "wolf")
    assert (wolf.effects, wolf.grit, wolf.strength) == (["Leaden Eyes"], 0, "d6")


def test_a_changed_spell_takes_ten_minutes_and_concentration_deprives(scene):
    hero(scene, gear=["grimoire"])
    start = scene.state.time
    cast(scene, "tame-lantern", change="It follows Bo")
    scene.answer(choice="slow")
    assert scene.state.time - start == 600
    scene.act("rest.breath")
    assert now(scene).grit == 0
    scene.take("Let Tame Lantern end")
    assert not now(scene).deprived


@pytest.mark.parametrize(
    ("how", "terms", "minutes", "saves"),
    [
        ("as-written", None, 10, False),
        ("rushed", {}, 1, True),
        ("amplified", {}, 30, False),
        ("altered", {"needs": "a live eel", "risky": True}, 10, True),
    ],
    ids=["as-written", "rushed", "amplified", "altered"],
)
def test_a_ritual_takes_time_and_components(scene, how, terms, minutes, saves):
    hero(scene, gear=["grimoire", "pipe"])
    start = scene.state.time
    scene.act("magic.ritual", character="ada", ritual="borrowed-ford", components=["pipe"], how=how)
    if terms is not None:
        scene.answer(**terms)
    if saves:
        scene.roll("2")
    ada = now(scene)
    assert (scene.state.time - start, ada.grit, list(ada.items)) == (60 * minutes, 3, ["grimoire"])


def test_copying_takes_an_hour_and_ink_and_a_callings_magic_takes_a_teacher(scene):
    hex = Magic(id="hex", name="Hex", calling="Witch")
    scroll = Item(id="scroll", name="Scroll", kind="scroll", magic={"hex": hex})
    hero(scene, gear=[Item(id="book", name="Grimoire", kind="grimoire"), scroll, "ink"])
    start, args = scene.state.time, {"character": "ada", "book": "book", "magic": "hex"}
    assert scene.refused("magic.copy", **args).rule == "magic.calling-magic"
    scene.act("magic.copy", insist=True, **args)
    items = now(scene).items
    assert (len(items["book"].magic), items["scroll"].magic, items["ink"].uses) == (1, {}, 2)
    assert scene.state.time - start == 3600
    cast(scene, next(iter(items["book"].magic)))


@pytest.mark.parametrize(("face", "written"), [(5, 1), (3, 0)])
def test_research_spends_days_and_ingredients_whatever_comes_of_it(scene, face, written):
    hero(scene, gear=[Item(id="book", name="Grimoire", kind="grimoire"), "key"])
    start = scene.state.time
    scene.act("magic.research", character="ada", book="book", name="Unlock", components=["key"])
    scene.roll(str(face))
    (book,) = now(scene).items.values()
    assert (len(book.magic), scene.state.time - start) == (written, 7 * 86_400)
