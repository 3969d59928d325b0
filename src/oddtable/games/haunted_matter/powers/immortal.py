"""Immortal: a second chance at one critical die."""

from oddtable.games.haunted_matter.critical import ON_THE_BRINK, Brink
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.powers.costs import can_afford, cost_of, pay_for
from oddtable.games.haunted_matter.tables import POWERS

immortal = effect("power.immortal")


@immortal.on(ON_THE_BRINK)
def _reroll_the_lowest(brink: Brink) -> None:
    play, character = brink.play, brink.character
    cost = cost_of(character, POWERS["immortal"])
    if brink.highest == brink.ceiling or not can_afford(character, cost):
        return
    if play.hindsight("immortal", character, f"{character.name} rerolls a die ({cost} fatigue)"):
        lowest, *kept = sorted(brink.faces)
        face = play.die("immortal", character, f"{character.name} rerolls a critical die")
        brink.faces = (*kept, face)
        play.tell(f"{character.name} rerolls a {lowest}, and gets a {face}.", immortal.rule)
        pay_for(play, character, "immortal")
