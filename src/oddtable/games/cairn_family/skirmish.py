"""What the family's forecasts share: who comes to the fight, and what a weapon is worth."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from copy import deepcopy
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

from oddtable.dice.odds import odds
from oddtable.engine.autoplay import Autoplay
from oddtable.engine.explanation import listed
from oddtable.engine.fighting import Skirmish
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.kit import Kit
from oddtable.games.cairn_family.records import Creature, Item, World
from oddtable.games.cairn_family.roster import enter

W = TypeVar("W", bound=World[Any, Any])
C = TypeVar("C", bound=Creature[Any])
T = TypeVar("T", bound=Item)


class FamilySkirmish(Skirmish[W, C]):
    kit: ClassVar[Kit]

    @classmethod
    @abstractmethod
    def heal(cls, foe: C) -> None:
        """Make a copy of a foe as it was before any fight."""

    @classmethod
    def set_up(cls, play: Autoplay[W], scene: str) -> None:
        world = play.state
        ambush = not cls.foes(world)
        for foe in [each for each in world.foes.values() if each.hidden]:
            if ambush:
                play.do(cls.kit.actions["foe.reveal"].function, foe)
            else:
                cls.dismiss(play, foe)
        # Each fight decodes the state afresh, so the less of it the better.
        world.clocks = {}
        for store in world.stores.values():
            store.items = {}

    @classmethod
    def reinforce(cls, play: Autoplay[W], foe: C) -> None:
        model = deepcopy(foe)
        model.name, model.dies_at = kind_name(foe), None
        cls.heal(model)
        # Ids come from chance, and these foes may have had theirs from the very same seed.
        play.chance.seed(" ".join(play.state.foes))
        enter(play, cls.kit, model)

    @classmethod
    def dismiss(cls, play: Autoplay[W], foe: C) -> None:
        del play.state.foes[foe.id]
        cls.kit.depart(play, foe)


@lru_cache(maxsize=1024)
def mean_damage(damage: str, armor: int = 0) -> float:
    """What these dice get past that much armor, on average."""
    return float(sum(p * max(rolled - armor, 0) for rolled, p in odds(read_damage(damage).read)))


def best_weapon(weapons: Iterable[T], enemies: int = 1) -> T | None:
    """The one that does the most harm, where a blast catches all the enemies."""
    return max(
        weapons,
        key=lambda each: mean_damage(each.damage) * (enemies if each.blast else 1),
        default=None,
    )


def unused_lines(left: Iterable[tuple[Creature[Any], list[str]]]) -> list[str]:
    """A line for each fighter with something left unused. Foes of one kind share theirs."""
    lines = (
        f"{kind_name(fighter) if fighter.is_foe else fighter.name}: {listed(names)}"
        for fighter, names in left
        if names
    )
    return list(dict.fromkeys(lines))


def kind_name(foe: Creature[Any]) -> str:
    return re.sub(r" \d+$", "", foe.name)
