"""The twelve scars. Many leave a mark whose healing pays a gain."""

from oddtable.engine.fields import Field
from oddtable.engine.questions import Ask
from oddtable.games.action_points.body import heal_mark, kill, settle
from oddtable.games.action_points.marks import (
    CRITICAL_FAILED,
    CRITICAL_PASSED,
    HEALED,
    Bearer,
    bars,
    befall,
    entry,
)
from oddtable.games.action_points.picks import Anyone, stage
from oddtable.games.action_points.rolling import Attempt, against_dc
from oddtable.games.action_points.world import ATTRIBUTES, SHORT, Playing
from oddtable.games.cairn_family.time import deprive, start_dying


@stage("scar.take", certain=True)
def take_scar(play: Playing, creature: Anyone, number: int) -> None:
    if creature.state != "dead" and number:
        play.why("The HP before the hit picks the scar, up to 12", "scar.trigger")
        befall(play, creature, "scar", number)
        settle(play, creature)


def describe(it: Bearer, prompt: str, usual: str, *, by_player: bool = False) -> str:
    """Have the GM, or the player, fill in what the table leaves to them."""
    field = Field("text", prompt, "text", usual)
    title = f"{it.title}: {it.creature.name}"
    ask = Ask("describe", it.creature.asked if by_player else None, title, (field,), it.rule)
    return str(it.play.ask(ask)["text"] or usual)


def _steels_will(it: Bearer, sides: int) -> None:
    attempt = Attempt(it.creature, "save", "willpower", bare=True)
    if against_dc(it.play, attempt, f"{it.creature.name} saves with WIL", it.rule):
        it.grow("willpower", sides)


@entry("scar.01-lasting-scar")
def lasting_scar(it: Bearer) -> None:
    place = ("neck", "hands", "eye", "chest", "legs", "ear")[it.roll(1, 6, "where") - 1]
    it.tell(f"is scarred on the {place}.")
    it.mark(place, remedy="none")
    it.try_to_beat("hp", 1)


@entry("scar.02-rattling-blow")
def rattling_blow(it: Bearer) -> None:
    it.mark(healed=True)
    it.try_to_beat("hp", 1)


@entry("scar.03-walloped")
def walloped(it: Bearer) -> None:
    it.mark("until a few hours' rest", remedy="hours")
    deprive(it.play, it.creature, it.title, it.rule)


@entry("scar.04-broken-limb")
def broken_limb(it: Bearer) -> None:
    bone = ("leg", "leg", "arm", "arm", "rib", "skull")[it.roll(1, 6, "where") - 1]
    it.tell(f"has a broken {bone}.")
    it.mark(bone, remedy="week")


@entry("scar.05-diseased")
def diseased(it: Bearer) -> None:
    it.mark(remedy="week")


@entry("scar.06-head-wound")
def head_wound(it: Bearer) -> None:
    who, attribute = it.creature, ATTRIBUTES[(it.roll(1, 6, "which attribute") - 1) // 2]
    rolled, before = it.roll(3, 6, SHORT[attribute]), who.score(attribute)
    it.mark(healed=True)
    if rolled > who.score(f"max_{attribute}"):
        it.set_maximum(attribute, rolled)
    setattr(who, attribute, max(rolled, before))
    it.tell(f"rolls {rolled} against {SHORT[attribute]} {before}, and has {max(rolled, before)}.")


@entry("scar.07-hamstrung")
def hamstrung(it: Bearer) -> None:
    it.mark(remedy="week")


@entry("scar.08-deafened")
def deafened(it: Bearer) -> None:
    it.mark(remedy="aid")
    _steels_will(it, 4)


@entry("scar.09-re-brained")
def rebrained(it: Bearer) -> None:
    it.mark(healed=True)
    it.try_to_beat("willpower", 3)


@entry("scar.10-sundered")
def sundered(it: Bearer) -> None:
    lost = describe(it, "What is lost", "an ear")
    it.tell(f"loses {lost}.")
    it.mark(lost, remedy="none")
    _steels_will(it, 6)


@entry("scar.11-mortal-wound")
def mortal_wound(it: Bearer) -> None:
    it.mark(remedy="week")
    it.creature.state = "critical"
    start_dying(it.play.state, it.creature)
    deprive(it.play, it.creature, it.title, it.rule)


@entry("scar.12-doomed")
def doomed(it: Bearer) -> None:
    it.mark("until the next critical save")


walloped.on(HEALED)(lambda it: it.grow("hp", 6))
broken_limb.on(HEALED)(lambda it: it.try_to_beat("hp", 2))
diseased.on(HEALED)(lambda it: it.try_to_beat("hp", 2))
hamstrung.on(HEALED)(lambda it: it.try_to_beat("dexterity", 3))
doomed.on(HEALED)(lambda it: it.try_to_beat("hp", 3))
doomed.on(CRITICAL_FAILED)(lambda it: kill(it.play, it.creature, "meets their doom", it.rule))
bars(hamstrung, "move", "is hamstrung, and can barely move")
bars(mortal_wound, "act", "is out of action with a mortal wound")


@mortal_wound.on(HEALED)
def _survive(it: Bearer) -> None:
    it.creature.state, it.creature.dies_at = "standing", None
    it.set_maximum("hp", it.roll(2, 6, "maximum HP"))


@doomed.on(CRITICAL_PASSED)
def _cheat_doom(it: Bearer) -> None:
    if mark := it.creature.mark(it.effect):
        heal_mark(it.play, it.creature, mark)
