"""The GM's records of the people of the world. Players see only those whom they have met."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.audience import ALL, GM
from oddtable.engine.fields import Values
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import RECORDS, effect
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.records.society import Npc
from oddtable.games.haunted_matter.tables import LIVES
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing

PROFILE, DETAILS = "npc.profile", "npc.player-details"
PROMPTS = (
    "What here is stranger than anything else?",
    "Where have you met this person before?",
    "What about this place sets you on edge?",
    "What here takes you back to when you were small?",
    "You are first through the door. What do you see?",
)
# Secret people are among these, so only the GM's actions may take one.
Person = Annotated[Npc, Pick(lambda scope: scope.state.society.npcs.values()), Label("Who")]


def _introduce(play: Playing, npc: Npc) -> None:
    who = f"{npc.name}, {npc.role}" if npc.role else npc.name
    verb = "The party meets" if npc.met else "Noted in secret:"
    play.tell(f"{verb} {who}{saying(npc.looks)}", PROFILE, to=ALL if npc.met else GM)


@action("npc.add", "Note down an NPC", who="gm", rule=PROFILE)
def add(play: Playing, details: Annotated[Values, Edit(Npc)]) -> None:
    """Leave the name empty for a random one."""
    npc = Npc(play.new_id("npc"), **details)
    npc.name = npc.name or play.whim("name").choice(LIVES.names["human"])
    play.state.society.npcs[npc.id] = npc
    _introduce(play, npc)


@action("npc.edit", "Edit an NPC", who="gm", rule=PROFILE)
def edit(play: Playing, npc: Person, details: Annotated[Values, Edit(Npc, "npc")]) -> None:
    """What they want and their weakness stay yours alone."""
    if details.get("name") == "":
        raise BadInput("The NPC needs a name.")
    known, changed = npc.met, apply_edits(npc, details)
    play.tell(f"{npc.name} is edited: {', '.join(changed) or 'nothing'}.", to=GM)
    if npc.met and not known:
        _introduce(play, npc)


@action("npc.meet", who="gm", rule=PROFILE)
def meet(play: Playing, npc: Person) -> None:
    """Show the players their name, who they are and how they look."""
    npc.met = True
    _introduce(play, npc)


@action("npc.remove", "Remove an NPC", who="gm")
def remove(play: Playing, npc: Person) -> None:
    """Forget them altogether."""
    del play.state.society.npcs[npc.id]
    play.tell(f"{npc.name} is struck from your notes.", to=GM)


@action("npc.prompt", "Ask a player for a detail", who="gm", rule=DETAILS)
def prompt(play: Playing) -> None:
    """Put a question about the scene to someone at random."""
    whim, party = play.whim("prompt"), play.state.party
    name = whim.choice(party).name if party else "Anyone"
    play.tell(f"{name}: {whim.choice(PROMPTS)}", DETAILS)


def _row(npc: Npc, gm: bool) -> Row:
    notes, offers, args = [npc.role, npc.looks], [], {"npc": npc.id}
    if gm:
        notes += [npc.goal and f"Wants: {npc.goal}", npc.weakness and f"Weakness: {npc.weakness}"]
        offers = [] if npc.met else [Offer("Introduce", "npc.meet", args)]
        offers.append(Offer("Edit", "npc.edit", args, form=True))
    name = npc.name if npc.met else f"{npc.name} (secret)"
    return Row(name, " · ".join(filter(None, notes)), offers=offers)


@effect(PROFILE).on(RECORDS)
def _panel(looking: Looking) -> Iterator[Panel]:
    gm, people = looking.viewer.gm, looking.world.society.npcs.values()
    if rows := [_row(each, gm) for each in people if gm or each.met]:
        tools = {"Add an NPC": "npc.add", "Remove an NPC": "npc.remove"}
        offers = [Offer(label, name, form=True) for label, name in tools.items() if gm]
        yield Panel(
            "npcs", "People", PROFILE, str(len(rows)), rows=rows, offers=offers, folded=True
        )
