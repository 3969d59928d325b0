"""Arcane armor and shields."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.arcana.abilities import Ability, worn
from oddtable.games.haunted_matter.armor import MOST_PHYSICAL, suffered
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Affliction, Crossing, Happening, Harm, Rolled
from oddtable.games.haunted_matter.crossing import SLIPPING
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.moments import AVERTING, HURT, LANDING, POOL, ROLLED, TAKING
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.powers.combat.using import foes_beside
from oddtable.games.haunted_matter.roads import STRIDING
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import STATUSES
from oddtable.games.haunted_matter.world import Character, Foe, Playing
from oddtable.games.haunted_matter.zones import distance

RAVENS_AT = 2  # HP, or fewer
MIRRORED_ZONES = 2
LIVING_DAMAGE = 3

ravens = worn("armor-of-ravens")


@ravens.on(HURT)
def _burst(hurt: Happening) -> None:
    play, character, scene = hurt.play, hurt.character, hurt.creature.scene
    if character.hp > RAVENS_AT or scene.temporary_hp or not character.standing:
        return
    scene.temporary_armor = min(scene.temporary_armor + 1, MOST_PHYSICAL)
    play.tell(f"Ravens burst out around {character.name}: +1 temporary armor.", ravens.rule)
    for _ in range(2):
        freebies.grant(play, character, "move", ravens.rule)


lightness = worn("armor-of-lightness")


@lightness.on(ROLLED)
def _light_step(rolled: Rolled) -> None:
    if rolled.result.main == 5:
        freebies.grant(rolled.play, rolled.character, "move", lightness.rule)


@lightness.on(SLIPPING)
def _too_light_to_stop(leaving: Happening) -> Iterator[Line]:
    if freebies.just_spent(leaving.play, leaving.character, lightness.rule):
        yield Line("In this armor, being outnumbered costs nothing", (lightness.rule,))


seamless = worn("seamless-armor").gives(TAKING, Stat.UNPIERCED, 1, "seamless armor")
turn_aside = Ability("seamless-armor", "Avoid a physical status", splinter=True, per="fight")


@seamless.on(AVERTING)
def _no_way_in(coming: Affliction) -> Iterator[Line]:
    wearer = coming.victim
    assert isinstance(wearer, Character)
    physical = coming.what in STATUSES["physical"]
    if physical and turn_aside.offered(coming.play, wearer, f"avoids being {suffered(coming)}"):
        yield Line(f"{wearer.name} is not {suffered(coming)}.", (seamless.rule,))


reflect = Ability("mirror-shield", "Reflect a shot")


@worn("mirror-shield").on(LANDING)
def _send_it_back(harm: Harm) -> None:
    """What goes back is the dice that armor blocked."""
    play, bearer, shooter = harm.play, harm.victim, harm.attempt and harm.attempt.actor
    assert isinstance(bearer, Character)
    if not (isinstance(shooter, Foe) and shooter.range and harm.armor_spent):
        return
    near = [e for e in harm.world.enemies if distance(harm.world, bearer, e) <= MIRRORED_ZONES]
    near.sort(key=lambda foe: foe is not shooter)
    if near and reflect.offered(play, bearer, "reflects the shot", shooter.id):
        foe = choose(play, "reflected", bearer, "At whom is it reflected?", near, reflect.rule)
        play.tell(f"The shot flies back at {foe.name}.", reflect.rule)
        deals, dice = shooter.deals, harm.armor_spent
        hazard(play, foe, shooter.damage, reflect.rule, deals, dice, shooter.element)


ribbons = worn("ribbon-armor")
ribbons.gives(POOL, Stat.DICE, 1, "grasping ribbons", lambda a: a.maneuver == "grapple")


@ribbons.on(STRIDING)
def _reel_in(crossing: Crossing) -> Iterator[Line]:
    zone = crossing.world.zones[crossing.entered]
    if not zone.bare:
        yield Line(f"The ribbons catch a wall in {zone.name}: no move is spent", (ribbons.rule,))


living = worn("living-armor")


@living.on(ROLLED)
def _stir(rolled: Rolled) -> None:
    if rolled.world.fight and rolled.result.main == 5:
        target = rolled.attempt.target
        rolled.play.then(lash_out, rolled.character, target.id if target else "")


@stage("arcana.living-armor")
def lash_out(play: Playing, character: Own, spared: str) -> None:
    if others := [foe for foe in foes_beside(play.state, character) if foe.id != spared]:
        foe = choose(play, "victim", character, "Whom does the armor bite?", others, living.rule)
        play.tell(f"{character.name}'s armor claws and bites at {foe.name}.", living.rule)
        hazard(play, foe, LIVING_DAMAGE, living.rule)
