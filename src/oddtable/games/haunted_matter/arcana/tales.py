"""Arcana whose whole effect is in the story. The table keeps their prices, charges and timers."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, options
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.arcana.abilities import Ability, Borne, Timing, Use, in_use, worn
from oddtable.games.haunted_matter.moments import BARRING_WAY, ROLLED, Crossing, Rolled, effect
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Lasting

DOLL_HOURS = 24


def _words(use: Use, prompt: str, *, required: bool = False) -> str:
    hint = "" if required else "Or say it aloud."
    return str(use.ask(Field("words", prompt, "text", "", required, hint=hint))["words"] or "")


def _gm_agrees(use: Use, question: str) -> bool:
    return use.play.viewer.gm or use.play.confirm("agrees", None, question, use.rule)


def _used_up(use: Use, how: str) -> None:
    if use.item.drained:
        del use.character.items[use.item.id]
        use.play.tell(f"{use.item.name} {how}.", use.rule)


def _told(ability: Ability, deed: str, prompt: str) -> None:
    @ability.button()
    def tell(use: Use) -> None:
        words = _words(use, prompt)
        if use.pay():
            use.tell(deed, words)


def _answered(ability: Ability, question: str, answer: str) -> None:
    """The GM says what it shows."""

    @ability.button()
    def consult(use: Use) -> None:
        if use.pay():
            field = Field("words", "Which way?", "text", "", hint="Or say it aloud.")
            words = use.play.ask(Ask("answer", None, question, (field,), use.rule))["words"]
            use.play.tell(answer + saying(words), use.rule)


def _keeps_one(slug: str, what: str, keep: str, play_back: str, deed: str) -> None:
    """A new one takes the place of the last."""

    @Ability(slug, keep, "keep").button()
    def store(use: Use) -> None:
        words = _words(use, f"The {what}", required=True)
        replaces = ", in place of the last" if use.item.detail else ""
        if use.pay():
            use.item.detail = words
            use.tell(f"stores a {what} in it{replaces}")

    @Ability(slug, play_back).button(when=lambda now: now.item.detail)
    def replay(use: Use) -> None:
        if use.pay():
            use.tell(deed, use.item.detail)


def _under(id: str) -> Timing:
    return lambda now: lasting.under(now.character, id)


def _ended_by(slug: str, label: str, id: str, deed: str) -> None:
    @Ability(slug, label, "end", charges=0, any_time=True, risky=False).button(_under(id))
    def stop(use: Use) -> None:
        lasting.end(use.play, use.character, lasting.under(use.character, id), quietly=True)
        use.tell(deed)


_told(Ability("astrolabe", "Change the weather"), "changes the weather for miles", "To what?")
_told(Ability("batwing-parasol", "Open it"), "opens the parasol", "To drift down, or to hold what?")
_answered(
    Ability("compass-of-worry", "Consult it", fatigue=1),
    "Which way lies the nearest danger? Give no reason.",
    "The needle points the way not to go",
)
_answered(
    Ability("mycelium-of-fate", "Feed it", critical_die=True, per="session"),
    "Which way does fate lead?",
    "The fungus spreads the way that fate leads",
)
_keeps_one("echo-box", "sentence", "Record", "Replay", "lets the box speak")
_keeps_one("memory-bead", "memory", "Store a memory", "Share it", "lets another live the memory")
_keeps_one("dreamcatcher", "dream", "Catch a dream", "Dream it again", "sleeps, and dreams again")

entranced = effect("arcana.mask-of-vision/entranced")
_ended_by("mask-of-vision", "The 10 minutes are over", entranced.id, "comes back to the present")


@Ability("mask-of-vision", "See the past").button(lambda now: not _under(entranced.id)(now))
def _see_the_past(use: Use) -> None:
    date = _words(use, "On what date?", required=True)
    if use.pay():
        lasting.begin(use.character, Lasting(entranced.id, "In a vision"))
        use.tell("stands still for 10 minutes, and sees this place as it once was", date)


@entranced.on(BARRING_WAY)
def _rooted(crossing: Crossing) -> Iterator[Line]:
    if crossing.how != "push" and lasting.under(crossing.creature, entranced.id):
        yield Line(f"{crossing.creature.name} cannot move during the vision.", (entranced.rule,))


_ritual = Ability("mask-of-vision", "Feed it a soul", "ritual", status=True, charges=0, risky=False)


@_ritual.button(when=lambda now: not now.world.fight and now.item.charges < now.item.most_charges)
def _feed_a_soul(use: Use) -> None:
    victim = _words(use, "Which thinking being is sacrificed?")
    use.tell("spends an hour binding a soul into the mask, for 1 charge", victim)
    use.pay()
    use.item.charges += 1
    lasting.pass_hours(use.play, 1)


@Ability("diadem-of-thought", "Add someone's tears", "tears", charges=0, risky=False).button()
def _add_tears(use: Use) -> None:
    name = _words(use, "Whose tears?", required=True).replace(",", "")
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
    looks = _words(use, "What face and clothes?", required=True)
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
_ended_by("nails-of-silence", "Pull them out", SILENCE, "pulls out the nails, and sound returns")


@Ability("nails-of-silence", "Drive them in").button(lambda now: not _under(SILENCE)(now))
def _drive_in(use: Use) -> None:
    if use.pay():
        lasting.begin(use.character, Lasting(SILENCE, "Total silence"))
        use.tell("drives in the nails, and the scene has no sound at all")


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
        lasting.begin(use.character, lasting.for_minutes(use.play, WEIGHT, weight.capitalize()))
        use.tell(f"is {weight} for a real hour")


@Ability("rat-flute", "Call the rats", fatigue=2).button()
def _call_rats(use: Use) -> None:
    command = _words(use, "What is their one command?")
    if not _gm_agrees(use, f"Can rats do what {use.character.name} wants? {command}".strip()):
        use.play.tell("No rats could do that. It costs nothing.", use.rule)
    elif use.pay():
        use.tell("calls up rats, which obey once and scatter", command)


@Ability("dream-inscription", "Read it out").button()
def _let_the_dream_in(use: Use) -> None:
    if use.pay():
        dream = lasting.for_hours(use.play, f"{use.rule}/dreaming", "The city dreams", 1)
        lasting.begin(use.character, dream)
        use.tell("lets dream and waking share a whole city for an hour")
        _used_up(use, "fades away")


@Ability("dormant-aberration", "Wake it").button()
def _wake(use: Use) -> None:
    if use.play.confirm("sure", use.character, "Wake it? It obeys nobody.", use.rule) and use.pay():
        use.tell("wakes a horror from beyond. The GM says what it is, and what it does")
        _used_up(use, "is an empty husk")


@Ability("doll", "Bind it with blood").button()
def _bind(use: Use) -> None:
    play, victim = use.play, _words(use, "Whose blood? No monster's will do.", required=True)
    if not use.pay():
        return
    if play.confirm("resists", None, f"Does {victim} resist the doll?", use.rule, default=False):
        play.tell(f"{victim} resists the doll.", use.rule)
        return
    bond = lasting.for_hours(play, f"{use.rule}/bound", f"Doll of {victim}", DOLL_HOURS)
    lasting.begin(use.character, bond)
    use.tell(f"binds {victim} to the doll for {DOLL_HOURS} hours")
