"""What a spell does, once it has worked and been paid for."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from oddtable.engine.explanation import why
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.afflictions import averted, curable, impose, land_status, lift
from oddtable.games.haunted_matter.attack import spread_hits, wound
from oddtable.games.haunted_matter.battlefield.heights import begin_flight
from oddtable.games.haunted_matter.bodies.copies import make_copy
from oddtable.games.haunted_matter.bodies.forms import choose_form
from oddtable.games.haunted_matter.bodies.presence import check_room, most_bodies
from oddtable.games.haunted_matter.bodies.shapes import take_form
from oddtable.games.haunted_matter.bodies.summons import summon
from oddtable.games.haunted_matter.contexts import Affliction, Attempt
from oddtable.games.haunted_matter.damage import OF_DAMAGE, Strike
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.magic import enchantments
from oddtable.games.haunted_matter.magic.enchantments import RULE, TURNS, lasting_for
from oddtable.games.haunted_matter.magic.moments import Casting
from oddtable.games.haunted_matter.magic.spells import (
    COMPLEXITIES,
    ONE,
    SCENE,
    WELCOME,
    ZONE,
    harms,
    potency,
)
from oddtable.games.haunted_matter.moments import DEALING, TAKING, gather
from oddtable.games.haunted_matter.records.bodies import Might
from oddtable.games.haunted_matter.records.magic import Spell, Working
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.words import ConditionName, spoken
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Mortal, Playing
from oddtable.games.haunted_matter.zones import neighbours, zone_options


@dataclass
class Work:
    play: Playing
    casting: Casting
    test: Test  # its successes are those that deal damage or heal
    held: int  # all the successes, the free ones too

    @property
    def caster(self) -> Character:
        return self.casting.character

    @property
    def spell(self) -> Spell:
        return self.casting.spell

    @property
    def touched(self) -> Iterator[Mortal]:
        """Those still in play when it comes to them, since its damage comes first."""
        for each in self.casting.aim.creatures:
            gone = not each.hp and not isinstance(each, Character)
            if isinstance(each, Mortal) and not gone:
                yield each

    def enchant(self, creature: Creature, effect: str, detail: str = "", amount: int = 0) -> None:
        begin(creature, lasting_for(self.play, self.casting, creature, effect, detail, amount))


def check_room_for(play: Playing, casting: Casting) -> None:
    """Before the roll, so that nobody pays for a body that they cannot keep."""
    if (kind := casting.spell.does) in ("summon", "copy"):
        check_room(play, casting.character, kind, casting.way.rule, _most_bodies(casting))


def _most_bodies(casting: Casting) -> int:
    level = casting.way.dice or casting.character.traits[casting.way.trait]
    return most_bodies(casting.spell.does, level)


def take_effect(work: Work) -> None:
    if harms(work.spell):
        _damage(work)
    if work.spell.does != "damage":
        WORKINGS[work.spell.does](work)


def _plan(spell: Spell, attempt: Attempt) -> Strike:
    assert attempt.target
    modifiers = gather(DEALING, attempt.actor, attempt) + gather(TAKING, attempt.target, attempt)
    modifiers += (each for each in attempt.given if each.stat in OF_DAMAGE)
    source = why(f"{potency(spell)} a die: the spell is {COMPLEXITIES[spell.complexity]}", RULE)
    return Strike(potency(spell), source, "magical", tuple(modifiers))


def _damage(work: Work) -> None:
    """A zone shares the successes out, as under any area attack. A scene's storm spares nobody."""
    test, victims = work.test, [each for each in work.touched if each is not work.caster]
    foes = [each for each in victims if isinstance(each, Foe)]
    hits = Counter({each.id: test.successes for each in victims})
    if work.spell.scale == ZONE:
        hits = spread_hits(test, foes, [each for each in victims if not isinstance(each, Foe)])
        if len(victims) > 1:
            work.play.why("The successes are shared among those caught in it", "damage.area-spread")
    inside = work.spell.scale == ZONE and work.casting.aim.zone == work.caster.zone != ""
    if inside or work.spell.scale == SCENE:
        work.play.why(f"No spell hurts its own caster, {work.caster.name}", RULE)
    for victim in victims:
        if hits[victim.id]:
            wound(test, victim, hits[victim.id], partial(_plan, work.spell))


def _mend(work: Work, creature: Mortal) -> None:
    heal(work.play, creature, work.test.successes * potency(work.spell), RULE)


def _heal(work: Work) -> None:
    for creature in work.touched:
        _mend(work, creature)


def _cleanse(work: Work) -> None:
    for creature in work.touched:
        statuses = creature.statuses if isinstance(creature, Character) else []
        conditions = [each for each in creature.conditions if each not in (*WELCOME, "grappling")]
        ills = curable(work.play.state, creature) if isinstance(creature, Character) else []
        among = [Option(each, f"Lift {spoken(each)}") for each in (*ills, *conditions)]
        among.append(Option("heal", "Heal instead"))
        title = f"What is done for {creature.name}?"
        chosen = work.play.choose(f"cleanse/{creature.id}", work.caster, title, among, RULE)
        if chosen == "heal":
            _mend(work, creature)
        lift(work.play, creature, *(each for each in conditions if each == chosen))
        for status in (each for each in tuple(statuses) if each == chosen):
            statuses.remove(status)
            work.play.tell(f"{creature.name} is no longer {spoken(status)}.", RULE)


def _afflict(work: Work, name: ConditionName) -> None:
    play, caster, main = work.play, work.caster, work.test.result.main
    for creature in work.touched:
        if name not in WELCOME and averted(Affliction(play, creature, name, caster, main=main)):
            continue
        impose(play, creature, name, caster, turns=0 if name == "prone" else TURNS)
        if work.spell.duration and name in creature.conditions:
            creature.conditions[name].turns = 0


def _status(work: Work) -> None:
    status = work.spell.status
    for creature in work.touched:
        statuses = creature.statuses if isinstance(creature, Character) else []
        fresh = status not in statuses
        land_status(work.play, creature, status=status, by=work.caster)
        if fresh and status in statuses:
            work.enchant(creature, enchantments.STATUS, status)


def _enchant(effect: str, gain: str, work: Work) -> None:
    for creature in work.touched:
        work.enchant(creature, effect, amount=potency(work.spell))
        work.play.tell(f"{creature.name} has {gain.format(potency(work.spell))}.", RULE)


def _fly(work: Work) -> None:
    for creature in work.touched:
        begin_flight(work.play, creature, RULE, lasting_for(work.play, work.casting, creature, ""))


def _barrier(work: Work) -> None:
    """The smaller scale shuts one way out of a zone, and the larger all of them."""
    play, world = work.play, work.play.state
    zone = world.zones.get(work.casting.aim.zone)
    if not (zone and (ways := neighbours(world, zone.id))):
        _tell_of(work)
        return
    if work.spell.scale == ONE:
        title, among = f"Which way out of {zone.name} is shut?", zone_options(world, ways)
        ways = [play.choose("side", work.caster, title, among, RULE)]
    for way in ways:
        wall = lasting_for(play, work.casting, zone, "zone.separating/spell", way)
        wall.name = wall.name if way == ways[0] else ""  # one tag is enough
        begin(zone, wall)
        play.tell(f"The way between {zone.name} and {world.zones[way].name} is shut.", RULE)


def _light(work: Work) -> None:
    zone, scale = work.play.state.zones.get(work.casting.aim.zone), work.spell.scale
    if zone and scale == ZONE:
        begin(zone, lasting_for(work.play, work.casting, zone, enchantments.LIGHT))
    else:
        for creature in (work.caster,) if scale == SCENE else work.touched:
            work.enchant(creature, enchantments.LIGHT, amount=scale)
    for creature in work.touched:
        lift(work.play, creature, "hidden")


def _summon(work: Work) -> None:
    way = work.casting.way
    might = Might(way.trait, potency(work.spell), "magical")
    name, most = work.spell.name or "Spirit", _most_bodies(work.casting)
    summon(work.play, work.caster, name, way.rule, might, most=most)


def _copy(work: Work) -> None:
    rule, most = work.casting.way.rule, _most_bodies(work.casting)
    make_copy(work.play, work.caster, rule, most, of=next(work.touched, None))


def _shape(work: Work) -> None:
    way = work.casting.way
    form = choose_form(work.play, work.caster, way.trait, None)
    take_form(work.play, work.caster, form, work.held, way.rule)


def _tell_of(work: Work) -> None:
    """Its effect is in the story. A tag on the caster keeps its time."""
    if work.spell.duration or work.play.state.fight:
        work.enchant(work.caster, enchantments.STORY, work.spell.name)


WORKINGS: dict[Working, Callable[[Work], None]] = {
    "heal": _heal,
    "cleanse": _cleanse,
    "condition": lambda work: _afflict(work, work.spell.condition),
    "control": lambda work: _afflict(work, "charmed"),
    "status": _status,
    "buff": partial(_enchant, enchantments.BUFF, "an advantage on every roll"),
    "debuff": partial(_enchant, enchantments.DEBUFF, "a disadvantage on every roll"),
    "armor": partial(_enchant, enchantments.ARMOR, "+{} armor"),
    "flight": _fly,
    "barrier": _barrier,
    "light": _light,
    "summon": _summon,
    "copy": _copy,
    "shape": _shape,
    "illusion": _tell_of,
    "story": _tell_of,
}
