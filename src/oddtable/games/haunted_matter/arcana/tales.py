"""Arcana whose effect is in the story. The table keeps their prices, charges and timers."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import options
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Use, in_use, worn
from oddtable.games.haunted_matter.arcana.senses import reveal
from oddtable.games.haunted_matter.arcana.upkeep import ends_at_will
from oddtable.games.haunted_matter.consequences import FALLING
from oddtable.games.haunted_matter.contexts import Crossing, Happening, Rolled
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.lasting import begin, for_hours, for_minutes, pass_hours, under
from oddtable.games.haunted_matter.moments import BARRING_WAY, ROLLED, needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.world import Lasting

DOLL_HOURS = 24


def _used_up(use: Use, how: str) -> None:
    if use.item.drained:
        del use.character.items[use.item.id]
        use.play.tell(f"{use.item.name} {how}.", use.rule)


def _told(ability: Ability, deed: str, prompt: str) -> None:
    @ability.button()
    def tell(use: Use) -> None:
        words = use.words(prompt)
        if use.pay():
            use.tell(deed, words)


def _answered(ability: Ability, perceives: str) -> None:
    @ability.button()
    def consult(use: Use) -> None:
        if use.pay():
            use.play.fork(reveal, use.character, perceives, use.rule)


def _keeps_one(slug: str, what: str, keep: str, play_back: str, deed: str) -> None:
    """A new one takes the place of the last."""

    @Ability(slug, keep, "keep").button()
    def store(use: Use) -> None:
        words = use.words(f"The {what}", required=True)
        replaces = ", in place of the last" if use.item.detail else ""
        if use.pay():
            use.item.detail = words
            use.tell(f"stores a {what} in it{replaces}")

    @Ability(slug, play_back).button(when=lambda now: now.item.detail)
    def replay(use: Use) -> None:
        if use.pay():
            use.tell(deed, use.item.detail)


_told(Ability("astrolabe", "Change the weather"), "changes the weather for miles", "To what?")
_told(Ability("batwing-parasol", "Open it"), "opens the parasol", "To drift down, or to hold what?")
_answered(
    Ability("compass-of-worry", "Consult it", fatigue=1),
    "learns the way to the nearest danger, but not what it is",
)
_answered(
    Ability("mycelium-of-fate", "Feed it", critical_die=True, per="session"),
    "sees the fungus spread the way that fate leads",
)
_keeps_one("echo-box", "sentence", "Record", "Replay", "lets the box speak")
_keeps_one("memory-bead", "memory", "Store a memory", "Share it", "lets another live the memory")
_keeps_one("dreamcatcher", "dream", "Catch a dream", "Dream it again", "sleeps, and dreams again")

entranced = needing(Need.ARCANA, "arcana.mask-of-vision/entranced")
ends_at_will(
    "mask-of-vision",
    "The 10 minutes are over",
    "comes back to the present",
    entranced.id,
    when=lambda now: not now.world.fight,  # no fight is that long
)


@Ability("mask-of-vision", "See the past").button(
    lambda now: not under(now.character, entranced.id)
)
def _see_the_past(use: Use) -> None:
    date = use.words("On what date?", required=True)
    if use.pay():
        begin(use.character, Lasting(entranced.id, "In a vision"))
        use.tell("stands still for 10 minutes, and looks into the past", date)
        use.play.fork(reveal, use.character, "sees what happened within 50 m", use.rule)


@entranced.on(BARRING_WAY)
def _rooted(crossing: Crossing) -> Iterator[Line]:
    if crossing.how != "push" and under(crossing.creature, entranced.id):
        yield Line(f"{crossing.creature.name} cannot move during the vision.", (entranced.rule,))


_ritual = Ability("mask-of-vision", "Feed it a soul", "ritual", status=True, charges=0, risky=False)


@_ritual.button(when=lambda now: not now.world.fight and now.item.charges < now.item.most_charges)
def _feed_a_soul(use: Use) -> None:
    victim = use.words("Which thinking being is sacrificed?")
    use.tell("spends an hour binding a soul into the mask, for 1 charge", victim)
    use.pay()
    use.item.charges += 1
    pass_hours(use.play, 1)


@Ability("diadem-of-thought", "Add someone's tears", "tears", charges=0, risky=False).button()
def _add_tears(use: Use) -> None:
    name = use.words("Whose tears?", required=True).replace(",", "")
    use.item.detail = ", ".join(dict.fromkeys([*_attuned(use), name]))
    use.tell(f"pours the tears of {name} into the crystal")


def _attuned(now: Borne) -> list[str]:
    return [name for name in now.item.detail.split(", ") if name]


@Ability("diadem-of-thought", "Speak to a mind").button(when=_attuned)
def _speak(use: Use) -> None:
    among = options({name: name for name in _attuned(use)})
    name = use.play.choose("mind", use.character, "To whom, within 3 km?", among, use.rule)
    if use.pay():
        use.tell(f"speaks in the mind of {name}")


@Ability("hundreds-of-mirages", "Change your looks").button()
def _disguise(use: Use) -> None:
    looks = use.words("What face and clothes?", required=True)
    if use.pay():
        use.item.detail = looks
        use.tell("takes on another face and other clothes", looks)


@worn("hundreds-of-mirages").on(ROLLED)
def _slip(rolled: Rolled) -> None:
    mask = in_use(rolled.character, "hundreds-of-mirages")
    if mask and mask.detail and rolled.result.failed:
        mask.detail = ""
        rolled.play.tell(f"The failure gives {rolled.character.name}'s mirage away.", mask.kind)


SILENCE = "arcana.nails-of-silence/driven"
ends_at_will("nails-of-silence", "Pull them out", "pulls out the nails, and sound returns", SILENCE)


@Ability("nails-of-silence", "Drive them in").button(lambda now: not under(now.character, SILENCE))
def _drive_in(use: Use) -> None:
    if use.pay():
        begin(use.character, Lasting(SILENCE, "Total silence"))
        use.tell("drives in the nails, and the scene has no sound at all")


@worn("batwing-parasol").on(FALLING)
def _drift_down(falling: Happening) -> Iterator[Line]:
    if falling.character.standing:
        text = f"{falling.character.name} drifts down unhurt under the parasol."
        yield Line(text, ("arcana.batwing-parasol",))


@Ability("key-of-all-shapes", "Open a lock", fatigue=3).button()
def _unlock(use: Use) -> None:
    if use.pay():
        use.tell("opens the lock, and no trap or alarm goes off")
        _used_up(use, "breaks")


WEIGHT = "arcana.belt-of-weight/changed"


@Ability("belt-of-weight", "Change your weight", fatigue=1).button()
def _change_weight(use: Use) -> None:
    among = options({each: each.capitalize() for each in ("light as a feather", "heavy as stone")})
    weight = use.play.choose("weight", use.character, "How heavy?", among, use.rule)
    if use.pay():
        begin(use.character, for_minutes(use.play, WEIGHT, weight.capitalize()))
        use.tell(f"is {weight} for a real hour")


@Ability("rat-flute", "Call the rats", fatigue=2).button()
def _call_rats(use: Use) -> None:
    command = use.words("What is their one command?")
    possible = f"Can rats do what {use.character.name} wants? {command}".strip()
    if gm_agrees(use.play, possible, use.rule) and use.pay():
        use.tell("calls up rats, which obey once and scatter", command)


@Ability("dream-inscription", "Read it out").button()
def _let_the_dream_in(use: Use) -> None:
    if use.pay():
        dream = for_hours(use.play, f"{use.rule}/dreaming", "The city dreams", 1)
        begin(use.character, dream)
        use.tell("lets dream and waking share a whole city for an hour")
        _used_up(use, "fades away")


@Ability("dormant-aberration", "Wake it").button()
def _wake(use: Use) -> None:
    if use.play.confirm("sure", use.character, "Wake it? It obeys nobody.", use.rule) and use.pay():
        use.tell("wakes a horror from beyond. The GM says what it is, and what it does")
        _used_up(use, "is an empty husk")


@Ability("doll", "Bind it with blood").button()
def _bind(use: Use) -> None:
    play, victim = use.play, use.words("Whose blood? No monster's will do.", required=True)
    if not use.pay():
        return
    if play.confirm("resists", None, f"Does {victim} resist the doll?", use.rule, default=False):
        play.tell(f"{victim} resists the doll.", use.rule)
        return
    bond = for_hours(play, f"{use.rule}/bound", f"Doll of {victim}", DOLL_HOURS)
    begin(use.character, bond)
    use.tell(f"binds {victim} to the doll for {DOLL_HOURS} hours")
