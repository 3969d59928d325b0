"""Powers that keep oneself on one's feet: Armored, Bastion and Unyielding."""

from collections.abc import Iterator
from typing import cast

from oddtable.engine.explanation import Line, count
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.armor import armor_left, suffered
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Attempt,
    Expiry,
    Harm,
    Rolled,
    Standing,
)
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.limits import note_use, used
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    EXPIRED,
    FORBIDDING,
    LANDING,
    ON_OFFER,
    ROLLED,
    TAKING,
    effect,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, action
from oddtable.games.haunted_matter.powers.combat.using import (
    WELCOME,
    begin_using,
    has_the_action,
    has_the_turn,
    price,
    until_next_turn,
)
from oddtable.games.haunted_matter.powers.costs import can_afford, cost_of, pay_for, require
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import finish, take_action
from oddtable.games.haunted_matter.words import STATUSES, Status, titled
from oddtable.games.haunted_matter.world import Character, Foe, Lasting, Playing, World

armored = effect("power.armored")


def _battered(character: Character) -> bool:
    return bool(character.scene.armor_spent or character.scene.magical_spent)


@action("power.armored", rule=armored.rule)
def regain_armor(play: Playing, character: Own) -> None:
    """For your action, get back up to 1d4 of the armor that you have spent."""
    require(character, "armored")
    if not _battered(character):
        raise NotNow(f"{character.name} has spent no armor.")
    take_action(play, character)
    scene = character.scene
    face = play.die("armor", character, f"{character.name} regains armor", sides=4)
    physical = min(face, scene.armor_spent)
    magical = min(face - physical, scene.magical_spent)
    scene.armor_spent -= physical
    scene.magical_spent -= magical
    play.tell(f"{character.name} regains {count(physical + magical, 'armor point')}.", armored.rule)
    play.why(f"{face} on a d4; {sum(armor_left(play.state, character))} armor left")
    pay_for(play, character, "armored")
    finish(play, character)


@armored.on(ON_OFFER)
def _offer_armor(now: Standing) -> Iterator[Offer]:
    if has_the_action(now) and _battered(now.character):
        yield now.offer(f"Regain 1d4 armor ({price(now.character, 'armored')})", "power.armored")


bastion = effect("power.bastion")
unbreakable = effect("power.bastion/held").gives(TAKING, Stat.IMMUNE, 1, "Bastion")
HAS_ATTACKED, LAST_ROUND = "power.bastion/attacked", "power.bastion/round"


def _against_bastion(world: World, character: Character) -> str:
    assert world.fight
    if under(character, HAS_ATTACKED) and character.in_turn:
        return f"{character.name} has attacked this turn."
    # A turn that has yet to begin may be the one that opens the next round.
    round = world.fight.round + (character.id in world.fight.begun and not character.in_turn)
    if (last := character.scene.uses.get(LAST_ROUND)) and round - last < 2:
        return "Bastion cannot be used two turns in a row."
    return ""


@action("power.bastion", when=IN_FIGHT, rule=bastion.rule)
def stand_fast(play: Playing, character: Own) -> None:
    """Until your next turn nothing harms you, and you cannot attack."""
    begin_using(play, character, "bastion")
    assert play.state.fight
    if reason := _against_bastion(play.state, character):
        play.forbid(reason, bastion.rule)
    character.scene.uses[LAST_ROUND] = play.state.fight.round
    begin(character, until_next_turn(character, unbreakable.id, "Bastion"))
    play.tell(f"{character.name} stands fast, beyond all harm for a round.", bastion.rule)
    pay_for(play, character, "bastion")


@bastion.on(ON_OFFER)
def _offer_bastion(now: Standing) -> Iterator[Offer]:
    if has_the_turn(now.world, now.character) and not _against_bastion(now.world, now.character):
        yield now.offer(f"Bastion ({price(now.character, 'bastion')})", "power.bastion")


def _hostile(attempt: Attempt) -> bool:
    return attempt.attacks or (attempt.kind == "spell" and isinstance(attempt.target, Foe))


@bastion.on(ROLLED)
def _note_attack(rolled: Rolled) -> None:
    if _hostile(rolled.attempt):
        begin(rolled.character, until_next_turn(rolled.character, HAS_ATTACKED))


@unbreakable.on(FORBIDDING)
def _no_attack(attempt: Attempt) -> Iterator[Line]:
    if _hostile(attempt):
        yield Line(f"{attempt.actor.name} is a bastion, and cannot attack.", (bastion.rule,))


@unbreakable.on(LANDING)
def _unharmed(harm: Harm) -> None:
    if harm.amount:
        harm.amount = 0
        harm.play.why("No damage: Bastion", bastion.rule)


@unbreakable.on(AVERTING)
def _untouched(coming: Affliction) -> Iterator[Line]:
    if coming.what not in WELCOME:
        text = f"{coming.victim.name} is a bastion, and is not {suffered(coming)}."
        yield Line(text, (bastion.rule,))


unyielding = effect("power.unyielding")
postponed = effect("power.unyielding/postponed")


@unyielding.on(AVERTING)
def _shrug_off(coming: Affliction) -> Iterator[Line]:
    play, character, what = coming.play, coming.victim, coming.what
    assert isinstance(character, Character)
    status = any(what in group for group in STATUSES.values())
    if what in WELCOME or (status and (used(character, postponed.id) or not coming.world.fight)):
        return
    cost = cost_of(character, POWERS["unyielding"]) + status
    verb = "puts off" if status else "shrugs off"
    label = f"{character.name} {verb} being {suffered(coming)} ({cost} fatigue)"
    able = character.standing and can_afford(character, cost)
    if not (able and play.hindsight(f"unyielding/{what}", character, label)):
        return
    pay_for(play, character, "unyielding")
    if status:
        tire(play, character, 1, "more for a status", unyielding.rule)
        note_use(character, postponed.id)
        begin(character, Lasting(postponed.id, f"{titled(what)}, put off", detail=what))
    until = " until the fight is over" * status
    yield Line(f"{character.name} is not {suffered(coming)}{until}.", (unyielding.rule,))


@postponed.on(EXPIRED)
def _catch_up(expiry: Expiry) -> None:
    character, status = expiry.holder, cast(Status, expiry.lasting.detail)
    assert isinstance(character, Character)
    expiry.play.tell(f"What {character.name} put off catches up with them.", unyielding.rule)
    expiry.play.then(land_status, character, status=status)
