"""A fight that plays itself, for forecasts. It only chooses: the table's own actions do it all."""

from collections.abc import Iterator

from oddtable.engine.fields import Values
from oddtable.engine.fighting import Fate, Tactic
from oddtable.engine.questions import Ask
from oddtable.games.cairn_family.damage import armor_worn
from oddtable.games.cairn_family.side_skirmish import SideSkirmish, used_up
from oddtable.games.guard_and_control import arms
from oddtable.games.guard_and_control.attack import attack, move, retreat
from oddtable.games.guard_and_control.fight import initiative, next_turn, roll_side, start
from oddtable.games.guard_and_control.gambits import FREE_MOVE, SPARE
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.morale import check_morale
from oddtable.games.guard_and_control.turns import due, is_mobile, is_stunned
from oddtable.games.guard_and_control.world import ABILITIES, BANDS, Creature, Fight, Item, World

AFAR = ("far", "out-of-range")


class Skirmish(SideSkirmish[World, Creature]):
    kit = KIT
    mark = "Scarred"
    assumes = (
        "A blast catches every enemy in reach, and no friend.",
        "Critical Damage counts as down, not dead, though it kills within the hour without aid.",
        "Whoever is paralyzed or delirious is down.",
        "Nobody attacks the fallen, or gives them first aid.",
        "Foes and hirelings use a weapon's feat with every attack, since it costs them nothing.",
    )
    handing_over = ("combat.initiative",)

    @classmethod
    def party(cls, world: World) -> list[Creature]:
        return [each for each in world.characters.values() if each.standing and not each.zeroed]

    @classmethod
    def foes(cls, world: World) -> list[Creature]:
        return [each for each in world.enemies if not each.zeroed]

    @classmethod
    def heal(cls, foe: Creature) -> None:
        foe.guard, foe.panicked, foe.conditions = foe.max_guard, False, {}
        for ability in ABILITIES:
            setattr(foe, ability, foe.most(ability))

    @classmethod
    def left_unused(
        cls, world: World, fighter: Creature, tactic: Tactic, enemies: int
    ) -> Iterator[str]:
        afar = any(foe.range in AFAR for foe in ([fighter] if fighter.is_foe else cls.foes(world)))
        return arms.left_unused(fighter, tactic, enemies, afar=afar)

    @property
    def fight(self) -> Fight:
        assert self.world.fight
        return self.world.fight

    def begin(self) -> None:
        play, world, first = self.play, self.world, self.orders.first
        if not self.orders.morale:
            play.skipped.add(check_morale)
        self._set_habits()
        if not world.fight:
            play.do(start, first=first or "unclear")
        for id in [*self.fight.rolling]:
            if id in world.characters:
                play.do(initiative, world.characters[id])
        if self.fight.phase == "initiative":
            play.do(next_turn)

    def round(self) -> int:
        return self.fight.round

    def take_turn(self, party: list[Creature], foes: list[Creature]) -> None:
        play, world, fight = self.play, self.world, self.fight
        turn, theirs = (fight.round, fight.phase), fight.phase == "foes"
        enemies, tactic = (party, self.foe_tactic) if theirs else (foes, self.party_tactic)
        wielded: list[tuple[Creature, Item]] = []
        for place, fighter in enumerate(due(world)):
            if is_stunned(world, fighter):
                continue
            if tactic.wary and fighter.guard == 0 < fighter.max_guard and is_mobile(fighter):
                play.do(retreat, fighter, "safety")
            else:
                for weapon in self._attack(fighter, tactic, place, enemies):
                    wielded.append((fighter, weapon))
        if turn == (fight.round, fight.phase):  # the last to declare has not set the dice rolling
            play.do(roll_side, "foes" if theirs else "party")
        for fighter, weapon in wielded:
            if weapon.uses and weapon.id in fighter.items:
                play.do(KIT.actions["item.use"].function, fighter, weapon)

    def _set_habits(self) -> None:
        """Each side's card for an attack: which feats to use, and whether to weigh gambits."""
        cards = {}
        for theirs, side, tactic in (
            (False, self.party(self.world), self.party_tactic),
            (True, self.foes(self.world), self.foe_tactic),
        ):
            cards[theirs] = {"gambits": tactic.spends == "freely"} | {
                f"feat-{item.id}": True
                for fighter in side
                for item in fighter.items.values()
                if item.feat != "none" and arms.uses_feats(fighter, tactic)
            }
        self.play.habits["attack"] = lambda ask: cards[ask.of is None]
        if self.party_tactic.spends == "freely":
            self.play.habits["gambit"] = _bolster

    def _attack(
        self, fighter: Creature, tactic: Tactic, place: int, enemies: list[Creature]
    ) -> list[Item]:
        """Attack whoever is in reach, or else draw nearer. Returns the weapons used."""
        choices = arms.ranked(fighter, tactic, len(enemies))
        weapons = arms.in_hand(fighter, tactic, choices)
        if not (near := self._in_reach(fighter, weapons, enemies)):
            shooting = [each for each in choices if each.ranged][:1]
            if shooting and (near := self._in_reach(fighter, shooting, enemies)):
                weapons = shooting
            elif not (near := self._in_reach(fighter, [], enemies)):
                self._advance(fighter, enemies)
                return []
        if fighter.detachment or (weapons and weapons[0].blast):
            targets = self._caught(fighter, weapons, near)
        else:
            targets = [self.aim(tactic, place, near)]
        self.play.do(attack, fighter, targets, weapons)
        return weapons

    def _in_reach(
        self, fighter: Creature, weapons: list[Item], enemies: list[Creature]
    ) -> list[Creature]:
        if weapons and weapons[0].ranged:
            bands = BANDS[:3]
        else:
            bands = BANDS[:2] if self._may_step(fighter) else BANDS[:1]
        if fighter.is_foe:
            return enemies if fighter.range in bands else []
        return [foe for foe in enemies if foe.range in bands]

    def _may_step(self, fighter: Creature) -> bool:
        if FREE_MOVE in fighter.conditions:
            return True
        return fighter.id not in self.fight.moved and is_mobile(fighter)

    def _caught(
        self, fighter: Creature, weapons: list[Item], near: list[Creature]
    ) -> list[Creature]:
        """One step closes with one foe, so a blast in melee cannot reach the others."""
        if fighter.is_foe or (weapons and weapons[0].ranged):
            return near
        apart = [foe for foe in near if foe.range != "close"]
        return [foe for foe in near if foe.range == "close"] + apart[:1]

    def _advance(self, fighter: Creature, enemies: list[Creature]) -> None:
        foe = fighter if fighter.is_foe else min(enemies, key=lambda each: BANDS.index(each.range))
        if self._may_step(fighter):
            self.play.do(move, fighter, foe, "close" if foe.range == "far" else "far")

    def toughness(self, fighter: Creature) -> float:
        return fighter.guard + armor_worn(fighter) + fighter.strength / 4

    def fate(self, before: Creature) -> Fate:
        after = self.world.characters[before.id]
        spent = used_up(before, after)
        spent["Guard"] = max(before.guard - after.guard, 0)
        spent["Fatigue"] = after.fatigue - before.fatigue
        for ability, name in ABILITIES.items():
            spent[name] = max(before.score(ability) - after.score(ability), 0)
        fled = after.state == "fled"
        down = not fled and not (after.standing and not after.zeroed)
        return Fate(down, not after.alive, len(after.scars) > len(before.scars), fled, spent)


def _bolster(ask: Ask) -> Values:
    """With every die that would count for nothing."""
    spare = any(option.hint == SPARE for option in ask.fields[0].options)
    return {"choice": "bolster"} if spare else {}
