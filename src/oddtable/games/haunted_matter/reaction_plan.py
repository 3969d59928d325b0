"""A foe's turn, proposed whole: who it goes for, where it stands and what it does."""

from typing import Any

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier, having, total
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Field, Option, Values, flag, one_of
from oddtable.engine.questions import Preview
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.damage import Blow, plan_riposte
from oddtable.games.haunted_matter.enemy_actions import (
    DEEDS,
    Deed,
    step_towards,
)
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.moments import (
    FOE_LIMITS,
    FOE_OFFERS,
    GUARDING,
    Aiming,
    Reacting,
    Stat,
    first,
    gather,
)
from oddtable.games.haunted_matter.words import ONGOING, UNSEEN, Maneuver
from oddtable.games.haunted_matter.world import Character, Foe, Playing, Provocation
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
        self.turn = Reacting(play, foe, provocation.main or _stand_in(play, foe), {})
        for field in gather(FOE_OFFERS, foe, self.turn):
            self.turn.choices[field.name] = self._choose(field)
        self.limits = gather(FOE_LIMITS, foe, self.turn)
        self.given = (*provocation.limits, *having(self.limits, Stat.DICE))
        self.moves = 0 if having(self.limits, Stat.NO_MOVE) else 1 + total(self.limits, Stat.MOVES)
        self.actions = 0 if having(self.limits, Stat.NO_ACTION) else provocation.actions
        self.target = self._choose_target(roller)
        self.zone = self._choose_zone()
        self.in_reach = steps_between(self.world, self.zone, self.target.zone) <= foe.range
        self.guard = self._find_guard()
        self.deeds = self._choose_deeds()
        self.bought = self._choose_purchase()
        self.powers = [
            power
            for place, power in enumerate(foe.powers)
            if self.actions
            and power.low <= provocation.main <= power.high
            and self._choose(
                flag(
                    f"power-{place}",
                    f"Power: {power.text or power.inflicts}",
                    self.in_reach or power.everyone,
                    rule="enemy.powers",
                )
            )
        ]
        sustaining = self.target.sustains != "nothing" and provocation.main in (1, 2)
        label = f"Break {self.target.name}'s {self.target.sustains}"
        label += " (costs it 1 HP)" if provocation.main == 2 else ""
        self.interrupts = bool(
            sustaining
            and self.actions
            and self.in_reach
            and self._choose(flag("interrupt", label, True, rule="combat.sustained"))
        )

    @property
    def dice(self) -> int:
        return self.provocation.dice - (self.bought != "nothing")

    def blow(self, dice: int) -> Blow:
        """As it would fall from where the foe will stand."""
        victim, softer = self.guard or (self.target, None)
        stood, self.foe.zone = self.foe.zone, self.zone
        strike = plan_riposte(self.world, self.foe, victim, *self.given, *filter(None, [softer]))
        self.foe.zone = stood
        return strike.blow(dice)

    def preview(self) -> Preview:
        lines = [*self.notes, *(why(each.label, each.rule) for each in self.limits)]
        if "attack" in self.deeds:
            victim, blow = self.guard[0] if self.guard else self.target, self.blow(self.dice)
            taken = blow.against(usable_armor(victim, blow.deals)).amount
            text = f"{victim.name} would take {taken} after armor, and has {victim.hp} HP."
            lines = [Line(text), *lines, *blow.lines]
        return Preview(tuple(lines))

    def _choose(self, field: Field) -> Any:
        if field.kind != "one" or len(field.options) > 1:
            self.fields.append(field)
        chosen = self._leaning.get(field.name, field.value)
        fits = field.kind != "one" or any(option.id == chosen for option in field.options)
        return chosen if fits else field.value

    def _choose_target(self, roller: Character) -> Character:
        world, foe = self.world, self.foe
        living = [each for each in world.characters.values() if each.state != "dead"] or [roller]
        among = world.party or living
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

    def _find_guard(self) -> tuple[Character, Modifier] | None:
        for guard in self.world.party:
            aiming = Aiming(self.world, self.foe, self.zone, self.target, guard)
            if guard is not self.target and (softer := first(GUARDING, guard, aiming)):
                return guard, softer
        return None

    def _choose_deeds(self) -> list[Deed | Maneuver]:
        blow, gap = (
            self.blow(self.provocation.dice),
            steps_between(self.world, self.zone, self.target.zone),
        )
        possible: dict[Deed | Maneuver, bool] = {
            "attack": self.in_reach and bool(self.provocation.dice or blow.dice),
            "strain": self.in_reach and blow.feeble,
            "advance": gap > 0 and self.moves > 0 and "frightened" not in self.foe.conditions,
            "hide": self.foe.size != "huge" and (gap > 0 or not self.zone),
            "retrieve": "disarmed" in self.foe.conditions,
        }
        possible |= dict.fromkeys(MANEUVERS, not gap).items()
        deeds: list[Deed | Maneuver] = []
        for place in range(self.actions):
            # Each failure die is used once, so there is one attack at most.
            among = [
                Option(deed, label)
                for deed, label in DEEDS.items()
                if possible.get(deed, True) and deed not in set(deeds) - {"advance", "nothing"}
            ]
            wanted = "retrieve" if deeds else "" if self.in_reach else "advance"
            label = "Then" if place else "Action"
            field = one_of(f"action-{place + 1}", label, among, wanted, rule="enemy.actions")
            deeds.append(self._choose(field))
        return deeds

    def _choose_purchase(self) -> Deed | Maneuver:
        usable = len(self.blow(self.provocation.dice).dice)
        if "attack" not in self.deeds or min(usable, self.provocation.dice) < 2:
            return "nothing"
        deeds: list[Deed | Maneuver] = ["nothing", "defend", *MANEUVERS]
        among = [Option(deed, DEEDS[deed]) for deed in deeds]
        label = "Buy an action, for a die and 1 HP"
        field = one_of("bought", label, among, rule="enemy.buy-actions", rare=True)
        bought: Deed | Maneuver = self._choose(field)
        if bought != "nothing":
            cap = Modifier(Stat.MOST_DICE, usable - 1, "one die bought an action", field.rule)
            self.given += (cap,)
        return bought


def _stand_in(play: Playing, foe: Foe) -> int:
    if not any(name in foe.conditions for name in NEEDS_MAIN_DIE):
        return 0
    return play.die(f"stand-in/{foe.id}", None, f"A main die for {foe.name}'s condition")
