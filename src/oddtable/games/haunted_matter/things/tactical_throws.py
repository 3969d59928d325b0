"""Tactical items that are thrown or shot: bombs, the net, the grappling gun, the spectral hand."""

from msgspec.structs import replace

from oddtable.engine.explanation import count
from oddtable.engine.fields import Option, options
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.afflictions import averted, inflict
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Affliction, Using
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.darkness import OBSCURED
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.roads import why_barred
from oddtable.games.haunted_matter.sustained import break_sustained
from oddtable.games.haunted_matter.things.gadgets import (
    in_zone,
    on_use,
    others_within,
    pick_several,
    roll_for,
    zone_within,
)
from oddtable.games.haunted_matter.words import ConditionName
from oddtable.games.haunted_matter.world import Creature, Dropped, Foe, Item, Lasting, Zone
from oddtable.games.haunted_matter.zones import range_between

THROW, GRAPPLE_REACH, HAND_REACH, HAND_PRICE = 2, 2, 3, 3
SMOKE, SLIME, NET = "tactical.smoke-grenade", "tactical.slime-bomb", "tactical.net-with-clips"
GUN, HAND = "tactical.grappling-gun", "tactical.spectral-hand"


def _burst(using: Using, condition: ConditionName) -> Zone | None:
    """One victim and one for each success: enemies, then allies, and the thrower last."""
    play, user, rule = using.play, using.character, using.item.kind
    zone = zone_within(using, THROW)
    test = roll_for(using, "aim", f"throws the {using.item.name.lower()}")
    caught = test.successes + 1
    play.why(f"It catches {caught} at most: one more than the successes", rule)
    there = sorted(in_zone(using.world, zone), key=lambda each: each is user)
    foes = [each for each in there if isinstance(each, Foe)]
    victims = there[:caught]
    if caught < len(foes):
        title = f"Who is {condition}? Pick {caught}"
        victims = pick_several(play, user, title, foes, victims, rule)
        if len(victims) != caught:
            raise BadInput(f"Pick {count(caught, 'enemy', 'enemies')}.")
    for victim in victims:
        inflict(play, victim, condition, user, test.result.main)
    return zone


@on_use(SMOKE)
def _smoke(using: Using) -> None:
    if zone := _burst(using, "blinded"):
        begin(zone, Lasting(f"{OBSCURED}/smoke", "Smoke"))
        using.play.tell(f"Smoke obscures {zone.name} until the scene ends.", SMOKE)


@on_use(SLIME)
def _slime(using: Using) -> None:
    _burst(using, "slowed")


@on_use(NET)
def _cast_net(using: Using) -> None:
    play, user = using.play, using.character
    target = choose(
        play, "whom", user, "Who is in the net's way?", others_within(using, THROW), NET
    )
    result = roll_for(using, "aim", f"throws the net at {target.name}", target).result
    if result.outcome == "failure":
        net = replace(using.item, id=play.new_id("item"), uses=1)
        using.world.dropped[net.id] = Dropped(net, target.zone)
        play.tell("The net misses cleanly, and can be picked up.", NET)
    elif result.failed:
        play.tell("The net is ruined.", NET)
    elif result.full or play.confirm("hold", user, "Pay 1 fatigue to make the net hold?", NET):
        tire(play, user, int(not result.full), "to make the net hold", NET)
        inflict(play, target, "entangled", user, result.main)
    else:
        play.tell(f"{target.name} tears through the net.", NET)


def _fetchable(using: Using, reach: int, sizes: tuple[str, ...]) -> list[Option]:
    world, start = using.world, using.character.zone
    near = others_within(using, reach)
    creatures = [each for each in near if not isinstance(each, Foe) or each.size in sizes]
    lying = (e.item for e in world.dropped.values() if range_between(world, start, e.zone) <= reach)
    things: list[Creature | Item] = [*creatures, *lying]
    return [Option(each.id, f"Pull in {each.name}") for each in things]


def _fetch(using: Using, id: str, main: int = 0) -> None:
    play, world, user, rule = using.play, using.world, using.character, using.item.kind
    if lying := world.dropped.get(id):
        play.tell(f"{user.name} pulls in {lying.item.name}.", rule)
        if using.item.uses == 1:
            user.items.pop(using.item.id, None)  # spent, so its room is free
        give(play, user, lying.item)
        del world.dropped[id]
    elif not (creature := world.creature(id)):
        play.tell(f"{user.name} reaches it.", rule)
    elif bar := why_barred(play, creature, creature.zone, user.zone, "push"):
        play.tell(bar.text, *bar.rules)
    elif not (
        isinstance(creature, Foe)
        and averted(Affliction(play, creature, "pushed", user, maneuver=True, main=main))
    ):
        play.tell(f"{user.name} pulls {creature.name} close.", rule)
        cross(play, creature, user.zone or creature.zone, "push")
        if rule == GUN and creature.sustains in ("riding", "flight", "climbing"):
            break_sustained(play, creature)


@on_use(GUN)
def _grapple(using: Using) -> None:
    play, world, user = using.play, using.world, using.character
    zones = {
        id: zone
        for id, zone in world.zones.items()
        if 0 < range_between(world, user.zone, id) <= GRAPPLE_REACH
        and not why_barred(play, user, user.zone, id, "push")
    }
    among = [Option(id, f"Swing to {zone.name}") for id, zone in zones.items()]
    among += _fetchable(using, GRAPPLE_REACH, ("normal", "large"))
    among.append(Option("other", "Hook something else"))
    chosen = play.choose("hook", user, "What does the grappling gun do?", among, GUN)
    if chosen in zones:
        play.tell(f"{user.name} swings to {zones[chosen].name}.", GUN)
        cross(play, user, chosen, "teleport")
    else:
        _fetch(using, chosen)


@on_use(HAND)
def _reach_out(using: Using) -> None:
    play, user = using.play, using.character
    among = [*_fetchable(using, HAND_REACH, ("normal",)), Option("other", "Grab something else")]
    chosen = play.choose("grab", user, "What does the spectral hand grab?", among, HAND)
    title = f"Is what {user.name}'s spectral hand reaches for guarded, or in view?"
    if not play.confirm("watched", None, title, HAND):
        _fetch(using, chosen)
        return
    result = roll_for(using, "dexterity", "guides the spectral hand").result
    ways = {"works": f"It works, for {HAND_PRICE} fatigue", "fails": "It fails, unnoticed"}
    if result.failed:
        play.tell("The hand grasps nothing, and fades.", HAND)
    elif result.full:
        _fetch(using, chosen, result.main)
    elif play.choose("partial", None, "The spectral hand falters", options(ways), HAND) == "works":
        _fetch(using, chosen, result.main)
        tire(play, user, HAND_PRICE, "to keep hold", HAND)
    else:
        play.tell("The hand fades with nothing in it, but nobody has noticed.", HAND)
