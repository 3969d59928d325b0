"""Arcane weapons that work with darkness and hiding."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, wielded, worn
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Crossing, Rolled
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.darkness import DARKNESS, OBSCURED
from oddtable.games.haunted_matter.hiding import UNNOTICED, hide, may_hide
from oddtable.games.haunted_matter.moments import ATTACKED, AVERTING, CROSSED, DEALING, POOL, effect
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.powers.combat.using import for_turns
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Playing
from oddtable.games.haunted_matter.zones import in_sight

DARK_TURNS, SPREADING_TURNS = 3, 4
BRACERS_DAMAGE, AMBUSH_DAMAGE, CLIMBING_DICE = 2, 2, 4

cut = Ability("shadow-knife", "Cut the light", fatigue=1)
trailing = effect("arcana.shadow-knife/trailing")


def _shroud(play: Playing, character: Character, turns: int) -> None:
    """With no map, the darkness clings to whoever made it."""
    zone = play.state.zones.get(character.zone)
    kinds = ("zone.covered/shadow", DARKNESS) if zone else ("zone.covered", OBSCURED)
    for kind, name in zip(kinds, ("", "Cut darkness"), strict=True):
        shadow = for_turns(character, kind, name, turns)
        shadow.left, shadow.detail = turns, cut.rule
        lasting.begin(zone or character, shadow)
    play.tell(f"Darkness covers and obscures {(zone or character).name}.", cut.rule)


@cut.button()
def _cut_the_light(use: Use) -> None:
    play, character = use.play, use.character
    if not use.pay():
        return
    trail = for_turns(character, trailing.id, "Trailing darkness", SPREADING_TURNS)
    lasting.begin(character, trail)
    _shroud(play, character, trail.left - (SPREADING_TURNS - DARK_TURNS))
    if use.world.fight and may_hide(use.world, character):
        play.then(_hide_in_it, character)


@stage("arcana.shadow-knife.hide")
def _hide_in_it(play: Playing, character: Own) -> None:
    able = play.state.fight and character.standing and may_hide(play.state, character)
    if able and play.confirm("hide", character, "Hide in the darkness?", cut.rule):
        hide(play, character)


@trailing.on(CROSSED)
def _spread(crossing: Crossing) -> None:
    walker = crossing.creature
    if isinstance(walker, Character) and (trail := lasting.under(walker, trailing.id)):
        _shroud(crossing.play, walker, min(trail.left, DARK_TURNS))


def _from_hiding(attempt: Attempt) -> bool:
    return "hidden" in attempt.actor.conditions


bracers = wielded("shadow-bracers")
bracers.gives(DEALING, Stat.WEAPON, BRACERS_DAMAGE, "a blade of shadow")
bracers.gives(DEALING, Stat.TOTAL, AMBUSH_DAMAGE, "a blade of shadow, from hiding", _from_hiding)

hook = Ability("shadow-bracers", "Hook", "hook", charges=0, risky=False)
hook.on_the_card(
    f"{CLIMBING_DICE} dice to climb or jump",
    lambda a: a.trait == "athletics" and a.kind != "maneuver",
)
worn("shadow-bracers").gives(POOL, Stat.LEAST_LEVEL, CLIMBING_DICE, "a hook of shadow", hook.chosen)


@worn("shadow-bracers").on(AVERTING)
def _firm_grip(coming: Affliction) -> Iterator[Line]:
    if coming.what in ("disarm", "disarmed"):
        yield Line(f"{coming.victim.name} cannot be disarmed.", (bracers.rule,))


leap = Ability("shadow-bracers", "Leap to a shadow", "leap", per="session")


@leap.button()
def _leap(use: Use) -> None:
    world, here = use.world, use.character.zone
    seen = [zone for zone in world.zones.values() if here and in_sight(world, here, zone.id)]
    seen.sort(key=lambda zone: zone.id == here)
    title = "In which zone is the shadow?"
    zone = choose(use.play, "zone", use.character, title, seen, use.rule) if seen else None
    if use.pay():
        use.tell(f"steps out of a shadow{f' in {zone.name}' if zone else ''}")
        cross(use.play, use.character, zone.id if zone else here, "teleport")


raven_blade = wielded("raven-blade")


@raven_blade.on(ATTACKED)
def _loose_a_bird(rolled: Rolled) -> None:
    if _from_hiding(rolled.attempt):
        rolled.play.tell("A black bird breaks from the shadow of the blade.", raven_blade.rule)


@raven_blade.on(UNNOTICED)
def _all_eyes_on_the_bird(rolled: Rolled) -> Iterator[Line]:
    if rolled.result.main in (4, 5):
        text = f"All eyes follow the bird, and {rolled.character.name} stays hidden."
        yield Line(text, (raven_blade.rule,))
