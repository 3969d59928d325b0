"""Who the hazard die brings, in a dungeon or in the wilds."""

from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.audience import GM
from oddtable.engine.parameters import Label, Pick
from oddtable.games.cairn_family.roster import enter
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.picks import action
from oddtable.games.guard_and_control.procedures.records import WILDS, Delve, Journey
from oddtable.games.guard_and_control.procedures.tables import draw
from oddtable.games.guard_and_control.reactions import roll_disposition
from oddtable.games.guard_and_control.tables import BESTIARY
from oddtable.games.guard_and_control.world import Band, Playing, World


def table_of(world: World, place: str) -> list[str]:
    return world.campaign.encounters.get(place) or list(BESTIARY)


def name_of(entry: str) -> str:
    return BESTIARY[entry].name if entry in BESTIARY else entry


def roll_encounter(play: Playing, place: str) -> str:
    table = table_of(play.state, place)
    return table[draw(play, "The encounter table", len(table), GM)]


def foreshadow(play: Playing, outing: Delve | Journey, place: str, rule: str) -> None:
    outing.signs = roll_encounter(play, place)
    play.tell("Signs: something is about.", rule)
    play.tell(f"Hint at {name_of(outing.signs)}, which the next 1 brings.", rule, to=GM)


def meet(play: Playing, entry: str, band: Band, rule: str) -> None:
    """A creature from the bestiary joins the table. A plain name is the GM's to play."""
    play.tell(f"Encounter: {name_of(entry)}, {band.replace('-', ' ')}.", rule)
    disposition = roll_disposition(play, name_of(entry))
    if entry in BESTIARY:
        enter(play, KIT, replace(BESTIARY[entry].foe, range=band, disposition=disposition))


@action("encounters.set", "Write the encounter table for this place", who="gm")
def write(
    play: Playing,
    beasts: Annotated[list[str] | None, Pick(lambda _: BESTIARY.values()), Label("Foes")] = None,
    others: Annotated[str, Label("Others, one to a line", prose=True)] = "",
) -> None:
    """For the site being explored, or else the wilds. An empty table is the whole bestiary."""
    campaign = play.state.campaign
    place = campaign.delve.site if campaign.delve else WILDS
    names = [line.strip()[:120] for line in others.splitlines() if line.strip()]
    campaign.encounters[place] = [*(beasts or ()), *names][:100]
    play.tell(f"{place}: {', '.join(map(name_of, table_of(play.state, place)))}.", to=GM)
