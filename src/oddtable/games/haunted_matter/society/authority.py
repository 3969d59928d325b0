"""Defying an order, and insulting what a faction holds dear."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.audience import GM
from oddtable.engine.board import STASH
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Field, flag, number, one_of, options
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Looking
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.moments import OFFERS, POOL, SCENES, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, Several, action, stage
from oddtable.games.haunted_matter.records.society import Authority, Faction
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.society.assets import record
from oddtable.games.haunted_matter.society.factions import (
    HOSTILE,
    Known,
    Whose,
    factions,
    local_faction,
    shift_reputation,
    the_locals,
)
from oddtable.games.haunted_matter.society.purse import (
    TREASURE,
    give_up,
    holders,
    pay_treasures,
    treasures_of,
)
from oddtable.games.haunted_matter.society.reputation import judged_by
from oddtable.games.haunted_matter.society.trials import roll_one_of
from oddtable.games.haunted_matter.society.whereabouts import end_stay
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Lasting, Playing

REFUSAL, INSULT, THREATENING = "authority.refusal", "authority.open-insult", "authority.threatening"
Manner = Literal["civil", "rude", "open-insult"]
LOSS_BY_RANK = {"dominant": 2, "privileged": 1}  # and these two are tiring to defy
LOSS_BY_MANNER = {"civil": 0, "rude": 1, "open-insult": 2}
ATTITUDES = {"neutral": 0, "friendly": 1, "hostile": -1}


@action("authority.defy", "Refuse an order", rule=REFUSAL)
def defy(
    play: Playing,
    character: Own,
    authority: Annotated[Authority, Label("Their authority", hint="King, bishop, guard, bandit")],
    order: Annotated[str, Label("The order")] = "",
    manner: Annotated[Manner, Label("How you refuse")] = "civil",
    faction: Annotated[Known | None, Label("Their faction, if not the local", rare=True)] = None,
) -> None:
    """Defying a ruler costs 2 reputation and a dignitary 1, with 1 fatigue, whatever you roll."""
    require_standing(play, character)
    rule = f"authority.{authority}"
    play.tell(f"{character.name} defies {authority} authority{saying(order)}", REFUSAL, rule)
    if rule != THREATENING:
        faction = faction or the_locals(play)
        loss = max(LOSS_BY_RANK.get(authority, 0), LOSS_BY_MANNER[manner])
        shift_reputation(play, -loss, rule, faction)
    play.then(_stand_firm, character, authority, faction)
    if authority in LOSS_BY_RANK:
        tire(play, character, 1, "from the strain of defiance", rule)
    if manner == "open-insult" and rule != THREATENING and faction:
        play.then(_guards_come, faction)


@stage("authority.stand-firm")
def _stand_firm(play: Playing, character: Own, authority: Authority, faction: Whose = None) -> None:
    rule, name = f"authority.{authority}", character.name
    attitudes = options({each: each.capitalize() for each in ATTITUDES})
    fields = [
        flag("strong-reason", "A strong reason to refuse: +1 die", owner=GM, rule=REFUSAL),
        one_of("attitude", "Their attitude", attitudes, owner=GM, rule=REFUSAL),
        *([judged_by(faction)] if faction else []),
    ]
    attempt = Attempt(play.state, character, "influence", purpose=f"{REFUSAL}/{authority}")
    result = make_test(play, attempt, f"{name} stands firm", rule, fields=fields).result
    if result.failed:
        play.tell(f"{name} gives way, and does as ordered.", rule)
    elif result.full:
        _prevail(play, character, authority, faction)
    elif authority == "executive":
        play.then(_guard_bristles, character)
    elif authority == "threatening":
        play.tell(f"{name} has bought a moment, and one chance to find a way out.", rule)
        play.then(_way_out, character)
    else:
        play.tell(f"{name} resists, and the party is thrown out. To stay means a fight.", rule)


def _prevail(play: Playing, character: Character, authority: str, faction: Faction | None) -> None:
    rule, name = f"authority.{authority}", character.name
    if authority == "threatening":
        begin(character, Lasting(_cowed.id, "Has them rattled"))
        play.tell(f"They lose their nerve: {name} has an advantage in dealing with them.", rule)
    elif authority == "dominant" and faction:
        faction.slighted = True
        until = f"until reputation with {faction.name} rises"
        play.tell(f"{name} resists. Social rolls in this land have a disadvantage {until}.", rule)
    elif authority == "executive":
        play.tell(f"{name} resists. They waver, and may take it to their betters.", rule)
    else:
        play.tell(f"{name} resists, and is tolerated for now.", rule)


@always(REFUSAL, needs=Need.PEOPLE).on(POOL)
def _motive_and_attitude(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.purpose.startswith(REFUSAL):
        if attempt.chose("strong-reason"):
            yield Modifier(Stat.DICE, 1, "a strong reason", REFUSAL)
        if dice := ATTITUDES[attitude := attempt.choices.get("attitude", "neutral")]:
            yield Modifier(Stat.DICE, dice, f"they are {attitude}", REFUSAL)


def _against_the_cowed(attempt: Attempt) -> bool:
    return attempt.group == "social" and bool(attempt.choices.get("cowed", True))


_cowed = effect(f"{THREATENING}/cowed")
_cowed.gives(POOL, Stat.DICE, 1, "they are rattled", _against_the_cowed)


@_cowed.on(OFFERS)
def _offer_the_edge(attempt: Attempt) -> Iterator[Field]:
    if attempt.group == "social":
        yield flag("cowed", "Against those you faced down: +1 die", True, rule=THREATENING)


@stage("authority.way-out")
def _way_out(play: Playing, character: Own) -> None:
    result = roll_one_of(play, character, (), f"{character.name} seeks a way out", THREATENING)
    fate = "has to do as ordered, for now" if result.failed else "gets out of it"
    play.tell(f"{character.name} {fate}.", THREATENING)


@stage("authority.guard-bristles")
def _guard_bristles(play: Playing, character: Own) -> None:
    rule, name = "authority.executive", character.name
    wants = options(
        {"backup": "Calls for backup", "bribe": "Wants a bribe", "favor": "Wants a favor"}
    )
    fields = (
        one_of("wants", "The guard", wants),
        number("bribe", "Treasures, if a bribe", 1, 9, 1),
    )
    answer = play.ask(
        Ask("guard", None, f"How does the guard take {name}'s refusal?", fields, rule)
    )
    bribe, price = answer["bribe"], count(answer["bribe"], "treasure")
    if answer["wants"] == "favor":
        play.tell(f"{name} resists, and now owes the guard a favor.", rule)
        record(play, "undertaking", "A favor owed to a guard", f"by {name}")
    elif (
        answer["wants"] == "bribe"
        and treasures_of(play.state, character) >= bribe
        and play.confirm("pay", character, f"Does {name} pay a bribe of {price}?", TREASURE)
    ):
        play.tell(f"{name} resists, and smooths it over with {price}.", rule)
        pay_treasures(play, character, bribe, TREASURE)
    else:
        play.tell(f"{name} resists, and the guard calls for help: leave, or fight.", rule)


@action("authority.insult", "Punish an open insult", who="gm", rule=INSULT)
def insult(play: Playing, faction: Whose = None, what: Annotated[str, Label("What")] = "") -> None:
    """The party has scorned a faction's values in public."""
    faction = faction or the_locals(play)
    play.tell(f"An open insult to {faction.name}{saying(what)}", INSULT)
    shift_reputation(play, -LOSS_BY_MANNER["open-insult"], INSULT, faction)
    play.then(_guards_come, faction)


@stage("authority.guards-come")
def _guards_come(play: Playing, faction: Known) -> None:
    ways = options({"flee": "Flees in time", "surrender": "Surrenders", "fight": "Fights"})
    way = play.choose("way", None, "The guards are called. What does the party do?", ways, INSULT)
    if way == "fight":
        faction.fought = True
        play.tell(f"The party fights the guards of {faction.name}.", INSULT)
        shift_reputation(play, min(HOSTILE - faction.reputation, 0), INSULT, faction)
    else:
        deed = "slips away before the guards come" if way == "flee" else "surrenders to the guards"
        play.tell(f"The party {deed}.", INSULT)


@action("authority.settle", who="gm", when=AT_PEACE, rule=INSULT)
def settle(play: Playing, faction: Known, won: Annotated[bool, Label("The party won")]) -> None:
    """What comes of a fight with the guards."""
    world = play.state
    if not faction.fought:
        raise NotNow(f"The party is not fighting the guards of {faction.name}.")
    faction.fought = False
    if won:
        play.tell(f"The party must flee the territory of {faction.name}.", INSULT)
        if faction is local_faction(world):
            end_stay(play)
        return
    play.tell("The party is jailed, and all that it has with it is sold.", INSULT)
    for holder in holders(world, *world.characters.values()):
        if sold := [item for item in holder.items.values() if not item.arcana]:
            play.why(f"{holder.name} loses {listed([item.name for item in sold])}", INSULT)
        for item in sold:
            give_up(play, holder, item)
    for id in world.society.transport:
        play.why(f"{world.stores[id].name} is sold", INSULT)
        world.stores[STASH].items |= world.stores.pop(id).items


@effect(INSULT).on(SCENES)
def _unsettled(looking: Looking) -> Iterator[Panel]:
    for faction in factions(looking.world):
        if faction.fought and looking.viewer.gm and not looking.world.fight:
            ends = {"The party beat the guards": True, "The guards won": False}
            offers = [
                Offer(label, "authority.settle", {"faction": faction.id, "won": won})
                for label, won in ends.items()
            ]
            lines = ["Play the fight, and then say how it ended. Losers forfeit all their gear."]
            title = f"The guards of {faction.name}"
            yield Panel(f"guards-{faction.id}", title, INSULT, lines=lines, offers=offers)


@action("authority.attire", "Check attire at the door", who="gm", rule="authority.attire")
def attire(
    play: Playing,
    event: Annotated[str, Label("The event")] = "",
    dress: Annotated[str, Label("What they must have")] = GEAR["fine-clothing"].name,
    excused: Annotated[Several | None, Label("Let in all the same")] = None,
) -> None:
    """Whoever does not carry the right clothes is turned away."""
    play.tell(f"Attire is checked at the door{saying(event)}", "authority.attire")
    for each in play.state.party:
        dressed = any(dress.casefold() in item.name.casefold() for item in each.items.values())
        fate = "let in" if dressed or each in (excused or ()) else "turned away"
        play.tell(f"{each.name} is {fate}.", "authority.attire")
