"""Arcana that change what others see, hear or feel of their bearer."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, Option, flag
from oddtable.games.haunted_matter.afflictions import averted, inflict, land_status
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, worn
from oddtable.games.haunted_matter.contexts import Affliction, Attempt
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.moments import OFFERS, POOL
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe

whisper = Ability("diadem-of-whisper", "Charm", fatigue=2, takes="attack")
STRANGERS = {"someone": "Someone else", "key": "A key NPC"}


@whisper.button()
def _charm(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    among = [Option(foe.id, foe.name) for foe in world.enemies]
    among += [Option(id, name) for id, name in STRANGERS.items()]
    price = "" if world.fight else " Outside a fight it also costs a mental status."
    whom = play.choose("charm", character, f"Who is charmed?{price}", among, use.rule)
    held = use.pay()
    if not world.fight:
        play.then(land_status, character, "mental")
    if not held:
        return
    foe = world.foes.get(whom) or Foe(name="The listener", key=whom == "key")
    if foe.key and foe.tier != "powerful":
        # A key NPC resists as a powerful enemy does.
        as_powerful = Foe(name=foe.name, tier="powerful", monster=foe.monster)
        if averted(Affliction(play, as_powerful, "charmed", character)):
            return
    inflict(play, foe, "charmed", character)


voices = Ability("necklace-of-voices", "Borrow a voice", fatigue=2, takes="action")
BORROWED = Modifier(Stat.LEVEL, 5, "a borrowed voice", voices.rule)


@voices.button()
def _borrow_a_voice(use: Use) -> None:
    world, character = use.world, use.character
    chosen = use.ask(
        Field("words", "Whose voice?", "text", "", hint="Or say it aloud."),
        flag("roll", "Someone must be fooled: roll deception with 5 dice", True),
    )
    use.tell("speaks a few words in another's voice", chosen["words"])
    attempt = Attempt(world, character, "deception", is_action=bool(world.fight), given=(BORROWED,))
    title = f"{character.name} rolls deception"
    use.pay(make_test(use.play, attempt, title, use.rule) if chosen["roll"] else None)


favor = Ability("golden-apple", "Make something happen", per="session", takes="action")
apple = worn(favor.slug)
DOMINANT = "authority.refusal/dominant"


def _sways(attempt: Attempt) -> bool:
    return attempt.trait == "influence" and attempt.purpose != DOMINANT


apple.gives(POOL, Stat.DICE, 1, "an air of wealth", lambda a: _sways(a) and not a.chose("dominant"))


@apple.on(OFFERS)
def _offer_the_exception(attempt: Attempt) -> Iterator[Field]:
    if _sways(attempt):
        yield flag("dominant", "Against a dominant authority: wealth is no help", rule=apple.rule)


@favor.button()
def _make_it_happen(use: Use) -> None:
    words = use.words("What happens?", "Something small, and plausible.")
    title = f"Does {use.character.name}'s wealth bring this about? {words}".strip()
    if gm_agrees(use.play, title, use.rule) and use.pay():
        use.tell("gets their way", words)
