"""The stay at the top of every screen, and the party's wealth among the table's records."""

from collections.abc import Iterator

from oddtable.engine.explanation import count, listed
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.contexts import Looking, Standing
from oddtable.games.haunted_matter.moments import RECORDS, SCENES, SECTIONS, always, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel, Row, Tag
from oddtable.games.haunted_matter.records.society import Stay
from oddtable.games.haunted_matter.society.bank import ADVANCE, still_owed
from oddtable.games.haunted_matter.society.factions import (
    DISTRUSTED,
    TRACK,
    local_faction,
    local_reputation,
    standing,
)
from oddtable.games.haunted_matter.society.market import (
    PERSONAL,
    TRAVELER,
    bargaining,
    left,
    still_allowed,
)
from oddtable.games.haunted_matter.society.purchases import ORDERS, still_open
from oddtable.games.haunted_matter.society.purse import treasures_of
from oddtable.games.haunted_matter.society.stay import board_and_lodging, hunters
from oddtable.games.haunted_matter.society.trade import RARE, lots
from oddtable.games.haunted_matter.society.wealth import EFFECTIVE, LEVELS, MAGNATE, means
from oddtable.games.haunted_matter.society.whereabouts import (
    NIGHTS_PER_ACTION,
    VISIT,
    downtime_left,
    in_large_settlement,
    nights,
)
from oddtable.games.haunted_matter.things.upgrades import exotics_of
from oddtable.games.haunted_matter.world import Character, World


def _form(label: str, action: str, character: Character | None = None) -> Offer:
    return Offer(label, action, {"character": character.id} if character else {}, form=True)


def _at_the_stalls(world: World, character: Character) -> tuple[list[str], list[Offer]]:
    allowed, treasures = still_allowed(world, PERSONAL, character), treasures_of(world, character)
    notes = [f"may take {listed(allowed)}" if allowed else "has no allowance left"]
    notes += [f"has {count(treasures, 'treasure')}"] if treasures else []
    wanted = {
        "Shop": ("market.buy", allowed),
        "Buy goods": ("market.trade", treasures),
        "Sell": ("market.sell", any(lots(world, character))),
    }
    return notes, [_form(label, name, character) for label, (name, can) in wanted.items() if can]


def _row(world: World, stay: Stay, character: Character, held: bool) -> Row:
    notes, offers = _at_the_stalls(world, character) if stay.market == "open" else ([], [])
    if stay.market == "open" and exotics_of(character) and left(world, "merges"):
        offers.append(_form("Merge", "market.merge", character))
    if actions := downtime_left(world, character):
        notes.append(f"has {count(actions, 'downtime action')}")
        offers.append(_form("Downtime", "downtime.take", character))
    return Row(character.name, " · ".join(notes), offers=offers if held else [])


def _tags(world: World, stay: Stay) -> list[Tag]:
    level = means(world).level
    tags = [Tag("wealth", level.name, level.rule)]
    if faction := local_faction(world):
        tags.append(Tag("reputation", standing(faction.reputation), TRACK))
    features = {
        "In hiding": (stay.hiding, EFFECTIVE),
        "Bank": (stay.bank, ADVANCE),
        "Rare goods": (stay.special_market, RARE),
    }
    return tags + [Tag(rule, name, rule) for name, (has, rule) in features.items() if has]


def _party_row(world: World, stay: Stay, held: list[Character]) -> Row:
    """What the party may do as a whole, while it is at the market."""
    notes = still_allowed(world, ("merges", "hirelings", "expensive"))
    notes = [f"may have {listed(notes)}"] if notes else []
    if owed := stay.bank and still_owed(world):
        goal = LEVELS[world.society.wealth + 1]
        notes.append(f"is {count(owed, 'treasure')} short of {goal.name}")
    if not held:
        return Row("The party", " · ".join(notes))
    richest = max(held, key=lambda each: treasures_of(world, each))
    savings = min(owed, treasures_of(world, richest))
    deposit = {"character": richest.id, "treasures": savings}
    wanted = [
        (_form("Buy as a group", "market.purchase", held[0]), still_open(world)),
        (_form("Hire", "market.hire"), left(world, "hirelings")),
        (Offer("Bank treasures", "bank.deposit", deposit, form=True), savings),
    ]
    return Row("The party", " · ".join(notes), offers=[offer for offer, can in wanted if can])


def _safekeeping(world: World, stay: Stay, someone: Character) -> list[Offer]:
    wanted = [
        (_form("Leave something at the bank", "bank.store", someone), stay.market == "open"),
        (_form("Take something from the bank", "bank.reclaim", someone), world.society.vault),
    ]
    return [offer for offer, can in wanted if can and stay.bank]


def _passing_time(world: World, stay: Stay) -> list[Offer]:
    offers = [Offer("Spend a night", "stay.nights")]
    to_go = NIGHTS_PER_ACTION - nights(world, stay) % NIGHTS_PER_ACTION
    if in_large_settlement(world) and to_go > 1:
        offers.append(Offer(f"Spend {to_go} nights", "stay.nights", {"nights": to_go}))
    return [*offers, Offer("Move on", "stay.end")]


@effect(VISIT).on(SCENES)
def _stay(looking: Looking) -> Iterator[Panel]:
    world, viewer, stay = looking.world, looking.viewer, looking.world.society.stay
    if not stay or world.fight:
        return
    held = [each for each in world.party if viewer.holds(each)]
    rows = [_row(world, stay, each, bool(held)) for each in held or world.party]
    if stay.market == "open":
        rows.append(_party_row(world, stay, held))
    slept = nights(world, stay)
    status = f"{stay.size}, {count(slept, 'night')} so far" if slept else stay.size
    panel = Panel("stay", stay.name, VISIT, status, tags=_tags(world, stay))
    panel.rows = [row for row in rows if row.note or row.offers]
    panel.lines = hunters(world)
    if stay.market != "open":
        panel.lines.append(f"The party has {board_and_lodging(world)}.")
    if held and stay.market == "unvisited" and local_reputation(world) > DISTRUSTED:
        panel.offers.append(Offer("Go to market", "market.visit"))
    if held:
        panel.more = _safekeeping(world, stay, held[0])
    if viewer.gm:
        panel.offers += _passing_time(world, stay)
        panel.more += [Offer("Leave the market", "market.leave")] * (stay.market == "open")
        panel.more.append(_form("Edit the settlement", "stay.edit"))
    yield panel


@always(f"{VISIT}/away").on(SECTIONS)
def _away_from_town(now: Standing) -> Iterator[Panel]:
    world, character = now.world, now.character
    if bargaining(world, character) and not world.fight:
        notes, offers = _at_the_stalls(world, character)
        offers.append(now.offer("Done bargaining", "market.part"))
        line = f"{character.name} {' · '.join(notes)}."
        yield Panel("bargain", "Bargain on the road", TRAVELER, lines=[line], offers=offers)


@effect(ADVANCE).on(RECORDS)
def _wealth(looking: Looking) -> Iterator[Panel]:
    society, gm = looking.world.society, looking.viewer.gm
    level = LEVELS[society.wealth]
    panel = Panel("wealth", "Wealth", level.rule, level.name, folded=True)
    if society.wealth < MAGNATE:
        goal = LEVELS[society.wealth + 1]
        note = f"of {count(goal.price, 'treasure')} banked"
        panel.gauges = [Gauge(f"Towards {goal.name}", society.deposited, note=note)]
    panel.rows = [
        *(Row(e.name, f"ready in {e.place} on day {e.ready}", ORDERS) for e in society.orders),
        *(
            Row(e.item.name, f"in the bank of {e.place}" if e.place else "at any bank")
            for e in society.vault
        ),
    ]
    if gm:
        panel.offers = [_form("Arrive in a settlement", "stay.begin")]
        panel.offers += [_form("Return to one", "stay.return")] * bool(society.settlements)
        panel.more = [_form("Set wealth", "wealth.edit"), _form("Record a favor", "asset.add")]
    yield panel
