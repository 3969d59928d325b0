"""What moves reputation, what it does to social rolls, and what it earns."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Struct

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, Option, Values, one_of
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Looking
from oddtable.games.haunted_matter.magic.witnesses import do_favor
from oddtable.games.haunted_matter.moments import OFFERS, POOL, RECORDS, always, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import Own, action, stage
from oddtable.games.haunted_matter.records.society import Faction
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.society.assets import record
from oddtable.games.haunted_matter.society.factions import (
    DISTRUSTED,
    HONORED,
    INFLUENTIAL,
    KNOWN,
    OUTSIDER,
    RECOGNIZED,
    RESPECTED,
    SUSPICIOUS,
    TRACK,
    Known,
    Whose,
    faction_named,
    factions,
    hunt,
    local_faction,
    shift_reputation,
    standing,
    the_locals,
)
from oddtable.games.haunted_matter.society.trials import learn
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing, World

DEEDS, MIXED = "reputation.deeds", "reputation.mixed-outcome"
FACT, FAVORS = "reputation.recognized", "reputation.favors"
BOONS = {RECOGNIZED: "a local fact", RESPECTED: "a limited favor", HONORED: "a major favor"}
EFFECTS = {
    INFLUENTIAL: "rare goods for sale",
    KNOWN: "wealth +1",
    OUTSIDER: "wealth -1",
    DISTRUSTED: "no market, lodging or medick",
}


class Deed(Struct):
    id: str
    name: str
    worth: int
    favor: bool = False  # done for them on purpose

    @property
    def hint(self) -> str:
        return f"{self.worth:+}"


ALL_DEEDS = (
    Deed("mission", "A mission done", 1, favor=True),
    Deed("service", "An unwitting service", 1),
    Deed("exceptional", "An exceptional deed", 2, favor=True),
    Deed("failure", "A failed mission", -1),
    Deed("harm", "Harm or disrespect", -1),
    Deed("betrayal", "A betrayal", -2),
)


@action("faction.add", "Add a faction", who="gm", rule=TRACK)
def add(
    play: Playing,
    name: Annotated[str, Label("Name")],
    local: Annotated[bool, Label("The party is in its territory")] = False,
) -> None:
    """Any group with an opinion of the party. It starts at 0."""
    faction = faction_named(play, name)
    play.tell(f"Reputation with {faction.name} is {standing(faction.reputation)}.", TRACK)
    if local:
        enter(play, faction)


@action("faction.edit", "Edit a faction", who="gm")
def edit(
    play: Playing, faction: Known, details: Annotated[Values, Edit(Faction, "faction")]
) -> None:
    """Rename it, or set the party's reputation with it."""
    if details.get("name") == "":
        raise BadInput("The faction needs a name.")
    before, changed = faction.reputation, apply_edits(faction, details)
    faction.slighted &= faction.reputation <= before
    play.tell(f"{faction.name} is edited: {', '.join(changed) or 'nothing'}.")


@action("faction.remove", "Remove a faction", who="gm")
def remove(play: Playing, faction: Known) -> None:
    """Its opinion of the party goes with it."""
    if not play.state.society.factions.pop(faction.id, None):
        raise NotNow("Global reputation is switched off in the house rules.")
    play.tell(f"{faction.name} is no longer tracked.")


@action("faction.enter", "Say whose territory this is", who="gm", rule=TRACK)
def enter(
    play: Playing,
    faction: Annotated[Known | None, Label("Faction", hint="Nobody's, if you name none")] = None,
) -> None:
    """The local faction is the one whose opinion counts in social rolls and at the market."""
    society = play.state.society
    society.local = faction.id if faction else ""
    if society.stay:
        society.stay.faction = society.local
    play.tell(f"The party is in the territory of {faction.name if faction else 'nobody'}.", TRACK)


@action("reputation.deed", "Change reputation for a deed", who="gm", rule=DEEDS)
def deed(
    play: Playing,
    deed: Annotated[Deed, Pick(lambda _: ALL_DEEDS), Label("Deed")],
    faction: Whose = None,
    what: Annotated[str, Label("What happened")] = "",
) -> None:
    """A favor done for the local faction also empties the social clock."""
    faction = faction or the_locals(play)
    play.tell(f"{deed.name}{saying(what)}", DEEDS)
    shift_reputation(play, deed.worth, DEEDS, faction)
    if deed.favor and faction is local_faction(play.state) and play.state.witnesses.social_clock:
        do_favor(play)


@action("reputation.mixed", "Account for a mixed outcome", who="gm", rule=MIXED)
def mixed(play: Playing, character: Own, faction: Whose = None) -> None:
    """A mission both helped and hurt a faction. One character's influence decides its verdict."""
    play.then(_account, character, faction or the_locals(play))


@stage("reputation.account")
def _account(play: Playing, character: Own, faction: Known) -> None:
    attempt = Attempt(play.state, character, "influence")
    title = f"{character.name} accounts for the mission to {faction.name}"
    result = make_test(play, attempt, title, MIXED, fields=[judged_by(faction)]).result
    if by := result.full - result.failed:
        shift_reputation(play, by, MIXED, faction)
    else:
        play.tell(f"Reputation with {faction.name} is unchanged.", MIXED)


def owed_by(faction: Faction) -> list[int]:
    return [at for at in BOONS if at <= faction.reputation and at not in faction.granted]


@action("reputation.claim", "Claim what reputation has earned", rule=FAVORS)
def claim(
    play: Playing,
    faction: Known,
    level: Annotated[int, Label("The level that earned it", 1, 5)] = 1,
) -> None:
    """A local fact at +1, a limited favor at +4 and a major one at +5: each once from a faction."""
    if level not in BOONS:
        raise BadInput("Only levels 1, 4 and 5 earn something to claim.")
    rule = FACT if level == RECOGNIZED else FAVORS
    if level not in owed_by(faction):
        play.forbid(f"{faction.name} does not owe the party {BOONS[level]}.", rule)
    faction.granted = sorted({*faction.granted, level})
    play.tell(f"The party asks {faction.name} for {BOONS[level]}.", rule)
    if level == RECOGNIZED:
        play.fork(learn, f"What do the people of {faction.name} tell the party?", rule)
    else:
        record(play, "favor", BOONS[level].capitalize(), f"from {faction.name}")


def social_dice(faction: Faction) -> list[Modifier]:
    level, dice = faction.reputation, []
    if n := (level >= INFLUENTIAL) - (level <= SUSPICIOUS) - (level <= DISTRUSTED):
        dice.append(_social.modifier(Stat.DICE, n, f"{standing(level)} with {faction.name}"))
    if faction.slighted:
        label = f"the ruler of {faction.name} was defied"
        dice.append(Modifier(Stat.DICE, -1, label, "authority.dominant"))
    return dice


_social = always("reputation.social-modifier", needs=Need.MARVELS)
JUDGE, ADDRESSED = "reputation-with", "addressed"


def judged_by(faction: Faction) -> Field:
    """For a roll that is made before one faction, wherever the party may be."""
    only = [Option(faction.id, faction.name)]
    return one_of(ADDRESSED, "Before", only, owner=GM, rule=TRACK, rare=True)


@_social.on(OFFERS)
def _whose_opinion(attempt: Attempt) -> Iterator[Field]:
    known, local = factions(attempt.world), local_faction(attempt.world)
    if attempt.group == "social" and any(social_dice(each) for each in known):
        among = [Option("usual", local.name if local else "As usual"), Option("none", "Nobody's")]
        among += [Option(each.id, each.name) for each in known if each is not local]
        yield one_of(JUDGE, "Whose opinion counts", among, owner=GM, rule=_social.rule, rare=True)


@_social.on(POOL)
def _by_reputation(attempt: Attempt) -> Iterable[Modifier]:
    named: str = attempt.choices.get(JUDGE, "usual")
    named = attempt.choices.get(ADDRESSED, named) if named == "usual" else named
    known = {each.id: each for each in factions(attempt.world)}
    faction = local_faction(attempt.world) if named == "usual" else known.get(named)
    return social_dice(faction) if faction and attempt.group == "social" else ()


def effects_of(faction: Faction) -> list[str]:
    level, dice = faction.reputation, sum(each.amount for each in social_dice(faction))
    reached = [text for at, text in EFFECTS.items() if 0 < at <= level or level <= at < 0]
    return [each for each in (dice and f"social rolls {dice:+}", *reached, hunt(level)) if each]


def _row(world: World, faction: Faction, gm: bool) -> Row:
    args, local = {"faction": faction.id}, faction is local_faction(world)
    offers = [
        Offer(f"Ask for {BOONS[at]}", "reputation.claim", args | {"level": at})
        for at in owed_by(faction)
    ]
    if gm:
        offers.append(Offer("A deed", "reputation.deed", args, form=True))
        offers += [] if local else [Offer("We are there", "faction.enter", args)]
    note = " · ".join([standing(faction.reputation), *effects_of(faction)])
    return Row(faction.name + (" (local)" if local else ""), note, offers=offers)


@effect(TRACK).on(RECORDS)
def _panel(looking: Looking) -> Iterator[Panel]:
    world, gm = looking.world, looking.viewer.gm
    if not (rows := [_row(world, each, gm) for each in factions(world)]):
        return
    local = local_faction(world)
    status = f"{local.name}: {standing(local.reputation)}" if local else ""
    tools = {
        "Add a faction": "faction.add",
        "Mixed outcome": "reputation.mixed",
        "Open insult": "authority.insult",
        "Change territory": "faction.enter",
        "Edit a faction": "faction.edit",
        "Remove a faction": "faction.remove",
    }
    more = [Offer(label, name, form=True) for label, name in tools.items() if gm]
    yield Panel("reputation", "Reputation", TRACK, status, rows=rows, more=more, folded=True)
