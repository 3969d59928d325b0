"""A character's attacks and maneuvers."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.explanation import Line, count, for_each_audience
from oddtable.engine.parameters import Label
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.damage import Blow, Strike, aimed_at, plan_blast, plan_strike
from oddtable.games.haunted_matter.exchange import as_players_see
from oddtable.games.haunted_matter.harm import hit
from oddtable.games.haunted_matter.inventory import draw, hands_for
from oddtable.games.haunted_matter.maneuvers import MANEUVERS, awkwardness, note_maneuver, perform
from oddtable.games.haunted_matter.moments import ATTACKED, first, gather
from oddtable.games.haunted_matter.picks import Own, Place, Target, Trait, Wielded, action
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.sharing import assign_hits, attack_chances, shares
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.turns import finish_after, take_action, take_turn
from oddtable.games.haunted_matter.weapons import out_of_reach
from oddtable.games.haunted_matter.words import DamageType, Maneuver
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, Playing
from oddtable.games.haunted_matter.zones import aloft, distance, in_sight

DELIVERING: Moment[Test, bool] = Moment("an effect has dealt an attack's damage in its own way")


@action("attack", "Attack", rule="combat.exchange")
def attack(
    play: Playing,
    character: Own,
    weapon: Wielded,
    target: Target | None = None,
    thrown: Annotated[bool, Label("Throw it", rare=True)] = False,
) -> None:
    """One roll decides the damage that you deal, and what the enemy can do in return."""
    world, kind = play.state, weapon_of(weapon)
    if thrown and (kind.reach == "shot" or weapon.id not in character.items):
        raise NotNow(f"{character.name} cannot throw {weapon.name}.")
    if not freebies.held_for(character, "attack"):
        take_turn(play, character)
    if target and (problem := out_of_reach(world, character, weapon, target, thrown)):
        play.forbid(*problem)
    make_ready(play, character, weapon)
    take_action(play, character, "attack")
    trait = "aim" if thrown or kind.reach != "melee" else "melee"
    attempt = Attempt(
        world, character, trait, "attack", target, weapon, is_action=bool(world.fight)
    )
    finish_after(strike(play, attempt))


def strike(play: Playing, attempt: Attempt, rule: str = "combat.summary") -> Test:
    """Roll an attack and deal its damage. Its weapon may be one made up for the occasion."""
    character, target, weapon = attempt.character, attempt.target, attempt.weapon
    assert weapon
    title = f"{character.name} attacks{f' {target.name}' if target else ''} with {weapon.name}"
    test = make_test(play, attempt, title, rule, more_odds=attack_chances if target else None)
    if not test.result.failed and not target:
        blow = plan_strike(test.attempt).blow(test.successes)
        play.tell(f"That deals {blow.against(0).amount}.", "damage.successes")
        play.explain(blow.lines)
    elif not (test.result.failed or first(DELIVERING, character, test, weapon)):
        for foe, dice in shares(test):
            wound(test, foe, dice)
    gather(ATTACKED, character, test, weapon)
    return test


def make_ready(play: Playing, character: Character, weapon: Item) -> None:
    if weapon_of(weapon).reach == "shot" and not weapon.uses:
        play.forbid(f"{weapon.name} has no ammunition left.", "inventory.ammunition")
    if weapon.unloaded:
        play.forbid(f"{weapon.name} must be reloaded first.", "weapon.reload")
    if not weapon.equipped:
        draw(play, character, weapon)
    elif character.scene.weak_grip and hands_for(weapon) > 1:
        play.forbid(f"{character.name}'s hand is too weak for that.", "armor.shield-sacrifice")


def wound(
    test: Test, victim: Creature, successes: int, plan: Callable[[Attempt], Strike] = plan_strike
) -> None:
    attempt = aimed_at(test.attempt, victim)
    blow = plan(attempt).blow(successes)
    if test.play.heard:
        test.play.explain(_accounts(test, victim, blow, successes, plan))
    if hit(test.play, victim, blow, attempt).dice_through and victim.hp:
        test.wounded.append(victim)


def _accounts(
    test: Test, victim: Creature, blow: Blow, successes: int, plan: Callable[[Attempt], Strike]
) -> list[Line]:
    secret = isinstance(victim, Foe) and not victim.known
    caveat = ", before armor" if secret or usable_armor(test.world, victim, blow.deals) else ""

    def account(seen: Creature) -> list[Line]:
        blow = plan(aimed_at(test.attempt, seen)).blow(successes)
        hits = count(successes, "success deals", "successes deal")
        text = f"{hits} {blow.against(0).amount} to {victim.name}{caveat}."
        return [Line(text, ("damage.successes",)), *blow.lines]

    seen = as_players_see(victim) if isinstance(victim, Foe) else victim
    return for_each_audience(account(victim), account(seen))


@action("attack.area", "Attack a whole zone", rule="damage.area-spread")
def attack_area(
    play: Playing,
    character: Own,
    trait: Trait,
    zone: Place | None = None,
    deals: Annotated[DamageType, Label("Type of damage")] = "physical",
) -> None:
    """A blast or a collapse. Every enemy there is hit once before any is hit again."""
    world, rule = play.state, "damage.area-spread"
    take_action(play, character, "attack")
    foes = [each for each in world.enemies if not zone or each.zone == zone.id]
    allies = [e for e in world.allies if zone and e.zone == zone.id and e is not character]
    if not foes:
        raise NotNow("There is no enemy there.")
    if zone and not (aloft(world, character) or in_sight(world, character.zone, zone.id)):
        play.forbid(f"A wall stands between {character.name} and {zone.name}.", "zone.separating")
    given = (Modifier(Stat.FEWEST_DICE, 2, "an area attack", "damage.area-pool"),)
    attempt = Attempt(world, character, trait, "attack", given=given, is_action=bool(world.fight))
    test = make_test(
        play, attempt, f"{character.name} attacks {zone.name if zone else 'them all'}", rule
    )
    hits = spread_hits(test, foes, allies)
    for victim in (*foes, *allies):
        if hits[victim.id]:
            wound(test, victim, hits[victim.id], partial(plan_blast, deals=deals))
    gather(ATTACKED, character, test)
    finish_after(test)


def spread_hits(test: Test, foes: list[Foe], allies: list[Creature]) -> Counter[str]:
    """One success for each enemy, then one for each ally, and the rest where the attacker likes."""
    assign = partial(assign_hits, test.play, test.character, foes, rule="damage.area-spread")
    successes = test.successes
    groups = [foe for foe in foes if foe.group]  # each takes any number
    if successes and (groups or successes < len(foes)):
        proposed = [*foes, *groups[:1] * successes][:successes]
        hits = Counter(assign(proposed) if len(foes) > 1 else (foe.id for foe in proposed))
        if len(hits) < len(foes) and any(hits[foe.id] > 1 for foe in foes if not foe.group):
            raise BadInput("Every enemy must be hit once before any is hit twice.")
        return hits
    hits = Counter([each.id for each in (*foes, *allies)][:successes])
    if spare := foes[:1] * (successes - hits.total()):
        hits.update(assign(spare) if len(foes) > 1 else (foe.id for foe in spare))
    return hits


@action("maneuver", "Try a maneuver", rule="combat.maneuver")
def try_maneuver(
    play: Playing,
    character: Own,
    maneuver: Annotated[Maneuver, Label("Maneuver")],
    target: Target,
    trait: Annotated[Literal["melee", "athletics", "dexterity"], Label("Trait")] = "melee",
) -> None:
    """Knock down, push, disarm, blind or grapple, instead of attacking."""
    world, rule = play.state, "combat.maneuver"
    take_action(play, character, "maneuver")
    if distance(world, character, target):
        play.forbid(f"{target.name} is not in {character.name}'s zone.", "combat.zones")
    given = awkwardness(world, character, maneuver, target)
    attempt = Attempt(
        world, character, trait, "maneuver", target, is_action=bool(world.fight), given=given
    )
    attempt.maneuver = maneuver
    title = f"{character.name} tries to {MANEUVERS[maneuver]} {target.name}"
    test = make_test(play, attempt, title, rule)
    note_maneuver(world, character, maneuver, target)
    if not test.result.failed:
        perform(play, character, target, maneuver, test.result.main)
    gather(ATTACKED, character, test)
    finish_after(test)
