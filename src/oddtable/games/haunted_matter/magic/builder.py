"""The spell builder's card, and the card on which a spell is trimmed to fit its successes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, get_args

from msgspec.structs import replace as edited

from oddtable.engine.effects import having
from oddtable.engine.explanation import Line, count, listed
from oddtable.engine.fields import Field, Option, Values, flag, one_of
from oddtable.engine.questions import Ask, Preview
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.magic import tally
from oddtable.games.haunted_matter.magic.aiming import Aim, aims
from oddtable.games.haunted_matter.magic.moments import SPELL_OFFERS, Boon, Casting, Way
from oddtable.games.haunted_matter.magic.spells import (
    COMPLEXITIES,
    DURATIONS,
    KINDS,
    ONE,
    SCALES,
    UNWELCOME,
    WELCOME,
    gist,
    meant_for,
    range_cost,
    successes,
)
from oddtable.games.haunted_matter.moments import gather
from oddtable.games.haunted_matter.records.magic import Spell
from oddtable.games.haunted_matter.words import Status, titled
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing

RULE = "magic.parameters"


class Card:
    """Fields laid down one at a time, since each may depend on those before it."""

    def __init__(self, chosen: Values) -> None:
        self.chosen = chosen
        self.fields: list[Field] = []

    def put(self, field: Field) -> Any:
        self.fields.append(field.filled(self.chosen))
        return self.fields[-1].value

    def pick(self, name: str, label: str, among: Mapping[Any, str], default: object) -> Any:
        """A lone choice is not shown."""
        keys = {str(key): key for key in among}
        if len(keys) == 1:
            return next(iter(among))
        choices = [Option(str(key), text) for key, text in among.items()]
        return keys[self.put(one_of(name, label, choices, str(default)))]

    def level(self, name: str, levels: Mapping[int, str], most: int, default: int) -> int:
        among = {n: f"{words.capitalize()} ({n})" for n, words in levels.items() if n <= most}
        return int(self.pick(name, name.capitalize(), among, min(default, most)))


def build(play: Playing, character: Character, ways: Sequence[Way], draft: Spell) -> Casting:
    """Let the caster settle how they cast, what, and at whom."""

    def lay_out(chosen: Values) -> tuple[Card, Casting]:
        card = Card(chosen)
        way = ways[card.pick("way", "Cast with", dict(enumerate(e.name for e in ways)), 0)]
        casting = Casting(play.state, character, way, way.spell or design(card, way, draft))
        offers = gather(SPELL_OFFERS, character, casting)
        # The offers come last on the card, but may change whom the spell can reach.
        taken = {field.name: field.filled(chosen).value for field in offers}
        casting = _aim(card, replace(casting, choices=taken))
        card.fields += offers
        if not way.spell:
            name = casting.spell.name
            name = card.put(Field("name", "Name", "text", name, rare=bool(name)))
            casting = replace(casting, spell=edited(casting.spell, name=name))
        return card, casting

    def preview(chosen: Values) -> Preview:
        casting = lay_out(chosen)[1]
        lines = [Line(_sentence(intent(casting)) + "."), Line(f"Costs {bill(casting)}.", (RULE,))]
        terms = f"{tally.fatigue_of(casting) or 'no'} fatigue"
        if casting.way.successes:
            held = tally.budget(casting, tally.unrolled(casting), casting.boons)
            terms += f", and gives {successes(held)} with no roll"
        lines.append(Line(f"{casting.way.name} takes {terms}.", (casting.way.rule,)))
        return Preview(tuple(lines), tuple(tally.forecast(casting)))

    card, leaning = lay_out(play.leaning("spell", character))
    title, fields = f"{character.name} shapes {leaning.name}", tuple(card.fields)
    return lay_out(play.ask(Ask("spell", character, title, fields, RULE, preview)))[1]


def design(card: Card, way: Way, draft: Spell, most: Spell | None = None) -> Spell:
    kinds = {id: kind.label for id, kind in KINDS.items() if not way.only or id in way.only}
    does = card.pick("does", "Effect", kinds, draft.does)
    spell = Spell(draft.name if does == draft.does else "", does)
    if spell.does == "condition":
        among = {name: titled(name) for name in (*UNWELCOME, *WELCOME)}
        spell = edited(spell, condition=card.pick("condition", "Which", among, draft.condition))
    elif spell.does == "status":
        statuses = {name: titled(name) for name in get_args(Status)}
        spell = edited(spell, status=card.pick("status", "Which", statuses, draft.status))
    if meant_for(spell) == "foe" and spell.does != "damage":
        also = flag("also-harms", "Deals damage too", draft.also_harms, rare=not draft.also_harms)
        spell = edited(spell, also_harms=card.put(also))
    kind = KINDS[spell.does]
    most = most or Spell(scale=kind.widest, complexity=way.most_complex, duration=kind.longest)
    return _size(card, spell, most, draft)


def _size(card: Card, spell: Spell, most: Spell, default: Spell) -> Spell:
    return edited(
        spell,
        scale=card.level("scale", SCALES, most.scale, default.scale),
        complexity=card.level("complexity", COMPLEXITIES, most.complexity, default.complexity),
        duration=card.level("duration", DURATIONS, most.duration, default.duration),
    )


def _aims(casting: Casting) -> list[Aim]:
    anywhere = bool(having(casting.boons, Boon.ANYWHERE))
    return aims(casting.world, casting.character, casting.spell, anywhere=anywhere)


def _aim(card: Card, casting: Casting, default: str = "") -> Casting:
    spell, among = casting.spell, {each.id: each for each in _aims(casting)}
    labels = {
        id: _sentence(aim.name) + (f" (+{far})" if (far := range_cost(aim.range)) else "")
        for id, aim in among.items()
    }
    single = spell.scale == ONE and meant_for(spell) != "place"
    aim = among[
        card.pick(*(("target", "Target") if single else ("area", "Where")), labels, default)
    ]
    if not single and aim.creatures and having(casting.boons, Boon.ANYWHERE):
        inside = tuple(Option(each.id, each.name) for each in aim.creatures)
        spared = card.put(Field("spared", "Spare", "many", [], options=inside))
        aim = replace(aim, creatures=tuple(e for e in aim.creatures if e.id not in spared))
    return replace(casting, aim=aim)


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def intent(casting: Casting) -> str:
    spell, aim = casting.spell, casting.aim
    names = listed([each.name for each in aim.creatures])
    caught = f" ({names})" if spell.scale > ONE and names and meant_for(spell) == "foe" else ""
    lasts = f", for {DURATIONS[spell.duration]}" if KINDS[spell.does].longest else ""
    on = "" if meant_for(spell) == "self" else f", on {aim.name}"
    return f"{gist(spell)}{on}{caught}{lasts}"


def bill(casting: Casting) -> str:
    spell, zones = casting.spell, casting.aim.range
    parts = {
        "scale": spell.scale,
        "complexity": spell.complexity,
        "duration": spell.duration,
        f"a range of {count(zones, 'zone')}": range_cost(zones),
    }
    items = ", ".join(f"{cost} for {what}" for what, cost in parts.items() if cost)
    return f"{successes(casting.cost)}: {items}"


def trim(play: Playing, casting: Casting, held: int, *, toll: bool) -> tuple[Casting | None, bool]:
    """Cut a spell down to the successes held, if that can be done.

    With `toll`, one of them is kept only for 1 fatigue. Also says whether that was paid.
    """
    character, whole = casting.character, casting.spell
    if not (proposed := _best_within(casting, held)):
        return None, False

    def lay_out(chosen: Values) -> tuple[Card, Casting, int]:
        card, left = Card(chosen), held
        if toll:
            label = "Keep every success: 1 fatigue"
            left -= not card.put(flag("pay", label, True, rule="magic.partial"))
        spell = casting.way.spell or _size(card, whole, whole, proposed.spell)
        return card, _aim(card, replace(casting, spell=spell), proposed.aim.id), left

    def preview(chosen: Values) -> Preview:
        _, trimmed, left = lay_out(chosen)
        over = trimmed.cost - left
        verdict = f"That is {over} too many." if over > 0 else "That fits."
        lines = _sentence(intent(trimmed)) + ".", f"Costs {bill(trimmed)}. {verdict}"
        return Preview(tuple(map(Line, lines)))

    fields = tuple(lay_out(play.leaning("trim", character))[0].fields)
    title = f"{character.name} has {successes(held)} for {casting.name}, which costs {casting.cost}"
    _, trimmed, left = lay_out(play.ask(Ask("trim", character, title, fields, RULE, preview)))
    if trimmed.cost > left and _best_within(casting, left):
        raise BadInput(f"That costs {successes(trimmed.cost)}, and there are only {left}.")
    return trimmed if trimmed.cost <= left else None, toll and left == held


def _best_within(casting: Casting, held: int) -> Casting | None:
    """Duration gives way first, then complexity, then scale, and the aim last."""
    whole = casting.spell
    sizes = product(
        range(whole.scale, 0, -1), range(whole.complexity, 0, -1), range(whole.duration, -1, -1)
    )
    spells = [edited(whole, scale=s, complexity=c, duration=d) for s, c, d in sizes]
    fitting = [
        each
        for spell in ([whole] if casting.way.spell else spells)
        for aim in _aims(replace(casting, spell=spell))
        if (each := replace(casting, spell=spell, aim=aim)).cost <= held
    ]
    meant = [each for each in casting.aim.creatures if _is_meant(casting, each)]

    def on_target(other: Casting) -> bool:
        return other.aim.id == casting.aim.id or any(e in meant for e in other.aim.creatures)

    return next(filter(on_target, fitting), next(iter(fitting), None))


def _is_meant(casting: Casting, creature: Creature) -> bool:
    return isinstance(creature, Foe) == (meant_for(casting.spell) == "foe")
