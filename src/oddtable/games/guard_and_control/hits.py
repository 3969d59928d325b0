"""A hit landing: Armor, Guard, STR, and then a scar or the save against Critical Damage."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import options
from oddtable.engine.parameters import Label
from oddtable.games.cairn_family.damage import armor_reasons, armor_worn
from oddtable.games.guard_and_control import scars
from oddtable.games.guard_and_control.blow import Defence, Landed
from oddtable.games.guard_and_control.picks import Anyone, stage
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.vitals import kill, settle
from oddtable.games.guard_and_control.world import Burden, Condition, Creature, Playing

OffGuard = Annotated[bool, Label("Caught outside combat, with no Guard")]


def defence_of(target: Creature, *, off_guard: bool = False, pierced: bool = False) -> Defence:
    armor = 0 if pierced else armor_worn(target)
    return Defence(armor, 0 if off_guard else target.guard, target.strength, target.is_pc)


def land(
    play: Playing,
    target: Creature,
    rolled: int,
    *,
    off_guard: bool = False,
    pierced: bool = False,
    triggers: tuple[str, ...] = (),
) -> None:
    """`triggers` are what the attackers add to a failed critical save."""
    defence = defence_of(target, off_guard=off_guard, pierced=pierced)
    landed = defence.take(rolled)
    if play.heard:
        play.explain(() if pierced else armor_reasons(target))
        play.explain(_account(target, rolled, defence, landed, off_guard=off_guard))
    if not off_guard:
        target.guard = landed.guard
    target.strength = landed.strength
    settle(play, target)
    if landed.scar:
        play.why(f"{landed.damage} damage left exactly 0 Guard", "scar.trigger")
        play.then(scars.take, target, landed.scar)
    if landed.must_save:
        play.then(critical_save, target, triggers)


def _account(
    target: Creature, rolled: int, defence: Defence, landed: Landed, *, off_guard: bool
) -> Iterator[Line]:
    name, to = target.name, target.numbers_audience
    if armor := defence.armor:
        yield why(f"{rolled} − {armor} Armor leaves {landed.damage}", "combat.attack", to=to)
    if off_guard:
        yield why("Guard counts only in combat", "guard.pool")
    elif landed.guard < defence.guard:
        yield Line(f"{name}'s Guard: {defence.guard} → {landed.guard}.", ("guard.pool",), to)
    if landed.excess:
        yield Line(
            f"{name}'s STR: {defence.strength} → {landed.strength}.", ("damage.overflow",), to
        )


@stage("critical.save")
def critical_save(play: Playing, creature: Anyone, triggers: tuple[str, ...] = ()) -> None:
    if not creature.alive:
        return
    passed = make_save(play, creature, "strength", "against Critical Damage", "critical.save")
    for doom in scars.open_scars(creature, scars.DOOMED):
        if passed:
            scars.close_scar(play, creature, doom)
        else:
            kill(play, creature, scars.scar_rule(doom.number), "as doomed")
    if passed or not creature.alive:
        return
    if creature.detachment:
        _break(play, creature)
    elif "death" in triggers:
        kill(play, creature, "critical.enemy-trigger", "on the spot")
    else:
        creature.state, creature.career.felled = "critical", True
        text = f"{creature.name} takes Critical Damage, and will die in an hour without aid."
        play.tell(text, "critical.effect", to=creature.audience)
        if "wound" in triggers and creature.is_pc:
            wound = Burden(id=play.new_id("burden"), name="Grievous wound")
            creature.burdens[wound.id] = wound
            play.tell(f"{creature.name} is left with a Wound.", "critical.enemy-trigger")
        settle(play, creature)


def _break(play: Playing, detachment: Creature) -> None:
    rule, among = "detachment.critical", options({"routed": "Routed", "weakened": "Weakened"})
    fate = play.choose("break", None, f"What becomes of {detachment.name}?", among, rule)
    if fate == "routed":
        detachment.state = "fled"
    else:
        detachment.conditions[fate] = Condition(
            id=fate, name="Weakened", rule=rule, effect="impaired"
        )
    play.tell(f"{detachment.name} is {fate}.", rule, to=detachment.audience)
