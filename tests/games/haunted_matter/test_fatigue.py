from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_fatigue_takes_hp_but_never_the_last(scene):
    hero(scene), hero(scene, "Borin", hp=2)
    for id in ("mara", "borin"):
        scene.act("fatigue.add", creature=id, amount=3)
    assert (sheet(scene).hp, sheet(scene).max_hp) == (7, 7)
    assert (sheet(scene, "borin").hp, sheet(scene, "borin").scars) == (1, [])


def test_six_fatigue_costs_a_die(scene):
    hero(scene, fatigue=5)
    assert rolls(scene, "2 4") == "partial"
    scene.act("fatigue.add", creature="mara")
    assert rolls(scene, "4") == "partial"


def test_ten_fatigue_brings_collapse_madness_and_a_trauma(scene):
    hero(scene, fatigue=8)
    scene.act("fatigue.add", creature="mara")
    assert sheet(scene).state == "up"
    scene.act("fatigue.add", creature="mara", amount=3)
    scene.answer("trauma", trauma="Dreads closed doors")
    mara = sheet(scene)
    assert (mara.state, mara.fatigue, mara.madness) == ("collapsed", 10, 1)
    assert mara.life.traumas == "Dreads closed doors"
    scene.refused("roll", character="mara", trait="will")
    scene.act("rest", length="short")
    assert (sheet(scene).state, sheet(scene).hp) == ("up", 1)


def test_an_extra_slot_puts_off_collapse(scene):
    hero(scene, slots=11, fatigue=9)
    scene.act("fatigue.add", creature="mara")
    assert (sheet(scene).state, sheet(scene).max_hp) == ("up", 1)


def test_a_player_chooses_what_no_longer_fits_and_an_ally_may_carry_it(scene):
    hero(scene, fatigue=4, gear=["heavy-armor", "rope", "crowbar", "lamp", "mirror"])  # 5½ slots
    hero(scene, "Borin")
    scene.act("fatigue.add", creature="mara", amount=2)
    question = scene.question("must drop 1½ slots")
    assert question.fields[0].value == ["lamp", "mirror"]
    scene.refused("question.answer", question=question.id, values={"items": ["rope"]})
    scene.answer(items=["rope", "mirror"])
    assert list(sheet(scene).items) == ["heavy-armor", "crowbar", "lamp"]
    assert scene.refused("item.take", character="mara", item="rope").rule == "inventory.sizes"
    scene.act("item.take", character="borin", item="rope")
    scene.act("item.abandon", items=["mirror"])
    assert (list(sheet(scene, "borin").items), scene.state.dropped) == (["rope"], {})


def test_nobody_is_asked_when_only_one_thing_can_go(scene):
    hero(scene, fatigue=7, gear=["great-axe", "rope"])
    scene.act("fatigue.add", creature="mara")
    assert not scene.questions()
    scene.act("rest", length="short")
    assert list(sheet(scene).items) == ["great-axe"]
    scene.act("item.take", character="mara", item="rope")
    assert sheet(scene).load == 6


def test_what_is_worn_or_wielded_never_falls_away(scene):
    hero(scene, gear=["heavy-armor", "sword", "warm-clothing", "rope"])
    scene.act("fatigue.add", creature="mara", amount=9)
    assert list(sheet(scene).items) == ["heavy-armor", "sword", "warm-clothing"]
