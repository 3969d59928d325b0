"""Arcana that lend their bearer senses or limbs."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, worn
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Rolled
from oddtable.games.haunted_matter.darkness import darkvision
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import ACTING, LIMBS, OFFERS, POOL, ROLLED, effect
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.pool import verdict
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import UNSEEN, saying
from oddtable.games.haunted_matter.world import Lasting, Playing

mourn = Ability("mourning-helm", "Sense the dead", per="session")
scry = Ability("crystal-ball", "See through a wall", fatigue=3, splinter=True, takes="action")


@mourn.button()
def _sense_the_dead(use: Use) -> None:
    if use.pay():
        use.tell("reaches out for undead and spirits within a kilometer")
        use.play.fork(reveal, use.character, "senses the way to the dead", use.rule)


@scry.button()
def _scry(use: Use) -> None:
    words = use.words("Which wall?")
    if use.pay():
        use.tell("looks through a wall", words)
        use.play.fork(reveal, use.character, "sees what is behind the wall", use.rule)


@stage("arcana.reveal")
def reveal(play: Playing, character: Own, perceives: str, rule: str) -> None:
    """The GM says what an arcanum shows."""
    field = Field("words", "What does it show?", "prose", "", hint="Or say it aloud.")
    title = f"{character.name} {perceives}"
    if words := play.ask(Ask("reveal", None, title, (field,), rule))["words"]:
        play.tell(title + saying(words), rule)


eyeless = worn("eyeless-mask")
darkvision(eyeless)


def _at_the_unseen(attempt: Attempt) -> object:
    target = attempt.target
    return any(name in target.conditions for name in UNSEEN) if target else attempt.chose("unseen")


eyeless.gives(POOL, Stat.DICE, 1, "the mask finds the unseen", _at_the_unseen)


@eyeless.on(OFFERS)
def _offer_to_seek(attempt: Attempt) -> Iterator[Field]:
    if not attempt.target and attempt.trait in ("perception", "investigation", "survival"):
        yield flag("unseen", "Against someone hidden or invisible: +1 die", rule=eyeless.rule)


tail = worn("magical-tail").gives(LIMBS, Stat.HANDS, 1, "a tail")
tail.gives(POOL, Stat.DICE, 1, "a tail", lambda a: a.trait == "dexterity")

arms = worn("totem-of-hands").gives(LIMBS, Stat.HANDS, 2, "the totem's arms")
arms.gives(POOL, Stat.DICE, 1, "four arms", lambda a: a.kind == "maneuver")
spare_hands = effect(f"{arms.rule}/spare")  # from the main die of 5 until the next action


def _with_spare_hands(attempt: Attempt) -> bool:
    """A free action has been paid for by the time its pool is built."""
    actor = attempt.actor
    spent = all(each.rule != arms.rule for each in actor.scene.freebies)
    return bool(under(actor, spare_hands.id) and spent and attempt.is_action)


@spare_hands.on(POOL)
def _good_enough(attempt: Attempt) -> Iterator[Modifier]:
    if _with_spare_hands(attempt) and not attempt.attacks:
        yield verdict("partial", "the totem's arms", arms.rule)


@spare_hands.on(ACTING)
def _too_late(now: Happening) -> None:
    end(now.play, now.creature, under(now.creature, spare_hands.id))


@arms.on(ROLLED)
def _lend_a_hand(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    if _with_spare_hands(rolled.attempt):
        end(play, character, under(character, spare_hands.id))
    elif rolled.result.main == 5 and rolled.world.fight:
        freebies.grant(play, character, "deed", arms.rule)
        begin(character, Lasting(spare_hands.id, ""))
    elif rolled.result.main == 5:
        play.tell(f"{character.name}'s other arms do one small thing more, in part.", arms.rule)
