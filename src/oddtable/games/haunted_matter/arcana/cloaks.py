"""The two cloaks that make their wearer invisible."""

from oddtable.games.haunted_matter.afflictions import impose, lift
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use, worn
from oddtable.games.haunted_matter.arcana.upkeep import ends_at_will
from oddtable.games.haunted_matter.contexts import Crossing, Expiry, Looking, Passing, Rolled
from oddtable.games.haunted_matter.hiding import concealment
from oddtable.games.haunted_matter.lasting import begin, end, for_minutes, under
from oddtable.games.haunted_matter.moments import (
    CROSSED,
    EXPIRED,
    ROLLED,
    SCENE_ENDING,
    TIDYING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.powers.combat.using import until_next_turn
from oddtable.games.haunted_matter.world import Character, Condition, Lasting, Playing

vanish = Ability("cloak-of-invisibility", "Vanish", fatigue=1)
freeze = Ability("chameleon-cloak", "Stand still, unseen")
blend = Ability(freeze.slug, "Move unseen", "move", fatigue=2)
# Each of these keeps up the condition, and ends with it.
AN_HOUR, STILL, MOVING = VEILS = (
    f"{vanish.rule}/hour",
    f"{freeze.rule}/still",
    f"{freeze.rule}/moving",
)
OUTLASTS_THE_SCENE = "outlasts the scene"


def _veil(play: Playing, character: Character, lasting: Lasting) -> None:
    if "invisible" not in character.conditions:
        impose(play, character, "invisible")
    character.conditions["invisible"].turns = 0
    begin(character, lasting)


def _unveil(expiry: Expiry) -> None:
    if isinstance(wearer := expiry.holder, Character) and not any(under(wearer, e) for e in VEILS):
        lift(expiry.play, wearer, "invisible")


for _id in VEILS:
    effect(_id).on(EXPIRED)(_unveil)


def _seen(now: Borne) -> bool:
    return "invisible" not in now.character.conditions


def _pay(use: Use) -> bool:
    """Where it costs nothing to go unseen, the cloak's own fatigue is waived."""
    if free := concealment(use.world, use.character):
        use.play.tell(free.text, *free.rules)
    return use.pay(more_fatigue=-use.ability.fatigue if free else 0)


@vanish.button(when=lambda now: not under(now.character, AN_HOUR))
def _vanish(use: Use) -> None:
    if _pay(use):
        _veil(use.play, use.character, for_minutes(use.play, AN_HOUR, "The cloak's hour"))


ends_at_will(vanish.slug, "Be seen again", "throws back the cloak", AN_HOUR)
ends_at_will(freeze.slug, "Be seen again", "throws back the cloak", STILL, MOVING)


@effect(AN_HOUR).on(SCENE_ENDING)
def _carry_over(ending: Passing) -> None:
    """The scene's end lifts every condition, so this one is put back afterwards."""
    for character in ending.world.characters.values():
        if hour := under(character, AN_HOUR):
            hour.detail = OUTLASTS_THE_SCENE


@needing(Need.ARCANA, AN_HOUR).on(TIDYING)
def _end_with_the_condition(now: Looking) -> None:
    for character in now.world.characters.values():
        if (hour := under(character, AN_HOUR)) and hour.detail:
            character.conditions["invisible"], hour.detail = Condition(), ""
        if character.lasting and "invisible" not in character.conditions:
            character.lasting = [each for each in character.lasting if each.effect not in VEILS]


@freeze.button(when=_seen)
def _freeze(use: Use) -> None:
    if use.pay():
        _veil(use.play, use.character, Lasting(STILL, "Standing still"))


@effect(STILL).on(CROSSED)
def _stir(crossing: Crossing) -> None:
    end(crossing.play, crossing.creature, under(crossing.creature, STILL))


@blend.button(when=lambda now: not under(now.character, MOVING))
def _blend(use: Use) -> None:
    if _pay(use):
        _blend_in(use.play, use.character)


def _blend_in(play: Playing, character: Character) -> None:
    _veil(play, character, until_next_turn(character, MOVING, "Blending in"))


@worn(blend.slug).on(ROLLED)
def _shimmer(rolled: Rolled) -> None:
    if rolled.result.main == 5:
        rolled.play.then(blend_in, rolled.character)  # after an attack has given them away


@effect(MOVING).on(ROLLED)
def _a_roll_is_a_turn_at_peace(rolled: Rolled) -> None:
    if not rolled.world.fight:
        end(rolled.play, rolled.character, under(rolled.character, MOVING))


@stage("arcana.chameleon-cloak")
def blend_in(play: Playing, character: Own) -> None:
    if character.standing:
        play.tell(f"On a main die of 5, {character.name}'s cloak blends in.", blend.rule)
        _blend_in(play, character)
