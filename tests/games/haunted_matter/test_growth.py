import pytest

from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet
from tests.games.haunted_matter.town import town


def rested(scene, points=50, **fields):
    hero(scene, development=points, **fields)
    scene.act("rest", length="long")


def buy(scene, action, **args):
    """Returns what it cost."""
    before = sheet(scene).development
    scene.act(action, character="mara", **args)
    return before - sheet(scene).development


def affordable(scene):
    sections = scene.view().state.characters[0].sheet.sections
    rows = next(each for each in sections if each.id == "growth").rows
    return {row.name: row.offers[0] for row in rows if row.offers}


def tap(scene, name):
    offer = affordable(scene)[name]
    scene.act(offer.action, **offer.args)


def barred(scene, action, **args):
    return scene.refused(action, character="mara", **args).rule


def test_each_level_of_a_trait_has_its_price(scene):
    rested(scene, traits={"arcana": 0})
    assert [buy(scene, "advance.trait", trait="arcana") for _ in range(4)] == [2, 4, 6, 10]
    assert sheet(scene).traits["arcana"] == 4
    scene.refused("advance.trait", character="mara", trait="arcana")


def test_points_are_spent_in_a_long_rest_in_a_city_and_the_gm_says_so_once(scene):
    ada = scene.join("Ada")
    hero(scene, development=9, holder=ada)
    assert barred(scene, "advance.language", language="Elven") == "advance.where"
    scene.act("rest", length="long")
    scene.act("advance.language", seat=ada, character="mara", language="Elven")
    scene.answer("a city", choice="no")
    assert barred(scene, "advance.language", seat=ada, language="Elven") == "advance.where"
    scene.act("rest", length="long")
    scene.act("advance.language", seat=ada, character="mara", language="Elven")
    scene.answer("a city", choice="yes")
    assert buy(scene, "advance.language", seat=ada, language="Lobo") == 4
    assert (sheet(scene).life.languages, sheet(scene).development) == ("Elven, Lobo", 1)
    assert barred(scene, "advance.language", language="Dwarven") == "advance.costs"
    scene.act("scene.end")
    assert barred(scene, "advance.language", language="Dwarven") == "advance.where"


def test_one_more_of_each_and_the_limits(scene):
    rested(scene, 80, slots=13, hp=13)
    gains = ("critical-die", "fate-point", "slot", "upgrade-limit", "upgrade-limit")
    assert [buy(scene, "advance.buy", gain=each) for each in gains] == [8, 8, 8, 6, 6]
    assert buy(scene, "advance.weapon-specialization", kind="martial-arts") == 4
    assert buy(scene, "advance.personal-arcana", name="Moth Ring", text="It finds light.") == 10
    mara = sheet(scene)
    assert (mara.critical_dice, mara.most_critical_dice, mara.fate) == (4, 4, 2)
    assert (mara.slots, mara.hp, mara.growth.more_upgrades, len(mara.training)) == (14, 14, 2, 8)
    assert [(each.name, each.arcana) for each in mara.items.values()] == [("Moth Ring", True)]
    assert barred(scene, "advance.buy", gain="slot") == "advance.slot"
    assert barred(scene, "advance.buy", gain="upgrade-limit") == "advance.upgrade-limit"


def test_the_sheet_offers_what_is_affordable_at_a_long_campaigns_prices(scene):
    rested(scene, 8)
    assert "Fate point" in affordable(scene)
    with scene.arranging() as world:
        world.house_rules.long_campaign = 2
    assert "Fate point" not in affordable(scene)
    tap(scene, "Upgrade slot")
    assert sheet(scene).development == 0


def test_an_immunity_is_bought_once_and_keeps_its_status_off(scene):
    rested(scene, statuses=["wounded"])
    assert buy(scene, "advance.status-immunity", status="wounded") == 10
    assert barred(scene, "advance.status-immunity", status="broken") == "advance.status-immunity"
    scene.will_roll(2)
    scene.act("status.add", creature="mara", status="physical")
    assert sheet(scene).statuses == []
    assert "immune to being wounded" in scene.heard("gm")


def test_the_natural_path_holds_six_powers_and_no_supernatural_one(scene):
    rested(scene, powers=["thief", "actor", "scout", "tracker", "brutal"])
    assert barred(scene, "advance.power", power="oracle") == "power.paths"
    assert buy(scene, "advance.power", power="official") == 6
    assert barred(scene, "advance.power", power="messenger") == "power.paths"
    assert buy(scene, "advance.power", power="messenger", replaces="thief", reason="Reformed") == 4
    assert (len(sheet(scene).powers), sheet(scene).has("thief")) == (6, False)


def test_the_supernatural_path_has_one_of_each_kind_and_one_trait_at_four(scene):
    rested(scene, powers=["oracle"], traits={"will": 4, "mind": 3})
    assert barred(scene, "advance.power", power="sensorist") == "power.supernatural-limits"
    assert barred(scene, "advance.trait", trait="mind") == "power.supernatural-limits"
    assert buy(scene, "advance.power", power="mage", reason="The Dream spoke") == 8
    assert buy(scene, "advance.adept") == 8
    assert sheet(scene).caster.adept
    assert buy(scene, "advance.power", power="shaman", replaces="mage") == 4
    assert not sheet(scene).caster.adept


def test_a_shamans_mastery_takes_herbalism(scene):
    rested(scene, powers=["shaman"])
    assert barred(scene, "advance.adept") == "power.shaman"


def test_a_refused_swap_leaves_the_old_power_and_the_points(scene):
    ada = scene.join("Ada")
    rested(scene, powers=["thief"], holder=ada)
    scene.act("advance.power", seat=ada, character="mara", power="actor", replaces="thief")
    scene.answer("a city")
    scene.answer("May Mara take", choice="no")
    assert (sheet(scene).powers, sheet(scene).development) == (["thief"], 50)


def test_an_invented_power_is_bought_used_and_taken_away_like_any_other(scene):
    rested(scene, powers=["thief"])
    assert buy(scene, "power.invent", name="Mimic", text="Any voice.", cost=2, rises=True) == 6
    (id,) = sheet(scene).growth.inventions
    for _ in range(2):
        scene.act("power.use", character="mara", power=id)
    assert sheet(scene).fatigue == 2 + 3
    scene.act("power.set", character="mara", power=id)
    assert (sheet(scene).growth.inventions, sheet(scene).powers) == ({}, ["thief"])


def test_narrative_and_geopolitics_points_are_bought_and_spent(scene):
    rested(scene, 24)
    tap(scene, "Narrative point")
    tap(scene, "Geopolitics point")
    scene.take("Change events", wish="The ferry is still here")
    scene.take("Move a faction", other="the Guild", deed="It closes the port")
    growth = sheet(scene).growth
    assert (sheet(scene).development, growth.narrative_points, growth.geopolitics_points) == (
        0,
        0,
        0,
    )


def test_dramaturgy_costs_two_dice_and_is_spent_once_a_scene(scene):
    hero(scene, narrative_dice=5, traits={"will": 4, "mind": 4})
    for _ in range(2):
        scene.take("Trade 2 narrative dice")
    assert (sheet(scene).narrative_dice, sheet(scene).growth.dramaturgy) == (1, 2)
    scene.take("Simply succeed", deed="I climb the wall")
    assert barred(scene, "dramaturgy.spend", deed="And the next") == "power.dramaturgy"
    scene.act("scene.end")
    scene.take("Simply succeed", deed="I force the door")
    assert sheet(scene).growth.dramaturgy == 0


@pytest.mark.parametrize(
    ("powers", "mind"), [(["oracle"], 4), (["thief"], 3)], ids=["path", "fours"]
)
def test_dramaturgy_is_for_natural_masters(scene, powers, mind):
    hero(scene, narrative_dice=2, powers=powers, traits={"will": 4, "mind": mind})
    assert barred(scene, "dramaturgy.gain") == "power.dramaturgy"


def test_a_milestone_is_worth_three_points_at_most(scene):
    hero(scene)
    assert scene.refused("advance.milestone", amount=4).rule == "advance.milestone"
    scene.act("advance.milestone", amount=3, reason="The cult is broken")
    assert sheet(scene).development == 3


def test_a_geopolitics_point_moves_a_known_faction_and_the_move_is_kept(scene):
    town(scene, faction="The Guild")
    with scene.arranging() as world:
        world.characters["mara"].growth.geopolitics_points = 1
    assert "name one" in str(scene.refused("geopolitics.point", character="mara", deed="War"))
    scene.take("Move a faction", faction=scene.state.society.local, deed="It closes the port")
    (move,) = scene.state.society.assets.values()
    assert (move.name, move.note) == ("It closes the port", "The Guild")
    assert (len(scene.state.society.factions), sheet(scene).growth.geopolitics_points) == (1, 0)


def test_points_are_spent_only_in_the_city_where_the_rest_was_had(scene):
    ada = scene.join("Ada")
    rested(scene, holder=ada)
    town(scene)
    assert barred(scene, "advance.language", language="Elven") == "advance.where"
    scene.take("Spend a night")
    assert buy(scene, "advance.language", seat=ada, language="Elven") == 4  # the GM is not asked
    scene.act("stay.end")
    assert barred(scene, "advance.language", language="Lobo") == "advance.where"


def test_a_mastery_goes_with_its_power_however_that_is_lost(scene):
    rested(scene, powers=["mage"], traits={"mind": 3})
    tap(scene, "Mage's mastery")
    buy(scene, "power.invent", name="Hex", text="A curse", kind="major", replaces="mage", free=True)
    assert (sheet(scene).powers, sheet(scene).caster.adept) == ([], False)


def test_the_form_for_a_trait_opens_at_one_that_they_can_afford(scene):
    rested(scene, points=2, traits={"nature": 0})
    tap(scene, "Trait")
    assert sheet(scene).development == 0
