"""New characters. The book has no such chapter, so the dice are Cairn's and the trades are ours."""

from typing import Annotated

from msgspec import Struct

from oddtable.dice.sources import Dice, Hand
from oddtable.engine.content import Entry, load_entries
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.cairn_family.kit import stow
from oddtable.games.guard_and_control.picks import Anyone, action, stage
from oddtable.games.guard_and_control.tables import GEAR
from oddtable.games.guard_and_control.world import ABILITIES, Ability, Creature, Playing, World

EVERYONE_CARRIES = ("rations", "torch")
SWAPS: dict[str, tuple[Ability, Ability]] = {
    "str-dex": ("strength", "dexterity"),
    "str-ctrl": ("strength", "control"),
    "dex-ctrl": ("dexterity", "control"),
}


class Background(Entry, frozen=True):
    name: str
    gear: tuple[str, ...]
    names: tuple[str, ...]

    @property
    def hint(self) -> str:
        return ", ".join(GEAR[id].name for id in self.gear)


BACKGROUNDS = load_entries(__package__, "backgrounds.toml", Background)
Trade = Annotated[Background, Pick(lambda _: BACKGROUNDS.values()), Label("Background")]


class Beginnings(Struct, frozen=True):
    """STR, DEX, CTRL, Guard and coins."""

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (
            *(Hand(3, 6, name) for name in ABILITIES.values()),
            Hand(1, 6, "Guard"),
            Hand(3, 6, "coins"),
        )

    def read(self, dice: Dice) -> tuple[int, ...]:
        return tuple(sum(dice.roll(hand.count, hand.sides)) for hand in self.hands)


def enlist(play: Playing, name: str, background: Background) -> Creature:
    holder = None if play.viewer.gm else play.viewer.seat
    character = Creature(
        id=play.new_id("character"), name=name, holder=holder, background=background.name
    )
    for id in (*background.gear, *EVERYONE_CARRIES):
        stow(play, character, GEAR[id].item)
    play.state.characters[character.id] = character
    play.tell(f"{name}, a {background.name.lower()}, joins the party.")
    return character


def set_scores(character: Creature, *scores: int) -> None:
    """STR, DEX, CTRL and Guard, each with its maximum."""
    for number, score in zip((*ABILITIES, "guard"), scores, strict=True):
        setattr(character, number, score)
        setattr(character, f"max_{number}", score)


@stage("character.scores", certain=True)
def roll_scores(play: Playing, character: Anyone, may_swap: bool = False) -> None:
    rolled = play.roll("scores", character, f"{character.name}'s scores", Beginnings()).result
    *abilities, guard, character.coins = rolled
    scores = dict(zip(ABILITIES, abilities, strict=True))
    if may_swap:
        among = [Option("keep", "Keep them")]
        among += [
            Option(id, f"Swap {ABILITIES[a]} and {ABILITIES[b]}") for id, (a, b) in SWAPS.items()
        ]
        title = f"{character.name} rolled {_spoken(scores)}"
        if swap := SWAPS.get(play.choose("swap", character, title, among)):
            first, second = swap
            scores[first], scores[second] = scores[second], scores[first]
    set_scores(character, *scores.values(), guard)
    play.tell(f"{character.name} has {_spoken(scores)}, {guard} Guard and {character.coins} coins.")


def _spoken(scores: dict[Ability, int]) -> str:
    return ", ".join(f"{ABILITIES[ability]} {score}" for ability, score in scores.items())


@action("character.create", "Make a character")
def create(
    play: Playing,
    name: Annotated[str, Label("Name")],
    background: Trade,
) -> None:
    """A background gives skills and gear. The scores are then rolled, and two may be swapped."""
    play.then(roll_scores, enlist(play, name, background), may_swap=True)


@action("character.random", "Make a random character")
def random(play: Playing) -> None:
    """Ready to play in one tap."""
    _make_up(play)


@action("hireling.create", "Recruit a hireling", who="gm")
def recruit(
    play: Playing,
    name: Annotated[str, Label("Name", hint="Leave it empty for a random one")] = "",
    background: Trade | None = None,
) -> None:
    """It carries and fights, but takes no marks, scars or Fatigue. Hand it out to a player."""
    _make_up(play, name, background).role = "hireling"


def _make_up(play: Playing, name: str = "", background: Background | None = None) -> Creature:
    """Whatever is not given is left to chance."""
    whim = play.whim("character")
    background = background or whim.choice(list(BACKGROUNDS.values()))
    taken = {each.name for each in play.state.characters.values()}
    unused = [each for each in background.names if each not in taken]
    newcomer = enlist(play, name or whim.choice(unused or background.names), background)
    play.then(roll_scores, newcomer)
    return newcomer


def _fallen(scope: Scope[World]) -> list[Creature]:
    dead = [each for each in scope.state.characters.values() if each.is_pc and not each.alive]
    return [each for each in dead if scope.viewer.holds(each)]


@action("character.replace", "Replace a dead character", rule="death.replacement")
def replace(play: Playing, fallen: Annotated[Creature, Pick(_fallen), Label("Who died")]) -> None:
    """A new character joins at once, for the same player."""
    play.tell(f"The funeral of {fallen.name} can wait.", "death.replacement")
    _make_up(play).holder = fallen.holder
