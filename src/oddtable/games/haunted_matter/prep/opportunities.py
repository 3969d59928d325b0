"""The opportunities that do more than their figures in the table say."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line, listed
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.contexts import Crossing, Harm, Passing, Standing
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.moments import BARRING_WAY, LANDING
from oddtable.games.haunted_matter.prep.feats import ACHIEVED, WITHHOLDING, Try
from oddtable.games.haunted_matter.prep.marks import is_marked, mark, unmark, zones_of
from oddtable.games.haunted_matter.prep.parts import BEGUN, NEW_ROUND, PARTS, encounter_of
from oddtable.games.haunted_matter.prep.wording import ANOMALIES, anomaly_now
from oddtable.games.haunted_matter.world import Foe, Item, Lasting
from oddtable.games.haunted_matter.zones import steps_between

lever, passage, beast = PARTS["lever"], PARTS["passage"], PARTS["beast"]
mirror, tools, surrender = PARTS["mirror"], PARTS["tools"], PARTS["surrender"]
anomaly = PARTS["anomaly"]
RULE = lever.rule
SHUT_FOR, MAULS_FOR, MAKESHIFT = 2, 4, "Makeshift weapon"


@lever.on(ACHIEVED)
def _shut(now: Try) -> None:
    if now.foe and (zone := now.world.zones.get(now.foe.zone)):
        begin(zone, Lasting(lever.effect, "Shut off", "turns", SHUT_FOR))
        now.play.tell(f"{zone.name} is shut off for {SHUT_FOR} rounds.", RULE)


@lever.on(BARRING_WAY)
def _no_way_through(crossing: Crossing) -> Iterator[Line]:
    for zone in zones_of(crossing.world, lever):
        if crossing.how != "teleport" and zone.id in (crossing.left, crossing.entered):
            yield Line(f"{zone.name} is shut off.", (RULE,))


@passage.on(ACHIEVED)
def _come_out(now: Try) -> None:
    assert now.zone
    now.play.tell(f"{now.character.name} comes out in {now.zone.name}.", RULE)
    cross(now.play, now.character, now.zone.id, "teleport")


@beast.on(ACHIEVED)
def _let_it_loose(now: Try) -> None:
    if now.foe and (zone := now.world.zones.get(now.foe.zone)):
        mark(zone, beast, "Loose beast")
        _maul(now)


@beast.on(NEW_ROUND)
def _maul(now: Passing) -> None:
    play, world = now.play, now.world
    prey = [each for each in (*world.enemies, *world.party) if each.zone]
    for lair in zones_of(world, beast)[:1] if prey else ():
        victim = min(prey, key=lambda each: steps_between(world, lair.id, each.zone))
        unmark(play, lair, beast)
        mark(world.zones[victim.zone], beast, "Loose beast")
        play.tell(f"The beast mauls {victim.name} for {MAULS_FOR}, before armor.", RULE)
        hazard(play, victim, MAULS_FOR, RULE)


@mirror.on(WITHHOLDING)
def _angled_already(now: Standing) -> Iterator[str]:
    if is_marked(now.character, mirror):
        yield "angle"


@mirror.on(ACHIEVED)
def _angle(now: Try) -> None:
    mark(now.character, mirror, "Behind a mirror")
    now.play.tell(f"The next shot at {now.character.name} will be turned back.", RULE)


@mirror.on(LANDING)
def _reflect(harm: Harm) -> None:
    shot = harm.attempt
    if shot and shot.trait == "aim" and harm.amount and is_marked(harm.victim, mirror):
        amount, harm.amount = harm.amount, 0
        unmark(harm.play, harm.victim, mirror)
        harm.play.tell(f"The mirror turns {amount} damage back on {shot.actor.name}.", RULE)
        hazard(harm.play, shot.actor, amount, RULE)


@tools.on(WITHHOLDING)
def _one_each(now: Standing) -> Iterator[str]:
    if any(item.name == MAKESHIFT for item in now.character.items.values()):
        yield "grab"


@tools.on(ACHIEVED)
def _snatch(now: Try) -> None:
    now.play.tell(f"{now.character.name} snatches up a makeshift weapon.", RULE)
    give(now.play, now.character, Item(MAKESHIFT, size="small", weapon="improvised"))


@surrender.on(ACHIEVED)
def _give_up(now: Try) -> None:
    assert now.foe and now.result
    yielding: list[Foe] = now.world.enemies if now.result.full else [now.foe]
    for foe in yielding:
        foe.state = "fled"
    verb = "surrenders" if len(yielding) == 1 else "surrender"
    now.play.tell(f"{listed([foe.name for foe in yielding])} {verb}.", RULE)


@anomaly.on(BEGUN)
@anomaly.on(NEW_ROUND)
def _change(now: Passing) -> None:
    face = encounter_of(now.world).anomaly = now.play.die("anomaly", None, "The anomaly")
    now.play.tell(f"The anomaly changes. {anomaly_now(face)}", RULE)


@anomaly.on(WITHHOLDING)
def _used_up(now: Standing) -> Iterator[str]:
    if not encounter_of(now.world).anomaly:
        yield "harness"


@anomaly.on(ACHIEVED)
def _harness(now: Try) -> None:
    assert now.foe
    encounter = encounter_of(now.world)
    (condition, hostile), encounter.anomaly = ANOMALIES[encounter.anomaly], 0
    inflict(now.play, now.foe if hostile else now.character, condition)
