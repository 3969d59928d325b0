"""The numbers and options that a table may change."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record


class HouseRules(Record, kw_only=True):
    edition: Annotated[
        Literal["full-rules", "cheat-sheet"], Label("Edition", hint="The cheat sheet is older")
    ] = "full-rules"
    critical_dice: Annotated[int, Label("Critical dice of a new character", 0, 6)] = 3
    short_rest_fatigue: Annotated[int, Label("Fatigue that a short rest removes", 0, 10)] = 1
    long_rest_fatigue: Annotated[int, Label("Fatigue that a long rest removes", 0, 10)] = 5
    madness_limit: Annotated[int, Label("Madness at which the GM takes over", 1, 6)] = 3
    ongoing_damage: Annotated[int, Label("Damage from bleeding, poison or fire", 0, 10)] = 2
    buy_effects: Annotated[bool, Label("Buy effects with spare successes")] = True
    mounts: Annotated[bool, Label("Mounted combat")] = True
    flight: Annotated[bool, Label("Flight")] = True
    wall_walking: Annotated[bool, Label("Walking on walls and ceilings")] = True
    last_defense: Annotated[bool, Label("Last Defense")] = True
    long_campaign: Annotated[int, Label("Added to the cost of every advancement", 0, 2)] = 0
    group_raw_dice: Annotated[bool, Label("Group rolls score the raw top die")] = False
    global_reputation: Annotated[bool, Label("Keep a global reputation too")] = False
