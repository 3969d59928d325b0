"""Arcane bows, crossbows and firearms."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict, replace

from oddtable.engine.effects import Effect, Modifier
from oddtable.engine.explanation import Line, count, n_dice, why
from oddtable.engine.fields import Field, Option, flag, number, one_of
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.afflictions import averted
from oddtable.games.haunted_matter.arcana.abilities import Ability, wielded
from oddtable.games.haunted_matter.arcana.hitting import (
    inflicts_on_a_five,
    on_a_wound,
    say_why,
    struck,
    wreck_armor,
)
from oddtable.games.haunted_matter.attack import DELIVERING, wound
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Rolled
from oddtable.games.haunted_matter.crossing import cross, open_steps
from oddtable.games.haunted_matter.damage import Blow, Strike, plan_strike
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import foe_falls
from oddtable.games.haunted_matter.maneuvers import perform, push
from oddtable.games.haunted_matter.moments import ATTACKED, DEALING, OFFERS, POOL, SHARING, effect
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.sharing import SPREADING
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.weapons import out_of_reach
from oddtable.games.haunted_matter.world import Condition, Creature, Foe, Lasting
from oddtable.games.haunted_matter.zones import beyond, distance, face_to_face

FINISHES_BELOW = 4  # HP
Seconds = Callable[[Attempt, Creature], list[Foe]]

inflicts_on_a_five("precision-crossbow", "slowed")


def _offer_a_second_target(weapon: Effect, label: str, among: Seconds) -> None:
    @weapon.on(OFFERS)
    def offer(attempt: Attempt) -> Iterator[Field]:
        foes = among(attempt, attempt.target) if attempt.target else []
        if others := [Option(foe.id, foe.name) for foe in foes if foe is not attempt.target]:
            yield one_of("second", label, [Option("nobody", "Nobody"), *others], rule=weapon.rule)


def _second(attempt: Attempt) -> Foe | None:
    return attempt.world.foes.get(attempt.choices.get("second", ""))


def _in_range(attempt: Attempt) -> list[Foe]:
    world, weapon = attempt.world, attempt.weapon
    assert weapon
    return [
        e for e in world.enemies if not out_of_reach(world, attempt.character, weapon, e, False)
    ]


class SplitStrike(Strike, frozen=True):
    """Its last few dice are shared with someone else."""

    split: int = 0
    first_target: bool = True  # who keeps the whole dice, and the odd points

    def blow(self, dice: int) -> Blow:
        whole = Strike.blow(self, dice)
        at = max(len(whole.dice) - self.split, 0)
        halves = [(die + self.first_target) // 2 for die in whole.dice[at:]]
        kept = (*whole.dice[:at], *filter(None, halves))
        note = why(f"{n_dice(len(halves))} split, which leaves {sum(kept)}", sinew.rule)
        return replace(whole, dice=kept, lines=(*whole.lines, note))


def _plan_split(attempt: Attempt, split: int, first_target: bool) -> Strike:
    plain = plan_strike(attempt)
    return SplitStrike(**asdict(plain), split=split, first_target=first_target)


sinew = wielded("bow-of-sinew")
_offer_a_second_target(
    sinew,
    "Split single dice with (1 fatigue each, after the first)",
    lambda attempt, target: [foe for foe in attempt.world.enemies if foe.zone == target.zone],
)


@sinew.on(DELIVERING)
def _split_dice(test: Test) -> Iterator[bool]:
    play, target, second = test.play, test.attempt.target, _second(test.attempt)
    if not (target and second and test.successes):
        return
    split = 1
    if test.successes > 1:
        field = number("dice", "Dice to split", 1, test.successes, 1, hint="The first is free")
        title = f"How many dice are split with {second.name}?"
        split = play.ask(Ask("sinew", test.character, title, (field,), sinew.rule))["dice"]
    wound(test, target, test.successes, partial(_plan_split, split=split, first_target=True))
    wound(test, second, split, partial(_plan_split, split=split, first_target=False))
    tire(play, test.character, split - 1, "for splitting so many", sinew.rule)
    yield True


def _behind(attempt: Attempt, target: Creature) -> list[Foe]:
    zones = (target.zone, beyond(attempt.world, attempt.actor.acts_from, target.zone))
    return [foe for foe in _in_range(attempt) if foe.zone in zones]


force = wielded("force-crossbow")
_offer_a_second_target(force, "The bolt goes through into", _behind)
force.on(SHARING)(lambda rolled: filter(None, [_second(rolled.attempt)]))


@force.on(SPREADING)
def _through_both(rolled: Rolled) -> Iterator[Line]:
    if _second(rolled.attempt):
        yield Line("The bolt must hit both foes.", (force.rule,))


@on_a_wound("force-crossbow")
def _drive_back(rolled: Rolled, victim: Creature) -> None:
    play, character, main = rolled.play, rolled.character, rolled.result.main
    if (second := _second(rolled.attempt)) and rolled.successes > 1 and victim is not second:
        return
    play.why(f"The bolt would drive {victim.name} back", force.rule)
    # Against the powerful a 4 does as well as a 5 here, and costs nothing.
    if averted(Affliction(play, victim, "pushed", character, True, 5 if main == 4 else main)):
        return
    if not distance(rolled.world, character, victim):
        push(play, character, victim, farthest=1)
    elif (away := beyond(rolled.world, character.acts_from, victim.zone)) in open_steps(
        play, victim, "push"
    ):
        play.tell(f"{victim.name} is thrown into {rolled.world.zones[away].name}.", force.rule)
        cross(play, victim, away, "push")
        victim.conditions["pushed"] = Condition()


musket = wielded("musket").gives(DEALING, Stat.TOTAL, 1, "an arcane musket, which leaves no mark")


@on_a_wound("musket", 4)
def _fell(rolled: Rolled, victim: Creature) -> None:
    say_why(rolled, musket)
    perform(rolled.play, rolled.character, victim, "knock-down", 4)


@musket.on(ATTACKED)
def _shatter(rolled: Rolled) -> None:
    if (foe := struck(rolled)) and rolled.result.main == 5:
        wreck_armor(rolled.play, foe, 1, musket.rule)


finisher, kills = wielded("finisher"), effect("arcana.finisher/kills")


@finisher.on(ATTACKED)
def _finish_off(rolled: Rolled) -> None:
    play, character, foe = rolled.play, rolled.character, struck(rolled)
    if not (foe and foe.standing and foe.hp < FINISHES_BELOW):
        return
    play.tell(f"{character.name} finishes {foe.name} off.", finisher.rule)
    foe.hp = 0
    foe_falls(play, foe, outright=True)
    tally = lasting.under(character, kills.id)
    bonus = 1 + (tally.amount if tally else 0)
    lasting.begin(character, Lasting(kills.id, f"+{bonus} damage", amount=bonus))
    play.tell(f"{character.name} deals +{bonus} until the scene ends.", finisher.rule)


@kills.on(DEALING)
def _emboldened(attempt: Attempt) -> Iterator[Modifier]:
    if tally := lasting.under(attempt.actor, kills.id):
        yield kills.modifier(Stat.TOTAL, tally.amount, f"{count(tally.amount, 'foe')} finished off")


piercer = wielded("piercer").gives(DEALING, Stat.PIERCING, 1, "the first bolt is never blocked")


def _close_by(attempt: Attempt) -> list[Foe]:
    world = attempt.world
    return [foe for foe in world.enemies if distance(world, attempt.actor, foe) <= 1]


@piercer.on(OFFERS)
def _offer_a_volley(attempt: Attempt) -> Iterator[Field]:
    if attempt.target and any(foe is not attempt.target for foe in _close_by(attempt)):
        yield flag("volley", "Share the successes among the foes nearby", rule=piercer.rule)


@piercer.on(SHARING)
def _volley(rolled: Rolled) -> list[Foe]:
    return _close_by(rolled.attempt) if rolled.attempt.chose("volley") else []


def _point_blank(attempt: Attempt) -> bool:
    return bool(attempt.target and face_to_face(attempt.world, attempt.actor, attempt.target))


seasons = wielded("bow-of-six-seasons")
seasons.gives(POOL, Stat.DICE, 1, "this bow is as good up close", _point_blank)
charged = Ability("bow-of-six-seasons", "Charge the arrow", fatigue=2)
charged.on_the_card(
    "an element rides the arrow", lambda a: a.weapon and a.weapon.kind == seasons.rule
)


@seasons.on(ATTACKED)
def _tell_of_the_element(rolled: Rolled) -> None:
    if charged.chosen(rolled.attempt):
        text = f"{rolled.character.name}, what does the arrow's element do? It sets no condition."
        rolled.play.tell(text, seasons.rule)
