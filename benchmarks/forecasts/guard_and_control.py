"""Four adventurers against five bandits, in Guard and Control."""

from random import Random

from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.games.guard_and_control.world import ABILITIES, Creature, Item, World

# Name, Guard, Armor, STR, DEX, CTRL, and the sides of the weapon.
PARTY = [
    ("Ada", 4, 1, 13, 10, 9, 8),
    ("Bram", 3, 0, 10, 14, 11, 6),
    ("Cora", 5, 1, 12, 8, 10, 10),
    ("Dov", 2, 0, 8, 11, 14, 6),
]
FOES = [("Bandit", 4, 1, 11, 10, 13, 6)] * 4 + [("Chief", 6, 2, 13, 10, 13, 10)]


def matchup():
    world = World()
    for role, side, lines in (("character", world.characters, PARTY), ("foe", world.foes, FOES)):
        for place, (name, guard, armor, *scores, weapon) in enumerate(lines):
            numbers = {"guard": guard} | dict(zip(ABILITIES, scores, strict=True))
            numbers |= {f"max_{each}": number for each, number in numbers.items()}
            id, item = f"{role}-{place}", Item(id="weapon", name="Weapon", damage=f"d{weapon}")
            side[id] = Creature(
                id=id, name=name, role=role, armor=armor, items={item.id: item}, **numbers
            )
    return match("guard-and-control", world, orders_for("guard-and-control"))


# The bare loop, which uses nothing of oddtable. Of the scars, only the first tells in this fight.


class Fighter:
    def __init__(self, name, guard, armor, strength, dexterity, control, weapon):
        self.guard, self.armor, self.weapon = guard, armor, weapon
        self.strength, self.dexterity, self.control = strength, dexterity, control
        self.standing = True


def saves(random, score):
    face = random.randint(1, 20)
    return face == 1 or (face != 20 and face <= score)


def take_hit(random, target, rolled, scars):
    damage = max(rolled - target.armor, 0)
    if scars and damage == target.guard == 1:
        target.control -= random.randint(1, 6)
        if not saves(random, target.control):
            target.weapon = 4  # panic
    excess, target.guard = damage - target.guard, max(target.guard - damage, 0)
    if excess > 0:
        target.strength -= excess
        target.standing = target.strength > 0 and saves(random, target.strength)


def volley(random, attackers, targets, scars):
    pools = {}
    for attacker, target in zip(attackers, targets, strict=True):
        pools[target] = max(pools.get(target, 0), random.randint(1, attacker.weapon))
    for target, rolled in pools.items():
        take_hit(random, target, rolled, scars)


def fight(random):
    party, foes = [Fighter(*each) for each in PARTY], [Fighter(*each) for each in FOES]
    tested = 0  # the first casualty, and then half their number

    def party_turn(acting):
        nonlocal foes, tested
        volley(random, acting, [foes[place % len(foes)] for place in range(len(acting))], False)
        foes = [foe for foe in foes if foe.standing]
        lost = len(FOES) - len(foes)
        if foes and (met := (lost >= 1) + (2 * lost >= len(FOES))) > tested:
            tested = met
            if not saves(random, foes[0].control):
                foes = []

    quick = [each for each in party if saves(random, each.dexterity)]
    party_turn(quick)
    rounds = 0
    while foes:
        rounds += 1
        volley(random, foes, [random.choice(party) for _ in foes], True)
        if not (party := [each for each in party if each.standing]):
            return False, rounds
        party_turn([each for each in party if rounds > 1 or each not in quick])
    return True, max(rounds, 1)


def bare(fights, seed):
    random = Random(seed)
    won = rounds = 0
    for _ in range(fights):
        victory, lasted = fight(random)
        won, rounds = won + victory, rounds + lasted
    return won / fights, rounds / fights
