"""The suite that every game passes. A failure's id names the seed that repeats it."""

import os
from collections import Counter
from contextlib import suppress
from copy import copy
from math import sqrt
from random import Random

import msgspec
import pytest

from oddtable.dice.odds import odds
from oddtable.dice.sources import RandomDice
from oddtable.engine.parameters import Scope
from oddtable.errors import Refusal
from oddtable.games import GAME_IDS, game_named
from oddtable.table import door, stages, views
from oddtable.table.formats import dump, load, plain
from oddtable.table.records import Table
from oddtable.table.requests import REQUESTS
from oddtable.table.sitting import Sitting
from oddtable.table.stories import Stories
from tests.games.invariants import check_log, checked_step, suite
from tests.games.random_play import RandomPlay

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "4")))
every_game = pytest.mark.parametrize("game", GAME_IDS)
every_seed = pytest.mark.parametrize("seed", SEEDS)


@every_game
@every_seed
def test_random_play_stays_in_range_cites_real_rules_and_survives_saving(game, seed):
    play, accepted = RandomPlay(game, seed), 0
    for _ in range(250):
        if checked_step(play):
            accepted += 1
            plain(play.view())  # whatever has happened, the table can be shown
    assert accepted > 100
    check_log(play)


@every_game
@every_seed
def test_undo_restores_the_state(game, seed):
    play, undone = RandomPlay(game, seed), 0
    for _ in range(60):
        while play.table.pending:
            play.act("question.defaults")
        before, seq = msgspec.json.encode(play.table.state), play.table.seq
        play.step()
        while play.table.pending:
            play.act("question.defaults")
        changing = [entry.action for entry in play.log.since(seq + 1) if entry.changes]
        in_hindsight = any(entry.undoes for entry in play.log.since(seq + 1))
        if changing and not in_hindsight and play.random.random() < 0.5:
            play.act("log.undo", action=play.log.since(seq + 1)[0].action, insist=True)
            assert msgspec.json.encode(play.table.state) == before
            undone += 1
    assert undone > 5


@every_game
@every_seed
def test_undoing_anything_at_any_time_leaves_a_table_that_plays_on(game, seed):
    play = RandomPlay(game, seed)
    for _ in range(120):
        play.step()
        stories = [each for each in Stories(play.log.entries[-30:]).told_to("gm") if each.may_undo]
        if stories and play.random.random() < 0.15:
            story = play.random.choice(stories)
            request = "log.correct" if story.may_correct else "log.undo"
            try:
                play.act(request, action=story.action, insist=True)
            except Refusal:
                continue
            suite(game).check_ranges(play.state)
    assert any(entry.undoes for entry in play.log.entries)


def received(play, seat):
    """All that a player can fetch."""
    actions = door.open_actions(play.table, seat)
    state, viewer = play.state, views.Viewer(seat)
    forms = [
        each.form({}, Scope(play.table if each.name in REQUESTS else state, viewer))
        for each in actions
    ]
    return plain([play.view(seat), [each.name for each in actions], forms])


def answer_to(play, seat, name, args):
    """The error, or the visible outcome; the first thing told; and all that is told or asked.

    The player goes on to answer what the request asks of them, so that it reaches a result.
    """
    chance = {"dice": RandomDice(play.table.seq), "whims": Random(1)}
    try:
        done = door.act(play.table, play.log, seat, name, args, **chance)
        entries = done.entries
        cards = [each for each in views.open_questions(done.table, seat) if each.asked]
        for card in cards[-1:]:
            answer = {"question": card.id}
            done = door.act(done.table, play.log, seat, "question.answer", answer, **chance)
            entries += done.entries
    except Refusal as refusal:
        return None, str(refusal), None
    seen = [view for entry in entries if (view := views.entry_view(entry, seat))]
    after = views.table_view(done.table, seat)
    first = [[view.lines[:1], view.throws[:1]] for view in seen[:1]]
    told = [[view.lines, view.throws] for view in seen]
    asked = [[each.title, each.fields, each.preview, each.odds] for each in after.questions]
    return plain([after.state, first, [told, asked]])


def under_way(play, seat):
    """A blow that waits on its victim's defence has a visible outcome already: its size."""
    return [each.title for each in play.questions(seat) if each.so_far and not each.hands]


def compare_with_other_secrets(game, seed):
    play, compared = RandomPlay(game, seed), 0
    for _ in range(70):
        seat, name, args, insist = play.choose()
        if seat != "gm" and not any(each.throws for each in play.table.pending.values()):
            twin = copy(play)  # with the same log, to which it adds nothing
            twin.table = load(dump(play.table), Table)
            with twin.arranging() as state:
                suite(game).change_secrets(state, Random(seed))
            sitting = Sitting(twin.table, twin.log, RandomDice(1), Random(1), views.Viewer("gm"))
            stages.refresh(sitting)
            unmoved = twin.table.seq == play.table.seq
            by_twin = received(twin, seat) if unmoved else None
            assert suite(game).MARKER not in str(by_twin)
            if unmoved and under_way(twin, seat) == under_way(play, seat):
                assert by_twin == received(play, seat)
                outcome, first, whole = answer_to(play, seat, name, args)
                twin_outcome, twin_first, twin_whole = answer_to(twin, seat, name, args)
                assert twin_first == first
                if twin_outcome == outcome:
                    assert twin_whole == whole, "a result told more than its visible outcome"
                compared += 1
        with suppress(Refusal):
            play.request(seat, name, args, insist)
    return compared


@every_game
@every_seed
def test_changing_a_secret_changes_nothing_that_a_player_receives(game, seed):
    assert compare_with_other_secrets(game, seed) > 10


def test_the_comparison_notices_a_leak_late_in_a_result(monkeypatch):
    honest = views.entry_view

    def leaky(entry, seat):
        if view := honest(entry, seat):
            view.lines += [line for line in honest(entry, "gm").lines if line.secret]
        return view

    monkeypatch.setattr(views, "entry_view", leaky)
    # It is an attack that has secret lines late in its result.
    monkeypatch.setattr(RandomPlay, "weight", lambda _, name: 1000 if name == "attack" else 1)
    with pytest.raises(AssertionError, match="more than its visible outcome"):
        [compare_with_other_secrets("haunted-matter", seed) for seed in range(12)]


def quick_rolls(game):
    rules = game_named(game)
    return [
        rules.quick_rolls[name].prepare(rules.house_rules(), keys)
        for name, keys in suite(game).QUICK_ROLLS
    ]


@every_game
def test_odds_sum_to_one_and_agree_with_sampled_rolls(game):
    samples, dice = 3000, RandomDice(7)
    for ready in quick_rolls(game):
        exact = dict(ready.odds())
        assert sum(exact.values()) == 1
        seen = Counter(tuple(ready.roll(ready.draw(dice))[0].items()) for _ in range(samples))
        assert seen.keys() <= exact.keys()
        for result, p in exact.items():
            assert (
                abs(seen[result] / samples - p) <= 4.5 * sqrt(p * (1 - p) / samples) + 1 / samples
            )


@every_game
def test_memoised_steps_give_the_same_odds_as_every_branch(game):
    for ready in quick_rolls(game):
        assert dict(odds(ready.cast.read)) == dict(odds(ready.cast.read, memoise=False))


@every_game
def test_every_action_has_help_and_cites_a_real_rule(game):
    rules = game_named(game)
    for action in rules.actions:
        assert action.who == "rules" or action.summary, action.name
        assert not action.rule or action.rule in rules.rules, action.name
