"""Conjurer and Controller, who turn the scene itself to use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from oddtable.engine.fields import Option, one_of
from oddtable.games.haunted_matter import freebies
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.darkness import DARKNESS, OBSCURED
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.powers.using import Use, works
from oddtable.games.haunted_matter.world import Character, Lasting, World, Zone
from oddtable.games.haunted_matter.zones import neighbours


@dataclass
class Change:
    option: Option
    make: Callable[[], object]


def _block(use: Use, zone: Zone, beyond: Zone) -> None:
    name, by = f"Blocked towards {beyond.name}", use.character.id
    begin(zone, Lasting("zone.separating/blocked", name, by=by, detail=beyond.id))
    use.play.tell(f"The way between {zone.name} and {beyond.name} is blocked.", use.power.rule)


def _darken(use: Use, zone: Zone) -> None:
    begin(zone, Lasting(DARKNESS, "Darkness", by=use.character.id))
    use.play.tell(f"{zone.name} goes dark.", use.power.rule, OBSCURED)


def _changes_to(use: Use, zones: list[Zone]) -> Iterator[Change]:
    world, done = use.world, set()
    for zone in zones:
        option = Option(f"darken/{zone.id}", f"Darken {zone.name}")
        yield Change(option, partial(_darken, use, zone))
        done.add(zone.id)
        for beyond in (world.zones[id] for id in neighbours(world, zone.id) if id not in done):
            option = Option(f"block/{zone.id}/{beyond.id}", f"Block {zone.name} from {beyond.name}")
            yield Change(option, partial(_block, use, zone, beyond))


def _change_one(use: Use, changes: list[Change]) -> None:
    changes = [Change(Option("story", "Only in the story"), lambda: None), *changes]
    field = one_of("effect", "Its effect", [each.option for each in changes])
    chosen = use.describe(field) if len(changes) > 1 else use.describe()
    change = next(each for each in changes if each.option.id == chosen.get("effect", "story"))
    if use.gm_agrees(f"{change.option.label}. {chosen['words']}"):
        use.happen(chosen["words"])
        change.make()


@works("conjurer")
def _conjure(use: Use) -> None:
    changes = [
        Change(
            Option(f"fell/{foe.id}", f"Knock down {foe.name}"),
            partial(inflict, use.play, foe, "prone", use.character),
        )
        for foe in use.world.enemies
    ]
    _change_one(use, [*changes, *_changes_to(use, [*use.world.zones.values()])])


def _has_acted(world: World, character: Character) -> bool:
    turn = character.turn
    return not world.fight or bool(turn and turn.acted and not turn.bygone)


@works("controller", when=_has_acted)
def _control(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    if not _has_acted(world, character):
        play.forbid("Controller comes after your action.", use.power.rule)
    here = [world.zones[character.zone]] if character.zone in world.zones else []
    item = partial(freebies.grant, play, character, "deed", use.power.rule)
    in_a_fight = [Change(Option("item", "Use an item"), item)] if world.fight else []
    _change_one(use, [*in_a_fight, *_changes_to(use, here)])
