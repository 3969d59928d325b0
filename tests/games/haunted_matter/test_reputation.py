"""Reputation, authority and the people of the world."""

import pytest

from oddtable.games.haunted_matter.tables import LIVES
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.town import assets, pack, reputation, town, treasures


def mara(scene):
    return scene.state.characters["mara"]


def dice(scene, trait="persuasion", **choices):
    """Of a roll, which is then made."""
    scene.act("roll", character="mara", trait=trait)
    return roll(scene, 6, **choices)


def roll(scene, highest, **choices):
    """The open card's dice all show 2, but for the last. Returns how many there were."""
    count = sum(hand.count for hand in scene.draft(**choices).hands)
    scene.roll("2 " * (count - 1) + str(highest))
    return count


def defy(scene, authority, highest, **more):
    scene.act("authority.defy", character="mara", authority=authority, **more)
    return roll(scene, highest)


@pytest.mark.parametrize(("level", "pool"), [(2, 4), (3, 5), (-1, 4), (-2, 3), (-3, 2), (-5, 2)])
def test_reputation_in_social_rolls(scene, level, pool):
    hero(scene, traits={"persuasion": 4})
    town(scene, reputation=level)
    assert (dice(scene), dice(scene, "will")) == (pool, 2)


def test_the_gm_says_whose_opinion_counts(scene):
    town(scene, reputation=3)
    assert dice(scene, **{"reputation-with": "none"}) == 2


def test_deeds_move_reputation_within_its_limits(scene):
    town(scene, reputation=2)
    levels = []
    for deed in ("exceptional", "service", "mission", "failure", "harm", "betrayal"):
        scene.act("reputation.deed", deed=deed)
        levels.append(reputation(scene))
    assert levels == [4, 5, 5, 4, 3, 1]


def test_magic_seen_thrice_costs_a_level_and_a_favor_quiets_the_talk(scene):
    for _ in range(4):
        scene.act("magic.witness")
    assert (reputation(scene), scene.state.witnesses.social_clock) == (-1, 1)
    scene.act("reputation.deed", deed="mission")
    assert (reputation(scene), scene.state.witnesses.social_clock) == (0, 0)


def test_a_global_reputation_counts_where_no_faction_rules(scene):
    with scene.arranging() as world:
        world.house_rules.global_reputation = True
    town(scene)
    scene.act("reputation.deed", deed="betrayal", faction="at-large")
    assert reputation(scene) == 0
    scene.act("faction.enter")
    assert reputation(scene) == -2


@pytest.mark.parametrize(("highest", "level"), [(6, 1), (4, 0), (3, -1)])
def test_a_mixed_outcome(scene, highest, level):
    town(scene)
    scene.act("reputation.mixed", character="mara")
    roll(scene, highest)
    assert reputation(scene) == level


def test_each_boon_comes_once(scene):
    town(scene, reputation=4)
    scene.take("Ask for a local fact")
    scene.answer("tell the party", fact="The mill is haunted")
    scene.take("Ask for a limited favor")
    assert assets(scene) == [("favor", "A limited favor")]
    assert not [label for label in scene.offers() if label.startswith("Ask for")]
    faction = scene.state.society.local
    assert scene.refused("reputation.claim", faction=faction, level=5).rule == "reputation.favors"


def test_only_the_hated_are_hunted_abroad(scene):
    town(scene, reputation=-3)
    faction = scene.state.society.local
    scene.act("reputation.deed", deed="harm")
    assert "banished" in scene.heard("gm")
    scene.act("stay.begin", name="Oakmere")
    assert "banished" not in repr(scene.view().state.scenes)
    scene.act("reputation.deed", deed="harm", faction=faction)
    assert "hunted even abroad" in repr(scene.view().state.scenes)


def test_defying_a_king_hinders_everyone_until_reputation_rises(scene):
    town(scene, reputation=2)
    defy(scene, "dominant", 6, order="Bow")
    assert (reputation(scene), mara(scene).fatigue, dice(scene)) == (0, 1, 1)
    scene.act("reputation.deed", deed="service")
    assert dice(scene) == 2


def test_defying_a_bishop_is_paid_for_even_by_one_who_submits(scene):
    town(scene)
    scene.act("authority.defy", character="mara", authority="privileged", manner="rude")
    assert roll(scene, 3, attitude="friendly", **{"strong-reason": True}) == 4
    assert (reputation(scene), mara(scene).fatigue) == (-1, 1)
    assert "does as ordered" in scene.heard("gm")


def test_a_guard_minds_only_rudeness_and_may_take_a_bribe(scene):
    town(scene, treasures=3)
    defy(scene, "executive", 6)
    assert reputation(scene) == 0
    defy(scene, "executive", 4, manner="rude")
    scene.answer("guard", wants="bribe", bribe=2)
    scene.answer("bribe", choice="yes")
    assert (reputation(scene), mara(scene).fatigue, treasures(scene)) == (-1, 0, 1)


def test_thugs_give_one_more_chance_or_lose_their_nerve(scene):
    town(scene)
    defy(scene, "threatening", 4, manner="open-insult")
    roll(scene, 3)
    assert "has to do as ordered" in scene.heard("gm")
    defy(scene, "threatening", 6)
    assert (reputation(scene), dice(scene), dice(scene, cowed=False)) == (0, 3, 2)


@pytest.mark.parametrize(
    ("ending", "kept", "staying"),
    [("The party beat the guards", ["Sword"], False), ("The guards won", [], True)],
)
def test_an_insult_and_a_fight_with_the_guards(scene, ending, kept, staying):
    hero(scene, gear=["sword"])
    town(scene, reputation=3)
    scene.act("authority.insult", what="Spitting on the altar")
    assert reputation(scene) == 1
    scene.answer("guards", choice="fight")
    scene.take(ending)
    assert (reputation(scene), pack(scene), bool(scene.state.society.stay)) == (-4, kept, staying)


def test_the_wrongly_dressed_are_turned_away(scene):
    hero(scene, gear=["fine-clothing"]), hero(scene, "Bram"), hero(scene, "Odo")
    scene.act("authority.attire", event="The duke's ball", excused=["odo"])
    assert scene.heard("gm").endswith("Mara is let in.\nBram is turned away.\nOdo is let in.")


@pytest.mark.parametrize(
    ("degree", "chance", "short", "enough", "madness"),
    [(1, "1/3", "4", "5", 0), (2, "1/12", "5 5", "5 6", 1), (3, "5/108", "5 5 5", "5 5 6", 1)],
)
def test_natural_authority(scene, degree, chance, short, enough, madness):
    hero(scene)
    for faces, after in ((short, (0, 0)), (enough, (-1, madness))):
        scene.act("authority.natural", character="mara", degree=degree)
        assert scene.odds("Outcome")["Goes on"] == chance
        scene.roll(faces)
        assert (reputation(scene), mara(scene).madness) == after


def test_acting_out_of_character_leaves_a_status_or_madness(scene):
    hero(scene)
    scene.act("authority.out-of-character", character="mara", act="Torture")
    roll(scene, 3)
    scene.take("Mara ignores the result (1 madness)")
    assert (mara(scene).madness, mara(scene).statuses) == (1, [])
    scene.act("authority.out-of-character", character="mara")
    scene.will_roll(2)
    scene.roll("2 6 3")
    assert mara(scene).statuses == ["jittery"]


def test_players_see_an_npc_once_met_and_never_the_goal_or_weakness(scene):
    ada = scene.join("Ada")
    secrets = {"goal": "A storm to cleanse the world", "weakness": "His past"}
    scene.act("npc.add", name="Keledan", role="a hermit", looks="Gaunt and scarred", **secrets)
    assert "Keledan" not in repr(scene.view(ada)) + scene.heard(ada)
    scene.take("Introduce")
    seen = repr(scene.view(ada)) + scene.heard(ada)
    assert "Keledan, a hermit: Gaunt and scarred" in seen
    assert all(each in repr(scene.view()) and each not in seen for each in secrets.values())


def test_an_npc_on_the_fly_and_a_question_for_a_player(scene):
    hero(scene)
    scene.act("npc.add", role="a ferryman")
    scene.act("npc.prompt")
    (npc,) = scene.state.society.npcs.values()
    assert npc.name in LIVES.names["human"]
    assert scene.heard("gm").splitlines()[-1].startswith("Mara: ")
