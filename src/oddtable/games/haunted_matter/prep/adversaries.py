"""The types of fight that are about one foe: a boss, a quarry, or one bound to a power."""

from collections.abc import Iterator

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.afflictions import impose, lift
from oddtable.games.haunted_matter.contexts import Attempt, Passing, Reacting, Rolled, Standing
from oddtable.games.haunted_matter.enemies.traits import described
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    DEALING,
    FOE_OFFERS,
    FOE_TURN_END,
    POOL_AGAINST,
    ROLLED,
    TAKING,
    effect,
)
from oddtable.games.haunted_matter.prep.feats import ACHIEVED, BOTCHED, WITHHOLDING, Try
from oddtable.games.haunted_matter.prep.marks import foe_of, is_beaten, is_marked
from oddtable.games.haunted_matter.prep.parts import BEGUN, NAMED, NEW_ROUND, PARTS
from oddtable.games.haunted_matter.prep.perils import SAVED, Saved, devastate, save
from oddtable.games.haunted_matter.prep.referee import DECIDED, FILLED, JUDGING, Filled, Verdict
from oddtable.games.haunted_matter.prep.tallies import advance, kept
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Lasting
from oddtable.games.haunted_matter.zones import distance

boss, hunt, severing = PARTS["boss"], PARTS["hunt"], PARTS["severing-power"]
PHASES = ("swift", "frenzied", "barbed", "regenerating", "reach")  # the traits that it gains
LURE, FOR_A_ONE, FOR_A_LINK = "lure", 2, 4
weak_spot = effect(f"{boss.rule}/weak-spot")
weak_spot.gives(POOL_AGAINST, Stat.DICE, 1, "its weak spot", lambda a: a.attacks)


@boss.on(DEALING)
def _rising_fury(attempt: Attempt) -> Iterator[Modifier]:
    fight = attempt.world.fight
    if fight and fight.round > 1 and is_marked(attempt.actor, boss):
        yield boss.modifier(Stat.BASE, fight.round - 1, "the boss's rising fury")


@boss.on(ROLLED)
def _count_hits(rolled: Rolled) -> None:
    if rolled.attempt.kind in ("attack", "spell") and is_marked(rolled.attempt.target, boss):
        advance(rolled.play, boss, "phase", rolled.successes)


@boss.on(FILLED)
def _change(now: Filled) -> None:
    play, foe = now.play, foe_of(now.world, boss)
    if now.key == "charge":
        devastate(play, boss)
    elif foe:
        play.tell(f"{foe.name} enters a new phase.", boss.rule)
        end(play, foe, under(foe, weak_spot.id))
        for trait in [each for each in PHASES if each not in foe.traits][:1]:
            foe.traits.append(trait)
            play.tell(f"It gains a trait. {described(trait)}.", boss.rule, to=GM)


@boss.on(WITHHOLDING)
def _one_spot_a_phase(now: Standing) -> Iterator[str]:
    if not (foe := foe_of(now.world, boss)) or under(foe, weak_spot.id):
        yield "study"


@boss.on(ACHIEVED)
def _find_the_spot(now: Try) -> None:
    if foe := foe_of(now.world, boss):
        begin(foe, Lasting(weak_spot.id, "Weak spot"))
        now.play.tell(f"{foe.name} has a weak spot: attacks on it gain a die.", boss.rule)


@boss.on(JUDGING)
def _slain(now: Passing) -> Iterator[Verdict]:
    if is_beaten(now.world, boss):
        yield Verdict(True, "the boss is beaten", boss)


@hunt.on(BEGUN)
@hunt.on(NAMED)
@hunt.on(NEW_ROUND)
def _vanish(now: Passing) -> None:
    if (quarry := foe_of(now.world, hunt)) and "hidden" not in quarry.conditions:
        now.play.why(f"{quarry.name} slips out of sight", hunt.rule)
        impose(now.play, quarry, "hidden")


@hunt.on(BOTCHED)
@hunt.on(ACHIEVED)
def _gain_ground(now: Try) -> None:
    if now.result:
        advance(now.play, hunt, "escape", int(now.result.failed), "for a lost trail")
        if now.result.main == 1:
            advance(now.play, hunt, "escape", FOR_A_ONE, "for a main die of 1")


@hunt.on(WITHHOLDING)
def _not_yet(now: Standing) -> Iterator[str]:
    if not (foe_of(now.world, hunt) and kept(now.world, hunt, "trail").full):
        yield "pounce"


@hunt.on(ACHIEVED)
def _pounce(now: Try) -> None:
    play, character, quarry = now.play, now.character, foe_of(now.world, hunt)
    if now.key == "pounce" and quarry:
        advance(play, hunt, "trail", -kept(now.world, hunt, "trail").tally.size, "for a surprise")
        lift(play, quarry, "hidden", "invisible")
        character.scene.next_roll.append(hunt.modifier(Stat.DICE, 1, "a surprise attack"))
        freebies.grant(play, character, "attack", hunt.rule)


@hunt.on(FOE_OFFERS)
def _offer_a_lure(turn: Reacting) -> Iterator[Field]:
    if turn.dice and is_marked(turn.foe, hunt) and "hidden" in turn.foe.conditions:
        yield flag(LURE, "It lures them with a false sound", rule=hunt.rule)


@hunt.on(FOE_TURN_END)
def _lure(turn: Reacting) -> None:
    if turn.choices.get(LURE) and turn.world.party:
        nearest = min(turn.world.party, key=lambda each: distance(turn.world, turn.foe, each))
        turn.play.then(save, nearest, hunt.id, "perception", "a false trail")


@hunt.on(SAVED)
def _misled(saved: Saved) -> None:
    advance(saved.play, hunt, "escape", int(saved.result.failed), "for a false trail")


@hunt.on(JUDGING)
def _caught(now: Passing) -> Iterator[Verdict]:
    if is_beaten(now.world, hunt):
        yield Verdict(True, "the quarry is run down", hunt)


@hunt.on(DECIDED)
def _get_away(now: Passing) -> None:
    if quarry := foe_of(now.world, hunt):
        quarry.state = "fled"


severing.gives(
    TAKING, Stat.IMMUNE, 1, "its power shields it", lambda a: is_marked(a.target, severing)
)


@severing.on(JUDGING)
def _beaten_anyway(now: Passing) -> Iterator[Verdict]:
    if is_beaten(now.world, severing):
        yield Verdict(True, "the bound foe is beaten all the same", severing)


@severing.on(WITHHOLDING)
def _links(now: Standing) -> Iterator[str]:
    found, broken = kept(now.world, severing, "found"), kept(now.world, severing, "broken")
    if found.full:
        yield "seek"
    if found.tally.filled <= broken.tally.filled:
        yield "snap"


@severing.on(ACHIEVED)
def _snap(now: Try) -> None:
    if now.key == "snap":
        advance(now.play, severing, "points", FOR_A_LINK, "for a broken link")
