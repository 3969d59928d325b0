"""Arcana that summon, copy or shift shape."""

from msgspec.structs import replace

from oddtable.engine.explanation import count
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, spend_charges
from oddtable.games.haunted_matter.arcana.spellwork import has_an_action
from oddtable.games.haunted_matter.bodies.copies import make_copy
from oddtable.games.haunted_matter.bodies.presence import check_room
from oddtable.games.haunted_matter.bodies.shapes import transform
from oddtable.games.haunted_matter.bodies.summons import REACH, summon
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.magic.witnesses import NOTORIOUS
from oddtable.games.haunted_matter.moments import announce
from oddtable.games.haunted_matter.records.bodies import Might
from oddtable.games.haunted_matter.world import Lasting
from oddtable.games.haunted_matter.zones import steps_between

GREAT_BEAST = Might("will", damage=3, advantage=1, ward=2, leash=3, unruly=True)
QUESTIONS = 5

unroll = Ability("grand-summoning-scroll", "Summon", fatigue=2, per="session", takes="action")
question = Ability(unroll.slug, "Ask the servant", "ask", charges=0, any_time=True, risky=False)
SERVANT = f"{unroll.rule}/servant"


@unroll.button()
def _unroll(use: Use) -> None:
    play, character = use.play, use.character
    among = [Option("beast", "A great beast (1 charge)")]
    if use.item.charges > 1 or not use.item.most_charges:
        among.append(Option("servant", f"A god's servant, for {QUESTIONS} questions (2 charges)"))
    what = play.choose("summoned", character, "What is summoned?", among, use.rule)
    if not use.pay():
        return
    if what == "beast":
        summon(play, character, "Great beast", use.rule, replace(GREAT_BEAST), reach=0)
    else:
        spend_charges(play, use.item)
        begin(character, Lasting(SERVANT, _awaiting(QUESTIONS), amount=QUESTIONS))
        use.tell(f"summons a god's servant, who will answer {QUESTIONS} questions")
    play.why("Such a summoning has grave consequences in the world", use.rule)
    if play.hindsight("notorious", None, "Word of the summoning gets out"):
        play.tell("Word of it gets out: the party loses 1 local reputation.", use.rule)
        announce(NOTORIOUS, Passing(play))


def _awaiting(questions: int) -> str:
    return f"A god's servant: {count(questions, 'question')}"


@question.button(when=lambda now: under(now.character, SERVANT))
def _ask_the_servant(use: Use) -> None:
    servant = under(use.character, SERVANT)
    assert servant
    words = use.words("Your question")
    servant.amount -= 1
    servant.name = _awaiting(servant.amount)
    use.tell(f"puts question {QUESTIONS - servant.amount} of {QUESTIONS} to the servant", words)
    if not servant.amount:
        end(use.play, use.character, servant, quietly=True)
        use.play.tell("The servant answers, and is gone.", use.rule)


crown = Ability("crown-of-the-dead", "Raise a corpse", fatigue=1, takes="action")
RAISED = f"{crown.rule}/raised"


@crown.button()
def _raise(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    most = character.traits["will"]
    check_room(play, character, "summon", use.rule, most)
    dead = (e for e in world.foes.values() if e.state == "dead" and not e.hidden)
    corpses = {
        each.id: each
        for each in dead
        if not under(each, RAISED) and steps_between(world, character.zone, each.zone) <= REACH
    }
    among = [*(Option(id, e.name) for id, e in corpses.items()), Option("other", "Another corpse")]
    corpse = corpses.get(play.choose("corpse", character, "Which corpse?", among, use.rule))
    at_hand = f"Is there a fresh corpse for {character.name} to raise?"
    if not ((corpse or gm_agrees(play, at_hand, use.rule)) and use.pay()):
        return
    name, zone = f"Risen {corpse.name if corpse else 'corpse'}", corpse.zone if corpse else ""
    summon(play, character, name, use.rule, Might("will"), most=most, at=zone)
    play.why("It serves, and has nothing to tell", use.rule)
    if corpse:
        begin(corpse, Lasting(RAISED, "", "ended"))


padding = Ability("padding", "Make a copy", fatigue=1, takes="action")


@padding.button()
def _slip_out(use: Use) -> None:
    most = max(use.character.traits["will"], 1)
    check_room(use.play, use.character, "copy", use.rule, most)
    if use.pay():
        make_copy(use.play, use.character, use.rule, most, apart=True)


# Shifting takes the action and runs the risk by itself, so these two only count the cost after it.
mask = Ability("toothed-mask", "Become an animal", fatigue=1, per="session")
armor = Ability("elemental-armor", "Become an element", fatigue=2, critical_die=True)


@mask.button(when=has_an_action)
def _become_an_animal(use: Use) -> None:
    transform(
        use.play, use.character, use.rule, only="animal", successes=3, fatigue=0, item=use.item
    )
    use.pay()


@armor.button(when=has_an_action)
def _become_an_element(use: Use) -> None:
    transform(use.play, use.character, use.rule, only="elemental", dice=4, fatigue=0, item=use.item)
    use.pay()
