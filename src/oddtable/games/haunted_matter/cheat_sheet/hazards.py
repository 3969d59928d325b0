"""Zones that call for a test as each turn ends, and the one that cuts."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from oddtable.engine.effects import Amendment
from oddtable.engine.fields import Option, one_of, options
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.battlefield.mishaps import fitting_status, pull, pulls_on, topple
from oddtable.games.haunted_matter.battlefield.vantage import attack_or_magic
from oddtable.games.haunted_matter.cheat_sheet.edition import Grade, foes_grade, sheet
from oddtable.games.haunted_matter.contexts import Happening, Reacting, Rolled
from oddtable.games.haunted_matter.crossing import ENTERING
from oddtable.games.haunted_matter.harm import exert, hazard, unavoidable
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    FOE_TURN_END,
    FOE_TURN_START,
    HURT,
    POOL,
    ROLLED,
    TURN_END,
)
from oddtable.games.haunted_matter.picks import TRAITS, Anyone, stage
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import kinds_felt, together

Kind = Literal["dangerous", "unstable", "pulling"]
DANGER = {"partial": 2, "failure": 4}
FALL = 2

dangerous = sheet.amends("zone.dangerous", "sheet.zone-dangerous").drops(AFTERMATH)
pulling = sheet.amends("zone.pulling/near", "sheet.zone-pulling").drops(AFTERMATH)
unstable = sheet.amends("zone.unstable", "sheet.zone-unstable")
unstable.drops(ENTERING, HURT, ROLLED, FOE_TURN_START)
unstable.gives(POOL, Stat.DICE, -1, "unstable footing", attack_or_magic)
sharp = sheet.amends("zone.sharp", "sheet.zone-sharp")
menace = sheet.amends("enemy.powerful-zone", dangerous.rule)


def _penalty(play: Playing, creature: Creature, kind: Kind, among: dict[str, str]) -> str:
    """The GM picks one of the two that the sheet lists."""
    title = f"What does it cost {creature.name}?"
    return play.choose(f"{kind}/{'/'.join(among)}", None, title, options(among), _rule(kind))


def _tiring(creature: Creature) -> dict[str, str]:
    return {"fatigue": "1 fatigue" if isinstance(creature, Character) else "1 HP"}


def _endanger(play: Playing, creature: Creature, grade: Grade) -> None:
    other = {"status": "A status"} if grade == "failure" else _tiring(creature)
    match _penalty(play, creature, "dangerous", {"damage": f"{DANGER[grade]} damage"} | other):
        case "damage":
            hazard(play, creature, DANGER[grade], dangerous.rule)
        case "fatigue":
            exert(play, creature, 1, "to keep out of harm's way", dangerous.rule)
        case _ if isinstance(creature, Character):
            play.then(fitting_status, creature)
        case _:
            play.then(land_status, creature)


def _unbalance(play: Playing, creature: Creature, grade: Grade) -> None:
    among = _tiring(creature) | {"fall": "A fall"}
    if grade == "partial" and _penalty(play, creature, "unstable", among) == "fatigue":
        exert(play, creature, 1, "to stay upright", unstable.rule)
        return
    topple(play, creature, "slips on the unstable ground", unstable.rule)
    if grade == "failure":
        hazard(play, creature, FALL, unstable.rule)


def _attract(play: Playing, creature: Creature, grade: Grade) -> None:
    among, stood = _tiring(creature) | {"pulled": "Being pulled in"}, creature.zone
    if grade == "partial" and _penalty(play, creature, "pulling", among) == "fatigue":
        exert(play, creature, 1, "to hold on", pulling.rule)
        return
    pull(play, creature, f"A {grade}", pulling.rule)
    if grade == "failure" and creature.zone != stood:
        topple(play, creature, "is swept off their feet", pulling.rule)


class Trial(NamedTuple):
    against: str
    trait: str
    suffer: Callable[[Playing, Creature, Grade], None]
    fixed: bool = False  # otherwise the GM may name another trait


TRIALS: dict[Kind, Trial] = {
    "dangerous": Trial("the danger", "dexterity", _endanger),
    "unstable": Trial("the unstable ground", "dexterity", _unbalance, fixed=True),
    "pulling": Trial("the pull", "athletics", _attract),
}


def _rule(kind: Kind) -> str:
    return f"sheet.zone-{kind}"


def _menaced(world: World, creature: Creature) -> bool:
    """A powerful foe makes its zone dangerous. With no map, `_attacks_one` says who is near."""
    return isinstance(creature, Character) and any(
        foe.tier == "powerful" and (together(creature, foe) or not foe.zone)
        for foe in world.enemies
    )


def _exposed(play: Playing, creature: Creature, kind: Kind) -> bool:
    world = play.state
    there = pulls_on(world, creature) if kind == "pulling" else kind in kinds_felt(world, creature)
    there = there or (kind == "dangerous" and _menaced(world, creature))
    return bool(there and creature.standing and world.fight)


@stage("sheet.zone-test")
def face(play: Playing, creature: Anyone, kind: Kind, main: int = 0) -> None:
    if not _exposed(play, creature, kind):
        return
    trial, rule = TRIALS[kind], _rule(kind)
    title = f"{creature.name} faces {trial.against}"
    if not isinstance(creature, Character):
        grade = foes_grade(main or play.die("stand-in", None, f"A main die: {title}"))
        play.tell(f"{title}: {grade}{' success' * (grade != 'failure')}.", rule, "zone.enemy-tests")
        play.then(suffer, creature, kind, grade)
        return
    trait = trial.trait
    if not trial.fixed:
        among = [Option(each.id, each.name, group=each.group) for each in TRAITS]
        field = one_of("trait", "With", among, trait)
        ask = Ask(
            f"{kind}/trait",
            None,
            f"Which trait, against {trial.against}?",
            (field,),
            rule,
            habit=True,
        )
        trait = play.ask(ask)["trait"]
    test = resist(play, creature, trait, title, rule)
    grade = "full" if test.result.full else "failure" if test.result.failed else "partial"
    play.then(suffer, creature, kind, grade)
    conclude(test)


@stage("sheet.zone-toll")
def suffer(play: Playing, creature: Anyone, kind: Kind, grade: Grade) -> None:
    if grade != "full" and _exposed(play, creature, kind):
        TRIALS[kind].suffer(play, creature, grade)


def _at_the_end_of_each_turn(zone: Amendment, kind: Kind) -> None:
    zone.on(TURN_END)(lambda end: end.play.then(face, end.creature, kind))
    zone.replaces(FOE_TURN_END)(lambda turn: turn.play.then(face, turn.foe, kind, turn.main))


_at_the_end_of_each_turn(dangerous, "dangerous")
_at_the_end_of_each_turn(unstable, "unstable")
_at_the_end_of_each_turn(pulling, "pulling")


def _face_the_menace(play: Playing, character: Character, foes: list[Foe]) -> None:
    near = next((foe for foe in foes if foe.tier == "powerful" and foe.standing), None)
    # The two dangers never add up.
    if near and character.standing and "dangerous" not in kinds_felt(play.state, character):
        play.tell(f"It is dangerous so close to {near.name}.", "enemy.powerful-zone")
        play.then(face, character, "dangerous")


@menace.on(TURN_END)
def _shares_its_zone(end: Happening) -> None:
    near = [foe for foe in end.world.enemies if together(end.character, foe)]
    _face_the_menace(end.play, end.character, near)


@menace.replaces(AFTERMATH)
def _attacks_one(rolled: Rolled) -> None:
    if isinstance(foe := rolled.attempt.target, Foe) and not foe.zone and rolled.world.fight:
        _face_the_menace(rolled.play, rolled.character, [foe])


@sharp.replaces(AFTERMATH)
def _cut(rolled: Rolled) -> None:
    if not rolled.result.full:
        unavoidable(rolled.play, rolled.character, 1, "from the sharp ground", sharp.rule)


@sharp.replaces(FOE_TURN_END)
def _cut_foe(turn: Reacting) -> None:
    if turn.main and turn.foe.hp and foes_grade(turn.main) != "full":
        unavoidable(turn.play, turn.foe, 1, "from the sharp ground", sharp.rule)
