"""Downtime actions, and romance."""

import pytest

from oddtable.games.haunted_matter.records.magic import Corruption
from oddtable.games.haunted_matter.society.whereabouts import downtime_left
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.town import assets, downtime, pack, reputation, town, treasures

FULL, PARTIAL, FAILURE = "2 6", "2 4", "2 3"


def mara(scene):
    return scene.state.characters["mara"]


def actions(scene):
    return downtime_left(scene.state, mara(scene))


def refused(scene, activity):
    return scene.refused("downtime.take", character="mara", activity=activity).rule


def test_every_three_nights_earn_one_action(scene):
    town(scene, "town")
    scene.take("Spend a night")
    assert refused(scene, "send-message") == "downtime.eligibility"
    scene.take("Spend 2 nights")
    downtime(scene, "send-message", words="To my sister")
    assert refused(scene, "send-message") == "downtime.eligibility"


def test_a_village_earns_none(scene):
    town(scene, "village", nights=9)
    assert refused(scene, "read-tome") == "downtime.eligibility"


def test_a_tome_and_the_underworld_give_facts(scene):
    ada = scene.join("Ada")
    hero(scene, traits={"deception": 3})
    town(scene, nights=6)
    downtime(scene, "read-tome")
    scene.answer("tome", fact="The well is a door")
    downtime(scene, "underworld-information")
    scene.roll("2 2 6")
    scene.answer("underworld", fact="The abbot is in debt")
    assert "The well is a door" in scene.heard(ada)
    assert "The abbot is in debt" in scene.heard(ada)


@pytest.mark.parametrize(
    ("faces", "ranks"), [(FULL, ["privileged"]), (PARTIAL, ["executive"]), (FAILURE, [])]
)
def test_building_a_contact(scene, faces, ranks):
    town(scene, nights=3)
    downtime(scene, "build-contact")
    scene.roll(faces)
    assert assets(scene) == [("contact", f"A contact in {rank} authority") for rank in ranks]
    assert actions(scene) == 0


def test_a_gathering_is_rolled_with_the_chosen_trait_and_a_partial_costs(scene):
    hero(scene, traits={"influence": 3})
    town(scene, nights=3)
    downtime(scene, "host-gathering")
    scene.roll(PARTIAL, **{"rolled-with": "persuasion"})
    scene.answer("cost", choice="splinter")
    assert (reputation(scene), mara(scene).splinters, mara(scene).last.trait) == (
        1,
        1,
        "persuasion",
    )


def test_intimidation_trades_reputation_for_a_favor_and_deception_mends_it(scene):
    town(scene, nights=6)
    downtime(scene, "intimidate")
    scene.roll(FULL)
    assert (reputation(scene), assets(scene)) == (
        -1,
        [("favor", "A favor from executive authority")],
    )
    downtime(scene, "cover-tracks-mend")
    scene.roll(FULL)
    assert reputation(scene) == 0


def test_covered_tracks_and_a_rumor(scene):
    town(scene, nights=6, hiding=True)
    downtime(scene, "cover-tracks")
    scene.roll(FULL)
    scene.take("They need hide no longer")
    downtime(scene, "spread-rumor", words="We went north")
    scene.roll(FULL)
    assert not scene.state.society.stay.hiding
    assert assets(scene) == [("undertaking", "A rumor going round")]


def test_a_failed_mission_wastes_two_treasures_a_head(scene):
    town(scene, nights=3, treasures=5)
    downtime(scene, "send-hireling")
    scene.answer("How many", people=2)
    scene.roll(FAILURE)
    assert (treasures(scene), actions(scene)) == (1, 0)


def test_a_rare_item_is_had_at_its_price(scene):
    town(scene, nights=6, treasures=8)
    downtime(scene, "acquire-rare-item")
    scene.answer("look for", choice="scroll")
    downtime(scene, "acquire-rare-item", words="A map of the sewers")
    scene.answer("look for", choice="other")
    scene.answer("What can", price=2)
    assert (pack(scene), treasures(scene)) == (["Scroll", "A map of the sewers"], 1)


def test_training_is_once_in_a_real_month(scene):
    town(scene, nights=6)
    downtime(scene, "development-point")
    scene.at += 29 * 86_400
    assert refused(scene, "development-point") == "downtime.development-point"
    scene.at += 3 * 86_400
    downtime(scene, "development-point")
    assert mara(scene).development == 2


def test_an_idea_that_the_gm_turns_down_costs_nothing(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada)
    town(scene, nights=3)
    for answer, left in (("no", 1), ("yes", 0)):
        downtime(scene, "other", words="Brew beer", seat=ada)
        scene.answer("Brew beer", choice=answer)
        assert actions(scene) == left


def test_a_thorough_rest_restores_one_group(scene):
    hero(scene, traits={"melee": 1, "aim": 1, "will": 1})
    with scene.arranging() as world:
        world.characters["mara"].growth.lost_dice = ["melee", "will", "aim", "melee"]
    town(scene, nights=3)
    downtime(scene, "rest-thoroughly")
    scene.answer("Which traits", choice="physical")
    assert [mara(scene).traits[each] for each in ("melee", "aim", "will")] == [3, 2, 1]


def test_each_treatment_costs_an_action_and_three_treasures(scene):
    hero(scene, madness=1, scars=[1])
    with scene.arranging() as world:
        world.characters["mara"].caster.corruptions = [Corruption("skin", "armor", "Thin skin")]
    town(scene, nights=12, treasures=10)
    for ailment in ("madness", "1"):
        downtime(scene, "medical-treatment")
        scene.answer("What is treated", choice=ailment)
    downtime(scene, "medical-treatment")
    assert (mara(scene).madness, mara(scene).scars, mara(scene).caster.corruptions) == (0, [], [])
    assert (treasures(scene), actions(scene)) == (1, 1)


def test_no_medick_treats_the_distrusted_but_the_gods_take_a_sacrifice(scene):
    hero(scene, gear=["dream-crystal"])
    with scene.arranging() as world:
        world.characters["mara"].caster.corruptions = [Corruption("skin", "armor", "Thin skin")]
    town(scene, nights=3, treasures=3, reputation=-3)
    assert refused(scene, "medical-treatment") == "reputation.market-effects"
    downtime(scene, "corruption")
    assert (pack(scene), mara(scene).caster.corruptions, treasures(scene)) == ([], [], 3)


def test_splinters_clear_for_nothing_and_repairs_cost_one(scene):
    hero(scene, splinters=3, gear=["sword", "helmet"])
    with scene.arranging() as world:
        items = world.characters["mara"].items
        items["sword"].spoiled, items["helmet"].dents = 2, 1
    town(scene, nights=6, treasures=2)
    downtime(scene, "downtime-splinters")
    downtime(scene, "repair")
    assert not any(each.spoiled or each.dents for each in mara(scene).items.values())
    assert (mara(scene).splinters, treasures(scene), actions(scene)) == (0, 1, 0)


def court(scene, approach, faces, *, first=False):
    downtime(scene, "romance", words=approach)
    scene.answer("Whom", **{"with": "Ilse"})
    if first:
        scene.answer("How many points", choice="3")
    scene.roll(faces)
    return mara(scene).dealings.bonds[0].points


def test_a_bond_grows_by_full_successes_with_fresh_approaches(scene):
    town(scene, nights=15)
    assert court(scene, "A dance", FULL, first=True) == 1
    assert court(scene, "A poem", PARTIAL) == 1
    assert court(scene, "A rescue", "6 6") == 3
    assert "now share a true bond" in scene.heard("gm")
    assert court(scene, "A boast", "1 1") == 2
    downtime(scene, "romance", words="a dance")
    id = scene.question("Whom").id
    assert scene.refused("question.answer", question=id, values={}).rule == "romance.bond"


def test_a_bond_point_is_one_advantage_and_betrayal_goes_below_zero(scene):
    town(scene, nights=3)
    court(scene, "A dance", FULL, first=True)
    bond = mara(scene).dealings.bonds[0].id
    scene.act("roll", character="mara", trait="will")
    scene.roll("2 2 6", **{bond: True})
    scene.act("roll", character="mara", trait="will")
    assert bond not in [each.name for each in scene.question().fields]
    scene.roll(FULL)
    assert mara(scene).dealings.bonds[0].points == 1
    scene.act("romance.adjust", character="mara", bond=bond, points=-2, erase=True)
    assert mara(scene).dealings.bonds[0].points == -2


def test_leaving_town_says_whose_downtime_is_lost(scene):
    town(scene, nights=3)
    scene.take("Move on")
    assert "Unused downtime is lost for Mara." in scene.heard("gm")


def test_a_gift_to_the_church_can_come_out_of_the_stash(scene):
    hero(scene, splinters=2)
    town(scene, treasures=3)
    scene.act("splinter.donate", character="mara", treasures=3)
    assert (scene.state.characters["mara"].splinters, treasures(scene)) == (0, 1)
