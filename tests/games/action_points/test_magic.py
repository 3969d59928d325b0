import pytest

from oddtable.games.action_points.tables import spells_of
from tests.games.action_points.setting import dice_on, fight, foe, hero, strike, thing, who

SPELL = {"character": "ael", "spell": "grimoire/fog-purse"}
TORCH = thing("brand", damage="d6", fire=True)


def cast(scene, faces, *then, **dice):
    scene.act("spell.cast", **SPELL)
    scene.will_roll(*then)
    scene.roll(faces, "casts", **dice)


def mishap(scene, number, *then, gear=(), **fields):
    """Cast with Mana Dust alone, on dice that match and add up to `number`."""
    faces = {2: [1, 1], 3: [1, 1, 1]}.get(number) or next(
        [a, a, *rest]
        for rest in ([], *([b] for b in range(1, 7)), *([6, b] for b in range(1, 7)))
        for a in range(1, 7)
        if 2 * a + sum(rest) == number
    )
    dust = thing("dust", kind="dust", size="petty", uses=len(faces))
    hero(scene, gear=["grimoire", dust, *gear], **fields)
    cast(scene, " ".join(map(str, faces)), *then, slots=0, dust=len(faces))


def test_the_books_barry(scene):
    hero(scene, fatigue=6, gear=["grimoire", "mana-dust"])
    cast(scene, "2 2 5", slots=1, dust=2)
    assert "fills 9 Spaces" in scene.heard("gm")
    assert (who(scene).fatigue, who(scene).marks[0].name) == (7, "Purple")
    assert "mana-dust" not in who(scene).items


def test_the_odds_of_three_dice_and_the_price_in_a_fight(scene):
    hero(scene, gear=["grimoire", "shield"])
    fight(scene, "ael")
    scene.act("spell.cast", **SPELL)
    scene.draft(slots=3)
    assert list(scene.odds("Outcome").values()) == ["5/9", "5/12", "1/36"]
    scene.roll("1 4 6")
    assert (who(scene).fatigue, who(scene).ap, who(scene).items["shield"].equipped) == (2, 2, False)
    scene.take("Ready Shield")
    assert who(scene).items["shield"].equipped


def test_silenced(scene):
    mishap(scene, 2, 3)
    scene.act("time.pass", hours=2)
    assert scene.refused("spell.cast", **SPELL).rule == "mishap.02-silenced"
    scene.act("time.pass", hours=1)
    cast(scene, "1")


def test_draining(scene):
    mishap(scene, 3)
    assert "Fog Purse fails" in scene.heard("gm")
    cast(scene, "3")
    scene.act("time.pass", hours=24)
    cast(scene, "3")
    assert who(scene).fatigue == 1


@pytest.mark.parametrize(("number", "fatigue"), [(4, 1), (5, 1), (20, 0), (21, 0)])
def test_a_mishap_that_the_gm_describes(scene, number, fatigue):
    mishap(scene, number)
    scene.answer(text="Frogs")
    assert who(scene).fatigue == fatigue
    assert [mark.note for mark in who(scene).marks] == ["Frogs"] * (not fatigue)


def test_combustion(scene):
    mishap(scene, 6, gear=["rope", "sword"])
    scene.answer("Combustion")
    assert list(who(scene).items) == ["grimoire", "sword"]
    foe(scene, gear=[TORCH])
    strike(scene, "bomack", "ael", "15 3", weapon="brand")
    assert who(scene).hp == 4


def test_the_gm_may_let_the_grimoire_burn(scene):
    mishap(scene, 6, gear=["rope"])
    scene.answer("Combustion", items=["grimoire"])
    assert list(who(scene).items) == ["rope"]


def test_hollowed(scene):
    mishap(scene, 7)
    assert who(scene).deprived
    scene.will_roll(6)
    scene.act("rest", length="night")
    assert (who(scene).hp, who(scene).deprived) == (6, {})


def test_will_drain(scene):
    mishap(scene, 8)
    cast(scene, "1", 3)
    scene.will_roll(5, 5, 5)
    scene.act("time.pass", hours=24)
    assert (who(scene).willpower, who(scene).max_willpower) == (7, 15)


def test_insubstantial(scene):
    mishap(scene, 10, 2)
    assert scene.refused("attack", creature="ael", weapon="unarmed").rule.endswith("insubstantial")
    foe(scene)
    strike(scene, "bomack", "ael", "1 15 3", "12")  # Enhanced: 28 against 22
    assert who(scene).hp == 1
    scene.act("time.pass", hours=2)
    assert who(scene).marks[0].healed


def test_arcane_burns(scene):
    mishap(scene, 11, 2)
    cast(scene, "1 5", slots=1, free=True)
    assert (who(scene).willpower, who(scene).fatigue) == (7, 0)


def test_backfire(scene):
    mishap(scene, 12)
    scene.act("damage", creature="ael", amount=3, to="hit-protection")
    assert (who(scene).hp, len(scene.view().state.characters[0].sheet.slots)) == (2, 9)


def test_a_ruined_grimoire_is_bound_anew(scene):
    scroll = thing("scroll", kind="scroll", size="petty", spells=["iron-hush"])
    mishap(scene, 13, gear=[scroll], coins=210)
    scene.refused("spell.cast", **SPELL)
    scene.take("Bind a Grimoire", scroll="scroll")
    scene.answer("full moon", choice="yes")
    assert who(scene).items["grimoire"].spells[-2:] == ["slow-hour", "iron-hush"]
    assert (who(scene).coins, bool(who(scene).deprived), scene.state.time) == (10, True, 14 * 3600)


def test_tumors(scene):
    hero(scene, gear=["grimoire"])
    cast(scene, "4 4 6", slots=3)
    scene.act("rest", length="night")
    assert (who(scene).tumors, who(scene).fatigue) == (3, 0)
    scene.take("Heal: Tumors")
    cast(scene, "4 5", slots=2)
    assert (who(scene).tumors, who(scene).fatigue) == (0, 1)


def test_tumors_with_no_fatigue_deprive(scene):
    mishap(scene, 14)
    assert list(who(scene).deprived) == ["Tumors"]


def test_soul_bound(scene):
    mishap(scene, 15, willpower=11)
    assert (who(scene).willpower, who(scene).load) == (6, 0)
    scene.refused("item.discard", creature="ael", item="grimoire")
    scene.act("item.discard", creature="ael", item="grimoire", insist=True)
    assert who(scene).state == "dead"


def test_plant_fused(scene):
    mishap(scene, 16, 3)
    scene.act("deprive", need="food")
    scene.act("deprive", need="sunlight")
    foe(scene, gear=[TORCH])
    strike(scene, "bomack", "ael", "2 15 3", weapon="brand")
    assert (who(scene).max_strength, who(scene).hp, [*who(scene).deprived]) == (7, 2, ["sunlight"])


def test_unnatural(scene):
    mishap(scene, 17)
    scene.answer()
    scene.act("act", creature="ael", attribute="willpower")
    scene.answer(persuades=True)
    scene.act("save.call", attribute="willpower")
    scene.answer(persuades=True)
    assert scene.heard("gm").count("nobody can bear to listen") == 2


def test_fused_hand(scene):
    mishap(scene, 18)
    assert (who(scene).load, who(scene).weapons[0].damage) == (1, "d6")
    scene.refused("item.move", source="ael", item="grimoire", to="stash")
    scene.act("item.move", source="ael", item="grimoire", to="stash", insist=True)
    scene.act("item.move", source="stash", item="grimoire", to="ael")
    assert scene.refused("spell.cast", **SPELL).rule == "mishap.18-fused-hand"


def test_wings(scene):
    mishap(scene, 19, 3, gear=["chainmail", "rope", "torch"])
    scene.answer("must free", items=["rope"])
    assert (who(scene).dexterity, who(scene).load) == (13, 5)
    assert not who(scene).items["chainmail"].equipped


def test_a_vessel_burns_away_into_a_spell(scene):
    mishap(scene, 22, strength=6)
    cast(scene, "5 5", 2, 3, slots=2)
    assert (who(scene).strength, who(scene).fatigue, len(who(scene).marks)) == (1, 0, 1)
    cast(scene, "6", 1)
    scene.answer()
    assert who(scene).state == "dead"
    assert [spell.name for spell in scene.state.spells.values()] == ["Ael's Echo"]


def twins(scene):
    return list(scene.state.characters.values())


def test_twinned(scene):
    mishap(scene, 23, age=30)
    scene.act("time.pass", hours=48)
    assert [(each.age, each.load) for each in twins(scene)] == [(32, 2), (28, 0)]
    scene.will_roll(1, 2, 3)
    scene.take("Heal: Twinned")
    assert (who(scene).strength, who(scene).dexterity, who(scene).max_willpower) == (11, 12, 13)
    assert [each.age for each in twins(scene)] == [30]


@pytest.mark.parametrize("first", [0, 1])
def test_twins_die_together(scene, first):
    mishap(scene, 23)
    scene.act("damage", creature=twins(scene)[first].id, amount=10)
    assert [each.state for each in twins(scene)] == ["dead", "dead"]


def test_elemental(scene):
    mishap(scene, 24)
    scene.answer(text="Sleet")
    foe(scene)
    scene.act("attack", creature="bomack", weapon="sword", targets=["ael"])
    assert dice_on(scene) == [(2, 20), (1, 8)]
    assert "Sleet" in who(scene).notes
    assert "Sleet" not in scene.heard("gm")


def test_a_written_spell_is_cast_from_a_scroll_and_then_copied(scene):
    hero(scene, gear=["grimoire"], coins=70)
    scene.act("spell.write", name="Hail", text="[dice] stones weigh [sum] pounds.")
    hail = list(spells_of(scene.state))[-1]
    for _ in range(2):
        scene.act("spell.give", character="ael", spell=hail)
    first, second = (item.id for item in who(scene).carrying("scroll"))
    scene.act("spell.cast", character="ael", spell=f"{first}/{hail}")
    scene.roll("1 3", slots=2)
    assert "2 stones weigh 4 pounds" in scene.heard("gm")
    scene.take("Copy a Scroll", scroll=second)
    scene.roll("4")
    assert (who(scene).coins, who(scene).fatigue, scene.state.time) == (20, 1, 10 * 3600)
    assert [item.spells[-1] for item in who(scene).items.values()] == [hail]
