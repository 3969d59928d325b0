"""Morale, reactions and the Die of Fate."""

from typing import Annotated

from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Plain
from oddtable.games.action_points.picks import Actor, action, stage
from oddtable.games.action_points.rolling import Attempt, against_dc
from oddtable.games.action_points.world import Creature, Playing
from oddtable.games.cairn_family.encounters import morale_triggers, reaction_band

REACTIONS = ("hostile", "wary", "curious", "kind", "helpful")
ALONE = "0 HP"
Secret = Annotated[bool, Label("Secret")]


@stage("morale.test")
def test_morale(play: Playing) -> None:
    """One save for each group that has met a new trigger."""
    world = play.state
    sides: dict[str, list[Creature]] = {}
    for foe in world.revealed:
        sides.setdefault(foe.side, []).append(foe)
    for side, members in sides.items():
        lost = len([foe for foe in members if foe.state not in ("standing", "fled")])
        tested = world.morale.get(side, [])
        met, rule = morale_triggers(len(members), lost, tested), "morale.group"
        if len(members) == 1 and not members[0].hp and ALONE not in tested:
            met, rule = [ALONE], "morale.lone"
        if met and (standing := [foe for foe in members if foe.state == "standing"]):
            world.morale[side] = [*tested, *met]
            _hold_or_flee(play, standing, listed(met), rule)


def _hold_or_flee(play: Playing, group: list[Creature], cause: str, rule: str) -> None:
    tester = next((each for each in group if not each.leader), group[0])
    leader = next((each for each in group if each.leader and each is not tester), None)
    if leader and play.confirm("leader", None, f"Use {leader.name}'s WIL?", "morale.leader"):
        tester = leader
        play.why(f"{leader.name} leads, and saves for all", "morale.leader", to=GM)
    told, title = len(play.lines), f"{tester.name} tests morale ({cause})"
    attempt = Attempt(tester, "save", "willpower", bare=True)
    holds = against_dc(play, attempt, title, rule, wait="for real dice")
    play.lines[told:] = [line for line in play.lines[told:] if line.audience != PLAYERS]
    if not holds:
        for each in group:
            each.state, each.held = "fled", []
        names = listed([each.name for each in group])
        play.tell(f"Morale breaks, and away {'go' if group[1:] else 'goes'} {names}.", rule)


@action("morale.call", "Test morale", who="gm", rule="morale.group")
def call(play: Playing, creature: Actor) -> None:
    """For a shock that the usual triggers do not cover. Its whole group stands or runs."""
    if creature.is_pc:
        play.forbid(f"{creature.name}'s player decides when to run.", "morale.pc-exempt")
    fellows = [
        each
        for each in play.state.in_sight
        if each.side == creature.side and each.state == "standing" and not each.is_pc
    ]
    _hold_or_flee(play, fellows or [creature], "at the GM's call", "morale.group")


@action("reaction", "Roll a reaction", who="gm", rule="reaction.table")
def reaction(
    play: Playing, who: Annotated[str, Label("Whose")] = "The stranger", secret: Secret = True
) -> None:
    """For someone whose attitude to the party is in doubt."""
    to = GM if secret else ALL
    total = sum(play.roll("reaction", None, "Reaction", Plain(2, 6), to).result)
    play.tell(f"{who} is {REACTIONS[reaction_band(total)]} ({total}).", "reaction.table", to=to)


@action("fate", "Roll the Die of Fate", who="gm", rule="fate.die")
def fate(
    play: Playing, question: Annotated[str, Label("The question")] = "", secret: Secret = False
) -> None:
    """4 to 6 goes the party's way."""
    to = GM if secret else ALL
    verdict = "favours" if play.die("fate", None, "The Die of Fate", to=to) >= 4 else "is against"
    play.tell(f"{question} Fate {verdict} the party.".strip(), "fate.die", to=to)
