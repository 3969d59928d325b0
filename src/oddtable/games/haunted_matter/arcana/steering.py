"""Acting through another creature, for a number of actions.

The hold is a `Lasting` on whoever steers. Its detail is the foe's id, if a foe is what they hold,
and its amount the actions that are left.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count, why
from oddtable.engine.fields import Option
from oddtable.engine.questions import Chances, spread
from oddtable.games.haunted_matter.attack import wound
from oddtable.games.haunted_matter.contexts import Attempt, Looking, Reacting, Subject
from oddtable.games.haunted_matter.crossing import open_steps, walk
from oddtable.games.haunted_matter.damage import Strike
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    FOE_LIMITS,
    TAGS,
    TAKING,
    TIDYING,
    always,
    gather,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Lasting, Playing, World
from oddtable.games.haunted_matter.zones import distance, steps_between


@dataclass(frozen=True)
class Reins:
    """One way of steering a creature."""

    rule: str
    name: str  # for its tag
    damage: int
    leash: int | None = None  # in zones
    outlasts_its_actions: bool = False

    def __post_init__(self) -> None:
        steered = always(f"{self.rule}/steered", Foe, needs=Need.ARCANA)
        steered.on(FOE_LIMITS)(self._no_will_of_its_own)
        steered.on(TAGS)(self._tag)
        needing(Need.ARCANA, self.id).on(TIDYING)(self._drop_what_is_gone)

    @property
    def id(self) -> str:
        return f"{self.rule}/reins"

    def take(self, character: Character, foe: Foe | None, actions: int) -> None:
        hold = Lasting(self.id, self._label(actions), detail=foe.id if foe else "", amount=actions)
        begin(character, hold)

    def held(self, world: World, character: Creature) -> Foe | None:
        hold = under(character, self.id)
        return world.foes.get(hold.detail) if hold else None

    def actions_left(self, character: Character) -> int:
        hold = under(character, self.id)
        return hold.amount if hold else 0

    def holder_of(self, world: World, foe: Creature | None) -> Character | None:
        everyone = world.characters.values()
        return next((each for each in everyone if foe and self.held(world, each) is foe), None)

    def let_go(self, play: Playing, character: Creature, text: str) -> None:
        if hold := under(character, self.id):
            play.tell(text, self.rule)
            end(play, character, hold, quietly=True)

    def orders(self, play: Playing, character: Character) -> list[Option]:
        """Whom the held foe can strike, where it can go, and anything else."""
        world, among = play.state, []
        if foe := self.held(world, character):
            near = (e for e in world.enemies if e is not foe and not distance(world, foe, e))
            among += [Option(each.id, f"Attack {each.name}") for each in near]
            for id in open_steps(play, foe) if foe.zone else ():
                if self.leash is None or steps_between(world, character.zone, id) <= self.leash:
                    among.append(Option(id, f"Go to {world.zones[id].name}"))
        return [*among, Option("other", "Something else")]

    def steer(self, play: Playing, character: Character, order: str, trait: str) -> Test | None:
        """Carry out one of the `orders`, and count it."""
        world, test = play.state, None
        foe = self.held(world, character)
        if foe and order in world.foes:
            test = self._attack(play, character, foe, world.foes[order], trait)
        else:
            through = foe.name if foe else "the animal"
            play.tell(f"{character.name} acts through {through}.", self.rule)
        if foe and order in world.zones:
            walk(play, foe, order)
        if hold := under(character, self.id):
            hold.amount -= 1
            hold.name = self._label(hold.amount)
            if hold.amount < 1 and not self.outlasts_its_actions:
                self.let_go(play, character, f"That was the last action: {character.name} lets go.")
        return test

    def _attack(
        self, play: Playing, character: Character, foe: Foe, victim: Foe, trait: str
    ) -> Test:
        """The roll is the character's, but nothing of theirs adds to the damage."""

        def plan(attempt: Attempt) -> Strike:
            source = why(f"{self.damage} a die for {foe.name}", self.rule)
            return Strike(self.damage, source, modifiers=tuple(gather(TAKING, victim, attempt)))

        def chances(_: Attempt, results: Odds[Result]) -> Iterator[Chances]:
            dealt = results.map(lambda result: self.damage * result.successes)
            yield spread("Damage dealt", dealt, "before its armor")

        title = f"{character.name} has {foe.name} attack {victim.name}"
        attempt = Attempt(play.state, character, trait, is_action=bool(play.state.fight))
        test = make_test(play, attempt, title, self.rule, more_odds=chances)
        if test.successes:
            wound(test, victim, test.successes, plan)
        return test

    def _label(self, actions: int) -> str:
        return f"{self.name}: {count(actions, 'action') if actions else 'held still'}"

    def _no_will_of_its_own(self, turn: Reacting) -> Iterator[Modifier]:
        if holder := self.holder_of(turn.world, turn.foe):
            yield Modifier(Stat.NO_ACTION, 1, f"{holder.name} steers it: no action", self.rule)
            yield Modifier(Stat.NO_MOVE, 1, f"{holder.name} steers it: no move", self.rule)

    def _tag(self, now: Subject) -> Iterator[Tag]:
        if holder := self.holder_of(now.world, now.creature):
            yield Tag("", f"Steered by {holder.name}", self.rule)

    def _drop_what_is_gone(self, now: Looking) -> None:
        for character in now.world.characters.values():
            if hold := under(character, self.id):
                foe = self.held(now.world, character)
                if not character.standing or (hold.detail and not (foe and foe.standing)):
                    character.lasting.remove(hold)
