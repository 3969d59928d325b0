"""Powers that work on the story: a deed, a thing to hand, or a question for the GM."""

from oddtable.engine.fields import Field, Option, Values, flag, one_of, options
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Expiry
from oddtable.games.haunted_matter.foes import reveal
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.moments import EXPIRED, effect
from oddtable.games.haunted_matter.powers.using import Use, works
from oddtable.games.haunted_matter.words import UNSEEN, saying
from oddtable.games.haunted_matter.world import Item, Lasting

TO_HAND = "power.collector/item"


@works("tracker", "thief", "actor", "messenger", "telepath")
def _simply_done(use: Use) -> None:
    use.happen(use.describe()["words"])


@works("official")
def _pull_rank(use: Use) -> None:
    papers = flag("papers", "I have papers of office, real or forged", True)
    chosen = use.describe(papers)
    if not chosen["papers"]:
        use.play.forbid("An Official needs a document to show.", use.power.rule)
    use.happen(chosen["words"])


@works("collector")
def _produce(use: Use) -> None:
    name = use.describe(required=True)["words"]
    if name and use.gm_agrees(name):
        use.happen(name)
        give(use.play, use.character, item := Item(name, size="tiny"))
        begin(use.character, Lasting(TO_HAND, "", "scene", detail=item.id))


@effect(TO_HAND).on(EXPIRED)
def _put_away(expiry: Expiry) -> None:
    id = expiry.lasting.detail
    expiry.world.dropped.pop(id, None)
    for character in expiry.world.characters.values():
        if item := character.items.pop(id, None):
            expiry.play.why(f"{item.name} was for that scene only", "power.collector")


@works("inventor")
def _tinker(use: Use) -> None:
    ways = options({"scenery": "Work the scenery", "gadget": "Pull out a gadget"})
    chosen = use.describe(one_of("way", "How", ways))
    if use.gm_agrees(chosen["words"]):
        use.happen(chosen["words"])
        if chosen["way"] == "gadget":
            give(use.play, use.character, Item(chosen["words"] or "Gadget", size="tiny", uses=1))


def _consult(use: Use, question: str, hint: str, *more: Field) -> Values:
    """Put it to the GM. The power is paid for once there is an answer."""
    title = f"{use.character.name} {use.power.deed}{saying(question)}"
    answer = Field("answer", "Your answer", "prose", "", hint=f"{hint} Blank: you say it aloud.")
    given = use.play.ask(Ask("answer", None, title, (answer, *more), use.power.rule))
    use.happen(question)
    words = saying(given["answer"]) if given["answer"] else " aloud."
    use.play.tell(f"The GM answers{words}", use.power.rule)
    return given


HOW_TO_ANSWER = {
    "oracle": "Be honest.",
    "sensorist": "Be truthful, but only hint.",
    "talking-to-animals": "Say so if the animal is too simple to reply.",
}


@works(*HOW_TO_ANSWER)
def _question(use: Use) -> None:
    _consult(use, use.describe()["words"], HOW_TO_ANSWER[use.power.id])


@works("scout")
def _scout(use: Use) -> None:
    """The GM is always asked, so that the wait gives nothing away."""
    play, world = use.play, use.world
    lurking = [
        foe
        for foe in world.foes.values()
        if foe.state == "up" and (foe.hidden or any(each in foe.conditions for each in UNSEEN))
    ]
    trapped = [zone for zone in world.zones.values() if zone.trap and not zone.trap_found]
    among = [Option(foe.id, foe.name) for foe in lurking]
    among += [Option(zone.id, f"The trap in {zone.name}") for zone in trapped]
    fields = [Field("found", "Reveal", "many", [], options=tuple(among))] if among else []
    given = _consult(use, use.describe()["words"], "Name a hidden threat or fact.", *fields)
    found = given.get("found", [])
    for foe in (each for each in lurking if each.id in found):
        if foe.hidden:
            reveal(play, foe)
        lift(play, foe, *UNSEEN)
    for zone in trapped:
        if zone.id in found:
            zone.trap_found = True
            play.tell(f"There is a trap in {zone.name}: {zone.trap}.", use.power.rule)
