"""Starting a prepared fight, its live panel, and the GM's hand on it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.actions import When
from oddtable.engine.audience import Viewer
from oddtable.engine.explanation import listed
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter import fight
from oddtable.games.haunted_matter.battlefield.layout import lay_out, roll_zones
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.enemies.arrival import enter
from oddtable.games.haunted_matter.lasting import everywhere
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel, Row, Tag
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.prep import tallies
from oddtable.games.haunted_matter.prep.feats import Feat, best_trait, feats_for, in_place
from oddtable.games.haunted_matter.prep.marks import (
    cast_for,
    give_role,
    in_role,
    mark,
    stake_out,
    unmark,
    zones_of,
)
from oddtable.games.haunted_matter.prep.parts import (
    BEGUN,
    Part,
    parts_in_play,
    parts_of,
    tell_parts,
)
from oddtable.games.haunted_matter.prep.referee import review
from oddtable.games.haunted_matter.prep.troops import equip, opposition, reserve_for
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.records.prep import Encounter, FightPlan
from oddtable.games.haunted_matter.turns import due
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Playing, World, Zone

UNDER_WAY = When(lambda world: world.prep.encounter is not None, "No prepared fight is on.")
TIMERS = {
    "a-die-each-round": "Each round a d6 is rolled, and on a 1 it is too late.",
    "fatigue-each-round": "Each round costs everyone 1 fatigue.",
}


def begin_fight(play: Playing, plan: FightPlan) -> None:
    """Foes that are on the table take part too, and a fight that is on goes on."""
    world, parts = play.state, parts_of(plan)
    if (earlier := world.prep.encounter) and not earlier.outcome:
        play.forbid(f"{earlier.plan.name} is not decided yet.")
    for holder, _ in everywhere(world):
        for part in parts_of(earlier.plan) if earlier else ():
            unmark(play, holder, part)
    play.tell(f"{plan.name}.")
    if plan.zones or (not world.zones and any(part.zone or part.needs_map for part in parts)):
        lay_out(play, deepcopy(plan.zones) or roll_zones(play))
    for foe in world.enemies:
        equip(foe, plan)
    foes = opposition(plan)
    for part in parts:
        for foe in cast_for(part, plan, foes) or cast_for(part, plan, world.enemies):
            give_role(foe, part)
    for foe in foes:
        enter(play, foe, foe.zone if foe.zone in world.zones else "")
    if not world.fight:
        fight.start(play, plan.surprised)
    settings = replace(deepcopy(plan), foes=[], zones=[], roles={})
    encounter = Encounter(settings, tallies.fresh_tallies(plan), reserve_for(plan))
    world.prep.encounter = encounter
    for part in parts:
        stake_out(play, part)
    tell_parts(play, BEGUN)
    for part in parts:
        say = play.tell if part.table == "type" else play.why
        say(f"{part.name}: {worded(part.gist, part, encounter)}", part.rule)


@action("fight.tally", "Change a count of the fight", who="gm", when=UNDER_WAY)
def change_tally(
    play: Playing,
    tally: Annotated[
        tallies.Kept, Pick(lambda scope: tallies.tallies_of(scope.state)), Label("Count")
    ],
    by: Annotated[int, Label("Add", -9, 9)] = 1,
    size: Annotated[int, Label("Its size", 0, 30, "0 leaves it")] = 0,
) -> None:
    """For whatever the rules did not foresee. If that fills it, what follows, follows."""
    if size:
        tally.tally.size = size
        play.tell(f"{tally.name}: it takes {size} now.", "table.gm-final-word")
    tallies.move(play, tally, by, "from the GM")
    play.then(review)


@action("fight.relocate", "Move a feature of the fight", who="gm", when=UNDER_WAY)
def relocate(
    play: Playing,
    part: Annotated[
        Part, Pick(lambda scope: [e for e in parts_in_play(scope.state) if e.zone]), Label("What")
    ],
    zones: Annotated[list[Zone], Pick(lambda scope: scope.state.zones.values()), Label("Zones")],
) -> None:
    """Where the fire burns, or how far an escort has come."""
    assert part.zone
    for zone in zones_of(play.state, part):
        unmark(play, zone, part)
    for zone in zones:
        mark(zone, part, part.zone.name)
    play.tell(f"{part.zone.name}: {listed([zone.name for zone in zones])}.", part.rule)


def _button(character: Character, feat: Feat) -> Offer:
    trait = f" ({spoken(best_trait(character, feat))})" if feat.spec.traits else ""
    args = {"character": character.id, "feat": feat.id}
    return Offer(feat.name + trait, "fight.feat", args)


def _buttons(world: World, viewer: Viewer, part: Part) -> list[Offer]:
    """For the one character that this seat can act with now. Among several, a form asks who."""
    acting = [each for each in due(world) if viewer.holds(each)]
    open = [
        (each, feat)
        for each in acting
        for feat in feats_for(world, each)
        if feat.part is part and in_place(world, each, feat)
    ]
    if len(acting) == 1:
        return [_button(*each) for each in open]
    names = {feat.id: feat.name for _, feat in open}
    return [Offer(name, "fight.feat", {"feat": id}, form=True) for id, name in names.items()]


def _row(now: Looking, encounter: Encounter, part: Part) -> Row:
    note = worded(part.gist, part, encounter)
    if any(spec.timer for spec in part.tallies.values()):
        note += " " + TIMERS.get(encounter.plan.timer, "")
    if part.zone and (zones := zones_of(now.world, part)):
        note += f" Where: {listed([zone.name for zone in zones])}."
    if part.role and part.role.several:
        names = [foe.name for foe in in_role(now.world, part) if now.viewer.hears(foe.audience)]
        names += [each for each in encounter.plan.targets if each not in encounter.stopped]
        note += f" Left: {listed(names)}." if names else ""
    elif part.role and now.viewer.gm:
        holders = listed([foe.name for foe in in_role(now.world, part)]) or "nobody"
        note += f" {part.role.name}{', as only you know' * part.role.secret}: {holders}."
    return Row(part.name, note.strip(), part.rule, offers=_buttons(now.world, now.viewer, part))


@effect("combat.order/encounter").on(SCENES)
def _panel(now: Looking) -> Iterator[Panel]:
    world, encounter = now.world, now.world.prep.encounter
    if not (encounter and world.fight):
        return
    panel = Panel("encounter", encounter.plan.name, status=(encounter.outcome or "").capitalize())
    panel.gauges = [
        Gauge(each.name, min(each.tally.filled, each.tally.size), each.tally.size)
        for each in tallies.tallies_of(world, parts_of(encounter.plan))
        if each.tally.filled or not each.spec.minor
    ]
    if world.enemies or not encounter.outcome:
        panel.rows = [_row(now, encounter, part) for part in parts_in_play(world)]
    if now.viewer.gm and encounter.outcome:
        panel.offers = [Offer("End the scene", "scene.end", form=True)]
    elif now.viewer.gm:
        panel.more = [Offer("Change a count", "fight.tally", form=True)] * bool(encounter.tallies)
        if any(part.zone for part in parts_in_play(world)):
            panel.more.append(Offer("Move a feature", "fight.relocate", form=True))
        panel.more += [
            Offer(f"{part.role.name}: name a foe", "fight.role", {"part": part.id}, form=True)
            for part in parts_in_play(world)
            if part.role and world.enemies
        ]
    if not (panel.rows or panel.gauges or encounter.outcome):
        return
    # A phone has room only for what can be tapped, and the rest is folded away on the table.
    aside = [] if now.viewer.gm else [row for row in panel.rows if not row.offers]
    panel.rows = [row for row in panel.rows if row not in aside]
    panel.tags = [Tag("", row.name, row.rule) for row in aside]
    yield panel
    if aside:
        yield Panel("encounter-parts", "In this fight", rows=aside, folded=True)
