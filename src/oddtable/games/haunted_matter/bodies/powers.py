"""The three major powers that conjure: Summoner, Echo and Shapeshifter."""

from typing import Annotated, Literal

from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.parameters import Label, Pick
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.bodies.copies import make_copy
from oddtable.games.haunted_matter.bodies.presence import most_bodies, owner_of, vanish
from oddtable.games.haunted_matter.bodies.shapes import transform
from oddtable.games.haunted_matter.bodies.summons import summon
from oddtable.games.haunted_matter.magic.catastrophe import risk_catastrophe
from oddtable.games.haunted_matter.magic.witnesses import offer_witnesses
from oddtable.games.haunted_matter.picks import Living, Own, action, stage
from oddtable.games.haunted_matter.powers.costs import pay_flat, require
from oddtable.games.haunted_matter.records.bodies import Might
from oddtable.games.haunted_matter.tables import POWERS, Power
from oddtable.games.haunted_matter.turns import finish, take_action, take_moves, take_turn
from oddtable.games.haunted_matter.words import spoken, titled
from oddtable.games.haunted_matter.world import Body, Character, Creature, Playing

Conjuring = Literal["summoner", "echo", "shapeshifter"]
TRAITS: dict[Conjuring, tuple[str, ...]] = {
    "summoner": ("will", "arcana", "nature", "religion"),
    "echo": ("will", "arcana", "nature", "religion"),
    "shapeshifter": ("survival", "nature", "arcana"),
}
WITH_THE_ACTION = 1  # fatigue

InHaste = Annotated[bool, Label("Keep your action", hint="In a fight: 2 fatigue instead of 1")]
Original = Annotated[
    Creature,
    Pick(lambda scope: [*scope.state.party, *scope.state.enemies]),
    Label("Of whom", hint="Yourself, if you name nobody"),
]


def _trait_for(play: Playing, character: Character, power: Conjuring) -> str:
    require(character, power)
    if power not in character.forms.traits:
        play.first(attune, character, power)
    trait = character.forms.traits[power]
    if not character.traits[trait] and power != "shapeshifter":  # whose own roll sees to that
        play.forbid(f"{character.name} has no training in {spoken(trait)}.", f"trait.{trait}")
    return trait


@stage("power.attune")
def attune(play: Playing, character: Own, power: Conjuring) -> None:
    """What is chosen once, with the power."""
    forms, name, rule = character.forms, POWERS[power].name, POWERS[power].rule
    traits = sorted(TRAITS[power], key=lambda id: -character.traits[id])
    among = [Option(id, f"{titled(id)} {character.traits[id]}") for id in traits]
    fields = [one_of("trait", "Its trait", among, forms.traits.get(power, ""))]
    if power == "summoner":
        fields.append(Field("look", "What you summon", "text", forms.look or "Spirit", True))
    title = f"{character.name} chooses for good how {name} works"
    answer = play.ask(Ask("attune", character, title, tuple(fields), rule))
    forms.traits[power], forms.look = answer["trait"], answer.get("look", forms.look)
    play.tell(f"{character.name}'s {name} rests on {spoken(answer['trait'])}.", rule)


@action("power.choose-again", "Let a conjurer choose trait or look again", who="gm")
def choose_again(play: Playing, character: Living) -> None:
    """For Summoner, Echo or Shapeshifter, when the story allows it."""
    if not (held := [power for power in TRAITS if character.has(power)]):
        raise NotNow(f"{character.name} is no Summoner, Echo or Shapeshifter.")
    for power in held:
        play.then(attune, character, power)


def _pay_for(play: Playing, body: Body, power: Power, *, with_the_action: bool) -> None:
    """The risk is run once the body is there, so that nobody rolls for what is refused."""
    owner = owner_of(play.state, body)
    if risk_catastrophe(play, owner, power.rule):
        vanish(play, body, f"{body.name} is torn apart.", power.rule)
    cost = WITH_THE_ACTION if with_the_action else power.cost
    pay_flat(play, owner, cost, f"for {power.name}", power.rule)
    offer_witnesses(play)
    if with_the_action:
        finish(play, owner)


@action("power.summoner", rule="power.summoner")
def call_up(play: Playing, character: Own, keep_action: InHaste = False) -> None:
    """Summon a being within 2 zones: 2 fatigue, or 1 and your action in a fight."""
    trait, rule = _trait_for(play, character, "summoner"), "power.summoner"
    acts = bool(play.state.fight) and not keep_action
    (take_action if acts else take_turn)(play, character)
    body = summon(play, character, character.forms.look, rule, Might(trait))
    _pay_for(play, body, POWERS["summoner"], with_the_action=acts)


@action("power.echo", rule="power.echo")
def echo(
    play: Playing, character: Own, of: Original | None = None, keep_action: InHaste = False
) -> None:
    """Make a copy: 2 fatigue and a move, or 1 and your action in a fight."""
    trait, rule = _trait_for(play, character, "echo"), "power.echo"
    if acts := bool(play.state.fight) and not keep_action:
        take_action(play, character)
    else:
        acts = take_moves(play, character)
    body = make_copy(play, character, rule, most_bodies("copy", character.traits[trait]), of=of)
    _pay_for(play, body, POWERS["echo"], with_the_action=acts)


@action("power.shapeshifter", rule="power.shapeshifter")
def shift(play: Playing, character: Own) -> None:
    """Once a scene, roll to change form, for your action and 1 fatigue."""
    rule = "power.shapeshifter"
    _trait_for(play, character, "shapeshifter")
    if limits.used(character, rule):
        play.forbid(f"{character.name} has used Shapeshifter in this scene already.", rule)
    transform(play, character, rule, fatigue=POWERS["shapeshifter"].cost)
    limits.note_use(character, rule)
