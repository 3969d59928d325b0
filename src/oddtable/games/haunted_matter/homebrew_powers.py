"""Using a power that a table made up: its limit, its target, and its plain effects."""

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import n_dice
from oddtable.engine.fields import Option
from oddtable.errors import NotNow
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.armor import MOST_PHYSICAL
from oddtable.games.haunted_matter.harm import hazard, heal
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import Invented
from oddtable.games.haunted_matter.world import Character, Foe, Playing
from oddtable.games.haunted_matter.zones import distance


def aim(play: Playing, user: Character, power: Invented) -> tuple[Foe | None, Character]:
    """The foe that it harms, if any, and whom it helps. A use past its limit is forbidden."""
    world, tally = play.state, f"power.{power.id}/once"
    if power.once_per:
        if limits.used(user, tally, power.once_per):
            period = limits.PERIODS[power.once_per]
            play.forbid(f"{power.name} can be used once a {period}.", power.rule)
        limits.note_use(user, tally, power.once_per)

    def whom(key: str, question: str, among: list[Foe] | list[Character]) -> str:
        near = [each for each in among if distance(world, user, each) <= power.range]
        if not near:
            play.forbid(f"Nobody is within the range of {power.name}.", power.rule)
        options = [Option(each.id, each.name) for each in near or among]
        return play.choose(key, user, question, options, power.rule)

    foe, friend = None, user
    if power.damage or power.inflicts:
        if not world.enemies:
            raise NotNow(f"{power.name} needs a foe.")
        foe = world.foes[whom("foe", f"Whom does {power.name} strike?", world.enemies)]
    if power.allies and (power.heals or power.dice or power.armor):
        living = [e for e in world.characters.values() if e.state != "dead" and e is not user]
        friend = world.characters[whom("friend", f"Whom does {power.name} help?", [user, *living])]
    return foe, friend


def take_effect(
    play: Playing, user: Character, power: Invented, foe: Foe | None, friend: Character
) -> None:
    if foe and power.damage:
        hazard(play, foe, power.damage, power.rule, "magical" if power.supernatural else "physical")
    if foe and foe.hp and power.inflicts:
        inflict(play, foe, power.inflicts, user)
    if power.heals:
        heal(play, friend, power.heals, power.rule)
    if power.dice:
        friend.scene.next_roll.append(Modifier(Stat.DICE, power.dice, power.name, power.rule))
        play.tell(f"{friend.name}'s next roll gains {n_dice(power.dice)}.", power.rule)
    if power.armor:
        scene = friend.scene
        scene.temporary_armor = min(scene.temporary_armor + power.armor, MOST_PHYSICAL)
        play.tell(f"{friend.name} has {scene.temporary_armor} temporary armor.", power.rule)
