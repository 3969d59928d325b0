"""The forms that a character knows, and the instincts that a form may have."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Annotated, Literal

from oddtable.engine.content import Entry, load_entries
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.bodies import Form
from oddtable.games.haunted_matter.world import Character, Playing

KNOWN = "shape.known-forms"
Nature = Literal["animal", "elemental", "other"]


class Instinct(Entry, frozen=True):
    name: str
    does: Literal["story", "move", "speed", "flight", "knock-down", "push", "damage"] = "story"
    deed: str = ""  # what the log says that the character does


class Stock(Entry, frozen=True):
    """A form that is ready to be learnt."""

    name: str
    nature: Nature
    instincts: tuple[str, ...]

    @property
    def form(self) -> Form:
        return Form(self.id, self.name, self.nature, list(self.instincts))


_HERE = "oddtable.games.haunted_matter"
INSTINCTS = load_entries(_HERE, "instincts.toml", Instinct)
STOCK = load_entries(_HERE, "forms.toml", Stock)
Instincts = Annotated[list[Instinct], Pick(lambda _: INSTINCTS.values()), Label("Its instincts")]


def shifting_trait(character: Character) -> str:
    """The one chosen with the power, or else the better of nature and survival."""
    better = max("nature", "survival", key=character.traits.__getitem__)
    return character.forms.traits.get("shapeshifter", better)


def _room(character: Character, trait: str) -> int:
    return max(character.traits[trait], 1) - len(character.forms.known)


def _options(forms: Iterable[Form], note: str = "") -> list[Option]:
    return [
        Option(e.id, e.name + note, ", ".join(INSTINCTS[id].name for id in e.instincts))
        for e in forms
    ]


def choose_form(play: Playing, character: Character, trait: str, only: Nature | None) -> Form:
    """Until a character knows all that they may, a stock form is one that they knew all along.

    Elemental forms belong to whatever grants them, and take up no room.
    """
    known = character.forms.known
    stock = [each.form for each in STOCK.values() if each.id not in [form.id for form in known]]
    lent = [each for each in stock if each.nature == only == "elemental"]
    ready = lent or [each for each in known if only in (None, each.nature)]
    new = [each for each in stock if each.nature != "elemental" and only in (None, each.nature)]
    if not ready and _room(character, trait) < 1:
        play.forbid(f"{character.name} knows no {only} form.", KNOWN)
    elif _room(character, trait) < 1:
        new = []
    among = _options(ready) + _options(new, " (becomes a known form)" if known else "")
    id = play.choose("form", character, f"Which form does {character.name} take?", among, KNOWN)
    form = next(each for each in (*ready, *new) if each.id == id)
    if form in new:
        known.append(form)
        play.why(f"{form.name} is one of the forms that {character.name} knows", KNOWN)
    return deepcopy(form)


@action("shape.learn", "Learn a form", rule=KNOWN)
def learn(
    play: Playing,
    character: Own,
    name: Annotated[str, Label("Creature")],
    instincts: Instincts,
    animal: Annotated[bool, Label("It is an animal")] = True,
) -> None:
    """Offer the creature to a god, and agree its instincts with the GM. It may replace a form."""
    known = character.forms.known
    if any(each.name.casefold() == name.casefold() for each in known):
        raise NotNow(f"{character.name} knows that form already.")
    instead = ""
    if _room(character, shifting_trait(character)) < 1:
        id = play.choose("forget", character, "Which form does it replace?", _options(known), KNOWN)
        forgotten = next(each for each in known if each.id == id)
        known.remove(forgotten)
        instead = f", in place of {forgotten.name}"
    ids = list(dict.fromkeys(each.id for each in instincts))
    known.append(Form(play.new_id("form"), name, "animal" if animal else "other", ids))
    play.tell(f"{character.name} makes an offering, and learns a form: {name}{instead}.", KNOWN)
    play.why(f"Its instincts: {listed([INSTINCTS[id].name.lower() for id in ids])}", "shape.use")
