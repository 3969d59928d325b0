"""Powers that decide what an enemy does: Mystic, Menacing and Mediator."""

from collections.abc import Iterator

from oddtable.engine.fields import Option, one_of
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Doing, Happening, Intent, Reacting
from oddtable.games.haunted_matter.enemy_actions import DEEDS, HOSTILE
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    FOE_ACTING,
    FOE_TURN_START,
    HURT,
    INTENDING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.costs import cost_of
from oddtable.games.haunted_matter.powers.using import NON_COMBAT, Use, works
from oddtable.games.haunted_matter.world import Foe, Lasting

FORESEEN, COWED, PARLEY = "power.mystic/foreseen", "power.menacing/cowed", "power.mediator/parley"
LEAST_AGAINST_A_KEY_NPC = 5


@works("mystic", when=lambda world, _: world.fight and world.enemies)
def _foresee(use: Use) -> None:
    world, character = use.world, use.character
    if not (world.fight and world.enemies):
        raise NotNow("Mystic works on an enemy, in a fight.")
    foes = [
        Option(each.id, f"{each.name} ({cost_of(character, use.power, each)} fatigue)")
        for each in world.enemies
    ]
    victims = [Option("anyone", "Whomever it would"), *(Option(e.id, e.name) for e in world.party)]
    chosen = use.ask(
        one_of("foe", "Enemy", foes),
        one_of("deed", "Its next action", [Option(*each) for each in DEEDS.items()], "defend"),
        one_of("target", "Against", victims),
    )
    foe, deed = world.foes[chosen["foe"]], chosen["deed"]
    target = world.characters.get(chosen["target"])
    words = f"{foe.name}'s next action is “{DEEDS[deed]}”" + (
        f", at {target.name}" if target else ""
    )
    if use.gm_agrees(f"{words}."):
        use.happen(words, foe)
        foe.lasting = [each for each in foe.lasting if each.effect != FORESEEN]
        detail = f"{deed} {target.id if target else ''}"
        begin(foe, Lasting(FORESEEN, "Foreseen", by=character.id, detail=detail))


def _holds(foe: Foe, main: int) -> bool:
    return not foe.key or main >= LEAST_AGAINST_A_KEY_NPC


@needing(Need.POWERS, FORESEEN).on(INTENDING)
def _as_foreseen(turn: Reacting) -> Iterator[Intent]:
    if (vision := under(turn.foe, FORESEEN)) and _holds(turn.foe, turn.main):
        deed, _, target = vision.detail.partition(" ")
        yield Intent("A mystic has foreseen it", "power.mystic", deed, target)


@effect(FORESEEN).on(FOE_TURN_START)
def _note_the_main_die(turn: Reacting) -> None:
    if vision := under(turn.foe, FORESEEN):
        vision.amount = turn.main


@effect(FORESEEN).on(FOE_ACTING)
def _vision_spent(doing: Doing) -> None:
    play, foe = doing.play, doing.foe
    if not (vision := under(foe, FORESEEN)):
        return
    end(play, foe, vision, quietly=True)
    if not _holds(foe, vision.amount):
        play.tell(f"{foe.name} slips the vision: it takes a main die of 5 or 6.", "power.mystic")
    elif vision.detail.partition(" ")[0] == doing.deed:
        play.tell(f"{foe.name} does just what was foreseen.", "power.mystic")
    else:
        play.tell(f"{foe.name} cannot do what was foreseen.", "power.mystic")


@works("menacing", "mediator")
def _sway(use: Use) -> None:
    """An enemy on the field stays its hand: for one reaction if cowed, or until it is hurt."""
    world = use.world
    among = [*(Option(e.id, e.name) for e in world.enemies), Option("other", "Someone else")]
    chosen = use.describe(one_of("whom", "Whom", among)) if world.enemies else use.describe()
    foe, words = world.foes.get(chosen.get("whom", "")), chosen["words"]
    if foe and foe.key:
        use.play.forbid(f"{foe.name} matters too much to be swayed like that.", NON_COMBAT)
    if foe and not use.gm_agrees(f"On {foe.name}. {words}"):
        return
    use.happen(words)
    if foe:
        id, name = (COWED, "Cowed") if use.power.id == "menacing" else (PARLEY, "Willing to talk")
        begin(foe, Lasting(id, name))
        use.play.tell(f"{foe.name} is {name.lower()}.", use.power.rule)


@needing(Need.POWERS, COWED).on(INTENDING)
def _obeys(turn: Reacting) -> Iterator[Intent]:
    if under(turn.foe, COWED):
        yield Intent("It is cowed", "power.menacing", "nothing", barred=HOSTILE)


@effect(COWED).on(FOE_ACTING)
def _finds_its_nerve(doing: Doing) -> None:
    end(doing.play, doing.foe, under(doing.foe, COWED))


@needing(Need.POWERS, PARLEY).on(INTENDING)
def _listens(turn: Reacting) -> Iterator[Intent]:
    if under(turn.foe, PARLEY):
        yield Intent("It is willing to talk", "power.mediator", "nothing", barred=HOSTILE)


@effect(PARLEY).on(HURT)
def _talks_are_off(hurt: Happening) -> None:
    end(hurt.play, hurt.creature, under(hurt.creature, PARLEY))
