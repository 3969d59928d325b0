"""Opportunity attacks: on whoever flees, stoops or gets up."""

from collections.abc import Iterator

from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter import crossing, movement, retrieving
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.cheat_sheet.edition import prompt_of, sheet
from oddtable.games.haunted_matter.contexts import Reacting, Rolled, Standing
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    FOE_OFFERS,
    FOE_TURN_START,
    ON_OFFER,
    ROLLED,
    effect,
)
from oddtable.games.haunted_matter.picks import AnyFoe, Own, stage
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    Lasting,
    Playing,
    World,
)
from oddtable.games.haunted_matter.zones import distance

DAMAGE = 3
LEAVING, PICKING_UP = "sheet.opportunity-attacks", "sheet.opportunity-pick-up"
ON_A_FOE = "sheet.opportunity-enemy-flees"
exposed = effect("sheet.opportunity-character-flees")
prone = sheet.amends("condition.prone", "sheet.opportunity-stand-up")


def _at_hand(world: World, creature: Creature) -> list[Creature]:
    others = world.party if isinstance(creature, Foe) else world.enemies
    return [each for each in others if not distance(world, each, creature)]


def provoke(play: Playing, creature: Character | Foe, by: str, rule: str) -> None:
    if not (near := _at_hand(play.state, creature)):
        return
    text = f"{creature.name} provokes an opportunity attack by {by}."
    play.tell(text, rule, to=creature.audience)
    if isinstance(creature, Foe):
        # Where no roll prompted it, the chance falls to the first who stands beside it.
        play.then(strike_in_passing, creature, prompt_of(creature).by or near[0].id)
    else:
        open = under(creature, exposed.id) or begin(creature, Lasting(exposed.id, "Exposed"))
        open.amount += 1
        play.why(f"A main die of 1 to 3 on the next roll means {DAMAGE} damage", exposed.rule)


@stage("sheet.opportunity")
def strike_in_passing(play: Playing, foe: AnyFoe, by: str) -> None:
    character = play.state.characters.get(by)
    if not (character and character.standing and foe.standing):
        return
    title = f"{character.name}'s opportunity attack on {foe.name}"
    face = play.die("opportunity", character, title)
    play.tell(f"{title}: a {face} {'hits' if face > 3 else 'misses'}.", ON_A_FOE)
    if face > 3:
        hazard(play, foe, DAMAGE, ON_A_FOE)


@exposed.on(ROLLED)
def _settle(rolled: Rolled) -> None:
    play, character, main = rolled.play, rolled.character, rolled.result.main
    if not (open := under(character, exposed.id)):
        return
    end(play, character, open, quietly=True)
    if main > 3:
        play.tell(f"A main die of {main}: the opportunity attack misses.", exposed.rule)
    else:
        play.then(struck_in_passing, character, open.amount)


@stage("sheet.exposed")
def struck_in_passing(play: Playing, character: Own, attacks: int) -> None:
    if character.state != "dead":
        play.tell(f"A low main die: an opportunity attack hits {character.name}.", exposed.rule)
        hazard(play, character, DAMAGE, exposed.rule, dice=attacks)


@sheet.replaces(crossing.break_away, LEAVING)
def _flee(play: Playing, creature: Creature) -> None:
    if isinstance(creature, Character | Foe):
        provoke(play, creature, "leaving while outnumbered", LEAVING)
    else:
        crossing.break_away.usual(play, creature)  # a summon has no next roll


@sheet.replaces(retrieving.prices, PICKING_UP)
def _prices(world: World) -> tuple[retrieving.Price, ...]:
    third = retrieving.Price("opportunity", "An opportunity attack", "and no move or action")
    return (*retrieving.OUT_OF_THE_TURN, third)


@sheet.replaces(retrieving.pay_for_stooping, PICKING_UP)
def _stoop(play: Playing, character: Character, item: Item, cost: str) -> None:
    if cost == "opportunity" or (item.weapon == "none" and not item.is_shield):
        provoke(play, character, "picking something up", PICKING_UP)
    else:
        play.why(f"A weapon picked up for the {cost} provokes nothing", PICKING_UP)


@sheet.replaces(movement.pay_for_rising, prone.rule)
def _rise(play: Playing, character: Character, cost: str) -> None:
    if cost != "move":
        play.forbid("Standing up takes a move: fatigue cannot pay for it.", prone.rule)
    provoke(play, character, "getting up", prone.rule)


@prone.replaces(ON_OFFER)
def _offer_to_stand(now: Standing) -> Iterator[Offer]:
    yield now.offer("Stand up (a move)", "stand", cost="move")


@prone.replaces(FOE_OFFERS)
def _foe_may_stand(turn: Reacting) -> Iterator[Field]:
    if "stunned" not in turn.foe.conditions:
        risk = " and an opportunity attack" if _at_hand(turn.world, turn.foe) else ""
        yield flag("stand", f"Stand up, for a move{risk}", True, rule=prone.rule)


@prone.replaces(FOE_TURN_START)
def _foe_stands(turn: Reacting) -> None:
    if turn.choices.get("stand"):
        lift(turn.play, turn.foe, "prone")
        provoke(turn.play, turn.foe, "getting up", prone.rule)
