"""Changing a sheet or the world by hand. The GM has the last word."""

from typing import Annotated, Literal

from oddtable.engine.audience import ALL, GM, THE_GM
from oddtable.engine.common import declare_house_rules
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.editions import follow_edition
from oddtable.games.haunted_matter.fatigue import add_fatigue, make_room, refresh
from oddtable.games.haunted_matter.growth.traits import level_breaches
from oddtable.games.haunted_matter.harm import foe_falls
from oddtable.games.haunted_matter.homebrew_shelves import powers_on_offer
from oddtable.games.haunted_matter.madness import MOST_MADNESS, madden
from oddtable.games.haunted_matter.moments import TIDYING, announce
from oddtable.games.haunted_matter.narrative import MOST_NARRATIVE_DICE
from oddtable.games.haunted_matter.picks import ACTIONS, Anyone, Own, Trait, action
from oddtable.games.haunted_matter.powers.paths import forget, gain, has_own, own_powers
from oddtable.games.haunted_matter.restraints import loosen_holds
from oddtable.games.haunted_matter.splinters import MOST_SPLINTERS
from oddtable.games.haunted_matter.tables import Power
from oddtable.games.haunted_matter.turns import next_turn
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    HouseRules,
    Life,
    Mortal,
    Playing,
    Scene,
    World,
)

LAST_WORD = "table.gm-final-word"
Number = Literal["hp", "fatigue", "splinters", "madness", "narrative_dice", "critical_dice", "fate"]


def _report(play: Playing, whose: str, changed: list[str], rule: str = "", to: str = ALL) -> None:
    if not changed:
        raise NotNow("Nothing was changed.")
    play.tell(f"{whose} changed: {', '.join(changed)}.", rule, to=to)


@action("adjust", "Nudge a number")
def adjust(
    play: Playing,
    creature: Anyone,
    number: Annotated[Number, Label("Number")],
    by: Annotated[int, Label("By", -20, 20)] = 1,
) -> None:
    """Up or down from whatever it is by then, so two people's nudges both count."""
    if not isinstance(creature, Character) and number != "hp":
        raise NotNow(f"{creature.name} has only HP.")
    before = getattr(creature, number)
    least = (
        creature.lasting_fatigue if isinstance(creature, Character) and number == "fatigue" else 0
    )
    after = min(max(before + by, min(least, before)), _most(creature, number))
    name = "HP" if number == "hp" else number.replace("_", " ")
    if after == before:
        raise NotNow(f"{creature.name}'s {name} can go no {'higher' if by > 0 else 'lower'}.")
    if isinstance(creature, Character) and number == "fatigue" and by < 0:
        refresh(play, creature, -by)
    elif isinstance(creature, Character) and number == "madness" and by > 0:
        for _ in range(after - before):
            madden(play, creature, "madness.gain")
    else:
        text = f"{creature.name}'s {name}: {before} → {after}."
        play.tell(text, to=creature.numbers_audience)
        if isinstance(creature, Character) and number == "fatigue":
            add_fatigue(play, creature, after - before)
        else:
            setattr(creature, number, after)
    if isinstance(creature, Foe) and not creature.hp:
        play.then(foe_falls, creature)


def _most(creature: Creature, number: Number) -> int:
    assert isinstance(creature, Mortal)
    if not isinstance(creature, Character):
        return creature.max_hp
    return {
        "hp": creature.max_hp,
        "fatigue": creature.slots,
        "splinters": MOST_SPLINTERS,
        "madness": MOST_MADNESS,
        "narrative_dice": MOST_NARRATIVE_DICE,
        "critical_dice": creature.most_critical_dice,
        "fate": 9,
    }[number]


@action("character.edit", "Edit a character", who="gm", rule=LAST_WORD)
def edit(
    play: Playing, character: Own, details: Annotated[Values, Edit(Character, "character")]
) -> None:
    """Set any number outright. No rule fires."""
    dice, hp = character.critical_dice, character.hp
    _report(play, f"{character.name}'s sheet", apply_edits(character, details), LAST_WORD)
    if character.critical_dice > dice:
        character.most_critical_dice = max(character.most_critical_dice, character.critical_dice)
    if character.hp > max(hp, character.max_hp):
        text = f"HP stops at {character.max_hp}. For more, add slots or temporary HP."
        play.tell(text, "slot.shared")
    make_room(play, character)


@action("creature.scene", "Edit spent armor and temporary HP", who="gm", rule="damage.temporary-hp")
def edit_scene(
    play: Playing, creature: Anyone, details: Annotated[Values, Edit(Scene, "creature.scene")]
) -> None:
    """All of these are forgotten when the scene ends."""
    changed = apply_edits(creature.scene, details)
    _report(play, f"For this scene, {creature.name}", changed, LAST_WORD, creature.numbers_audience)


@action("character.describe", "Edit a character's story", rule="creation.identity")
def describe(
    play: Playing,
    character: Own,
    details: Annotated[Values, Edit(Life, "character.life")],
    name: Annotated[str, Label("A new name", rare=True)] = "",
) -> None:
    """Their past, their looks and their secret."""
    life, secret = character.life, details.get("secret", character.life.secret)
    if confided := secret != life.secret:
        life.secret = secret
        play.tell(f"{character.name}'s secret changed.", to=character.holder or GM)
    changed = [each.rstrip("?") for each in apply_edits(life, details)]
    changed += [f"Name to {name}"] if name else []
    if changed or not confided:
        _report(play, f"{character.name}'s story", changed)
    character.name = name or character.name


@action("character.careful", "Choose how armor is spent", rule="armor.block")
def be_careful(
    play: Playing, character: Own, ask: Annotated[bool, Label("Ask me each time")] = True
) -> None:
    """Otherwise it is spent for you, wherever it stops the most."""
    character.careful = ask
    how = "decides on armor blow by blow" if ask else "spends armor wherever it stops the most"
    play.tell(f"{character.name} {how}.")


@action("trait.set", "Set a trait's level", who="gm", rule="trait.levels")
def set_trait(
    play: Playing, character: Own, trait: Trait, level: Annotated[int, Label("Level", 0, 4)] = 2
) -> None:
    """Two traits may be at 4, and six at 3."""
    play.forbid_all([*level_breaches(character, trait, level)])
    before, character.traits[trait] = character.traits[trait], level
    play.tell(f"{character.name}'s {spoken(trait)}: {before} → {level}.", "trait.levels")


def _any_power(scope: Scope[World]) -> list[Power]:
    character = scope.chosen.get("character")
    own = own_powers(character) if character else []
    return list({each.id: each for each in (*powers_on_offer(scope), *own)}.values())


@action("power.set", "Give or take a power", who="gm", rule="power.paths")
def set_power(play: Playing, character: Own, power: Annotated[Power, Pick(_any_power)]) -> None:
    """If they have it already, they lose it."""
    had = has_own(character, power)
    forget(character, power)
    if not had:
        gain(character, power)
    play.tell(f"{character.name} {'loses' if had else 'gains'} {power.name}.", LAST_WORD)


@action("character.remove", "Remove a character")
def remove(play: Playing, character: Own) -> None:
    """The GM can undo it."""
    del play.state.characters[character.id]
    play.tell(f"{character.name} leaves the story.")
    if play.state.fight:
        play.then(next_turn)


@action("world.edit", "Edit the day, the season or your dice", who="gm")
def edit_world(play: Playing, details: Annotated[Values, Edit(World, "state")]) -> None:
    """In the cold season, whoever lacks warm clothing rolls with a disadvantage."""
    _report(play, "The world", apply_edits(play.state, details), LAST_WORD)


declare_house_rules(ACTIONS, HouseRules, follow=follow_edition)


def tidy(world: World) -> None:
    for character in world.characters.values():
        character.fatigue = min(character.fatigue, character.slots)
        character.hp = min(character.hp, character.max_hp)
        character.critical_dice = min(character.critical_dice, character.most_critical_dice)
        if character.statuses:
            character.statuses = list(dict.fromkeys(character.statuses))
        character.turn = character.turn if world.fight else None
    for foe in world.foes.values():
        foe.hp = min(foe.hp, foe.max_hp)
    for creature in world.creatures:
        creature.zone = creature.zone if creature.zone in world.zones else ""
    for lying in world.dropped.values():
        lying.zone = lying.zone if lying.zone in world.zones else ""
    if (fight := world.fight) and sorted(fight.order) != sorted(world.characters):
        known = [id for id in fight.order if id in world.characters]
        fight.order = known + [id for id in world.characters if id not in known]
    loosen_holds(world)
    announce(TIDYING, Looking(world, THE_GM))
