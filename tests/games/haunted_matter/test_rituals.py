import pytest

from oddtable.games.haunted_matter.records.society import Stay
from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.together import each, group, seated
from tests.games.haunted_matter.venturing import FAILURE, FULL, PARTIAL, ask, holdings, mara

OFFERINGS = ["treasure", "component", "resource", "material"]


def in_town(scene, *, gear=OFFERINGS, nights=3, **fields):
    hero(scene, gear=gear, **fields)
    with scene.arranging() as world:
        world.day, world.society.stay = 1 + nights, Stay("Velen")


def perform(scene, aim, faces=FULL, words=None, **args):
    scene.act("move.ritual", character="mara", aim=aim, **args)
    if words is not None:
        scene.answer(words=words)
    scene.roll(faces)


def test_a_ritual_needs_its_offerings_its_downtime_and_its_quiet(scene):
    def refusal(**args):
        return str(scene.refused("move.ritual", character="mara", aim="rite", **args))

    in_town(scene, gear=["component", "resource"])
    assert "lacks a treasure and a material" in refusal()
    in_town(scene, nights=2)
    assert "no downtime action" in refusal()
    in_town(scene, nights=6)
    assert "nobody interferes" in refusal(private=False)
    assert "closely theirs" in refusal(on="someone-of-whom-we-have-nothing")
    perform(scene, "rite")
    assert (mara(scene).items, mara(scene).fatigue) == ({}, 6)
    assert scene.state.society.stay.downtime == {"mara": 1}


@pytest.mark.parametrize(
    ("points", "left", "questions"), [(5, 1, [3]), (3, 3, [])], ids=["paid", "short"]
)
def test_a_partial_works_only_for_four_development_points(scene, points, left, questions):
    in_town(scene, development=points)
    perform(scene, "audience", PARTIAL)
    if questions:
        scene.answer("pay 4 development points")
    assert mara(scene).development == left
    assert [each.questions for each in mara(scene).moves.points.values()] == questions


def test_a_failed_ritual_corrupts(scene):
    in_town(scene)
    scene.will_roll(3)
    perform(scene, "portal", FAILURE)
    assert (len(mara(scene).caster.corruptions), mara(scene).fatigue) == (1, 6)


@pytest.mark.parametrize("passes", [True, False])
def test_adepts_perform_together_and_pass_or_fail_as_one(scene, passes):
    in_town(scene, traits={"religion": 3})
    hero(scene, "Borin", traits={"nature": 3})
    hero(scene, "Cass")
    seat = seated(scene, "mara")
    args = {"seat": seat, "character": "mara", "aim": "past"}
    assert "level 3" in str(scene.refused("move.ritual", others=["borin", "cass"], **args))
    scene.act("move.ritual", others=["borin"], **args)
    scene.answer("Does Borin join")
    scene.refused("group.pick", roll=group(scene).id, character="mara", trait="arcana")
    scene.take("Religion 3", seat=seat)
    scene.act("group.pick", roll=group(scene).id, character="borin", trait="nature")
    scene.roll("5 2 3", "Mara rolls")
    scene.roll("4 2 3" if passes else "3 2 2", "Borin rolls")
    if not passes:
        scene.will_roll(3, 3)
        scene.take("Let it stand")
    assert each(scene, "fatigue") == [6, 6, 0]
    assert [len(caster.corruptions) for caster in each(scene, "caster")] == [not passes] * 2 + [0]
    assert [held.questions for held in mara(scene).moves.points.values()] == [1] * passes
    assert scene.state.society.stay.downtime == {"mara": 1, "borin": 1}


def test_a_summoned_being_makes_up_its_mind_after_four_questions(scene):
    in_town(scene)
    perform(scene, "summoning")
    for _ in range(4):
        assert not scene.questions()
        ask(scene, "ritual")
    scene.answer("What does the being make", choice="hostile")
    assert "hostile towards Mara" in scene.heard("gm")
    scene.refused("move.purchase", character="mara", move="ritual", what="question")


def test_a_curse_stays_until_another_ritual_lifts_it(scene):
    in_town(scene, nights=6)
    perform(scene, "curse", words="His wine turns sour", about="the baron")
    assert holdings(scene) == [("A curse laid by Mara", "His wine turns sour, the baron")]
    hero(scene, gear=OFFERINGS)
    perform(scene, "cleansing")
    scene.answer("What is lifted", choice=next(iter(scene.state.society.assets)))
    assert holdings(scene) == []


def test_a_ritual_dispels_lasting_magic(scene):
    in_town(scene, lasting=[Lasting("move.ritual/hex", "A hex", "ended")])
    perform(scene, "cleansing")
    scene.answer("What is lifted", choice="lasting-0")
    assert not mara(scene).lasting


def test_a_passage_takes_a_token_and_stays_open_for_a_day(scene):
    in_town(scene, gear=[*OFFERINGS, "dream-crystal"])
    scene.act("move.ritual", character="mara", aim="passage")
    scene.answer("What of that realm", choice="dream-crystal")
    scene.roll(FULL)
    assert (mara(scene).items, len(mara(scene).lasting)) == ({}, 1)
    scene.act("rest.morning", fed=True)
    assert not mara(scene).lasting


def test_an_arcana_is_made_only_if_the_gm_agrees(scene):
    in_town(scene)
    seat = seated(scene, "mara")
    for verdict in ("no", "yes"):
        assert len(mara(scene).items) == 4
        scene.act("move.ritual", seat=seat, character="mara", aim="arcana", about="Moth Lamp")
        scene.answer(seat=seat, words="Shows ghosts")
        scene.answer("proposes", choice=verdict)
    scene.roll(FULL)
    (item,) = mara(scene).items.values()
    assert (item.name, item.arcana, item.detail) == ("Moth Lamp", True, "Shows ghosts")


@pytest.mark.parametrize(
    ("aim", "words"),
    [
        ("revelation", None),
        ("finding", None),
        ("destiny", "The vault is open"),
        ("forgetting", "My face"),
    ],
)
def test_rituals_that_act_in_the_story(scene, aim, words):
    in_town(scene)
    perform(scene, aim, words=words)
    if not words:
        scene.answer(answer="Under the mill")
    assert (words or "Under the mill") in scene.heard("anyone")
    assert len(holdings(scene)) == (aim == "destiny")
