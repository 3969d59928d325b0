"""Critical damage, dying and fate points."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.engine.effects import Modifier, Moment, having
from oddtable.engine.explanation import Line, n_dice, why
from oddtable.engine.questions import Ask, Preview, chances
from oddtable.games.haunted_matter.contexts import Happening, Standing
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.madness import trauma
from oddtable.games.haunted_matter.moments import CRITICAL, SURVIVED, gather
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.pool import count_dice
from oddtable.games.haunted_matter.scars import scar
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Playing, World

RETURN = "critical.return"  # counted in a scene's uses: there is one try for each time down
DYING = "critical.dying"  # and this is counted there while only a fate point can save them


class CriticalDice(Struct, frozen=True, cache_hash=True):
    """The character is passive here: no main die, madness, splinter, help or critical."""

    dice: int
    ceiling: int
    lines: tuple[Line, ...]

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand(self.dice, 6),)

    def read(self, dice: Dice) -> int:
        return min(max(dice.roll(self.dice, 6)), self.ceiling)

    def preview(self, worst: str) -> Preview:
        highest = odds(self.read)
        rows = [
            ("Stands", highest.chance(lambda face: face == 6), "good"),
            ("Stands, +3 fatigue", highest.chance(lambda face: face in (4, 5)), "mixed"),
            (worst, highest.chance(lambda face: face < 4), "worst"),
        ]
        return Preview(self.lines, (chances("Outcome", rows),))


@lru_cache(maxsize=256)
def _critical_dice(size: int, modifiers: tuple[Modifier, ...], changed_by: str) -> CriticalDice:
    lines = [why(n_dice(size, "critical"), "critical.roll", changed_by)]
    return CriticalDice(*count_dice(size, modifiers, lines), tuple(lines))


class Brink(Happening):
    """The critical dice have fallen, and a handler may still change their faces."""

    faces: Faces = ()
    ceiling: int = 6

    @property
    def highest(self) -> int:
        return min(max(self.faces), self.ceiling)


ON_THE_BRINK: Moment[Brink, None] = Moment("critical dice are seen")


class Remedy(NamedTuple):
    """The test of medicine that saves someone who is dying."""

    highest: int  # the least that its highest die must show
    words: str


@varies
def remedy(world: World) -> Remedy:
    return Remedy(5, "a 5 or a 6")


@varies
def critical_pool(world: World, character: Character) -> int:
    return character.critical_dice


@varies
def takes_its_toll(world: World, highest: int) -> bool:
    """Whether this critical roll costs a critical die, and fatigue too unless it is a 6."""
    return True


def act_last(world: World, character: Character) -> None:
    if world.fight and character.id in world.fight.order:
        world.fight.order.remove(character.id)
        world.fight.order.append(character.id)


def steady(character: Character) -> None:
    """Out of danger. Whoever has no slot free of fatigue will not wake until some is shed."""
    character.state = "stable" if character.max_hp else "collapsed"


def say_when_they_wake(play: Playing, character: Character) -> None:
    if character.state == "stable" and not play.state.fight:
        play.tell(f"{character.name} will come round when the scene ends.")


def beyond_help(character: Character) -> bool:
    return DYING in character.scene.uses


@stage("critical.roll")
def critical_roll(
    play: Playing,
    character: Own,
    given: tuple[Modifier, ...] = (),
    deadly: bool = False,
    cause: str = "the fall",  # of a deadly one
) -> None:
    if character.state == "dead":
        return
    modifiers = [*given, *gather(CRITICAL, character, Standing(play.state, character))]
    kept = having(modifiers, Stat.KEEP_CRITICAL_DIE)
    if not character.critical_dice and not kept:
        lose_critical_die(play, character, "critical.roll")
        return
    world = play.state
    size = critical_pool(world, character)
    dice = _critical_dice(size, tuple(modifiers), critical_pool.cites(world))
    worst = "Dead" if deadly else "Dying"
    title = f"{character.name} rolls for critical damage"
    ask = Ask("critical", character, title, (), "critical.roll", lambda _: dice.preview(worst))
    thrown = play.throw(ask, lambda _: dice)
    brink = Brink(play, character, faces=thrown.faces, ceiling=thrown.cast.ceiling)
    gather(ON_THE_BRINK, character, brink)
    highest = brink.highest
    verdict = "is left with 1 HP" if highest > 3 else "does not survive" if deadly else "goes down"
    text = f"{character.name} rolls {highest} for critical damage, and {verdict}."
    play.tell(text, "critical.roll")
    play.explain(thrown.cast.lines)
    character.hp = min(1, character.max_hp)
    costly = takes_its_toll(world, highest)
    if costly and highest < 6:
        tire(play, character, 3, "from the wound", "critical.roll", spare=True)
    if highest < 4 and deadly:
        play.then(die, character, cause)
    elif highest < 4:
        character.state = "dying"
        character.scene.uses.pop(RETURN, None)
        act_last(play.state, character)
        when = " before their next turn" if play.state.fight else ", at the first try"
        text = f"{character.name} is dying. It takes {remedy(world).words} in medicine{when}."
        play.tell(text, DYING, remedy.cites(world))
    if not costly:
        play.why("That costs no fatigue and no critical die", takes_its_toll.cites(world))
    elif kept:
        play.why(f"No critical die is lost: {kept[0].label}", kept[0].rule)
    else:
        lose_critical_die(play, character, "critical.roll")
    gather(SURVIVED, character, Happening(play, character))


def lose_critical_die(play: Playing, character: Character, rule: str) -> None:
    if not character.critical_dice:
        play.tell(f"{character.name} has no critical die left to lose.", rule, "critical.none-left")
        play.then(die, character, "one wound too many")
        return
    character.critical_dice -= 1
    left = character.critical_dice or "none"
    play.tell(f"{character.name} loses a critical die, and has {left}.", rule)
    if not character.critical_dice:
        play.then(scar, character, "losing the last critical die")


@stage("critical.bleed-out")
def bleed_out(play: Playing, character: Own) -> None:
    if beyond_help(character):  # their fate point is still being weighed
        return
    character.scene.uses[DYING] = 1
    play.then(breathe_last, character)
    play.then(reopen_help, character)


@stage("critical.last-breath")
def breathe_last(play: Playing, character: Own) -> None:
    """Unless the GM lets them be saved while they weigh their fate point."""
    if character.state == "dying":
        die(play, character, "bleeding out")


@stage("critical.reopen-help", certain=True)
def reopen_help(play: Playing, character: Own) -> None:
    """Also where the GM has cancelled the death, to give them longer."""
    character.scene.uses.pop(DYING, None)


@stage("critical.death")
def die(play: Playing, character: Own, cause: str) -> None:
    if character.state == "dead":
        return
    title = f"{character.name} is about to die. Spend a fate point, and live with a trauma?"
    if character.fate and play.confirm("fate", character, title, "fate.spend"):
        character.fate -= 1
        steady(character)
        character.hp = min(1, character.max_hp)
        character.scene.uses[RETURN] = 1
        play.tell(
            f"{character.name} spends a fate point, and lies senseless but alive.", "fate.spend"
        )
        say_when_they_wake(play, character)
        play.fork(trauma, character, cause, "fate.trauma")
    else:
        character.state, character.hp = "dead", 0
        character.conditions.clear()
        play.tell(f"{character.name} dies.")
