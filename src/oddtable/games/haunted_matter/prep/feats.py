"""What a character can do only in this fight: work at its goal, or seize its opportunity."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from oddtable.engine.effects import Moment
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import inflict
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Passing, Standing
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.picks import IN_FIGHT, TRAITS, Own, TraitName, action
from oddtable.games.haunted_matter.prep.marks import everyone_in, inside, zones_of
from oddtable.games.haunted_matter.prep.parts import FeatSpec, Part, encounter_of, parts_in_play
from oddtable.games.haunted_matter.prep.referee import review_soon
from oddtable.games.haunted_matter.prep.tallies import advance, points_for
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish_after, require_standing, take_action
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World, Zone


class Feat(NamedTuple):
    part: Part
    key: str
    spec: FeatSpec

    @property
    def id(self) -> str:
        return f"{self.part.id}/{self.key}"

    @property
    def name(self) -> str:
        return self.spec.name


class Try(Passing):
    character: Character
    key: str
    foe: Foe | None = None
    zone: Zone | None = None
    result: Result | None = None  # none: it takes no roll


# These reach only the feat's own part.
WITHHOLDING: Moment[Standing, str] = Moment("the keys of the feats that make no sense just now")
ACHIEVED: Moment[Try, None] = Moment("a feat has come off")
BOTCHED: Moment[Try, None] = Moment("a feat's roll has failed")


def feats_for(world: World, character: Character) -> Iterator[Feat]:
    for part in parts_in_play(world):
        withheld = effect.gather(WITHHOLDING, [part.effect], Standing(world, character))
        for key, spec in part.feats.items():
            feat, aimless = Feat(part, key, spec), spec.aims == "foe" and not world.enemies
            if not (key in withheld or aimless or feat.id in encounter_of(world).spent):
                yield feat


def in_place(world: World, character: Character, feat: Feat) -> bool:
    anywhere = not (feat.spec.there and zones_of(world, feat.part))
    return anywhere or inside(world, character, feat.part)


def best_trait(character: Character, feat: Feat) -> str:
    return max(feat.spec.traits, key=lambda trait: character.traits[trait])


def _open(scope: Scope[World]) -> list[Feat]:
    character = scope.chosen.get("character")
    return [*feats_for(scope.state, character)] if character else []


def _fitting(scope: Scope[World]) -> list[TraitName]:
    feat = scope.chosen.get("feat")
    return [each for each in TRAITS if feat and each.id in feat.spec.traits]


@action("fight.feat", "Use the fight's goal or opportunity", when=IN_FIGHT, rule="combat.turn")
def try_feat(
    play: Playing,
    character: Own,
    feat: Annotated[Feat, Pick(_open), Label("What")],
    trait: Annotated[str, Pick(_fitting), Label("Trait", hint="Else the best", rare=True)] = "",
) -> None:
    """One of the things that a prepared fight's panel offers."""
    world, spec, rule = play.state, feat.spec, feat.part.rule
    require_standing(play, character)
    if not spec.free:
        take_action(play, character)
    if not in_place(world, character, feat):
        play.forbid(f"{character.name} must be in {zones_of(world, feat.part)[0].name}.", rule)
    now = _aim(Try(play, character, feat.key), feat)
    if not spec.traits:
        _achieve(now, feat)
        review_soon(now)
        return
    attempt = Attempt(world, character, trait or best_trait(character, feat), is_action=True)
    title = f"{character.name} tries to {spec.name[0].lower()}{spec.name[1:]}"
    test = make_test(play, attempt, title, rule)
    now.result = test.result
    if test.result.failed:
        effect.gather(BOTCHED, [feat.part.effect], now)
    elif spec.full and not test.result.full:
        play.tell(f"That takes a full success with {spoken(attempt.trait)}.", rule)
    else:
        _achieve(now, feat)
    finish_after(test)


def _aim(now: Try, feat: Feat) -> Try:
    play, world, character, rule = now.play, now.world, now.character, feat.part.rule
    if feat.spec.aims == "foe":
        now.foe = choose(play, "foe", character, f"{feat.name}: at whom?", world.enemies, rule)
    elif feat.spec.aims == "zone":
        if not (others := [zone for zone in world.zones.values() if zone.id != character.zone]):
            raise NotNow("There is no other zone.")
        now.zone = choose(play, "zone", character, f"{feat.name}: where to?", others, rule)
    return now


def _achieve(now: Try, feat: Feat) -> None:
    play, spec, part = now.play, feat.spec, feat.part
    if spec.once:
        encounter_of(now.world).spent.append(feat.id)
    if spec.tally and now.result:
        scores = {"one": 1, "points": points_for(now.result), "successes": now.result.successes}
        advance(play, part, spec.tally, scores[spec.scores])
    if now.foe and (spec.damage or spec.die):
        _strike(now, feat, now.foe)
    if spec.grants:
        inflict(play, now.character, spec.grants)
    effect.gather(ACHIEVED, [part.effect], now)
    for each in {"self": [now.character], "party": now.world.party, None: []}[spec.edge]:
        each.scene.next_roll.append(part.modifier(Stat.DICE, 1, part.name.lower()))
        play.tell(f"{each.name} has an advantage on the next roll.", part.rule)


def _strike(now: Try, feat: Feat, target: Foe) -> None:
    play, spec, rule = now.play, feat.spec, feat.part.rule
    victims: list[Creature] = [target]
    if spec.spreads:
        # With no zones to tell by, the party is taken to keep clear.
        reckless = spec.spreads == "everyone" and target.zone
        victims = [e for e in everyone_in(now.world, target.zone) if reckless or isinstance(e, Foe)]
    damage = spec.damage or play.die("blast", now.character, "The blast", spec.die)
    for victim in victims:
        play.tell(f"{feat.part.name}: {damage} damage to {victim.name}, before armor.", rule)
        hazard(play, victim, damage, rule)
        if spec.inflicts and victim.hp:
            inflict(play, victim, spec.inflicts)
