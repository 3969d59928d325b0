"""The part of a sheet that shows what points can buy, and what they have bought."""

from collections.abc import Iterator

from oddtable.engine.explanation import count, listed
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.growth import influence, learning, purchases
from oddtable.games.haunted_matter.growth.gains import GAINS
from oddtable.games.haunted_matter.growth.points import WHERE, may_spend, price
from oddtable.games.haunted_matter.growth.traits import HIGHEST, level_breaches
from oddtable.games.haunted_matter.limits import used
from oddtable.games.haunted_matter.moments import SECTIONS, always
from oddtable.games.haunted_matter.panels import Panel, Row, Tag
from oddtable.games.haunted_matter.powers.paths import ADEPT_TRAITS, MOST_POWERS, own_powers
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character

_growth = always("advance.costs")


@_growth.on(SECTIONS)
def _shop(now: Standing) -> Iterator[Panel]:
    character, open_now = now.character, may_spend(now.world, now.character)
    if now.world.fight:
        return
    rows = sorted(_rows(now), key=lambda row: not row.offers)
    affordable = any(row.offers for row in rows)
    status = count(character.development, "point") + ", spend now" * (open_now and affordable)
    lines = [] if open_now else ["Points are spent during a long rest in a city or a stronghold."]
    tags = [*_marks(character)]
    yield Panel("growth", "Growth", WHERE, status, lines, tags, rows=rows, folded=True)


def _rows(now: Standing) -> Iterator[Row]:
    """Whatever is still open to them. Only what they can afford has a button."""
    world, character = now.world, now.character

    def row(name: str, cost: int, action: str, note: str = "", **args: str) -> Row:
        cost, label = price(world, cost), "Buy" if action in _AT_A_TAP else "Choose"
        offer = now.offer(label, action, form=label != "Buy", **args)
        words = note.format(cost) if note else count(cost, "point")
        return Row(name, words, offers=[offer] if cost <= character.development else [])

    costs = {
        trait: purchases.TRAIT_COSTS[level + 1]
        for trait, level in character.traits.items()
        if level < HIGHEST and not any(level_breaches(character, trait, level + 1))
    }
    if costs:
        cheapest = min(costs, key=costs.__getitem__)
        yield row("Trait", costs[cheapest], "advance.trait", "from {} points", trait=cheapest)
    if len(own_powers(character)) < MOST_POWERS:
        major = f"{{}} points, or {price(world, learning.MAJOR_COST)} if major"
        yield row("Power", learning.POWER_COST, "advance.power", major)
        yield row("Invented power", learning.POWER_COST, "power.invent", major)
    for old in own_powers(character)[:1]:
        yield row("Swap a power", learning.SWAP_COST, "advance.power", replaces=old.id)
    for power in learning.deepenable(character):
        note = f"{{}} points, with {ADEPT_TRAITS[power.id]} at 3"
        yield row(f"{power.name}'s mastery", learning.ADEPT_COST, "advance.adept", note)
    if purchases.untrained(character):
        yield row("Weapon training", purchases.TRAINING_COST, "advance.weapon-specialization")
    yield row("Language", purchases.LANGUAGE_COST, "advance.language")
    for gain in GAINS:
        if gain.is_open(character):
            yield row(gain.name, gain.cost, "advance.buy", gain=gain.id)
    if not character.growth.immunities:
        yield row("Immunity", purchases.IMMUNITY_COST, purchases.IMMUNITY)
    yield row("Personal arcana", purchases.ARCANA_COST, "advance.personal-arcana")


_AT_A_TAP = ("advance.buy", "advance.adept")


def _marks(character: Character) -> Iterator[Tag]:
    growth = character.growth
    for status in growth.immunities:
        yield Tag(status, f"Never {spoken(status)}", purchases.IMMUNITY)
    if growth.more_upgrades:
        yield Tag("", "Active upgrades", "advance.upgrade-limit", f"+{growth.more_upgrades}")
    for name, traits in (("Lost dice", growth.lost_dice), ("Cannot rise", growth.stunted)):
        if traits:
            yield Tag("", name, "advance.trait", listed([*map(spoken, traits)]))


@_growth.on(SECTIONS)
def _points_in_hand(now: Standing) -> Iterator[Panel]:
    character, growth, rows = now.character, now.character.growth, []
    if growth.dramaturgy or influence.is_dramaturge(character):
        row = Row("Dramaturgy", count(growth.dramaturgy, "point"), influence.DRAMATURGY)
        if growth.dramaturgy and not used(now.world, influence.DRAMATURGY):
            row.offers.append(now.offer("Simply succeed", "dramaturgy.spend", form=True))
        room = growth.dramaturgy < influence.MOST_DRAMATURGY
        if room and character.narrative_dice >= influence.DICE_FOR_A_POINT:
            row.offers.append(now.offer("Trade 2 narrative dice", "dramaturgy.gain"))
        rows.append(row)
    if held := growth.narrative_points:
        offer = now.offer("Change events", "narrative.point", form=True)
        rows.append(Row("Narrative", count(held, "point"), influence.NARRATIVE, offers=[offer]))
    if held := growth.geopolitics_points:
        offer = now.offer("Move a faction", "geopolitics.point", form=True)
        rows.append(Row("Geopolitics", count(held, "point"), influence.GEOPOLITICS, offers=[offer]))
    if rows:
        yield Panel("story-points", "Story points", rows=rows)
