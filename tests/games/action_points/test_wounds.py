import pytest

from tests.games.action_points.setting import fight, foe, hero, strike, thing, who


def lose_all_hp(scene, hp, *faces, **fields):
    hero(scene, hp=hp, **fields)
    scene.will_roll(*faces)
    scene.act("damage", creature="ael", amount=hp, to="hit-protection")


def numbers(scene, *names):
    return [getattr(who(scene), name) for name in names]


def test_critical_damage_a_cruel_foe_and_bandages(scene):
    hero(scene, hp=3)
    hero(scene, "Bea", gear=["bandages"])
    foe(scene, on_critical="It drinks.", drains="willpower", drain_die=6)
    strike(scene, "bomack", "ael", "15 4")
    scene.roll("6", "critical")  # 6 + 9 only equals 15
    scene.will_roll(4)
    scene.answer("Use it", choice="yes")
    assert numbers(scene, "state", "strength", "willpower") == ["critical", 9, 6]
    assert who(scene).marks[0].name == "Walloped"
    assert scene.refused("attack", creature="ael", weapon="unarmed").rule == "critical.pc"
    scene.take("Stabilize Ael")
    assert who(scene, "bea").items["bandages"].uses == 2
    scene.act("rest")
    assert numbers(scene, "state", "hp") == ["standing", 0]


def test_an_hour_without_aid_kills(scene):
    hero(scene, hp=0, max_hp=4)
    scene.act("damage", creature="ael", amount=2, to="hit-protection")
    scene.roll("7")
    scene.act("time.pass", hours=0, minutes=59)
    assert numbers(scene, "state", "marks") == ["critical", []]
    scene.act("time.pass", hours=0, minutes=1)
    assert who(scene).state == "dead"


def test_the_scar_is_numbered_by_the_hp_before_the_last_hit(scene):
    hero(scene)
    scene.act("damage", creature="ael", amount=2, to="hit-protection")
    scene.act("damage", creature="ael", amount=6, to="hit-protection")
    scene.will_roll(5)
    scene.roll("10")
    assert who(scene).marks[0].name == "Rattling Blow"
    assert numbers(scene, "state", "strength", "hp", "max_hp") == ["standing", 6, 0, 5]


def test_attributes_at_zero(scene):
    hero(scene)
    for attribute, rule in (("willpower", "wil"), ("dexterity", "dex")):
        scene.act("damage", creature="ael", amount=10, to=attribute)
        refusal = scene.refused("act", creature="ael", attribute="strength")
        assert refusal.rule == f"attribute.zero-{rule}"
    scene.act("damage", creature="ael", amount=10)
    assert who(scene).state == "dead"


@pytest.mark.parametrize(
    ("scar", "faces", "number", "value"),
    [
        (1, (3, 5), "max_hp", 5),
        (2, (2,), "max_hp", 2),
        (6, (3, 5, 5, 4), "dexterity", 14),
        (9, (6, 6, 1), "max_willpower", 13),
    ],
)
def test_a_scar_that_pays_at_once(scene, scar, faces, number, value):
    lose_all_hp(scene, scar, *faces)
    assert numbers(scene, number, "hp", "willpower") == [value, 0, 10]


@pytest.mark.parametrize(
    ("scar", "now", "rest", "later", "number", "value"),
    [
        (3, (), "hours", (2,), "max_hp", 5),
        (4, (6,), "week", (4, 5), "max_hp", 9),
        (5, (), "week", (1, 2), "max_hp", 5),
        (7, (), "week", (4, 4, 4), "max_dexterity", 12),
    ],
)
def test_a_scar_that_pays_on_recovery(scene, scar, now, rest, later, number, value):
    lose_all_hp(scene, scar, *now)
    scene.act("rest")
    assert not who(scene).marks[0].healed
    scene.will_roll(*later)
    scene.act("rest", length=rest)
    assert numbers(scene, number, "deprived") == [value, {}]


def test_the_hamstrung_cannot_move(scene):
    lose_all_hp(scene, 7)
    fight(scene, "ael")
    assert scene.refused("move", creature="ael").rule == "scar.07-hamstrung"


@pytest.mark.parametrize(("scar", "gain"), [(8, 4), (10, 6)])
def test_a_scar_that_pays_for_a_will_save(scene, scar, gain):
    lose_all_hp(scene, scar)
    if scar == 10:
        scene.answer("Sundered", text="a thumb")
    scene.will_roll(gain)
    scene.roll("11")
    assert who(scene).max_willpower == 10 + gain


def test_a_mortal_wound_may_lower_maximum_hp(scene):
    lose_all_hp(scene, 11)
    assert who(scene).dies_at == scene.state.time + 3600
    scene.will_roll(2, 3)
    scene.take("Heal: Mortal Wound")
    assert numbers(scene, "max_hp", "state", "dies_at", "deprived") == [5, "standing", None, {}]


@pytest.mark.parametrize(("face", "then"), [("7", ["standing", 16]), ("6", ["dead", 14])])
def test_the_doomed_stake_all_on_the_next_save(scene, face, then):
    lose_all_hp(scene, 14)
    scene.act("damage", creature="ael", amount=1, to="hit-protection")
    scene.will_roll(*[6, 5, 5] * (face == "7"))
    scene.roll(face)
    assert numbers(scene, "state", "max_hp") == then


def test_hunger_rest_and_healing(scene):
    hero(scene, hp=1, max_hp=4, strength=5, max_strength=10, coins=60)
    scene.act("deprive", need="food")
    scene.act("time.pass", hours=49)
    scene.act("rest", length="night")
    assert numbers(scene, "fatigue", "hp") == [2, 1]
    scene.take("Has food again")
    scene.act("rest", length="night")
    assert numbers(scene, "fatigue", "hp", "strength") == [0, 4, 5]
    scene.act("rest", length="week")
    assert who(scene).strength == 10
    scene.act("damage", creature="ael", amount=3)
    scene.act("heal", character="ael")
    assert numbers(scene, "strength", "coins") == [10, 10]


def test_fatigue_fills_the_pack_and_then_pushes_gear_out(scene):
    hero(scene, fatigue=7, gear=["rope", "torch"])
    scene.act("fatigue.add")
    assert who(scene).hp == 0
    scene.act("fatigue.add")
    scene.answer("must free", items=["rope"])
    assert list(who(scene).items) == ["torch"]
    scene.act("fatigue.add", amount=5)
    assert numbers(scene, "fatigue", "items", "marks") == [10, {}, []]


def test_of_two_torches_only_the_one_given_moves(scene):
    hero(scene, gear=["torch", thing("spare")])
    hero(scene, "Bea")
    scene.act("item.edit", creature="ael", item="spare", name="Torch")
    scene.act("item.move", source="ael", item="spare", to="bea")
    assert (list(who(scene).items), list(who(scene, "bea").items)) == (["torch"], ["spare"])
