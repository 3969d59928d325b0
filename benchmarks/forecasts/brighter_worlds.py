"""Four adventurers against five bandits, in Brighter Worlds."""

from random import Random

from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Item, World

# Name, Grit, Armor, and the sides of STR, DEX, WIL and the weapon.
PARTY = [
    ("Ada", 4, 1, 8, 6, 4, 8),
    ("Bram", 3, 0, 6, 8, 6, 6),
    ("Cora", 5, 1, 8, 4, 6, 10),
    ("Dov", 2, 0, 4, 6, 8, 6),
]
FOES = [("Bandit", 4, 1, 6, 6, 8, 8)] * 4 + [("Chief", 7, 1, 8, 8, 10, 10)]


def matchup():
    world = World()
    for role, side, lines in (("character", world.characters, PARTY), ("foe", world.foes, FOES)):
        for place, (name, grit, armor, *sides, weapon) in enumerate(lines):
            numbers = {"grit": grit} | {a: f"d{n}" for a, n in zip(ATTRIBUTES, sides, strict=True)}
            numbers |= {f"max_{each}": number for each, number in numbers.items()}
            id, item = f"{role}-{place}", Item(id="weapon", name="Weapon", damage=f"d{weapon}")
            side[id] = Creature(
                id=id, name=name, role=role, armor=armor, items={item.id: item}, **numbers
            )
    return match("brighter-worlds", world, orders_for("brighter-worlds"))


# The bare loop, which uses nothing of oddtable.


class Fighter:
    def __init__(self, name, grit, armor, strength, dexterity, willpower, weapon):
        self.grit, self.armor, self.weapon = grit, armor, weapon
        self.strength, self.dexterity, self.willpower = strength, dexterity, willpower
        self.standing, self.faltering = True, False
        self.met, self.tested = set(), 0  # causes for a morale Save, and how many it has saved for

    def roll(self, random, sides):
        impaired, self.faltering = self.faltering, False
        return random.randint(1, 4 if impaired else sides)


def take_hit(random, target, rolled):
    """Whether it got past Grit."""
    damage = max(rolled - target.armor, 0)
    direct, target.grit = damage - target.grit, max(target.grit - damage, 0)
    if direct <= 0:
        return False
    if not target.strength:
        target.standing = False
        return True
    save = target.roll(random, target.strength)
    if save <= direct:
        target.strength = target.strength - 2 if target.strength > 4 else 0
        target.standing = save == direct
    return True


def party_turn(random, party, foes, acting):
    pools = {}
    for place, each in enumerate(party):
        if each in acting:
            target = foes[place % len(foes)]
            pools[target] = max(pools.get(target, 0), each.roll(random, each.weapon))
    for target, rolled in pools.items():
        if take_hit(random, target, rolled):
            target.met.add("wound")
            if not target.standing:
                for foe in foes:
                    foe.met.add("companion")
    for foe in foes:
        if foe.standing and len(foe.met) > foe.tested:
            foe.tested = len(foe.met)
            save = foe.roll(random, foe.willpower)
            foe.standing, foe.faltering = save >= 4, save == 4
    return [foe for foe in foes if foe.standing]


def foes_turn(random, party, foes):
    pools = {}
    for each in foes:
        target = random.choice(party)
        pools[target] = max(pools.get(target, 0), each.roll(random, each.weapon))
    for target, rolled in pools.items():
        take_hit(random, target, rolled)
    return [each for each in party if each.standing]


def fight(random):
    party, foes = [Fighter(*each) for each in PARTY], [Fighter(*each) for each in FOES]
    to_beat = random.randint(1, max(foe.dexterity for foe in foes))
    quick = [each for each in party if random.randint(1, each.dexterity) >= to_beat]
    foes, rounds = party_turn(random, party, foes, quick), 1
    while foes:
        if not (party := foes_turn(random, party, foes)):
            return False, rounds
        foes = party_turn(random, party, foes, party)
        rounds += bool(foes)
    return True, rounds


def bare(fights, seed):
    random = Random(seed)
    won = rounds = 0
    for _ in range(fights):
        victory, lasted = fight(random)
        won, rounds = won + victory, rounds + lasted
    return won / fights, rounds / fights
