"""I Perform a Ritual, alone or as a group."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from oddtable.engine.fields import Option, one_of, options
from oddtable.engine.parameters import Label, Pick
from oddtable.engine.questions import Ask
from oddtable.errors import Breach
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.magic.corruption import corrupt
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.catalog import MOVES
from oddtable.games.haunted_matter.moves.making import grade_of, roll_move
from oddtable.games.haunted_matter.moves.offerings import require_offerings, sacrifice
from oddtable.games.haunted_matter.moves.upshots import agreed, carry_out
from oddtable.games.haunted_matter.picks import AT_PEACE, Allies, Own, action, stage
from oddtable.games.haunted_matter.records.moves import Venture
from oddtable.games.haunted_matter.records.scenes import GroupRoll
from oddtable.games.haunted_matter.scenes.group import (
    BARRING_TRAIT,
    GROUP_ROLLED,
    Picking,
    Verdict,
    call_group,
)
from oddtable.games.haunted_matter.scenes.traits import Choice
from oddtable.games.haunted_matter.society.whereabouts import (
    has_downtime,
    spend_downtime,
)
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing

RITUAL = MOVES["ritual"]
RULE, TOGETHER, FAILURE = RITUAL.rule, "move.ritual-group", "move.ritual-failure"
OFFERINGS = ("treasure", "component", "resource", "material")
GROUP_TRAITS, GROUP_LEVEL = ["arcana", "nature", "religion"], 3
FATIGUE, PRICE_OF_A_PARTIAL = 6, 4
Concern = Literal["no-one-person", "someone-whose-token-we-hold", "someone-of-whom-we-have-nothing"]
_AIMS = [Choice(id, each.label, "") for id, each in RITUAL.full.options.items()]


@action(RULE, RITUAL.name, when=AT_PEACE, rule=RULE)
def perform(
    play: Playing,
    character: Own,
    aim: Annotated[str, Pick(lambda _: _AIMS), Label("What it is for")],
    about: Annotated[str, Label("On whom or what?", hint="Or an arcana's name")] = "",
    others: Annotated[Allies | None, Label("Who joins in")] = None,
    private: Annotated[bool, Label("Nobody will disturb us")] = True,
    on: Annotated[Concern, Label("It concerns")] = "no-one-person",
) -> None:
    """It takes a downtime action, a treasure, a component, a resource, a material and 6 fatigue."""
    upshot = RITUAL.full.options[aim]
    called = [character, *(others or ())]
    _require(play, called, private=private)
    if on == "someone-of-whom-we-have-nothing":
        play.forbid("A ritual on a person needs something that is closely theirs.", RULE)
    if (words := agreed(play, character, upshot, RULE)) is None:
        return
    performers = _willing(play, called)
    sacrifice(play, performers, *OFFERINGS, rule=RULE)
    if aim == "passage":
        _give_up_a_token(play, character)
    for each in filter(lambda each: has_downtime(play.state, each), performers):
        spend_downtime(play, each, "downtime.ritual")
    if len(performers) > 1:
        asked = {"leader": character.id, "aim": aim, "about": about, "words": words}
        call_group(play, GroupRoll("The ritual", TOGETHER, GROUP_TRAITS, about=asked), performers)
    else:
        grade = grade_of(roll_move(play, character, RITUAL, about).result)
        play.then(close, character, [character.id], Venture(RITUAL.id, grade, about), aim, words)


def _require(play: Playing, performers: list[Character], *, private: bool) -> None:
    if not private:
        play.forbid("A ritual needs a place where nobody interferes.", RULE)
    for each in performers:
        require_standing(play, each)
        if len(performers) > 1 and max(each.traits[t] for t in GROUP_TRAITS) < GROUP_LEVEL:
            reason = f"{each.name} needs level 3 in arcana, nature or religion to join a ritual."
            play.forbid(reason, TOGETHER)
        if not has_downtime(play.state, each):
            play.forbid(f"{each.name} has no downtime action for a ritual.", "downtime.ritual")
    require_offerings(play, performers, *OFFERINGS, rule=RULE)


def _willing(play: Playing, called: list[Character]) -> list[Character]:
    """Nobody spends another player's downtime without asking."""
    choice = (one_of("choice", "Choice", options({"yes": "Join in", "no": "Stay out"})),)
    asked = [each for each in called if not play.viewer.holds(each)]
    asks = [Ask("join", e, f"Does {e.name} join the ritual?", choice, TOGETHER) for e in asked]
    answers = zip(asked, play.ask_each(asks), strict=True)
    out = [each.id for each, answer in answers if answer["choice"] == "no"]
    return list({each.id: each for each in called if each.id not in out}.values())


def _give_up_a_token(play: Playing, character: Character) -> None:
    among = [Option("other", "Something that is not on the sheet")]
    among += [Option(id, item.name) for id, item in character.items.items()]
    id = play.choose("token", character, "What of that realm is sacrificed?", among, RULE)
    token = character.items.get(id)
    play.tell(f"Sacrificed too: {token.name if token else 'a token'}, of the other realm.", RULE)
    if token:
        part_with(play, character, token)


@effect(TOGETHER).on(BARRING_TRAIT)
def _only_adepts(picking: Picking) -> Iterator[Breach]:
    if picking.character.traits[picking.trait] < GROUP_LEVEL:
        yield Breach("A group ritual takes a trait of level 3.", TOGETHER)


@effect(TOGETHER).on(GROUP_ROLLED)
def _together(verdict: Verdict) -> None:
    asked, performers = verdict.roll.about, [each for each, _ in verdict.rollers]
    leader = next((each for each in performers if each.id == asked["leader"]), performers[0])
    venture = Venture(RITUAL.id, "full" if verdict.passed else "failure", asked["about"])
    verdict.play.then(close, leader, [*verdict.roll.rollers], venture, asked["aim"], asked["words"])


@stage("move.ritual-ends")
def close(
    play: Playing, character: Own, who: list[str], venture: Venture, aim: str, words: str = ""
) -> None:
    for each in [e for e in play.state.characters.values() if e.id in who]:
        tire(play, each, FATIGUE, "from three days of ritual", RULE)
        if venture.grade == "failure":
            play.tell(f"The ritual fails, and taints {each.name}.", FAILURE)
            corrupt(play, each, FAILURE)
    if venture.grade == "full" or (venture.grade == "partial" and _made_good(play, character)):
        label = RITUAL.full.options[aim].label
        play.tell(f"The ritual works. {label}{saying(words or venture.about)}", RULE)
        venture = replace(venture, grade="full", circumstances=(aim,))
        carry_out(play, character, venture, ["full", aim], words)


def _made_good(play: Playing, character: Character) -> bool:
    price = f"{PRICE_OF_A_PARTIAL} development points"
    title = f"Does {character.name} pay {price} to complete the ritual?"
    if character.development < PRICE_OF_A_PARTIAL or not play.confirm(
        "pay", character, title, RULE
    ):
        play.tell(f"Without {price}, the ritual comes to nothing.", RULE)
        return False
    character.development -= PRICE_OF_A_PARTIAL
    play.tell(f"{character.name} pays {price}, and has {character.development}.", RULE)
    return True
