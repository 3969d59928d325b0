from tests.games.action_points.setting import dice_on, fight, foe, hero, strike, thing, who


def test_the_books_axe(scene):
    hero(scene, strength=12, gear=["axe"])
    foe(scene, hp=8, gear=["shield"])
    strike(
        scene, "ael", "bomack", "10 4 6 2", "8 3", "axe", position="enhanced", weapon_advantage=1
    )
    assert "28 against 21" in scene.heard("gm")
    assert who(scene, "bomack").hp == 3


def test_plate_and_a_shield_let_two_of_five_through_in_the_odds_too(scene):
    hero(scene, gear=["plate", "shield", "helmet"])
    foe(scene, strength=60, gear=[thing("maul", damage="5")])
    scene.act("item.equip", creature="ael", item="helmet")
    scene.act("attack", creature="bomack", weapon="maul", targets=["ael"])
    assert scene.odds("Damage") == {"2": "1"}
    scene.roll("2")
    scene.roll("19 4")
    assert who(scene).hp == 2


def test_weapon_dice(scene):
    claws, pick = thing("claws", damage="d8+d8"), thing("pick", damage="d6+1")
    hero(scene, gear=[claws, pick, "sword", "dagger"])
    foe(scene, hp=30)
    for weapon, faces, choices, left in (
        ("claws", "10 3 7", {}, 23),
        ("pick", "10 3", {}, 19),
        ("sword", "10 2 5", {"second": "dagger"}, 14),
        ("unarmed", "10 18 4", {"position": "impaired"}, 10),
    ):
        strike(scene, "ael", "bomack", faces, weapon=weapon, **choices)
        assert who(scene, "bomack").hp == left


def test_a_far_shot_with_the_last_arrow(scene):
    hero(
        scene, dexterity=14, gear=[thing("bow", damage="d6", ranged=True, counts_ammo=True, ammo=1)]
    )
    foe(scene)
    strike(scene, "ael", "bomack", "19 2 3", "10", "bow", distant=True)
    assert "19 against 20" in scene.heard("gm")
    assert who(scene, "bomack").hp == 4
    assert scene.refused("attack", creature="ael", weapon="bow").rule == "combat.ammo"


def test_groups_alternate_and_points_are_spent(scene):
    hero(scene, dexterity=11)
    hero(scene, "Bea")
    hero(scene, "Cy")
    foe(scene)
    scene.will_roll(15, 3, 9, 2)
    scene.act("fight.start", surprised=["ael"])
    assert scene.state.fight.waiting == ["ael", "bomack", "cy", "bea"]
    scene.take("Move")
    scene.take("Gain Advantage")
    assert (who(scene).spaces, who(scene).ap, who(scene).advantage) == (6, 0, 1)
    assert scene.refused("move", creature="ael").rule == "ap.budget"
    assert scene.refused("move", creature="bea").rule == "combat.alternate-groups"
    start = scene.state.time
    for _ in range(4):
        scene.act("turn.end")
    assert (who(scene).ap, scene.state.fight.round, scene.state.time - start) == (4, 2, 120)


def test_a_tie_goes_to_wil_then_to_the_party_and_then_to_rerolls(scene):
    hero(scene)
    hero(scene, "Bea")
    hero(scene, "Cy", willpower=12)
    foe(scene)
    scene.will_roll(10, 10, 8, 10, 7, 7, 3, 4)  # all come to 20; Ael and Bea reroll twice
    scene.act("fight.start")
    for _ in range(2):
        assert scene.state.fight.waiting == ["cy", "bomack", "bea", "ael"]
        for _ in range(4):
            scene.act("turn.end")


def test_one_roll_at_a_detachment_and_a_straggler_is_impaired_only_for_the_first(scene):
    hero(scene, gear=["sword"])
    foe(scene, hp=9, detachment=True)
    foe(scene, "Other", hp=9)
    scene.act("attack", creature="ael", weapon="sword", targets=["bomack"])
    alone = scene.odds("Outcome")
    scene.act("question.cancel", question=scene.question().id)
    scene.act("attack", creature="ael", weapon="sword", targets=["bomack", "other"])
    assert scene.odds("Outcome") == alone
    scene.roll("10 4")
    scene.roll("2 15", "Bomack saves")  # 25 beats 24
    scene.roll("2", "Other saves")
    assert [each.hp for each in scene.state.foes.values()] == [9, 5]


def test_a_dodge_and_then_a_parry_with_a_counter(scene):
    hero(scene, gear=["sword"])
    foe(scene, hp=9)
    fight(scene, "ael", "bomack")
    scene.take("Dodge")
    scene.act("hold", creature="ael", kind="parry-and-counter")
    assert who(scene).ap == 1
    scene.act("turn.end")
    strike(scene, "bomack", "ael", "10 4", "2 9 6")  # 24 against 9 + 10 + 6
    scene.roll("10 5", "Ael attacks")
    scene.roll("2")
    assert (who(scene).hp, who(scene).held, who(scene, "bomack").hp) == (4, [], 4)


def test_held_help_fires_once_and_the_rest_lapses(scene):
    hero(scene)
    hero(scene, "Bea")
    fight(scene, "ael", "bea")
    scene.act("hold", creature="ael", kind="help", trigger="Bea swings")
    scene.act("hold", creature="ael", kind="trip")
    scene.act("turn.end")
    scene.take("Now: help: Bea swings", target="bea")
    assert (who(scene, "bea").advantage, len(who(scene).held)) == (1, 1)
    scene.act("turn.end")
    assert not who(scene).held


def test_a_detachment_blasts_and_is_hard_to_hurt(scene):
    hero(scene, hp=9, gear=["sword"])
    hero(scene, "Bea", hp=9)
    foe(scene, hp=1, strength=5)
    foe(scene, "Other")
    scene.act("detachment.form", foes=["bomack", "other"])
    strike(scene, "bomack", "ael", "2 15 3")
    scene.roll("14", "Bea saves")  # 24 beats 23
    assert (who(scene).hp, who(scene, "bea").hp) == (6, 9)
    scene.will_roll(2)
    strike(scene, "ael", "bomack", "19 12 3")
    scene.will_roll(19)
    scene.answer("breaks", choice="weakened")
    scene.act("attack", creature="bomack", weapon="sword", targets=["ael"])
    assert dice_on(scene) == [(1, 20), (1, 8)]
    scene.act("question.cancel", question=scene.question().id)
    strike(scene, "ael", "bomack", "19 12 3")
    assert who(scene, "bomack").state == "dead"


def test_morale_at_the_first_loss_and_at_half(scene):
    hero(scene, gear=["sword"])
    for name in ("One", "Two", "Three"):
        foe(scene, name, hp=1)
    foe(scene, "Chief", leader=True, willpower=15)
    scene.will_roll(8)  # 8 + STR 7 only equals 15
    strike(scene, "ael", "one", "15 4")
    scene.will_roll(6)
    scene.answer("Chief's WIL", choice="yes")
    scene.take("Spare")
    scene.will_roll(8)
    strike(scene, "ael", "two", "15 4")
    scene.will_roll(10)
    scene.answer("Chief's WIL", choice="no")
    assert [f.state for f in scene.state.foes.values()] == ["stable", "dead", "fled", "fled"]
    assert scene.refused("morale.call", creature="ael").rule == "morale.pc-exempt"


def test_a_lone_foe_tests_morale_at_no_hp(scene):
    hero(scene, gear=["sword"])
    foe(scene)
    scene.will_roll(10)
    strike(scene, "ael", "bomack", "15 4")
    assert who(scene, "bomack").state == "fled"


def test_removing_the_last_foe_is_undone_whole(scene):
    hero(scene)
    foe(scene)
    fight(scene, "bomack", "ael")
    before = scene.state
    removal = scene.act("creature.remove", creature="bomack")
    assert scene.state.due.id == "ael"
    scene.act("log.undo", action=removal)
    assert scene.state == before
