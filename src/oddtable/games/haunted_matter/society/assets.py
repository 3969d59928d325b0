"""Favors owed, contacts, hirelings and property: what the party has, and cannot carry."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.fields import Values
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import RECORDS, effect
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.records.society import Asset, AssetKind
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing

Held = Annotated[Asset, Pick(lambda scope: scope.state.society.assets.values()), Label("Which")]
# The button that ends one, and what the log then says.
ENDINGS: dict[AssetKind, tuple[str, str]] = {
    "favor": ("Call it in", "calls in"),
    "contact": ("Lose touch", "loses"),
    "hireling": ("Dismiss", "dismisses"),
    "property": ("Give it up", "gives up"),
    "undertaking": ("It is over", "is done with"),
}


def record(play: Playing, kind: AssetKind, name: str, note: str = "") -> None:
    asset = Asset(play.new_id("asset"), kind, name, note)
    play.state.society.assets[asset.id] = asset


@action("asset.add", "Record a favor, contact or property", who="gm")
def add(
    play: Playing,
    name: Annotated[str, Label("What it is")],
    kind: Annotated[AssetKind, Label("Kind")] = "favor",
    note: Annotated[str, Label("Details")] = "",
) -> None:
    """One that the story has given the party."""
    record(play, kind, name, note)
    play.tell(f"The party gains{saying(name)}")


@action("asset.edit")
def edit(play: Playing, asset: Held, details: Annotated[Values, Edit(Asset, "asset")]) -> None:
    """Name a contact, or note what was agreed."""
    play.tell(f"{asset.name} is edited: {', '.join(apply_edits(asset, details)) or 'nothing'}.")


@action("asset.end")
def end(play: Playing, asset: Held) -> None:
    """Call in a favor, dismiss a hireling, or give something up."""
    del play.state.society.assets[asset.id]
    note = f" ({asset.note})" if asset.note else ""
    play.tell(f"The party {ENDINGS[asset.kind][1]}{saying(asset.name + note)}")


def _row(asset: Asset) -> Row:
    args = {"asset": asset.id}
    ending = Offer(ENDINGS[asset.kind][0], "asset.end", args)
    return Row(
        asset.name, asset.note, offers=[ending, Offer("Edit", "asset.edit", args, form=True)]
    )


@effect("wealth.doing-well/assets").on(RECORDS)
def _panel(looking: Looking) -> Iterator[Panel]:
    if rows := [_row(each) for each in looking.world.society.assets.values()]:
        yield Panel("assets", "Favors and holdings", status=str(len(rows)), rows=rows, folded=True)
