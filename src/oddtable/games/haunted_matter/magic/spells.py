"""What a spell can do, and what its parameters cost."""

from typing import Literal, NamedTuple

from oddtable.engine.content import Entry, load_entries
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.records.magic import Spell, Working
from oddtable.games.haunted_matter.words import ConditionName

# By the successes that each costs.
SCALES = {1: "one target", 2: "a zone", 3: "the scene"}
COMPLEXITIES = {1: "simple", 2: "demanding", 3: "extreme"}
DURATIONS = {0: "up to 2 turns", 1: "the scene", 2: "an hour", 3: "a day", 4: "the session"}
ONE, ZONE, SCENE = SCALES
ZONES_A_SUCCESS = 2
WELCOME: tuple[ConditionName, ...] = ("fast", "invisible", "hidden")
UNWELCOME: tuple[ConditionName, ...] = (
    "slowed", "blinded", "deafened", "frightened", "entangled", "stunned", "prone", "burning",
    "poisoned", "bleeding",
)  # fmt: skip


class Kind(NamedTuple):
    """One of the things that a spell can do."""

    label: str
    meant_for: Literal["foe", "friend", "anyone", "place", "self"]
    longest: int = max(DURATIONS)
    widest: int = SCENE


# No condition outlives a scene, so there is no sense in paying for longer.
KINDS: dict[Working, Kind] = {
    "damage": Kind("Damage", "foe", longest=0),
    "heal": Kind("Healing", "friend", longest=0),
    "cleanse": Kind("Cleansing", "friend", longest=0),
    "condition": Kind("A condition", "foe", longest=1),
    "status": Kind("A status", "foe"),
    "buff": Kind("Advantage", "friend"),
    "debuff": Kind("Disadvantage", "foe"),
    "armor": Kind("Armor", "friend"),
    "flight": Kind("Flight", "friend"),
    "barrier": Kind("A barrier", "place", widest=ZONE),
    "light": Kind("Light", "anyone"),
    "control": Kind("Control", "foe", longest=1),
    "summon": Kind("A summon", "self", longest=0, widest=ONE),
    "copy": Kind("A copy", "friend", longest=0, widest=ONE),
    "shape": Kind("Another shape", "self", longest=0, widest=ONE),
    "illusion": Kind("An illusion", "anyone"),
    "story": Kind("Something else", "anyone"),
}


def meant_for(spell: Spell) -> str:
    welcome = spell.does == "condition" and spell.condition in WELCOME
    return "friend" if welcome else KINDS[spell.does].meant_for


def harms(spell: Spell) -> bool:
    return spell.does == "damage" or spell.also_harms


def potency(spell: Spell) -> int:
    """Damage or healing for each success, or points of armor."""
    return spell.complexity + 1


def base_cost(spell: Spell) -> int:
    return spell.scale + spell.complexity + spell.duration


def range_cost(zones: int) -> int:
    """The first two zones are free."""
    return max(zones - 1, 0) // ZONES_A_SUCCESS


def successes(number: int) -> str:
    return count(number, "success", "successes")


def gist(spell: Spell) -> str:
    """What it does, in a few words."""
    damage = f"{potency(spell)} damage a success"
    words = {
        "damage": damage,
        "heal": f"heals {potency(spell)} a success",
        "cleanse": "lifts an affliction, or heals",
        "condition": spell.condition,
        "status": spell.status.replace("-", " "),
        "armor": f"+{potency(spell)} armor",
        "story": "as described",
    }.get(spell.does, KINDS[spell.does].label.lower())
    return f"{words} and {damage}" if spell.also_harms else words


class Sample(Entry, frozen=True):
    spell: Spell

    @property
    def name(self) -> str:
        return self.spell.name

    @property
    def group(self) -> str:
        return successes(base_cost(self.spell))

    @property
    def hint(self) -> str:
        spell = self.spell
        where = f" on {SCALES[spell.scale]}" * (spell.scale > ONE)
        return gist(spell) + where + f", for {DURATIONS[spell.duration]}" * bool(spell.duration)


SAMPLES = load_entries("oddtable.games.haunted_matter", "spells.toml", Sample)
