"""A foe's turn, proposed whole: who it goes for, where it stands and what it does."""

from collections.abc import Iterable
from typing import Any

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Option, flag, one_of
from oddtable.engine.questions import Preview
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.contexts import Aiming
from oddtable.games.haunted_matter.damage import Blow, plan_riposte
from oddtable.games.haunted_matter.enemies.powers import effects_of, needs_a_victim
from oddtable.games.haunted_matter.enemy_actions import DEEDS, Deed, stealth_of
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.moments import GUARDING, first, heeded
from oddtable.games.haunted_matter.reaction_approach import Approach
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import (
    Character,
    FoePower,
)


class Plan(Approach):
    """One foe's turn as the GM has it so far. Each choice narrows those after it."""

    def _plan(self, roller: Character) -> None:
        super()._plan(roller)
        self.ends_in = self.zone  # an action may take it further
        self.deeds: list[Deed | Maneuver] = []
        self.bought: list[Deed | Maneuver] = []
        self.powers: list[FoePower] = []
        self.interrupts = False
        if self.roused:
            self._choose_deeds()
            self.powers = self._choose_powers()
            self.interrupts = self._choose_to_interrupt()
        if self._intents:
            self._note_intents()

    def _note_intents(self) -> None:
        edge = self._hunt.edge(self.target, self.ends_in)
        self.notes += [
            why(each.label, each.rule)
            for each in self._intents
            if each.deed or each.target or each.zone or each.barred or each is edge
        ]

    @property
    def in_reach(self) -> bool:
        return self._hunt.strikes(self.target, self.ends_in)

    @property
    def main_die_reaches(self) -> bool:
        """Whether the target is in reach when the main die has its effects."""
        return self.in_reach

    @property
    def guard(self) -> tuple[Character, Modifier] | None:
        if not (isinstance(self.target, Character) and heeded(GUARDING, self.world)):
            return None
        for guard in self.world.party:
            aiming = Aiming(self.world, self.foe, self.ends_in, self.target, guard)
            if guard is not self.target and (softer := first(GUARDING, guard, aiming)):
                return guard, softer
        return None

    @property
    def attacks(self) -> bool:
        return "attack" in self.deeds

    @property
    def dice(self) -> int:
        return self.provocation.dice - len(self.bought)

    def blow(self, dice: int) -> Blow:
        """As it would fall from where the foe will stand."""
        victim, softer = self.guard or (self.target, None)
        given = (*self.given, *filter(None, [softer]))
        stood = self._suppose(self.ends_in)
        strike = plan_riposte(self.world, self.foe, victim, *given)
        self.foe.zone, self.foe.footing.layer = stood
        return strike.blow(dice)

    def preview(self) -> Preview:
        lines = [*self.notes, *(why(each.label, each.rule) for each in self.limits)]
        if self.attacks:
            (victim, _), blow = self.guard or (self.target, None), self.blow(self.dice)
            taken = blow.against(usable_armor(self.world, victim, blow.deals)).amount
            text = f"{victim.name} would take {taken} after armor, and has {victim.hp} HP."
            lines = [Line(text), *lines, *blow.lines]
        return Preview(tuple(lines))

    def _open_deeds(self) -> list[Deed | Maneuver]:
        return [deed for deed in DEEDS if self._is_open(deed)]

    def _is_open(self, deed: str) -> bool:
        repeated = deed != "advance" and (deed in self.deeds or deed in self.bought)
        barred = self._intents and any(deed in each.barred for each in self._intents)
        return deed == "nothing" or (not (repeated or barred) and self._is_possible(deed))

    def _is_possible(self, deed: str) -> bool:
        foe, target, dice = self.foe, self.target, self.provocation.dice
        # Each failure die is used once, so there is one attack at most.
        has_struck = "attack" in self.deeds or "strain" in self.deeds
        match deed:
            case "attack":
                return not has_struck and self.in_reach and bool(dice or self.blow(dice).dice)
            case "strain":
                may = not has_struck and self.in_reach and isinstance(target, Character)
                return may and self.blow(dice).feeble
            case "advance":
                free = not self.pinned and "frightened" not in foe.conditions
                close = self._hunt.touches(target, self.ends_in)
                return free and not close and self._a_step_on() != self.ends_in
            case "hide":
                watched = self.ends_in and any(e.zone == self.ends_in for e in self.world.party)
                # With stealth 1, the turn in which it hides would be its only hidden one.
                return foe.size != "huge" and not watched and stealth_of(foe) > 1
            case "retrieve":
                return "disarmed" in foe.conditions
        return deed not in MANEUVERS or self._hunt.touches(target, self.ends_in)

    def _a_step_on(self) -> str:
        return self._hunt.roads.approach(self.ends_in, self.target.zone)

    def _choose_deeds(self) -> None:
        for _ in range(self.actions):
            self._choose_deed()
        self._choose_purchases()

    def _choose_deed(self) -> None:
        liked = [] if self.deeds else [each.deed for each in self._intents if each.deed in DEEDS]
        liked += ["attack", "retrieve"] if self.in_reach else ["advance"]
        deed: Any = next(filter(self._is_open, (*liked, "defend", "nothing")))
        name, label = f"action-{len(self.deeds) + 1}", "Then" if self.deeds else "Action"
        if self._in_question(name):
            among = _options(self._open_deeds())
            deed = self._choose(one_of(name, label, among, deed, rule="enemy.actions"))
        if deed == "advance":
            self.ends_in = self._a_step_on()
        self.deeds.append(deed)

    def _choose_purchases(self) -> None:
        if not (self.world.house_rules.buy_effects and "attack" in self.deeds):
            return
        if not self._in_question("bought"):
            return
        rule, usable = "enemy.buy-actions", self.blow(self.provocation.dice).usable
        # One die stays on the attack, and no foe spends its last HP.
        for place in range(1, min(usable, self.provocation.dice, self.foe.hp)):
            among = _options(deed for deed in self._open_deeds() if deed != "advance")
            name, what = ("bought", "an action") if place == 1 else (f"bought-{place}", "another")
            label = f"Buy {what}, for a die and 1 HP"
            deed = self._choose(one_of(name, label, among, "nothing", rule=rule, rare=True))
            if deed == "nothing":
                break
            self.bought.append(deed)
        if spent := len(self.bought):
            label = "one die bought an action" if spent == 1 else f"{spent} dice bought actions"
            self.given += (Modifier(Stat.MOST_DICE, usable - spent, label, rule),)

    def _choose_powers(self) -> list[FoePower]:
        chosen = []
        for place, power in enumerate(self.foe.powers):
            if power.low <= self.provocation.main <= power.high:
                label = f"Power: {effects_of(power)}"
                lands = self.main_die_reaches or power.everyone or not needs_a_victim(power)
                if self._choose(flag(f"power-{place}", label, lands, rule="enemy.powers")):
                    chosen.append(power)
        return chosen

    def _may_interrupt(self) -> bool:
        woken = self.roused and self.provocation.main in (1, 2)
        return bool(woken and self.target.sustains != "nothing" and self.main_die_reaches)

    def _choose_to_interrupt(self) -> bool:
        main, target = self.provocation.main, self.target
        if not self._may_interrupt():
            return False
        label = f"Break {target.name}'s {target.sustains}" + " (costs it 1 HP)" * (main == 2)
        return bool(self._choose(flag("interrupt", label, True, rule="combat.sustained")))


def _options(deeds: Iterable[Deed | Maneuver]) -> list[Option]:
    return [Option(deed, DEEDS[deed]) for deed in deeds]
