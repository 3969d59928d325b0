"""What a spell does to numbers, where it does more than tell a story."""

from oddtable.engine.fields import Field, Option
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.action_points.damage import hurt
from oddtable.games.action_points.morale import test_morale
from oddtable.games.action_points.picks import Anyone, stage
from oddtable.games.action_points.world import Creature, Playing, Spell

RULE = "magic.dice-and-sum"


@stage("spell.effect")
def take_effect(play: Playing, caster: Anyone, spell: Spell, dice: int, total: int) -> None:
    """Targets are named after any mishap, which may have turned the spell around."""
    for target in _targets(play, caster, spell, dice if spell.effect == "slow" else 1):
        to = target.numbers_audience
        play.tell(f"{spell.name} reaches {target.name}.", RULE)
        if spell.effect == "harm":
            hurt(play, target, total)
        elif spell.effect == "slow":
            target.ap = max(target.ap - 1, 0)
            play.why(f"{target.name} has {target.ap} AP", RULE, to=to)
        elif target.deprived:
            play.tell(f"{target.name} is deprived, and gains nothing.", "deprived.no-recovery")
        else:
            before, target.strength = (
                target.strength,
                min(target.strength + total, target.max_strength),
            )
            play.tell(f"{target.name}'s STR: {before} → {target.strength}.", RULE, to=to)
    play.then(test_morale)


def _targets(play: Playing, caster: Creature, spell: Spell, most: int) -> list[Creature]:
    seen = play.state.in_sight
    among = tuple(Option(each.id, each.name) for each in seen)
    field = Field("targets", f"Up to {most}", "many", [], options=among)
    ids = play.ask(Ask("targets", caster.asked, f"Whom does {spell.name} reach?", (field,)))
    if len(chosen := [each for each in seen if each.id in ids["targets"]]) > most:
        raise BadInput(f"{spell.name} reaches {most} at most.")
    return chosen
