"""What a card assumes or suggests, and what the table says unasked."""

from tests.games.action_points.setting import fight, foe, hero, thing, who


def test_a_players_odds_of_saving_assume_an_ordinary_attack(scene):
    hero(scene, holder=(ann := scene.join("Ann")))
    foe(scene, strength=18)
    scene.act("attack", creature="bomack", weapon="sword", targets=["ael"])
    scene.roll("1 1", "attacks")
    # One d20 beats another by more than a d6 in 171 + 153 + 136 + 120 + 105 + 91 ways of 2,400.
    assert scene.odds("Outcome", seat=ann)["Success"] == "97/300"
    assert scene.odds("Outcome")["Success"] == "1/2"  # the GM knows that it is 20


def test_a_contest_assumes_an_ordinary_rival_and_ties_go_to_the_initiator(scene):
    hero(scene, holder=(ann := scene.join("Ann")))
    foe(scene, strength=18)
    scene.act("act", creature="bomack", attribute="dexterity", targets=["ael"])
    assert scene.odds("Outcome")["Success"] == "21/40"
    scene.roll("20")
    assert scene.odds("Outcome", seat=ann)["Success"] == "19/40"


def test_with_no_foe_in_sight_a_harmful_spell_is_aimed_at_nobody(scene):
    hero(scene, gear=["grimoire"])
    scene.act("spell.cast", character="ael", spell="grimoire/cinder-lash")
    scene.roll("3", "casts")
    scene.answer("Whom")
    assert (who(scene).hp, scene.questions()) == (4, [])


def test_a_casters_card_says_what_the_last_free_slot_allows_and_risks(scene):
    hero(scene, fatigue=7, gear=["grimoire"])
    scene.act("spell.cast", character="ael", spell="grimoire/fog-purse")
    assert [line.text for line in scene.question().preview] == [
        "1 Magic die, of 1 at most",
        "1 Fatigue would fill every slot, and leave 0 HP",
    ]


def test_the_dead_and_the_fled_leave_the_order_and_the_loot_is_named(scene):
    hero(scene)
    foe(scene, gear=["sword", thing("bite", damage="d4", size="petty")], state="dead")
    foe(scene, "Runner", state="fled")
    foe(scene, "Stayer")
    fight(scene, "ael", "bomack", "runner", "stayer")
    assert scene.view().state.order == ["Ael", "Stayer"]
    scene.act("fight.end")
    assert scene.heard("gm").splitlines()[-1] == "To the party's stash: Sword."


def test_a_short_rest_says_who_is_still_dying(scene):
    hero(scene, hp=0, max_hp=4, state="critical", dies_at=10**6)
    scene.act("rest")
    assert (who(scene).hp, scene.heard("gm").splitlines()[-1]) == (
        0,
        "Ael is still dying, and needs aid.",
    )


def test_a_pursued_retreat_is_a_dex_save_and_leaves_the_turn_to_end(scene):
    hero(scene, holder=(ann := scene.join("Ann")), strength=18, dexterity=3), foe(scene)
    fight(scene, "ael", "bomack")
    scene.take("Retreat", seat=ann, to="the gate", pursuer="bomack")
    scene.roll("1", "gives chase")
    assert "attribute" not in [field.name for field in scene.question().fields]
    scene.roll("9")  # 12 beats 11
    scene.take("End turn", seat=ann)
    assert (who(scene).state, scene.state.due.id) == ("fled", "bomack")


def test_a_foe_left_down_by_one_fight_is_no_casualty_in_the_next(scene):
    hero(scene), foe(scene, state="stable")
    fight(scene, "ael")
    scene.act("fight.end")
    foe(scene, "Giant", hp=9)
    scene.act("damage", creature="giant", amount=1, to="hit-protection")
    assert (who(scene, "giant").hp, "morale" in scene.heard("gm")) == (8, False)
