"""Experienced: a maneuver after any action, and a bought effect that costs no die."""

from collections.abc import Iterator
from typing import cast

from oddtable.engine.explanation import Line
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Happening, Rolled
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, perform
from oddtable.games.haunted_matter.moments import ACTING, effect
from oddtable.games.haunted_matter.optional.buying import KEEPING_DIE
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.powers.combat.using import foes_beside
from oddtable.games.haunted_matter.powers.costs import can_afford, cost_of, pay_for
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import Playing

experienced = effect("power.experienced")


@experienced.on(ACTING)
def _after_the_action(now: Happening) -> None:
    now.play.then(follow_up, now.character)


@stage("power.experienced.follow-up")
def follow_up(play: Playing, character: Own) -> None:
    """Like a bought maneuver, it needs no roll of its own, and comes before the reaction."""
    rule, cost = experienced.rule, cost_of(character, POWERS["experienced"])
    near = [e for e in foes_beside(play.state, character) if e.size != "huge" and not e.group]
    if not (near and character.standing and can_afford(character, cost)):
        return
    if not play.hindsight("experienced", character, f"Follow up with a maneuver ({cost} fatigue)"):
        return
    foe = choose(play, "target", character, "A maneuver on whom?", near, rule)
    among = [Option(id, words.capitalize()) for id, words in MANEUVERS.items()]
    title = f"{character.name}'s maneuver on {foe.name}"
    maneuver = cast(Maneuver, play.choose("maneuver", character, title, among, rule))
    play.tell(f"{character.name} follows up, to {MANEUVERS[maneuver]} {foe.name}.", rule)
    last = character.last
    perform(play, character, foe, maneuver, last.main if last and last.action == play.action else 0)
    pay_for(play, character, "experienced")


@experienced.on(KEEPING_DIE)
def _waste_nothing(rolled: Rolled) -> Iterator[Line]:
    yield Line("Experienced: the first success that is spent still counts", (experienced.rule,))
