"""Foes' traits and powers, their editor, the bestiary, and the clock as the GM sees it."""

import pytest

from oddtable.dice.sources import RandomDice
from oddtable.games.haunted_matter.enemies.traits import TRAITS
from oddtable.games.haunted_matter.tables import BESTIARY, TIERS
from oddtable.games.haunted_matter.zones import KINDS, has_kind
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, react, skirmish, strike
from tests.scene import Scene


def test_every_beast_keeps_within_its_tier_and_names_real_things():
    for beast in BESTIARY.values():
        each, tier = beast.foe, TIERS[beast.foe.tier]
        assert len(each.traits) <= tier.traits and len(each.powers) <= tier.powers, beast.id
        assert each.notes and set(each.traits) <= set(TRAITS), beast.id
        for power in each.powers:
            assert power.calls in (*BESTIARY, "nothing"), beast.id
            assert power.terrain in (*KINDS, "nothing"), beast.id


@pytest.mark.parametrize(
    ("trait", "wolf_hp", "mara_hp"),
    [("regenerating", 8, 8), ("frenzied", 6, 7), ("barbed", 6, 7), ("pack-hunter", 6, 6)],
)
def test_a_trait_changes_an_exchange(scene, trait, wolf_hp, mara_hp):
    """Without a trait the wolf would end on 6 HP, and Mara on 8."""
    skirmish(scene, hp=10, max_hp=20, traits=[trait])
    foe(scene, "Cub", tier="weak")
    scene.will_roll(1)  # the clock restarts at the wolf
    strike(scene, "4 4 2")
    react(scene)
    assert (one(scene, "wolf").hp, one(scene).hp) == (wolf_hp, mara_hp)


@pytest.mark.parametrize(
    ("trait", "maneuver"), [("rooted", "knock-down"), ("rooted", "push"), ("eyeless", "blind")]
)
def test_a_trait_stops_a_maneuver(scene, trait, maneuver):
    skirmish(scene, traits=[trait])
    scene.act("maneuver", character="mara", maneuver=maneuver, target="wolf")
    scene.roll("6 4 4")
    assert one(scene, "wolf").conditions == {}


@pytest.mark.parametrize(
    ("trait", "condition"),
    [("fireproof", "burning"), ("bloodless", "poisoned"), ("fearless", "frightened")],
)
def test_a_trait_keeps_off_an_allys_power(scene, trait, condition):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate"}, zone="gate")
    foe(scene, "Cub", tier="weak", zone="gate", traits=[trait])
    scene.act("foe.power", foe="wolf", inflicts=condition, everyone=True)
    strike(scene, "1 4 4")
    react(scene)
    assert condition in one(scene).conditions
    assert one(scene, "cub").conditions == {}


def test_a_volatile_foe_bursts(scene):
    skirmish(scene, hp=2, traits=["volatile"])
    strike(scene, "6 2 2")
    assert one(scene).hp == 7


def test_a_power_does_all_that_it_lists_and_magic_costs_nothing(scene):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate"}, zone="gate")
    does = {"damage": 3, "maneuver": "knock-down", "heals": 1, "calls": "grave-rat"}
    scene.act("foe.power", foe="wolf", low=4, high=4, terrain="covered", magic=True, **does)
    strike(scene, "4 4 4")
    react(scene)

    assert (one(scene).hp, list(one(scene).conditions)) == (7, ["prone"])
    assert [(e.name, e.hp, e.zone) for e in scene.state.enemies] == [
        ("Wolf", 15, "gate"),
        ("Grave rat", 1, "gate"),
    ]
    assert has_kind(scene.state, "gate", "covered")


def test_each_trait_and_power_is_changed_and_removed_by_itself(scene):
    foe(scene, tier="powerful")
    scene.act("foe.trait", foe="wolf", trait="flying")
    scene.act("foe.trait", foe="wolf", trait="other", text="Smells of myrrh")
    assert one(scene, "wolf").sustains == "flight"
    scene.act("foe.trait", foe="wolf", trait="swift", replaces="flying")
    scene.act("foe.trait.remove", foe="wolf", trait="Smells of myrrh")
    scene.act("foe.power", foe="wolf", inflicts="slowed")
    scene.act("foe.power", foe="wolf", power="new", low=3, high=4, damage=2)
    scene.act("foe.power", foe="wolf", power="2", high=5, everyone=True)
    scene.act("foe.power.remove", foe="wolf", power="1")
    assert "higher than the last" in str(scene.refused("foe.power", foe="wolf", power="1", high=2))

    numbers = scene.view().state.foes[0].numbers
    assert [each.text for each in numbers.traits + numbers.powers] == [
        "Swift: two moves",
        "Main die 3–5: 2 damage, whole zone",
    ]
    assert (one(scene, "wolf").lasting, one(scene, "wolf").sustains) == ([], "nothing")


def test_the_gm_alone_sees_where_each_main_die_sends_the_marker(scene):
    ada = scene.join("Ada")
    hero(scene, gear=["sword"])
    foe(scene, "Boss", tier="powerful")
    foe(scene, "Brute", tier="strong")
    scene.act("fight.start")
    strike(scene, "1 6", target="brute")
    react(scene)

    track = [step for each in scene.view().state.foes for step in each.clock]
    assert [step.marked for step in track].index(True) == 1
    assert [step.face for step in track] == [0, 0, 0, 1, 2, 3, 4]
    assert not any(each.clock for each in scene.view(ada).state.foes)


@pytest.mark.parametrize(("traits", "hp"), [([], 17), (["fireproof"], 20)])
def test_a_power_carries_its_foes_element(scene, traits, hp):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate"}, zone="gate", element="fire")
    foe(scene, "Cub", tier="weak", zone="gate", traits=traits)
    scene.act("foe.power", foe="wolf", damage=3, everyone=True)
    strike(scene, "1 4 4")
    react(scene)
    assert one(scene, "cub").hp == hp


@pytest.mark.parametrize(("traits", "hp"), [([], 13), (["sure-footed"], 14)])
def test_sharp_ground_spares_the_sure_footed(scene, traits, hp):
    corridor(scene)
    with scene.arranging() as world:
        world.zones["gate"].kinds = ["sharp"]
    skirmish(scene, hero_has={"zone": "gate"}, zone="gate", traits=traits)
    strike(scene, "5 4 4")
    react(scene)
    assert one(scene, "wolf").hp == hp


def test_a_flier_from_the_bestiary_is_fast(scene):
    hero(scene)
    scene.act("foe.summon", beast="belfry-shrike")
    scene.act("fight.start")
    scene.act("turn.end", character="mara")
    react(scene)
    assert one(scene).hp == 6  # one die of 2, and another for its advantage


def test_a_fearless_foe_left_alone_is_not_asked_to_yield(scene):
    skirmish(scene, hp=2)
    foe(scene, "Zealot", traits=["fearless"])
    strike(scene, "6 2 2")
    assert (scene.questions(), one(scene, "zealot").state) == ([], "up")


@pytest.mark.parametrize("beast", [id for id, each in BESTIARY.items() if each.foe.powers])
def test_each_power_in_the_bestiary_fires_on_its_own_face(beast):
    for power in BESTIARY[beast].foe.powers:
        scene = Scene("haunted-matter", RandomDice(1))
        corridor(scene)
        hero(scene, gear=["sword"], traits={"melee": 3}, zone="crypt", slots=20, hp=20)
        scene.act("fight.start")
        scene.act("foe.summon", beast=beast)
        while scene.questions():
            scene.roll("6 6")
        strike(scene, f"{power.low} 4 2", target=next(iter(scene.state.foes)))
        while scene.questions() and power.text not in scene.heard("gm"):
            scene.answer()
        assert power.text in scene.heard("gm")
