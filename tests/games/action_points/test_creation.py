from tests.games.action_points.setting import hero, who

SCORES = (6, 5, 4, 3, 3, 3, 1, 2, 3, 5)  # STR 15, DEX 9, WIL 6 and 5 HP
LIFE = (2, 2, 2, 10, 11)  # 6 gp, and 31 years


def newest(scene):
    return list(scene.state.characters.values())[-1]


def test_a_new_character_takes_the_place_of_a_dead_one(scene):
    seat = scene.join("Ada")
    hero(scene, state="dead", holder=seat)
    scene.will_roll(*SCORES, *LIFE)
    scene.take("New character", seat=seat, name="Wren", background="deserter", spell="fog-purse")
    scene.answer(seat=seat, choice="strength-willpower")
    wren = newest(scene)
    assert (wren.strength, wren.max_willpower, wren.hp, wren.coins, wren.age) == (6, 15, 5, 6, 31)
    assert (wren.load, wren.carrying("grimoire")[0].spells) == (7, ["fog-purse"])


def test_hirelings_are_rolled_handed_out_and_promoted(scene):
    seat = scene.join("Ada")
    hero(scene, holder=seat)
    scene.will_roll(*SCORES, *LIFE)
    scene.act("hireling.create", name="Pip", background="poacher")
    assert newest(scene).age == 31
    scene.will_roll(*SCORES)
    scene.act("hireling.create", role="bodyguard", name="Gurn")
    assert [item.name for item in newest(scene).items.values()] == ["Spear", "Shield"]
    scene.act("hireling.assign", hireling=newest(scene).id, character="ael")
    assert newest(scene).holder == seat
    scene.act("damage", creature="ael", amount=10)
    scene.take("Play on as Gurn", seat=seat)
    assert (who(scene).state, newest(scene).role) == ("dead", "character")
