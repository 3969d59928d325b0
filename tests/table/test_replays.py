"""What an action keeps when it is run again: its dice, its forks, its ids and its rights."""

import pytest

from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.calls import called_roll
from oddtable.games.haunted_matter.moments import AMENDING, TURN_START, effect
from oddtable.games.haunted_matter.world import Lasting
from oddtable.table import formats
from oddtable.table.records import Entry, Table
from oddtable.table.stories import Stories
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one, react, skirmish, strike
from tests.scene import Scene

SUPPORT = "Bram makes it a partial success (1 fatigue)"
JINX, OMEN, KEEPSAKE, TABOO, WHIM = (
    effect(f"roll.luck/{name}") for name in ("jinx", "omen", "keepsake", "taboo", "whim")
)


@JINX.on(AMENDING)
def _fork_a_die(rolled):
    rolled.play.fork(land_status, rolled.character, "physical")


@OMEN.on(TURN_START)
def _fork_a_roll(now):
    now.play.fork(called_roll, now.play.state.characters["bram"], "will", "", "roll.call", [])


@KEEPSAKE.on(AMENDING)
def _make_something(rolled):
    rolled.character.life.traumas = rolled.play.new_id("keepsake")


@WHIM.on(TURN_START)
def _offer_early(now):
    now.play.hindsight("whim", now.play.state.characters["mara"], "Think again")


@TABOO.on(AMENDING)
def _tempt(rolled):
    if rolled.play.hindsight("taboo", rolled.character, "Break the taboo"):
        rolled.play.forbid("That is taboo.")


@pytest.fixture
def scene():
    scene = Scene("haunted-matter")
    scene.ada, scene.bo = scene.join("Ada"), scene.join("Bo")
    return scene


@pytest.fixture
def fight(scene):
    hero(scene, "Bram", powers=["supportive"], holder=scene.bo, gear=["sword"])
    skirmish(scene, hero_has={"holder": scene.ada})
    return scene


def restart(scene):
    scene.table = formats.load(formats.dump(scene.table), Table)
    scene.log.entries = [formats.load(formats.dump(each), Entry) for each in scene.log.entries]


def put_under(scene, made_up):
    with scene.arranging() as world:
        world.characters["mara"].lasting.append(Lasting(made_up.id, ""))


def stories(scene, seat):
    return list(Stories(scene.log.entries).told_to(seat))


@pytest.mark.parametrize("real_dice", [False, True])
def test_the_dice_of_a_fork_are_not_rolled_again(fight, real_dice):
    put_under(fight, JINX)
    fight.act("seat.dice", seat=fight.ada, real=real_dice)
    fight.will_roll(*[] if real_dice else [5])
    strike(fight, "3 2 2", seat=fight.ada)
    if real_dice:
        fight.roll("5", "status", seat=fight.ada)
    restart(fight)
    fight.take(SUPPORT, seat=fight.bo)
    assert (one(fight).statuses, one(fight, "wolf").hp) == (["shocked"], 18)


def test_nor_are_they_for_a_correction_or_a_chip_after_it(fight):
    put_under(fight, JINX)
    fight.will_roll(5)
    strike(fight, "3 2 2", seat=fight.ada)
    fight.act("log.correct", action=fight.offers()[SUPPORT].on)
    fight.answer("attacks")
    assert (one(fight).statuses, one(fight, "wolf").hp) == (["shocked"], 20)
    fight.take(SUPPORT, seat=fight.bo)
    assert (one(fight).statuses, one(fight, "wolf").hp) == (["shocked"], 18)


def test_a_fork_that_was_settled_before_the_offer_is_not_asked_again(fight):
    put_under(fight, OMEN)
    fight.act("attack", seat=fight.ada, character="mara", weapon="sword", target="wolf")
    fight.roll("6 5", "Bram", seat=fight.bo)
    fight.roll("3 2 2", "attacks", seat=fight.ada)
    fight.take(SUPPORT, seat=fight.bo)
    assert [each.title[:11] for each in fight.questions()] == ["Wolf reacts"]
    assert one(fight, "bram").last.main == 6
    assert [each.entries[0].by for each in stories(fight, fight.ada)[:2]] == ["Ada", "Bo"]


def test_dice_that_one_chip_has_yet_to_use_survive_another(scene):
    skirmish(scene, hero_has={"hp": 1, "powers": ["immortal"]})
    hero(scene, "Bram", powers=["supportive"])
    strike(scene, "3 2 2")
    react(scene, target="mara")
    scene.roll("5 2 1", "critical")
    scene.take(SUPPORT)
    scene.act("log.correct", action=scene.question("reacts").action)
    scene.answer("attacks")
    react(scene, target="mara")
    assert scene.question("critical").kept == (5, 2, 1)


def test_a_card_that_came_before_the_turn_began_is_not_put_again(fight):
    fight.act("move.perform", seat=fight.ada, character="mara")
    fight.roll("3 2", "Perform", seat=fight.ada, action=True)
    fight.take(SUPPORT, seat=fight.bo)
    assert (one(fight).last.outcome, one(fight, "bram").fatigue) == ("partial", 1)


def test_a_player_cannot_cancel_it_to_be_rid_of_the_dice(fight):
    put_under(fight, WHIM)
    strike(fight, "3 2 2", seat=fight.ada)
    fight.take("Think again", seat=fight.ada)
    card = fight.question("attacks")
    assert card.kept == (3, 2, 2)
    assert "Only the GM" in str(fight.refused("question.cancel", seat=fight.ada, question=card.id))


def test_what_it_made_keeps_its_id(fight):
    put_under(fight, KEEPSAKE)
    strike(fight, "3 2 2", seat=fight.ada)
    made = one(fight).life.traumas
    fight.take(SUPPORT, seat=fight.bo)
    assert one(fight).life.traumas == made != ""


def test_a_chip_is_taken_and_paid_for_once(fight):
    strike(fight, "3 2 2", seat=fight.ada)
    offer = fight.offers()[SUPPORT]
    fight.take(SUPPORT, seat=fight.bo)
    for seat in (fight.bo, "gm"):
        assert isinstance(fight.refused(offer.action, seat=seat, **offer.args), NotNow)
    assert one(fight, "bram").fatigue == 1


def test_the_log_tells_it_once_and_undoing_it_goes_back_to_before_the_roll(fight):
    before = fight.table.state
    strike(fight, "3 2 2", seat=fight.ada)
    fight.take(SUPPORT, seat=fight.bo)
    retold, wait, *older = stories(fight, fight.ada)
    assert (retold.entries[0].by, wait.entries[0].by) == ("Ada", "Bo")
    assert wait.entries[0].lines[0].text == f"Wait! {SUPPORT}."
    assert older[0].entries[0].name == "fight.start"
    fight.act("log.undo", action=retold.action)
    assert (fight.table.state, fight.table.pending) == (before, {})


def test_it_has_the_gms_leave_only_if_its_first_run_had(fight):
    fight.act("turn.end", character="bram")
    strike_out_of_turn = {"character": "bram", "weapon": "sword", "target": "wolf"}
    with fight.arranging() as world:
        world.characters["mara"].powers = world.characters["bram"].powers
    fight.act("attack", seat=fight.bo, insist=True, **strike_out_of_turn)
    fight.answer("overrule", choice="keep")
    fight.roll("3 2", "attacks", seat=fight.bo)
    fight.take(SUPPORT.replace("Bram", "Mara"), seat=fight.ada)
    assert one(fight, "wolf").hp == 18


def test_it_gains_no_leave_to_break_a_rule(fight):
    put_under(fight, TABOO)
    strike(fight, "3 2 2", seat=fight.ada)
    offer = fight.offers()["Break the taboo"]
    assert str(fight.refused(offer.action, seat=fight.ada, **offer.args)) == "That is taboo."


def test_an_undo_runs_nothing_more_of_a_half_finished_action(scene):
    skirmish(scene, hero_has={"hp": 1, "powers": ["immortal"]})
    scene.act("seat.dice", real=True)
    strike(scene, "4 2 2")
    react(scene)
    scene.roll("5 2 1", "critical")
    scene.take("Mara rerolls a die (1 fatigue)")
    seq = scene.table.seq
    scene.act("log.undo", action=scene.question("rerolls").action)
    assert [each.name for each in scene.log.since(seq + 1)][1:] == ["log.undo"]
    assert scene.table.pending == {}
