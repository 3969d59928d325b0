"""At whom or where a spell can be aimed."""

from dataclasses import dataclass

from oddtable.games.haunted_matter.magic.spells import ONE, SCENE, meant_for
from oddtable.games.haunted_matter.records.magic import Spell
from oddtable.games.haunted_matter.world import Character, Creature, Foe, World
from oddtable.games.haunted_matter.zones import UNREACHABLE, aloft, distance, range_between


@dataclass(frozen=True)
class Aim:
    id: str
    name: str
    creatures: tuple[Creature, ...] = ()
    zone: str = ""
    range: int = 0


ELSEWHERE = Aim("elsewhere", "something else")


def _range(world: World, caster: Character, creature: Creature) -> int:
    return 0 if creature is caster else distance(world, caster, creature, caster.acts_from)


def candidates(world: World, caster: Character, spell: Spell) -> list[Creature]:
    """Everyone whom it could touch, the likeliest first. No spell hurts its own caster."""
    friends = [each for each in world.allies if each is not caster]
    foes = sorted(world.enemies, key=lambda foe: _range(world, caster, foe))
    return [*foes, *friends] if meant_for(spell) == "foe" else [caster, *friends, *foes]


def aims(world: World, caster: Character, spell: Spell, *, anywhere: bool = False) -> list[Aim]:
    """The likeliest first. With `anywhere`, neither distance nor walls count."""
    if meant_for(spell) == "self":
        return [Aim(caster.id, caster.name, (caster,), caster.zone)]
    everyone = candidates(world, caster, spell)
    if spell.scale == ONE and meant_for(spell) != "place":
        found = [
            Aim(each.id, each.name, (each,), each.zone, _range(world, caster, each))
            for each in everyone
        ]
        if meant_for(spell) == "foe" and not world.enemies:
            found.insert(0, ELSEWHERE)  # so that a hasty tap does not hit a friend
    else:
        if meant_for(spell) == "friend":
            everyone = [each for each in everyone if not isinstance(each, Foe)]
        if spell.scale == SCENE:
            return [Aim("scene", "the whole scene", tuple(everyone))]
        found = _areas(world, caster, spell, everyone)
    if anywhere:
        found = [Aim(each.id, each.name, each.creatures, each.zone) for each in found]
    found = [each for each in found if each.range < UNREACHABLE]
    return found if ELSEWHERE in found else [*found, ELSEWHERE]


def _areas(world: World, caster: Character, spell: Spell, everyone: list[Creature]) -> list[Aim]:
    """The zones, and either side as a group as far as it stands in none."""
    above = aloft(world, caster)
    found = [
        Aim(
            zone.id,
            zone.name,
            tuple(each for each in everyone if each.zone == zone.id),
            zone.id,
            range_between(world, caster.acts_from, zone.id, above=above),
        )
        for zone in world.zones.values()
    ]
    for name, hostile in (("enemies", True), ("party", False)):
        group = tuple(e for e in everyone if not e.zone and isinstance(e, Foe) == hostile)
        if group and meant_for(spell) != "place":
            found.append(Aim(name, f"the {name}", group))

    def unlikely(aim: Aim) -> tuple[bool, int]:
        foes = any(isinstance(each, Foe) for each in aim.creatures)
        return not (foes if meant_for(spell) == "foe" else caster in aim.creatures), aim.range

    return sorted(found, key=unlikely)
