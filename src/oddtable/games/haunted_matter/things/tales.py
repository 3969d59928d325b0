"""Tactical items, devices and wonders whose whole effect is in the story.

Their uses, charges and timers are still kept.
"""

from typing import NamedTuple

from oddtable.games.haunted_matter.contexts import Using
from oddtable.games.haunted_matter.lasting import begin, for_hours, for_minutes
from oddtable.games.haunted_matter.things.devices import device
from oddtable.games.haunted_matter.things.gadgets import here, on_use, words_for
from oddtable.games.haunted_matter.words import saying


class Tale(NamedTuple):
    text: str
    prompt: str = ""
    minutes: int = 0  # of real time
    hours: int = 0  # of the story
    set_down: bool = False  # its timer stays in the zone


TALES = {
    "tactical.sound-jammer": Tale(
        "No sound leaves this place for 30 minutes", minutes=30, set_down=True
    ),
    "tactical.braided-rope": Tale("The rope weaves itself into shape", "What does it become?"),
    "tech.chain-lift": Tale("The lift carries them up or down", "Where to?"),
    "tech.mechanical-bird": Tale("The bird flies off, and may bring a reply", "To whom, and what?"),
    "tech.folding-bridge": Tale("The bridge unfolds", "Across what?"),
    "tech.anticoffin": Tale("Nothing is left of the body", "Whose body?"),
    "tech.drill": Tale("The drill bores a tunnel of up to 5 km", "Where to?"),
    "tech.hologram": Tale("The hologram plays for up to 24 hours", "What does it show?", hours=24),
    "wonder.all-consuming-larvae": Tale(
        "The larvae eat as much as the GM allows", "Poured on what?"
    ),
    "wonder.glass-flies": Tale("The flies glitter round their queen for a year", hours=365 * 24),
    "wonder.blue-urchin-spines": Tale("A noble's delicacy is served", "To whom?"),
    "wonder.unmelting-ice-floe": Tale("The ice keeps a likeness for ever", "Who looks into it?"),
    "wonder.jarugan-reed": Tale("Every piece of glass in the scene shatters"),
    "wonder.choking-coral": Tale("The coral swells, and plugs it tight", "What does it plug?"),
    "wonder.great-toad-cheeks": Tale("The cheeks fill with air for one safe descent"),
    "wonder.razor-reed": Tale("The reed cuts clean through, and crumbles", "What does it cut?"),
    "wonder.light-lilies": Tale("For an hour, any liquid bears their weight", minutes=60),
}


def _tell(using: Using) -> None:
    play, item = using.play, using.item
    tale, timer = TALES[item.kind], f"{item.kind}/lasting"
    words = words_for(using, tale.prompt) if tale.prompt else ""
    play.tell(f"{tale.text}{saying(words)}", item.kind)
    holder = here(using) if tale.set_down else using.character
    if tale.minutes:
        begin(holder, for_minutes(play, timer, item.name, tale.minutes))
    elif tale.hours:
        begin(holder, for_hours(play, timer, item.name, tale.hours))


for _kind in TALES:
    _chapter, _, _name = _kind.partition(".")
    (device(_name) if _chapter == "tech" else on_use(_kind))(_tell)
