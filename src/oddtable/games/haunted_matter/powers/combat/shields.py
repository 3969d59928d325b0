"""The Shieldbearer's four uses of a shield."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.armor import (
    SHIELD_STOPS,
    lose_cover,
    sacrifice,
    shield_of,
    suffered,
)
from oddtable.games.haunted_matter.attack import strike
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Harm, Reacting, Standing
from oddtable.games.haunted_matter.fatigue import drop
from oddtable.games.haunted_matter.freebies import grant, held_for
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    FOE_TURN_END,
    LANDING,
    ON_OFFER,
    always,
    effect,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, Place, Target, action
from oddtable.games.haunted_matter.powers.combat.using import begin_using, has_the_action, price
from oddtable.games.haunted_matter.powers.costs import pay_for, require
from oddtable.games.haunted_matter.stances import plant_shield, wall
from oddtable.games.haunted_matter.turns import finish, finish_after, take_action, take_moves
from oddtable.games.haunted_matter.weapons import out_of_reach
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, Playing, World
from oddtable.games.haunted_matter.zones import distance

shieldbearer = effect("power.shieldbearer")
sheltered = always("power.shieldbearer/ally", needs="power.shieldbearer")


def _bearers(world: World) -> Iterator[tuple[Character, Item]]:
    for each in world.party:
        if each.has("shieldbearer") and (shield := shield_of(world, each)):
            yield each, shield


def _beside(world: World, ally: Creature) -> Iterator[tuple[Character, Item]]:
    for bearer, shield in _bearers(world):
        if bearer is not ally and not distance(world, bearer, ally):
            yield bearer, shield


def _give_up(bearer: Character, shield: Item, purpose: str) -> Line:
    line = sacrifice(bearer, shield, purpose)
    return Line(line.text, (shieldbearer.rule, *line.rules))


@sheltered.on(LANDING)
def _take_the_blow(harm: Harm) -> None:
    ally = harm.victim
    for bearer, shield in (
        _beside(harm.world, ally) if harm.deals in ("physical", "magical") else ()
    ):
        stopped = min(SHIELD_STOPS[shield.wear], harm.amount)
        label = f"{bearer.name} gives up the shield to spare {ally.name} {stopped} damage"
        if stopped and harm.play.hindsight("shieldbearer/blow", bearer, label):
            harm.amount -= stopped
            harm.play.explain([_give_up(bearer, shield, f" to spare {ally.name} {stopped} damage")])


@sheltered.on(AVERTING)
def _fend_off(coming: Affliction) -> Iterator[Line]:
    spared = f"{coming.victim.name} is not {suffered(coming)}"
    for bearer, shield in _beside(coming.world, coming.victim):
        label = f"{bearer.name} gives up the shield, and {spared}"
        if isinstance(coming.by, Foe) and coming.play.hindsight("shieldbearer", bearer, label):
            yield _give_up(bearer, shield, f", and {spared}")


@always("power.shieldbearer/opening", Foe, needs="power.shieldbearer").on(FOE_TURN_END)
def _trade_for_an_opening(turn: Reacting) -> None:
    play, rule = turn.play, shieldbearer.rule
    for bearer, shield in _bearers(turn.world):
        label = f"{bearer.name} gives up the shield for a move or maneuver"
        if shield.wear == "small-shield" and play.hindsight("opening", bearer, label):
            among = options(
                {"maneuver": "A maneuver"} | ({"move": "A move"} if bearer.zone else {})
            )
            wanted = play.choose("opening-for", bearer, "What does the shield buy?", among, rule)
            play.explain([_give_up(bearer, shield, " to make an opening")])
            grant(play, bearer, "move" if wanted == "move" else "maneuver", rule)


def _throwable(character: Character) -> Item | None:
    return next((item for item in character.equipped if item.is_shield), None)


def _as_a_weapon(shield: Item) -> Item:
    return Item(shield.name, weapon="thrown")


def _in_range(world: World, character: Character, shield: Item) -> list[Foe]:
    missile = _as_a_weapon(shield)
    return [e for e in world.enemies if not out_of_reach(world, character, missile, e, thrown=True)]


@action("power.shieldbearer", rule=shieldbearer.rule)
def hurl(play: Playing, character: Own, target: Target | None = None) -> None:
    """For 1 fatigue, throw your shield with aim, for 2 a success."""
    world, rule = play.state, shieldbearer.rule
    require(character, "shieldbearer")
    if not (shield := _throwable(character)):
        raise NotNow(f"{character.name} holds no shield.")
    take_action(play, character, "attack")
    near, missile = _in_range(world, character, shield), _as_a_weapon(shield)
    target = target or choose(play, "target", character, "At whom is it hurled?", near, rule)
    if problem := out_of_reach(world, character, missile, target, thrown=True):
        play.forbid(*problem)

    if not shield.arcana:  # which always comes back
        lose_cover(character, shield)
        drop(play, character, shield, target.zone)
    attempt = Attempt(world, character, "aim", "attack", target, missile, bool(world.fight))
    test = strike(play, attempt, rule)
    if not shield.arcana:
        play.why(f"{shield.name} lies where it was thrown", "weapon.thrown")
    pay_for(play, character, "shieldbearer")
    finish_after(test)


@action("power.shieldbearer.wall", when=IN_FIGHT, rule=shieldbearer.rule)
def raise_wall(play: Playing, character: Own, facing: Place | None = None) -> None:
    """Hold a border with a large shield for your move and 1 fatigue, and keep your action."""
    begin_using(play, character, "shieldbearer")
    ends_turn = take_moves(play, character)
    plant_shield(play, character, facing)
    play.why("For a move, instead of the action", shieldbearer.rule)
    pay_for(play, character, "shieldbearer")
    if ends_turn:
        finish(play, character)


@shieldbearer.on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    if not (shield := _throwable(character)):
        return
    cost, acting = price(character, "shieldbearer"), has_the_action(now)
    if (acting or held_for(character, "attack")) and _in_range(world, character, shield):
        yield now.offer(f"Hurl the shield ({cost})", "power.shieldbearer")
    has_a_move = acting and (not (character.turn and character.in_turn) or character.turn.moves)
    if shield.wear == "large-shield" and has_a_move and wall.rule not in character.scene.stances:
        label = f"Hold a border (a move, {cost})"
        yield now.offer(label, "power.shieldbearer.wall", form=bool(character.zone))
