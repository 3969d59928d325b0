import json

import pytest

from oddtable.errors import Forbidden, NotNow, NotYours
from oddtable.games import game_named
from oddtable.table.changes import changes_between, take_back
from oddtable.table.door import correction_form
from oddtable.table.formats import plain
from tests.scene import Scene


def shoot(table, faces):
    action = table.act("attack", character="mara", weapon="bow", target="wolf")
    table.roll(faces)
    return action


def hp(table):
    return [each.hp for each in table.state.foes.values()]


def test_undo_covers_every_stage_and_the_next_roll_is_fresh(table):
    table.act("foe.remove", foe="rat")
    table.act("fight.start")
    before = json.dumps(table.table.state)
    action = shoot(table, "6 2")
    table.act("question.defaults")
    assert len([entry for entry in table.log.action(action) if entry.changes]) > 2
    assert isinstance(table.refused("log.undo", seat=table.ada, action=action), NotYours)
    table.act("log.undo", action=action)
    assert (json.dumps(table.table.state), table.table.pending) == (before, {})
    assert isinstance(table.refused("log.undo", action=action), NotNow)
    table.act("attack", character="mara", weapon="bow", target="wolf")
    table.will_roll(3, 2)
    table.answer()
    assert (table.dice.faces, hp(table)) == ([], [20])


def test_undo_covers_caused_actions(table):
    before = plain(table.table.state)
    action = table.act("roll.call", trait="will")
    table.roll("1 1", "Borin")
    table.act("log.undo", action=action)
    assert (table.table.state, table.table.pending) == (before, {})


def test_later_changes_to_the_same_things_are_listed(table):
    action = shoot(table, "6 2")
    table.act("adjust", creature="wolf", number="hp", by=-3)
    table.act("adjust", creature="rat", number="hp", by=-1)
    refusal = table.refused("log.undo", action=action)
    assert isinstance(refusal, Forbidden)
    assert str(refusal).endswith("too: Wolf's HP: 18 → 15")
    table.act("log.undo", action=action, insist=True)
    assert hp(table) == [20, 19]


@pytest.mark.parametrize("keys", ["bd", "xac", "dcba", "bcda", ""])
def test_the_order_of_keys_is_restored(keys):
    before, after = {"in": dict.fromkeys("abcd")}, {"in": dict.fromkeys(keys)}
    take_back(after, list(changes_between(before, after)))
    assert json.dumps(after) == json.dumps(before)


def test_correct_keeps_the_faces_for_another_target(table):
    table.act("log.correct", action=shoot(table, "6 4"), args={"target": "rat"})
    table.answer()
    assert hp(table) == [20, 16]


def test_the_form_for_a_correction_still_offers_the_foe_that_fell(table):
    table.act("foe.edit", foe="wolf", hp=1)
    action = shoot(table, "6 4")
    assert table.state.foes["wolf"].state == "dead"
    _, fields = correction_form(table.table, table.log, action, {})
    assert next(field.value for field in fields if field.name == "target") == "wolf"


def test_correct_keeps_both_throws_of_a_stage_that_ran_twice(table):
    # Enduring and failing beside a powerful foe rolls one status for each.
    table.act("foe.remove", foe="rat")
    table.act("foe.edit", foe="wolf", tier="powerful", damage=0)
    table.act("condition.add", creature="mara", condition="bleeding")
    table.act("fight.start")
    action = table.act("attack", character="mara", weapon="unarmed", target="wolf")
    table.roll("3", endure=True)
    table.will_roll(3, 5)
    table.answer("reacts")
    table.act("log.correct", action=action)
    table.answer("attacks")
    table.answer("reacts")
    assert table.state.characters["mara"].statuses == ["mauled", "shocked"]


@pytest.mark.parametrize(("modifier", "added", "faces"), [(1, [5], (6, 4, 5)), (-1, [], (6,))])
def test_correct_rolls_only_the_dice_that_it_adds(table, modifier, added, faces):
    table.act("log.correct", action=shoot(table, "6 4"))
    table.will_roll(*added)
    table.answer(modifier=modifier)
    assert [throw.faces for entry in table.log.entries for throw in entry.throws][-1] == faces


@pytest.mark.parametrize(
    ("name", "args"), [("note.add", {"text": "Zzyzx"}), ("dice.roll", {"notation": "d1 Zzyzx"})]
)
def test_a_secret_and_its_undoing_reach_only_the_writer_and_the_gm(table, name, args):
    table.will_roll(1)
    table.act("log.undo", action=table.act(name, seat=table.ada, secret=True, **args))
    heard = [table.heard(seat).count("Zzyzx") for seat in ("gm", table.ada, table.bo)]
    assert heard == [2, 2, 0]


def test_a_correction_is_worded_by_the_choices_that_it_keeps():
    table = Scene("action-points")
    table.act(game_named("action-points").demo)
    actor = next(
        each for each in table.view().state.characters + table.view().state.foes if each.due
    )
    action = table.act("act", creature=actor.id, attribute="strength")
    table.roll("10", ap=2)
    table.act("log.correct", action=action)
    assert [line.text for line in table.question().so_far if "spends" in line.text] == [
        f"{actor.name} spends 2 AP, and has {actor.numbers.ap - 2} left"
    ]
