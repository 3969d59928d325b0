"""Offers that come after the fact, tried with a made-up effect so that no rule is relied on."""

import pytest

from oddtable.errors import NotNow
from oddtable.games.haunted_matter.amending import regrade
from oddtable.games.haunted_matter.moments import AMENDING, LANDING, effect
from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import card, one, react, skirmish, strike
from tests.scene import Scene

LUCK = effect("roll.luck/on-trial")


@LUCK.on(AMENDING)
def _lift(rolled):
    if rolled.result.failed and rolled.play.hindsight("lift", rolled.character, "Lift it"):
        regrade(rolled, "partial", "Luck", LUCK.rule)


@LUCK.on(LANDING)
def _dodge(harm):
    if harm.play.hindsight("dodge", harm.victim, "Dodge it"):
        harm.amount = 0


@pytest.fixture
def fight():
    scene = Scene("haunted-matter")
    scene.ada, scene.bo = scene.join("Ada"), scene.join("Bo")
    skirmish(scene, hero_has={"holder": scene.ada, "lasting": [Lasting(LUCK.id, "")]})
    return scene


def test_it_runs_the_action_again_with_the_same_dice_and_asks_the_gm_afresh(fight):
    strike(fight, "3 2 2", seat=fight.ada)
    assert "action-2" in card(fight)
    fight.take("Lift it", seat=fight.ada)
    assert one(fight, "wolf").hp == 18
    assert "action-2" not in card(fight)
    assert len(fight.table.pending) == 1


def test_earlier_answers_and_earlier_hindsight_are_kept(fight):
    strike(fight, "3 2 2", seat=fight.ada)
    fight.take("Lift it", seat=fight.ada)
    react(fight)
    assert one(fight).hp == 6
    fight.take("Dodge it", seat=fight.ada)
    assert (one(fight).hp, one(fight, "wolf").hp, fight.table.pending) == (10, 18, {})
    assert not {"Lift it", "Dodge it"} & fight.offers(fight.ada).keys()


def test_only_the_sheets_holder_and_the_gm_may_take_it(fight):
    strike(fight, "3 2 2", seat=fight.ada)
    offer = fight.offers()["Lift it"]
    assert "Lift it" not in fight.offers(fight.bo)
    assert isinstance(fight.refused(offer.action, seat=fight.bo, **offer.args), NotNow)


def test_it_lapses_when_something_else_happens_but_not_for_a_note(fight):
    hero(fight, "Bram")
    strike(fight, "3 2 2", seat=fight.ada)
    offer = fight.offers()["Lift it"]
    fight.act("note.add", text="Ouch")
    assert "Lift it" in fight.offers()
    fight.act("fatigue.add", creature="bram")
    assert "too late" in str(fight.refused(offer.action, **offer.args))


def test_undoing_the_action_withdraws_it(fight):
    strike(fight, "3 2 2", seat=fight.ada)
    fight.act("log.undo", action=fight.offers()["Lift it"].on)
    assert "Lift it" not in fight.offers()


def test_it_is_not_made_once_another_action_builds_on_its_own(fight):
    strike(fight, "4 2 2", seat=fight.ada)
    fight.act("adjust", creature="wolf", number="hp", by=-1)
    react(fight)
    assert (one(fight).hp, one(fight, "wolf").hp) == (6, 17)
    assert "Dodge it" not in fight.offers()
