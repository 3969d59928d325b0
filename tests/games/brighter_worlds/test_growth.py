import pytest

from tests.games.brighter_worlds.setting import hero, now


@pytest.mark.parametrize(
    ("best", "worst", "grit"),
    [("strength", "willpower", 2), ("dexterity", "willpower", 3), ("dexterity", "strength", 4)],
)
def test_a_new_character_has_grit_by_its_dice_and_three_rolled_items(scene, best, worst, grit):
    scene.will_roll(1, 4, 2, 2, 3, 1)
    scene.act("character.create", name="Wren", calling="devoted", best=best, worst=worst)
    scene.answer(strength="rapier")
    (wren,) = scene.state.characters.values()
    assert (wren.grit, wren.armor, wren.coins) == (grit, 1, 50)
    names = [item.name for item in wren.items.values()]
    assert names == ["Torches", "Supplies", "Notched rapier", "Homemade bucket", "Shabby cloak"]


@pytest.mark.parametrize(("votes", "xp"), [("yes no no", 0), ("yes yes no", 1), ("yes no", 1)])
def test_the_vote_is_sealed_and_a_tie_counts(scene, votes, xp):
    *players, gm = votes.split()
    seats = [scene.join(f"Player {n}") for n in range(len(players))]
    party = [
        hero(scene, name, holder=seat) for name, seat in zip(("Ada", "Bo"), seats, strict=False)
    ]
    scene.act("eulogy.add", characters=party, deed="Fell in the moat", vote=True)
    for seat, vote in zip(seats, players, strict=True):
        (ballot,) = [each for each in scene.questions(seat) if each.asked]
        scene.act("question.answer", seat=seat, question=ballot.id, values={"choice": vote})
    assert "against" not in scene.heard(seats[0])
    scene.answer(choice=gm)
    assert {(each.xp, len(each.eulogy)) for each in scene.state.party} == {(xp, xp)}


def test_xp_buys_grit_up_to_twelve_and_dice_by_their_maximum(scene):
    hero(scene, xp=6, grit=11, strength="d4", max_strength="d6")
    scene.take("+1 Grit (1 XP)")
    assert scene.refused("growth.grit", character="ada").rule == "growth.grit"
    scene.take("Raise STR (2 XP)")
    scene.take("Raise STR (3 XP)")
    ada = now(scene)
    assert (ada.xp, ada.max_grit, ada.strength, ada.max_strength) == (0, 12, "d8", "d10")
    scene.refused("growth.attribute", character="ada", attribute="strength")


def test_abilities_come_from_a_calling_that_the_table_filled_in(scene):
    hero(scene, xp=7)
    scene.act("calling.edit", calling="witch", advanced="Broom\nCackle\nKettle")
    scene.act("growth.calling", character="ada", calling="witch")
    scene.act("growth.foreground", character="ada", ability="Gills")
    for place, left in ((1, 6), (2, 4), (3, 0)):
        scene.act("growth.ability", character="ada", ability=f"witch/{place}")
        assert now(scene).xp == left
    assert now(scene).advanced == ["Broom", "Cackle", "Kettle"]


def test_quick_and_converted_foes(scene):
    scene.act("foe.add")
    scene.act("foe.add", threat="hardy", strength="legendary")
    scene.act("foe.convert", name="Ogre", hp=6, extra_grit=1, strength=16, dexterity=8, willpower=7)
    made = [(f.grit, f.strength, f.dexterity, f.willpower) for f in scene.state.revealed]
    assert made == [(3, "d6", "d6", "d6"), (7, "d12", "d6", "d6"), (7, "d10", "d6", "d4")]
