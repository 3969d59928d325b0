"""Open questions. The server's dice are scripted, so any roll that is not foreseen fails."""

import pytest

from oddtable.errors import Forbidden, NotNow, NotYours
from oddtable.table import views
from oddtable.table.formats import dump, load, plain
from oddtable.table.records import Table
from oddtable.table.stories import with_the_gm


def shoot(table):
    return table.act("attack", seat=table.ada, character="mara", weapon="bow", target="wolf")


def split_shot(table):
    """Rolls 6 4, and leaves the question of who is hit open."""
    shoot(table)
    card = table.question().id
    table.will_roll(6, 4)
    table.answer(seat=table.ada, split=True)
    return card


def faces(holder):
    return [die.face for throw in holder.throws for die in throw.dice]


def logged_faces(table):
    return [throw.faces for entry in table.log.entries for throw in entry.throws]


def test_answers_and_drafts_stay_sealed_until_all_are_in(table):
    def shown(seat):
        return str(plain([table.view(seat), table.log.entries]))

    asking = {"character": "mara", "others": ["borin", "ilse"], "question": "Why?"}
    table.act("character.question", seat=table.ada, **asking)
    borins, ilses = (each.id for each in table.questions())
    table.act("question.draft", seat=table.bo, question=borins, values={"answer": "Zzyzx"})
    assert [seat for seat in table.table.seats if "Zzyzx" in shown(seat)] == [table.bo]
    table.act("question.answer", seat=table.bo, question=borins)
    table.table = load(dump(table.table), Table)
    table.act("character.edit", character="borin", fatigue=1)
    assert not any("Zzyzx" in shown(seat) for seat in table.table.seats)
    assert isinstance(table.refused("question.answer", seat=table.bo, question=borins), NotNow)
    table.act("question.answer", seat=table.cy, question=ilses, values={"answer": "Gold"})
    for seat in table.table.seats:
        assert "Borin: Zzyzx\nIlse: Gold" in table.heard(seat)


def test_an_edit_before_the_roll_changes_the_pool_and_the_odds(table):
    shoot(table)
    assert table.odds("Outcome")["Critical success"] == "1/36"
    table.act("trait.set", character="mara", trait="aim", level=1)
    assert sum(hand.count for hand in table.question().hands) == 1
    assert table.odds("Outcome")["Failure"] == "1/2"


def test_no_edit_resend_draft_or_restart_changes_dice_that_were_seen(table):
    card = split_shot(table)
    table.act("trait.set", character="mara", trait="aim", level=4)
    table.act("character.edit", character="mara", statuses=["uncertain"], madness=2)
    assert isinstance(table.refused("question.answer", seat=table.ada, question=card), NotNow)
    table.draft(seat=table.ada, **{"success-2": "rat"})
    table.table = load(dump(table.table), Table)
    assert faces(table.question("Who is hit", table.ada)) == [6, 4]
    table.answer(seat=table.ada)
    assert logged_faces(table) == [(6, 4)]
    assert [each.hp for each in table.state.foes.values()] == [18, 18]


def test_seen_dice_outlast_a_stage_that_is_put_first(table):
    split_shot(table)
    table.act("fight.start")  # Mara's turn must now begin before her attack
    assert faces(table.question("Who is hit")) == [6, 4]


def test_seen_dice_go_with_a_character_that_is_handed_over(table):
    split_shot(table)
    table.request("gm", "sheet.hand", {"sheet": "mara", "seat": table.bo})
    table.answer("Who is hit", seat=table.bo)
    assert table.state.foes["wolf"].hp == 16


@pytest.mark.parametrize(("choice", "hp"), [("keep", 16), ("cancel", 20)])
def test_the_gm_keeps_or_cancels_dice_that_a_rule_now_forbids(table, choice, hp):
    split_shot(table)
    table.act("item.edit", character="mara", item="bow", uses=0)
    assert not table.questions(table.ada)
    table.draft("The dice have fallen", choice=choice)
    table.answer("The dice have fallen")
    table.act("question.defaults")
    assert (table.state.foes["wolf"].hp, logged_faces(table)) == (hp, [(6, 4)])
    assert not table.table.pending


def test_fallen_dice_stay_in_sight_while_someone_else_is_asked(table):
    def fallen(seat):
        return [die.face for throw in table.view(seat).fallen for die in throw.dice]

    split_shot(table)
    assert (fallen(table.ada), fallen(table.bo)) == ([], [6, 4])  # Ada's are on her card
    table.act("foe.remove", foe="wolf")
    assert (fallen(table.ada), fallen("gm")) == ([6, 4], [])
    table.answer("The dice have fallen", choice="keep")
    assert fallen(table.ada) == []


def test_a_player_is_told_that_their_request_is_with_the_gm(table):
    table.act("character.edit", character="mara", splinters=1)
    table.act("splinter.sacrifice", seat=table.ada, character="mara", item="bow")
    cues = [with_the_gm(table.table, table.view(seat), []) for seat in (table.ada, table.bo)]
    assert cues == ["plea", ""]


def test_dice_stay_in_the_log_when_their_target_is_gone(table):
    split_shot(table)
    table.act("foe.remove", foe="wolf")
    table.answer("The dice have fallen", choice="keep")
    assert faces(views.entry_view(table.log.entries[-1], table.ada)) == [6, 4]
    assert not table.table.pending


def test_a_half_finished_action_blocks_nobody(table):
    split_shot(table)
    table.act("roll", seat=table.bo, character="borin", trait="will")
    table.roll("5 2", "Borin", seat=table.bo)
    assert table.state.characters["borin"].last.outcome == "partial"
    assert faces(table.question()) == [6, 4]


def test_who_may_answer_draft_and_cancel(table):
    shoot(table)
    card = table.question().id
    for seat, request, more in [
        (table.bo, "question.answer", {}),
        (table.bo, "question.cancel", {}),
        (table.bo, "question.draft", {"values": {"push": True}}),
        (table.ada, "question.draft", {"values": {"help-borin": True}}),
        (table.ada, "question.answer", {"values": {"modifier": 3}}),
    ]:
        assert isinstance(table.refused(request, seat=seat, question=card, **more), NotYours)
    helped = table.draft(seat=table.bo, **{"help-borin": True})
    assert sum(hand.count for hand in helped.hands) == 3
    table.act("question.cancel", seat=table.ada, question=card)
    split_shot(table)
    late = table.refused("question.cancel", seat=table.ada, question=table.question().id)
    assert isinstance(late, NotYours)


def test_a_standing_answer_holds_until_it_is_forgotten(table):
    def rewrite():
        table.act("narrative.award", character="mara")
        table.act("narrative.spend", seat=table.ada, character="mara")
        table.roll("6")
        return len(table.questions())

    assert rewrite() == 1
    table.answer(choice="yes", always=True)
    table.act("standing.clear", seat=table.ada)
    assert rewrite() == 0
    table.act("standing.clear")
    assert rewrite() == 1


def test_the_gm_takes_every_default_as_drafted(table):
    table.act("roll.call", trait="will")
    table.draft("Borin", modifier=-1)
    assert isinstance(table.refused("question.defaults", seat=table.ada), NotYours)
    table.will_roll(4, 2, 5, 2, 3)
    table.act("question.defaults")
    assert logged_faces(table) == [(4, 2), (5,), (2, 3)]


@pytest.mark.parametrize(("choice", "open_cards"), [("keep", 1), ("cancel", 0)])
def test_a_player_pleads_and_the_gm_rules(table, choice, open_cards):
    table.act("trait.set", character="mara", trait="arcana", level=0)
    untrained = {"character": "mara", "trait": "arcana"}
    assert isinstance(table.refused("roll", seat=table.ada, **untrained), Forbidden)
    table.act("roll", seat=table.ada, insist=True, **untrained)
    plea = table.question("Ada asks you to overrule").id
    assert isinstance(table.refused("question.answer", seat=table.ada, question=plea), NotNow)
    table.answer(choice=choice)
    assert len(table.questions(table.ada)) == open_cards


def test_hidden_odds_reach_only_the_gm(table):
    shoot(table)
    assert table.question(seat=table.ada).odds
    table.act("table.odds")
    assert table.question().odds
    assert not table.question(seat=table.ada).odds
