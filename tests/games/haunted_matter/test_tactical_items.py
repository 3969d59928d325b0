import pytest

from oddtable.games.haunted_matter.fatigue import capacity
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.tales import TALES
from oddtable.games.haunted_matter.world import Condition
from tests.games.haunted_matter.gadgetry import choices_of, field, let_it_pass, pass_turn, tags, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, pool


@pytest.mark.parametrize("group", ["Tactical items", "Devices", "Wonders", "Exotic materials"])
def test_each_list_fills_a_d20_with_light_things(group):
    assert [each.item.slots for each in GEAR.values() if each.group == group] == [0.5] * 20


def test_an_item_takes_the_action_and_works_once(scene):
    field(scene, "cluster-goggles", "backpack-frame")
    use(scene, "cluster-goggles")
    assert list(one(scene).items) == ["backpack-frame"]
    scene.refused("item.use", character="mara", item="backpack-frame")


def test_adrenaline_lifts_fatigue_for_three_turns(scene):
    field(scene, "adrenaline-shot", fatigue=4)
    use(scene, "adrenaline-shot")
    for _ in range(3):
        assert one(scene).fatigue == 0
        pass_turn(scene)
    assert one(scene).fatigue == 6


def test_smoke_blinds_enemies_and_then_allies(scene):
    field(scene, "smoke-grenade")
    hero(scene, "Borin", zone="yard")
    hero(scene, "Ilse", zone="yard")
    use(scene, "smoke-grenade")
    assert choices_of(scene) == ["yard", "gate", "hall"]
    scene.answer(choice="yard")
    scene.roll("4 2")
    blinded = [each.id for each in scene.state.creatures if "blinded" in each.conditions]
    assert blinded == ["borin", "wolf"]
    assert tags(scene, "yard") == ["Smoke"]


def test_slime_slows_one_enemy_even_on_a_failure(scene):
    field(scene, "slime-bomb")
    foe(scene, "Rat", zone="yard")
    use(scene, "slime-bomb")
    scene.answer(choice="yard")
    scene.roll("3 2")
    scene.answer("slowed", who=["rat"])
    assert [each.id for each in scene.state.creatures if each.conditions] == ["rat"]


def test_slime_catches_its_thrower_last(scene):
    field(scene, "slime-bomb", wolf_in="gate")
    use(scene, "slime-bomb")
    scene.answer(choice="gate")
    scene.roll("4 2")
    assert "slowed" in one(scene).conditions


def test_the_grappling_gun_moves_its_user_two_zones(scene):
    field(scene, "grappling-gun", foe_has={"size": "huge"})
    use(scene, "grappling-gun")
    assert choices_of(scene) == ["yard", "hall", "other"]
    scene.answer(choice="hall")
    assert one(scene).zone == "hall"


def test_the_grappling_gun_pulls_a_rider_down(scene):
    field(scene, "grappling-gun", wolf_in="hall", foe_has={"sustains": "riding"})
    use(scene, "grappling-gun")
    scene.answer(choice="wolf")
    wolf = one(scene, "wolf")
    assert (wolf.zone, wolf.sustains, list(wolf.conditions)) == ("gate", "nothing", ["prone"])


def test_a_charge_explodes_at_the_end_of_the_second_turn_after(scene):
    field(scene, "explosive-charge")
    with scene.arranging() as world:
        world.zones["yard"].kinds = ["covered"]
    use(scene, "explosive-charge")
    scene.answer(choice="yard")
    let_it_pass(scene)
    pass_turn(scene)
    assert one(scene, "wolf").hp == 20
    scene.will_roll(1, 2, 3, 3, 3, 3, 4, 4, 5, 6)
    pass_turn(scene)
    scene.answer("destroy")
    assert (one(scene, "wolf").hp, one(scene).hp) == (20 - 4 * 3, 10)
    assert not scene.state.zones["yard"].kinds


def test_a_fuse_burns_on_while_its_owner_is_down(scene):
    field(scene, "explosive-charge")
    hero(scene, "Borin", zone="gate")
    use(scene, "explosive-charge")
    scene.answer(choice="yard")
    let_it_pass(scene)
    with scene.arranging() as world:
        world.characters["mara"].state = "stable"
    scene.will_roll(*[1] * 9, 6)
    pass_turn(scene, "borin")
    pass_turn(scene, "borin")
    assert one(scene, "wolf").hp == 17


def test_outside_a_fight_a_button_sets_the_charge_off(scene):
    hero(scene, gear=["explosive-charge"])
    use(scene, "explosive-charge")
    scene.take("The charge goes off")
    scene.will_roll(*[1] * 8, 6, 6)
    scene.answer("caught", who=["mara"])
    assert one(scene).hp == 4


@pytest.mark.parametrize(
    ("faces", "pays", "held", "fatigue", "lying"),
    [
        ("6 2", None, True, 0, 0),
        ("4 2", "yes", True, 1, 0),
        ("4 2", "no", False, 0, 0),
        ("3 2", None, False, 0, 1),
        ("1 1", None, False, 0, 0),
    ],
)
def test_the_net(scene, faces, pays, held, fatigue, lying):
    field(scene, "net-with-clips")
    use(scene, "net-with-clips")
    scene.roll(faces)
    if pays:
        scene.answer("Pay 1", choice=pays)
    assert ("entangled" in one(scene, "wolf").conditions) == held
    assert (one(scene).fatigue, len(scene.state.dropped), one(scene).items) == (fatigue, lying, {})


def test_a_net_trap_stuns_a_charging_foe_before_it_strikes(scene):
    field(scene, "net-trap")
    use(scene, "net-trap")
    scene.roll("6 4")
    let_it_pass(scene)
    scene.act("turn.end", character="mara")
    scene.answer("reacts")
    assert (one(scene, "wolf").hp, one(scene).hp, tags(scene, "gate")) == (16, 10, [])
    assert "Wolf is stunned" in scene.heard("gm")


@pytest.mark.parametrize(("main", "held"), [(5, ["entangled"]), (3, [])])
def test_a_powerful_foe_rolls_against_a_net_trap(scene, main, held):
    field(scene, "net-trap", foe_has={"tier": "powerful"})
    use(scene, "net-trap")
    scene.roll("4 2")
    scene.will_roll(main)
    scene.answer("reacts")
    assert (one(scene, "wolf").hp, list(one(scene, "wolf").conditions)) == (18, held)


def test_a_net_trap_that_was_never_sprung_is_taken_back(scene):
    corridor(scene)
    hero(scene, gear=["net-trap"], zone="gate")
    use(scene, "net-trap")
    scene.answer(choice="yard")
    scene.roll("4 2")
    scene.take("Take back the net trap in Yard")
    assert [each.name for each in one(scene).items.values()] == ["Net trap"]
    assert not tags(scene, "yard")


def test_the_investigation_kit_gives_two_dice(scene):
    hero(scene, gear=["investigation-kit"])
    scene.refused("item.use", character="mara", item="investigation-kit")
    scene.act("roll", character="mara", trait="investigation")
    scene.draft(**{"investigation-kit": "dice"})
    assert pool(scene) == 4
    scene.roll("6 2 2 3")
    assert not one(scene).items


def test_the_investigation_kit_gives_two_questions(scene):
    hero(scene, gear=["investigation-kit"])
    scene.act("move.discover-reality", character="mara")
    scene.roll("6 2", **{"investigation-kit": "questions"})
    points = one(scene).moves.points["discover-reality"]
    assert (points.left + points.questions, one(scene).items) == (3 + 2, {})


@pytest.mark.parametrize(
    ("faces", "gm_picks", "zone", "fatigue"),
    [
        (None, None, "gate", 0),
        ("6 2", None, "gate", 0),
        ("4 2", "works", "gate", 3),
        ("4 2", "fails", "crypt", 0),
        ("3 2", None, "crypt", 0),
    ],
)
def test_the_spectral_hand(scene, faces, gm_picks, zone, fatigue):
    field(scene, "spectral-hand", wolf_in="crypt")
    use(scene, "spectral-hand")
    scene.answer(choice="wolf")
    scene.answer("guarded", choice="yes" if faces else "no")
    if faces:
        scene.roll(faces)
    if gm_picks:
        scene.answer("falters", choice=gm_picks)
    assert (one(scene, "wolf").zone, one(scene).fatigue, one(scene).items) == (zone, fatigue, {})


def test_the_spectral_hand_fetches_a_dropped_weapon(scene):
    hero(scene, gear=["spectral-hand", "sword"])
    scene.act("item.drop", character="mara", item="sword")
    use(scene, "spectral-hand")
    scene.answer(choice="sword")
    scene.answer(choice="no")
    assert list(one(scene).items) == ["sword"]


def test_a_cipher_box_opens_only_to_its_password(scene):
    ada, bo = scene.join("Ada"), scene.join("Bo")
    hero(scene, gear=["cipher-box"], holder=ada)
    use(scene, "cipher-box", seat=ada)
    scene.answer(seat=ada, letter="Flee tonight", password="Heron")
    for guess, left in (("crane", 1), (" heron", 0)):
        assert "Flee tonight" not in scene.heard(ada)
        assert "heron" not in (repr(scene.view(bo)) + scene.heard(bo)).lower()
        use(scene, "cipher-box", seat=ada)
        scene.answer(seat=ada, password=guess)
        assert len(one(scene).items) == left
    assert "Flee tonight" in scene.heard(ada)
    assert "Flee tonight" not in scene.heard(bo)


def trapped_room(scene):
    corridor(scene)
    hero(scene, gear=["vibration-detector", "deconfigurator"], zone="gate")
    with scene.arranging() as world:
        world.zones["hall"].trap = "a pit"
    scene.will_roll(2)
    scene.act("search.start", objects=0)
    scene.act("search.add", name="Chest", trapped=True, information="A map")
    scene.act("search.add", name="Desk", tests=["investigation"])
    return next(iter(scene.state.scenes.search.objects))


def test_the_detector_finds_every_trap_and_the_deconfigurator_disarms_one(scene):
    trapped_room(scene)
    use(scene, "vibration-detector")
    scene.answer(words="a door behind the hearth")
    assert "Hall (a pit), a trap on Chest and a door behind the hearth" in scene.heard("gm")
    use(scene, "deconfigurator")
    scene.answer(choice="hall")
    assert not scene.state.zones["hall"].trap


def test_the_deconfigurator_opens_a_trapped_chest_with_no_roll(scene):
    chest = trapped_room(scene)
    scene.act("search.object", character="mara", thing=chest)
    use(scene, "deconfigurator")
    assert "hall" not in choices_of(scene, "disarmed")
    scene.answer("disarmed", choice=chest)
    assert scene.state.scenes.search.objects[chest].state == "searched"
    assert not scene.questions()


def test_the_blocker_empties_a_zone_and_holds_it_three_rounds(scene):
    field(scene, "compressor-blocker")
    use(scene, "compressor-blocker")
    scene.answer(choice="yard")
    scene.answer("blown", wolf="hall")
    assert one(scene, "wolf").zone == "hall"
    let_it_pass(scene)
    for _ in range(3):
        assert "wall of air" in str(scene.refused("move", character="mara", zone="yard"))
        pass_turn(scene)
    scene.act("move", character="mara", zone="yard")
    assert one(scene).zone == "yard"


def test_a_backpack_frame_adds_eight_slots_for_a_day(scene):
    hero(scene, gear=["backpack-frame"], slots=1)
    use(scene, "backpack-frame")
    assert (capacity(scene.state, one(scene)), one(scene).max_hp) == (9, 1)
    for _ in range(3):
        scene.act("item.make", character="mara", name="Brick")
    scene.act("rest.skip", days=1)
    assert scene.question().title == "Mara must drop 2 slots of gear"


def test_goggles_see_in_the_dark_for_a_day(scene):
    def dice():
        scene.act("attack", character="mara", weapon="bow", target="wolf")
        count = pool(scene)
        scene.roll(" ".join("2345"[:count]))
        return count

    corridor(scene)
    hero(scene, gear=["cluster-goggles", "bow"], zone="gate", traits={"aim": 4})
    foe(scene, zone="yard")
    with scene.arranging() as world:
        world.zones["yard"].kinds, world.zones["yard"].dark = ["obscured"], True
    use(scene, "cluster-goggles")
    assert dice() == 4
    scene.act("rest.skip", days=1)
    assert dice() < 4


def test_the_lamp_reveals_within_one_zone_for_an_hour(scene):
    corridor(scene)
    hero(scene, gear=["revealing-lamp"], zone="gate")
    foe(scene, zone="yard", conditions={"invisible": Condition()})
    foe(scene, "Rat", zone="hall", conditions={"invisible": Condition()})
    use(scene, "revealing-lamp")
    assert [each.id for each in scene.state.enemies if each.conditions] == ["rat"]
    scene.act("move", character="mara", zone="yard")
    assert not one(scene, "rat").conditions
    scene.let_pass(60)
    assert not tags(scene)


def test_a_boxed_weapon_escapes_a_critical_failure(scene):
    hero(scene, gear=["indestructible-box", "sword"])
    use(scene, "indestructible-box")
    foe(scene)
    scene.act("fight.start")
    scene.act("roll", character="mara", trait="athletics")
    scene.will_roll(1)
    scene.roll("1 1")
    let_it_pass(scene)
    assert "no weapon that can be damaged" in scene.heard("gm")
    assert tags(scene) == ["Boxed: Sword"]
    scene.act("item.equip", character="mara", item="sword")
    assert not tags(scene)


def test_reversed_gravity_drops_fliers_at_once_and_the_rest_a_round_later(scene):
    field(scene, "gravity-charge")
    foe(scene, "Bat", zone="yard", sustains="flight")
    use(scene, "gravity-charge")
    scene.answer(choice="flip")
    scene.will_roll(1)  # which of them reacts
    scene.answer(choice="yard")
    assert [each.hp for each in scene.state.enemies] == [20, 17]
    let_it_pass(scene)
    scene.answer("Gravity returns")
    assert [each.hp for each in scene.state.enemies] == [17, 17]


@pytest.mark.parametrize("kind", TALES)
def test_what_works_in_the_story_keeps_its_uses_charges_and_timer(scene, kind):
    chapter, _, id = kind.partition(".")
    hero(scene, gear=[id, "energy-orb"])
    use(scene, id)
    if scene.questions():
        scene.answer(words="The old mill")
        assert "The old mill" in scene.heard("gm")
    left = {each.id: each.uses for each in one(scene).items.values()}
    assert left.pop("energy-orb") == (2 if chapter == "tech" else 3)
    lasts = chapter == "tech" and id not in ("mechanical-bird", "hologram")
    assert left == ({id: 2} if lasts else {})
    assert GEAR[id].story or id == "great-toad-cheeks"
    if minutes := {"sound-jammer": 30, "light-lilies": 60}.get(id):
        scene.let_pass(minutes - 1)
        assert tags(scene)
        scene.let_pass(1)
    elif days := {"hologram": 1, "glass-flies": 365}.get(id):
        assert tags(scene)
        scene.act("rest.skip", days=days)
    assert not tags(scene)
