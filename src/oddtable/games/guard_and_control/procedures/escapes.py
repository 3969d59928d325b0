"""Getting out of a dungeon in the dark, or in a hurry."""

from typing import Annotated

from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.parameters import Label
from oddtable.engine.play import Wait
from oddtable.engine.questions import Ask, Plain, Preview
from oddtable.games.guard_and_control.picks import Anyone, action, stage
from oddtable.games.guard_and_control.procedures.gambles import Gamble, Outcome
from oddtable.games.guard_and_control.procedures.picks import EXPLORING, delve_of, heroes
from oddtable.games.guard_and_control.procedures.records import CAPTURED, CHANGED, LOST, RETIRED
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.scars import give_scar
from oddtable.games.guard_and_control.vitals import kill, settle
from oddtable.games.guard_and_control.world import ABILITIES, Creature, Item, Playing

BETRAYAL, TRAITOR_ESCAPES = 7, 4
DEAD, SCARRED = Outcome("Dead", "worst"), Outcome("Out, scarred", "mixed")
MONSTER, ASTRAY, CAPTIVE = (Outcome(name, "bad") for name in ("A monster", "Lost", "Captured"))
DARKNESS = Gamble(
    Plain(1, 10),
    {
        1: DEAD,
        5: MONSTER,
        6: ASTRAY,
        7: CAPTIVE,
        8: Outcome("Out, and quits", "bad"),
        9: Outcome("Out, with no gear", "mixed"),
        10: SCARRED,
    },
    "darkness.bargain",
)
FAILED_ESCAPE = Gamble(
    Plain(1, 8),
    {
        1: Outcome("Out, unhurt", "best"),
        2: Outcome("Out, losing gear", "mixed"),
        3: CAPTIVE,
        4: ASTRAY,
        5: MONSTER,
        6: DEAD,
        BETRAYAL: Outcome("Betray, or reroll", "mixed"),
        8: SCARRED,
    },
    "escape.save",
)


@action("dungeon.darkness", "The darkness takes them", who="gm", when=EXPLORING)
def darkness(play: Playing, bargain: Annotated[bool, Label("They may bargain")] = True) -> None:
    """The last light is out, far from any exit. This ends the delve."""
    delve = delve_of(play.state)
    if delve.lights:
        play.forbid("A light still burns.", "darkness.bargain")
    play.tell("The dark closes in.", "darkness.bargain")
    for each in heroes(play.state):
        play.fork(in_the_dark, each, delve.site, bargain)
    play.state.campaign.delve = None


@stage("darkness.fate")
def in_the_dark(play: Playing, character: Anyone, site: str, bargain: bool) -> None:
    name = character.name
    if bargain and _bargain(play, character):
        return
    wait: Wait = "for real dice" if bargain else "always"  # the bargain's card showed the odds
    match DARKNESS.roll(play, "fate", character, f"{name}'s fate in the dark", wait=wait):
        case 5 | 6 | 7 as face:
            fate = (CHANGED, LOST, CAPTURED)[face - 5]
            _leave_behind(play, character, site, fate, "darkness.left-behind")
        case 8:
            quit_adventuring(character)
            play.tell(f"{name} gets out, and never adventures again.", "darkness.traumatized")
        case 9:
            character.items = {}
            play.tell(f"{name} gets out with no gear.", "darkness.gear-lost")
            settle(play, character)
        case 10:
            _scar(play, character, "darkness.scarred")
        case _:
            kill(play, character, "darkness.dead", "in the dark")


def _bargain(play: Playing, character: Creature) -> bool:
    name, rule = character.name, "darkness.bargain"
    among = [Option("story", "Something in the story"), Option("roll", "Nothing: roll a d10")]
    among += [Option(item.id, item.name) for item in character.items.values()]
    title, field = f"What will {name} give up to get out?", one_of("choice", "Give up", among)
    risk = Preview(odds=(DARKNESS.chart(assumes="if there is no bargain"),))
    price = play.ask(Ask("price", character, title, (field,), rule, lambda _: risk))["choice"]
    if price == "roll":
        return False
    given = character.items[price].name if price != "story" else "something dear"
    if not play.confirm("enough", None, f"{name} offers {given}. Is it enough?", rule):
        return False
    character.items.pop(price, None)
    play.tell(f"{name} gives up {given}, and gets out.", rule)
    settle(play, character)
    return True


def quit_adventuring(character: Creature) -> None:
    """The sheet goes to the GM."""
    character.state, character.role, character.holder = "fled", "hireling", None
    character.career.fate = RETIRED


def _leave_behind(play: Playing, character: Creature, site: str, fate: str, rule: str) -> None:
    character.state, character.career.fate = "fled", fate
    play.tell(f"{character.name} is {fate}.", rule)
    if fate != CAPTURED:
        character.career.haunts = site
        play.why(f"Added to the encounters of {site}", rule)


def _scar(play: Playing, character: Creature, rule: str) -> None:
    play.tell(f"{character.name} gets out, scarred.", rule)
    give_scar(play, character, play.die("scar", character, f"{character.name}'s scar", 12))


@action("dungeon.escape", "Roll to escape", who="gm", when=EXPLORING, rule="escape.save")
def escape(
    play: Playing,
    lost: Annotated[bool, Label("They are lost (+4)")] = False,
    hindered: Annotated[bool, Label("Their way is hindered (+4)")] = False,
    lair: Annotated[bool, Label("It is a lair (-1)")] = False,
    small: Annotated[bool, Label("It is a small complex (-2)")] = False,
) -> None:
    """When there is no time to play out the way back. This ends the delve."""
    dv = max(4 * lost + 4 * hindered - lair - 2 * small, 0)
    play.tell(f"The party runs for the surface, against DV {dv}.", "escape.difficulty")
    play.state.campaign.escaping = [each.id for each in heroes(play.state)]
    for each in heroes(play.state):
        play.fork(run, each, delve_of(play.state).site, dv)
    play.state.campaign.delve = None


@stage("escape.run")
def run(play: Playing, character: Anyone, site: str, dv: int) -> None:
    if character not in _escaping(play):
        return
    if dv and character.items:
        among = tuple(Option(item.id, item.name) for item in character.items.values())
        field = Field("items", "Throw away", "many", [], options=among)
        title = f"Each item that {character.name} throws away lowers DV {dv} by 1"
        ask = Ask("discard", character, title, (field,), "escape.difficulty")
        for id in dict.fromkeys(play.ask(ask)["items"]):
            dv = max(dv - 1, 0)
            text = f"{character.name} throws away {character.items.pop(id).name}: DV {dv}."
            play.tell(text, "escape.difficulty")
        settle(play, character)
    if not _save(play, character, dv, "to escape"):
        play.state.campaign.escaping.remove(character.id)
        play.then(fail, character, site, dv)


def _escaping(play: Playing) -> list[Creature]:
    return [each for each in heroes(play.state) if each.id in play.state.campaign.escaping]


def _save(play: Playing, character: Creature, dv: int, why: str, *, marks: bool = True) -> bool:
    best = max(ABILITIES, key=character.score)
    return make_save(play, character, best, why, "escape.save", floor=dv, marks=marks)


@stage("escape.fail")
def fail(play: Playing, character: Anyone, site: str, dv: int) -> None:
    rule, name = "escape.betray", character.name
    while (face := _failure(play, character)) == BETRAYAL:
        others = {each.id: each for each in _escaping(play)}
        among = [Option("again", "Roll again")]
        hint = f"Get out on 1-{TRAITOR_ESCAPES} of a d6, or share their fate"
        among += [Option(id, f"Betray {each.name}", hint) for id, each in others.items()]
        choice = play.choose("betray", character, f"Will {name} betray a comrade?", among, rule)
        if victim := others.get(choice):
            play.tell(f"{name} betrays {victim.name}.", rule)
            play.state.campaign.escaping.remove(victim.id)
            play.then(betray, character, victim, site, dv)
            return
        play.why(f"{name} betrays nobody, and rolls again", rule)
    play.then(suffer, character, site, dv, face)


@stage("escape.betray")
def betray(play: Playing, traitor: Anyone, victim: Anyone, site: str, dv: int) -> None:
    rule, name = "escape.betray", traitor.name
    while (face := _failure(play, victim)) == BETRAYAL:
        play.why("The betrayed rolls a 7 again", rule)
    away = play.die("traitor", traitor, f"Does {name} get away?") <= TRAITOR_ESCAPES
    play.tell(f"{name} {'gets away' if away else 'shares that fate'}.", rule)
    for each in (victim,) if away else (victim, traitor):
        play.then(suffer, each, site, dv, face)


def _failure(play: Playing, character: Creature) -> int:
    return FAILED_ESCAPE.roll(play, "failure", character, f"{character.name}'s failed escape")


@stage("escape.suffer")
def suffer(play: Playing, character: Anyone, site: str, dv: int, face: int) -> None:
    if not character.alive:
        return
    match face:
        case 1:
            play.tell(f"{character.name} gets out unhurt.", "escape.unharmed")
        case 2:
            _lose_gear(play, character)
        case 3 | 4 | 5:
            fate = (CAPTURED, LOST, CHANGED)[face - 3]
            _leave_behind(play, character, site, fate, "escape.left-behind")
        case 6:
            found = _save(play, character, dv, "for the body to be found", marks=False)
            kill(play, character, "escape.dead", f"and leaves {'a' if found else 'no'} body")
        case _:
            _scar(play, character, "escape.scarred")


def _lose_gear(play: Playing, character: Creature) -> None:
    rule, name = "escape.gear-lost", character.name
    pieces = play.die("pieces", character, f"How many items {name} loses")
    play.tell(f"{name} gets out, losing up to {pieces} of their items.", rule)
    filled: list[Item] = [i for i in character.items.values() for _ in range(int(i.slots))]
    slots = dict(enumerate(filled[:12], 1))
    while pieces and slots:
        if item := slots.get(play.die("slot", character, f"Which slot {name} loses", 12)):
            slots = {slot: other for slot, other in slots.items() if other is not item}
            play.tell(f"{name} loses {character.items.pop(item.id).name}.", rule)
            pieces -= 1
    settle(play, character)
