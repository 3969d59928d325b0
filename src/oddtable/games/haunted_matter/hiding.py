"""Hiding in a fight, and being unseen."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier, Moment, total
from oddtable.engine.explanation import Line, count
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import impose, lift
from oddtable.games.haunted_matter.contexts import Attempt, Rolled, Standing, Subject
from oddtable.games.haunted_matter.enemy_actions import hide_foe
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    OFFERS,
    ON_OFFER,
    POOL,
    POOL_AGAINST,
    effect,
    first,
    gather,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, Target, action
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.turns import due, lingers, take_turn
from oddtable.games.haunted_matter.words import UNSEEN
from oddtable.games.haunted_matter.world import Character, Playing, World
from oddtable.games.haunted_matter.zones import engaged

HIDE, SPEND = "combat.hide", "combat.hidden-spend"
CONCEALING: Moment[Subject, Line] = Moment("why going unseen costs a creature no fatigue")
HIDING: Moment[Subject, Modifier] = Moment("more stealth for hiding, or more chances to hide")
UNNOTICED: Moment[Rolled, Line] = Moment("why an attack leaves its maker hidden")
STEALTH, HIDES = "stealth", "hides"  # what its modifiers can change

for _name in UNSEEN:
    _unseen = effect(f"condition.{_name}")
    _unseen.gives(POOL, Stat.DICE, 1, f"attacking while {_name}", lambda a: a.attacks)
    _unseen.gives(POOL_AGAINST, Stat.DICE, -1, f"the target is {_name}", lambda a: a.attacks)
hidden = effect("condition.hidden")


def _knacks(world: World, character: Character) -> list[Modifier]:
    return gather(HIDING, character, Subject(world, character))


def _stealth(world: World, character: Character) -> int:
    return character.traits["stealth"] + total(_knacks(world, character), STEALTH)


def hides_by(stealth: int) -> int:
    return (stealth + 1) // 2


def _hides_left(world: World, character: Character) -> int:
    allowed = hides_by(_stealth(world, character)) + total(_knacks(world, character), HIDES)
    return allowed - character.scene.uses.get(HIDE, 0)


def _hides_late(world: World, character: Character) -> bool:
    """As the end of the turn just gone, which still counts as one of the hidden turns."""
    lasts = _stealth(world, character) > 1
    return lasts and character.standing and lingers(character) and character not in due(world)


def concealment(world: World, character: Character) -> Line | None:
    """What makes it free to become hidden or invisible, if anything does."""
    return first(CONCEALING, character, Subject(world, character))


def may_hide(world: World, character: Character) -> bool:
    in_time = character in due(world) or character.in_turn or _hides_late(world, character)
    exposed = "hidden" not in character.conditions and not engaged(world, character)
    return in_time and exposed and _hides_left(world, character) > 0


@action("hide", "Hide", when=IN_FIGHT, rule=HIDE)
def hide(play: Playing, character: Own) -> None:
    """For 1 fatigue, stay hidden for as many turns as your stealth. The GM may refuse."""
    if "hidden" in character.conditions:
        raise NotNow(f"{character.name} is hidden already.")
    if not (late := _hides_late(play.state, character)):
        take_turn(play, character)
    if _hides_left(play.state, character) < 1:
        play.forbid(f"{character.name} has hidden as often as this fight allows.", HIDE)
    if engaged(play.state, character):
        play.forbid(f"{character.name} cannot hide in a zone with enemies.", HIDE)
    title = f"Is there cover for {character.name} to hide in?"
    free = concealment(play.state, character)
    if not (free or play.viewer.gm or play.confirm("cover", None, title, HIDE)):
        play.tell(f"{character.name} finds nowhere to hide.", HIDE)
        return
    character.scene.uses[HIDE] = character.scene.uses.get(HIDE, 0) + 1
    if free:
        play.tell(free.text, HIDE, *free.rules)
    else:
        tire(play, character, 1, "to hide", HIDE)
    turns = max(_stealth(play.state, character), 1)
    impose(play, character, "hidden", turns=turns)
    character.conditions["hidden"].turns = turns - late
    play.why(f"For {count(turns, 'turn')}, counting this one", "combat.hidden-benefits")
    for each in _knacks(play.state, character):
        play.why(each.label, each.rule)


@action("hide.dash", "Trade a hidden turn for a move", when=IN_FIGHT, rule=SPEND)
def dash(play: Playing, character: Own) -> None:
    """One more move this turn."""
    take_turn(play, character)
    if "hidden" not in character.conditions or not character.turn:
        raise NotNow(f"{character.name} is not hidden.")
    character.turn.moves += 1
    play.tell(f"{character.name} gains a move.", SPEND)
    _spend_turns(play, character, 1)


@action("foe.hide", "Have a foe hide", who="gm", when=IN_FIGHT, rule="enemy.stealth")
def make_foe_hide(play: Playing, foe: Target) -> None:
    """The players still know that it is somewhere about."""
    if foe.size == "huge" or engaged(play.state, foe):
        play.forbid(f"{foe.name} is in plain sight.", "enemy.stealth")
    hide_foe(play, foe)


def _spend_turns(play: Playing, character: Character, turns: int) -> None:
    condition = character.conditions["hidden"]
    if turns >= condition.turns:
        lift(play, character, "hidden")
    elif turns:
        condition.turns -= turns
        play.why(f"{character.name} has {count(condition.turns, 'hidden turn')} left", SPEND)


@hidden.on(ON_OFFER)
def _offer_dash(now: Standing) -> Iterator[Offer]:
    if now.character.in_turn:
        yield now.offer("Trade a hidden turn for a move", "hide.dash")


@hidden.on(OFFERS)
def _offer_to_spend(attempt: Attempt) -> Iterator[Field]:
    if attempt.attacks:
        yield flag("sure", "Spend a hidden turn: one sure success", rule=SPEND)
    turns = attempt.actor.conditions["hidden"].turns - attempt.chose("sure")
    loud = attempt.weapon and weapon_of(attempt.weapon).loud
    if attempt.target and turns > 1 and not loud:
        yield flag("stay", "Spend a hidden turn: stay hidden", rule=SPEND)


@hidden.on(POOL)
def _sure(attempt: Attempt) -> list[Modifier]:
    sure = Modifier(Stat.SURE_SUCCESS, 1, "a hidden turn is spent", SPEND)
    return [sure] if attempt.chose("sure") else []


@hidden.on(ATTACKED)
def _reveal(rolled: Rolled) -> None:
    play, character, attempt = rolled.play, rolled.character, rolled.attempt
    weapon = weapon_of(attempt.weapon) if attempt.weapon else None
    spent = attempt.chose("sure")
    if weapon and rolled.result.main in weapon.quiet_on and not rolled.result.failed:
        play.tell(f"{character.name} strikes without being seen.", weapon.rule)
    elif reason := first(UNNOTICED, character, rolled, attempt.weapon):
        play.explain([reason])
    elif attempt.chose("stay"):
        spent += 1
    else:
        spent = character.conditions["hidden"].turns
    _spend_turns(play, character, spent)


effect("condition.invisible").on(ATTACKED)(lambda r: lift(r.play, r.character, "invisible"))
