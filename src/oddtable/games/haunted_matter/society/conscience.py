"""What holds a character back from within: the will to live, and who they are."""

from typing import Annotated

from oddtable.dice.odds import odds
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask, Plain, Preview, chances
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.madness import madden
from oddtable.games.haunted_matter.picks import Living, action
from oddtable.games.haunted_matter.rolling import resist
from oddtable.games.haunted_matter.society.factions import shift_reputation
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing

NATURAL, OUT_OF_CHARACTER = "authority.natural", "authority.out-of-character"
NEEDED = {1: 5, 2: 11, 3: 16}  # by degree, on as many dice
Act = Annotated[str, Label("The act")]


@action("authority.natural", "Call on natural authority", who="gm", rule=NATURAL)
def natural(
    play: Playing,
    character: Living,
    degree: Annotated[int, Label("Degree", 1, 3, "Minor, serious or extreme")] = 1,
    act: Act = "",
    reputation: Annotated[int, Label("Reputation lost if they go on", 0, 5)] = 1,
) -> None:
    """The will to live stands in the way of something suicidal or absurd."""
    dice, needed, name = Plain(degree, 6), NEEDED[degree], character.name
    p = odds(dice.read).chance(lambda faces: sum(faces) >= needed)
    chart = chances("Outcome", [("Goes on", p, "good"), ("Holds back", 1 - p, "bad")])
    title = f"{name} needs {needed} to go against all instinct" + (f" ({act})" if act else "")
    ask = Ask("instinct", character, title, (), NATURAL, lambda _: Preview((), (chart,)))
    total = sum(play.throw(ask, lambda _: dice).result)
    goes_on = total >= needed
    play.tell(
        f"{name} {'goes through with it' if goes_on else 'cannot do it'}{saying(act)}", NATURAL
    )
    play.why(f"{total} on {degree}d6, where {needed} was needed", NATURAL)
    if goes_on:
        shift_reputation(play, -reputation, NATURAL)
        if degree > 1:
            madden(play, character, NATURAL)


@action(
    "authority.out-of-character", "Test an act out of character", who="gm", rule=OUT_OF_CHARACTER
)
def out_of_character(play: Playing, character: Living, act: Act = "") -> None:
    """Will decides whether they can go against their own nature."""
    name, rule = character.name, OUT_OF_CHARACTER
    title = f"{name} struggles with their conscience" + (f" ({act})" if act else "")
    result = resist(play, character, "will", title, rule).result
    if play.hindsight("ignore", character, f"{name} ignores the result (1 madness)"):
        play.tell(f"{name} does it, whatever the dice say.", rule)
        madden(play, character, rule)
    elif result.failed:
        play.tell(f"{name} hesitates, and something stops them.", rule)
    else:
        more = "" if result.full else " The GM may add a consequence."
        play.tell(f"{name} does it, and it leaves a mark.{more}", rule)
        play.then(land_status, character, "mental")
