"""Moves on a sheet: points in hand, and then the moves under what the player wants to do."""

from collections.abc import Iterator

from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.moments import SECTIONS, Standing, always
from oddtable.games.haunted_matter.moves import hiding
from oddtable.games.haunted_matter.moves.catalog import MOVES, NARRATIVE_POINT, Aim, Move
from oddtable.games.haunted_matter.moves.costs import price_list, priced
from oddtable.games.haunted_matter.moves.making import traits_for
from oddtable.games.haunted_matter.moves.points import affords, in_hand, is_open
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.records.moves import Points
from oddtable.games.haunted_matter.words import spoken, titled

AIMS: dict[Aim, str] = {
    "learn": "examine, recall, ask",
    "sway": "persuade, lie, frighten",
    "sneak": "hide, steal, pretend",
    "travel": "guide, climb, steer",
    "dare": "last resorts, rituals",
}


@always(f"{NARRATIVE_POINT}/sheet").on(SECTIONS)
def _sections(now: Standing) -> Iterator[Panel]:
    if not now.character.standing:
        return
    yield from (_in_hand(now, e) for e in now.character.moves.points.values() if is_open(e))
    if not now.world.fight:
        for aim, gist in AIMS.items():
            yield Panel(
                f"moves-{aim}", titled(aim), status=gist, rows=[*_rows(now, aim)], folded=True
            )


def _rows(now: Standing, aim: Aim) -> Iterator[Row]:
    for move in (each for each in MOVES.values() if each.aim == aim):
        trait = traits_for(now.world, now.character, move)[0]
        note = f"{move.use} ({spoken(trait)} {now.character.traits[trait]})"
        offer = now.offer("Roll", move.rule, form=bool(move.subject or move.own_action))
        yield Row(move.name, note, move.rule, offers=[offer])
    if aim == "sneak":
        begin = now.offer("Begin", hiding.HIDING)
        yield Row(hiding.NAME, "Work where you should not be", hiding.HIDING, offers=[begin])


def _in_hand(now: Standing, points: Points) -> Panel:
    move = MOVES[points.venture.move]
    lines = [line for line in (points.venture.about, move.note) if line]
    panel = Panel(f"points-{move.id}", move.name, move.rule, in_hand(points), lines)
    panel.folded = now.world.fight is not None
    for id, purchase in move.on_sale.items():
        if id in move.purchases and len(move.purchases) > 1:
            panel.rows.append(_row(now, move, points, id))
        elif affords(points, id):
            buttons = panel.offers if id in move.purchases else panel.more
            buttons.append(_spend(now, move, id, purchase.label))
        elif move.overstep and id in move.purchases:
            panel.more.append(_spend(now, move, id, "Go on, and be found out"))
    if points.for_sale:
        label = f"Buy a point ({points.for_sale[0]} fatigue)"
        panel.offers.append(now.offer(label, "move.buy", move=move.id))
    panel.more.append(now.offer("Be done with it", "move.finish", move=move.id))
    return panel


def _row(now: Standing, move: Move, points: Points, id: str) -> Row:
    purchase = move.purchases[id]
    price = ", ".join(
        [count(purchase.cost, "point"), *price_list(priced(purchase, points.venture))]
    )
    if affords(points, id):
        if purchase.most:
            price += f"; {min(purchase.most - points.spent_on.count(id), points.left)} left"
        return Row(purchase.label, price, offers=[_spend(now, move, id, "Spend")])
    if move.overstep:
        return Row(purchase.label, "gives you away", offers=[_spend(now, move, id, "Do it anyway")])
    return Row(purchase.label, price)


def _spend(now: Standing, move: Move, id: str, label: str) -> Offer:
    return now.offer(label, "move.purchase", move=move.id, what=id)
