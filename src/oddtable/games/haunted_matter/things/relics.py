"""Sacrificing a relic for a miracle."""

from oddtable.engine.fields import Field
from oddtable.engine.questions import Ask, Plain, Preview, chances
from oddtable.games.haunted_matter.contexts import Using
from oddtable.games.haunted_matter.lasting import pass_hours
from oddtable.games.haunted_matter.moments import USING, effect
from oddtable.games.haunted_matter.pool import chance_of_a_six
from oddtable.games.haunted_matter.words import saying

RELIC, MIRACLE_DICE = "loot.relic", 5


@effect(RELIC).on(USING)
def _sacrifice(using: Using) -> None:
    play, character = using.play, using.character
    if play.state.fight:
        play.forbid("The ceremony takes an hour.", RELIC)
    fields = (
        Field("god", "To which god", "text", ""),
        Field("wish", "The miracle", "text", "", hint="Something small, which kills nobody"),
    )
    prayer = play.ask(Ask("prayer", character, f"{character.name} offers a relic", fields, RELIC))
    god, wish = prayer["god"] or "a god", prayer["wish"] or ""
    title = f"Has {character.name} a large animal to offer, and may {god} grant this? {wish}"
    if not (play.viewer.gm or play.confirm("fitting", None, title.strip(), RELIC)):
        play.tell(f"It cannot be done. {character.name} keeps {using.item.name}.", RELIC)
        using.spends = False
        return
    six = chance_of_a_six(MIRACLE_DICE)
    odds = chances("Outcome", [("A miracle", six, "good"), ("Silence", 1 - six, "bad")])
    title = f"{character.name} rolls {MIRACLE_DICE} narrative dice for a miracle"
    ask = Ask("miracle", character, title, (), RELIC, lambda _: Preview((), (odds,)))
    faces = play.throw(ask, lambda _: Plain(MIRACLE_DICE, 6)).faces
    play.tell(f"For an hour, {character.name} offers {god} the relic and a large animal.", RELIC)
    play.tell(f"A miracle{saying(wish)}" if 6 in faces else "With no 6, nothing answers.", RELIC)
    pass_hours(play, 1)
