"""Factions, and the one way in which reputation changes."""

from collections.abc import Iterable
from typing import Annotated

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.magic.witnesses import NOTORIOUS
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.records.society import Faction
from oddtable.games.haunted_matter.world import Playing, World

TRACK, HUNTED = "reputation.track", "reputation.hunted"
HATED, HOSTILE, DISTRUSTED, SUSPICIOUS, OUTSIDER = range(-5, 0)
RECOGNIZED, KNOWN, INFLUENTIAL, RESPECTED, HONORED = range(1, 6)
TITLES = (
    "Hated", "Hostile", "Distrusted", "Suspicious", "Outsider", "Neutral",
    "Recognized", "Known", "Influential", "Respected", "Honored",
)  # fmt: skip


def standing(level: int) -> str:
    return TITLES[level - HATED] + (f" ({level:+})" if level else "")


def factions(world: World) -> list[Faction]:
    """The local one first."""
    society = world.society
    known = sorted(society.factions.values(), key=lambda each: each.id != society.local)
    return [*known, society.at_large] if world.house_rules.global_reputation else known


def _factions(scope: Scope[World]) -> Iterable[Faction]:
    return factions(scope.state)


Known = Annotated[Faction, Pick(_factions), Label("Faction")]
Whose = Annotated[Known | None, Label("Faction", hint="The local one, if you name none")]


def local_faction(world: World) -> Faction | None:
    """A global reputation, where one is kept, counts in the lands of no known faction."""
    society = world.society
    at_large = society.at_large if world.house_rules.global_reputation else None
    return society.factions.get(society.local, at_large)


def local_reputation(world: World) -> int:
    faction = local_faction(world)
    return faction.reputation if faction else 0


def faction_named(play: Playing, name: str) -> Faction:
    """It is added, at 0, if the party has not come across it yet."""
    known = play.state.society.factions
    faction = next((e for e in known.values() if e.name.casefold() == name.casefold()), None)
    faction = faction or Faction(play.new_id("faction"), name)
    return known.setdefault(faction.id, faction)


def the_locals(play: Playing) -> Faction:
    """The local faction, which gets a record now if nobody has named it."""
    society = play.state.society
    if faction := local_faction(play.state):
        return faction
    faction = faction_named(play, society.stay.name if society.stay else "The locals")
    society.local = faction.id
    return faction


def shift_reputation(play: Playing, by: int, rule: str, faction: Faction | None = None) -> None:
    """With the local faction, unless another is named."""
    if not by:
        return
    faction = faction or the_locals(play)
    before = faction.reputation
    now = faction.reputation = max(HATED, min(before + by, HONORED))
    way = "rises to" if now > before else "falls to" if now < before else "stays at"
    rules = dict.fromkeys((rule, TRACK))
    play.tell(f"Reputation with {faction.name} {way} {standing(now)}.", *rules)
    if now > before and faction.slighted:
        faction.slighted = False
        play.tell(f"{faction.name} lets the party's defiance rest.", "authority.dominant")
    if now < before and now <= HOSTILE:
        play.tell(f"{faction.name}: {hunt(now)}.", HUNTED)
    elif before <= HOSTILE < now:
        play.tell(f"{faction.name} calls off the hunt.", HUNTED)


def hunt(level: int) -> str:
    if level == HATED:
        return "the party is hunted even abroad, with a high price on its heads"
    return "the party is banished, and hunted there for a bounty" if level == HOSTILE else ""


@effect(TRACK).on(NOTORIOUS)
def _word_gets_round(passing: Passing) -> None:
    shift_reputation(passing.play, -1, TRACK)
