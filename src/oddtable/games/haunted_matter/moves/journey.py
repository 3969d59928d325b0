"""What a journey reads of I Lead the Way. It calls `end_lead` on arriving."""

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.records.moves import Lead
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Playing, World

LEAD, RULE = "lead-the-way", "move.lead-the-way"
WEEK = 7


def shortened(world: World, days: int) -> int:
    """The length of a journey after the guide's short cuts. It takes a day at least."""
    return max(days - world.plots.lead.days_saved, min(days, 1))


def rations_needed(world: World, days: int) -> int:
    """What each traveller eats out of their pack on a journey of that length."""
    return min(days, 1 if days <= WEEK else 3) if world.plots.lead.hunting else days


def days_on_the_road(play: Playing, days: int) -> int:
    shorter = shortened(play.state, days)
    if shorter < days:
        play.tell(f"The guide's short cut saves {count(days - shorter, 'day')}.", RULE)
    return shorter


def rations_each(play: Playing, days: int) -> int:
    eaten = rations_needed(play.state, days)
    if eaten < days:
        play.tell(f"Thanks to the hunt, each needs only {count(eaten, 'ration')}.", RULE)
    return eaten


def guidance(world: World, character: Character) -> tuple[Modifier, ...]:
    """For the pool of a minor exploration."""
    others = (id for id in world.plots.lead.pathfinders if id != character.id)
    return tuple(Modifier(Stat.DICE, 1, "following the guide", RULE) for _ in others)


def spared(play: Playing, victim: Character) -> bool:
    """Call it before a failed exploration gives a status. If true, fatigue has taken its place."""
    lead = play.state.plots.lead
    for guide in play.state.party:
        if guide.id in lead.watchers:
            lead.watchers.remove(guide.id)
        elif not _steps_in(play, guide, victim):
            continue
        play.tell(f"{guide.name} spares {victim.name} a status.", RULE)
        tire(play, victim, 2, "in its place", RULE)
        tire(play, guide, 1, "for the rescue", RULE)
        return True
    return False


def _steps_in(play: Playing, guide: Character, victim: Character) -> bool:
    """A point that is still in hand can be spent after the fact."""
    points = guide.moves.points.get(LEAD)
    label = f"{guide.name} spares {victim.name} the status (1 point)"
    if not (points and points.left and play.hindsight(f"spare-{victim.id}", guide, label)):
        return False
    points.left -= 1
    return True


def end_lead(world: World) -> None:
    """What was bought is used up, and points that were not spent lapse."""
    world.plots.lead = Lead()
    for character in world.characters.values():
        character.moves.points.pop(LEAD, None)
