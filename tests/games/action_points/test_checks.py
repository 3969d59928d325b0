import re

from tests.games.action_points.setting import dice_on, foe, hero, who


def test_the_books_boulder(scene):
    hero(scene, dexterity=11)
    seat = scene.join("Ada")
    scene.act("sheet.claim", seat=seat, sheet="ael")
    scene.act(
        "save.call", attribute="dexterity", danger="boulder", dc=24, hidden=True, advantage=-1
    )
    assert scene.odds("Outcome")["Success"] == "49/400"  # both dice show 14 or more
    assert scene.odds("Outcome", seat=seat)["Success"] == "121/400"  # 10 or more, at DC 20
    scene.roll("17 1", seat=seat)
    assert "failure with 12" in scene.heard(seat)
    assert "24" not in scene.heard(seat)
    assert "Say what happens" in scene.offers()
    scene.take("Damage Ael", amount=3)
    scene.take("Damage Ael", amount=1)
    assert (who(scene).strength, who(scene).hp) == (6, 4)


def test_equalling_a_dc_passes_an_action_and_fails_a_save(scene):
    hero(scene)
    scene.act("act", creature="ael", attribute="strength", what="lift the gate")
    scene.roll("10")
    scene.act("save", creature="ael", attribute="strength")
    scene.roll("10")
    scene.act("act.trivial", creature="ael", what="wash")
    assert "(lift the gate): success with 20" in scene.heard("gm")
    assert "Ael saves: failure with 20" in scene.heard("gm")


def test_a_contested_tie_goes_to_the_initiator(scene):
    hero(scene)
    foe(scene, strength=12)
    scene.act("act", creature="ael", attribute="strength", what="shove", targets=["bomack"])
    scene.roll("12")
    scene.roll("10")
    assert "fails to save with 22, and Ael succeeds" in scene.heard("gm")


def test_advantage_and_disadvantage_cancel(scene):
    hero(scene, advantage=2)
    scene.act("save.call", attribute="willpower", advantage=-1)
    assert dice_on(scene) == [(2, 20)]
    scene.roll("3 11")
    assert "success with 21" in scene.heard("gm")
    assert who(scene).advantage == 0


def test_retreat_takes_a_dex_save(scene):
    foe(scene)
    for face, state in (("10", "standing"), ("11", "fled")):
        scene.act("retreat", creature="bomack", to="the woods")
        scene.roll(face)
        assert who(scene, "bomack").state == state


def test_reactions_and_fate(scene):
    for faces, mood in (
        ((1, 1), "hostile"),
        ((2, 3), "wary"),
        ((4, 4), "curious"),
        ((3, 6), "kind"),
    ):
        scene.will_roll(*faces)
        scene.act("reaction")
        assert mood in scene.transcript[-1]
    for face, verdict in ((3, "is against"), (4, "favours")):
        scene.will_roll(face)
        scene.act("fate")
        assert verdict in scene.transcript[-1]


def test_a_player_is_sent_neither_a_hidden_dc_nor_a_foes_total(scene):
    seat = scene.join("Ada")
    hero(scene, holder=seat, hp=9)
    foe(scene, strength=63)

    def sent():
        return f"{scene.view(seat).questions} {scene.heard(seat)}"

    scene.act("save.call", attribute="dexterity", dc=77, hidden=True)
    assert not re.search(r"\b77\b", sent())
    scene.roll("5", seat=seat)
    scene.act("attack", creature="bomack", weapon="sword", targets=["ael"])
    scene.roll("11 3")  # 77 again
    assert not re.search(r"\b(77|63)\b", sent())
    scene.roll("5", seat=seat)
    assert not re.search(r"\b(77|63)\b", sent())
    assert who(scene).hp == 6


def test_fewer_slots_by_house_rule_fill_a_pack_at_once(scene):
    hero(scene, gear=["grimoire", "sword"])
    scene.act("house_rules", slots=3)
    assert who(scene).hp == 0
