import pytest

from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.gadgetry import field, let_it_pass, tags, use
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import card, one, strike


@pytest.mark.parametrize(
    ("faces", "tier", "asleep"),
    [("4 2", "regular", True), ("3 2", "regular", False), ("6 2", "powerful", False)],
)
def test_poppy_dust(scene, faces, tier, asleep):
    field(scene, "great-poppy-dust", wolf_in="gate", foe_has={"tier": tier})
    use(scene, "great-poppy-dust")
    scene.answer(choice="wolf")
    scene.roll(faces)
    assert tags(scene, "wolf") == ["Asleep"] * asleep
    assert one(scene).items["great-poppy-dust"].uses == 1


def test_a_sleeper_does_nothing_until_it_is_hurt(scene):
    field(scene, "great-poppy-dust", "sword", wolf_in="gate")
    use(scene, "great-poppy-dust")
    scene.answer(choice="wolf")
    scene.roll("4 2")
    if scene.questions():
        scene.answer("reacts")
    assert one(scene).hp == 10
    strike(scene, "6 2")
    assert not tags(scene, "wolf")


def test_the_mist_catcher_clears_fog_but_not_darkness(scene):
    field(scene, "mist-catcher")
    with scene.arranging() as world:
        world.zones["yard"].kinds = ["obscured"]
        world.zones["yard"].lasting = [
            Lasting("zone.obscured/smoke", "Smoke"),
            Lasting("zone.obscured/darkness", "Darkness"),
        ]
    use(scene, "mist-catcher")
    scene.answer(choice="yard")
    assert (scene.state.zones["yard"].kinds, tags(scene, "yard")) == ([], ["Darkness"])


def test_a_tear_heals_2d6_and_a_fatigue(scene):
    hero(scene, gear=["tears-of-the-waterers"], hp=1, fatigue=2)
    scene.will_roll(2, 3)
    use(scene, "tears-of-the-waterers")
    assert (one(scene).hp, one(scene).fatigue) == (1 + 5 + 1, 1)  # the freed slot is HP too


def test_a_thistle_entangles_in_a_fight(scene):
    field(scene, "swelling-thistle", wolf_in="gate")
    use(scene, "swelling-thistle")
    scene.will_roll(6)  # its try at breaking free
    scene.answer(choice="wolf")
    assert "entangled" in one(scene, "wolf").conditions


def test_thorns_steal_a_voice_for_an_hour(scene):
    field(scene, "thorns-of-silence", wolf_in="gate")
    use(scene, "thorns-of-silence")
    scene.answer(choice="wolf")
    let_it_pass(scene)
    scene.let_pass(59)
    assert tags(scene, "wolf") == ["Voiceless"]
    scene.let_pass(1)
    assert not tags(scene, "wolf")


def test_magic_eaters_end_the_magic_of_one_zone(scene):
    field(scene, "magic-eaters", sustains="concentration")
    with scene.arranging() as world:
        for each in world.creatures:
            each.lasting.append(Lasting("magic.effects/buff", "Blessing"))
        world.characters["mara"].lasting.append(Lasting("tech.exoskeleton/on", "Exoskeleton"))
    use(scene, "magic-eaters")
    scene.answer("magic eaters")
    assert (tags(scene), tags(scene, "wolf")) == (["Exoskeleton"], ["Blessing"])
    assert one(scene).sustains == "nothing"


def test_the_needle_puts_off_statuses_of_one_kind(scene):
    field(scene, "crystal-cactus-needle", statuses=["weakened", "mauled", "jittery"])
    use(scene, "crystal-cactus-needle")
    assert card(scene, "Numb")["statuses"] == ["weakened", "mauled"]
    mixed = {"statuses": ["mauled", "jittery"]}
    scene.refused("question.answer", question=scene.question().id, values=mixed)
    scene.answer()
    assert one(scene).statuses == ["jittery"]
    assert not scene.questions()  # it took no action, so no foe reacts
    scene.will_roll(5)
    scene.act("scene.end")
    assert one(scene).statuses == ["jittery", "weakened", "mauled", "shocked"]


def test_copper_veins_make_one_attack_a_partial_of_all_successes(scene):
    field(scene, "copper-veins", "sword", wolf_in="gate", traits={"melee": 3})
    use(scene, "copper-veins")
    let_it_pass(scene)
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert scene.odds("Outcome") == {"Partial success": "1"}
    scene.roll("1 1 2")
    assert (one(scene, "wolf").hp, tags(scene)) == (20 - 3 * 2, [])


def test_lilies_trade_a_wound_for_a_scar(scene):
    hero(scene, gear=["bloody-lilies"], statuses=["mauled", "cut-open"])
    scene.will_roll(1)
    use(scene, "bloody-lilies")
    assert (one(scene).statuses, one(scene).scars) == (["mauled"], [1])


def test_toad_cheeks_break_one_fall(scene):
    hero(scene, gear=["great-toad-cheeks"])
    scene.act("fall", character="mara", stories=3)
    scene.answer("cheeks")
    assert (one(scene).statuses, one(scene).critical_dice, one(scene).items) == ([], 3, {})


@pytest.mark.parametrize(("endurance", "madness"), [(2, 0), (1, 1)])
def test_the_fungus_feeds_on_endurance_or_else_the_mind(scene, endurance, madness):
    hero(scene, gear=["symbiotic-fungus"], traits={"endurance": endurance})
    use(scene, "symbiotic-fungus")
    mara = one(scene)
    assert (mara.traits["endurance"], mara.madness, mara.growth.lost_dice) == (1, madness, [])


def test_the_heart_gives_points_and_a_status_for_the_session(scene):
    hero(scene, gear=["transparent-beast-heart", "crystal-cactus-needle"])
    scene.will_roll(2)
    use(scene, "transparent-beast-heart")
    assert (one(scene).development, one(scene).statuses) == (2, ["jittery"])
    scene.refused("status.remove", character="mara", status="jittery")
    scene.refused("item.use", character="mara", item="crystal-cactus-needle")
    scene.act("session.end")
    scene.act("status.remove", character="mara", status="jittery")
    assert not one(scene).statuses


def test_a_character_whom_the_thorns_prick_cannot_persuade(scene):
    hero(scene, gear=["thorns-of-silence"]), hero(scene, "Borin")
    use(scene, "thorns-of-silence")
    scene.answer(choice="borin")
    refusal = scene.refused("roll", character="borin", trait="persuasion")
    assert refusal.rule == "wonder.thorns-of-silence"


def test_herbs_are_not_offered_for_the_status_that_the_heart_gave(scene):
    hero(scene, gear=["transparent-beast-heart", "herbs"])
    scene.will_roll(2)
    use(scene, "transparent-beast-heart")
    scene.act("rest")
    assert "Use Herbs" not in scene.offers()
    scene.act("session.end")
    assert "Use Herbs" in scene.offers()
