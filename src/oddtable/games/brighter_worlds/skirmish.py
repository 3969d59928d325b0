"""A fight that plays itself, for forecasts. It only chooses: the table's own actions do it all."""

from collections.abc import Iterator

from oddtable.engine.fighting import Fate, Tactic
from oddtable.games.brighter_worlds import arms
from oddtable.games.brighter_worlds.attack import attack
from oddtable.games.brighter_worlds.calls import own_save
from oddtable.games.brighter_worlds.death import black_river
from oddtable.games.brighter_worlds.fight import end_turn, start
from oddtable.games.brighter_worlds.foes import KIT
from oddtable.games.brighter_worlds.magic import cast
from oddtable.games.brighter_worlds.morale import shaken
from oddtable.games.brighter_worlds.rolls import RANK
from oddtable.games.brighter_worlds.turns import act, may_act
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Magic, World
from oddtable.games.cairn_family.damage import armor_worn
from oddtable.games.cairn_family.side_skirmish import SideSkirmish, used_up


class Skirmish(SideSkirmish[World, Creature]):
    kit = KIT
    mark = "Wounded"
    handing_over = ("combat.side-turns", "time.round")
    assumes = (
        "Everyone can reach everyone, and a blast catches every enemy and no friend.",
        "Wounded is an attribute die stepped down. Dead is coming to the Black River,"
        " from which Death sends most back.",
        "Nobody attacks the fallen, or helps them up.",
        "Whoever runs gets away unless they lose a DEX Save against the quickest enemy.",
    )

    @classmethod
    def party(cls, world: World) -> list[Creature]:
        return [each for each in world.characters.values() if each.standing]

    @classmethod
    def foes(cls, world: World) -> list[Creature]:
        return [each for each in world.foes.values() if each.standing and not each.hidden]

    @classmethod
    def heal(cls, foe: Creature) -> None:
        foe.grit, foe.faltering, foe.effects, foe.last_hit = foe.max_grit, False, [], ""
        for attribute in ATTRIBUTES:
            setattr(foe, attribute, foe.max_die(attribute))

    @classmethod
    def left_unused(
        cls, world: World, fighter: Creature, tactic: Tactic, enemies: int
    ) -> Iterator[str]:
        return arms.left_unused(world, fighter, tactic, enemies)

    def begin(self) -> None:
        play = self.play
        play.skipped.add(black_river)
        if not self.orders.morale:
            play.skipped.add(shaken)
        play.habits["lost"] = lambda _: {"choice": "misfire"}  # to pass out is to be down
        if not self.world.fight:
            play.do(start, self.orders.first or "unclear")

    def round(self) -> int:
        assert self.world.fight
        return self.world.fight.round

    def take_turn(self, party: list[Creature], foes: list[Creature]) -> None:
        world = self.world
        assert world.fight
        if world.fight.turn == "party":
            side, enemies, tactic = party, foes, self.party_tactic
        else:
            side, enemies, tactic = foes, party, self.foe_tactic
        for place, fighter in enumerate(side):
            if not may_act(world, fighter):
                continue
            if tactic.wary and fighter.grit == 0 < fighter.max_grit:
                self._get_away(fighter, enemies)
            else:
                self._attack(fighter, tactic, place, enemies)
        self.play.do(end_turn)

    def _attack(
        self, fighter: Creature, tactic: Tactic, place: int, enemies: list[Creature]
    ) -> None:
        choices = arms.ranked(self.world, fighter, tactic, len(enemies))
        best = choices[0] if choices else None
        targets = enemies if best and best.blast else [self.aim(tactic, place, enemies)]
        if isinstance(best, Magic):
            self.play.do(cast, fighter, best, targets)
        else:
            weapons = arms.in_hand(fighter, tactic, best) if best else []
            self.play.do(attack, fighter, weapons, targets)

    def _get_away(self, fighter: Creature, enemies: list[Creature]) -> None:
        """The book has no rule for it, so it is an ordinary Save against the quickest enemy."""
        quickest = max(enemies, key=lambda each: RANK[each.dexterity])
        self.play.do(act, fighter, "runs for it")
        self.play.do(own_save, fighter, "dexterity", quickest)
        if fighter.last_save and fighter.last_save.outcome != "lose":
            fighter.state = "fled"  # as the GM would mark it on the sheet
            self.play.tell(f"{fighter.name} gets away.")

    def toughness(self, fighter: Creature) -> float:
        return fighter.grit + armor_worn(fighter) + RANK[fighter.strength]

    def fate(self, before: Creature) -> Fate:
        after = self.world.characters[before.id]
        spent = used_up(before, after)
        spent["Grit"], wounded = before.grit - after.grit, False
        for attribute, name in ATTRIBUTES.items():
            if steps := RANK[before.die(attribute)] - RANK[after.die(attribute)]:
                spent[f"{name} steps"], wounded = steps, True
        for id, item in before.items.items():
            if item.kind == "scroll" and id not in after.items:
                spent["Scrolls"] = spent.get("Scrolls", 0) + 1
        return Fate(after.helpless, not after.alive, wounded, after.state == "fled", spent)
