"""Writing spells, finding Scrolls, copying them, and binding a Grimoire."""

from typing import Annotated

from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import BadInput, NotNow
from oddtable.games.action_points.body import require_able, settle
from oddtable.games.action_points.homebrew import SPELL_SHELF
from oddtable.games.action_points.magic import invest, pay_for_magic
from oddtable.games.action_points.picks import AT_PEACE, Own, action, stage
from oddtable.games.action_points.recovery import EXHAUSTED, charge, pass_time
from oddtable.games.action_points.tables import GEAR, spells_of
from oddtable.games.action_points.world import Creature, Item, Playing, Spell, World
from oddtable.games.cairn_family.kit import stow
from oddtable.games.cairn_family.records import HOUR
from oddtable.games.cairn_family.time import deprive

COPYING_INKS, BINDING_INKS, HOURS = 50, 200, 6


def _scrolls(scope: Scope[World]) -> list[Item]:
    character = scope.chosen.get("character")
    return [each for each in character.carrying("scroll") if each.spells] if character else []


AnySpell = Annotated[Spell, Pick(SPELL_SHELF.choices), Label("Spell")]
Written = Annotated[Spell, Pick(lambda scope: scope.state.spells.values()), Label("Spell")]
Scroll = Annotated[Item, Pick(_scrolls), Label("Scroll")]


def give_grimoire(play: Playing, character: Creature, spells: list[str]) -> None:
    book = stow(play, character, GEAR["grimoire"].item)
    assert isinstance(book, Item)
    book.spells = list(dict.fromkeys(spells))
    play.why(f"{character.name}'s Grimoire is bulky, and worth {book.price} gp", "magic.grimoire")


@action("spell.write", "Write a new spell", rule="magic.dice-and-sum")
def write(play: Playing, details: Annotated[Values, Edit(Spell)]) -> None:
    """It joins this table's list, from which the GM hands out Scrolls and pages."""
    if not (details.get("name") and details.get("text")):
        raise BadInput("A spell needs a name, and what it does.")
    spell = Spell(id=play.new_id("spell"), **details)
    play.state.spells[spell.id] = spell
    play.tell(f"A new spell is written: {spell.name}.")


@action("spell.edit", "Edit a spell", who="gm")
def edit(play: Playing, spell: Written, details: Annotated[Values, Edit(Spell, "spell")]) -> None:
    """One that was written at this table."""
    play.tell(f"{spell.name} changed: {', '.join(apply_edits(spell, details)) or 'nothing'}.")


@action("spell.give", "Give a Scroll or a spell", who="gm", rule="magic.scroll")
def give(
    play: Playing,
    character: Own,
    spell: AnySpell,
    recorded: Annotated[bool, Label("Straight into their Grimoire")] = False,
) -> None:
    """As a Scroll, which takes no slot."""
    SPELL_SHELF.use(play.state, spell)
    if recorded:
        _record(play, character, _book(character), [spell.id], "magic.grimoire")
    else:
        name = f"Scroll of {spell.name[:100]}"
        stow(play, character, Item(name=name, kind="scroll", size="petty", spells=[spell.id]))
        play.tell(f"{character.name} gains a {name}.")


def _book(character: Creature) -> Item:
    if not (books := character.carrying("grimoire")):
        raise NotNow(f"{character.name} has no usable Grimoire.")
    return books[0]


def _record(play: Playing, character: Creature, book: Item, spells: list[str], rule: str) -> None:
    book.spells = list(dict.fromkeys(book.spells + spells))
    names = ", ".join(each.name for each in spells_of(play.state).values() if each.id in spells)
    play.tell(f"{character.name}'s Grimoire now holds {names}.", rule)


@action("spell.copy", "Copy a Scroll", when=AT_PEACE, rule="magic.copy-spell")
def copy(play: Playing, character: Own, scroll: Scroll) -> None:
    """It costs 50 gp and the Scroll. Magic Dice shorten the six hours, at their usual risks."""
    require_able(play, character, "cast")
    book, rule = _book(character), "magic.copy-spell"
    charge(play, character, COPYING_INKS, rule)
    dice, woven = invest(play, character, f"{character.name} copies {scroll.name}")
    hours = max(HOURS - woven.sum, 1)
    del character.items[scroll.id]
    play.tell(f"{character.name} spends {COPYING_INKS} gp, {hours} h and the Scroll.", rule)
    if woven.works:
        _record(play, character, book, scroll.spells, rule)
    else:
        play.tell("The copy fails.", "magic.mishap-triple")
    play.then(labour, hours)
    pay_for_magic(play, character, dice, woven)


@stage("grimoire.labour")
def labour(play: Playing, hours: int) -> None:
    pass_time(play, hours * HOUR)


@action("grimoire.create", "Bind a Grimoire", when=AT_PEACE, rule="magic.create-grimoire")
def create(play: Playing, character: Own, scroll: Scroll) -> None:
    """A Scroll, 200 gp, six hours under a full moon, and a blank book or a ruined Grimoire."""
    rule = "magic.create-grimoire"
    require_able(play, character, "cast")
    if character.coins < BINDING_INKS:
        play.forbid(f"The inks cost {BINDING_INKS} gp: {character.name} is short.", rule)
    if not (books := character.carrying("remains") + character.carrying("book")):
        play.forbid(f"{character.name} has no blank book.", rule)
    if not play.confirm("moon", None, f"Has {character.name} a full moon, undisturbed?", rule):
        play.tell(f"{character.name} must wait for a quiet full moon.", rule)
        return
    character.coins = max(character.coins - BINDING_INKS, 0)
    del character.items[scroll.id]
    play.tell(f"{character.name} binds a Grimoire, for {BINDING_INKS} gp and a Scroll.", rule)
    if books and books[0].kind == "remains":
        books[0].kind, books[0].name = "grimoire", "Grimoire"
        play.tell("Its old spells come back with it.", "mishap.13-grimoire-damaged")
        _record(play, character, books[0], scroll.spells, rule)
    else:
        if books:
            del character.items[books[0].id]
        give_grimoire(play, character, scroll.spells)
    pass_time(play, HOURS * HOUR)
    deprive(play, character, EXHAUSTED, rule)
    settle(play, character)
