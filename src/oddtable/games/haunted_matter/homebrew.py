"""What a table can write for itself: foes, items, spells and powers."""

from msgspec import Struct

from oddtable.engine.homebrew import Kind, Misfit, Part
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.enemies.editor import PowerForm
from oddtable.games.haunted_matter.homebrew_forms import (
    BeastForm,
    FoeForm,
    GearForm,
    InventionForm,
    ItemForm,
    SpellForm,
)
from oddtable.games.haunted_matter.homebrew_shelves import (
    FOE_SHELF,
    GEAR_SHELF,
    POWER_SHELF,
    SPELL_SHELF,
)
from oddtable.games.haunted_matter.intake.foes import line
from oddtable.games.haunted_matter.magic.spells import (
    DURATIONS,
    KINDS,
    SCALES,
    UNWELCOME,
    WELCOME,
    Sample,
)
from oddtable.games.haunted_matter.tables import Beast, Gear
from oddtable.games.haunted_matter.things.catalogue import listing
from oddtable.games.haunted_matter.world import World


def _check_foe(beast: Beast) -> None:
    if beast.foe.hp > beast.foe.max_hp:
        raise Misfit("foe.hp", f"HP is above its maximum, {beast.foe.max_hp}.")
    for number, power in enumerate(beast.foe.powers, 1):
        if power.low > power.high:
            reason = f"Power {number}: the first face cannot be higher than the last."
            raise Misfit(f"foe.powers.{number}.low", reason)


def _check_item(gear: Gear) -> None:
    if gear.item.charges > gear.item.most_charges:
        raise Misfit("item.charges", f"Charges are above their most, {gear.item.most_charges}.")


def _keep_until_found(world: World, gear: Gear) -> None:
    rooms = [(each.name, each.room.objects) for each in world.prep.scenes.values() if each.room]
    if search := world.scenes.search:
        rooms.append((search.name, [*search.objects.values()]))
    for room, things in rooms:
        for thing in things:
            if thing.state == "unsearched" and gear.id in thing.gear:
                raise NotNow(f"{thing.name} in “{room}” has {gear.name}, so it must stay.")


def _check_spell(sample: Sample) -> None:
    """What the builder's card would cut down without a word."""
    spell, kind = sample.spell, KINDS[sample.spell.does]
    if spell.scale > kind.widest:
        most = f"{kind.widest}: {SCALES[kind.widest]}"
        raise Misfit("spell.scale", f"With this effect, Scale is at most {most}.")
    if spell.duration > kind.longest:
        most = f"{kind.longest}: {DURATIONS[kind.longest]}"
        raise Misfit("spell.duration", f"With this effect, Duration is at most {most}.")
    if spell.condition not in (*WELCOME, *UNWELCOME):
        raise Misfit("spell.condition", f"No spell makes anyone {spell.condition}.")


_POWER = Part(PowerForm, main=("low", "high", "text", "inflicts", "damage"), row="Power")
_FOE = Part(FoeForm, {"powers": _POWER}, ("hidden", "known", "state", "sustains"))
HOMEBREW = (
    Kind(
        FOE_SHELF,
        "foe",
        Part(BeastForm, {"foe": _FOE}),
        lambda beast: line(beast.foe).removeprefix(f"{beast.name} — "),
        "They come first in “Add a foe from the bestiary”, and in prepared fights.",
        _check_foe,
        showable=False,
    ),
    Kind(
        GEAR_SHELF,
        "item",
        Part(GearForm, {"item": Part(ItemForm, without=("spoiled", "dents"))}),
        lambda gear: f"{gear.group} · {listing(gear).hint}",
        "They are in “Add gear” and at the market. Players find those that you show.",
        _check_item,
        removing=_keep_until_found,
    ),
    Kind(
        SPELL_SHELF,
        "spell",
        Part(Struct, {"spell": Part(SpellForm)}),
        lambda sample: f"{sample.group}: {sample.hint}",
        "They are in “Cast a spell”. Players find those that you show.",
        _check_spell,
    ),
    Kind(
        POWER_SHELF,
        "power",
        Part(InventionForm),
        lambda power: f"{power.group}, {power.cost} fatigue. {power.hint}",
        "Give one with “Give or take a power”. Players can learn those that you show.",
    ),
)
