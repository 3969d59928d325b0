"""A fight that plays itself, for forecasts: each in turn spends its AP on the table's actions."""

from oddtable.engine.autoplay import Autoplay
from oddtable.engine.fighting import TACTICS, Fate, Orders, Tactic, Verdict
from oddtable.games.action_points import turns
from oddtable.games.action_points.attack import attack, is_blast
from oddtable.games.action_points.body import MAXIMUMS, hindrances
from oddtable.games.action_points.bookkeeping import KIT
from oddtable.games.action_points.calls import retreat
from oddtable.games.action_points.defences import best_defence
from oddtable.games.action_points.held import hold
from oddtable.games.action_points.magic import CARD, Page, cast, dust_of
from oddtable.games.action_points.morale import test_morale
from oddtable.games.action_points.tactics import (
    Casting,
    arms,
    in_peril,
    left_unused,
    off_hand,
    repertoire,
    shields,
    worth_casting,
)
from oddtable.games.action_points.world import SHORT, Creature, Fight, World
from oddtable.games.cairn_family.skirmish import FamilySkirmish, unused_lines

HEAD_START = 1000  # more than any initiative


def _fights(creature: Creature) -> bool:
    return creature.state == "standing" and not hindrances(creature)


class Skirmish(FamilySkirmish[World, Creature]):
    kit = KIT
    usual = ("focus-fire", "at-random")
    mark = "Scarred"
    assumes = (
        "Everyone is in reach of everyone, so no AP goes on moving, and a blast catches every"
        " enemy.",
        "Critical damage counts as down, not dead, though it kills within the hour without aid.",
    )

    def __init__(self, play: Autoplay[World], orders: Orders) -> None:
        super().__init__(play, orders)
        self._rounds = 0
        self._places: dict[str, int] = {}
        self._pages: dict[str, list[Page]] = {}

    @classmethod
    def party(cls, world: World) -> list[Creature]:
        return [*filter(_fights, world.characters.values())]

    @classmethod
    def foes(cls, world: World) -> list[Creature]:
        return [each for each in world.foes.values() if not each.hidden and _fights(each)]

    @classmethod
    def unused(cls, world: World, orders: Orders) -> list[str]:
        party, foes = cls.party(world), cls.foes(world)
        return unused_lines(
            (each, list(dict.fromkeys(left_unused(world, each, TACTICS[tactic], enemies))))
            for side, tactic, enemies in ((party, orders.party, foes), (foes, orders.foes, party))
            for each in side
        )

    @classmethod
    def heal(cls, foe: Creature) -> None:
        for number, maximum in MAXIMUMS:
            setattr(foe, number, foe.score(maximum))
        foe.marks, foe.held, foe.advantage = [], [], 0

    @property
    def rounds(self) -> int:
        return self._rounds

    @property
    def verdict(self) -> Verdict:
        """It is asked after every turn, so it looks no further than the first on each side."""
        if not any(map(_fights, self.world.characters.values())):
            return "lost"
        return "undecided" if any(map(_fights, self.world.revealed)) else "won"

    def toughness(self, fighter: Creature) -> float:
        """STR counts for less, since a failed save fells it with most of that left."""
        return fighter.hp + fighter.strength / 4

    def fate(self, before: Creature) -> Fate:
        after = self.world.characters[before.id]
        spent = {name: max(before.score(n) - after.score(n), 0) for n, name in SHORT.items()}
        spent["Fatigue"] = max(after.fatigue + after.tumors - before.fatigue - before.tumors, 0)
        for id, item in before.items.items():
            left = after.items.get(id)
            if item.kind == "dust":
                spent["Mana Dust"] = dust_of(before) - dust_of(after)
            elif item.kind == "scroll":
                spent["Scrolls"] = spent.get("Scrolls", 0) + (not left)
            elif item.counts_ammo and left:
                spent["Ammunition"] = spent.get("Ammunition", 0) + item.ammo - left.ammo
            elif item.damage and item.uses:
                spent[item.name] = spent.get(item.name, 0) + item.uses - (left.uses if left else 0)
        old = {mark.id for mark in before.marks}
        scarred = any(mark.effect.startswith("scar.") for mark in after.marks if mark.id not in old)
        fled = after.state == "fled"
        return Fate(not (fled or _fights(after)), after.state == "dead", scarred, fled, spent)

    def run(self) -> None:
        world, play = self.world, self.play
        party, foes = self.party(world), self.foes(world)
        self._places = {each.id: n for side in (party, foes) for n, each in enumerate(side)}
        self._pages = {each.id: repertoire(world, each, self.party_tactic, foes) for each in party}
        if not self.orders.morale:
            play.skipped.add(test_morale)
        fight = self._begin()
        before = fight.round - 1
        undecided = bool(party and foes)
        while undecided and fight.round - before <= self.orders.most_rounds:
            self._rounds = fight.round - before
            if (fighter := world.due) and _fights(fighter):
                self._take_turn(fighter)
            if undecided := self.verdict == "undecided":
                play.do(turns.end_turn)

    def _begin(self) -> Fight:
        world, first = self.world, self.orders.first
        under_way = world.fight is not None
        fight = world.fight or turns.roll_initiative(self.play)
        if first:
            for each in world.foes if first == "foes" else world.characters:
                fight.initiative[each] = fight.initiative.get(each, 0) + HEAD_START
        if not under_way:
            turns.begin_round(self.play, fight)
        elif first:
            order = (each.id for each in turns.turn_order(world, fight))
            fight.waiting = [id for id in order if id in fight.waiting]
        return fight

    def _enemies(self, fighter: Creature) -> list[Creature]:
        return self.party(self.world) if fighter.is_foe else self.foes(self.world)

    def _take_turn(self, fighter: Creature) -> None:
        tactic = self.foe_tactic if fighter.is_foe else self.party_tactic
        price = self.world.house_rules.attack_ap
        self._ready_shield(fighter)
        if tactic.wary and self._gets_away(fighter):
            return
        kept = price if tactic.wary and fighter.ap >= 2 * price else 0
        # Where a house rule makes deeds free, there is still time for only one to an AP.
        for _ in range(fighter.ap):
            if not (_fights(fighter) and (enemies := self._enemies(fighter))):
                return
            if not self._act(fighter, tactic, enemies, fighter.ap - kept):
                break
        if tactic.wary and fighter.ap >= price and _fights(fighter) and self._enemies(fighter):
            self._guard(fighter, tactic)

    def _act(self, fighter: Creature, tactic: Tactic, enemies: list[Creature], ap: int) -> bool:
        world, rules = self.world, self.world.house_rules
        pages = self._pages.get(fighter.id) if ap >= rules.spell_ap else None
        if not pages and ap < rules.attack_ap:
            return False
        target = self.aim(tactic, self._places.get(fighter.id, 0), enemies)
        if pages:
            friends = self.party(world)
            if casting := worth_casting(world, fighter, tactic, pages, friends, enemies, target):
                return self._cast(fighter, casting)
        return ap >= rules.attack_ap and self._attack(fighter, tactic, target, enemies)

    def _attack(
        self, fighter: Creature, tactic: Tactic, target: Creature, enemies: list[Creature]
    ) -> bool:
        play, weapon, targets = self.play, arms(fighter, tactic, len(enemies))[0], [target]
        if is_blast(fighter, weapon, targets):
            targets = enemies
            spared = {f"also-{each.id}": False for each in self.world.in_sight}  # the fallen
            play.intend("check", fighter.asked, spared)
        elif second := off_hand(fighter, weapon, tactic):
            play.intend("check", fighter.asked, {"second": second.id})
        done = play.do(attack, fighter, weapon, targets)
        if done and weapon.uses and weapon.id in fighter.items:
            play.do(KIT.actions["item.use"].function, fighter, weapon)
        return done

    def _cast(self, caster: Creature, casting: Casting) -> bool:
        play, (page, dice, targets) = self.play, casting
        ids = [each.id for each in targets]
        play.intend(CARD, caster, {"dust": dice.dust, "slots": dice.slots})
        for aimer in (caster, None):  # the GM leaves a reversed spell where it was aimed
            play.intend("targets", aimer, {"choice": ids[0], "targets": ids})
        done = play.do(cast, caster, page)
        if _fights(caster):
            self._ready_shield(caster)
        return done

    def _ready_shield(self, fighter: Creature) -> None:
        if (carried := shields(fighter)) and not any(each.equipped for each in carried):
            self.play.do(KIT.actions["item.equip"].function, fighter, carried[0])

    def _gets_away(self, fighter: Creature) -> bool:
        if in_peril(fighter, self._enemies(fighter)) and not hindrances(fighter, "move"):
            self.play.do(retreat, fighter, "safety")
        return fighter.state == "fled"

    def _guard(self, fighter: Creature, tactic: Tactic) -> None:
        weapon, attribute = arms(fighter, tactic, 1)[0], best_defence(fighter)
        if weapon.id in fighter.items and not weapon.ranged:
            self.play.do(hold, fighter, "parry", weapon=weapon, attribute=attribute)
        else:
            self.play.do(hold, fighter, "dodge", attribute=attribute)
