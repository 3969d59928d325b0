import pytest

from tests.games.haunted_matter.goods import brawl, dice_for, drinker, lose_dice, pack, tags, use
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet
from tests.games.haunted_matter.skirmish import one, pool, react, strike

MIXED = ["weakened", "mauled", "jittery", "broken"]


@pytest.mark.parametrize(
    ("elixir", "expected"),
    [
        ("agility", [3, 2, 2, 2]),
        ("freedom", [2, 3, 2, 2]),
        ("confidence", [2, 2, 3, 2]),
        ("perception", [2, 2, 2, 3]),
    ],
)
def test_a_die_for_one_group_of_traits(scene, elixir, expected):
    drinker(scene, f"elixir-{elixir}")
    assert [dice_for(scene, each) for each in ("aim", "deception", "mind", "medicine")] == expected


def test_an_elixir_lasts_an_hour_beside_others_but_not_its_own_kind(scene):
    drinker(scene, "elixir-agility", "elixir-luck")
    scene.let_pass(59)
    use(scene, "elixir-luck")
    assert tags(scene) == {"Elixir of Agility": "1 min", "Elixir of Luck": "60 min"}
    scene.act("item.add", character="mara", gear="elixir-agility")
    (second,) = sheet(scene).items
    assert scene.refused("item.use", character="mara", item=second).rule == "elixir.general"
    scene.let_pass(1)
    assert (dice_for(scene, "aim"), list(tags(scene))) == (2, ["Elixir of Luck"])


def test_power_makes_each_success_deal_five(scene):
    drinker(scene, "elixir-power", "sword")
    brawl(scene)
    strike(scene, "6 4")
    assert one(scene, "wolf").hp == 10


@pytest.mark.parametrize(("elixir", "left"), [("regeneration", MIXED[:2]), ("relief", MIXED[2:])])
def test_every_status_of_one_kind_ends(scene, elixir, left):
    drinker(scene, f"elixir-{elixir}", statuses=MIXED)
    assert (sheet(scene).statuses, pack(scene)) == (left, [])


@pytest.mark.parametrize("elixir", ["relief", "renewal", "healing"])
def test_an_elixir_that_would_do_nothing_is_kept(scene, elixir):
    hero(scene, gear=[f"elixir-{elixir}"])
    scene.refused("item.use", character="mara", item=f"elixir-{elixir}")
    assert len(pack(scene)) == 1


def test_renewal_restores_all_of_one_trait(scene):
    hero(scene, gear=["elixir-renewal"], traits={"aim": 4})
    lose_dice(scene, "will", "aim", "aim")
    use(scene, "elixir-renewal")
    scene.answer("Which trait", choice="aim")
    assert (sheet(scene).traits["aim"], sheet(scene).traits["will"]) == (4, 1)


def test_energy_spares_all_fatigue_for_half_an_hour(scene):
    drinker(scene, "elixir-energy")
    rolls(scene, "6 4 4", "aim", push=True)
    assert sheet(scene).fatigue == 0
    scene.let_pass(30)
    rolls(scene, "6 4 4", "aim", push=True)
    assert sheet(scene).fatigue == 2


def test_resistance_takes_five_off_an_attack(scene):
    drinker(scene, "elixir-resistance", "sword")
    brawl(scene, damage=7)
    strike(scene, "4 3")
    react(scene)
    assert sheet(scene).hp == 8


def test_an_antidote_ends_poison_and_five_fatigue(scene):
    hero(scene, gear=["elixir-antidote"], fatigue=7, conditions={"poisoned": {}})
    use(scene, "elixir-antidote")
    assert (sheet(scene).fatigue, sheet(scene).conditions) == (2, {})


@pytest.mark.parametrize(("element", "hp"), [("Fire", 10), ("ice", 8)])
def test_immunity_is_to_the_chosen_element_alone(scene, element, hp):
    drinker(scene, "elixir-elemental-resistance", "sword")
    scene.answer("immune to", element=element)
    brawl(scene, element="fire")
    strike(scene, "4 3")
    react(scene)
    assert sheet(scene).hp == hp


def test_strength_adds_ten_slots_but_no_hp_and_the_excess_falls_afterwards(scene):
    drinker(scene, "elixir-strength", fatigue=9)
    scene.act("item.add", character="mara", gear="cage")
    assert (scene.view().state.characters[0].sheet.capacity, sheet(scene).max_hp) == (11, 1)
    scene.let_pass(60)
    assert (pack(scene), len(scene.state.dropped)) == ([], 1)


def test_invisibility_outlasts_a_scene_but_not_an_attack(scene):
    drinker(scene, "elixir-invisibility", "sword")
    scene.act("scene.end")
    brawl(scene)
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 3
    scene.roll("6 4 4")
    assert tags(scene) == {}


def test_a_power_ends_invisibility(scene):
    drinker(scene, "elixir-invisibility", powers=["telepath"])
    scene.act("power.use", character="mara", power="telepath")
    scene.answer()
    assert "invisible" not in sheet(scene).conditions


def test_healing_refills_hp_and_leaves_fatigue(scene):
    drinker(scene, "elixir-healing", hp=1, fatigue=3)
    assert (sheet(scene).hp, sheet(scene).fatigue) == (7, 3)


def test_haste_lasts_the_whole_hour(scene):
    drinker(scene, "elixir-haste")
    brawl(scene, damage=0)
    for _ in range(3):
        scene.act("turn.end", character="mara")
        react(scene)
    scene.act("scene.end")
    assert dice_for(scene, "aim") == 3
    scene.let_pass(60)
    assert dice_for(scene, "aim") == 2


def test_fury_shrugs_off_a_maneuver(scene):
    drinker(scene, "elixir-fury", "sword")
    brawl(scene)
    strike(scene, "4 3")
    react(scene, action_1="knock-down")
    assert sheet(scene).conditions == {}


def test_immortality_leaves_one_hp_once(scene):
    drinker(scene, "elixir-immortality", "sword", hp=3)
    brawl(scene, damage=9)
    strike(scene, "4 3")
    react(scene)
    assert (sheet(scene).hp, tags(scene), scene.questions()) == (1, {}, [])


def test_an_illusion_breaks_on_a_failed_social_test(scene):
    drinker(scene, "elixir-illusion")
    scene.answer("look and voice", words="the abbot")
    rolls(scene, "3 2", "aim"), rolls(scene, "4 2", "deception")
    assert tags(scene) == {"Passes for the abbot": "60 min"}
    rolls(scene, "3 2", "deception")
    assert tags(scene) == {}


def test_luck_makes_a_three_a_partial_success(scene):
    drinker(scene, "elixir-luck", traits={"aim": 1})
    scene.act("roll", character="mara", trait="aim")
    assert scene.odds("Outcome")["Partial success"] == "1/2"
    scene.roll("3")
    assert sheet(scene).last.outcome == "partial"
