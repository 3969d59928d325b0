"""Morale, maneuvers, bought effects and sustained ones."""

from collections.abc import Iterator
from fractions import Fraction

from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.games.haunted_matter import maneuvers, morale, sustained
from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.contexts import Affliction, Rolled
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import ATTACKED, AVERTING
from oddtable.games.haunted_matter.optional import buying
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Playing,
    World,
)

BUYING, REPEAT = "sheet.optional-rules", "sheet.maneuver-any-repeat"
powerful = sheet.amends("enemy.powerful-resist", "sheet.powerful-resist-maneuvers")
keeping = sheet.amends(sustained.RULE, "sheet.pay-to-sustain")


@sheet.replaces(morale.breaking_point, "sheet.morale-threshold")
def _two_thirds_lost(world: World) -> tuple[Fraction, str]:
    return Fraction(2, 3), "Two thirds"


@sheet.replaces(maneuvers.note_maneuver, REPEAT)
def _remember_for_the_scene(world: World, by: Creature, maneuver: Maneuver, foe: Foe) -> None:
    maneuvers.note_maneuver.usual(world, by, maneuver, foe)  # the edition may change in mid-fight
    by.scene.uses[f"{REPEAT}/{maneuver}/{foe.id}"] = 1


@sheet.replaces(maneuvers.repetition, REPEAT)
def _any_repeat(world: World, by: Creature, maneuver: Maneuver, foe: Foe) -> str:
    if f"{REPEAT}/{maneuver}/{foe.id}" in by.scene.uses:
        return "the same trick again"
    return maneuvers.repetition.usual(world, by, maneuver, foe)


@powerful.replaces(AVERTING)
def _conditions_only(coming: Affliction) -> Iterator[Line]:
    if not coming.maneuver:
        yield from powerful.usual(AVERTING, coming)
    elif isinstance(coming.victim, Foe) and coming.victim.tier == "powerful":
        text = "A powerful enemy resists conditions, but not maneuvers"
        coming.play.why(text, powerful.rule, to=coming.victim.audience)


@sheet.replaces(buying.may_buy, BUYING)
def _not_optional(world: World) -> bool:
    return True


@sheet.replaces(buying.line_up, BUYING)
def _in_any_order(
    play: Playing, character: Character, foe: Foe, maneuver: Maneuver, main: int
) -> None:
    title = f"When does {character.name} {maneuvers.MANEUVERS[maneuver]} {foe.name}?"
    among = options({"before": "Before the action's own effect", "after": "After it"})
    if play.choose(f"when/{maneuver}", character, title, among, BUYING) == "before":
        buying.bought_maneuver(play, character, foe, maneuver, main)
    else:
        buying.line_up.usual(play, character, foe, maneuver, main)


@keeping.replaces(ATTACKED)
def _ends_unless_kept(rolled: Rolled) -> None:
    play, character, target = rolled.play, rolled.character, rolled.attempt.target
    if not (target and target.hp) or target.sustains == "nothing":
        return
    if rolled.result.failed or rolled.result.main < 5:
        return
    what = f"{target.name}'s {target.sustains}"
    if play.hindsight("keep", character, f"Leave {what} unbroken (1 fatigue)"):
        tire(play, character, 1, f"to leave {what} unbroken", keeping.rule)
    else:
        play.why(f"A main die of {rolled.result.main} ends it, at no cost", keeping.rule)
        sustained.break_sustained(play, target)


def break_unless_kept(play: Playing, victim: Creature) -> None:
    """A foe's main die of 1 or 2, which costs the foe nothing."""
    title = f"Does {victim.name} pay 1 fatigue to keep up the {victim.sustains}?"
    if isinstance(victim, Character) and play.confirm("keep", victim, title, keeping.rule):
        tire(play, victim, 1, f"to keep up the {victim.sustains}", keeping.rule)
    else:
        play.why("The main die ends it, at no cost to the enemy", keeping.rule)
        sustained.break_sustained(play, victim)
