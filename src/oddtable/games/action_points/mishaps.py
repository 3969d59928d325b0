"""What mishaps do at once, and go on doing. Those of a Grimoire or a twin are in `bonds`."""

from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, Option
from oddtable.engine.questions import Ask
from oddtable.games.action_points.body import kill, settle, tire
from oddtable.games.action_points.bonds import BOLT
from oddtable.games.action_points.marks import (
    ATTACKED,
    EFFECTS,
    HEALED,
    SETTLED,
    SPELL_CAST,
    TRAITS,
    Bearer,
    bars,
    befall,
    entry,
)
from oddtable.games.action_points.picks import Anyone, stage
from oddtable.games.action_points.scars import describe
from oddtable.games.action_points.world import Playing, Spell
from oddtable.games.cairn_family.records import DAY, HOUR
from oddtable.games.cairn_family.time import deprive, relieve


@stage("mishap.take", certain=True)
def take_mishap(play: Playing, creature: Anyone, number: int, fatigue: int = 0) -> None:
    if creature.state != "dead":
        befall(play, creature, "mishap", number, fatigue)
        settle(play, creature)


def _for_hours(it: Bearer, sides: int) -> None:
    hours = it.roll(1, sides, "how many hours")
    it.tell(f"bears it for {hours} h.")
    it.mark(until=it.play.state.time + hours * HOUR)


def _told(it: Bearer, prompt: str, usual: str, *, lasting: bool = True) -> None:
    text = describe(it, prompt, usual)
    it.play.tell(f"{it.title}: {text}", it.rule)
    if lasting:
        it.mark(text, remedy="none")


def _do_without(it: Bearer, *needs: str) -> None:
    for need in needs:
        relieve(it.play, it.creature, need, it.rule)


@entry("mishap.02-silenced")
def silenced(it: Bearer) -> None:
    _for_hours(it, 6)


@entry("mishap.03-draining")
def draining(it: Bearer) -> None:
    it.mark(until=it.play.state.time + DAY)


@entry("mishap.04-chain-reaction")
def chain_reaction(it: Bearer) -> None:
    _told(it, "What it sets off", "the spell leaps to whatever is nearest", lasting=False)
    tire(it.play, it.creature, 1, it.rule)


@entry("mishap.05-reversed")
def reversed_spell(it: Bearer) -> None:
    _told(it, "What it does instead", "the spell does its opposite", lasting=False)
    tire(it.play, it.creature, 1, it.rule)


@entry("mishap.06-combust")
def combust(it: Bearer) -> None:
    who = it.creature
    bound = {mark.item for mark in who.marks if not mark.healed}
    loose = [each for each in who.items.values() if each.id not in bound and each.name != BOLT.name]
    usual = [item.id for item in loose if not item.metal and item.kind != "grimoire"]
    among = tuple(Option(item.id, item.name) for item in loose)
    field = Field("items", "Burns", "many", usual, options=among)
    ask = Ask("combust", None, f"{it.title}: {who.name}", (field,), it.rule)
    ids = it.play.ask(ask)["items"] if loose else []
    burnt = [item for item in loose if item.id in ids]
    for item in burnt:
        del who.items[item.id]
    it.tell(f"loses {listed([item.name for item in burnt]) or 'nothing'} to the flames.")
    it.mark("shrugs off bursts of fire")


@entry("mishap.07-deprived")
def hollowed(it: Bearer) -> None:
    it.mark("until a night's rest", remedy="night")
    deprive(it.play, it.creature, it.title, it.rule)


@entry("mishap.08-will-drain")
def will_drain(it: Bearer) -> None:
    it.mark(until=it.play.state.time + DAY)


@entry("mishap.09-purple")
def purple(it: Bearer) -> None:
    it.mark("unseen by moonlight; eyes shine at night")


@entry("mishap.10-insubstantial")
def insubstantial(it: Bearer) -> None:
    _for_hours(it, 4)


@entry("mishap.11-arcane-burns")
def arcane_burns(it: Bearer) -> None:
    it.lose("willpower", it.roll(1, 4, "WIL lost"))
    it.mark("a free Magic Die")


@entry("mishap.12-backfire")
def backfire(it: Bearer) -> None:
    it.creature.lost_slots = min(it.creature.lost_slots + 1, it.play.state.house_rules.slots)
    it.mark("+1 Armor")


@entry("mishap.14-tumors")
def tumors(it: Bearer) -> None:
    who = it.creature
    if grown := min(it.fatigue, who.fatigue):
        who.fatigue, who.tumors = who.fatigue - grown, who.tumors + grown
        it.tell(f"has tumors in place of {grown} Fatigue.")
        it.mark("until a specialist removes them", remedy="aid")
    else:
        it.mark("deprived until a night's rest", "/hollow", remedy="night")
        deprive(it.play, who, it.title, it.rule)


@entry("mishap.16-plant-fused")
def plant_fused(it: Bearer) -> None:
    lost = it.roll(1, 4, "STR lost")
    it.lose("strength", lost)
    it.set_maximum("strength", it.creature.max_strength - lost)
    it.mark("+1 Armor; fears fire; feeds on sunlight")
    _do_without(it, "food")


@entry("mishap.17-unnatural")
def unnatural(it: Bearer) -> None:
    _told(it, "What they become", "a shape that the eye slides off")


@entry("mishap.19-wings")
def wings(it: Bearer) -> None:
    it.grow("dexterity", 4, current_too=True)
    it.mark("flies; 5 slots; wears no armor")


@entry("mishap.20-limb-swap")
def limb_swap(it: Bearer) -> None:
    _told(it, "The limb, and what it does", "a jointed arm of black glass, strong and brittle")


@entry("mishap.21-deity")
def deity(it: Bearer) -> None:
    _told(it, "Which deity", "the Keeper of Unpaid Debts")


@entry("mishap.22-vessel")
def vessel(it: Bearer) -> None:
    it.mark("casting costs STR; smells magic")
    _do_without(it, "food", "water", "air", "sunlight")


@entry("mishap.24-elemental")
def elemental(it: Bearer) -> None:
    name = describe(it, "Your True Name", "Ember-under-Snow", by_player=True)
    it.creature.notes = f"{it.creature.notes}\nTrue Name: {name}".strip()
    it.mark("mundane attacks are Impaired")


bars(silenced, "cast", "is cut off from magic")
bars(insubstantial, "act", "is out of their body, and can touch nothing")
draining.gives(TRAITS, "tires sooner", 1, "Fatigue on 3 to 6")
combust.gives(ATTACKED, "immune", 1, "a burst of fire does no harm", lambda weapon: weapon.fire)
hollowed.on(HEALED)(lambda it: it.try_to_beat("hp", 1))
will_drain.on(SPELL_CAST)(lambda it: it.lose("willpower", it.roll(1, 4, "WIL lost")))
will_drain.on(HEALED)(lambda it: it.try_to_beat("willpower", 3))
insubstantial.gives(ATTACKED, "advantage", 1, "a senseless body")
arcane_burns.gives(TRAITS, "free die", 1, "arcane burns")
backfire.gives(TRAITS, "armor", 1, "a haze of magic")
EFFECTS("mishap.14-tumors/cured").gives(TRAITS, "ignores fatigue", 1, "one Fatigue is ignored")
plant_fused.gives(TRAITS, "armor", 1, "bark and vine")
plant_fused.gives(TRAITS, "needs no food", 1, "").gives(TRAITS, "needs sunlight", 1, "")
plant_fused.gives(ATTACKED, "advantage", 1, "fire against bark", lambda weapon: weapon.fire)
unnatural.gives(TRAITS, "cannot persuade", 1, "")
wings.gives(TRAITS, "most slots", 5, "no pack fits over wings")
vessel.gives(TRAITS, "vessel", 1, "no Fatigue or mishap, but each 5 or 6 costs d4 STR")
for _need in ("food", "water", "air", "sunlight"):
    vessel.gives(TRAITS, f"needs no {_need}", 1, "")
elemental.gives(ATTACKED, "advantage", -1, "mundane against an Elemental", lambda w: not w.magical)


@tumors.on(HEALED)
def _remove_tumors(it: Bearer) -> None:
    it.creature.tumors = 0
    it.mark("ignores one Fatigue a spell", "/cured")


@wings.on(SETTLED)
def _shrug_off_armor(it: Bearer) -> None:
    for item in it.creature.items.values():
        if item.armor and item.equipped and not item.is_shield:
            item.equipped = False
            it.tell(f"has wings, and cannot wear {item.name}.")


@vessel.on(SETTLED)
def _become_a_spell(it: Bearer) -> None:
    who = it.creature
    if not who.strength:
        text = describe(
            it, "What the spell does", "A voice answers [dice] questions, as they would."
        )
        spell = Spell(id=it.play.new_id("spell"), name=f"{who.name[:100]}'s Echo", text=text)
        it.play.state.spells[spell.id] = spell
        kill(it.play, who, f"becomes a spell: {spell.name}", "mishap.22-becomes-spell")
