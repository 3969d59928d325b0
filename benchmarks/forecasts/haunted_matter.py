"""Four adventurers against a captain and four bandits, with no map."""

import random

# Name, dice, weapon, damage for each success, armor
PARTY = [
    ("Aldra", 3, "two-handed", 3, 1),
    ("Bram", 2, "one-handed", 2, 3),
    ("Cora", 3, "bow", 2, 0),
    ("Dunn", 2, "dual-wield", 2, 1),
]
# Name, rank, HP, damage for each die, armor. The strongest come first, as on the reaction clock.
FOES = [("Captain", 3, 12, 4, 3), *((f"Bandit {number}", 2, 8, 4, 2) for number in range(1, 5))]
ARROWS, MOST_ROUNDS = 60, 50


def matchup():
    from oddtable.analysis.forecast.matchup import match, orders_for
    from oddtable.games.haunted_matter.tables import WEAPONS
    from oddtable.games.haunted_matter.world import Character, Foe, Item, World

    world = World()
    for name, dice, kind, _, armor in PARTY:
        shoots = kind == "bow"
        hero = world.characters[name] = Character(id=name, name=name)
        hero.traits["aim" if shoots else "melee"], hero.training = dice, [WEAPONS[kind].training]
        hero.items["arms"] = Item(kind, "arms", weapon=kind, uses=ARROWS * shoots, equipped=True)
        hero.items["armor"] = Item("armor", "armor", armor=armor, equipped=True)
    for name, rank, hp, damage, armor in FOES:
        tier = "strong" if rank == 3 else "regular"
        world.foes[name] = Foe(
            id=name, name=name, tier=tier, hp=hp, max_hp=hp, damage=damage, armor=armor
        )
    return match("haunted-matter", world, orders_for("haunted-matter"))


BOTCH, FAILURE, PARTIAL, FULL, CRITICAL = range(5)


class Hero:
    def __init__(self, dice, weapon, damage, armor):
        self.dice, self.bow, self.damage, self.armor = dice, weapon == "bow", damage, armor
        self.hp = self.slots = 10
        self.critical_dice = 3
        self.fatigue = self.splinters = self.madness = self.spoiled = self.scar = 0
        self.up = True


class Bandit:
    def __init__(self, rank, hp, damage, armor):
        self.rank, self.hp, self.damage, self.armor = rank, hp, damage, armor
        self.slowed = 0
        self.guarding = self.reacted = False
        self.up = True


def d6():
    return random.randint(1, 6)


def read(faces):
    ones, sixes = faces.count(1), faces.count(6)
    outcome = CRITICAL if sixes > 1 else FULL if sixes else PARTIAL if max(faces) > 3 else FAILURE
    if ones > 1:
        return outcome - 1 if sixes and ones <= sixes + 1 else BOTCH
    return outcome


def roll(hero, count):
    """The outcome, the faces, the successes, and the dice that are left to the enemy."""
    faces = [d6() for _ in range(count)] if count > 0 else [d6()]
    counted = faces if count > 0 else [min(faces[0], 5 + count)]
    outcome = read(counted)
    madness = [random.randint(1, 10) for _ in range(hero.madness)]
    if 1 in madness or 10 in madness:
        outcome = BOTCH if 1 in madness else CRITICAL
    elif hero.splinters and faces[0] == 1 and count > 1 and outcome >= PARTIAL:
        outcome -= 1
        if hero.splinters > (hero.scar == 4):
            hero.splinters -= 1
    if outcome == BOTCH:
        hero.splinters = min(hero.splinters + 1, 3)
    successes = sum(face > 3 for face in counted)
    failures = len(faces) - successes
    if counted.count(5) > 1 and 6 not in counted:
        failures -= counted.count(3)
    return outcome, faces, max(successes, 1), max(failures, 1) if outcome < PARTIAL else failures


def through_armor(victim, dice, damage):
    """No die here deals more than the 4 that a point stops."""
    blocked = min(victim.armor, dice)
    victim.armor -= blocked
    return (dice - blocked) * damage


def scar(hero):
    if hero.scar:
        return
    hero.scar = d6()
    if hero.scar == 2:
        hero.fatigue += 1
        hero.hp = min(hero.hp, hero.slots - hero.fatigue)
        hero.up = hero.up and hero.fatigue < hero.slots
    elif hero.scar == 3:
        hero.critical_dice = max(hero.critical_dice - 1, 0)
    elif hero.scar == 4:
        hero.splinters = min(hero.splinters + 1, 3)
    elif hero.scar == 5:
        hero.madness += 1
    elif hero.scar == 6:
        hero.slots += 1


def hurt(hero, amount):
    left = hero.hp - amount
    hero.hp = max(left, 0)
    if left == 0 and amount:
        scar(hero)
    elif left < 0 and not hero.critical_dice:
        hero.up = False
    elif left < 0:
        count = hero.critical_dice - (amount > hero.slots - hero.fatigue) - (hero.fatigue >= 6)
        highest = max(d6() for _ in range(count)) if count > 0 else min(d6(), 5 + count)
        hero.hp, hero.up = 1, highest > 3
        if highest < 6:
            hero.fatigue = min(hero.fatigue + 3, hero.slots - 1)
        hero.critical_dice -= 1
        if not hero.critical_dice:
            scar(hero)


class Fight:
    def __init__(self):
        self.heroes = [Hero(*each[1:]) for each in PARTY]
        self.track = [Bandit(*each[1:]) for each in FOES]
        self.party, self.foes = list(self.heroes), list(self.track)
        self.marker, self.step = None, 0
        self.fallen, self.tested = 0, False

    def play(self):
        for number in range(1, MOST_ROUNDS + 1):
            for hero in self.heroes:
                if hero.up:
                    self.turn(hero)
                    if not (self.party and self.foes):
                        return bool(self.party), number
            for foe in self.foes:
                if not foe.reacted:
                    foe.guarding, foe.slowed = False, max(foe.slowed - 1, 0)
                foe.reacted = False
        return False, MOST_ROUNDS

    def turn(self, hero):
        foe = min(self.foes, key=lambda each: each.hp)
        outcome, faces, successes, failures = roll(
            hero, hero.dice - (hero.fatigue >= 6) - foe.guarding
        )
        foe.guarding = False
        if outcome >= PARTIAL and (
            amount := through_armor(foe, max(successes - hero.spoiled, 0), hero.damage)
        ):
            foe.hp = max(foe.hp - amount + (hero.scar == 1), 0)
            if not foe.hp:
                self.fell(foe)
            elif hero.bow and faces[0] in (4, 5):
                foe.slowed += 2
        if self.foes:
            self.react(hero, outcome, faces, failures)
        if outcome == BOTCH:
            face = d6()
            if face <= 3:
                hero.spoiled = max(hero.spoiled, 4 - face)
            else:
                hero.armor = max(hero.armor - (face - 3), 0)

    def fell(self, foe):
        if foe.rank == 3 and d6() > 3:
            foe.hp = 1
        else:
            foe.up = False
            self.foes.remove(foe)
            self.fallen += 1
        if self.fallen and len(self.foes) == 1:
            self.foes = []
        elif self.foes and not self.tested and 3 * self.fallen >= len(self.track):
            self.tested = True
            if read([d6() for _ in range(self.foes[0].rank)]) < PARTIAL:
                for each in self.foes:
                    each.up = each.rank == 3
                self.foes = [each for each in self.foes if each.up]

    def next_to_react(self, steps):
        if len(self.foes) == 1:
            return self.foes[0]
        if self.marker:
            for foe in self.track:
                if foe is self.marker:
                    steps += self.step * foe.up
                    break
                steps += foe.rank * foe.up
        for foe in self.foes:
            if steps <= foe.rank:
                break
            steps -= foe.rank
        else:
            foe, steps = random.choice(self.foes), 1
        self.marker, self.step = foe, steps
        return foe

    def react(self, hero, outcome, faces, dice):
        foe = self.next_to_react(faces[0] * (2 if outcome in (BOTCH, CRITICAL) else 1) + 1)
        foe.reacted = True
        foe.guarding = outcome < PARTIAL or (outcome == PARTIAL and not dice)
        if outcome <= PARTIAL and dice:
            if faces[0] < 5:
                hero = self.party[(faces[1] - 1) % len(self.party) if len(faces) > 1 else -1]
            damage = 1 if foe.slowed and dice == 1 else foe.damage
            dice = min(max(dice - 1, 1) if foe.slowed else dice, foe.rank)
            hurt(hero, through_armor(hero, dice, damage))
            if not hero.up:
                self.party.remove(hero)
        foe.slowed = max(foe.slowed - 1, 0)


def bare(fights, seed):
    random.seed(seed)
    wins = rounds = 0
    for _ in range(fights):
        won, taken = Fight().play()
        wins += won
        rounds += taken
    return wins / fights, rounds / fights
