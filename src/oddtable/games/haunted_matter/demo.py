"""A table that is ready to play: four characters, a map and an ambush."""

from oddtable.engine.actions import When
from oddtable.engine.audience import GM
from oddtable.games.haunted_matter.creation import create
from oddtable.games.haunted_matter.fight import start
from oddtable.games.haunted_matter.foes import from_bestiary
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.records.zones import Cell, ZoneKind
from oddtable.games.haunted_matter.tables import BESTIARY, GEAR, POWERS
from oddtable.games.haunted_matter.words import Race, Training
from oddtable.games.haunted_matter.world import Playing, Zone

EMPTY = When(
    lambda world: not (world.characters or world.foes or world.fight), "The table is not empty."
)
# Three to a row.
TANNERY: dict[str, tuple[ZoneKind, ...]] = {
    "Tannery yard": (),
    "Drying loft": ("elevated",),
    "Lime pits": ("dangerous",),
    "Soaking vats": ("covered", "unstable"),
    "Hide racks": ("obscured",),
    "Bark store": ("separating",),
}
# Name, race, occupation, power, training, and then traits (two at 3, the rest at 2) and gear.
PARTY: tuple[tuple[str, Race, str, str, list[Training], str, str], ...] = (
    ("Mara", "human", "Debt collector", "brutal", ["two-handed", "thrown"],
     "athletics intimidation melee endurance will perception intuition survival",
     "great-axe javelin medium-armor large-ration rope"),
    ("Borin", "dwarf", "Gate warden", "defender", ["one-handed", "crossbows"],
     "endurance will melee aim athletics religion technology",
     "mace small-shield medium-armor light-crossbow large-ration"),
    ("Ilse", "elf", "Plague nurse", "medic", ["bows", "one-handed"],
     "medicine perception aim melee herbalism stealth will",
     "bow sword light-armor healing-oil large-ration lamp"),
    ("Tok", "lobo", "Pit fighter", "berserker", ["dual-wielding", "martial-arts"],
     "athletics dexterity melee endurance stealth survival intimidation",
     "paired-blades light-armor large-ration torch"),
)  # fmt: skip


@action("demo.fill", who="gm", when=EMPTY)
def fill(play: Playing) -> None:
    """Set up the demo."""
    zones = [
        Zone(play.new_id("zone"), name, cell=Cell(at % 3 + 1, at // 3 + 1), kinds=[*kinds])
        for at, (name, kinds) in enumerate(TANNERY.items())
    ]
    yard, loft, pits, _, racks, store = zones
    racks.trap, store.walls = "A hook on a tripwire", ["north"]
    play.state.zones = {zone.id: zone for zone in zones}
    for name, race, occupation, power, training, traits, gear in PARTY:
        chosen, kit = traits.split(), [GEAR[id] for id in gear.split()]
        life = {"occupation": occupation}
        create(play, name, race, chosen[:2], chosen[2:], [POWERS[power]], training, kit, life=life)
    for beast, zone in (("cutthroat", yard), ("cutthroat", yard), ("lookout", loft)):
        from_bestiary(play, BESTIARY[beast], zone)
    from_bestiary(play, BESTIARY["slaughter-hunger"], pits, hidden=True)
    start(play)
    play.lines.clear()
    play.tell(
        "The tannery should have been empty. Two cutthroats step out from between the vats,"
        " and a sling whirs in the loft. Whoever has an idea goes first."
    )
    play.tell("Slaughter Hunger waits in the lime pits. Reveal it when you dare.", to=GM)
