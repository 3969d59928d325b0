"""The fields of homebrew entries, where the game's records have no labels for them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct

from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter.enemies.editor import Choice
from oddtable.games.haunted_matter.enemies.traits import TRAITS as FOE_TRAITS
from oddtable.games.haunted_matter.records.base import Period
from oddtable.games.haunted_matter.records.foes import Foe, GroupKind
from oddtable.games.haunted_matter.records.growth import PowerKind
from oddtable.games.haunted_matter.records.items import Item
from oddtable.games.haunted_matter.records.magic import Working
from oddtable.games.haunted_matter.tables import BESTIARY, GEAR, POWERS, RULES
from oddtable.games.haunted_matter.things.catalogue import UTILITY
from oddtable.games.haunted_matter.words import GROUP_OF, ConditionName, Status, titled


def _among(choices: Iterable[object]) -> Pick:
    listed = list(dict.fromkeys(choices))
    return Pick(lambda _: listed)


class _Like(Struct, frozen=True):
    id: str
    name: str
    group: str


_KINDS = {e.item.kind: _Like(e.item.kind, e.name, e.group) for e in GEAR.values() if e.item.kind}
_GROUPS = _among(Choice(each.group, each.group) for each in GEAR.values())
_RULES = _among(Choice(e.rule, RULES[e.rule].title) for e in BESTIARY.values() if e.rule)
_TRAITS = _among(Choice(trait, titled(trait)) for trait in GROUP_OF)


class BeastForm(Struct):
    rule: Annotated[str, _RULES, Label("Its rule in the reference", rare=True)] = ""


class FoeForm(Foe, kw_only=True):
    hp: Annotated[int, Label("HP", 1, 999, "Weak 1, regular 7, strong 11, powerful 18")]
    traits: Annotated[list[str], Pick(lambda _: FOE_TRAITS.values()), Label("Traits")] = []
    group: Annotated[GroupKind | None, Label("Many that fight as one", rare=True)] = None


class GearForm(Struct):
    does: Annotated[str, Label("What it does", prose=True)] = ""
    group: Annotated[
        str, _GROUPS, Label("Listed under", hint="Markets sell only the everyday kinds")
    ] = UTILITY
    story: Annotated[bool, Label("Its whole effect is in the story")] = False


class ItemForm(Item, kw_only=True):
    kind: Annotated[str, _among(_KINDS.values()), Label("Works like", rare=True)] = ""
    takes: Annotated[
        Literal["either", "nothing", "move", "action"], Label("Using it takes", rare=True)
    ] = "either"
    charges: Annotated[int, Label("Charges", rare=True)] = 0
    most_charges: Annotated[int, Label("Most charges", hint="0 is no limit", rare=True)] = 0
    grants: Annotated[
        list[str], Pick(lambda _: POWERS.values()), Label("Powers that it lends", rare=True)
    ] = []


class SpellForm(Struct):
    name: Annotated[str, Label("Name")]
    does: Annotated[Working, Label("Effect")] = "damage"
    scale: Annotated[int, Label("Scale", 1, 3, "One target, a zone, the scene")] = 1
    complexity: Annotated[int, Label("Complexity", 1, 3, "Simple, demanding, extreme")] = 1
    duration: Annotated[
        int, Label("Duration", 0, 4, "2 turns, the scene, an hour, a day, the session")
    ] = 0
    condition: Annotated[ConditionName, Label("If a condition, which")] = "slowed"
    status: Annotated[Status, Label("If a status, which")] = "weakened"
    also_harms: Annotated[bool, Label("Deals damage too")] = False


class InventionForm(Struct):
    name: Annotated[str, Label("Name")]
    text: Annotated[str, Label("What it does", prose=True)] = ""
    kind: Annotated[PowerKind, Label("Kind")] = "non-combat"
    cost: Annotated[int, Label("Fatigue for each use", 0, 6)] = 1
    rising: Annotated[int, Label("More for each further use", 0, 6)] = 0
    action: Annotated[bool, Label("It takes the turn's action")] = False
    once_per: Annotated[Period | None, Label("Only once in a")] = None
    damage: Annotated[int, Label("Damage to a foe", 0, 20, "One die, which armor can block")] = 0
    heals: Annotated[int, Label("HP that it heals", 0, 20)] = 0
    dice: Annotated[int, Label("Dice for the next roll", 0, 3)] = 0
    armor: Annotated[int, Label("Temporary armor", 0, 6)] = 0
    inflicts: Annotated[ConditionName | None, Label("Condition for a foe")] = None
    allies: Annotated[bool, Label("Its help can go to an ally")] = False
    range: Annotated[int, Label("Range in zones", 0, 9, "0 is the same zone")] = 0
    rises_per: Annotated[
        Literal["scene", "turn", "target", "short-rest"], Label("Its cost rises by", rare=True)
    ] = "scene"
    needs: Annotated[tuple[str, ...], _TRAITS, Label("It needs one of these", rare=True)] = ()
    needs_level: Annotated[int, Label("At this level", 0, 4, rare=True)] = 0
    one_per_party: Annotated[bool, Label("Only one of the party may have it", rare=True)] = False
    prompt: Annotated[str, Label("What its user is asked to describe", rare=True)] = ""
    deed: Annotated[str, Label("What the log says that they do", rare=True)] = ""
