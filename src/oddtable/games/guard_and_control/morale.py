"""Foes who would rather live."""

from oddtable.engine.audience import GM
from oddtable.engine.explanation import listed
from oddtable.games.cairn_family.encounters import morale_triggers
from oddtable.games.guard_and_control.picks import stage
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.world import Creature, Playing

LONE = "its Guard"


@stage("morale.check")
def check_morale(play: Playing) -> None:
    """One save for each group that has met a new trigger."""
    groups: dict[str, list[Creature]] = {}
    for foe in play.state.revealed:
        groups.setdefault(foe.group, []).append(foe)
    for name, group in groups.items():
        standing = [foe for foe in group if foe.standing]
        tested = play.state.morale.get(name, [])
        triggers = morale_triggers(len(group), len(group) - len(standing), tested)
        if len(group) == 1 and group[0].guard == 0 < group[0].max_guard and LONE not in tested:
            triggers = [LONE]
        if triggers and standing:
            play.state.morale[name] = tested + triggers
            _test(play, standing, "morale.lone" if LONE in triggers else "morale.group")


def _test(play: Playing, standing: list[Creature], rule: str) -> None:
    shaken = [foe for foe in standing if not foe.fearless]
    if fearless := [foe.name for foe in standing if foe.fearless]:
        play.why(f"No morale check for {listed(fearless)}", "morale.exempt", to=GM)
    if not shaken:
        return
    saver = next((foe for foe in standing if foe.leader), shaken[0])
    if saver.leader and len(standing) > 1:
        play.why(f"The group uses {saver.name}'s CTRL", "morale.leader", to=GM)
    if not make_save(play, saver, "control", "for morale", rule):
        for foe in shaken:
            foe.state = "fled"
        play.tell(
            f"{listed([foe.name for foe in shaken])} {'flee' if shaken[1:] else 'flees'}.", rule
        )
