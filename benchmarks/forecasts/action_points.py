"""Four adventurers against five bandits, in Action Points."""

from itertools import zip_longest
from random import Random

from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.games.action_points.world import SHORT, Creature, Item, World

# Name, Armor, the sides of the weapon, HP, STR, DEX and WIL.
PARTY = [
    ("Ada", 1, 8, 6, 14, 10, 9),
    ("Bram", 0, 6, 3, 9, 12, 14),
    ("Cora", 2, 10, 5, 13, 8, 10),
    ("Dov", 1, 6, 4, 11, 13, 11),
]
FOES = [("Bandit", 1, 6, 4, 11, 12, 13)] * 4 + [("Chief", 2, 8, 6, 13, 10, 14)]


def matchup():
    world = World()
    for role, side, lines in (("character", world.characters, PARTY), ("foe", world.foes, FOES)):
        for place, (name, armor, weapon, *scores) in enumerate(lines):
            numbers = dict(zip(SHORT, scores, strict=True))
            numbers |= {f"max_{each}": number for each, number in numbers.items()}
            id, item = f"{role}-{place}", Item(id="weapon", name="Weapon", damage=f"d{weapon}")
            side[id] = Creature(
                id=id, name=name, role=role, armor=armor, items={item.id: item}, **numbers
            )
    return match("action-points", world, orders_for("action-points"))


# The bare loop, which uses nothing of oddtable.


class Fighter:
    def __init__(self, is_foe, name, armor, weapon, hp, strength, dexterity, willpower):
        self.is_foe, self.armor, self.weapon, self.hp = is_foe, armor, weapon, hp
        self.strength, self.dexterity, self.willpower = strength, dexterity, willpower
        self.standing = True


def attack(random, attacker, target):
    rolled = random.randint(1, attacker.weapon)
    total = random.randint(1, 20) + attacker.strength + rolled
    if random.randint(1, 20) + max(target.strength, target.dexterity) > total:
        return
    damage, hp = max(rolled - target.armor, 0), target.hp
    target.hp = max(hp - damage, 0)
    if damage > hp:
        target.strength -= damage - hp
        target.standing = target.strength > 0 and random.randint(1, 20) + target.strength > 15
    if hp == 6 and not target.hp and not target.is_foe:
        # Of the scars that this party can take, only the head wound tells within the fight.
        attribute = random.choice(("strength", "dexterity", "willpower"))
        rolled = sum(random.randint(1, 6) for _ in range(3))
        setattr(target, attribute, max(getattr(target, attribute), rolled))


def fight(random):
    party, foes = [Fighter(False, *each) for each in PARTY], [Fighter(True, *each) for each in FOES]
    ranked = sorted(
        party + foes,
        key=lambda each: (
            -random.randint(1, 20) - each.willpower,
            -each.willpower,
            each.is_foe,
            random.random(),
        ),
    )
    rounds = 0
    while True:
        rounds += 1
        ranked = [each for each in ranked if each.standing]
        leading = [each for each in ranked if each.is_foe == ranked[0].is_foe]
        following = [each for each in ranked if each.is_foe != ranked[0].is_foe]
        for fighter in [each for pair in zip_longest(leading, following) for each in pair if each]:
            for _ in range(4 if fighter.standing else 0):
                if fighter.is_foe:
                    target = random.choice(party)
                else:
                    target = min(foes, key=lambda foe: foe.hp + foe.strength / 4)
                attack(random, fighter, target)
                if target.standing:
                    continue
                if fighter.is_foe:
                    party.remove(target)
                    if not party:
                        return False, rounds
                else:
                    foes.remove(target)
                    shaken = len(foes) in (4, 2)  # the first casualty, and half their number
                    if not foes or (shaken and random.randint(1, 20) + foes[0].willpower <= 20):
                        return True, rounds


def bare(fights, seed):
    random = Random(seed)
    won = rounds = 0
    for _ in range(fights):
        victory, lasted = fight(random)
        won, rounds = won + victory, rounds + lasted
    return won / fights, rounds / fights
