from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from markdown_it import MarkdownIt

from oddtable.dice.sources import RandomDice
from oddtable.engine.audience import GM
from oddtable.games import GAME_IDS, game_named
from oddtable.table import formats
from oddtable.table.journal import markdown
from oddtable.table.journal.evenings import Outline
from oddtable.table.journal.passages import passages
from oddtable.table.journal.recaps import Overtaken, as_draft
from oddtable.table.journal.skimming import skim
from tests.games.haunted_matter.town import town
from tests.scene import Scene

FRIDAY = datetime(2026, 3, 6, 19, tzinfo=UTC)


def skimmed(scene):
    return [skim(formats.dump(entry)) for entry in scene.log.entries]


def evenings(scene, seat=GM):
    outline = Outline(game_named(scene.table.game).highlights)
    outline.read_on(skimmed(scene))
    return outline.evenings(seat)


def note(scene, hours, **args):
    number = scene.act("note.add", text="Words", **args)
    scene.log.entries[-1].at = (FRIDAY + timedelta(hours=hours)).isoformat()
    return number


def party(game):
    """Mara alone. She comes by an action, since the journal knows only the log."""
    scene = Scene(game, RandomDice(1))
    scene.act("character.random")
    settle(scene)
    (id,) = scene.state.characters
    scene.act("character.describe", character=id, name="Mara")
    return scene, id


def settle(scene):
    while scene.questions():
        scene.answer()


def write_foe(scene, name, hidden=False):
    scene.act("foe.write", name=name, hidden=hidden)
    return list(scene.state.foes)[-1]


def test_only_a_long_gap_starts_a_new_evening():
    scene = Scene("action-points")
    for hours in (0, 4, 8.99, 13.99, 168):
        note(scene, hours)
    found = evenings(scene)
    assert [[mark.seq for mark in each.marks] for each in found] == [[1, 2, 3], [4], [5]]
    assert markdown.when(found[0], UTC) == "Friday 6 March 2026, 19:00–03:59"
    assert markdown.when(found[2], UTC) == "Friday 13 March 2026, 19:00"
    assert markdown.day(found[0].began, ZoneInfo("Asia/Tokyo")) == "Saturday 7 March 2026"


def test_secrets_neither_join_nor_stretch_nor_number_a_players_evenings():
    scene = Scene("action-points")
    for hours, secret in ((-48, True), (-1, True), (0, False), (4, True), (8, False)):
        note(scene, hours, secret=secret)

    def outline(seat):
        return [(each.id, each.title, len(each.marks)) for each in evenings(scene, seat)]

    assert outline(GM) == [(1, "Between evenings", 1), (3, "Evening 1", 3), (5, "Evening 2", 1)]
    assert outline("seat-9") == [(3, "Evening 1", 1), (5, "Evening 2", 1)]
    assert evenings(scene, "seat-9")[0].ended == FRIDAY


def test_a_recap_leaves_out_what_is_hidden_or_undone():
    scene, mara = party("guard-and-control")
    wolf, other = write_foe(scene, "Wolf 1"), write_foe(scene, "Wolf 2")
    lurker = write_foe(scene, "Lurker", hidden=True)
    scene.act("fight.start")
    scene.act("creature.edit", creature=lurker, state="dead")
    scene.act("damage", creature=wolf, amount="18", ability="strength")
    slip = scene.act("damage", creature=other, amount="18", ability="strength")
    scene.act("log.undo", action=slip, insist=True)
    scene.act("fight.end")
    scene.act("item.make", creature=mara, name="Bell", size="petty")
    scene.act("item.make", creature=other, name="Bite", size="petty")
    for by in (50, -10):
        scene.act("adjust", creature=mara, number="coins", by=by)
    scene.act("creature.edit", creature=mara, coins=scene.state.characters[mara].coins + 100)
    scene.act("burden.add", character=mara, name="Split knee")
    scene.act("growth.change", character=mara, cause="Gills")
    scene.act("note.add", text="Mara gains a crown. Mara dies.")
    scene.act("damage", creature=mara, amount="18", ability="strength")
    assert evenings(scene)[0].made == {
        "Fights": ["Against Wolf ×2, for 1 round. Felled: Wolf 1."],
        "Deaths": ["Mara dies."],
        "Scars": ["Mara is wounded: Split knee."],
        "Loot": ["Mara gains Bell.", "Mara gains 140 coins."],
        "Growth": ["Mara is changed: Gills"],
    }


@pytest.mark.parametrize(
    ("game", "kind", "state"),
    [
        ("haunted-matter", "character", "dying"),
        ("action-points", "creature", "critical"),
        ("brighter-worlds", "creature", "incapacitated"),
        ("guard-and-control", "creature", "critical"),
    ],
)
def test_a_character_who_goes_down_and_lives_is_retold(game, kind, state):
    scene, mara = party(game)
    for each in (state, "stable"):
        scene.act(f"{kind}.edit", **{kind: mara}, state=each)
    assert evenings(scene)[0].made == {"Fights": ["Mara goes down."]}


def test_a_foe_falls_once_and_what_is_taken_from_it_is_loot():
    scene, mara = party("brighter-worlds")
    scene.act("foe.summon", beast="hedge-bandit")
    (bandit,) = scene.state.foes.values()
    scene.act("fight.start")
    scene.act("creature.edit", creature=bandit.id, state="incapacitated")
    scene.act("item.move", source=bandit.id, item=next(iter(bandit.items)), to=mara, insist=True)
    scene.act("fight.end")
    scene.act("rest.day")
    made = evenings(scene)[0].made
    assert (len(made["Fights"]), made["Loot"]) == (1, ["Mara takes Billhook."])


def test_every_level_of_an_evening_is_retold():
    scene, _ = party("guard-and-control")
    scene.act("character.random")
    scene.act("house_rules", xp_method="questions")
    for _ in range(2):
        scene.act("xp.questions", yes=list("123456"))
    mara, other = (f"{each.name} reaches level 2." for each in scene.state.party)
    assert set(evenings(scene)[0].made["Growth"]) == {mara, other}


def test_haunted_matter_retells_scars_milestones_and_gear():
    scene, mara = party("haunted-matter")
    scene.act("scar.add", character=mara, number=1)
    scene.act("advance.milestone", reason="The cult is broken")
    for _ in range(2):
        scene.act("item.make", character=mara, name="Pearl", size="tiny")
    assert evenings(scene)[0].made == {
        "Scars": ["Mara is scarred: brittle bones (attacks deal 1 less)."],
        "Loot": ["Mara gains Pearl (×2)."],
        "Deeds": ["A milestone is reached: The cult is broken."],
    }


def test_haunted_matter_retells_finds_and_the_market():
    scene, mara = party("haunted-matter")
    with scene.arranging() as world:
        world.characters[mara].items = {}
    scene.act("search.start", objects=0)
    scene.act("search.add", name="Sack", treasures=2)
    (sack,) = scene.state.scenes.search.objects
    scene.act("search.object", character=mara, thing=sack)
    scene.act("pressure.start", name="The trail")
    scene.act("pressure.tempt", treasures=1)
    scene.act("pressure.decide", character=mara)
    town(scene, treasures=3)
    scene.act("market.buy", character=mara, rations=1)
    scene.act("market.trade", character=mara, good="energy-orb")
    assert evenings(scene)[0].made["Loot"] == [
        "Mara finds: Treasure (×3).",
        "Mara buys 1 ration.",
        "Mara buys Energy orb for 2 treasures.",
    ]


def test_brighter_worlds_retells_deeds_and_what_they_buy():
    scene, mara = party("brighter-worlds")
    grit = scene.state.characters[mara].max_grit
    scene.act("eulogy.add", characters=[mara], deed="Stole a bell", vote=False)
    scene.act("growth.grit", character=mara, insist=True)
    assert evenings(scene)[0].made == {
        "Deeds": ["Mara: Stole a bell"],
        "Growth": [f"Mara spends 1 XP: maximum Grit {grit + 1}."],
    }


def test_action_points_retells_a_scar_once():
    scene, mara = party("action-points")
    with scene.arranging() as world:
        world.characters[mara].hp, world.characters[mara].items = 1, {}
    scene.act("damage", creature=mara, amount=1, to="hit-protection")
    settle(scene)
    (scar,) = evenings(scene)[0].made["Scars"]
    assert scar.startswith("Mara is scarred: Lasting Scar")


@pytest.mark.parametrize("game", GAME_IDS)
def test_highlights_name_real_actions_and_rules(game):
    game = game_named(game)
    families = {id[: id.find(".") + 1] for id in game.rules}
    for each in game.highlights.each:
        assert [name for name in each.actions if name not in game.actions] == []
        assert {*each.rules, *each.unless} <= families | game.rules.keys()


def test_a_recap_is_never_overwritten_unseen_and_can_be_undone():
    scene = Scene("action-points")
    ada, bo = scene.join("Ada"), scene.join("Bo")
    evening, seen = evenings(scene)[0].id, scene.table.seq

    def save(seat, text, seen):
        return scene.act("journal.recap", seat=seat, evening=evening, seen=seen, text=text)

    first = save(ada, "We won.", seen)
    with pytest.raises(Overtaken, match="Ada saved this recap"):
        save(bo, "We lost.", seen)
    second = save(bo, "We drew.", first)
    scene.log.entries[-1].at = "2099-01-01T00:00:00+00:00"  # writing it is no evening of play
    assert [each.written[:2] for each in evenings(scene, ada)] == [("We drew.", "Bo")]
    scene.act("log.undo", action=second)
    assert evenings(scene)[0].written.text == "We won."
    save(ada, "", first)
    assert evenings(scene)[0].written is None


def test_a_draft_leaves_room_to_write():
    draft = as_draft({"Deaths": ["Bo dies."], "Loot": ["x" * 97] * 500})
    assert draft.startswith("Deaths\n• Bo dies.\n\nLoot\n")
    assert draft.endswith("• And 463 more.")  # 37 lines of 100 fit half of 7,500


def test_peoples_words_stay_text_in_markdown():
    lines = [
        "# *a* _b_ `c` ~~d~~ <script>e</script> [f](javascript:g) ![h](i) &amp; \\",
        "===",
        "- j",
        "12) k",
        "> l | m",
        ":-- | --",
        "```",
        "---",
        "[n]: http://o.test www.p.test",
    ]
    scene = Scene("action-points")
    ada = scene.join("**Ada**")
    scene.act("note.add", seat=ada, text="\n    ".join(lines))
    scene.act("journal.recap", seat=ada, evening=1, seen=2, text="\n\n".join(lines))
    text = markdown.heading("<b> #", "Action Points", UTC) + markdown.chapter(
        evenings(scene)[0], passages(skimmed(scene)[1:2], ada), UTC
    )
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    inline = [child for token in tokens for child in token.children or ()]
    assert [each.tag for each in tokens if each.nesting == 1 and each.tag != "p"] == [
        *("h1", "h2", "h3", "ul", "li")
    ]
    ours = [each.tag for each in inline if each.type != "text" and each.nesting >= 0]
    assert ours == ["em", "strong", *["br"] * 8]
    words = [each.content for each in inline]
    assert words[0] == "<b> #"
    assert words[3:12] == lines
    assert words[-17::2] == [f" **Ada**: {lines[0]}", *lines[1:]]
