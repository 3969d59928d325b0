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
from oddtable.games.haunted_matter.crossing import step_towards
from oddtable.games.haunted_matter.damage import Blow, plan_riposte
from oddtable.games.haunted_matter.enemy_actions import DEEDS, Deed, stealth_of
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.moments import (
    FOE_LIMITS,
    FOE_OFFERS,
    GUARDING,
    TARGETING,
    Aiming,
    Reacting,
    Stat,
    first,
    gather,
)
from oddtable.games.haunted_matter.words import ONGOING, UNSEEN, Maneuver
from oddtable.games.haunted_matter.world import Character, Foe, FoePower, Playing, Provocation
from oddtable.games.haunted_matter.zones import (
    distance,
    steps_between,
    steps_from,
    zone_options,
)

NEEDS_MAIN_DIE = (*ONGOING, "grappled", "entangled", "charmed")


class Plan:
    """One foe's turn as the GM has it so far. Each choice narrows those after it."""

    def __init__(
        self, play: Playing, foe: Foe, roller: Character, provocation: Provocation, leaning: Values
    ) -> None:
        self.world, self.foe, self.provocation = play.state, foe, provocation
        self._leaning = leaning
        self.fields: list[Field] = []
        self.notes: list[Line] = []
        self.turn = Reacting(play, foe, provocation.main or self._stand_in(play), {})
        for field in gather(FOE_OFFERS, foe, self.turn):
            self.turn.choices[field.name] = self._choose(field)
        self.limits = gather(FOE_LIMITS, foe, self.turn)
        self.given = (*provocation.limits, *having(self.limits, Stat.DICE))
        self.moves = 0 if having(self.limits, Stat.NO_MOVE) else 1 + total(self.limits, Stat.MOVES)
        self.actions = 0 if having(self.limits, Stat.NO_ACTION) else provocation.actions
        self.target = self._choose_target(roller)
        self.zone = self._choose_zone()
        self.ends_in = self.zone  # an action may take it further
        self.deeds: list[Deed | Maneuver] = []
        for _ in range(self.actions):
            self._choose_deed()
        self.bought = self._choose_purchase()
        self.powers = self._choose_powers()
        self.interrupts = self._choose_to_interrupt()

    @property
    def gap(self) -> int:
        return steps_between(self.world, self.ends_in, self.target.zone)

    @property
    def in_reach(self) -> bool:
        return self.gap <= self.foe.range

    @property
    def guard(self) -> tuple[Character, Modifier] | None:
        for guard in self.world.party:
            aiming = Aiming(self.world, self.foe, self.ends_in, self.target, guard)
            if guard is not self.target and (softer := first(GUARDING, guard, aiming)):
                return guard, softer
        return None

    @property
    def dice(self) -> int:
        return self.provocation.dice - (self.bought != "nothing")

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

    def _choose_target(self, roller: Character) -> Character:
        world, foe = self.world, self.foe
        living = [each for each in world.characters.values() if each.state != "dead"] or [roller]
        among = self._fair_game(world.party or living)
        if foe.range and foe.deals != "physical":
            seen = [each for each in among if not any(name in each.conditions for name in UNSEEN)]
            among, self.actions = seen or among, self.actions if seen else 0
        nearest = max(min(distance(world, foe, each) for each in among), foe.range)
        among = [each for each in among if distance(world, foe, each) <= nearest]
        proposed, reason = reaction_clock.pick_target(among, roller, self.provocation)
        if not self.actions:
            return proposed
        everyone = [Option(each.id, each.name) for each in living]
        field = one_of("target", "Target", everyone, proposed.id, rule="enemy.target")
        target = world.characters[str(self._choose(field))]
        reason = reason if target is proposed else "the GM's choice"
        self.notes.append(why(f"Its target is {target.name}: {reason}", "enemy.target", to=GM))
        return target

    def _fair_game(self, among: list[Character]) -> list[Character]:
        """Those who have drawn it to themselves, or else those whom nothing hides from it."""
        drawn, exposed = [], []
        for each in among:
            marks = gather(TARGETING, each, Aiming(self.world, self.foe, self.foe.zone, each, each))
            self.notes += [why(mark.label, mark.rule) for mark in marks]
            if having(marks, Stat.THE_TARGET):
                drawn.append(each)
            if not having(marks, Stat.NOT_A_TARGET):
                exposed.append(each)
        self.actions = self.actions if exposed else 0
        return drawn or exposed or among

    def _choose_zone(self) -> str:
        world, foe = self.world, self.foe
        if not foe.zone:
            return ""
        among = [id for id, steps in steps_from(world, foe.zone).items() if steps <= self.moves]
        proposed = foe.zone
        for _ in range(self.moves):
            if steps_between(world, proposed, self.target.zone) > foe.range:
                proposed = step_towards(world, proposed, self.target.zone)
        fear = foe.conditions.get("frightened")
        if fear and (source := world.creature(fear.source)):
            gap = distance(world, foe, source)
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
        possible: dict[Deed | Maneuver, bool] = {
            "attack": strikes and bool(self.provocation.dice or blow.dice),
            "strain": strikes and blow.feeble,
            "advance": self.gap > 0 and self.moves > 0 and "frightened" not in foe.conditions,
            # With stealth 1, the turn in which it hides would be its only hidden one.
            "hide": foe.size != "huge" and not watched and stealth_of(foe) > 1,
            "retrieve": "disarmed" in foe.conditions,
        }
        possible |= dict.fromkeys(MANEUVERS, not self.gap).items()
        done = set(self.deeds) - {"advance", "nothing"}
        return [deed for deed in DEEDS if possible.get(deed, True) and deed not in done]

    def _choose_deed(self) -> None:
        among = self._open_deeds()
        liked = ["attack", "retrieve"] if self.in_reach else ["advance"]
        proposed = next((deed for deed in liked if deed in among), "defend")
        name, label = f"action-{len(self.deeds) + 1}", "Then" if self.deeds else "Action"
        deed = self._choose(one_of(name, label, _options(among), proposed, rule="enemy.actions"))
        if deed == "advance":
            self.ends_in = step_towards(self.world, self.ends_in, self.target.zone)
        self.deeds.append(deed)

    def _choose_purchase(self) -> Deed | Maneuver:
        usable = self.blow(self.provocation.dice).usable
        if "attack" not in self.deeds or min(usable, self.provocation.dice) < 2:
            return "nothing"
        among = _options(deed for deed in self._open_deeds() if deed != "advance")
        label = "Buy an action, for a die and 1 HP"
        field = one_of("bought", label, among, "nothing", rule="enemy.buy-actions", rare=True)
        bought: Deed | Maneuver = self._choose(field)
        if bought != "nothing":
            cap = Modifier(Stat.MOST_DICE, usable - 1, "one die bought an action", field.rule)
            self.given += (cap,)
        return bought

    def _choose_powers(self) -> list[FoePower]:
        chosen = []
        for place, power in enumerate(self.foe.powers):
            label, lands = f"Power: {power.text or power.inflicts}", self.in_reach or power.everyone
            woken = self.actions and power.low <= self.provocation.main <= power.high
            if woken and self._choose(flag(f"power-{place}", label, lands, rule="enemy.powers")):
                chosen.append(power)
        return chosen

    def _choose_to_interrupt(self) -> bool:
        main, target = self.provocation.main, self.target
        if target.sustains == "nothing" or not (main in (1, 2) and self.actions and self.in_reach):
            return False
        label = f"Break {target.name}'s {target.sustains}" + " (costs it 1 HP)" * (main == 2)
        return bool(self._choose(flag("interrupt", label, True, rule="combat.sustained")))


def _options(deeds: Iterable[Deed | Maneuver]) -> list[Option]:
    return [Option(deed, DEEDS[deed]) for deed in deeds]
