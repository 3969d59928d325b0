"""Devices that carry: the mount, the wagon and the assistant."""

from oddtable.engine.board import STASH, Store
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.bodies.summons import assistant
from oddtable.games.haunted_matter.contexts import Expiry, Using
from oddtable.games.haunted_matter.lasting import HOURS_IN_A_DAY, begin, end_all, for_hours, under
from oddtable.games.haunted_matter.moments import EXPIRED, effect
from oddtable.games.haunted_matter.things.devices import device
from oddtable.games.haunted_matter.world import Character, Item, Lasting, Playing, World

MOUNT, WAGON = "tech.mechanical-mount/running", "tech.automated-wagon/running"
HELPER = "tech.mechanical-assistant/running"
LONGEST_JOURNEY = 7
DAYS_A_HEX = {MOUNT: 1.5, WAGON: 0.75}
WAGON_SLOTS, HELPER_SLOTS = 10, 6
FOUGHT = "has fought"


def days_a_hex(world: World, character: Character) -> float | None:
    """How fast a device takes them: a wagon carries the party, and a mount its owner."""
    if any(under(each, WAGON) for each in world.characters.values()):
        return DAYS_A_HEX[WAGON]
    return DAYS_A_HEX[MOUNT] if under(character, MOUNT) else None


def run_down(play: Playing) -> None:
    """A journey has ended, and that is as far as one use goes."""
    end_all(play, lambda _, each: each.effect in DAYS_A_HEX)


def _start(using: Using, running: Lasting, slots: int = 0) -> None:
    if slots:
        name = f"{using.character.name}'s {using.item.name.lower()}"
        store: Store[Item] = Store(using.play.new_id("store"), name, "porter", slots)
        using.world.stores[store.id], running.detail = store, store.id
    begin(using.character, running)


def _unload(expiry: Expiry) -> None:
    stores = expiry.world.stores
    if (store := stores.pop(expiry.lasting.detail, None)) and store.items:
        stores[STASH].items |= store.items
        text = f"What {store.name} carried goes to the party's stash."
        expiry.play.tell(text, effect(expiry.lasting.effect).rule)


effect(WAGON).on(EXPIRED)(_unload)
effect(HELPER).on(EXPIRED)(_unload)


def _set_out(using: Using, id: str, slots: int = 0) -> None:
    _start(
        using, for_hours(using.play, id, using.item.name, LONGEST_JOURNEY * HOURS_IN_A_DAY), slots
    )
    pace = f"{DAYS_A_HEX[id]} days a hex, for one journey of up to {LONGEST_JOURNEY} days"
    using.play.tell(f"{using.item.name}: {pace}.", using.item.kind)


device("mechanical-mount")(lambda using: _set_out(using, MOUNT))
device("automated-wagon")(lambda using: _set_out(using, WAGON, WAGON_SLOTS))


@device("mechanical-assistant")
def _wind_up(using: Using) -> None:
    play, user, item, rule = using.play, using.character, using.item, using.item.kind
    ways = {"fight": "To fight, for this scene (once)", "carry": "To carry, for 24 hours"}
    among = options(ways)[item.detail == FOUGHT :]
    if play.choose("way", user, "What is the assistant for?", among, rule) == "carry":
        _start(using, for_hours(play, HELPER, item.name), HELPER_SLOTS)
        play.tell(f"The assistant carries {HELPER_SLOTS} slots for 24 hours.", rule)
    else:
        item.detail = FOUGHT
        assistant(play, user, item.name, rule, hp=10, armor=4, damage=3)
        _start(using, Lasting(HELPER, ""), HELPER_SLOTS)
