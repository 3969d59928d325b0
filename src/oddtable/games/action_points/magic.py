"""Magic Dice, and casting from a Grimoire or a Scroll."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Hand
from oddtable.engine.explanation import Line, n_dice
from oddtable.engine.fields import Field, Values, flag, number
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask, Preview, chances, spread
from oddtable.games.action_points.body import FULL, free_slots, require_able, settle, tire
from oddtable.games.action_points.marks import SPELL_CAST, Bearer, happen, trait
from oddtable.games.action_points.mishaps import arcane_burns, take_mishap, vessel
from oddtable.games.action_points.picks import Own, action
from oddtable.games.action_points.spell_effects import take_effect
from oddtable.games.action_points.tables import spells_of
from oddtable.games.action_points.turns import pay
from oddtable.games.action_points.world import Creature, Item, Playing, Spell, World

MOST_DICE = 4
REVERSED = 5  # the mishap that turns a spell around
CARD = "magic"


class Woven(NamedTuple):
    sum: int
    alike: int  # the most dice that show one face
    fatigue: int
    burns: bool
    surges: int  # the dice that cost a vessel STR
    mishap: int

    @property
    def works(self) -> bool:
        return self.alike < 3


class MagicDice(Struct, frozen=True):
    dust: int = 0
    slots: int = 0
    free: int = 0
    tires_on: int = 4
    ignored: int = 0
    vessel: bool = False

    @property
    def count(self) -> int:
        return self.dust + self.slots + self.free

    @property
    def hands(self) -> tuple[Hand, ...]:
        counts = {"dust": self.dust, "slot": self.slots, "free": self.free}
        return tuple(Hand(count, 6, role) for role, count in counts.items() if count)

    def read(self, dice: Dice) -> Woven:
        dust, slots, free = (dice.roll(n, 6) for n in (self.dust, self.slots, self.free))
        faces = dust + slots + free
        alike, burns = max(Counter(faces).values()), any(face >= 4 for face in free)
        if self.vessel:
            return Woven(sum(faces), alike, 0, burns, sum(face >= 5 for face in faces), 0)
        fatigue = max(sum(face >= self.tires_on for face in slots) - self.ignored, 0)
        return Woven(sum(faces), alike, fatigue, burns, 0, sum(faces) if alike > 1 else 0)


@dataclass(frozen=True)
class Page:
    """A spell, where it is written."""

    item: Item
    spell: Spell

    @property
    def id(self) -> str:
        return f"{self.item.id}/{self.spell.id}"

    @property
    def name(self) -> str:
        return self.spell.name + " (Scroll)" * (self.item.kind == "scroll")


def castable(world: World, creature: Creature) -> list[Page]:
    spells, books = spells_of(world), creature.carrying("grimoire", "scroll")
    return [Page(item, spells[id]) for item in books for id in item.spells if id in spells]


def _pages(scope: Scope[World]) -> list[Page]:
    character = scope.chosen.get("character")
    return castable(scope.state, character) if character else []


def dust_of(creature: Creature) -> int:
    return sum(item.uses or 1 for item in creature.carrying("dust"))


@action("spell.cast", "Cast a spell", rule="magic.cast")
def cast(
    play: Playing, character: Own, spell: Annotated[Page, Pick(_pages), Label("Spell")]
) -> None:
    """Invest up to four Magic Dice. Dice that match bring a mishap."""
    require_able(play, character, "cast")
    work_spell(play, character, spell, pay(play, character, play.state.house_rules.spell_ap, CARD))


def work_spell(play: Playing, caster: Creature, page: Page, price: Sequence[Field] = ()) -> None:
    spell = page.spell
    dice, woven = invest(play, caster, f"{caster.name} casts {spell.name}", price)
    if woven.works:
        text = spell.text + (f" It lasts {spell.duration}." if spell.duration else "")
        text = text.replace("[dice]", str(dice.count)).replace("[sum]", str(woven.sum))
        play.tell(f"{caster.name} casts {spell.name}. {text}", "magic.cast", "magic.dice-and-sum")
    else:
        play.tell(f"{caster.name}'s {spell.name} fails.", "magic.mishap-triple")
    if page.item.kind == "scroll":
        del caster.items[page.item.id]
        play.tell("The Scroll crumbles.", "magic.scroll")
    else:
        for shield in caster.items.values():
            if shield.is_shield and shield.equipped:
                shield.equipped = False
                text = f"{caster.name} puts away {shield.name}: the Grimoire takes both hands."
                play.tell(text, "magic.cast")
    pay_for_magic(play, caster, dice, woven)
    if woven.works:
        play.then(take_effect, caster, spell, dice.count, woven.sum, woven.mishap == REVERSED)


def invest(
    play: Playing, caster: Creature, title: str, price: Sequence[Field] = ()
) -> tuple[MagicDice, Woven]:
    """The card on which Magic Dice are chosen and rolled."""
    slots, dust = min(free_slots(play.state, caster), MOST_DICE), min(dust_of(caster), MOST_DICE)
    burnt = bool(trait(caster, "free die"))
    if not (slots or dust or burnt):
        play.forbid(f"{caster.name} has no free slot and no Mana Dust.", "magic.dice-pool")
        slots = 1

    def fields() -> Iterator[Field]:
        if slots:
            yield number("slots", "Dice from free slots", 0, slots, 1)
        if dust:
            yield number("dust", "Dice from Mana Dust", 0, dust, int(not slots))
        if burnt:
            yield flag("free", "The free die: 4 to 6 costs 1 WIL", not (slots or dust))

    def plan(choices: Values) -> MagicDice:
        """Past four dice the slots give way first; with none chosen, one is invested."""
        free = int(choices.get("free", 0))
        spent = min(choices.get("dust", 0), MOST_DICE - free)
        risked = min(choices.get("slots", 0), MOST_DICE - free - spent)
        if not free + spent + risked:
            risked, spent, free = (1, 0, 0) if slots else (0, 1, 0) if dust else (0, 0, 1)
        return MagicDice(
            spent,
            risked,
            free,
            4 - len(trait(caster, "tires sooner")),
            len(trait(caster, "ignores fatigue")),
            bool(trait(caster, "vessel")),
        )

    def preview(choices: Values) -> Preview:
        most = min(slots + dust + burnt, MOST_DICE)
        return _preview(plan(choices), most, free_slots(play.state, caster))

    ask = Ask(CARD, caster.asked, title, (*fields(), *price), "magic.cast", preview)
    thrown = play.throw(ask, plan)
    play.why(f"{n_dice(thrown.cast.count, 'Magic')}, sum {thrown.result.sum}", "magic.dice-pool")
    return thrown.cast, thrown.result


def _preview(dice: MagicDice, most: int, room: int) -> Preview:
    results = odds(dice.read)
    rows = (
        ("Works", results.chance(lambda woven: woven.works and not woven.mishap), "good"),
        ("Works, with a mishap", results.chance(lambda w: w.works and w.mishap > 0), "mixed"),
        ("Fails", results.chance(lambda woven: not woven.works), "worst"),
    )
    lines = [Line(f"{n_dice(dice.count, 'Magic')}, of {most} at most", ("magic.dice-pool",))]
    if room and results.chance(lambda woven: woven.fatigue >= room):
        lines.append(Line(f"{room} Fatigue would fill every slot, and leave 0 HP", (FULL,)))
    fatigue = spread("Fatigue", results.map(lambda woven: woven.fatigue))
    return Preview(tuple(lines), (chances("Outcome", rows), fatigue))


def pay_for_magic(play: Playing, caster: Creature, dice: MagicDice, woven: Woven) -> None:
    _spend_dust(play, caster, dice.dust)
    for stat in ("tires sooner", "ignores fatigue", "vessel"):
        for each in trait(caster, stat):
            play.why(each.label, each.rule)
    before = caster.fatigue
    tire(play, caster, woven.fatigue, "magic.fatigue")
    if woven.burns:
        Bearer(play, caster, arcane_burns.rule).lose("willpower", 1)
    if woven.surges:
        bearer = Bearer(play, caster, vessel.rule)
        bearer.lose("strength", bearer.roll(woven.surges, 4, "STR lost"))
    happen(SPELL_CAST, play, caster)
    settle(play, caster)
    if woven.mishap:
        rule = "magic.mishap-pair" if woven.works else "magic.mishap-triple"
        play.why(f"{woven.alike} dice match, and the sum picks the mishap", rule)
        play.then(take_mishap, caster, woven.mishap, caster.fatigue - before)


def _spend_dust(play: Playing, caster: Creature, amount: int) -> None:
    if amount:
        play.why(f"{amount} Mana Dust spent, at no risk of Fatigue", "magic.mana-dust")
    for pouch in caster.carrying("dust"):
        taken = min(pouch.uses or 1, amount)
        amount -= taken
        if taken and taken >= pouch.uses:
            del caster.items[pouch.id]
        else:
            pouch.uses -= taken
