"""What weapons do besides their damage. Their numbers are in content/weapons.toml."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.effects import Modifier, total
from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import averted, inflict, lift
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Rolled, Standing
from oddtable.games.haunted_matter.fatigue import drop, tire
from oddtable.games.haunted_matter.inventory import use_up
from oddtable.games.haunted_matter.maneuvers import push
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    DEALING,
    OFFERS,
    ON_OFFER,
    POOL,
    REACH,
    SHARING,
    always,
    effect,
    gather,
)
from oddtable.games.haunted_matter.picks import Carried, Own, action
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.turns import finish, take_action, take_turn
from oddtable.games.haunted_matter.words import UNSEEN, spoken
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, Playing, World
from oddtable.games.haunted_matter.zones import (
    UNREACHABLE,
    distance,
    face_to_face,
    in_sight,
    overhead,
)

RELOAD = "weapon.reload"
LONGEST_RANGE = 3
any_weapon = always("weapon.specialization")


def is_thrown(attempt: Attempt) -> bool:
    return bool(attempt.weapon) and attempt.trait == "aim" and not attempt.shoots


def out_of_reach(
    world: World, character: Character, item: Item, target: Creature, thrown: bool
) -> tuple[str, str] | None:
    """Why this attack cannot be made from here, and by which rule."""
    weapon, gap = weapon_of(item), distance(world, character, target)
    ranged = thrown or weapon.reach != "melee"
    if ranged and item.deals != "physical" and any(name in target.conditions for name in UNSEEN):
        return f"{target.name} is unseen: only a physical shot can find it.", "condition.hidden"
    attempt = Attempt(world, character, "aim" if ranged else "melee", "attack", target, item)
    farther = total(gather(REACH, character, attempt, item), Stat.RANGE)
    if gap <= farther and not (thrown or weapon.reach == "thrown"):
        return None
    if not ranged:
        reach = farther
        wrong = gap > reach
        problem = f"{target.name} is not in {character.name}'s zone.", "combat.zones"
    elif thrown or weapon.reach == "thrown":
        reach = 1 + farther
        wrong = gap > reach or face_to_face(world, character, target)
        problem = "A throw reaches only the next zone.", "weapon.thrown"
    else:
        reach = min(character.traits["aim"], LONGEST_RANGE, weapon.range) + farther
        wrong = gap > reach
        problem = f"{target.name} is beyond a range of {count(reach, 'zone')}.", "weapon.ranged"
    if wrong and gap == UNREACHABLE and not in_sight(world, character.acts_from, target.zone):
        problem = f"A wall stands between {character.name} and {target.name}.", "zone.separating"
    elif gap == reach + 1 and overhead(world, character, target):
        on_ceiling = target.footing.layer == "ceiling"
        rule = "optional.ceiling-fighting" if on_ceiling else "optional.flight-reach"
        problem = f"{target.name} is too far overhead.", rule
    return problem if wrong else None


@any_weapon.on(POOL)
def _handling(attempt: Attempt) -> Iterator[Modifier]:
    if not (attempt.weapon and attempt.attacks):
        return
    weapon = weapon_of(attempt.weapon)
    if is_thrown(attempt) and weapon.reach != "thrown":
        yield Modifier(Stat.LEVEL, 1, "not made for throwing", "weapon.thrown")
    if weapon.reach != "shot":
        return
    if attempt.target and face_to_face(attempt.world, attempt.actor, attempt.target):
        yield Modifier(Stat.DICE, -1, "shooting at close quarters", "weapon.ranged")
    if attempt.actor.sustains == "riding" and not weapon.steady:
        yield Modifier(Stat.DICE, -1, "shooting from the saddle", "weapon.mounted-shot")


@any_weapon.on(DEALING)
def _training(attempt: Attempt) -> Iterator[Modifier]:
    if not attempt.weapon:
        return
    weapon = weapon_of(attempt.weapon)
    training = "thrown" if is_thrown(attempt) else weapon.training
    if training and training not in attempt.character.training:
        yield any_weapon.modifier(Stat.PER_DIE, -1, f"not trained in {spoken(training)}")
    if weapon.piercing:
        yield Modifier(Stat.PIERCING, weapon.piercing, attempt.weapon.name, weapon.rule)


@any_weapon.on(ATTACKED)
def _after_use(rolled: Rolled) -> None:
    play, character, attempt = rolled.play, rolled.character, rolled.attempt
    item, main = attempt.weapon, rolled.result.main
    if not item or item.id not in character.items:
        return
    weapon = weapon_of(item)
    fragile = weapon.id == "improvised" and not item.arcana
    if item.inflicts != "nothing" and main == 5:
        for victim in rolled.wounded:
            play.why(f"{item.name} drew blood on a main die of 5", "weapon.on-hit-condition")
            inflict(play, victim, item.inflicts, character, main)
    if weapon.loud:
        lift(play, character, *UNSEEN)
    if weapon.reach == "shot":
        use_up(play, character, item, "inventory.ammunition")
        item.fired += 1
        if main in weapon.reload_on or 0 < weapon.shots <= item.fired:
            item.unloaded = True
            play.tell(f"{character.name}'s {item.name} needs reloading.", weapon.rule)
    elif fragile and not rolled.result.failed and main not in (4, 5):
        del character.items[item.id]
        play.tell(f"{character.name}'s {item.name} breaks.", weapon.rule)
    elif is_thrown(attempt) and not item.arcana:
        drop(play, character, item, (attempt.target or character).zone)
        play.why(f"{item.name} lies where it was thrown", "weapon.thrown")


dual = effect("weapon.dual-wield")
dual.on(OFFERS)(lambda _: [flag("flurry", "Flurry: +1 die, but no full success", rule=dual.rule)])
dual.gives(POOL, Stat.DICE, 1, "a flurry of both weapons", lambda a: a.chose("flurry"))
dual.gives(POOL, Stat.NO_FULL_SUCCESS, 1, "a flurry", lambda a: a.chose("flurry"))


@effect("weapon.bow").on(OFFERS)
def _offer_split(attempt: Attempt) -> Iterator[Field]:
    if len(attempt.world.enemies) > 1:
        yield flag("split", "Split the successes among several foes", rule="weapon.bow")


@effect("weapon.bow").on(SHARING)
def _split(rolled: Rolled) -> Iterator[Foe]:
    world, bow = rolled.world, rolled.attempt.weapon
    if bow and rolled.attempt.chose("split"):
        for foe in world.enemies:
            if not out_of_reach(world, rolled.character, bow, foe, thrown=False):
                yield foe


@effect("weapon.bow").on(ATTACKED)
def _slow(rolled: Rolled) -> None:
    if rolled.result.main in (4, 5):
        for victim in rolled.wounded:
            rolled.play.why(f"A main die of {rolled.result.main} with a bow", "weapon.bow")
            inflict(rolled.play, victim, "slowed", rolled.character, rolled.result.main)


@effect("weapon.repeating-crossbow").on(ATTACKED)
def _drive_back(rolled: Rolled) -> None:
    play, character, target = rolled.play, rolled.character, rolled.attempt.target
    if target and target.hp and rolled.result.main == 5 and not rolled.result.failed:
        play.why("A main die of 5 drives the target back", "weapon.repeating-crossbow")
        if not averted(Affliction(play, target, "pushed", character, maneuver=True, main=5)):
            push(play, character, target, farthest=1)


@effect("weapon.musket").on(ATTACKED)
def _deafen(rolled: Rolled) -> None:
    if rolled.result.main == 2:
        rolled.play.why("A main die of 2: the shot goes off by the ear", "weapon.musket")
        inflict(rolled.play, rolled.character, "deafened")


def _reload_cost(character: Character) -> int:
    return character.scene.uses.get(RELOAD, 0) + 1


@any_weapon.on(ON_OFFER)
def _offer_reload(now: Standing) -> Iterator[Offer]:
    for item in now.character.items.values():
        if item.unloaded:
            label = f"Reload {item.name}"
            if now.world.fight:
                cost = _reload_cost(now.character)
                yield now.offer(f"{label} ({cost} fatigue)", RELOAD, item=item.id, cost="fatigue")
            yield now.offer(f"{label} (action)", RELOAD, item=item.id, cost="action")


@action(RELOAD, "Reload", rule=RELOAD)
def reload(
    play: Playing,
    character: Own,
    item: Carried,
    cost: Annotated[Literal["fatigue", "action"], Label("Pay with")] = "fatigue",
) -> None:
    """Take the action for it, or fatigue: 1 the first time in a scene, then 2, and so on."""
    if not item.unloaded:
        raise NotNow(f"{item.name} needs no reloading.")
    (take_action if cost == "action" else take_turn)(play, character)
    item.unloaded, item.fired = False, 0
    play.tell(f"{character.name} reloads {item.name}.", RELOAD)
    if cost == "action":
        finish(play, character)
    elif play.state.fight:
        tire(play, character, _reload_cost(character), "to reload in haste", RELOAD)
        character.scene.uses[RELOAD] = _reload_cost(character)
