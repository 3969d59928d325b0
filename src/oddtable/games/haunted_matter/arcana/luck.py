"""Arcana that meddle with a roll."""

from collections.abc import Iterator

from oddtable.dice.sources import GivenDice
from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Option
from oddtable.engine.questions import Plain
from oddtable.games.haunted_matter.amending import reread
from oddtable.games.haunted_matter.arcana.abilities import Ability, worn
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.critical import ON_THE_BRINK, Brink, lose_critical_die
from oddtable.games.haunted_matter.moments import AMENDING, POOL, ROLLED
from oddtable.games.haunted_matter.pool import verdict
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import OUTCOMES

coin = Ability("enchanted-coin", "Turn the main die", per="session")


@worn(coin.slug).on(AMENDING)
def _turn_the_main_die(rolled: Rolled) -> None:
    play, character, roll = rolled.play, rolled.character, rolled.roll
    if not (roll and coin.offered(play, character, "turns the main die")):
        return
    main, *rest = rolled.faces

    def option(face: int) -> Option:
        result = roll.read(GivenDice((face, *rest, *rolled.madness_faces)))
        return Option(str(face), f"{face}: {OUTCOMES[result.outcome]}")

    among = [option(face) for face in range(6, 0, -1) if face != main]
    face = int(play.choose("coin", character, "What does the main die show?", among, coin.rule))
    reread(rolled, (face, *rest), f"The main die turns from {main} to {face}", coin.rule)


chance = Ability("medallion-of-chance", "Roll again", status=True, per="session")


@worn(chance.slug).on(AMENDING)
def _roll_again(rolled: Rolled) -> None:
    play, character, roll = rolled.play, rolled.character, rolled.roll
    if roll and chance.offered(play, character, "rolls again"):
        faces = play.roll("again", character, f"{character.name} rolls again", roll).faces
        rolled.madness_faces = faces[roll.dice :]
        reread(rolled, faces[: roll.dice], "The dice fall anew", chance.rule)


@worn(chance.slug).on(ON_THE_BRINK)
def _cheat_death(brink: Brink) -> None:
    play, character = brink.play, brink.character
    if brink.highest < 6 and chance.offered(play, character, "rolls again"):
        dice = Plain(len(brink.faces), 6)
        brink.faces = play.roll("again", character, f"{character.name} rolls again", dice).faces
        play.tell(f"The dice fall anew: {' '.join(map(str, brink.faces))}.", chance.rule)


gamble = Ability("gamblers-dice", "Gamble", fatigue=2, critical_die=True)
gamble.on_the_card("one die, and 4 or more is a full success", lambda _: True)
worn(gamble.slug).gives(POOL, Stat.ONLY_ONE_DIE, 1, "a gamble", gamble.chosen)
worn(gamble.slug).gives(POOL, Stat.ALL_OR_NOTHING, 1, "a gamble", gamble.chosen)

puff = Ability("corpse-pipe", "Take a drag")
puff.on_the_card(
    "a critical success, for all your critical dice",
    lambda a: a.kind != "resist" and a.character.critical_dice,
)


@worn(puff.slug).on(POOL)
def _cannot_fail(attempt: Attempt) -> Iterator[Modifier]:
    if puff.chosen(attempt):
        yield verdict("critical-success", "the Corpse Pipe", puff.rule)


@worn(puff.slug).on(ROLLED)
def _burn_them_all(rolled: Rolled) -> None:
    while puff.chosen(rolled.attempt) and rolled.character.critical_dice:
        lose_critical_die(rolled.play, rolled.character, puff.rule)
