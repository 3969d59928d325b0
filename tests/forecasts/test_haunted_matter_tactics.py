"""What Haunted Matter's tactics choose, and what they own up to leaving unused."""

import re

import pytest

from oddtable.analysis.forecast import studies, wording
from oddtable.analysis.forecast.crew import Crew
from oddtable.engine.autoplay import Memory
from oddtable.games.haunted_matter.world import Condition, FoePower, Scene
from tests.forecasts.haunted_fighters import between, foe, hero, row, story


def post(name="Post", hp=999, **fields):
    """A foe that lasts, and does no harm."""
    return foe(name, hp, damage=0, **fields)


def told(*fighters, rounds=1, **more):
    return "\n".join(story(between(*fighters, most_rounds=rounds, **more)))


def attacks(text):
    """Each (who, whom, with what)."""
    return re.findall(r"^(\w+) attacks (\w+) with ([\w -]+): \D+\.$", text, re.MULTILINE)


def test_the_tactics_pick_different_targets():
    fighters = hero("Mara", "sword"), hero("Ila", "sword"), post("Oak"), post("Elm", 500)

    def targets(tactic, rounds):
        return [whom for _, whom, _ in attacks(told(*fighters, tactic=tactic, rounds=rounds))]

    assert targets("focus-fire", 2) == ["Elm"] * 4
    assert targets("spread-out", 2) == ["Oak", "Elm"] * 2
    assert set(targets("at-random", 8)[::2]) == {"Oak", "Elm"}


@pytest.mark.parametrize(("aim", "weapon"), [(1, "Sword"), (4, "Bow")])
def test_the_best_weapon_depends_on_who_holds_it(aim, weapon):
    assert attacks(told(hero("Mara", "sword", "bow", melee=2, aim=aim), post()))[0][2] == weapon


def test_an_empty_bow_gives_way_and_its_shots_are_counted():
    mara = hero("Mara", "bow", "sword", melee=1)
    mara.items["bow"].uses = 2
    matchup = between(mara, post(), most_rounds=3)
    assert [each[2] for each in attacks("\n".join(story(matchup)))] == ["Bow", "Bow", "Sword"]
    assert matchup.fight(0, 0, Memory()).fate(mara).spent["Ammunition"] == 2


@pytest.mark.parametrize(("tactic", "shots"), [("focus-fire", 1), ("cautious", 0)])
def test_reloading_takes_fatigue_or_else_the_turn(tactic, shots):
    mara = hero("Mara", "pistol")
    mara.items["pistol"].unloaded = True
    text = told(mara, post(), tactic=tactic)
    assert "Mara reloads Pistol." in text
    assert len(attacks(text)) == text.count("to reload in haste") == shots


def test_a_javelin_is_picked_up_again():
    text = told(hero("Mara", "javelin"), post(), rounds=2)
    assert [each[2] for each in attacks(text)] == ["Javelin", "Javelin"]


def test_they_move_only_as_far_as_their_weapons_need():
    zones = row("Gate", "Yard", "Hall", "Crypt")
    near = told(hero("Mara", "sword", zone="hall"), post(), zones=zones)
    assert "Mara moves to Crypt." in near
    assert len(attacks(near)) == 1
    far = told(hero("Mara", "sword"), post(), zones=zones)
    assert "Mara moves to Hall." in far
    assert not attacks(far)
    shot = told(hero("Mara", "bow"), post(), zones=zones)
    assert "Mara moves" not in shot
    assert len(attacks(shot)) == 1


def test_the_prone_stand_and_the_frightened_run():
    text = told(hero("Mara", "sword", conditions={"prone": Condition()}), post())
    assert text.index("no longer prone") < text.index("Mara attacks")
    afraid = hero("Mara", "sword", conditions={"frightened": Condition(2, "post")})
    text = told(afraid, post(zone="gate"), zones=row("Gate", "Yard", "Hall"))
    assert "Mara moves to Hall." in text


def test_a_rider_who_cannot_fight_from_the_saddle_gets_down():
    assert len(attacks(told(hero("Mara", "sword", sustains="riding"), post(), rounds=2))) == 2


def test_what_is_immune_is_passed_over():
    text = told(hero("Mara", "sword"), post("Ghost", 5, immune=["physical"]), post())
    assert attacks(text)[0][1] == "Post"


@pytest.mark.parametrize(
    ("tactic", "fatigue"),
    [("cautious", 0), ("focus-fire", 1), ("all-out", 3)],  # all out: Brutal for 1, then for 2
)
def test_how_much_each_tactic_spends(tactic, fatigue):
    mara = hero("Mara", "sword", powers=["brutal"])
    fight = between(mara, post(), tactic=tactic, most_rounds=4).fight(0, 0, Memory())
    assert fight.fate(mara).spent.get("Fatigue", 0) == fatigue


@pytest.mark.parametrize(
    ("power", "gear", "sign"),
    [
        ("finesse", "sword", "for Finesse"),
        ("assassin", "sword", "for Assassin"),
        ("berserker", "sword", "flies into a rage"),
        ("hunter", "bow", "Mara marks Post."),
        ("medic", "sword", "Mara treats Ila."),
        ("defender", "sword", "stands guard over Ila"),
        ("armored", "sword", "for Armored"),
        ("summoner", "sword", "Spirit strikes"),
        ("mage", "sword", "Mara casts a spell"),
    ],
)
def test_a_power_is_used_unless_they_are_cautious(power, gear, sign):
    mara = hero("Mara", gear, powers=[power], arcana=3, scene=Scene(armor_spent=3))
    fighters = mara, hero("Ila", "sword", hp=3), post(hp=4, armor=6)
    assert sign in told(*fighters)
    assert sign not in told(*fighters, tactic="cautious")


def test_a_mage_heals_when_no_foe_is_worth_a_spell():
    party = hero("Oss", powers=["mage"], arcana=6), hero("Ila", hp=2)
    assert re.search(r"The spell works: \d damage a success, on Post", told(*party, post()))
    assert re.search(r"works: heals \d a success, on Ila", told(*party, post(hp=2)))


@pytest.mark.parametrize(
    ("foes", "sign"),
    [
        ([post(f"Rat{n}", 3) for n in range(6)], "a success, on the enemies"),
        ([post("Rat", 1), post("Ogre", 30)], "a success, on Ogre"),
        ([post("Rat", 2)], "Oss attacks Rat with Sword"),
    ],
)
def test_a_mage_spends_fatigue_only_where_a_spell_tells(foes, sign):
    matchup = between(hero("Oss", "sword", powers=["mage"], arcana=4), *foes, most_rounds=1)
    assert any(sign in line for number in range(3) for line in story(matchup, number))


def test_no_spell_on_a_zone_may_catch_a_friend():
    def zone_is_struck(ila_in):
        party = hero("Oss", powers=["mage"], arcana=6), hero("Ila", zone=ila_in)
        return "on Yard" in told(*party, post("Rat", 3), post("Bat", 3), zones=row("Gate", "Yard"))

    assert (zone_is_struck("gate"), zone_is_struck("yard")) == (True, False)


@pytest.mark.parametrize(("hp", "pushes"), [(2, False), (8, True), (9, False)])
def test_all_out_pushes_only_for_a_blow_that_could_end_the_fight(hp, pushes):
    assert ("for pushing" in told(hero("Mara", "sword"), post(hp=hp), tactic="all-out")) == pushes


def test_powers_with_no_means_are_listed_and_so_are_a_foes_notes():
    mara = hero("Mara", "sword", powers=["medic", "hunter", "armored", "brutal"])
    matchup = between(mara, post(notes="Steals purses."))
    assert matchup.rules.unused(matchup.world(), matchup.orders) == [
        "Mara: Medic, Hunter and Armored",
        "Post: its notes",
    ]


@pytest.mark.parametrize(("fate", "dead", "reprieved"), [(1, 0, 1), (0, 1, 0)])
def test_deaths_that_fate_points_avert_are_owned_up_to(fate, dead, reprieved):
    matchup = between(hero("Mara", hp=1, fate=fate), foe("Bear", 999, damage=9))
    *_, found = studies.forecast(matchup, 0, 10, Crew())
    assert (found.anyone_dead.value, found.anyone_reprieved.value) == (dead, reprieved)
    assert ("In 100%" in wording.reprieves(found)) == reprieved


def test_the_badly_hurt_drink_an_elixir():
    mara = hero("Mara", "sword", "elixir-healing", hp=2)
    assert "Mara heals: 2 → 10 HP." in told(mara, post())


def test_the_unyielding_shrug_off_what_would_cripple_them():
    witch = post(powers=[FoePower(1, 6, inflicts="stunned")])
    assert "Mara is not stunned." in told(
        hero("Mara", melee=1, powers=["unyielding"]), witch, rounds=3
    )


@pytest.mark.parametrize(("tactic", "fled"), [("cautious", True), ("focus-fire", False)])
def test_only_the_cautious_get_away(tactic, fled):
    mara = hero("Mara", "sword", hp=4)
    fight = between(mara, foe("Bear", 999), tactic=tactic).fight(0, 0, Memory())
    fate = fight.fate(mara)
    assert (fight.verdict, fate.fled, fate.down) == ("lost", fled, not fled)


def test_the_cornered_guard_themselves_unless_nobody_else_can_fight():
    cornered = hero("Mara", "sword", hp=4), foe("Bear", 99)
    orders = {"tactic": "cautious", "zones": row("Pit")}
    assert "Mara is ready to block a die." in told(*cornered, hero("Ila", "sword"), **orders)
    assert attacks(told(*cornered, **orders)) == [("Mara", "Bear", "Sword")]


@pytest.mark.parametrize(
    ("tactic", "left"),
    [
        ("all-out", "Tracker, spells other than plain harm and healing and Smoke grenade"),
        ("focus-fire", "Swing, Tracker, Smoke grenade and Scroll"),
        ("cautious", "Brutal, Swing, Tracker, Elixir of Healing, Smoke grenade and Scroll"),
    ],
)
def test_what_is_never_used_is_listed(tactic, left):
    gear = "sword", "rope", "elixir-healing", "smoke-grenade", "scroll"
    mara = hero("Mara", *gear, powers=["brutal", "swing", "tracker"])
    wolves = [foe(name, 7, traits=["fearless", "Howls"]) for name in ("Wolf", "Wolf 2")]
    matchup = between(mara, hero("Ila", "bow"), *wolves, tactic=tactic)
    assert matchup.rules.unused(matchup.world(), matchup.orders) == [f"Mara: {left}", "Wolf: Howls"]
