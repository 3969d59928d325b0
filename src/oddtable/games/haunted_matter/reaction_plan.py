"""A foe's turn, proposed whole: who it goes for, where it stands and what it does."""

from collections.abc import Iterable
from typing import Any

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier, having, total
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Field, Option, Values, flag, one_of
from oddtable.engine.questions import Preview
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.battlefield.reach import closing_in
from oddtable.games.haunted_matter.crossing import approach, within_moves
from oddtable.games.haunted_matter.damage import Blow, plan_riposte
from oddtable.games.haunted_matter.enemies.powers import effects_of, needs_a_victim
from oddtable.games.haunted_matter.enemies.targeting import Hunt
from oddtable.games.haunted_matter.enemy_actions import DEEDS, Deed, prey, stealth_of
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.moments import (
    FOE_LIMITS,
    FOE_OFFERS,
    GUARDING,
    INTENDING,
    Aiming,
    Reacting,
    Stat,
    announce,
    first,
    gather,
)
from oddtable.games.haunted_matter.words import ONGOING, Maneuver
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    FoePower,
    Playing,
    Provocation,
)
from oddtable.games.haunted_matter.zones import (
    steps_between,
    zone_options,
)

NEEDS_MAIN_DIE = (*ONGOING, "grappled", "entangled", "charmed")


class Plan:
    """One foe's turn as the GM has it so far. Each choice narrows those after it."""

    def __init__(
        self, play: Playing, foe: Foe, roller: Character, provocation: Provocation, leaning: Values
    ) -> None:
        self.world, self.foe, self.provocation = play.state, foe, provocation
        self._play, self._leaning = play, leaning
        self.fields: list[Field] = []
        self.notes: list[Line] = []
        self.turn = Reacting(play, foe, provocation.main or self._stand_in(play), {})
        self.turn.stand_in = not provocation.main
        self.turn.dice = provocation.dice if provocation.actions else 0
        for field in gather(FOE_OFFERS, foe, self.turn):
            self.turn.choices[field.name] = self._choose(field)
        self.limits = gather(FOE_LIMITS, foe, self.turn)
        self.given = (*provocation.limits, *having(self.limits, Stat.DICE))
        self.moves = 0 if having(self.limits, Stat.NO_MOVE) else 1 + total(self.limits, Stat.MOVES)
        self.actions = 0 if having(self.limits, Stat.NO_ACTION) else provocation.actions
        self._intents = announce(INTENDING, self.turn)
        self._hunt = Hunt(play, foe, self._intents)
        self.target = self._choose_target(roller)
        self.zone = self._choose_zone()
        self.ends_in = self.zone  # an action may take it further
        self.deeds: list[Deed | Maneuver] = []
        self.bought: list[Deed | Maneuver] = []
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
    def dice(self) -> int:
        return self.provocation.dice - len(self.bought)

    def blow(self, dice: int) -> Blow:
        """As it would fall from where the foe will stand."""
        victim, softer = self.guard or (self.target, None)
        stood, self.foe.zone = self.foe.zone, self.ends_in
        strike = plan_riposte(self.world, self.foe, victim, *self.given, *filter(None, [softer]))
        self.foe.zone = stood
        return strike.blow(dice)

    def preview(self) -> Preview:
        lines = [*self.notes, *(why(each.label, each.rule) for each in self.limits)]
        if "attack" in self.deeds:
            victim, blow = self.guard[0] if self.guard else self.target, self.blow(self.dice)
            taken = blow.against(usable_armor(self.world, victim, blow.deals)).amount
            text = f"{victim.name} would take {taken} after armor, and has {victim.hp} HP."
            lines = [Line(text), *lines, *blow.lines]
        return Preview(tuple(lines))

    def _choose(self, field: Field) -> Any:
        if field.kind != "one" or len(field.options) > 1:
            self.fields.append(field)
        chosen = self._leaning.get(field.name, field.value)
        fits = field.kind != "one" or any(option.id == chosen for option in field.options)
        return chosen if fits else field.value

    def _stand_in(self, play: Playing) -> int:
        foe = self.foe
        if not any(name in foe.conditions for name in NEEDS_MAIN_DIE):
            return 0
        face = play.die(f"stand-in/{foe.id}", None, f"A main die for {foe.name}'s condition")
        self.notes.append(why(f"A rolled {face} stands in for the main die", "combat.no-roll-turn"))
        return face

    def _choose_target(self, roller: Character) -> Creature:
        world, hunt = self.world, self._hunt
        living = [each for each in world.characters.values() if each.state != "dead"] or [roller]
        everyone = {each.id: each for each in (*living, *prey(world))}
        standing = prey(world) or [*living]
        fair = hunt.fair_game(standing)
        self.notes += hunt.notes
        self.actions = self.actions if fair else 0
        among = hunt.nearest(fair or standing)
        proposed, reason = reaction_clock.pick_target(among, roller, self.provocation)
        if set_on := next((e.target for e in self._intents if e.target in everyone), ""):
            proposed, reason = everyone[set_on], "that was settled beforehand"
        if not self.actions:
            return proposed
        options = [
            Option(id, each.name + " (out of reach)" * (hunt.moves_to(each) > self.moves))
            for id, each in everyone.items()
        ]
        field = one_of("target", "Target", options, proposed.id, rule="enemy.target")
        target = everyone[str(self._choose(field))]
        reason = reason if target is proposed else "the GM's choice"
        self.notes.append(why(f"Its target is {target.name}: {reason}", "enemy.target", to=GM))
        return target

    def _choose_zone(self) -> str:
        world, foe = self.world, self.foe
        if not foe.zone:
            return ""
        among = within_moves(self._play, foe, self.moves)
        wanted = [each.zone for each in self._intents if each.zone in among]
        wanted += (zone for zone in among if self._hunt.strikes(self.target, zone))
        proposed = wanted[0] if wanted else closing_in(self._play, foe, self.target, self.moves)
        fear = foe.conditions.get("frightened")
        if fear and (source := world.creature(fear.source)):
            gap = steps_between(world, foe.zone, source.zone)
            among = [id for id in among if steps_between(world, id, source.zone) >= gap]
            proposed = foe.zone if gap else among[-1]
        field = one_of(
            "zone", "Stands in", zone_options(world, among), proposed, rule="combat.zones"
        )
        return str(self._choose(field))

    def _open_deeds(self) -> list[Deed | Maneuver]:
        foe, blow = self.foe, self.blow(self.provocation.dice)
        # Each failure die is used once, so there is one attack at most.
        strikes = self.in_reach and not {"attack", "strain"} & set(self.deeds)
        watched = self.ends_in and any(each.zone == self.ends_in for each in self.world.party)
        close = self._hunt.touches(self.target, self.ends_in)
        free = self.moves > 0 and "frightened" not in foe.conditions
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
            woken = self.actions and power.low <= self.provocation.main <= power.high
            if woken and self._choose(flag(f"power-{place}", label, lands, rule="enemy.powers")):
                chosen.append(power)
        return chosen

    def _may_interrupt(self) -> bool:
        woken = self.actions and self.provocation.main in (1, 2)
        return bool(woken and self.target.sustains != "nothing" and self.main_die_reaches)

    def _choose_to_interrupt(self) -> bool:
        main, target = self.provocation.main, self.target
        if not self._may_interrupt():
            return False
        label = f"Break {target.name}'s {target.sustains}" + " (costs it 1 HP)" * (main == 2)
        return bool(self._choose(flag("interrupt", label, True, rule="combat.sustained")))


def _options(deeds: Iterable[Deed | Maneuver]) -> list[Option]:
    return [Option(deed, DEEDS[deed]) for deed in deeds]
