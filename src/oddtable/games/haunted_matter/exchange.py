"""One roll sets the damage both dealt and taken. This is that exchange, with nobody to ask."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import msgpack
from msgspec.structs import replace

from oddtable.dice.face_down import FACE_DOWN, Peeked
from oddtable.dice.odds import Odds
from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.effects import Modifier, having
from oddtable.engine.questions import Chances, spread
from oddtable.engine.rehearsal import Rehearsal
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.contexts import Attempt, Reacting, Rolled
from oddtable.games.haunted_matter.damage import (
    Landing,
    Strike,
    aimed_at,
    plan_riposte,
    plan_strike,
)
from oddtable.games.haunted_matter.harm import lose_hp
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_START,
    HURT,
    gather,
    heeds,
)
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Creature, Foe, Item, Scene, World
from oddtable.games.haunted_matter.zones import distance, place

OUTLIVES_ANYTHING = 999
_STAGE = msgpack.Decoder(tuple[World, Item | None])
_UNSEEN = Result(FACE_DOWN, FACE_DOWN, FACE_DOWN, FACE_DOWN, FACE_DOWN, FACE_DOWN)


class Side:
    """An attack, and the armor that its target spends wherever it stops the most."""

    def __init__(self, strike: Strike, armor: int) -> None:
        self.strike, self.armor = strike, armor
        self._amounts: dict[int | None, int] = {None: 0}  # many results have as many dice

    def deals(self, dice: int | None) -> int:
        if dice is not None and dice not in self._amounts:
            self._amounts[dice] = self.lands(dice).amount
        return self._amounts[dice]

    def lands(self, dice: int) -> Landing:
        return self.strike.blow(dice).against(self.armor)


def outgoing(attempt: Attempt) -> Side:
    assert attempt.target
    return Side(plan_strike(attempt), usable_armor(attempt.world, attempt.target, attempt.deals))


class Exchange:
    """An attack on a foe that outlives it, and strikes back at the attacker whenever it may."""

    def __init__(self, attempt: Attempt, *, buys: bool = True, made_up: bool = False) -> None:
        """A state that was `made_up` for this alone needs no copy for its first rehearsal."""
        self.dealing = outgoing(attempt)
        self._attempt = attempt
        self._buys = buys
        self._stage = _staged(attempt)
        self._unused = (attempt.world, attempt.weapon) if made_up else None
        self._ripostes: dict[tuple[int, bool, bool, bool], Side] = {}

    def dealt(self, result: Result) -> int:
        return self.dealing.deals(dice_dealt(result))

    def taken(self, result: Result) -> int:
        return 0 if result.full else self.taking(result).deals(result.failures)

    def taking(self, result: Result) -> Side:
        return self._whatever_falls or self._after(result)

    @cached_property
    def _whatever_falls(self) -> Side | None:
        """The one riposte, where no effect in play looks at the roll or feels the blow."""
        world, foe = self._attempt.world, self._attempt.target
        assert foe
        if heeds(HURT, world, foe):
            return None
        try:
            side = self._rehearse(_UNSEEN, hurt=False, wounded=None)
            hash(side.strike)  # which peeks at a die that was only handed on
        except Peeked:
            return None
        return side

    def _after(self, result: Result) -> Side:
        landing = self.dealing.lands(result.successes)
        hurt, wounded = landing.amount > 0, landing.dice_through > 0
        key = (result.main, result.failed, hurt, wounded)
        if key not in self._ripostes:
            # A bare result may have no main die. If a rule needs one, this raises `Peeked`.
            result = replace(result, main=result.main or FACE_DOWN)
            self._ripostes[key] = self._rehearse(result, hurt, wounded)
        return self._ripostes[key]

    def _rehearse(self, result: Result, hurt: bool, wounded: bool | None) -> Side:
        """The blow may slow the foe or reveal the attacker, so play it through on a copy.

        `wounded` is None while the roll is face down.
        """
        real = self._attempt
        assert real.target
        world, weapon = self._unused or _STAGE.decode(self._stage)
        self._unused = None
        world.narrowed = real.world.narrowed
        character, foe = world.characters[real.actor.id], world.foes[real.target.id]
        play, foe.hp = Rehearsal(world, declines=not self._buys), OUTLIVES_ANYTHING
        attempt = replace(real, world=world, actor=character, target=foe, weapon=weapon)
        if hurt:
            lose_hp(play, foe, 1)
        victims: list[Creature] = FACE_DOWN if wounded is None else [foe] * wounded
        gather(ATTACKED, character, Rolled(play, attempt, result, victims), weapon)
        turn = Reacting(play, foe, result.main)
        turn.choices = {field.name: field.value for field in gather(FOE_OFFERS, foe, turn)}
        limits = gather(FOE_LIMITS, foe, turn)
        gather(FOE_TURN_START, foe, turn)
        if distance(world, foe, character) > foe.range:
            place(foe, character.zone)
        given = having(limits, Stat.DICE)
        for each in having(limits, Stat.NO_ACTION):
            given.append(Modifier(Stat.MOST_DICE, 0, each.label, each.rule))
        strike = plan_riposte(world, foe, character, *given)
        return Side(strike, usable_armor(world, character, foe.deals))


def _staged(attempt: Attempt) -> bytes:
    """What each rehearsal starts from. Either side may be one made up for the occasion."""
    world, character, foe = attempt.world, attempt.actor, attempt.target
    assert foe
    characters, foes = world.characters | {character.id: character}, world.foes | {foe.id: foe}
    return msgpack.encode((replace(world, characters=characters, foes=foes), attempt.weapon))


def dice_dealt(result: Result) -> int | None:
    return None if result.failed else result.successes


def dice_taken(result: Result) -> int | None:
    return None if result.full else result.failures


def as_players_see(foe: Foe) -> Foe:
    """A foe with only what is plain to see, unless the GM has shown its numbers."""
    if foe.known:
        return foe
    return Foe(
        id=foe.id,
        name=foe.name,
        tier=foe.tier,
        size=foe.size,
        group=foe.group,
        zone=foe.zone,
        conditions=foe.conditions,
        sustains=foe.sustains,
        lasting=foe.lasting,
        footing=foe.footing,
        scene=Scene(stances=foe.scene.stances),
    )


def damage_chances(title: str, attempt: Attempt, dice: Odds[int | None]) -> Iterator[Chances]:
    foe = attempt.target
    assert isinstance(foe, Foe)
    if not foe.known:
        guess = outgoing(aimed_at(attempt, as_players_see(foe)))
        yield spread(title, dice.map(guess.deals), "before its armor", PLAYERS)
    to = ALL if foe.known else GM
    yield spread(title, dice.map(outgoing(attempt).deals), "after its armor", to)


def exchange_chances(attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    foe = attempt.target
    assert isinstance(foe, Foe)
    yield from damage_chances("Damage dealt", attempt, results.map(dice_dealt))
    exchange, to = Exchange(attempt), ALL if foe.known else GM
    assumes = f"if {foe.name} lives, and attacks {attempt.actor.name}, who spends armor"
    yield spread("Damage taken", results.map(exchange.taken), assumes, to)
