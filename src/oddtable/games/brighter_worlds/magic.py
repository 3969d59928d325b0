"""Casting spells and performing rituals."""

from collections.abc import Callable
from typing import Annotated, Literal

from oddtable.engine.fields import Field, flag, number, options
from oddtable.engine.parameters import Label, Pick
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.brighter_worlds.attack import declare
from oddtable.games.brighter_worlds.clock import pass_time
from oddtable.games.brighter_worlds.grimoires import check_calling, spend
from oddtable.games.brighter_worlds.harm import set_die
from oddtable.games.brighter_worlds.inventory import settle, use_both_hands
from oddtable.games.brighter_worlds.picks import Own, Spent, Targets, action
from oddtable.games.brighter_worlds.rolls import step
from oddtable.games.brighter_worlds.saves import make_save
from oddtable.games.brighter_worlds.turns import take_action
from oddtable.games.brighter_worlds.world import Creature, Declared, Magic, Playing
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.records import MINUTE
from oddtable.games.cairn_family.time import span

CHANGES = {
    "rushed": "magic.ritual-rush",
    "amplified": "magic.amplify-ritual",
    "altered": "magic.alter-ritual",
}


def _written(kind: str) -> Callable[[picks.Anywhere], list[Magic]]:
    return lambda scope: [
        magic
        for item in picks.carried(scope)
        for magic in item.magic.values()
        if magic.kind == kind
    ]


def _read_aloud(play: Playing, character: Creature, magic: Magic) -> None:
    check_calling(play, character, magic)
    book = next(item for item in character.items.values() if magic.id in item.magic)
    play.why(f"It is written in {book.name}, for anyone to use", "magic.anyone-casts")
    use_both_hands(play, character, book)
    if book.kind == "scroll":
        del character.items[book.id]
        play.tell(f"{book.name} crumbles.")


@action("magic.cast", "Cast a spell", rule="magic.cast")
def cast(
    play: Playing,
    character: Own,
    spell: Annotated[Magic, Pick(_written("spell")), Label("Spell")],
    targets: Annotated[Targets, Label("Who tries to avoid it")] | None = None,
    change: Annotated[str, Label("A change to the spell", rare=True)] = "",
) -> None:
    """It costs all your Grit. With none, it takes a WIL Save."""
    targets = list({each.id: each for each in targets or ()}.values())
    if len(targets) > 1 and not spell.blast:
        play.forbid("Only a blast strikes several targets.", "combat.blast")
    if change and not _modify(play, character, spell, change):
        return
    take_action(play, character)
    play.tell(f"{character.name} reads {spell.name} aloud.", "magic.cast")
    _read_aloud(play, character, spell)
    works = _pay(play, character, spell)
    if works and spell.sustained:
        character.sustaining = spell.name
    settle(play, character)
    if not works or not (targets or spell.damage):
        return
    if not spell.damage and character.willpower == "0":
        play.tell(f"With no WIL behind it, {spell.name} finds no hold.", "magic.effect-spell")
        return
    declared = Declared(
        attacker=character.id,
        targets=[each.id for each in targets],
        means=spell.name,
        dice=[spell.damage or character.willpower],
        spell="damage" if spell.damage else "effect",
        effect="" if spell.damage else spell.name,
    )
    declare(play, character, declared, targets)


def _pay(play: Playing, character: Creature, spell: Magic) -> bool:
    """Whether the spell works."""
    name, rule = character.name, "magic.cast-without-grit"
    if character.grit:
        play.tell(f"It works. {name}'s Grit: {character.grit} → 0.", "magic.cast-with-grit")
        character.grit = 0
        return True
    outcome = make_save(play, character, "willpower", f"{name} casts without Grit", rule)
    if outcome != "win":
        rule = f"magic.cast-{outcome}"
        set_die(play, character, "willpower", step(character.willpower, -1), rule)
    if outcome == "lose":
        among = options({"faint": "Cast it and pass out", "misfire": "Let it misfire"})
        if play.choose("lost", character, f"{name} loses control", among, rule) == "misfire":
            play.tell(f"{spell.name} misfires, as the GM describes.", rule)
            return False
        character.state = "unconscious"
        play.tell(f"{name} passes out.", rule)
    play.tell("It works.", rule)
    return True


def _modify(play: Playing, character: Creature, spell: Magic, change: str) -> bool:
    rule = "magic.modify-spell"
    among = options({"slow": "Ten minutes", "free": "At once", "research": "It needs research"})
    title = f"{character.name} would change {spell.name}: {change}"
    ruling = play.choose("change", None, title, among, rule)
    if ruling == "research":
        play.tell(f"That would be a new spell, to be researched: {change}", rule)
        return False
    if ruling == "slow":
        if play.state.fight:
            play.forbid("There are no ten minutes to spare in a fight.", rule)
        pass_time(play, 10 * MINUTE)
    play.tell(f"{spell.name} is bent{' over ten minutes' * (ruling == 'slow')}: {change}", rule)
    return True


@action("magic.release", "Stop concentrating", rule="magic.concentration")
def release(play: Playing, character: Own) -> None:
    """The spell ends, and so does the deprivation that it caused."""
    if not (spell := character.sustaining):
        raise NotNow(f"{character.name} is keeping no spell up.")
    character.sustaining = ""
    play.tell(f"{character.name} lets {spell} end.", "magic.concentration")
    settle(play, character)


@action("magic.ritual", "Perform a ritual", rule="magic.ritual")
def perform(
    play: Playing,
    character: Own,
    ritual: Annotated[Magic, Pick(_written("ritual")), Label("Ritual")],
    components: Spent | None = None,
    how: Annotated[Literal["as-written", "rushed", "amplified", "altered"], Label("How")] = (
        "as-written"
    ),
) -> None:
    """It takes time and components, and no Grit. The GM sets the terms of any change."""
    take_action(play, character)
    if play.state.fight and how != "rushed":
        play.forbid("A ritual takes too long for a fight.", "magic.ritual")
    minutes, risky = ritual.minutes, False
    if how in CHANGES:
        minutes, risky = _terms(play, character, ritual, how)
    _read_aloud(play, character, ritual)
    text = f"{character.name} performs {ritual.name}, which takes {span(minutes * MINUTE)}."
    play.tell(text, "magic.ritual")
    spend(play, character, components, "magic.ritual")
    if risky:
        rule = "magic.ritual-rush" if how == "rushed" else "magic.risky-modification"
        outcome = make_save(play, character, "willpower", f"{character.name} risks a mishap", rule)
        ending = {"win": "holds", "tie": "holds, at a price", "lose": "goes badly wrong"}[outcome]
        play.tell(f"The ritual {ending}.", rule)
        if character.last_save:
            character.last_save.cost_open = outcome == "tie"
    pass_time(play, minutes * MINUTE)


def _terms(play: Playing, character: Creature, ritual: Magic, how: str) -> tuple[int, bool]:
    """The minutes that a changed ritual takes, and whether it needs a Save."""
    rule, rushed = CHANGES[how], how == "rushed"
    usual = {"rushed": 1, "amplified": 3 * ritual.minutes}.get(how, ritual.minutes)
    card = (
        number("minutes", "Minutes", 0, 99_999, usual),
        Field("needs", "More components, steps or limits", "text", ""),
        *([] if rushed else [flag("risky", "It takes a WIL Save")]),
    )
    terms = play.ask(Ask("terms", None, f"{character.name} wants {ritual.name} {how}", card, rule))
    needs = f", and needs this: {terms['needs']}" if terms["needs"] else "."
    play.tell(f"{ritual.name} is {how}{needs}", rule)
    return terms["minutes"], rushed or terms["risky"]
