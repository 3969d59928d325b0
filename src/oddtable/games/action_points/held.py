"""Held Actions: paid for and settled now, and rolled when their moment comes."""

from typing import Annotated, Literal

from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput, NotNow
from oddtable.games.action_points.attack import Weapon, held_weapon, strike
from oddtable.games.action_points.body import require_able
from oddtable.games.action_points.calls import attempt_action
from oddtable.games.action_points.magic import castable, work_spell
from oddtable.games.action_points.picks import IN_A_FIGHT, Actor, Advantage, Target, action
from oddtable.games.action_points.rolling import Attempt, edge
from oddtable.games.action_points.turns import spend
from oddtable.games.action_points.world import (
    AUTOMATIC,
    MOST_ADVANTAGE,
    Attribute,
    Held,
    HeldKind,
    Playing,
    World,
)


@action("hold", "Hold an action", when=IN_A_FIGHT, rule="ap.held-declare")
def hold(
    play: Playing,
    creature: Actor,
    kind: Annotated[HeldKind | Literal["parry-and-counter"], Label("To")],
    trigger: Annotated[str, Label("When", hint="A dodge or parry meets the next attack")] = "",
    weapon: Weapon | None = None,
    attribute: Attribute | None = None,
    advantage: Advantage = 0,
    ap: Annotated[int | None, Label("AP for each action held", 0, 12, rare=True)] = None,
) -> None:
    """Pay now. It lapses, with no refund, when your next turn starts."""
    require_able(play, creature)
    rules = play.state.house_rules
    kinds: list[HeldKind] = ["parry", "attack"] if kind == "parry-and-counter" else [kind]
    usual = rules.spell_ap if kind == "spell" else rules.attack_ap
    spend(play, creature, len(kinds) * (usual if ap is None else ap))
    if not weapon and kinds[0] in ("attack", "parry"):
        weapon = next(iter(creature.weapons), None)
    nimble = kind == "dodge" or (weapon and weapon.ranged)
    for each in kinds:
        held = Held(
            id=play.new_id("held"),
            kind=each,
            trigger=trigger,
            attribute=attribute or ("dexterity" if nimble else "strength"),
            item=weapon.id if weapon else "",
            advantage=advantage,
            counters=each == "attack" and len(kinds) > 1,
        )
        creature.held.append(held)
        text = f"{creature.name} holds an action ({held.name})."
        play.tell(text, "ap.held-declare", to=creature.numbers_audience)


def _ready(scope: Scope[World]) -> list[Held]:
    creature = scope.chosen.get("creature")
    return [each for each in creature.held if each.kind not in AUTOMATIC] if creature else []


@action("held.trigger", "Take a held action", when=IN_A_FIGHT, rule="ap.held-trigger")
def trigger(
    play: Playing,
    creature: Actor,
    held: Annotated[Held, Pick(_ready), Label("Which")],
    target: Target | None = None,
) -> None:
    """Its moment has come. It was paid for already."""
    require_able(play, creature, "cast" if held.kind == "spell" else "act")
    if held.kind in ("help", "trip") and not target:
        raise BadInput(f"Choose whom to {held.kind}.")
    creature.held.remove(held)
    rules = ("ap.held-trigger", "ap.held-help" * (held.kind in ("help", "trip")))
    play.tell(f"{creature.name} takes their held action.", *rules)
    targets = [target] if target else []
    if held.kind == "attack":
        strike(play, creature, held_weapon(creature, held), targets, held=held)
    elif held.kind == "help" and target:
        target.advantage = min(target.advantage + 1, MOST_ADVANTAGE)
        play.tell(f"{target.name} has Advantage on their next roll.", "ap.held-help")
    elif held.kind == "spell":
        if not (pages := {page.id: page for page in castable(play.state, creature)}):
            raise NotNow(f"{creature.name} has no spell to cast.")
        among = [Option(page.id, page.name) for page in pages.values()]
        work_spell(play, creature, pages[play.choose("page", creature.asked, "Which spell", among)])
    else:
        given = [edge(held.advantage, "settled when it was held", "ap.held-declare")]
        attempt = Attempt(creature, "action", held.attribute, given, [held.item])
        attempt_action(play, attempt, "a trip" if held.kind == "trip" else "as planned", targets)
