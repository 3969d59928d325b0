from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet


def test_the_end_gives_points_and_renews_only_what_lasts_a_session(scene):
    used = {"session": {"power.thief": 1}, "long-rest": {"power.actor": 1}}
    hero(scene, used=used, lasting=[Lasting("power.thief", "A charm", "session")])
    hero(scene, "Bram")
    with scene.arranging() as world:
        world.used = used
    scene.act("session.end")
    assert (sheet(scene).development, sheet(scene).lasting) == (2, [])
    assert sheet(scene).used == scene.state.used == {"long-rest": {"power.actor": 1}}
    scene.act("session.end", points=3, absent=["bram"])
    assert (sheet(scene).development, sheet(scene, "bram").development) == (5, 2)


def test_everyone_asks_and_is_asked_and_the_pairs_and_the_scribe_rotate(scene):
    for name in ("Mara", "Bram", "Cato"):
        hero(scene, name)
    asked = []
    for _ in range(4):
        scene.act("session.end", points=0)
        asked.append([each.asks for each in scene.state.session.closing])
    assert asked[:2] == [["bram", "cato", "mara"], ["cato", "mara", "bram"]]
    assert [e.scribe for e in scene.state.session.journal] == ["mara", "bram", "cato", "mara"]


def test_the_round_is_played_and_only_the_scribe_writes_the_dated_journal(scene):
    ada, ben = scene.join("Ada"), scene.join("Ben")
    hero(scene, holder=ada)
    hero(scene, "Bram", holder=ben)
    scene.act("session.end")
    scene.take("Reflect as Mara", seat=ada, feeling="Ashamed", question="Have you a sister?")
    scene.answer("sister", seat=ben, answer="I had")
    scene.take("Reflect as Bram", seat=ben)
    assert "Bram answers: I had." in scene.heard(ada)
    assert "closing" not in [each.id for each in scene.view(ada).state.scenes]
    scene.refused("session.journal", seat=ben, session="1", summary="I won")
    scene.take("Write the journal", seat=ada, summary="- Crossed the marsh\n\nLost the mule")
    journal = next(each for each in scene.view(ben).state.records if each.id == "journal")
    assert journal.lines == ["Session 1, 2026-01-01, by Mara\n• Crossed the marsh\n• Lost the mule"]
