"""The one market visit of a stay, and what wealth allows in it."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Struct

from oddtable.engine.actions import When
from oddtable.engine.explanation import count, listed
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.fatigue import in_slots
from oddtable.games.haunted_matter.homebrew_shelves import GEAR_SHELF
from oddtable.games.haunted_matter.lasting import end, under
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.powers.roaming import BARGAIN
from oddtable.games.haunted_matter.society.factions import DISTRUSTED, local_reputation
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.society.wealth import BY_REPUTATION, Allowance, means
from oddtable.games.haunted_matter.society.whereabouts import IN_TOWN, VISIT, staying
from oddtable.games.haunted_matter.tables import GEAR, Gear
from oddtable.games.haunted_matter.things.catalogue import BASIC, MEDICAL, UTILITY, fresh, in_group
from oddtable.games.haunted_matter.world import Character, Playing, World

TRAVELER = "power.traveler"
PARTY = "party"
PERSONAL: tuple[Allowance, ...] = ("rations", "common", "supplies")
UNITS: dict[Allowance, tuple[str, str]] = {
    "rations": ("ration", "rations"),
    "common": ("common item", "common items"),
    "supplies": ("supply", "supplies"),
    "merges": ("merge", "merges"),
    "hirelings": ("hireling", "hirelings"),
    "expensive": ("expensive thing", "expensive things"),
}
COMMON_GROUPS = (UTILITY, "Supplies", "Weapons", "Armor", BASIC)
RAW_SUPPLIES = ("component", "resource", "material")


def bargaining(world: World, character: Character) -> bool:
    """A Traveler on the road, who deals for nobody else."""
    return not world.society.stay and under(character, BARGAIN) is not None


def _trading(world: World) -> bool:
    somewhere = world.society.stay or any(bargaining(world, each) for each in world.party)
    return bool(somewhere and not world.fight)


TRADING = When(_trading, "That takes a market, with no fight on.")


def require_welcome(play: Playing) -> None:
    if (stay := play.state.society.stay) and local_reputation(play.state) <= DISTRUSTED:
        play.forbid(f"Nobody in {stay.name} will trade with the party.", BY_REPUTATION)


def attend(play: Playing, character: Character | None = None) -> None:
    """Every dealing begins here. The first of a stay opens its one visit."""
    world = play.state
    if character and bargaining(world, character) and (errand := under(character, BARGAIN)):
        if not errand.amount:
            errand.amount, character.dealings.bargained = 1, {}
        play.why(f"{character.name} bargains on the road", TRAVELER)
        return
    stay = staying(play)
    require_welcome(play)
    if stay.market == "closed":
        play.forbid("The party has had this stay's visit to the market.", VISIT)
    if stay.market != "open":
        stay.market = "open"
        rank = means(world)
        play.tell(f"The party goes to market as {rank.level.name}.", VISIT, rank.level.rule)
        play.explain(rank.reasons)


def _used(world: World, character: Character | None) -> dict[str, int]:
    if stay := world.society.stay:
        return stay.bought.get(character.id if character else PARTY, {})
    errand = under(character, BARGAIN)
    return character.dealings.bargained if character and errand and errand.amount else {}


def bought(world: World, what: str, character: Character | None = None) -> int:
    """In this visit. With no character, by the party as a whole."""
    return _used(world, character).get(what, 0)


def note_bought(world: World, what: str, n: int, character: Character | None = None) -> None:
    used = _used(world, character) | {what: bought(world, what, character) + n}
    if stay := world.society.stay:
        stay.bought[character.id if character else PARTY] = used
    elif character:
        character.dealings.bargained = used


def left(world: World, allowance: Allowance, character: Character | None = None) -> int | None:
    """None where there is no limit."""
    level = means(world).level
    if allowance in level.unlimited:
        return None
    return max(level.allows.get(allowance, 0) - bought(world, allowance, character), 0)


def still_allowed(
    world: World, allowances: Iterable[Allowance], character: Character | None = None
) -> list[str]:
    amounts = {each: left(world, each, character) for each in allowances}
    return [
        f"any {UNITS[each][1]}" if n is None else count(n, *UNITS[each])
        for each, n in amounts.items()
        if n != 0
    ]


def draw_on(
    play: Playing, allowance: Allowance, n: int, character: Character | None = None
) -> None:
    """Use so much of a character's allowance, or of the party's."""
    world, level = play.state, means(play.state).level
    most = left(world, allowance, character)
    if most is not None and n > most:
        who = character.name if character else "the party"
        more = count(most, *UNITS[allowance]) if most else f"no {UNITS[allowance][1]}"
        play.forbid(f"At {level.name}, {who} has {more} left to take.", level.rule)
    note_bought(world, allowance, n, character)


def is_expensive(gear: Gear) -> bool:
    return gear.item.wear == "heavy" and not gear.item.arcana


def common_items(wares: list[Gear]) -> list[Gear]:
    plain = (each for group in COMMON_GROUPS for each in in_group(group, among=wares))
    return [each for each in plain if each.item.purpose != "food" and not is_expensive(each)]


def supplies(wares: list[Gear]) -> list[Gear]:
    return [*in_group(MEDICAL, among=wares), *(GEAR[id] for id in RAW_SUPPLIES)]


def packed(days: int) -> list[Gear]:
    """Food for so many days, in as few slots as it will go into."""
    large, small = GEAR["large-ration"], GEAR["small-ration"]
    bundles, odd = divmod(days, large.item.uses)
    return [large] * bundles + [small] * odd


@action("market.visit", "Go to market", when=IN_TOWN, rule=VISIT)
def visit(play: Playing) -> None:
    """Once in a stay. The visit lasts until you leave the market, or until the next morning."""
    if staying(play).market == "open":
        raise NotNow("The party is at the market already.")
    attend(play)


@action("market.leave", "Leave the market", who="gm", when=IN_TOWN, rule=VISIT)
def leave(play: Playing) -> None:
    """Allowances that were not used are lost."""
    stay = staying(play)
    if stay.market != "open":
        raise NotNow("The party is not at the market.")
    stay.market = "closed"
    play.tell("The party's visit to the market is over.", VISIT)


class Shopper(Struct):
    """A character as the form shows them, with what they may still take."""

    id: str
    name: str
    hint: str
    character: Character


def _shoppers(scope: Scope[World]) -> Iterable[Shopper]:
    for each in filter(scope.viewer.holds, scope.state.characters.values()):
        allowed = listed(still_allowed(scope.state, PERSONAL, each) or ["nothing more"])
        room = in_slots(max(2 * each.max_hp - each.load, 0))
        yield Shopper(
            each.id, each.name, f"{each.name} may take {allowed}, with {room} free.", each
        )


def _shelf(allowance: Allowance, stock: Callable[[list[Gear]], list[Gear]]) -> Pick:
    """A player sees only the shelves that their allowance reaches. The GM can allow more."""

    def within_reach(scope: Scope[World]) -> list[Gear]:
        shopper = scope.chosen.get("character")
        spent = shopper and left(scope.state, allowance, shopper.character) == 0
        return [] if spent and not scope.viewer.gm else stock(GEAR_SHELF.choices(scope))

    return Pick(within_reach)


@action("market.buy", "Shop", when=TRADING, rule=VISIT)
def buy(
    play: Playing,
    character: Annotated[Shopper, Pick(_shoppers), Label("Character")],
    rations: Annotated[int, Label("Days of rations", 0, 30)] = 0,
    common: Annotated[
        list[Gear] | None, _shelf("common", common_items), Label("Common items")
    ] = None,
    supplies: Annotated[list[Gear] | None, _shelf("supplies", supplies), Label("Supplies")] = None,
) -> None:
    """What the party's wealth allows you. It costs no treasure."""
    buyer, things = character.character, [*(common or ()), *(supplies or ())]
    if not (rations or things):
        raise BadInput("Choose something to buy.")
    attend(play, buyer)
    for allowance, n in zip(
        PERSONAL, (rations, len(common or ()), len(supplies or ())), strict=True
    ):
        draw_on(play, allowance, n, buyer)
    names = [count(rations, "ration")] * bool(rations) + [each.name for each in things]
    play.tell(f"{buyer.name} buys {listed(names)}.", means(play.state).level.rule)
    for gear in (*packed(rations), *things):
        hand_to(play, buyer, fresh(gear))


@action("market.part", rule=TRAVELER)
def part(play: Playing, character: Own) -> None:
    """Finish bargaining on the road."""
    if not (errand := under(character, BARGAIN)):
        raise NotNow(f"{character.name} is not bargaining.")
    end(play, character, errand)
