"""What a character does with a turn, one step at a time."""

from functools import partial

from oddtable.games.haunted_matter.attack import attack
from oddtable.games.haunted_matter.contexts import Happening
from oddtable.games.haunted_matter.forecast import footwork, powers, spells
from oddtable.games.haunted_matter.forecast.actor import Actor, Aim
from oddtable.games.haunted_matter.forecast.arms import HANDS, Arm, attempt_with, harm_done
from oddtable.games.haunted_matter.inventory import hands_for
from oddtable.games.haunted_matter.limits import used
from oddtable.games.haunted_matter.moments import BARRED, FORBIDDING, first
from oddtable.games.haunted_matter.powers.combat.companion import set_on
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.turns import may_act, pass_turn
from oddtable.games.haunted_matter.weapons import RELOAD, out_of_reach, reload
from oddtable.games.haunted_matter.world import Foe, Item
from oddtable.games.haunted_matter.zones import distance, engaged

MOST_STEPS = 8  # in a turn: far more than moves and free actions come to


def play_turn(actor: Actor, aim: Aim) -> None:
    character = actor.character
    if actor.world.bodies and may_act(character):
        footwork.send_bodies(actor)
    for _ in range(MOST_STEPS):
        if not (may_act(character) and character.standing and (foes := actor.world.enemies)):
            return
        if not (_see_to_things(actor) or _fight(actor, aim, foes)):
            break
    if may_act(character) and character.standing and actor.world.enemies:
        actor.play.do(pass_turn, character)


def _see_to_things(actor: Actor) -> bool:
    """Whatever comes before attacking. Most turns have none of it, so the tests are quick ones."""
    character, arms = actor.character, actor.arms
    if character.conditions or character.lasting:
        if footwork.bolt(actor) or footwork.rise(actor):
            return True
        if first(BARRED, character, Happening(actor.play, character)):
            return actor.play.do(pass_turn, character)
    return bool(
        (character.sustains == "riding" and footwork.get_down(actor))
        or (arms.drinks and powers.drink(actor))
        or (arms.powers and powers.use_an_opening(actor))
        or (actor.world.dropped and footwork.rearm(actor))
    )


def _fight(actor: Actor, aim: Aim, foes: list[Foe]) -> bool:
    """With a spell that is worth it, or the best arm that reaches anyone. Else get nearer."""
    character = actor.character
    pressed = character.zone and engaged(actor.world, character)
    arms, unloaded = actor.arms.engaged if pressed else actor.arms.apart, None
    if actor.arms.spells and _cast(actor, aim, foes, _most_harm(actor, arms, foes)):
        return True
    if actor.arms.casts and powers.heal_by_magic(actor):
        return True
    for arm in arms:
        if not _is_ready(actor, arm):
            continue
        weapon = _weapon(actor, arm)
        if weapon.unloaded and not actor.will_pay(used(character, RELOAD) + 1):
            unloaded = unloaded or weapon
            continue
        if unloaded and arm.id == HANDS.id:
            break
        if _reaches(actor, arm, target := aim(foes)):
            return _strike(actor, arm, target)
        if near := _within_reach(actor, arm, foes):
            return _strike(actor, arm, aim(near))
        reaching = partial(_within_reach, actor, arm, foes)
        if not pressed and (zone := footwork.vantage_point(actor, reaching)):
            return footwork.go(actor, zone)
    if unloaded:
        return actor.play.do(reload, character, unloaded, "action")
    if actor.arms.spells:
        if _cast(actor, aim, foes, 0):
            return True
        if zone := footwork.vantage_point(actor, partial(spells.best_harm, actor, aim, foes, 0)):
            return footwork.go(actor, zone)
    return footwork.close_in(actor, foes)


def _most_harm(actor: Actor, arms: tuple[Arm, ...], foes: list[Foe]) -> float:
    """What they could do without a spell."""
    ready = (arm for arm in arms if arm.blows and _is_ready(actor, arm))
    return max((harm_done(arm.blows, [foe], arm.deals) for arm in ready for foe in foes), default=0)


def _cast(actor: Actor, aim: Aim, foes: list[Foe], to_beat: float) -> bool:
    best = spells.best_harm(actor, aim, foes, to_beat)
    return bool(best and spells.cast_at(actor, best.way, "damage", best.at, best.scale))


def _weapon(actor: Actor, arm: Arm) -> Item:
    return actor.character.items.get(arm.id, HANDS)


def _is_ready(actor: Actor, arm: Arm) -> bool:
    if arm.kind == "companion":
        return actor.will_use(arm.id)
    weapon = _weapon(actor, arm)
    if weapon.id != arm.id or (actor.character.scene.weak_grip and hands_for(weapon) > 1):
        return False
    return bool(weapon.uses) or weapon_of(weapon).reach != "shot"


def _is_forbidden(actor: Actor, arm: Arm, foe: Foe) -> bool:
    """The rules would say so only once the action is spent, and nothing gives that back."""
    character, weapon = actor.character, _weapon(actor, arm)
    if not (character.lasting or weapon.kind):
        return False
    attempt = attempt_with(actor.world, character, weapon, foe)
    return bool(first(FORBIDDING, character, attempt, weapon))


def _reaches(actor: Actor, arm: Arm, foe: Foe) -> bool:
    if arm.deals in foe.immune or _is_forbidden(actor, arm, foe):
        return False
    if not (foe.zone or foe.conditions or foe.footing.layer != "ground"):
        return True  # nothing could be in the way, so the rules need not be asked
    if arm.kind == "companion":
        return not distance(actor.world, actor.character, foe)
    return not out_of_reach(actor.world, actor.character, _weapon(actor, arm), foe, thrown=False)


def _within_reach(actor: Actor, arm: Arm, foes: list[Foe]) -> list[Foe]:
    return [foe for foe in foes if _reaches(actor, arm, foe)]


def _strike(actor: Actor, arm: Arm, foe: Foe) -> bool:
    play, character = actor.play, actor.character
    if arm.kind == "companion":
        return play.do(set_on, character, foe)
    weapon = _weapon(actor, arm)
    if weapon.unloaded:
        return play.do(reload, character, weapon)
    if actor.arms.powers or actor.all_out:
        attempt = attempt_with(actor.world, character, weapon, foe)
        powers.wind_up(actor, attempt)
        if not (character.standing and foe.standing and _is_ready(actor, arm)):
            return True
        play.intend("test", character, powers.tick_the_card(actor, attempt))
    return play.do(attack, character, weapon, foe)
