"""What arcane weapons share: whom an attack has reached, and what it does to them."""

from collections.abc import Callable

from oddtable.engine.effects import Effect
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.arcana.abilities import wielded
from oddtable.games.haunted_matter.contexts import Rolled
from oddtable.games.haunted_matter.moments import ATTACKED
from oddtable.games.haunted_matter.words import ConditionName
from oddtable.games.haunted_matter.world import Creature, Foe, Playing

Consequence = Callable[[Rolled, Creature], None]


def struck(rolled: Rolled) -> Foe | None:
    """The target of an attack that has succeeded, whatever its armor then stopped."""
    target = rolled.attempt.target
    return target if isinstance(target, Foe) and not rolled.result.failed else None


def on_a_wound(slug: str, *mains: int) -> Callable[[Consequence], Consequence]:
    """For each foe that a die got through to, on one of these main dice or else on any."""

    def attach(consequence: Consequence) -> Consequence:
        @wielded(slug).on(ATTACKED)
        def follow(rolled: Rolled) -> None:
            if not mains or rolled.result.main in mains:
                for victim in list(rolled.wounded):
                    consequence(rolled, victim)

        return consequence

    return attach


def inflicts_on_a_five(slug: str, condition: ConditionName) -> None:
    @on_a_wound(slug, 5)
    def _inflict(rolled: Rolled, victim: Creature) -> None:
        say_why(rolled, wielded(slug))
        inflict(rolled.play, victim, condition, rolled.character, 5)


def say_why(rolled: Rolled, source: Effect) -> None:
    weapon = rolled.attempt.weapon
    assert weapon
    rolled.play.why(f"A main die of {rolled.result.main} with {weapon.name}", source.rule)


def wreck_armor(play: Playing, foe: Foe, points: int, rule: str) -> None:
    if lost := min(points, foe.armor):
        foe.armor -= lost
        play.tell(f"{foe.name} loses {count(lost, 'point')} of armor for good.", rule)
