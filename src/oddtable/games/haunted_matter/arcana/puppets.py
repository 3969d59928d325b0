"""The Puppet Strings, and the amulet that lets its wearer into an animal."""

from collections.abc import Iterator

from oddtable.dice.odds import Odds
from oddtable.engine.explanation import Line, count
from oddtable.engine.fields import Option, one_of
from oddtable.engine.questions import Chances, spread
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.afflictions import averted
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use
from oddtable.games.haunted_matter.arcana.steering import Reins
from oddtable.games.haunted_matter.arcana.upkeep import ends_at_will
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Attempt,
    Crossing,
    Happening,
    Harm,
    Looking,
    Rolled,
)
from oddtable.games.haunted_matter.inventory import TOUCHING
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    BARRING_WAY,
    CROSSED,
    FORBIDDING,
    HURT,
    LANDING,
    ROLLED,
    STRUCK,
    TIDYING,
    always,
    effect,
    gather,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, stage
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.words import titled
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Lasting, Playing
from oddtable.games.haunted_matter.zones import distance, steps_between

REACH, DEARER_BY, ANIMALS_ACTIONS = 2, 2, 3

cast = Ability("puppet-strings", "Cast the strings", fatigue=1, takes="attack")
pull = Ability(cast.slug, "Work the puppet", "pull", charges=0, takes="action", risky=False)
strings = Reins(cast.rule, "Puppet", damage=3, leash=REACH, outlasts_its_actions=True)
ends_at_will(cast.slug, "Let the puppet go", "lets the puppet go", strings.id)
GRIP = f"{cast.rule}/grip"  # its detail is the trait, and its amount 1 if it takes concentration


def _would_be_puppets(now: Borne) -> list[Foe]:
    world = now.world
    near = (foe for foe in world.enemies if distance(world, now.character, foe) <= REACH)
    return [e for e in near if e.is_humanoid and not (e.key or e.group or e.tier == "powerful")]


def _tries(foe: Foe) -> str:
    return f"{cast.rule}/{foe.id}"


def _surcharge(character: Character, foe: Foe) -> int:
    return DEARER_BY * limits.used(character, _tries(foe))


def _actions(_: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    yield spread("The puppet's actions", results.map(lambda result: result.successes))


@cast.button(when=lambda now: _would_be_puppets(now) and not under(now.character, strings.id))
def _cast(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    foes = [
        Option(each.id, f"{each.name} ({use.fatigue + _surcharge(character, each)} fatigue)")
        for each in _would_be_puppets(use)
    ]
    traits = sorted(("sleight-of-hand", "arcana"), key=lambda id: -character.traits[id])
    among = [Option(id, f"{titled(id)} {character.traits[id]}") for id in traits]
    chosen = use.ask(one_of("foe", "At", foes), one_of("trait", "With", among))
    foe, trait = world.foes[chosen["foe"]], chosen["trait"]
    attempt = Attempt(world, character, trait, "attack", foe, is_action=bool(world.fight))
    title = f"{character.name} casts strings at {foe.name}"
    test = make_test(play, attempt, title, use.rule, more_odds=_actions)
    held = use.pay(test, more_fatigue=_surcharge(character, foe))
    limits.note_use(character, _tries(foe))
    if held and test.successes > 0:
        strings.take(character, foe, test.successes)
        concentrates = character.sustains == "nothing"
        begin(character, Lasting(GRIP, "", "ended", detail=trait, amount=int(concentrates)))
        character.sustains = "concentration" if concentrates else character.sustains
        actions = count(test.successes, "action")
        play.tell(f"{foe.name} is a puppet for {actions}, and will remember it all.", use.rule)
        play.then(first_pull, character)
    gather(ATTACKED, character, test)


@stage("arcana.puppet-strings")
def first_pull(play: Playing, character: Own) -> None:
    _work(play, character, Option("wait", "Nothing yet"))


@pull.button(when=lambda now: strings.actions_left(now.character))
def _pull(use: Use) -> None:
    use.test = _work(use.play, use.character)


def _work(play: Playing, character: Character, *more: Option) -> Test | None:
    puppet, grip = strings.held(play.state, character), under(character, GRIP)
    if not (puppet and grip):
        return None
    among = [*strings.orders(play, character), Option("itself", "Turn on itself"), *more]
    order = play.choose("order", character, f"What does {puppet.name} do?", among, strings.rule)
    if order == "itself":
        _snap(play, character, f"{puppet.name} will not harm itself")
    elif order != "wait":
        return strings.steer(play, character, order, grip.detail)
    return None


def _snap(play: Playing, character: Creature | None, cause: str) -> None:
    if character:
        strings.let_go(play, character, f"{cause}, and the strings snap.")


@effect(strings.id).on(ROLLED)
def _fumble(rolled: Rolled) -> None:
    if rolled.result.failed:
        _snap(rolled.play, rolled.character, f"{rolled.character.name} fails")


@always(f"{cast.rule}/meddling", needs=Need.ARCANA).on(ROLLED)
def _attack_on_the_puppet(rolled: Rolled) -> None:
    if (puppet := rolled.attempt.target) and rolled.attempt.kind != "test":
        _snap(rolled.play, strings.holder_of(rolled.world, puppet), f"{puppet.name} is attacked")


@always(f"{cast.rule}/caught", Foe, needs=Need.ARCANA).on(LANDING)
def _caught_in_an_attack(harm: Harm) -> None:
    if harm.attempt and isinstance(harm.attempt.actor, Character):
        holder = strings.holder_of(harm.world, harm.victim)
        _snap(harm.play, holder, f"{harm.victim.name} is attacked")


@effect(strings.id).on(CROSSED)
def _overstretch(crossing: Crossing) -> None:
    world = crossing.world
    for character in world.party:
        puppet = strings.held(world, character)
        if puppet and steps_between(world, character.zone, puppet.zone) > REACH:
            _snap(crossing.play, character, f"{puppet.name} is too far from {character.name}")


@needing(Need.ARCANA, f"{strings.id}/grip").on(TIDYING)
def _one_goes_with_the_other(now: Looking) -> None:
    """The strings need concentration, and it needs them."""
    for character in now.world.characters.values():
        grip, hold = under(character, GRIP), under(character, strings.id)
        if grip and not (hold and character.sustains != "nothing"):
            character.lasting = [each for each in character.lasting if each not in (grip, hold)]
            if grip.amount and character.sustains == "concentration":
                character.sustains = "nothing"


enter = Ability("dried-animal-tongues", "Enter an animal", fatigue=2)
prowl = Ability(enter.slug, "Act as the animal", "act", charges=0, takes="action", risky=False)
animal = Reins(enter.rule, "In an animal", damage=2)
absent = needing(Need.ARCANA, animal.id)
ends_at_will(enter.slug, "Come back", "leaves the animal", animal.id)


def _in_an_animal(now: Borne) -> object:
    return under(now.character, animal.id)


@enter.button(when=lambda now: not _in_an_animal(now))
def _enter(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    near = (foe for foe in world.enemies if not distance(world, character, foe))
    among = [Option(e.id, e.name) for e in near if not (e.humanoid or e.monster or e.group)]
    among.append(Option("other", "Another animal"))
    foe = world.foes.get(play.choose("animal", character, "Which animal?", among, use.rule))
    if use.pay() and not (foe and averted(Affliction(play, foe, "possessed", character))):
        animal.take(character, foe, ANIMALS_ACTIONS)
        use.tell(f"goes still, and looks out through {foe.name if foe else 'an animal'}'s eyes")


@prowl.button(when=_in_an_animal)
def _prowl(use: Use) -> None:
    among = animal.orders(use.play, use.character)
    order = use.play.choose("prowl", use.character, "What does the animal do?", among, use.rule)
    use.test = animal.steer(use.play, use.character, order, "animal-handling")


def _disturbed(now: Happening | Crossing) -> None:
    animal.let_go(now.play, now.creature, f"{now.creature.name} is jolted out of the animal.")


absent.on(STRUCK)(_disturbed)
absent.on(HURT)(_disturbed)
absent.on(CROSSED)(_disturbed)


def _motionless(creature: Creature) -> Line:
    return Line(f"{creature.name}'s own body is motionless.", (animal.rule,))


absent.on(TOUCHING)(lambda now: [_motionless(now.creature)])


@absent.on(BARRING_WAY)
def _stays_put(crossing: Crossing) -> Iterator[Line]:
    if crossing.how != "push" and under(crossing.creature, animal.id):
        yield _motionless(crossing.creature)


@absent.on(FORBIDDING)
def _lifts_no_finger(attempt: Attempt) -> Iterator[Line]:
    if attempt.kind in ("attack", "maneuver", "spell"):
        yield _motionless(attempt.actor)
