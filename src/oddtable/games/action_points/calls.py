"""Actions and Saves that are not attacks."""

from collections.abc import Sequence
from typing import Annotated, Literal

from oddtable.engine.audience import ALL, GM
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, flag
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.action_points.body import require_able
from oddtable.games.action_points.check import STRANGER, Kind, succeeds
from oddtable.games.action_points.marks import trait
from oddtable.games.action_points.picks import (
    Actor,
    Advantage,
    Anyone,
    Several,
    Target,
    Targets,
    action,
    stage,
)
from oddtable.games.action_points.rolling import (
    Attempt,
    against_dc,
    announce,
    edge,
    odds_of_outrolling,
    odds_of_saving,
    roll_check,
)
from oddtable.games.action_points.turns import pay
from oddtable.games.action_points.world import SHORT, Attribute, Creature, Playing

What = Annotated[str, Label("What is attempted")]
DC = Annotated[int | None, Label("DC", 0, 99, "20 is average")]


def _about(what: str) -> str:
    return f" ({what})" if what else ""


@action("act", "Try something", rule="action.declare")
def act(
    play: Playing,
    creature: Actor,
    attribute: Attribute,
    what: What = "",
    targets: Annotated[Targets, Label("Contested by", hint="Nobody means a DC")] | None = None,
) -> None:
    """Anything that you can describe, against a DC or against someone's Save."""
    require_able(play, creature)
    price = pay(play, creature, play.state.house_rules.attack_ap)
    attempt_action(play, Attempt(creature, "action", attribute), what, targets or [], price)


def attempt_action(
    play: Playing,
    attempt: Attempt,
    what: str,
    targets: list[Creature],
    price: Sequence[Field] = (),
) -> None:
    creature = attempt.creature
    title = f"{creature.name} acts{_about(what)}"
    price = [*price, *_persuasion(creature)]
    if _is_shunned(play, creature, title):
        return
    if not targets:
        against_dc(play, attempt, title, "action.declare", fields=price)
        return
    thrown = roll_check(
        play,
        attempt,
        title,
        "action.contested",
        lambda check, _: [odds_of_outrolling(check, "action", STRANGER, ALL)],
        fields=price,
    )
    text = f"{title} against {listed([each.name for each in targets])}{{}}."
    announce(play, creature, thrown.result, text, "action.contested")
    for target in targets:
        play.then(contest, target, creature, thrown.choices["attribute"], thrown.result.total)


def _persuasion(creature: Creature) -> list[Field]:
    shunned = trait(creature, "cannot persuade")
    return [flag("persuades", "This is persuasion: it fails", rule=each.rule) for each in shunned]


def _is_shunned(play: Playing, creature: Creature, title: str) -> bool:
    shunned = trait(creature, "cannot persuade")
    if not (shunned and play.leaning("check", creature.asked).get("persuades")):
        return False
    play.tell(f"{title}: nobody can bear to listen, and it fails.", shunned[0].rule)
    return True


@stage("act.contest")
def contest(
    play: Playing, creature: Anyone, initiator: Anyone, attribute: Attribute, total: int
) -> None:
    _resist(play, Attempt(creature, "save", attribute), initiator, total)


def _resist(play: Playing, attempt: Attempt, initiator: Creature, total: int) -> bool:
    creature, secret = attempt.creature, initiator.numbers_audience == GM
    rolled = roll_check(
        play,
        attempt,
        f"{creature.name} saves against {initiator.name}",
        "save.contested",
        lambda check, _: odds_of_saving(check, total, secret, STRANGER),
    ).result
    saved = succeeds("save", rolled.total, total)
    text = f"{creature.name} {'saves' if saved else 'fails to save'}{{}}"
    verdict = f", and {initiator.name} {'fails' if saved else 'succeeds'}."
    announce(play, creature, rolled, text + verdict, "save.contested", "check.compare")
    _note_save(creature, saved)
    return saved


def _note_save(creature: Creature, saved: bool) -> None:
    if creature.last:
        creature.last.failed_save = not saved


@action("save", "Make a Save", rule="save.roll")
def save(play: Playing, creature: Actor, attribute: Attribute) -> None:
    """Against an average DC, unless the GM sets another."""
    called(play, creature, attribute, "save")


@action("save.call", "Call for a Save or an Action", who="gm", rule="save.describe")
def call(
    play: Playing,
    attribute: Attribute,
    creatures: Several | None = None,
    danger: Annotated[str, Label("The danger")] = "",
    dc: DC = None,
    hidden: Annotated[bool, Label("Hide the DC")] = False,
    advantage: Advantage = 0,
    kind: Annotated[Literal["save", "action"], Label("Kind")] = "save",
) -> None:
    """It appears on their phones. With nobody named, the whole party rolls."""
    if not (chosen := creatures or [each for each in play.state.in_sight if not each.is_foe]):
        raise NotNow("Nobody is here to roll.")
    names = listed([each.name for each in chosen])
    text = f"The GM calls for a {SHORT[attribute]} {kind} from {names}{_about(danger)}."
    play.tell(text, "save.describe" if kind == "save" else "action.declare")
    for each in chosen:
        play.fork(called, each, attribute, kind, danger, dc, hidden, advantage)


@stage("save.called")
def called(
    play: Playing,
    creature: Anyone,
    attribute: Attribute,
    kind: Kind,
    danger: str = "",
    dc: DC = None,
    hidden: bool = False,
    advantage: Advantage = 0,
) -> None:
    attempt = Attempt(creature, kind, attribute, [edge(advantage, "from the GM", "")])
    title = f"{creature.name} {'saves' if kind == 'save' else 'acts'}{_about(danger)}"
    price = [*pay(play, creature, 0, any_time=True), *_persuasion(creature)]
    if _is_shunned(play, creature, title):
        return
    passed = against_dc(play, attempt, title, f"{kind}.roll", dc, hidden=hidden, fields=price)
    _note_save(creature, passed or kind == "action")


@action("act.trivial", "Decide without a roll", who="gm", rule="action.trivial")
def trivial(
    play: Playing,
    creature: Actor,
    what: What = "",
    outcome: Literal["succeeds", "fails"] = "succeeds",
) -> None:
    """For what is too easy, or too hopeless, to need dice."""
    play.tell(f"{creature.name} {outcome} without a roll{_about(what)}.", "action.trivial")


@action("retreat", "Retreat", rule="combat.retreat")
def retreat(
    play: Playing,
    creature: Actor,
    to: Annotated[str, Label("To what safe place")],
    pursuer: Annotated[Target, Label("Pursued by", hint="Nobody means a DC")] | None = None,
) -> None:
    """It takes somewhere safe to run to, and a DEX Save."""
    require_able(play, creature, "move")
    attempt = Attempt(creature, "save", "dexterity", bare=True)
    if pursuer:
        chase = Attempt(pursuer, "action", "dexterity", bare=True)
        title = f"{pursuer.name} gives chase"
        total = roll_check(play, chase, title, "combat.retreat", lambda *_: ()).result.total
        escapes = _resist(play, attempt, pursuer, total)
    else:
        escapes = against_dc(play, attempt, f"{creature.name} runs for {to}", "combat.retreat")
    if escapes:
        play.tell(f"{creature.name} gets away to {to}.", "combat.retreat")
        if creature.is_foe or play.state.fight:
            creature.state, creature.held = "fled", []
