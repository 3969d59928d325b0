"""The optional rules for living off the land."""

from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.parameters import Label
from oddtable.games.brighter_worlds.clock import UNFED
from oddtable.games.brighter_worlds.inventory import settle, use_up
from oddtable.games.brighter_worlds.picks import Own, Placed, Tested, action, stage
from oddtable.games.brighter_worlds.saves import make_save
from oddtable.games.brighter_worlds.tables import GEAR
from oddtable.games.brighter_worlds.turns import require_standing
from oddtable.games.brighter_worlds.world import Playing
from oddtable.games.cairn_family.kit import stow
from oddtable.games.cairn_family.records import DAY
from oddtable.games.cairn_family.time import deprive, relieve

IN_USE = When(lambda world: world.house_rules.survival, "Switch on survival in the house rules.")


@action("survival.buy", "Buy Supplies", when=IN_USE, rule="survival.supplies")
def buy(play: Playing, character: Own, packs: Annotated[int, Label("Packs", 1, 10)] = 1) -> None:
    """In a settlement. Each pack is bulky, and feeds the party for a day."""
    pack = GEAR["supplies"].item
    if (price := packs * pack.price) > character.coins:
        play.forbid(f"That costs {price}, and {character.name} has {character.coins}.")
    character.coins = max(character.coins - price, 0)
    for _ in range(packs):
        stow(play, character, pack)
    play.tell(f"{character.name} buys Supplies: {packs} for {price} coins.", "survival.supplies")
    settle(play, character)


@action("survival.save", "Live off the land", when=IN_USE, rule="survival.daily-save")
def forage(play: Playing, character: Own, attribute: Tested, position: Placed = "normal") -> None:
    """Once a day in the wilds, one character leads. Land and weather set the position."""
    require_standing(play, character)
    if play.state.foraged_on == (today := play.state.time // DAY):
        play.forbid("The party has already tried today.", "survival.daily-save")
    play.state.foraged_on = today
    if position != "normal":
        play.why(f"Land and weather leave it {position}", "survival.conditions")
    rule, title = "survival.daily-save", f"{character.name} looks for food and water"
    outcome = make_save(play, character, attribute, title, rule, position=position)
    if outcome == "lose":
        play.tell(f"{character.name} finds too little.", rule)
        play.then(go_short, character)
        return
    play.tell(f"{character.name} finds enough for a day.", rule)
    if outcome == "tie":
        play.tell("It is a miserable meal, but it does no harm.", "survival.tie")
    _feed(play)


@stage("survival.short")
def go_short(play: Playing, character: Own) -> None:
    world, rule = play.state, "survival.lose"
    holds = [each.items for each in world.party] + [each.items for each in world.stores.values()]
    packs = [(items, item) for items in holds for item in items.values() if item.kind == "supplies"]
    if packs and play.confirm("supplies", character, "Open a pack of Supplies?", rule):
        use_up(*packs[0])
        play.tell("A pack of Supplies feeds everyone.", rule)
        _feed(play)
        return
    for each in world.party:
        deprive(play, each, UNFED, rule)
        each.deprived[UNFED] = world.time


def _feed(play: Playing) -> None:
    for each in play.state.party:
        relieve(play, each, UNFED, "survival.daily-save")
        settle(play, each)
