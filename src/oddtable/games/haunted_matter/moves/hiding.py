"""The moves that join in a scene's alarm or search, and the disguise that cannot be renewed."""

from typing import Annotated

from oddtable.engine.fields import Field, number
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.calls import called_roll
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.moments import EARNED, SETTING_OUT, Setting, Venturing
from oddtable.games.haunted_matter.picks import Living, Own, Trait, action
from oddtable.games.haunted_matter.records.scenes import PressurePlan
from oddtable.games.haunted_matter.scenes.pressure import begin_pressure
from oddtable.games.haunted_matter.scenes.pressure_actions import PRESSED
from oddtable.games.haunted_matter.scenes.search import give_points
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying, spoken
from oddtable.games.haunted_matter.world import Playing

HIDING, NAME = "move.acting-in-hiding", "Acting in Hiding"
USUAL_SEGMENTS = 6


@action(HIDING, NAME, rule=HIDING)
def act_in_hiding(play: Playing, character: Own) -> None:
    """Work where you should not be. Poor rolls fill an alarm, until you choose to stop."""
    require_standing(play, character)
    fields = (
        number("segments", "Segments on the alarm", 2, 12, USUAL_SEGMENTS),
        Field("peril", "If it fills", "text", "Someone catches them"),
    )
    chosen = play.ask(Ask("alarm", None, f"{character.name} acts in hiding", fields, HIDING))
    rolls = chosen["segments"] - 1
    begin_pressure(play, PressurePlan(NAME, rolls, chosen["peril"], open_ended=True, rule=HIDING))


@action("move.risk", "Offer a risky roll", who="gm", when=PRESSED, rule=HIDING)
def offer_risk(
    play: Playing,
    character: Living,
    trait: Trait,
    lure: Annotated[str, Label("What they sense")] = "There is something more here",
) -> None:
    """They learn that there is something to find, and choose whether it is worth the alarm."""
    title = f"{character.name} may risk a roll of {spoken(trait)}{saying(lure)}"
    if play.confirm("risk", character, title, HIDING):
        play.tell(f"{character.name} risks it{saying(lure)}", HIDING)
        play.then(called_roll, character, trait, "", HIDING)
    else:
        play.tell(f"{character.name} leaves it alone, and carries on.", HIDING)


@effect("move.behind-their-backs").on(EARNED)
def _into_the_search(earned: Venturing) -> None:
    points = earned.character.moves.points[earned.venture.move]
    if points.left and give_points(earned.play, earned.character, points.left):
        points.left = 0


@effect("move.pretend").on(SETTING_OUT)
def _no_fresh_start(setting: Setting) -> None:
    if "pretend" in setting.character.moves.points:
        reason = "One disguise lasts for the whole deception, with its questions and orders."
        setting.play.forbid(reason, "move.pretend")
