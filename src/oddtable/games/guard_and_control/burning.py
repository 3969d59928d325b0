"""Being on fire, which costs a d6 of STR for each round that passes."""

from oddtable.engine.fields import number
from oddtable.engine.questions import Ask
from oddtable.games.guard_and_control.harm import damage_ability, roll_d6s
from oddtable.games.guard_and_control.moments import TIME_PASSED, Elapsed, always
from oddtable.games.guard_and_control.morale import check_morale
from oddtable.games.guard_and_control.picks import Anyone, stage
from oddtable.games.guard_and_control.world import ROUND, Playing

RULE = "damage.on-fire"
MINUTE_OF_ROUNDS = 6


@always(RULE).on(TIME_PASSED)
def _fan(elapsed: Elapsed) -> None:
    world, rounds = elapsed.play.state, (elapsed.end - elapsed.start) // ROUND
    for each in (*world.characters.values(), *world.revealed):
        if rounds and each.suffers("burning"):
            elapsed.play.then(burn, each, min(rounds, MINUTE_OF_ROUNDS + 1))


@stage("fight.burn")
def burn(play: Playing, creature: Anyone, rounds: int = 1) -> None:
    """Nobody stands burning for over a minute, so the GM then says when it was put out."""
    if not (flames := creature.suffers("burning")):
        return
    if rounds > MINUTE_OF_ROUNDS:
        field = number("rounds", "Rounds", 0, MINUTE_OF_ROUNDS, 1)
        title = f"How long does {creature.name} burn before it is put out?"
        rounds = play.ask(Ask("burn", None, title, (field,), RULE))["rounds"]
        for each in flames:
            del creature.conditions[each.id]
        play.tell(f"The fire on {creature.name} is put out.", RULE)
    if rounds:
        amount = roll_d6s(play, creature, f"{creature.name} burns", rounds)
        damage_ability(play, creature, "strength", amount, RULE)
        play.then(check_morale)
