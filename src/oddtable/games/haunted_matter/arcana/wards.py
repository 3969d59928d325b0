"""Arcana that keep harm away."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, one_of, options
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, in_use, worn
from oddtable.games.haunted_matter.contexts import Affliction, Attempt, Harm
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import AVERTING, LANDING, TAKING, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.combat.using import for_turns
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Body, Character, Creature, Foe, World
from oddtable.games.haunted_matter.zones import steps_between

PAINLESS_TURNS = 2
ELEMENTS = {"fire": "Fire", "air": "Air", "earth": "Earth", "water": "Water"}

cube = Ability("cube-of-pain", "Still all pain")
OPEN = f"{cube.rule}/open"
_near_the_cube = always(f"{cube.rule}/near", Character, Foe, Body, needs=Need.ARCANA)


@cube.button(when=lambda now: not under(now.character, OPEN))
def _open(use: Use) -> None:
    if use.pay():
        begin(use.character, for_turns(use.character, OPEN, "Painless calm", PAINLESS_TURNS))
        use.tell(f"stills all damage in their zone for {PAINLESS_TURNS} turns")


def _sheltered(world: World, creature: Creature | None) -> bool:
    bearers = (each for each in world.characters.values() if under(each, OPEN))
    return any(creature and not steps_between(world, e.zone, creature.zone) for e in bearers)


_near_the_cube.gives(
    TAKING, Stat.IMMUNE, 1, "the Cube of Pain", lambda a: _sheltered(a.world, a.target)
)


@_near_the_cube.on(LANDING)
def _even_the_unavoidable(harm: Harm) -> None:
    if harm.amount and _sheltered(harm.world, harm.victim):
        harm.amount = 0
        harm.play.why("The Cube of Pain swallows it", cube.rule, to=harm.victim.audience)


absorb = Ability("absorbers", "Absorb an element", per="session", takes="action")
release = Ability(absorb.slug, "Let it out", "release", charges=0, takes="action", risky=False)
absorbers = worn(absorb.slug)


@absorbers.on(AVERTING)
def _never_let_go(coming: Affliction) -> Iterator[Line]:
    if coming.what in ("disarm", "disarmed"):
        yield Line(f"{coming.victim.name}'s gauntlets never let go.", (absorb.rule,))


@absorb.button()
def _absorb(use: Use) -> None:
    source = Field("words", "From what?", "text", "", hint="A burning house, but not a city.")
    chosen = use.ask(one_of("element", "Element", options(ELEMENTS)), source)
    if use.pay():
        use.item.detail = chosen["element"]
        use.tell(f"soaks up {use.item.detail}, and now resists it", chosen["words"])


@absorbers.on(TAKING)
def _resist(attempt: Attempt) -> Iterator[Modifier]:
    assert isinstance(attempt.target, Character)
    item = in_use(attempt.target, absorb.slug)
    if item and item.detail and item.detail == attempt.element.lower():
        yield absorbers.modifier(Stat.DAMAGE_DICE, -1, f"resistant to {item.detail}")


@release.button(when=lambda now: now.item.detail)
def _release(use: Use) -> None:
    words = use.words("To do what?")
    use.tell(f"lets out the {use.item.detail}", words)
    use.item.detail = ""


venom = Ability("ring-of-venom", "Ignore an attack", critical_die=True, per="session")


@worn(venom.slug).on(LANDING)
def _feel_nothing(harm: Harm) -> None:
    victim = harm.victim
    assert isinstance(victim, Character)
    if not (harm.attempt and harm.amount):
        return
    if venom.offered(harm.play, victim, f"ignores {harm.amount} damage"):
        harm.amount = 0
