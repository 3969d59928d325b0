"""Sets a table at which a few entries can act."""

from copy import deepcopy
from typing import get_args

from oddtable.games.haunted_matter.inventory import hands_for, in_the_way
from oddtable.games.haunted_matter.records.upgrades import Upgrade
from oddtable.games.haunted_matter.records.zones import Cell
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.upgrades import MATERIALS, limits_of
from oddtable.games.haunted_matter.words import Training
from oddtable.games.haunted_matter.world import Character, Condition, Foe, FoePower, Zone
from tests.games.haunted_matter.sweep.hints import hint_for

AT_A_TABLE = 6  # entries
HEROES = ("mara", "borin")
ZONES = ("yard", "hall", "stair", "crypt")  # two to a row
ARMS = (("sword", "small-shield"), ("great-axe",), ("bow",))


def share_out(entries, fight):
    """Who bears which of the first entries that suit the setting, and get in nobody's way."""
    bearers, taken = {}, {id: set() for id in HEROES}
    for entry in entries:
        # A line could not tell apart two that share a rule.
        if hint_for(entry).fight in (None, fight) and all(e.rule != entry.rule for e in bearers):
            needs = set(_room_for(entry))
            if free := [id for id in HEROES if not needs & taken[id]]:
                bearers[entry] = min(free, key=[*bearers.values()].count)
                taken[bearers[entry]] |= needs
        if len(bearers) == AT_A_TABLE:
            break
    return bearers


def _room_for(entry):
    """What nobody has two of."""
    if entry.sort == "condition":
        yield "condition"
    own = [entry.id] if entry.sort in ("item", "arcanum") else []
    for id in (*own, *_gear_for(entry)):
        item = GEAR[id].item
        yield from item.places
        if hands_for(item):
            yield "hands"
        elif item.wear != "none":
            yield "body"


def deal(play, bearers, edition, fight):
    random = play.random
    with play.arranging() as world:
        world.house_rules.edition = edition
        world.zones = {
            id: Zone(id, id.title(), cell=Cell(at % 2 + 1, at // 2 + 1))
            for at, id in enumerate(ZONES)
        }
        world.characters = {id: _hero(id, play.seats[1]) for id in HEROES}
        if fight:
            world.foes = {id: _foe(id, random) for id in ("wolf", "thug", "archer")}
    # Through the door, since some things take hold as they are gained or put on.
    for entry, bearer in bearers.items():
        if entry.sort == "arcanum":
            play.act("arcana.grant", character=bearer, arcanum=entry.rule.partition(".")[2])
        elif entry.sort == "item" and entry.rule not in MATERIALS:
            play.act("item.add", character=bearer, gear=entry.id, insist=True)
    play.settle()
    with play.arranging() as world:
        for entry, bearer in bearers.items():
            _provide(world, world.characters[bearer], entry, random)
        for character in world.characters.values():
            for id in (*random.choice(ARMS), "light-armor"):
                _hand(world, character, id, only_to_wear=True)
    for name, args in dict(each for e in bearers for each in hint_for(e).opening).items():
        play.act(name, **args)
        play.settle()
    with play.arranging() as world:
        for character in world.characters.values():
            _wear_down(character, random)
        for entry, bearer in bearers.items():
            hint_for(entry).arrange(world, world.characters[bearer])
    if fight:
        play.act("fight.start")


def _hero(id, seat):
    """Able at everything, and with room for anything."""
    hero = Character(id=id, name=id.title(), holder=seat, zone=ZONES[0], slots=20)
    hero.traits, hero.training = dict.fromkeys(hero.traits, 3), [*get_args(Training)]
    return hero


def _wear_down(hero, random):
    """So that a remedy has work to do."""
    hero.fatigue, hero.hp, hero.critical_dice = 3, 14, 2
    if random.random() < 0.6:
        hero.splinters, hero.statuses = 1, ["wounded", "jittery"]


def _foe(id, random):
    foe = Foe(id=id, name=id.title(), zone=ZONES[0], hp=40, max_hp=40)
    foe.damage, foe.armor, foe.piercing = 1, random.randint(0, 1), random.randint(0, 1)
    foe.deals = random.choice(("physical", "physical", "magical", "mental"))
    if id == "archer":
        foe.zone, foe.range = ZONES[1], 3
    if random.random() < 0.3:
        foe.powers = [FoePower(1, 3, "A foul trick", random.choice(("poisoned", "physical")))]
    return foe


def _provide(world, character, entry, random):
    hint = hint_for(entry)
    character.powers += [id for id in hint.powers if id not in character.powers]
    for id in _gear_for(entry):
        _hand(world, character, id)
    if entry.sort == "power":
        character.powers.append(entry.id)
    elif entry.sort == "condition":
        _afflict(world, character, entry.id)
    elif entry.sort == "zone":
        for id in random.sample(ZONES[:2], random.randint(1, 2)):
            world.zones[id].kinds.append(entry.id)
    elif entry.rule in MATERIALS:
        base = character.items[_gear_for(entry)[-1]]
        base.upgrades.append(_upgrade(entry.rule))
        base.equipped = True


def _afflict(world, character, name):
    foe = next(iter(world.foes.values()), None)
    character.conditions[name] = Condition(source=foe.id if foe else "")
    other_end = {"grappled": "grappling", "grappling": "grappled"}.get(name)
    if foe and other_end:
        foe.conditions[other_end] = Condition(source=character.id)


def _gear_for(entry):
    """An exotic material acts only once it has been worked into something: the last of these."""
    gear = hint_for(entry).gear
    if entry.rule in MATERIALS:
        fits = limits_of(entry.rule).base.fits
        return *gear, next(id for id in ("rope", "light-armor", "great-axe") if fits(GEAR[id].item))
    return gear


def _upgrade(kind):
    if kind == "exotic.ability":
        return Upgrade(kind, grants=["brutal"])
    return Upgrade(kind, detail="bleeding" if "condition" in kind else "")


def _hand(world, character, id, only_to_wear=False):
    item = deepcopy(GEAR[id].item)
    item.id, item.equipped = id, item.wearable and not in_the_way(world, character, item)
    if item.equipped or not only_to_wear:
        character.items.setdefault(id, item)
