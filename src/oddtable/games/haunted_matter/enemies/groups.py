"""Squads, mobs and swarms: many beings that stand on the field as one foe."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, count
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Attempt,
    Crossing,
    Happening,
    Rolled,
    Standing,
    Subject,
)
from oddtable.games.haunted_matter.enemy_actions import endure_strain
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    AVERTING,
    BARRING_WAY,
    CROSSED,
    DEALING,
    HURT,
    ON_OFFER,
    TAGS,
    TURN_END,
    always,
    bearing,
    effect,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.picks import AnyFoe, Own, action, stage
from oddtable.games.haunted_matter.records.foes import HP_OF_A_MEMBER, GroupKind
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.world import Creature, Foe, Item, Lasting, Playing, World
from oddtable.games.haunted_matter.zones import together

BREAKS_AT: dict[GroupKind, int] = {"squad": 3, "mob": 5, "swarm": 10}  # dead members
SHAKEN_SQUAD_DICE = 2
SQUAD_BASE_DAMAGE = 1
SWARM_STINGS_FROM = 10  # HP
CAME_FROM, AMID = "group.squad/came-from", "group.swarm/amid"


@bearing(Need.TRAITS, "group.")
def _its_kind(world: World, creature: Creature, weapon: Item | None) -> Iterator[str]:
    if isinstance(creature, Foe) and creature.group:
        yield f"group.{creature.group}"


def _broken(foe: Foe) -> bool:
    kind = foe.group
    return bool(kind and (foe.max_hp - foe.hp) // HP_OF_A_MEMBER[kind] >= BREAKS_AT[kind])


def _show_members(subject: Subject) -> Iterator[Tag]:
    foe = subject.creature
    assert isinstance(foe, Foe) and foe.group
    if foe.state == "up":
        whole = foe.members_with(foe.max_hp)
        yield Tag("", "Members", f"group.{foe.group}", f"{foe.members} of {whole}")


def _too_many(coming: Affliction) -> Iterator[Line]:
    foe = coming.victim
    assert isinstance(foe, Foe)
    if coming.maneuver:
        yield Line(f"No maneuver works on a whole {foe.group}.", (f"group.{foe.group}",))


def _thin_out(hurt: Happening) -> None:
    foe = hurt.creature
    assert isinstance(foe, Foe)
    lost = foe.members_with(min(foe.hp + hurt.amount, foe.max_hp)) - foe.members
    if foe.hp and lost > 0:
        text = f"{foe.name} loses {count(lost, 'member')}, and has {foe.members} left."
        hurt.play.tell(text, f"group.{foe.group}", to=foe.audience)
    if foe.hp and _broken(foe):
        hurt.play.then(waver, foe)


for _kind in BREAKS_AT:
    effect(f"group.{_kind}").on(TAGS)(_show_members)
    effect(f"group.{_kind}").on(AVERTING)(_too_many)
    effect(f"group.{_kind}").on(HURT)(_thin_out)


@stage("group.waver")
def waver(play: Playing, foe: AnyFoe) -> None:
    if not (foe.state == "up" and foe.hp):
        return
    if foe.group != "squad":
        _disperse(play, foe, f"What is left of {foe.name} flees.")
    elif foe.dice != SHAKEN_SQUAD_DICE:
        foe.dice = SHAKEN_SQUAD_DICE
        text = f"{foe.name} wavers: it has 2 dice now, and 1 fatigue would scatter it."
        play.tell(text, "group.squad", to=foe.audience)


def _disperse(play: Playing, foe: Foe, text: str) -> None:
    foe.state = "fled"
    play.tell(text, f"group.{foe.group}", to=foe.audience)


_squad = effect("group.squad").gives(DEALING, Stat.BASE, SQUAD_BASE_DAMAGE, "a squad's base damage")


@_squad.on(DEALING)
def _fewer_dice(attempt: Attempt) -> Iterator[Modifier]:
    if isinstance(attempt.actor, Foe) and _broken(attempt.actor):
        yield _squad.modifier(Stat.MOST_DICE, SHAKEN_SQUAD_DICE, "a wavering squad")


def _wavering(world: World) -> list[Foe]:
    return [foe for foe in world.enemies if foe.group == "squad" and _broken(foe)]


@always("group.squad/scatter").on(ON_OFFER)
def _offer_to_scatter(now: Standing) -> Iterator[Offer]:
    for squad in _wavering(now.world):
        yield now.offer(f"Scatter {squad.name} (1 fatigue)", "group.scatter", squad=squad.id)


@action("group.scatter", rule="group.squad")
def scatter(
    play: Playing,
    character: Own,
    squad: Annotated[Foe, Pick(lambda scope: _wavering(scope.state)), Label("Squad")],
) -> None:
    """Once three of its five are dead. It takes no action."""
    require_standing(play, character)
    tire(play, character, 1, "to break their line", "group.squad")
    _disperse(play, squad, f"{character.name} scatters what is left of {squad.name}.")


def _blocking(world: World, zone: str) -> Foe | None:
    ranks = (foe for foe in world.enemies if foe.group in ("squad", "mob"))
    return next((foe for foe in ranks if zone and foe.zone == zone), None)


@effect(CAME_FROM).on(CROSSED)
def _note_the_way_in(crossing: Crossing) -> None:
    walker = crossing.creature
    lasting.end(crossing.play, walker, lasting.under(walker, CAME_FROM))
    if (
        crossing.left
        and not isinstance(walker, Foe)
        and _blocking(crossing.world, crossing.entered)
    ):
        lasting.begin(walker, Lasting(CAME_FROM, "", detail=crossing.left))


@effect(CAME_FROM).on(BARRING_WAY)
def _no_way_past(crossing: Crossing) -> Iterator[Line]:
    """Whoever walks into its zone can leave only by the way that they came."""
    walker = crossing.creature
    if isinstance(walker, Foe) or crossing.how != "walk":
        return
    if not (group := _blocking(crossing.world, crossing.left)):
        return
    way_in = lasting.under(walker, CAME_FROM)
    passing_through = walker.zone != crossing.left
    if passing_through or (way_in and way_in.detail != crossing.entered):
        yield Line(f"{walker.name} cannot get past {group.name}.", (f"group.{group.group}",))


_stings = always("group.swarm/stings", needs=Need.TRAITS)


@_stings.on(ATTACKED)
def _wade_in(rolled: Rolled) -> None:
    """With no zones to tell by, fighting it hand to hand is sharing its zone."""
    swarm = rolled.attempt.target
    close = rolled.attempt.trait != "aim" and not rolled.attempt.magical
    if close and isinstance(swarm, Foe) and swarm.group == "swarm" and not swarm.zone:
        lasting.begin(rolled.character, Lasting(AMID, "", "turn-start", detail=swarm.id))


@_stings.on(TURN_END)
def _sting(end: Happening) -> None:
    character = end.character
    amid = {each.detail for each in character.lasting if each.effect == AMID}
    for swarm in end.world.enemies:
        thick = swarm.group == "swarm" and swarm.hp >= SWARM_STINGS_FROM
        if thick and character.standing and (together(character, swarm) or swarm.id in amid):
            end.play.then(endure_strain, character, swarm, "group.swarm")
