"""A settlement's factions. Their goals and progress are the GM's secret."""

from typing import Annotated

from oddtable.engine.audience import GM
from oddtable.engine.fields import Option, Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.errors import BadInput
from oddtable.games.guard_and_control.picks import action, stage
from oddtable.games.guard_and_control.procedures.picks import IN_TOWN, settlement_of
from oddtable.games.guard_and_control.procedures.records import Faction
from oddtable.games.guard_and_control.procedures.upkeep import leave_town
from oddtable.games.guard_and_control.world import Playing

MOST_RESOURCES = 9
Known = Annotated[Faction, Pick(lambda scope: settlement_of(scope.state).factions.values())]


@action("faction.add", "Add a faction", who="gm", when=IN_TOWN, rule="faction.progress")
def add(play: Playing, details: Annotated[Values, Edit(Faction)]) -> None:
    """It works toward its goal in every cycle spent here."""
    if not details.get("name"):
        raise BadInput("The faction needs a name.")
    faction = Faction(id=play.new_id("faction"), **details)
    settlement_of(play.state).factions[faction.id] = faction
    play.tell(f"{faction.name} is at work.", to=GM)


@action("faction.edit", "Edit a faction", who="gm", when=IN_TOWN)
def edit(
    play: Playing, faction: Known, details: Annotated[Values, Edit(Faction, "faction")]
) -> None:
    """Give it a new goal, or change its numbers."""
    changed = ", ".join(apply_edits(faction, details)) or "nothing"
    play.tell(f"{faction.name} changed: {changed}.", to=GM)


@action("faction.remove", "Remove a faction", who="gm", when=IN_TOWN)
def remove(play: Playing, faction: Known) -> None:
    """It is no longer in play."""
    play.tell(f"{settlement_of(play.state).factions.pop(faction.id).name} is gone.", to=GM)


@stage("faction.scheme")
def scheme(play: Playing) -> None:
    for faction in settlement_of(play.state).factions.values():
        face = play.die(faction.id, None, f"{faction.name} acts", to=GM)
        total = face + faction.resources - faction.rivals
        sum_up = f"{face} + {faction.resources} for resources - {faction.rivals} for rivals"
        play.why(sum_up, "faction.progress", to=GM)
        _advance(play, faction, (total >= 4) + (total >= 6), "faction.progress")


def _advance(play: Playing, faction: Faction, by: int, rule: str) -> None:
    faction.progress = min(max(faction.progress + by, 0), faction.length)
    play.tell(f"{faction.name}: {faction.progress} of {faction.length}.", rule, to=GM)
    if faction.progress < faction.length:
        return
    rule, factions = "faction.goal", settlement_of(play.state).factions
    play.tell(f"{faction.name} reaches its goal, and gains a resource.", rule, to=GM)
    faction.progress, faction.goal = 0, ""
    faction.resources = min(faction.resources + 1, MOST_RESOURCES)
    among = [Option("nobody", "Nobody")] + [
        Option(f"{loss} {other.id}", f"{other.name}: {loss}")
        for other in factions.values()
        for loss in ("resources", "progress")
        if other is not faction and getattr(other, loss)
    ]
    loss, _, id = play.choose("loser", None, "Who loses by it?", among, rule).partition(" ")
    if loser := factions.get(id):
        setattr(loser, loss, getattr(loser, loss) - 1)
        play.tell(f"{loser.name}'s {loss}: down by 1.", rule, to=GM)


@action("faction.interfere", "Help or hinder a faction", who="gm", when=IN_TOWN)
def interfere(
    play: Playing,
    faction: Known,
    by: Annotated[int, Label("Progress", -3, 3)] = -1,
    wreck: Annotated[bool, Label("A resource is destroyed")] = False,
) -> None:
    """This ends downtime, and play goes on in the settlement."""
    rule = "faction.interference"
    play.tell("The party takes a hand in local affairs. Downtime is over.", rule)
    if wreck and faction.resources:
        faction.resources -= 1
        play.tell(f"{faction.name} loses a resource.", rule, to=GM)
    _advance(play, faction, by, rule)
    leave_town(play)
