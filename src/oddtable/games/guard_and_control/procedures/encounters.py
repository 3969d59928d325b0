"""Who the hazard die brings, in a dungeon or in the wilds."""

from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.audience import GM
from oddtable.engine.parameters import Label, Pick
from oddtable.games.cairn_family.roster import enter
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.picks import action
from oddtable.games.guard_and_control.procedures.picks import missing
from oddtable.games.guard_and_control.procedures.records import LOST, WILDS, Career, Delve, Journey
from oddtable.games.guard_and_control.procedures.tables import draw
from oddtable.games.guard_and_control.reactions import roll_disposition
from oddtable.games.guard_and_control.tables import BESTIARY
from oddtable.games.guard_and_control.world import Band, Creature, Playing, World


def table_of(world: World, place: str) -> list[str]:
    """Each entry is a bestiary id, a plain name, or the id of a character who was left there."""
    left = [each.id for each in missing(world) if each.career.haunts == place]
    return [*(world.campaign.encounters.get(place) or BESTIARY), *left]


def name_of(world: World, entry: str) -> str:
    known = KIT.foes.all(world).get(entry) or world.characters.get(entry)
    return known.name if known else entry


def foreseen(world: World, outing: Delve | Journey) -> str:
    """What the signs foretold, unless it has since left the table."""
    return outing.signs if outing.signs in table_of(world, _place(outing)) else ""


def _place(outing: Delve | Journey) -> str:
    return outing.site if isinstance(outing, Delve) else WILDS


def next_encounter(play: Playing, outing: Delve | Journey) -> str:
    entry, outing.signs = foreseen(play.state, outing), ""
    return entry or roll_encounter(play, _place(outing))


def roll_encounter(play: Playing, place: str) -> str:
    table = table_of(play.state, place)
    return table[draw(play, "The encounter table", len(table), GM)]


def foreshadow(play: Playing, outing: Delve | Journey, rule: str) -> None:
    outing.signs = roll_encounter(play, _place(outing))
    play.tell("Signs: something is about.", rule)
    play.tell(f"Hint at {name_of(play.state, outing.signs)}, which the next 1 brings.", rule, to=GM)


def meet(play: Playing, entry: str, band: Band, rule: str, *, dead: bool = False) -> None:
    """Whoever has numbers joins the table. A plain name is the GM's to play."""
    name, stray = name_of(play.state, entry), play.state.characters.get(entry)
    play.tell(f"Encounter: {name}, {'dead' if dead else band.replace('-', ' ')}.", rule)
    if dead:
        return
    lost = stray and stray.career.fate == LOST
    if stray and lost and play.confirm("rejoin", None, f"Does {name} rejoin the party?", rule):
        rejoin(play, stray)
        return
    disposition = roll_disposition(play, name)
    if stray:
        model = replace(stray, state="up", holder=None, notes="", career=Career())
        stray.items, stray.coins, stray.career.haunts = {}, 0, ""
    elif beast := KIT.foes.all(play.state).get(entry):
        model = beast.foe
    else:
        return
    enter(play, KIT, replace(model, range=band, disposition=disposition))


@action("character.rejoin", "Bring back a lost or captured character", who="gm")
def rejoin(
    play: Playing,
    character: Annotated[Creature, Pick(lambda scope: missing(scope.state)), Label("Character")],
) -> None:
    """They have been found, ransomed or cured."""
    character.state, character.career.fate, character.career.haunts = "up", "", ""
    play.tell(f"{character.name} is back with the party.")


@action("encounters.set", "Write the encounter table for this place", who="gm")
def write(
    play: Playing,
    beasts: Annotated[list[str] | None, Pick(KIT.foes.choices), Label("Foes")] = None,
    others: Annotated[str, Label("Others, one to a line", prose=True)] = "",
) -> None:
    """For the site being explored, or else the wilds. An empty table is the built-in bestiary."""
    campaign = play.state.campaign
    place = campaign.delve.site if campaign.delve else WILDS
    names = [line.strip()[:120] for line in others.splitlines() if line.strip()]
    campaign.encounters[place] = [*(beasts or ()), *names][:100]
    names = [name_of(play.state, entry) for entry in table_of(play.state, place)]
    play.tell(f"{place}: {', '.join(names)}.", to=GM)
