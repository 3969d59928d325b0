"""Homebrew in play, in each game, and who may know of it."""

import pytest

from oddtable.engine.audience import GM
from oddtable.engine.fighting import TACTICS
from oddtable.games import GAME_IDS
from oddtable.games.haunted_matter.forecast.leftovers import unused
from oddtable.table import door
from oddtable.table.formats import dump
from tests.exchange.test_packs import load, own, written
from tests.games.action_points import setting as points
from tests.games.brighter_worlds import setting as bright
from tests.games.guard_and_control import setting as guard
from tests.games.guard_and_control.test_delves import delve, do
from tests.games.haunted_matter import setting as haunted
from tests.games.haunted_matter.spellcraft import cast, caster
from tests.games.haunted_matter.staging import stage
from tests.games.haunted_matter.town import pack, town
from tests.scene import Scene

SKY = '[tables.sky]\nname = "Sky"\ndice = "2d6"\nrows = ["2-6 Hail", "7 Fog", "8-12 Sun"]\n'


def table(game, text):
    scene = Scene(game)
    load(scene, text)
    return scene


def choices(scene, seat, action, name, **given):
    fields = door.form(scene.table, seat, action, given)[1]
    return [option.id for field in fields if field.name == name for option in field.options]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_random_table_is_rolled_openly_or_in_secret(game):
    scene = table(game, SKY)
    ada = scene.join("Ada")
    scene.refused("homebrew.roll", seat=ada, table="sky")
    scene.refused("homebrew.show", seat=ada, kind="tables", ids=["sky"])
    scene.will_roll(3, 3)
    scene.act("homebrew.roll", table="sky", secret=True)
    assert "Sky, 6: Hail" in scene.heard(GM)
    assert "Sky" not in scene.heard(ada) + dump(scene.view(ada))
    scene.act("seat.dice", real=True)
    scene.act("homebrew.roll", table="sky")
    scene.roll("3 4")
    scene.act("homebrew.show", kind="tables", ids=["sky"])
    scene.will_roll(6, 2)
    scene.act("homebrew.roll", seat=ada, table="sky")
    said = ["Sky, 7: Fog", "New among this table's random tables: Sky.", "Sky, 8: Sun"]
    assert scene.heard(ada).splitlines()[-3:] == said


def test_an_item_is_on_a_players_list_only_while_it_is_shown():
    scene = table(
        "action-points", '[items.flail]\nitem = {name = "Eel flail", damage = "d8", price = 7}'
    )
    ada = scene.join("Ada")
    points.hero(scene, holder=ada, coins=10)
    buy = {"creature": "ael", "gear": "flail", "pay": True}
    assert "Eel" not in str(door.form(scene.table, ada, "item.add", {})[1])
    scene.act("homebrew.show", kind="items", ids=["flail"])
    scene.act("item.add", seat=ada, **buy)
    scene.act("homebrew.show", kind="items", ids=["flail"], shown=False)
    assert "Eel" not in str(door.form(scene.table, ada, "item.add", {})[1])
    scene.act("homebrew.remove", kind="items", ids=["flail"])
    assert (points.who(scene).coins, points.who(scene).weapons[0].name) == (3, "Eel flail")


def test_an_action_points_spell_is_given_cast_and_kept_up_to_date():
    spell = '[spells.balm]\nname = "Balm"\ntext = "Mends [sum]."\neffect = "mend"\n'
    scene = table("action-points", spell)
    points.hero(scene, gear=["grimoire"], strength=2, max_strength=12)
    scene.act("spell.give", character="ael", spell="balm", recorded=True)
    load(scene, spell.replace("Mends", "Knits"))
    scene.act("spell.cast", character="ael", spell="grimoire/balm")
    scene.roll("3", "casts")
    while scene.questions():
        scene.answer()
    assert "Knits 3." in scene.heard(GM)
    assert "Ael has Balm" in str(scene.refused("homebrew.remove", kind="spells", ids=["balm"]))
    scene.act("spell.write", name="Hush Now", text="Quiet.")
    assert b"[spells.hush-now]" in written(scene)


def test_a_calling_is_chosen_and_a_spell_is_written_in_and_cast():
    scene = table(
        "brighter-worlds",
        '[callings.reeve]\nname = "Reeve"\narmor = 2\ngear = [{name = "Tally", damage = "d8"}]\n'
        '[callings.alchemist]\nname = "Alchemist"\ncore = "Brews."\n'
        '[spells.nail]\nname = "Nail"\ndamage = "d12"\n',
    )
    ada = scene.join("Ada")
    assert "reeve" not in choices(scene, ada, "character.create", "calling")
    scene.act("homebrew.show", kind="callings", ids=["reeve", "alchemist"])
    assert scene.state.callings["alchemist"].core == "Brews."
    scene.will_roll(*[1] * 6)
    scene.act("character.create", seat=ada, name="Odo", calling="reeve")
    (odo,) = scene.state.characters.values()
    assert (odo.armor, odo.callings, odo.weapons[0].name) == (2, ["reeve"], "Tally")

    bright.hero(scene, grit=3, gear=["grimoire"])
    scene.act("magic.add", character="ada", book="grimoire", magic="nail")
    *_, nail = bright.now(scene).items["grimoire"].magic
    scene.act("magic.cast", character="ada", spell=nail, targets=[bright.foe(scene, grit=12)])
    scene.roll("11", "Ada")
    assert bright.now(scene, "wolf").grit == 1


def test_an_encounter_table_brings_a_foe_of_the_tables_own():
    scene = table("guard-and-control", '[foes.newt.foe]\nname = "Newt"\nguard = 7')
    guard.hero(scene)
    delve(scene)
    scene.act("encounters.set", beasts=["newt"])
    do(scene, "dungeon.turn", 1, 3, 4)
    assert [(e.name, e.guard, e.max_guard) for e in scene.state.foes.values()] == [("Newt", 7, 7)]
    scene.act("homebrew.remove", kind="foes", ids=["newt"])
    assert list(scene.state.campaign.encounters.values()) == [["Newt"]]


def test_an_item_stays_until_it_is_found():
    scene = table("haunted-matter", '[items.bell.item]\nname = "Bell"')
    haunted.hero(scene)
    scene.will_roll(1)
    scene.act("search.start", objects=0)
    scene.act("search.add", name="Sack", gear="bell")
    refusal = scene.refused("homebrew.remove", kind="items", ids=["bell"])
    assert str(refusal) == "Sack in “The room” has Bell, so it must stay."
    (sack,) = scene.state.scenes.search.objects
    scene.act("search.object", character="mara", thing=sack)
    scene.act("homebrew.remove", kind="items", ids=["bell"])
    assert pack(scene) == ["Bell"]


def test_a_haunted_foe_is_summoned_and_prepared():
    newt = '[foes.newt.foe]\nname = "Newt"\nhp = 9\nnotes = "Wet.\\nCold."\ntraits = ["swift"]'
    scene = table("haunted-matter", newt)
    assert choices(scene, GM, "foe.summon", "beast")[0] == "newt"
    scene.act("foe.summon", beast="newt", number=2)
    assert [(e.name, e.max_hp) for e in scene.state.foes.values()] == [("Newt", 9), ("Newt 2", 9)]
    stage(scene)
    scene.act("prep.foe.add", scene="it", beast="newt")
    assert scene.state.prep.scenes["it"].fight.foes[-1].traits == ["swift"]


def test_a_haunted_item_is_bought_and_a_spell_is_cast():
    scene = table(
        "haunted-matter",
        '[items.gaff]\ndoes = "Lands eels"\nitem = {name = "Gaff"}\n'
        '[spells.nail]\nspell = {name = "Nail", complexity = 2}',
    )
    caster(scene)
    town(scene)
    scene.act("market.buy", character="mara", common=["gaff"])
    assert pack(scene) == ["Gaff"]
    assert "Lands eels" in dump(scene.view())
    haunted.foe(scene, hp=40)
    scene.act("fight.start")
    cast(scene, "6 4 2", "nail")
    assert scene.state.foes["wolf"].hp == 40 - 2 * 3


def test_a_haunted_power_has_its_cost_its_limit_and_its_effects():
    scene = table(
        "haunted-matter",
        '[powers.medic]\nname = "Leech"\nkind = "combat"\ncost = 1\nrising = 1\n'
        'once_per = "scene"\ndamage = 2\ninflicts = "slowed"\nheals = 3\ndice = 1\narmor = 2\n',
    )
    haunted.hero(scene, hp=4)
    haunted.foe(scene, hp=20)
    use = {"character": "mara", "power": "own-medic"}
    scene.act("power.set", **use)
    scene.act("homebrew.remove", kind="powers", ids=["medic"])
    assert unused(scene.state, TACTICS["all-out"]) == ["Mara: Leech"]
    scene.act("power.use", **use)
    mara, wolf = scene.state.characters["mara"], scene.state.foes["wolf"]
    assert (mara.fatigue, mara.hp, mara.scene.temporary_armor, mara.powers) == (1, 4 - 1 + 3, 2, [])
    assert ([e.amount for e in mara.scene.next_roll], wolf.hp, [*wolf.conditions]) == (
        [1],
        18,
        ["slowed"],
    )
    assert "once a scene" in str(scene.refused("power.use", **use))
    scene.act("power.use", insist=True, **use)
    assert (scene.state.characters["mara"].fatigue, own(scene, "powers")) == (1 + 2, {})


def test_a_haunted_power_is_learnt_or_chosen_with_its_needs():
    power = (
        '[powers.knots]\nname = "Knots"\nneeds = ["will"]\nneeds_level = 3\none_per_party = true'
    )
    scene = table("haunted-matter", power)
    ada = scene.join("Ada")
    assert "own-knots" not in choices(scene, ada, "character.create", "powers")
    scene.act("homebrew.show", kind="powers", ids=["knots"])
    assert "own-knots" in choices(scene, ada, "character.create", "powers")
    haunted.hero(scene, traits={"will": 3}), haunted.hero(scene, "Bram")
    scene.act("advance.power", character="mara", power="own-knots", insist=True)
    assert scene.state.characters["mara"].growth.inventions["own-knots"].name == "Knots"
    said = str(scene.refused("advance.power", character="bram", power="own-knots"))
    assert "needs level 3 in will" in said
    assert "Only one of the party" in said
