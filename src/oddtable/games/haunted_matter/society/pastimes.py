"""Downtime spent on people, on money and on oneself."""

from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, Option, number
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.growth.points import earn, gm_agrees
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.society.assets import record
from oddtable.games.haunted_matter.society.bank import has_bank, rise, withdraw
from oddtable.games.haunted_matter.society.downtime import Pastime, activity
from oddtable.games.haunted_matter.society.factions import (
    local_faction,
    shift_reputation,
)
from oddtable.games.haunted_matter.society.purse import hand_to, pay_treasures
from oddtable.games.haunted_matter.society.romance import court
from oddtable.games.haunted_matter.society.trade import GOODS, RARE, is_rare, pick_kind
from oddtable.games.haunted_matter.society.trials import exact_a_cost, learn, roll_one_of
from oddtable.games.haunted_matter.society.wealth import MAGNATE, POOR
from oddtable.games.haunted_matter.things.catalogue import fresh
from oddtable.games.haunted_matter.world import Character, Item, World

PEOPLE, MONEY, YOURSELF = "People", "Money and goods", "Yourself"
PAY_FOR_A_MISSION = 2


def _roll(now: Pastime, deed: str, *traits: str) -> Result:
    title = f"{now.character.name} {deed}" + (f" ({now.words})" if now.words else "")
    return roll_one_of(now.play, now.character, traits, title, now.rule)


def _succeeds(now: Pastime, deed: str, *traits: str) -> bool:
    """For the rolls to which the book gives no results: a partial works, at a cost."""
    result = _roll(now, deed, *traits)
    if result.failed:
        now.play.tell("Nothing comes of it.", now.rule)
    elif not result.full:
        now.play.then(exact_a_cost, now.character, now.rule)
    return not result.failed


@activity("downtime.read-tome", YOURSELF, "Learn one fact that matters")
def _read(now: Pastime) -> None:
    now.begin("reads a tome")
    now.play.fork(learn, f"What does {now.character.name} find in the tome?", now.rule)


@activity("downtime.development-point", YOURSELF, "1 development point, once a real month")
def _train(now: Pastime) -> None:
    dealings, month = now.character.dealings, now.play.today[: len("2026-01")]
    if dealings.studied and dealings.studied == month:
        now.play.forbid(f"{now.character.name} has trained once in this real month.", now.rule)
    dealings.studied = month
    now.begin("trains")
    earn(now.play, now.character, 1, now.rule)


@activity("downtime.romance", YOURSELF, "Any trait, towards a bond")
def _romance(now: Pastime) -> None:
    court(now.play, now.character, now.words)


@activity("downtime.other", YOURSELF, "Propose it to the GM", "Your own idea")
def _other(now: Pastime) -> None:
    play, idea = now.play, now.words or "an idea of their own"
    title = f"May {now.character.name} spend a downtime action on this: {idea}?"
    if gm_agrees(play, title, now.rule):
        now.begin("spends some days on an idea")
    else:
        now.called_off = True


@activity("downtime.build-contact", PEOPLE, "Influence")
def _contact(now: Pastime) -> None:
    result = _roll(now, "seeks a contact", "influence")
    if result.failed:
        now.play.tell("Nobody takes an interest.", now.rule)
        return
    contact = f"contact in {'privileged' if result.full else 'executive'} authority"
    now.play.tell(f"{now.character.name} gains a {contact}.", now.rule)
    record(now.play, "contact", f"A {contact}", now.words or f"{now.character.name}'s")


@activity("downtime.host-gathering", PEOPLE, "Persuasion or influence, for +1 reputation")
def _host(now: Pastime) -> None:
    if _succeeds(now, "hosts a gathering", "persuasion", "influence"):
        shift_reputation(now.play, 1, now.rule)


@activity("downtime.send-message", PEOPLE, "To any civilized place")
def _write(now: Pastime) -> None:
    now.begin("sends a message, which will arrive")


@activity("downtime.cover-tracks", PEOPLE, "Deception, to shake off those who seek you")
def _cover(now: Pastime) -> None:
    if _succeeds(now, "covers the party's tracks", "deception"):
        now.play.tell("The trail goes cold.", now.rule)
        stay = now.play.state.society.stay
        if stay and stay.hiding and now.play.hindsight("safe", None, "They need hide no longer"):
            stay.hiding = False
            now.play.tell("The party comes out of hiding.", now.rule)


def _in_disgrace(world: World, _: Character) -> bool:
    faction = local_faction(world)
    return bool(faction and (faction.reputation < 0 or faction.slighted))


@activity(
    "downtime.cover-tracks/mend", PEOPLE, "Deception, for +1", "Repair reputation", _in_disgrace
)
def _mend(now: Pastime) -> None:
    if _succeeds(now, "mends the party's name", "deception"):
        shift_reputation(now.play, 1, now.rule)


@activity("downtime.send-hireling", PEOPLE, "Persuasion, and 2 treasures a head")
def _dispatch(now: Pastime) -> None:
    play, fields = now.play, (number("people", "Hirelings, at 2 treasures each", 1, 15, 1),)
    people = play.ask(Ask("people", now.character, "How many are sent?", fields, now.rule))[
        "people"
    ]
    sent = count(people, "hireling")
    now.play.tell(f"{now.character.name} hires {sent}.", now.rule)
    pay_treasures(play, now.character, PAY_FOR_A_MISSION * people, now.rule)
    if _succeeds(now, "sends them on a mission", "persuasion"):
        play.tell("They see it through.", now.rule)


@activity("downtime.underworld-information", PEOPLE, "Persuasion, influence or deception")
def _ask_around(now: Pastime) -> None:
    if _succeeds(now, "asks around the underworld", "persuasion", "influence", "deception"):
        now.play.fork(learn, f"What does the underworld tell {now.character.name}?", now.rule)


@activity("downtime.spread-rumor", PEOPLE, "Deception")
def _gossip(now: Pastime) -> None:
    if _succeeds(now, "spreads a rumor", "deception"):
        now.play.tell("Soon everyone has heard it.", now.rule)
        record(now.play, "undertaking", "A rumor going round", now.words)


@activity("downtime.intimidate", PEOPLE, "Intimidation: a favor, for 1 reputation")
def _lean_on(now: Pastime) -> None:
    if _succeeds(now, "leans on someone", "intimidation"):
        now.play.tell("The party is owed a favor by executive authority.", now.rule)
        record(now.play, "favor", "A favor from executive authority", now.words)
        shift_reputation(now.play, -1, now.rule)


@activity("downtime.acquire-rare-item", MONEY, "At its listed price")
def _acquire(now: Pastime) -> None:
    play, character = now.play, now.character
    rare = [each for each in GOODS.values() if is_rare(play.state, each) and each.gear]
    among = [*(Option(e.id, e.name, e.hint) for e in rare), Option("other", "Something else")]
    good = GOODS.get(play.choose("good", character, "What do you look for?", among, RARE))
    if good and (gear := pick_kind(play, character, good)):
        item, price = fresh(gear), good.buy
    else:
        name = Field("name", "What turns up", "text", now.words or "A rare item", required=True)
        fields = (name, number("price", "Treasures", 0, 30, 3))
        terms = play.ask(Ask("terms", None, f"What can {character.name} get?", fields, now.rule))
        item, price = Item(terms["name"]), terms["price"]
    now.begin(f"tracks down {item.name}")
    pay_treasures(play, character, price, now.rule)
    hand_to(play, character, item)


def _may_rise(world: World, _: Character) -> bool:
    return has_bank(world) and world.society.wealth < MAGNATE


@activity("downtime.bank", MONEY, "Pay in what is owed, and rise a level", when=_may_rise)
def _sign(now: Pastime) -> None:
    now.begin("signs the papers at the bank")
    rise(now.play, now.character)


def _may_withdraw(world: World, _: Character) -> bool:
    return has_bank(world) and world.society.wealth > POOR


@activity("wealth.withdrawal", MONEY, "Wealth -1, for treasures", "Cash in a level", _may_withdraw)
def _cash_in(now: Pastime) -> None:
    now.begin("cashes in a level of wealth")
    withdraw(now.play, now.character)
