"""From a damage roll to a wound: armor, Grit, Direct Damage and the Critical Damage Save."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from oddtable.engine.audience import GM
from oddtable.engine.explanation import Line, why
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.brighter_worlds.death import die
from oddtable.games.brighter_worlds.inventory import settle
from oddtable.games.brighter_worlds.morale import note_wound, shaken
from oddtable.games.brighter_worlds.picks import Anyone, Tested, action, stage
from oddtable.games.brighter_worlds.rolls import Die, wound
from oddtable.games.brighter_worlds.saves import Against, make_save
from oddtable.games.brighter_worlds.world import (
    ATTRIBUTES,
    Attribute,
    Creature,
    Declared,
    Grade,
    Playing,
)
from oddtable.games.cairn_family.damage import Soaked, armor_reasons, armor_worn, read_damage, soak

RUINS: dict[Attribute, str] = {
    "strength": "dead",
    "dexterity": "paralyzed",
    "willpower": "catatonic",
}
Amount = Annotated[int, Label("Amount", 0, 10**7)]


class Harm(Struct, frozen=True):
    """What a blow does if it gets past Grit."""

    strikes: Attribute = "strength"
    effect: str = ""
    spell: bool = False  # the effect takes the place of the wound

    @classmethod
    def of(cls, attack: Declared) -> "Harm":
        return cls(attack.strikes, attack.effect, attack.spell == "effect")


@action("damage", "Deal damage", who="gm", rule="damage.overflow")
def damage(
    play: Playing,
    creature: Anyone,
    amount: Annotated[str, Label("Damage", hint="A number or dice")] = "d6",
    attribute: Tested = "strength",
    direct: Annotated[bool, Label("Direct: past armor and Grit")] = False,
) -> None:
    """From a trap, a fall or anything else that is not a creature's attack."""
    dice, to = read_damage(amount), creature.audience
    ask = Ask("damage", None, f"Damage to {creature.name}")
    rolled = play.throw(ask, lambda _: dice, to, "for real dice" if dice.hands else "never")
    kind = "Direct Damage" if direct else "damage"
    play.tell(f"{creature.name} faces {rolled.result} {kind}.", to=to)
    if not direct:
        play.then(deal, creature, rolled.result, Harm(attribute))
    elif rolled.result:
        play.then(critical, creature, rolled.result, attribute)
    play.then(shaken)


@stage("harm.deal")
def deal(play: Playing, creature: Anyone, rolled: Amount, harm: Harm) -> None:
    name, armor, before = creature.name, armor_worn(creature), creature.grit
    soaked = soak(rolled, armor, before)
    through, creature.grit, direct = soaked
    play.explain(_account(creature, rolled, before, soaked))
    if not direct:
        grade: Grade = "dodged" if through else "deflected"
        _grade(play, creature, grade, f"{name} is unhurt: {grade}.", "combat.outcome-meaning")
        return
    if harm.effect and harm.effect not in creature.effects:
        creature.effects.append(harm.effect)
    if harm.spell:
        text = f"{harm.effect} takes hold of {name}."
        _grade(play, creature, "spellbound", text, "magic.effect-spell")
        return
    if harm.effect:
        text = f"It also does this to {name}: {harm.effect}"
        play.tell(text, "critical.enemy-trigger", to=creature.audience)
    play.then(critical, creature, direct, harm.strikes)


def _account(creature: Creature, rolled: int, grit: int, soaked: Soaked) -> Iterator[Line]:
    """How a roll came to what it did. `grit` is what the creature had."""
    name, to = creature.name, creature.numbers_audience
    yield from armor_reasons(creature)
    for item in creature.items.values():
        if item.armor and not item.equipped:
            yield why(f"{item.name} is put away, and does not count", "armor.held", to=to)
    if armor := armor_worn(creature):
        yield why(f"{rolled} less {armor} Armor leaves {soaked.damage}", "armor.subtract", to=to)
    if soaked.pool != grit:
        yield Line(f"{name}'s Grit: {grit} → {soaked.pool}.", ("grit.pool",), to)
    if soaked.excess:
        yield Line(f"{name} takes {soaked.excess} Direct Damage.", ("damage.overflow",), to)


@stage("harm.critical")
def critical(play: Playing, creature: Anyone, direct: Amount, attribute: Tested) -> None:
    if not creature.alive:
        return
    name, label, before = creature.name, ATTRIBUTES[attribute], creature.die(attribute)
    to, rule = creature.numbers_audience, "critical.save"
    if attribute != "strength":
        play.why(f"It strikes at {label}", "damage.other-attribute", to=to)
    title = f"{name} saves with {label} against {direct} Direct Damage"
    outcome = make_save(play, creature, attribute, title, rule, Against(direct), judge=GM)
    after, fate = wound(before, outcome)
    if fate == "dead":
        _ruin(play, creature, attribute)
    elif after == before:
        _grade(play, creature, "grazed", f"{name} is only grazed.", rule)
    else:
        falls = fate == "incapacitated"
        _grade(play, creature, "wounded", f"{name} takes Critical Damage.", rule)
        play.why(f"The Save was a {'loss' if falls else 'tie'}", f"critical.{outcome}", to=to)
        set_die(play, creature, attribute, after, "critical.step-down")
        if falls:
            creature.state = "incapacitated"
    settle(play, creature)
    note_wound(play.state, creature)


def _ruin(play: Playing, creature: Creature, attribute: Attribute) -> None:
    creature.last_hit = "wounded"
    rule = f"attribute.zero-{ATTRIBUTES[attribute].lower()}"
    if attribute == "strength":
        die(play, creature, rule)
    elif attribute not in creature.ruined:
        creature.ruined.append(attribute)
        play.tell(f"{creature.name} is {RUINS[attribute]}.", rule, to=creature.audience)


def _grade(play: Playing, creature: Creature, grade: Grade, text: str, rule: str) -> None:
    """How a blow looked is no secret, even where the numbers behind it are."""
    creature.last_hit = grade
    play.tell(text, rule, to=creature.audience)


def set_die(play: Playing, creature: Creature, attribute: Attribute, die: Die, rule: str) -> None:
    if die != (before := creature.die(attribute)):
        setattr(creature, attribute, die)
        text = f"{creature.name}'s {ATTRIBUTES[attribute]}: {before} → {die}."
        play.tell(text, rule, "dice.step", to=creature.numbers_audience)


@action("effect.end", "End an effect", who="gm")
def end_effect(
    play: Playing, creature: Anyone, effect: Annotated[str, Label("Effect", prose=True)] = ""
) -> None:
    """A spell or a monster's trick wears off. With none named, all of them do."""
    ended = [each for each in creature.effects if effect in ("", each)]
    if not ended:
        raise NotNow(f"{creature.name} is under no such effect.")
    creature.effects = [each for each in creature.effects if each not in ended]
    play.tell(f"Over for {creature.name}: {', '.join(ended)}", to=creature.audience)
