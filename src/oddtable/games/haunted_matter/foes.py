"""Making, changing and removing foes."""

from copy import deepcopy
from typing import Annotated

from msgspec.structs import asdict

from oddtable.engine.audience import GM
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.enemies.arrival import appear, enter
from oddtable.games.haunted_matter.enemies.powers import effects_of, faces_of
from oddtable.games.haunted_matter.enemies.traits import TRAITS
from oddtable.games.haunted_matter.harm import foe_falls
from oddtable.games.haunted_matter.homebrew_shelves import FOE_SHELF
from oddtable.games.haunted_matter.picks import AnyFoe, Place, action
from oddtable.games.haunted_matter.tables import BESTIARY, TIERS, Beast
from oddtable.games.haunted_matter.words import TierName
from oddtable.games.haunted_matter.world import Foe, Playing, World

Hidden = Annotated[bool, Label("Hidden from the players")]


class Listing(Beast, frozen=True):
    """An entry of the bestiary, as the GM browses it."""

    @property
    def group(self) -> str:
        return "Groups" if self.foe.group else self.foe.tier.capitalize()

    @property
    def hint(self) -> str:
        """Three lines: its numbers, what it can do, and what it is."""
        foe = self.foe
        figures = {"HP": foe.hp, "armor": foe.armor, "a die": foe.damage}
        figures |= {"piercing": foe.piercing, "range": foe.range}
        numbers = [f"{figure} {name}" for name, figure in figures.items() if figure]
        abilities = [TRAITS[trait].name for trait in foe.traits]
        abilities += [f"On {faces_of(power)}: {effects_of(power)}" for power in foe.powers]
        return "\n".join((", ".join(numbers), " · ".join(abilities), " ".join(foe.notes.split())))


class OwnListing(Listing, frozen=True):
    @property
    def group(self) -> str:
        return "This table's"


_LISTINGS = sorted(
    (Listing(**asdict(beast)) for beast in BESTIARY.values()),
    key=lambda each: (bool(each.foe.group), TIERS[each.foe.tier].rank, each.name),
)


def _listings(scope: Scope[World]) -> list[Listing]:
    own = FOE_SHELF.seen(scope)
    listed = (OwnListing(**asdict(beast)) for beast in own.values())
    return [*listed, *(each for each in _LISTINGS if each.id not in own)]


FromBestiary = Annotated[Beast, Pick(_listings), Label("Foe")]


@action("foe.add", "Add a foe", who="gm", rule="damage.class-cap")
def add(
    play: Playing,
    tier: Annotated[TierName, Label("Tier")],
    name: Annotated[str, Label("Name")] = "",
    zone: Place | None = None,
    hidden: Hidden = False,
) -> None:
    """With the usual HP for its tier and no armor. Edit it afterwards if you like."""
    hp = TIERS[tier].hp
    enter(
        play,
        Foe(name=name or f"{tier.capitalize()} foe", tier=tier, hp=hp, max_hp=hp, hidden=hidden),
        zone.id if zone else "",
    )


@action("foe.summon", "Add a foe from the bestiary", who="gm")
def from_bestiary(
    play: Playing,
    beast: FromBestiary,
    zone: Place | None = None,
    hidden: Hidden = False,
    number: Annotated[int, Label("How many", 1, 8)] = 1,
) -> None:
    """Ready to fight, with its traits and powers."""
    for _ in range(number):
        foe = deepcopy(beast.foe)
        foe.hidden = hidden
        enter(play, foe, zone.id if zone else "", beast.rule)


@action("foe.write", "Write a foe in full", who="gm")
def write(play: Playing, details: Annotated[Values, Edit(Foe)], zone: Place | None = None) -> None:
    """It stays hidden until you reveal it. Add its traits and powers afterwards."""
    if not details.get("name"):
        raise BadInput("The foe needs a name.")
    hp = details.get("hp") or details.get("max_hp") or TIERS[details.get("tier", "regular")].hp
    whole = max(hp, details.get("max_hp", 0))
    enter(
        play, Foe(**{"hidden": True, **details, "hp": hp, "max_hp": whole}), zone.id if zone else ""
    )


@action("foe.edit", "Edit a foe", who="gm")
def edit(play: Playing, foe: AnyFoe, details: Annotated[Values, Edit(Foe, "foe")]) -> None:
    """Change any of its numbers."""
    was_hidden = foe.hidden
    changed = apply_edits(foe, details) or ["nothing"]
    foe.max_hp = max(foe.max_hp, foe.hp) if "max_hp" not in details else foe.max_hp
    play.tell(f"{foe.name} is edited: {', '.join(changed)}.", "table.gm-final-word", to=GM)
    if was_hidden and not foe.hidden:
        appear(play, foe)
    if not foe.hp:
        play.then(foe_falls, foe)


@action("foe.reveal", "Reveal a foe", who="gm")
def reveal(
    play: Playing,
    foe: Annotated[Foe, Pick(lambda scope: [f for f in scope.state.foes.values() if f.hidden])],
) -> None:
    """The players see it, but not its numbers."""
    foe.hidden = False
    appear(play, foe)


@action("foe.remove", "Remove a foe", who="gm")
def remove(play: Playing, foe: AnyFoe) -> None:
    """As if it had never been there."""
    del play.state.foes[foe.id]
    play.tell(f"{foe.name} is gone.", to=foe.audience)
