"""Making, mending and fusing things, and what each grade of success gives."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Annotated

from msgspec import Struct

from oddtable.engine.fields import Field, Option
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.contexts import Standing, Using
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.inventory import repair
from oddtable.games.haunted_matter.lasting import begin, for_minutes
from oddtable.games.haunted_matter.moments import ON_OFFER, USING, always, effect, first
from oddtable.games.haunted_matter.picks import AT_PEACE, Carried, Own, action, stage
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.society.whereabouts import downtime_left
from oddtable.games.haunted_matter.tables import GEAR, Gear
from oddtable.games.haunted_matter.things.catalogue import CUSTOM, fresh, listing, rule_of
from oddtable.games.haunted_matter.things.loot import at_random
from oddtable.games.haunted_matter.things.recipes import FUSION, RECIPES, Recipe, can_make
from oddtable.games.haunted_matter.things.tactical import CIPHER
from oddtable.games.haunted_matter.things.upgrades import Exotic, breaches, exotics_of, upgrade
from oddtable.games.haunted_matter.things.workbench import A_NIGHTS_WORK, CHOOSING, Work, work
from oddtable.games.haunted_matter.words import Outcome, saying
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

ARMS = RECIPES["weapons-and-armor"]
POTION = f"{CUSTOM}/potion"
AnyRecipe = Annotated[Recipe, Pick(lambda _: RECIPES.values())]


class Product(Struct):
    id: str
    name: str
    hint: str
    gear: Gear | None = None  # none: the crafter's own idea


def _recipes(scope: Scope[World]) -> Iterable[Recipe]:
    """Those that can be made at once come first."""
    maker = scope.chosen.get("character")
    return sorted(RECIPES.values(), key=lambda e: not (maker and can_make(scope.state, maker, e)))


def _products(scope: Scope[World]) -> Iterable[Product]:
    recipe = scope.chosen.get("recipe")
    known = [Product(e.id, e.name, listing(e).hint, e) for e in recipe.things] if recipe else []
    own = Product("own", "Something of your own", "If the GM agrees")
    return [*known, own] if len(known) > 1 else known


@action("craft", "Craft something", when=AT_PEACE, rule=A_NIGHTS_WORK)
def craft(
    play: Playing,
    character: Own,
    recipe: Annotated[Recipe, Pick(_recipes), Label("Kind")],
    product: Annotated[Product, Pick(_products), Label("Which")],
) -> None:
    """In a long rest, or for weapons and armor in downtime. A failure costs a critical die."""
    item = fresh(product.gear) if product.gear else _design(play, character, recipe)
    cost = recipe.cost_of(product.gear)
    if item and (done := work(play, character, recipe, f"crafts {item.name}", cost)):
        play.then(complete, character, recipe, item, _grade(done))


def _design(play: Playing, character: Character, recipe: Recipe) -> Item | None:
    fields = (
        Field("name", "Name", "text", f"{character.name}'s {recipe.name.lower()}", required=True),
        Field("does", "What it does", "prose", "", hint="Make it a match for those in the book."),
    )
    idea = play.ask(Ask("design", character, f"{character.name}'s own design", fields, CUSTOM))
    name, does = idea["name"], idea["does"] or ""
    title = f"May {character.name} craft {name}? {does}".strip()
    if not (play.viewer.gm or play.confirm("allowed", None, title, CUSTOM)):
        play.tell(f"The GM rules out {name}. Nothing is spent.", CUSTOM)
        return None
    play.tell(f"{character.name} designs {name}{saying(does)}", CUSTOM)
    if recipe.id == "arcana":
        return Item(name, arcana=True, detail=does)
    if recipe.partial != "random":  # it lasts, and its numbers can be edited in
        return Item(name, kind=CUSTOM, detail=does)
    kind = POTION if recipe.id in ("elixir", "decoction") else CUSTOM
    return Item(name, size="small", uses=3 if recipe.powered else 1, kind=kind, detail=does)


@effect(CUSTOM).on(USING)
def _use_own_design(using: Using) -> None:
    using.play.tell(f"{using.item.name} does its work{saying(using.item.detail)}", CUSTOM)


@effect(POTION).on(USING)
def _drink_own_design(using: Using) -> None:
    _use_own_design(using)
    hour = for_minutes(using.play, POTION, using.item.name)
    hour.detail = hour.name  # so that different designs work side by side
    begin(using.character, hour)


def _grade(done: Work) -> Outcome:
    outcome = done.test.result.outcome
    left_to_chance = outcome == "partial" and done.recipe.partial == "random"
    if left_to_chance and (reason := first(CHOOSING, done.character, done)):
        done.play.explain([reason])
        return "full"
    return outcome


@stage("craft.complete")
def complete(
    play: Playing, character: Own, recipe: AnyRecipe, item: Item, outcome: Outcome
) -> None:
    made = [item]
    if outcome == "partial":
        made = [_make_do(play, character, recipe, item)]
    elif outcome == "critical-success" and recipe.critical != "plain":
        made = _excel(play, character, recipe, item)
    for each in made:
        play.tell(f"{character.name} has made {each.name}.", recipe.rule)
        hand_to(play, character, each)


def _make_do(play: Playing, character: Character, recipe: Recipe, item: Item) -> Item:
    if recipe.partial == "status":
        play.then(land_status, character, "physical")
        return item
    if recipe.partial == "random":
        among = [
            Option("chosen", f"{item.name}, for {recipe.fatigue} fatigue"),
            Option("random", "A random one, for nothing"),
        ]
        if play.choose("partial", character, "What comes of it?", among, recipe.rule) == "random":
            return fresh(at_random(play, character, recipe.things, recipe.rule))
    tire(play, character, recipe.fatigue, "from the work", recipe.rule)
    return item


def _is_spent_at_once(item: Item) -> bool:
    """A cipher box lives on with its letter, and a design of one's own has no rule to share."""
    lives_apart = rule_of(item.kind) in (CIPHER, CUSTOM)
    return item.uses == 1 and item.kind in effect.heeding(USING) and not lives_apart


def _excel(play: Playing, character: Character, recipe: Recipe, item: Item) -> list[Item]:
    among = [Option("two", "Two of them")]
    if recipe.critical == "bonus" and item.uses == 1:
        among.append(Option("lasting", "One with 2 uses"))
    others = [e for e in recipe.things if _is_spent_at_once(e.item) and e.item.kind != item.kind]
    if recipe.critical == "bonus" and _is_spent_at_once(item) and others:
        among.append(Option("combined", "A second item's effect as well"))
    match play.choose("bonus", character, "What does the critical add?", among, recipe.rule):
        case "two":
            return [item, deepcopy(item)]
        case "lasting":
            item.uses = 2
        case _:
            among = [Option(each.id, each.name) for each in others]
            other = GEAR[play.choose("second", character, "Whose effect?", among, recipe.rule)].item
            item.name, item.also = f"{item.name} and {other.name}", other.kind
            item.takes = other.takes if item.takes == "nothing" else item.takes
            item.purpose = "none"  # or oil would be applied without the rest
    return [item]


def _damaged(character: Character | None) -> list[Item]:
    return [e for e in character.items.values() if e.spoiled or e.dents] if character else []


@action("craft.mend", "Mend a weapon or armor", when=AT_PEACE, rule=ARMS.rule)
def mend(
    play: Playing,
    character: Own,
    item: Annotated[Item, Pick(lambda s: _damaged(s.chosen.get("character"))), Label("Item")],
) -> None:
    """With technology, 1 material and a downtime action."""
    if done := work(play, character, ARMS, f"mends {item.name}", ARMS.amount):
        repair(play, character, item, ARMS.rule)
        if not done.test.result.full:
            play.then(land_status, character, "physical")


@action("craft.fuse", "Fuse an exotic material with an item", when=AT_PEACE, rule=FUSION.rule)
def fuse(play: Playing, character: Own, material: Exotic, item: Carried) -> None:
    """With herbalism, 1 resource and a long rest. Short of a full success you keep the material."""
    if item is material or item.kind.startswith("loot."):
        raise BadInput(f"{material.name} cannot be fused with {item.name}.")
    play.forbid_all(breaches(character, item, material))
    if work(play, character, FUSION, f"fuses {material.name} with {item.name}", FUSION.amount):
        upgrade(play, character, item, material, FUSION.rule)


@always(A_NIGHTS_WORK).on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    if world.fight:
        return
    if A_NIGHTS_WORK in character.rest_offers:
        yield now.offer("Craft something", "craft", form=True)
        if exotics_of(character):
            yield now.offer("Fuse an exotic material", "craft.fuse", form=True)
    if downtime_left(world, character) and can_make(world, character, ARMS):
        yield now.offer("Make a weapon or armor", "craft", form=True, recipe=ARMS.id)
        if _damaged(character):
            yield now.offer("Mend a weapon or armor", "craft.mend", form=True)
