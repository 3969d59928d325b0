"""The GM names a fight's boss, quarry or targets, beforehand or while it is on."""

from typing import Annotated

from oddtable.engine.audience import GM
from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.prep.encounter import UNDER_WAY
from oddtable.games.haunted_matter.prep.generator import AFight, ItsFoe, plan_in
from oddtable.games.haunted_matter.prep.marks import give_role, unmark
from oddtable.games.haunted_matter.prep.parts import NAMED, Part, parts_in_play, parts_of
from oddtable.games.haunted_matter.prep.time_pressure import time_pressure
from oddtable.games.haunted_matter.world import Foe, Playing, World

MOST_TARGETS, LONGEST_NAME = 12, 120


def _single_roles(scope: Scope[World]) -> list[Part]:
    return [part for part in parts_of(plan_in(scope)) if part.role and not part.role.several]


@action("prep.fight.role", "Name a prepared fight's boss, quarry or key foe", who="gm")
def name_beforehand(
    play: Playing,
    scene: AFight,
    part: Annotated[Part, Pick(_single_roles), Label("For")],
    foe: ItsFoe,
) -> None:
    """If it is hidden, the fight waits for you to reveal it."""
    assert scene.fight and part.role
    scene.fight.roles[part.id] = [foe.id]
    play.tell(f"{part.role.name}: {foe.name}.", part.rule, to=GM)


@action(
    "prep.fight.targets", "Name the targets of time pressure", who="gm", rule=time_pressure.rule
)
def name_targets(
    play: Playing,
    scene: AFight,
    things: Annotated[str, Label("Things", prose=True, hint="One to a line")] = "",
    foes: Annotated[
        list[Foe] | None, Pick(lambda scope: plan_in(scope).foes), Label("Foes")
    ] = None,
) -> None:
    """All of them must be stopped, unless you set another figure."""
    assert scene.fight
    names = list(dict.fromkeys(filter(None, map(str.strip, things.splitlines()))))
    if len(names) > MOST_TARGETS or any(len(name) > LONGEST_NAME for name in names):
        raise BadInput(f"Name {MOST_TARGETS} things at most, in up to {LONGEST_NAME} letters each.")
    scene.fight.targets = names
    scene.fight.roles[time_pressure.id] = [foe.id for foe in foes or ()]
    everything = listed([*(foe.name for foe in foes or ()), *names]) or "none is named"
    play.tell(f"Targets: {everything}.", time_pressure.rule, to=GM)


@action("fight.role", "Name the fight's boss, quarry or key foe", who="gm", when=UNDER_WAY)
def name_now(
    play: Playing,
    part: Annotated[
        Part, Pick(lambda scope: [e for e in parts_in_play(scope.state) if e.role]), Label("For")
    ],
    foe: Annotated[
        Foe,
        Pick(lambda scope: [e for e in scope.state.foes.values() if e.state == "up"]),
        Label("Foe"),
    ],
) -> None:
    """It takes the place of whoever had the role. A target joins the others."""
    assert part.role
    if not part.role.several:
        for other in play.state.foes.values():
            unmark(play, other, part)
    give_role(foe, part)
    to = GM if part.role.secret else foe.audience
    play.tell(f"{part.role.name}: {foe.name}.", part.rule, to=to)
    effect.gather(NAMED, [part.effect], Passing(play))
