import pytest

from oddtable.games.brighter_worlds.world import Item
from tests.games.brighter_worlds.setting import foe, hero, now, wound


@pytest.mark.parametrize(
    ("face", "die", "state"),
    [(4, "d6", "standing"), (3, "d4", "standing"), (2, "d4", "incapacitated")],
)
def test_direct_damage_is_the_target_of_a_save(scene, face, die, state):
    scene.act("damage", creature=hero(scene, armor=1), amount="7")
    scene.roll(str(face), "against 3 Direct Damage")
    assert (now(scene).grit, now(scene).strength, now(scene).state) == (0, die, state)


def test_a_monsters_effect_fires_even_if_the_save_wins(scene):
    hero(scene, dexterity="d8")
    foe(scene, gear=[Item(id="web", name="Web", damage="d6", strikes="dexterity", effect="Stuck")])
    scene.act("attack", creature="wolf", weapons=["web"], targets=["ada"])
    scene.roll("5")
    scene.roll("8", "DEX")
    assert (now(scene).effects, now(scene).dexterity) == (["Stuck"], "d8")
    scene.act("effect.end", creature="ada")
    assert not now(scene).effects


@pytest.mark.parametrize("attribute", ["dexterity", "willpower"])
def test_a_hit_at_zero_ruins_and_only_an_expert_cures(scene, attribute):
    wound(scene, hero(scene, **{attribute: "0", f"max_{attribute}": "d8"}), 1, attribute)
    scene.act("rest.breath")
    scene.act("rest.day", comfort=True)
    assert (now(scene).standing, now(scene).die(attribute)) == (False, "0")
    scene.act("rest.cure", creature="ada", steps=2)
    assert (now(scene).standing, now(scene).die(attribute)) == (True, "d6")


def test_help_a_breather_first_aid_and_days_of_rest(scene):
    wound(scene, hero(scene, strength="d4", max_strength="d10", grit=0, max_grit=4), 9)
    scene.roll("4")
    hero(scene, "Bo")
    scene.take("Help Ada")
    scene.act("time.pass", minutes=90)
    scene.act("rest.breath", hazardous=True)
    scene.answer(choice="yes")
    assert (now(scene).state, now(scene).grit) == ("stable", 0)
    scene.act("rest.breath")
    assert (now(scene).state, now(scene).grit, now(scene).strength) == ("standing", 4, "d4")
    for options, die in (
        ({}, "d4"),
        ({"comfort": True}, "d6"),
        ({"comfort": True, "care": 3}, "d10"),
    ):
        scene.act("rest.day", **options)
        assert now(scene).strength == die


def test_a_breathers_first_aid_saves_the_dying_if_someone_can_give_it(scene):
    wound(scene, hero(scene), 5)
    scene.roll("1")
    scene.act("rest.breath")
    assert now(scene).state == "incapacitated"
    assert scene.refused("rest.day").rule == "critical.incapacitated"
    hero(scene, "Bo")
    scene.act("rest.breath")
    assert (now(scene).state, now(scene).dies_at, now(scene).strength) == ("standing", None, "d4")


def test_the_incapacitated_die_after_an_hour(scene):
    scene.will_roll(1)
    wound(scene, foe(scene), 5)
    scene.act("time.pass", minutes=59)
    assert now(scene, "wolf").alive
    scene.act("time.pass", minutes=1)
    assert not now(scene, "wolf").alive


def test_going_without_and_a_third_bulky_item_each_deprive(scene):
    hero(scene, grit=0, max_grit=3, gear=["longsword", "supplies"])
    scene.act("rest.day", without=["ada"])
    scene.act("item.add", creature="ada", gear="grimoire")
    scene.take("Fed and rested")
    scene.act("rest.breath")
    assert now(scene).grit == 0
    scene.act("item.move", source="ada", item="longsword", to="stash")
    scene.act("rest.breath")
    assert now(scene).grit == 3


def test_a_donkey_holds_four_bulky_items_and_any_small_ones(scene):
    packs = [Item(id=str(n), name="Supplies", kind="supplies") for n in range(5)]
    hero(scene, gear=[*packs, "rope"])
    scene.act("store.add", name="Donkey", kind="mount", capacity=4)
    donkey = list(scene.state.stores)[-1]
    for item in (*"0123", "rope"):
        scene.act("item.move", source="ada", item=item, to=donkey)
    assert "no room" in str(scene.refused("item.move", source="ada", item="4", to=donkey))


def test_death_spares_once_then_only_deals(scene):
    wound(scene, hero(scene, strength="0", max_strength="d6"), 1)
    assert scene.odds("Death") == {"spared": "1/2", "deal": "1/3", "taken": "1/6"}
    scene.roll("4", vision="My old teacher, and an orchard")
    scene.answer(mark="No shadow")
    ada = now(scene)
    assert (ada.state, ada.grit, ada.strength, ada.mark) == ("stable", 0, "d4", "No shadow")
    scene.act("death.meet", creature="ada")
    assert scene.odds("Death") == {"deal": "5/6", "taken": "1/6"}
    scene.roll("6")
    scene.answer(terms="Bring me the troll")
    scene.answer(choice="no")
    assert now(scene).state == "departed"


def test_accepting_deaths_deal_revives_and_marks(scene):
    hero(scene, state="dead")
    scene.take("Meet Death")
    scene.roll("3")
    scene.answer(terms="Your singing voice")
    scene.answer(choice="yes")
    scene.answer()
    assert (now(scene).state, now(scene).mark) == ("stable", "Marked by Death")


def test_the_taken_have_their_eulogy_read_and_a_companion_steps_up(scene):
    seat = scene.join("Player")
    hero(scene, holder=seat, eulogy=["Stole a bell", "Gave it back"])
    hero(scene, "Bo")
    hero(scene, "Porter", role="hireling")
    scene.act("death.meet", creature="ada")
    scene.roll("1", seat=seat)
    assert "Bo reads: Stole a bell\nPorter reads: Gave it back" in scene.heard(seat)
    scene.take("Carry on as someone else", seat=seat, companion="porter")
    assert (now(scene, "porter").role, now(scene, "porter").holder) == ("character", seat)


def test_survival_spends_supplies_or_deprives_everyone_for_a_day(scene):
    hero(scene, coins=15)
    hero(scene, "Bo")
    scene.refused("survival.save", character="ada", attribute="dexterity")
    scene.act("house_rules", survival=True)
    scene.act("survival.buy", character="ada")
    scene.act("survival.save", character="bo", attribute="dexterity", position="impaired")
    scene.roll("4")
    assert (len(now(scene).items), now(scene).coins) == (1, 5)
    scene.refused("survival.save", character="bo", attribute="dexterity")
    scene.act("rest.day")
    scene.act("survival.save", character="bo", attribute="dexterity")
    scene.roll("3")
    scene.answer(choice="yes")
    assert not (now(scene).items or now(scene).deprived)
    scene.refused("survival.save", character="bo", attribute="dexterity")
    scene.act("rest.day")
    scene.act("survival.save", character="bo", attribute="dexterity")
    scene.roll("3")
    assert all(each.deprived for each in scene.state.party)
    scene.act("rest.day")
    assert not any(each.deprived for each in scene.state.party)
