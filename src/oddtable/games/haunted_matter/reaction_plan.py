"""A foe's turn, proposed whole: who it goes for, where it stands and what it does."""

from collections.abc import Iterable

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Option, Values, flag, one_of
from oddtable.engine.questions import Preview
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.contexts import Aiming
from oddtable.games.haunted_matter.crossing import approach
from oddtable.games.haunted_matter.damage import Blow, plan_riposte
from oddtable.games.haunted_matter.enemies.powers import effects_of, needs_a_victim
from oddtable.games.haunted_matter.enemy_actions import DEEDS, Deed, stealth_of
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.moments import GUARDING, first
from oddtable.games.haunted_matter.reaction_approach import Approach
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import Maneuver
from oddtable.games.haunted_matter.world import (
    Character,
    Foe,
    FoePower,
    Playing,
    Provocation,
)


class Plan(Approach):
    """One foe's turn as the GM has it so far. Each choice narrows those after it."""

    def __init__(
        self, play: Playing, foe: Foe, roller: Character, provocation: Provocation, leaning: Values
    ) -> None:
        super().__init__(play, foe, roller, provocation, leaning)
        self.ends_in = self.zone  # an action may take it further
        self.deeds: list[Deed | Maneuver] = []
        self.bought: list[Deed | Maneuver] = []
        with self._standing_in(foe.zone):
            self._choose_deeds()
            self.powers = self._choose_powers()
            self.interrupts = self._choose_to_interrupt()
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
        if not isinstance(self.target, Character):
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
        with self._standing_in(self.ends_in):
            strike = plan_riposte(self.world, self.foe, victim, *given)
        return strike.blow(dice)

    def preview(self) -> Preview:
        lines = [*self.notes, *(why(each.label, each.rule) for each in self.limits)]
        if self.attacks:
            victim, blow = self.guard[0] if self.guard else self.target, self.blow(self.dice)
            taken = blow.against(usable_armor(self.world, victim, blow.deals)).amount
            text = f"{victim.name} would take {taken} after armor, and has {victim.hp} HP."
            lines = [Line(text), *lines, *blow.lines]
        return Preview(tuple(lines))

    def _open_deeds(self) -> list[Deed | Maneuver]:
        foe, blow = self.foe, self.blow(self.provocation.dice)
        # Each failure die is used once, so there is one attack at most.
        strikes = self.in_reach and not {"attack", "strain"} & set(self.deeds)
        watched = self.ends_in and any(each.zone == self.ends_in for each in self.world.party)
        close = self._hunt.touches(self.target, self.ends_in)
        free = not self.pinned and "frightened" not in foe.conditions
        possible: dict[Deed | Maneuver, bool] = {
            "attack": strikes and bool(self.provocation.dice or blow.dice),
            "strain": strikes and blow.feeble and isinstance(self.target, Character),
            "advance": free and not close and self._a_step_on() != self.ends_in,
            # With stealth 1, the turn in which it hides would be its only hidden one.
            "hide": foe.size != "huge" and not watched and stealth_of(foe) > 1,
            "retrieve": "disarmed" in foe.conditions,
        }
        possible |= dict.fromkeys(MANEUVERS, close).items()
        done: list[str] = [deed for deed in (*self.deeds, *self.bought) if deed != "advance"]
        shut = set(done).union(*(each.barred for each in self._intents)) - {"nothing"}
        return [deed for deed in DEEDS if possible.get(deed, True) and deed not in shut]

    def _a_step_on(self) -> str:
        return approach(self._play, self.foe, self.ends_in, self.target.zone)

    def _choose_deeds(self) -> None:
        for _ in range(self.actions):
            self._choose_deed()
        self._choose_purchases()

    def _choose_deed(self) -> None:
        among = self._open_deeds()
        liked = [] if self.deeds else [each.deed for each in self._intents]
        liked += ["attack", "retrieve"] if self.in_reach else ["advance"]
        proposed = next(deed for deed in (*liked, "defend", "nothing") if deed in among)
        name, label = f"action-{len(self.deeds) + 1}", "Then" if self.deeds else "Action"
        deed = self._choose(one_of(name, label, _options(among), proposed, rule="enemy.actions"))
        if deed == "advance":
            self.ends_in = self._a_step_on()
        self.deeds.append(deed)

    def _choose_purchases(self) -> None:
        if not (self.world.house_rules.buy_effects and "attack" in self.deeds):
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
            label = f"Power: {effects_of(power)}"
            lands = self.main_die_reaches or power.everyone or not needs_a_victim(power)
            woken = self.roused and power.low <= self.provocation.main <= power.high
            if woken and self._choose(flag(f"power-{place}", label, lands, rule="enemy.powers")):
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
