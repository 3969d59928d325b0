"""Short ways to set up a Haunted Matter forecast. An id is the name in lower case."""

from copy import deepcopy
from typing import get_args

from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.engine.autoplay import Memory
from oddtable.games.haunted_matter.tables import BESTIARY, GEAR
from oddtable.games.haunted_matter.words import Training
from oddtable.games.haunted_matter.world import Character, Foe, World, Zone

GAME = "haunted-matter"


def hero(name, *gear, melee=3, aim=3, arcana=0, **fields):
    character = Character(id=name.lower(), name=name, training=[*get_args(Training)], **fields)
    character.traits |= {"melee": melee, "aim": aim, "arcana": arcana}
    for id in gear:
        item = character.items[id] = deepcopy(GEAR[id].item)
        item.id, item.equipped = id, item.wear != "none" or (item.wearable and id == gear[0])
    return character


def foe(name, hp, **fields):
    return Foe(id=name.lower(), name=name, hp=hp, max_hp=hp, **fields)


def beast(id):
    one = deepcopy(BESTIARY[id].foe)
    one.id = id
    return one


def row(*names):
    """Zones, each bordering the one before."""
    ids = [name.lower() for name in names]
    return {id: Zone(id, names[at], ids[:at][-1:]) for at, id in enumerate(ids)}


def match_of(world, tactic="", scene="", **orders):
    return match(GAME, deepcopy(world), orders_for(GAME, tactic, **orders), scene)


def between(*fighters, tactic="", scene="", first="", morale=True, most_rounds=50, **state):
    """On a map, the party starts in the first zone and the foes in the last."""
    world = World(**state)
    ends = [*world.zones] or [""]
    for each in deepcopy(fighters):
        hostile = isinstance(each, Foe)
        each.zone = each.zone or ends[-hostile]
        (world.foes if hostile else world.characters)[each.id] = each
    return match_of(world, tactic, scene, first=first, morale=morale, most_rounds=most_rounds)


def story(matchup, number=0):
    return [line.text for line in matchup.fight(0, number, Memory(), heard=True).play.lines]
