"""Moves that earn points and questions."""

import pytest

from oddtable.games.haunted_matter.moves import journey
from oddtable.games.haunted_matter.records.scenes import Search
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.together import party, seated
from tests.games.haunted_matter.venturing import (
    FAILURE,
    FULL,
    PARTIAL,
    ask,
    dice,
    holdings,
    make,
    mara,
    sections,
    spend,
    toll,
)

LEAD = "lead-the-way"


def held(scene, move):
    return mara(scene).moves.points[move]


def buy_all(scene, move):
    while held(scene, move).for_sale:
        scene.act("move.buy", character="mara", move=move)


@pytest.mark.parametrize(
    ("move", "full", "partial"),  # points at once, points after buying, and their fatigue
    [
        ("behind-their-backs", (3, 4, 2), (2, 3, 2)),
        ("recall", (3, 3, 0), (1, 2, 1)),
        ("discover-reality", (3, 3, 0), (1, 2, 1)),
        ("perform", (3, 3, 0), (1, 3, 2)),
        ("foresee-the-future", (3, 3, 0), (1, 2, 1)),
        ("know-how-this-works", (3, 4, 1), (1, 4, 3)),
        (LEAD, (2, 2, 0), (1, 2, 3)),
        ("steer", (3, 4, 1), (2, 3, 1)),
        ("interrogate", (4, 4, 0), (2, 3, 1)),
    ],
)
def test_points_by_outcome(scene, move, full, partial):
    for faces, expected in ((FULL, full), (PARTIAL, partial)):
        hero(scene, gear=["component"])
        scene.act("move.arrive")
        make(scene, move, faces, about=f"subject {faces[0]}")
        at_once = held(scene, move).left
        buy_all(scene, move)
        assert (at_once, held(scene, move).left, mara(scene).fatigue) == expected


def test_questions_are_asked_answered_and_lapse_with_the_scene(scene):
    party(scene, 3)
    seat = seated(scene, "mara")
    make(scene, "discover-reality", FULL, seat=seat, about="the corpse", trait="medicine")
    scene.take("Ask a question", seat=seat)
    scene.answer("What does Mara ask", seat=seat, common="0")
    scene.answer("What took place in this spot?", answer="He was dragged here")
    assert "The GM answers Mara: He was dragged here." in scene.heard(seat)
    assert sections(scene, seat)["I Discover Reality"].status == "2 points"
    make(scene, "discover-reality", FAILURE, who="borin", about="the corpse")
    scene.refused("move.discover-reality", character="cass", about="The corpse")
    scene.act("scene.end")
    assert "I Discover Reality" not in sections(scene, seat)
    scene.act("move.discover-reality", character="cass", about="The corpse")


def test_a_third_who_recalls_must_name_another_subject(scene):
    party(scene, 3)
    for who in ("borin", "cass"):
        assert not sections(scene)["Learn"].rows[1].offers[0].form
        make(scene, "recall", FAILURE, who=who)
    assert sections(scene)["Learn"].rows[1].offers[0].form
    assert scene.refused("move.recall", character="mara").rule == "move.recall"
    make(scene, "recall", FULL, about="the sigil")
    assert held(scene, "recall").left == 3


def test_an_elfs_extra_question_buys_nothing_else(scene):
    hero(scene, race="elf")
    make(scene, "know-how-this-works", PARTIAL)
    assert sections(scene)["I Know How This Works"].status == "1 point and 1 question"
    scene.refused("move.purchase", character="mara", move="know-how-this-works", what="mend")
    ask(scene, "know-how-this-works")
    assert sections(scene)["I Know How This Works"].status == "1 point"
    make(scene, "steer", FULL)
    assert held(scene, "steer").questions == 0


def test_an_idea_of_your_own_takes_a_point_only_if_the_gm_agrees(scene):
    hero(scene)
    seat = seated(scene, "mara")
    make(scene, "recall", FULL)
    for verdict, left in (("no", 3), ("yes", 2)):
        scene.take("An idea of your own", seat=seat)
        scene.answer("An idea", seat=seat, words="I once met its maker")
        scene.answer("proposes", choice=verdict)
        assert held(scene, "recall").left == left


def test_one_answer_of_a_half_broken_captive_may_be_a_secret_lie(scene):
    party(scene, 2)
    seat = seated(scene, "mara")
    make(scene, "interrogate", PARTIAL, about="the cutthroat")
    ask(scene, "interrogate", answer="The baron", lie=True)
    spend(scene, "interrogate", "question")
    scene.answer("What does Mara ask")
    assert [field.name for field in scene.question().fields] == ["answer"]
    assert "the lie" in scene.heard("gm")
    assert "the lie" not in scene.heard(seat)
    scene.refused("move.interrogate", character="borin", about="the cutthroat")


def test_tipping_the_wagon_with_four_aims_takes_a_full_success_and_a_fatigue(scene):
    hero(scene)
    make(scene, "steer", FULL)
    scene.take("Buy a point (1 fatigue)")
    for aim in ("Tip it over", "Onto the enemy", "Nobody is hurt", "It stays whole"):
        scene.take("Achieve one aim")
        scene.answer(words=aim)
    assert toll(scene) == (1, 0, [])
    assert "I Steer" not in sections(scene)


def test_behind_their_backs_a_point_can_be_bought_on_a_failure_and_one_more_is_fatal(scene):
    hero(scene)
    make(scene, "behind-their-backs", FAILURE)
    scene.take("Buy a point (2 fatigue)")
    scene.take("Do one thing unseen")
    scene.answer(words="Pocket the letter")
    scene.take("Go on, and be found out")
    scene.answer("fallout")
    assert "is spotted" in scene.heard("gm")
    assert (toll(scene), mara(scene).moves.points) == ((2, 0, []), {})


def test_behind_their_backs_gives_a_room_search_its_points(scene):
    hero(scene)
    with scene.arranging() as world:
        world.scenes.search = Search("The study", "", "behind-their-backs", {}, ["mara"], ["mara"])
    make(scene, "behind-their-backs", PARTIAL)
    buy_all(scene, "behind-their-backs")
    assert (scene.state.scenes.search.points, held(scene, "behind-their-backs").left) == (3, 0)


@pytest.mark.parametrize(
    ("faces", "risks", "fatigue"),
    [(FULL, ["question"] * 3 + ["order"] * 2, 0), (PARTIAL, ["question", "order", "order"], 3)],
    ids=["full", "partial"],
)
def test_a_disguise_bears_so_much_and_never_starts_afresh(scene, faces, risks, fatigue):
    hero(scene)
    make(scene, "pretend", faces)
    for each in risks:
        spend(scene, "pretend", each)
    scene.act("scene.end")
    scene.refused("move.pretend", character="mara")
    assert "unmasked" not in scene.heard("gm")
    spend(scene, "pretend", "question")
    assert "Mara is unmasked" in scene.heard("gm")
    assert mara(scene).fatigue == fatigue


def test_a_performance_wins_the_audience_and_a_name(scene):
    hero(scene)
    make(scene, "perform", FULL, about="the Boar's Head")
    spend(scene, "perform", "impression")
    scene.refused("move.purchase", character="mara", move="perform", what="shelter")
    spend(scene, "perform", "renown")
    assert holdings(scene) == [("Mara's local renown", "the Boar's Head")]
    scene.act("roll", character="mara", trait="influence")
    scene.draft(**{"edge-0": True})
    assert dice(scene) == 3


def test_building_a_tool_takes_two_points_and_an_hour(scene):
    hero(scene)
    make(scene, "know-how-this-works", FULL)
    spend(scene, "know-how-this-works", "build")
    scene.answer(words="A pulley")
    assert [item.name for item in mara(scene).items.values()] == ["A pulley"]
    assert (held(scene, "know-how-this-works").left, scene.state.hour) == (1, 1)


def test_foresight_takes_an_offering_and_an_hour_and_lasts_the_session(scene):
    hero(scene, gear=["resource"], fatigue=2)
    hero(scene, "Borin", fatigue=2)
    make(scene, "foresee-the-future", FULL)
    assert (mara(scene).last.trait, mara(scene).items) == ("intuition", {})
    scene.take("The others rest")
    assert (scene.state.hour, toll(scene)[0], toll(scene, "borin")[0]) == (1, 2, 1)
    scene.refused("move.foresee-the-future", character="mara")
    scene.act("roll", character="mara", trait="stealth")
    scene.roll("6 2 2", foreseen=True)
    assert held(scene, "foresee-the-future").left == 2
    scene.act("session.end")
    scene.act("session.close")
    assert not mara(scene).moves.points


def test_a_failed_vision_gives_a_splinter(scene):
    hero(scene, gear=["component"])
    make(scene, "foresee-the-future", FAILURE)
    assert (toll(scene), scene.state.hour) == ((0, 1, []), 1)


class Road:
    """As much of a play as a journey's figures need."""

    def __init__(self, scene):
        self.state = scene.state

    def tell(self, *_):
        pass


def test_one_guide_shortens_the_journey_and_hunts(scene):
    party(scene, 2)
    make(scene, LEAD, FULL)
    scene.refused("move.lead-the-way", character="borin")
    spend(scene, LEAD, "hunt")
    scene.refused("move.purchase", character="mara", move=LEAD, what="hunt")
    spend(scene, LEAD, "shortcut")
    road = Road(scene)
    assert [journey.days_on_the_road(road, days) for days in (1, 2, 9)] == [1, 1, 7]
    assert [journey.rations_each(road, days) for days in (7, 8)] == [1, 3]
    scene.take("The trip is over")
    assert journey.rations_each(Road(scene), 7) == 7
    scene.act("move.lead-the-way", character="borin")


def test_two_guides_lead_a_minor_exploration(scene):
    party(scene, 3, fatigue=1)
    make(scene, LEAD, FULL, trip="minor")
    make(scene, LEAD, FULL, who="borin")
    scene.refused("move.lead-the-way", character="cass")
    spend(scene, LEAD, "pathfind", who="borin")
    world = scene.state
    assert [len(journey.guidance(world, each)) for each in world.party] == [1, 0, 1]
    spend(scene, LEAD, "relief")
    scene.answer("Which weary ally", choice="cass")
    spend(scene, LEAD, "forage")
    scene.answer("find", choice="material")
    assert toll(scene, "cass")[0] == 0
    assert [item.name for item in mara(scene).items.values()] == ["Material"]


def test_a_guide_turns_one_status_into_fatigue(scene):
    party(scene, 2)
    make(scene, LEAD, FULL)
    spend(scene, LEAD, "watch")
    road = Road(scene)
    road.why, road.hindsight = road.tell, lambda *_: False
    guide, victim = road.state.party
    assert [journey.spared(road, victim) for _ in range(2)] == [True, False]
    road.hindsight = lambda *_: True
    assert [journey.spared(road, victim) for _ in range(2)] == [True, False]
    assert (guide.fatigue, victim.fatigue) == (2, 4)
