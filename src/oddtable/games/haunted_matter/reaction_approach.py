"""The first half of a foe's plan: what it is free to do, whom it goes for and where it stands."""

from itertools import chain
from typing import Any

from oddtable.engine.audience import GM
from oddtable.engine.effects import having, total
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Field, Option, Values, one_of
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.battlefield.heights import CLIMB, SOAR
from oddtable.games.haunted_matter.battlefield.reach import closing_in
from oddtable.games.haunted_matter.contexts import Reacting
from oddtable.games.haunted_matter.enemies.targeting import Hunt
from oddtable.games.haunted_matter.enemy_actions import prey
from oddtable.games.haunted_matter.moments import (
    FOE_LIMITS,
    FOE_OFFERS,
    INTENDING,
    announce,
    gather,
)
from oddtable.games.haunted_matter.records.zones import Layer
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import ONGOING
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Playing,
    Provocation,
)
from oddtable.games.haunted_matter.zones import (
    steps_between,
    zone_options,
)

NEEDS_MAIN_DIE = (*ONGOING, "grappled", "entangled", "charmed")


class Approach:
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
        self.turn.actions = provocation.actions
        for field in gather(FOE_OFFERS, foe, self.turn):
            self.turn.choices[field.name] = self._choose(field)
        self.limits = gather(FOE_LIMITS, foe, self.turn)
        self.given, self.pinned = provocation.limits, False
        self.moves, self.actions = 1, provocation.actions
        self.roused = self.actions > 0  # its powers can wake, even if its actions are spoken for
        if self.limits:
            self._heed_limits()
        self._intents = announce(INTENDING, self.turn)
        self._hunt = Hunt(play, foe, self._intents)
        stood = self._suppose(foe.zone)
        self._plan(roller)
        foe.zone, foe.footing.layer = stood

    def _plan(self, roller: Character) -> None:
        # With no action, no map and no card, whom it would go for makes no difference.
        idle = not (self.roused or self.foe.zone or self._intents or self._play.heard)
        self.target: Creature = roller if idle else self._choose_target(roller)
        self.zone = self._choose_zone() if self.foe.zone else ""

    def _heed_limits(self) -> None:
        limits = self.limits
        self.given = (*self.given, *having(limits, Stat.DICE))
        self.pinned = bool(having(limits, Stat.NO_MOVE))
        self.moves = 0 if self.pinned else self.moves + total(limits, Stat.MOVES)
        self.roused = self.roused and not having(limits, Stat.NO_ACTION)
        self.actions = self.actions + total(limits, Stat.ACTIONS) if self.roused else 0
        if self.pinned:
            self._keep_its_height()

    def _suppose(self, zone: str) -> tuple[str, Layer]:
        """As if it were there already, and had made its climb. Returns where to put it back."""
        foe = self.foe
        stood = foe.zone, foe.footing.layer
        foe.zone, foe.footing.layer = zone, self.turn.choices.get(CLIMB, foe.footing.layer)
        return stood

    def _keep_its_height(self) -> None:
        """Going up or down is a move like any other."""
        self.fields = [each for each in self.fields if each.name not in (CLIMB, SOAR)]
        self.turn.choices = {k: v for k, v in self.turn.choices.items() if k not in (CLIMB, SOAR)}

    def _choose(self, field: Field) -> Any:
        if field.kind != "one" or len(field.options) > 1:
            self.fields.append(field)
        chosen = self._leaning.get(field.name, field.value)
        fits = field.kind != "one" or any(option.id == chosen for option in field.options)
        return chosen if fits else field.value

    def _in_question(self, name: str) -> bool:
        """Whether its other options matter: somebody will see them, or has picked one."""
        return self._play.heard or name in self._leaning

    def _stand_in(self, play: Playing) -> int:
        foe = self.foe
        if foe.conditions.keys().isdisjoint(NEEDS_MAIN_DIE):
            return 0
        face = play.die(f"stand-in/{foe.id}", None, f"A main die for {foe.name}'s condition")
        self.notes.append(why(f"A rolled {face} stands in for the main die", "combat.no-roll-turn"))
        return face

    def _living(self, roller: Character) -> list[Creature]:
        return [each for each in self.world.characters.values() if each.state != "dead"] or [roller]

    def _choose_target(self, roller: Character) -> Creature:
        hunt = self._hunt
        standing = prey(self.world) or self._living(roller)
        fair = hunt.fair_game(standing)
        self.notes += hunt.notes
        if not fair:
            self.actions, self.roused = 0, False
        among = hunt.nearest(fair or standing)
        proposed, reason = reaction_clock.pick_target(among, roller, self.provocation)
        if not (self._intents or self._in_question("target")):
            return proposed
        everyone = {each.id: each for each in (*self._living(roller), *standing)}
        if set_on := next((e.target for e in self._intents if e.target in everyone), ""):
            proposed, reason = everyone[set_on], "that was settled beforehand"
        if not self.roused:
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
        world, foe, roads = self.world, self.foe, self._hunt.roads
        fear = foe.conditions.get("frightened")
        settled = not (fear or self._intents or self._in_question("zone"))
        if settled and self._hunt.strikes(self.target, foe.zone):
            return foe.zone  # the nearest place to strike from, so the others need not be found
        among = [foe.zone] if self.pinned else roads.within(self.moves)
        intended = (each.zone for each in self._intents if each.zone in among)
        striking = (zone for zone in among if self._hunt.strikes(self.target, zone))
        proposed = next(chain(intended, striking), "")
        proposed = proposed or closing_in(roads, foe, self.target, among)
        if fear and (source := world.creature(fear.source)):
            gap = steps_between(world, foe.zone, source.zone)
            among = [id for id in among if steps_between(world, id, source.zone) >= gap]
            proposed = foe.zone if gap else among[-1]
        field = one_of(
            "zone", "Stands in", zone_options(world, among), proposed, rule="combat.zones"
        )
        zone = str(self._choose(field))
        if self._play.heard:
            free = roads.free_steps(roads.routes().get(zone, []))
            self.notes += [why(line.text, *line.rules) for line in free.values()]
        return zone
