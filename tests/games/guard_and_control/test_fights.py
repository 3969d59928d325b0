"""Turns, pooled attacks, gambits, feats, morale and duels."""

import pytest

from tests.games.guard_and_control.setting import foe, hero, sheet, strike


def due(scene):
    view = scene.view().state
    return [each.id for each in (*view.characters, *view.foes) if each.due]


def ambush(scene):
    """The party acts first, and at once."""
    scene.act("fight.start")
    while scene.questions():
        scene.roll("1")


def test_passers_foes_failers_foes_then_everyone(scene):
    hero(scene), hero(scene, "Bo"), hero(scene, "Cy"), foe(scene)
    scene.act("fight.start", surprised=["cy"])
    scene.roll("10", "Mara")
    scene.roll("11", "Bo")
    for side in (["mara"], ["wolf"], ["bo", "cy"], ["wolf"], ["mara", "bo", "cy"], ["wolf"]):
        assert due(scene) == side
        for id in side:
            scene.act("turn.pass", creature=id)


def test_a_side_rolls_together_and_the_highest_die_counts(scene):
    hero(scene, gear=["sword", "dagger"]), hero(scene, "Bo"), foe(scene, guard=9)
    scene.act("house_rules", group_bonus=True)
    ambush(scene)
    scene.act("attack", creature="mara", targets=["wolf"], weapons=["sword", "dagger"])
    assert not scene.questions()
    scene.act("attack", creature="bo", targets=["wolf"])
    scene.roll("5 4 2")
    scene.answer("the 5", choice="keep")
    scene.answer("the 4", choice="bolster")
    assert (sheet(scene, "wolf").guard, due(scene)) == (9 - (5 + 1 + 2), ["wolf"])


@pytest.mark.parametrize(
    ("damage", "faces", "left"), [("d8+d8", "3 7", 2), ("d6+1", "3", 5)], ids=["higher", "adds"]
)
def test_weapon_dice(scene, damage, faces, left):
    hero(scene, gear=["sword"]), foe(scene, guard=9)
    scene.act("item.edit", creature="mara", item="sword", damage=damage)
    strike(scene, "mara", "wolf", ["sword"], faces, gambits=False)
    assert sheet(scene, "wolf").guard == left


def test_gambits_cost_their_die(scene):
    hero(scene, gear=["halberd"]), foe(scene)
    for face, gambit, save in (
        ("8", "stop", ()),
        ("4", "impair", (11,)),
        ("5", "feat", (10,)),
        ("6", "move", ()),
        ("9", "repel", ()),
    ):
        scene.will_roll(*save)
        strike(scene, "mara", "wolf", ["halberd"], face, gambits=True)
        scene.answer(choice=gambit)
    wolf = sheet(scene, "wolf")
    assert (wolf.guard, wolf.range, list(wolf.conditions)) == (
        5,
        "nearby",
        ["stopped", "impaired", "repelled"],
    )
    scene.refused("attack", creature="wolf", targets=["mara"])


def test_a_feat_with_an_attack_risks_fatigue_and_comes_once(scene):
    hero(scene, gear=["spear"]), foe(scene, guard=20, armor=2)
    strike(scene, "mara", "wolf", ["spear"], "6", **{"feat-spear": True})
    scene.roll("11")
    assert (sheet(scene, "wolf").guard, sheet(scene).fatigue) == (14, 1)
    scene.act("item.edit", creature="mara", item="spear", damage="d8+d8")
    strike(scene, "mara", "wolf", ["spear"], "4 7", gambits=True)
    scene.answer("the 4", choice="feat")
    scene.answer("the 7", choice="feat")
    assert sheet(scene, "wolf").guard == 7


def test_a_maneuver_a_long_move_and_a_retreat(scene):
    hero(scene), hero(scene, "Bo"), hero(scene, "Cy"), foe(scene, range="far")
    ambush(scene)
    scene.refused("attack", creature="bo", targets=["wolf"])
    scene.act("move", creature="bo", foe="wolf")
    scene.will_roll(11)
    scene.act("maneuver", creature="mara", target="wolf", kind="grapple")
    scene.answer(choice="yes")
    scene.roll("11")
    scene.act("retreat", creature="cy", to="the barge")
    scene.roll("10")
    assert (sheet(scene).fatigue, sheet(scene, "cy").state, due(scene)) == (1, "fled", ["wolf"])
    assert sheet(scene, "wolf").suffers("held")


def test_the_stunned_may_pay_to_act_and_the_burning_burn(scene):
    hero(scene), hero(scene, "Bo"), foe(scene)
    scene.act("house_rules", agony=True, enervation=True)
    ambush(scene)
    scene.will_roll(1, 3, 2)
    scene.act("hazard", creature="wolf", hazard="on-fire")
    for id, price in (("mara", "agony"), ("bo", "enervation")):
        scene.act("condition.add", creature=id, name="Stunned", effect="stunned")
        scene.refused("attack", creature=id, targets=["wolf"])
        scene.act("condition.defy", character=id, price=price)
    scene.act("attack", creature="mara", targets=["wolf"])
    scene.act("turn.next"), scene.act("turn.next")
    assert (sheet(scene).guard, sheet(scene, "bo").max_guard, sheet(scene, "wolf").strength) == (
        2,
        4,
        7,
    )


def test_morale(scene):
    foe(scene, "Chief", leader=True, control=15), foe(scene, "Monk", fearless=True)
    foe(scene, "Rat"), foe(scene, "Cur"), foe(scene, "Bear", group="woods")
    scene.will_roll(15, 16, 11)
    for id in ("rat", "cur"):
        assert sheet(scene, "chief").standing
        scene.act("hazard", creature=id, hazard="lava")
    scene.act("damage", creature="bear", amount="5")
    assert [each.id for each in scene.state.enemies] == ["monk"]


def test_a_detachment_blasts_and_is_routed(scene):
    hero(scene, gear=["sword"], guard=20), hero(scene, "Bo", guard=20)
    scene.act("foe.summon", beast="pitchfork-mob")
    (mob,) = scene.state.foes
    scene.act("attack", creature=mob, targets=["mara", "bo"])
    scene.act("side.roll", side="foes")
    scene.roll("12"), scene.roll("9")
    assert [each.guard for each in scene.state.party] == [8, 11]
    scene.will_roll(10)
    strike(scene, "mara", mob, ["sword"], "4")
    scene.answer(choice="routed")
    assert (sheet(scene, mob).strength, sheet(scene, mob).state) == (9, "fled")


def test_removing_the_last_foe_can_be_undone(scene):
    hero(scene), foe(scene, gear=["sword"])
    ambush(scene)
    before = scene.state
    scene.act("log.undo", action=scene.act("creature.remove", creature="wolf"))
    assert scene.state == before


def test_a_duel_of_wits_is_sealed_and_harmless(scene):
    ada, ben = scene.join("Ada"), scene.join("Ben")
    hero(scene, holder=ada), hero(scene, "Bo", holder=ben)
    scene.act("duel.start", creature="mara", opponent="bo", stakes="the map", physical=False)
    scene.will_roll(8, 4, 2, 5)
    for tactic in ("defend", "attack"):
        seen = scene.heard(ben).count("Mara: ")
        scene.answer("Mara", seat=ada, choice=tactic)
        assert scene.heard(ben).count("Mara: ") == seen
        scene.answer("Bo", seat=ben, choice="attack")
    for words in ("8 on a d8", "4 on a d4", "2 on a d6", "Mara wins"):
        assert words in scene.heard(ben)
    assert (scene.state.duel, sheet(scene, "bo").control) == (None, 10)


def test_the_damage_die_can_count_a_blasts_targets(scene):
    party = [hero(scene, name) for name in ("Mara", "Bo", "Cy")]
    scene.act("foe.summon", beast="bell-wight")
    (wight,) = scene.state.foes.values()
    scene.will_roll(2)
    scene.act("attack", creature=wight.id, targets=party, weapons=[*wight.items], roll_count=True)
    scene.take("Roll the foes' attacks")
    scene.roll("1"), scene.roll("3")
    assert [each.guard for each in scene.state.party] == [4, 2, 5]


def test_surprised_foes_lose_their_first_turn(scene):
    hero(scene), foe(scene)
    scene.act("fight.start", foes_surprised=True)
    scene.roll("11")
    assert (scene.state.fight.round, due(scene)) == (1, ["mara"])


def test_a_gambit_impairs_one_weapon_only(scene):
    hero(scene, gear=["sword"], guard=20), foe(scene, gear=["sword", "dagger"])
    strike(scene, "mara", "wolf", ["sword"], "8")
    scene.answer("the 8", choice="impair")
    scene.answer("Which", choice="sword")
    for weapons, highest in ((["sword"], 4), (["sword", "dagger"], 6), (["dagger"], 6)):
        scene.act("attack", creature="wolf", targets=["mara"], weapons=weapons)
        rolling = scene.act("side.roll", side="foes")
        assert max(map(int, scene.odds("Damage"))) == highest
        scene.act("log.undo", action=rolling)


def test_asking_for_gambits_on_a_lone_die_is_remembered(scene):
    hero(scene, gear=["sword"]), foe(scene, guard=20)
    strike(scene, "mara", "wolf", ["sword"], "7")
    strike(scene, "mara", "wolf", ["sword"], "3", gambits=True)
    assert not scene.questions()
    strike(scene, "mara", "wolf", ["sword"], "4")
    scene.answer("the 4", choice="move")
    assert sheet(scene, "wolf").guard == 10


def test_either_ability_saves_against_fatigue(scene):
    hero(scene, gear=["spear"], strength=14, dexterity=8), foe(scene)
    strike(scene, "mara", "wolf", ["spear"], "1", **{"feat-spear": True})
    assert scene.odds("Outcome")["Success"] == "7/10"
    scene.roll("9", ability="dexterity")
    assert (sheet(scene).fatigue, sheet(scene).marks) == (1, {"dexterity": 1})


def test_a_duel_of_blades_spends_guard_and_keeps_a_foes_secret(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada), foe(scene, guard=9, armor=3)
    scene.act("duel.start", creature="mara", opponent="wolf", stakes="the bridge")
    scene.will_roll(2, 4)
    scene.answer("Mara", seat=ada, choice="attack")
    scene.answer("Wolf", choice="defend")
    assert (sheet(scene).guard, sheet(scene, "wolf").guard) == (1, 7)
    assert [line.text for line in scene.question("Mara", ada).preview if not line.detail] == [
        "Mara chose to attack, and dealt 2. Wolf chose to defend, and dealt 4.",
        "Mara has 1 left.",
    ]
