"""The Hourglass of the Scene."""

from oddtable.games.haunted_matter.records.prep import Prepared
from oddtable.table.formats import plain
from oddtable.table.views import entry_view
from tests.games.haunted_matter.bearers import bearer, refusal, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, react, strike
from tests.games.haunted_matter.terrain import move

GLASS = "hourglass-of-the-scene"


def unmake(scene, seat="gm"):
    scene.take("Unmake the scene", seat=seat)
    scene.answer("Unmake", seat=seat)


def test_90_hourglass_puts_everything_back_and_charges_everyone(scene):
    seat = scene.join("Ann")
    corridor(scene)
    bearer(scene, GLASS, zone="gate", gear=["sword"], holder=seat)
    hero(scene, "Bram", traits={"will": 1})
    hero(scene, "Cole", traits={"will": 1, "endurance": 1})
    foe(scene, zone="yard")
    use(scene, GLASS, seat=seat)
    expected = scene.state
    scene.act("fight.start")
    move(scene, "yard")
    strike(scene, "4 2")
    react(scene, target="mara")
    scene.act("character.edit", character="mara", state="dead")
    unmake(scene, seat)
    mara, bram, cole = expected.characters.values()
    mara.traits["will"], mara.growth.lost_dice = 1, ["will"]
    bram.traits["endurance"], bram.growth.lost_dice = 1, ["endurance"]
    cole.madness, expected.mark = 1, None
    assert plain(scene.state) == plain(expected)
    assert "no charge" in refusal(scene, GLASS)


def test_90_hourglass_leaves_the_table_itself_and_timers_as_they_stood(scene):
    bearer(scene, GLASS, "cloak-of-invisibility")
    use(scene, "cloak-of-invisibility")
    use(scene, GLASS)
    scene.let_pass(70)
    hero(scene, "Bram")
    seat = scene.join("Ann")
    with scene.arranging() as world:
        world.house_rules.flight, world.characters["mara"].holder = False, seat
    scene.act("scene.end")
    unmake(scene)
    scene.let_pass(59)
    mara, bram = scene.state.party
    assert (list(mara.conditions), mara.holder, bram.traits["will"]) == (["invisible"], seat, 2)
    assert not scene.state.house_rules.flight


def test_90_hourglass_takes_back_what_a_newcomer_was_handed(scene):
    bearer(scene, GLASS, gear=["sword"])
    use(scene, GLASS)
    hero(scene, "Bram", gear=["lamp"])
    scene.act("item.move", source="mara", item="sword", to="bram")
    assert "sword" in scene.state.characters["bram"].items
    unmake(scene)
    mara, bram = scene.state.party
    assert ("sword" in mara.items, list(bram.items)) == (True, ["lamp"])


def test_90_hourglass_gives_a_newcomer_back_what_they_parted_with(scene):
    bearer(scene, GLASS, gear=["sword"])
    use(scene, GLASS)
    hero(scene, "Bram", gear=["lamp", "small-shield", "rope"])
    scene.act("item.move", source="mara", item="sword", to="bram")
    scene.act("item.move", source="bram", item="sword", to="stash")
    scene.act("item.move", source="bram", item="small-shield", to="mara")
    scene.act("item.move", source="bram", item="lamp", to="stash")
    scene.act("item.drop", character="bram", item="rope")
    unmake(scene)
    mara, bram = scene.state.party
    assert sorted(bram.items) == ["lamp", "rope", "small-shield"]
    assert ("sword" in mara.items, "small-shield" in mara.items) == (True, False)
    assert scene.state.stores["stash"].items == scene.state.dropped == {}


def test_90_hourglass_is_turned_before_a_fight_and_holds_one_scene(scene):
    bearer(scene, GLASS)
    scene.act("fight.start")
    assert "not the moment" in refusal(scene, GLASS)
    scene.act("scene.end")
    use(scene, GLASS)
    scene.act("scene.end")
    scene.act("fight.start")
    assert "is over" in str(scene.refused("arcana.hourglass.rewind", character="mara"))
    scene.act("scene.end")
    assert (scene.state.mark, "Unmake the scene" in scene.offers()) == (None, False)


def test_90_hourglass_mark_is_in_no_view_and_opens_without_later_fields(scene):
    seat = scene.join("Ann")
    bearer(scene, GLASS)
    foe(scene, "Lurker", hidden=True)
    use(scene, GLASS)
    scene.act("foe.remove", foe="lurker")
    assert not any("Lurker" in str(plain(scene.view(each).state)) for each in ("gm", seat))
    log = [entry_view(each, seat) for each in scene.log.entries]
    assert "Lurker" not in str(plain([scene.view(seat), log]))
    assert "Unmake the scene" not in scene.offers(seat)
    with scene.arranging() as world:
        del world.mark.world["society"], world.mark.world["characters"]["mara"]["lent"]
    unmake(scene)
    assert one(scene, "lurker").hidden
    assert "Lurker" not in scene.heard(seat)


def test_90_hourglass_spares_what_the_gm_has_prepared_since(scene):
    bearer(scene, GLASS)
    use(scene, GLASS)
    with scene.arranging() as world:
        world.prep.scenes["mill"] = Prepared("mill", "The mill", notes="A trapdoor", played=True)
    unmake(scene)
    assert scene.state.prep.scenes == {"mill": Prepared("mill", "The mill", notes="A trapdoor")}
