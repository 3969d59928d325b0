"""Prices, allowances and orders."""

from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.records.society import Authority
from oddtable.games.haunted_matter.society import purchases, trade
from oddtable.games.haunted_matter.society.wealth import Allowance
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.world import Playing, World

TAILORED = "sheet.tailored-armor"
DAYS_TO_TAILOR = 30
SELLS_FOR = {"blood-of-the-earth": 5}


@sheet.replaces(purchases.favor_when_doing_well, "sheet.wealth-five-favor")
def _favor(world: World) -> Authority:
    return "privileged"


@sheet.replaces(purchases.days_to_deliver, TAILORED)
def _tailoring(play: Playing, ware: str) -> int:
    title = "Is the armor to be tailored, which takes a month?"
    armor = ware in GEAR and GEAR[ware].item.wear != "none"
    if armor and play.confirm("tailored", None, title, TAILORED, default=False):
        play.tell(f"The armor is tailored, which takes {DAYS_TO_TAILOR} days.", TAILORED)
        return DAYS_TO_TAILOR
    return purchases.days_to_deliver.usual(play, ware)


@sheet.replaces(trade.allowance_for_goods, "sheet.treasure-within-wealth")
def _goods_are_supplies(world: World) -> Allowance | None:
    return "supplies"


@sheet.replaces(trade.is_rare, "sheet.exotics-rare")
def _is_rare(world: World, good: trade.Good) -> bool:
    return good.rare or good.id == "exotic-material"


@sheet.replaces(trade.selling_price, "sheet.earth-blood-price")
def _selling_price(world: World, good: trade.Good) -> int:
    return SELLS_FOR.get(good.id, good.sell)
