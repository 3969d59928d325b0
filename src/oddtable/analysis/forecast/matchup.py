"""Who fights whom, frozen so that each fight starts from a fresh copy, in any process."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.autoplay import Autoplay, Memory, Stalled
from oddtable.engine.fighting import TACTICS, AnySkirmish, Fighter, Orders
from oddtable.errors import BadInput, NotNow, unknown
from oddtable.games import game_named

MOST_FIGHTERS = 60  # on a side
MOST_ROUNDS = 200
_NUMBERED = re.compile(r" \d+$")


class Matchup(Struct, frozen=True):
    game: str
    state: bytes
    orders: Orders

    @property
    def rules(self) -> type[AnySkirmish]:
        return skirmish_of(self.game)

    def world(self) -> Any:
        return msgspec.msgpack.decode(self.state, type=game_named(self.game).state)

    def kinds(self) -> Mapping[str, int]:
        """How many there are of each kind of foe."""
        return Counter(map(kind_of, self.rules.foes(self.world())))

    def having(self, kind: str, count: int) -> "Matchup":
        """The same fight, with this many of one kind of foe."""
        play = Autoplay(self.world(), Random(0), heard=False)
        alike = [foe for foe in self.rules.foes(play.state) if kind_of(foe) == kind]
        if not alike:
            raise unknown("foe called", kind, self.kinds())
        for foe in alike[count:]:
            self.rules.dismiss(play, foe)
        for _ in range(count - len(alike)):
            self.rules.reinforce(play, alike[0])
        return replace(self, state=msgspec.msgpack.encode(play.state))

    def fight(self, seed: int, number: int, memory: Memory, *, heard: bool = False) -> AnySkirmish:
        """Each fight has a seed of its own, so no result depends on where or when it is played."""
        play = Autoplay(self.world(), Random(seed << 32 | number), memory, heard=heard)
        skirmish = self.rules(play, self.orders)
        with suppress(Stalled):
            skirmish.run()
        play.habits.clear()  # they point back at the skirmish, which would wait for the collector
        return skirmish


def skirmish_of(game: str) -> type[AnySkirmish]:
    return game_named(game).skirmish


def kind_of(foe: Fighter) -> str:
    return _NUMBERED.sub("", foe.name)


def orders_for(
    game: str,
    party: str = "",
    foes: str = "",
    *,
    first: Literal["party", "foes", ""] = "",
    morale: bool = True,
    most_rounds: int = 50,
) -> Orders:
    """Checked, and with the game's usual tactics where none is named."""
    rules = skirmish_of(game)
    party, foes = party or rules.usual[0], foes or rules.usual[1]
    if party not in TACTICS:
        raise unknown("tactic for the party called", party, TACTICS)
    if foes not in rules.foe_tactics:
        raise unknown("tactic for this game's foes called", foes, rules.foe_tactics)
    if not 1 <= most_rounds <= MOST_ROUNDS:
        raise BadInput(f"The round limit must be from 1 to {MOST_ROUNDS}.")
    return Orders(party=party, foes=foes, first=first, morale=morale, most_rounds=most_rounds)


def match(game: str, world: Any, orders: Orders, scene: str = "") -> Matchup:
    """From a game's state, which it changes: pass a copy."""
    rules = skirmish_of(game)
    if scene and scene not in rules.scenes(world):
        raise unknown("prepared fight", scene, rules.scenes(world))
    rules.set_up(Autoplay(world, Random(0), heard=False), scene)
    for side, fighters in (("party", rules.party(world)), ("foes", rules.foes(world))):
        if not fighters:
            raise NotNow(f"There is no fight to forecast: none of the {side} can fight.")
        if len(fighters) > MOST_FIGHTERS:
            raise BadInput(f"A forecast takes {MOST_FIGHTERS} of the {side} at most.")
    return Matchup(game, msgspec.msgpack.encode(world), orders)
