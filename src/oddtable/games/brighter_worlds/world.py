"""The state of a Brighter Worlds table. These shapes are a released format."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.games.brighter_worlds.rolls import Die, Outcome
from oddtable.games.cairn_family import records, sides
from oddtable.games.cairn_family.records import Record

Attribute = Literal["strength", "dexterity", "willpower"]
ATTRIBUTES: dict[Attribute, str] = {"strength": "STR", "dexterity": "DEX", "willpower": "WIL"}
Side = Literal["party", "foes"]
# The dead have yet to meet Death; the departed have crossed the Black River.
State = Literal["standing", "incapacitated", "stable", "unconscious", "fled", "dead", "departed"]
Grade = Literal["", "deflected", "dodged", "grazed", "wounded", "spellbound"]
Size = Literal["petty", "ordinary", "bulky"]
Kind = Literal["plain", "shield", "ranged", "ammunition", "grimoire", "scroll", "ink", "supplies"]


class HouseRules(Record, kw_only=True):
    save_target: Annotated[int, Label("The number to beat in a Save", 1, 11)] = 4
    bulky_limit: Annotated[int, Label("Bulky items carried freely", 0, 20)] = 2
    most_grit: Annotated[int, Label("Most Grit that XP can buy", 1, 99)] = 12
    survival: Annotated[bool, Label("Wilderness survival")] = False


class Magic(Record, kw_only=True):
    id: str = ""
    name: Annotated[str, Label("Name")]
    kind: Annotated[Literal["spell", "ritual"], Label("Kind")] = "spell"
    text: Annotated[str, Label("What it does and needs", prose=True)] = ""
    damage: Annotated[str, Label("Damage", hint="Spells only")] = ""
    blast: Annotated[bool, Label("Blast", rare=True)] = False
    sustained: Annotated[bool, Label("Needs concentration", rare=True)] = False
    minutes: Annotated[int, Label("A ritual's minutes", 1, 9999, rare=True)] = 10
    calling: Annotated[str, Label("Unique to this Calling", rare=True)] = ""


class Item(records.Item, kw_only=True):
    size: Annotated[Size, Label("Size", hint="Only bulky things count")] = "ordinary"
    kind: Annotated[Kind, Label("Kind", rare=True)] = "plain"
    strikes: Annotated[Attribute, Label("Its Direct Damage goes to", rare=True)] = "strength"
    effect: Annotated[str, Label("Effect on Direct Damage", rare=True)] = ""
    magic: dict[str, Magic] = {}

    @property
    def bulky(self) -> bool:
        return self.size == "bulky" or self.kind in ("grimoire", "supplies")

    @property
    def slots(self) -> float:
        """The game has no slots, so mounts and containers count bulky items."""
        return int(self.bulky)


class Calling(Record, kw_only=True):
    id: str = ""
    name: str
    core: Annotated[str, Label("Core ability", prose=True)] = ""
    advanced: Annotated[str, Label("Advanced Abilities", prose=True, hint="One to a line")] = ""
    armor: Annotated[int, Label("Starting Armor", 0, 3)] = 0
    gear: list[Item] = []


class LastSave(Record, kw_only=True):
    action: int
    outcome: Outcome
    cost_open: bool = False


class Creature(records.Creature[Item], kw_only=True):
    grit: Annotated[int, Label("Grit")] = 3
    max_grit: Annotated[int, Label("Maximum Grit")] = 3
    strength: Annotated[Die, Label("STR")] = "d6"
    dexterity: Annotated[Die, Label("DEX")] = "d6"
    willpower: Annotated[Die, Label("WIL")] = "d6"
    max_strength: Annotated[Die, Label("Maximum STR", rare=True)] = "d6"
    max_dexterity: Annotated[Die, Label("Maximum DEX", rare=True)] = "d6"
    max_willpower: Annotated[Die, Label("Maximum WIL", rare=True)] = "d6"
    state: Annotated[State, Label("State", rare=True)] = "standing"
    xp: Annotated[int, Label("XP", 0, 999, rare=True)] = 0
    mark: Annotated[str, Label("Mark of Death", rare=True)] = ""
    ruined: list[Attribute] = []  # hit while at zero: paralysis for DEX, catatonia for WIL
    effects: list[str] = []  # of spells, monsters and the like, until the GM ends them
    faltering: bool = False
    sustaining: str = ""
    callings: list[str] = []
    advanced: list[str] = []
    foreground: list[str] = []
    eulogy: list[str] = []
    replaced: bool = False
    last_hit: Grade = ""
    last_save: LastSave | None = None

    def die(self, attribute: Attribute) -> Die:
        die: Die = getattr(self, attribute)
        return die

    def max_die(self, attribute: Attribute) -> Die:
        die: Die = getattr(self, f"max_{attribute}")
        return die

    @property
    def standing(self) -> bool:
        return self.state == "standing" and not self.ruined

    @property
    def alive(self) -> bool:
        return self.state not in ("dead", "departed")

    @property
    def helpless(self) -> bool:
        return not self.standing and self.state != "fled"

    @property
    def side(self) -> Side:
        return "foes" if self.role == "foe" else "party"

    @property
    def bulk(self) -> int:
        return sum(item.bulky for item in self.items.values())

    @property
    def asked(self) -> "Creature | None":
        """Whom its questions are put to. A foe's go to the GM, unseen."""
        return None if self.role == "foe" else self


class Declared(sides.Declared, kw_only=True):
    """It holds its own dice, as the last arrow or a scroll is gone by the time the side rolls."""

    means: str
    dice: list[str]
    strikes: Attribute = "strength"
    effect: str = ""
    spell: Literal["", "damage", "effect"] = ""
    maneuver: str = ""
    contest: Attribute | None = None
    faltered: bool = False


class Fight(Record, kw_only=True):
    round: int = 1
    first: Side = "party"
    turn: Side = "party"
    opening: dict[str, Outcome] | None = None  # the DEX Saves, while their winners act
    acted: list[str] = []
    moved: list[str] = []
    declared: dict[str, Declared] = {}
    rolling: bool = False  # the side has finished declaring, and its dice are being thrown
    # The morale triggers that each NPC has met, and whether it has saved for them yet.
    triggers: dict[str, dict[str, bool]] = {}


class World(records.World[Creature, Item], kw_only=True):
    house_rules: HouseRules = field(default_factory=HouseRules)
    fight: Fight | None = None
    callings: dict[str, Calling] = {}  # as this table has filled them in
    ammunition_short: bool = False
    foraged_on: int | None = None  # the day of the last survival Save

    @property
    def party(self) -> list[Creature]:
        return [each for each in self.characters.values() if each.alive]

    def members(self, side: Side) -> list[Creature]:
        return self.revealed if side == "foes" else list(self.characters.values())


Playing = Play[World]
