"""Changing the edition, and the one-page reference under each."""

import pytest

from oddtable.games.haunted_matter import printable
from oddtable.games.haunted_matter.world import HouseRules, World
from oddtable.table.formats import plain
from tests.games.haunted_matter.skirmish import card, one, pool, react, skirmish, strike
from tests.games.invariants import checked_step
from tests.games.random_play import RandomPlay

FULL, SHEET = "full-rules", "cheat-sheet"


def switch(scene, edition, **rules):
    scene.act("house_rules", edition=edition, **rules)
    return scene.state.house_rules.ongoing_damage


def test_a_printed_number_follows_the_edition_and_a_chosen_one_stays(scene):
    assert switch(scene, SHEET, ongoing_damage=2) == 3  # the form sends every field
    assert switch(scene, FULL) == 2
    assert switch(scene, SHEET, ongoing_damage=5) == 5
    assert switch(scene, FULL) == 5


def test_an_open_reaction_is_put_again_under_the_new_edition(scene):
    switch(scene, SHEET)
    skirmish(scene)
    strike(scene, "4 2 3")
    scene.draft("reacts", hard="heavy")
    switch(scene, FULL)
    assert "hard" not in card(scene)
    react(scene)
    assert one(scene).hp == 10 - 2 * 2


def test_a_hard_move_under_way_is_finished(scene):
    switch(scene, SHEET)
    skirmish(scene)
    strike(scene, "4 4 2")
    react(scene, hard="heavy")
    switch(scene, FULL)
    scene.roll("3 2", "avoid")
    assert one(scene).hp == 10 - 2 * 2


@pytest.mark.parametrize(("first", "then"), [(FULL, SHEET), (SHEET, FULL)])
def test_last_turns_maneuver_is_remembered_across_the_change(scene, first, then):
    switch(scene, first, madness_limit=4)
    skirmish(scene)
    scene.act("maneuver", character="mara", maneuver="disarm", target="wolf")
    scene.roll("3 2 2")
    react(scene, action_1="nothing", action_2="nothing")
    switch(scene, then)
    scene.act("maneuver", character="mara", maneuver="disarm", target="wolf")
    assert pool(scene) == 3 - 1


def test_random_play_goes_on_through_changes_of_edition():
    play, accepted = RandomPlay("haunted-matter", 0), 0
    for edition in (SHEET, FULL, SHEET):
        if play.state.house_rules.edition != edition:
            switch(play, edition)
        accepted += sum(bool(checked_step(play)) for _ in range(30))
        plain(play.view())
    assert accepted > 30


def terms(edition):
    sections = printable.sections(World(HouseRules(edition=edition)))
    return {(title, term) for title in sections for term in sections[title]}


def test_the_sheet_rewrites_entries_of_the_reference_and_adds_only_one():
    assert terms(SHEET) ^ terms(FULL) == {("Your turn", "Opportunity attack")}


def test_the_reference_numbers_its_tables_as_the_book_does():
    assert {
        ("Physical statuses (d6)", "5 Shocked"),
        ("Mental statuses (d6)", "1 Sensitive"),
        ("Zones (d12)", "12 Affective"),
    } < terms(FULL)
