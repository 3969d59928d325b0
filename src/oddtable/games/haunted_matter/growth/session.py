"""The end of a session: points, the closing round and the journal."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.audience import Viewer
from oddtable.engine.fields import Field
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Rewrites, Scope
from oddtable.engine.questions import Ask
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking, Passing, Standing
from oddtable.games.haunted_matter.growth.points import earn
from oddtable.games.haunted_matter.lasting import end_those_until
from oddtable.games.haunted_matter.limits import renew
from oddtable.games.haunted_matter.moments import (
    ON_OFFER,
    RECORDS,
    SCENES,
    SESSION_ENDED,
    TIDYING,
    always,
    announce,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.picks import Living, Own, action, stage
from oddtable.games.haunted_matter.records.growth import JournalEntry, Reflection
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing, World

POINTS, REFLECTION, JOURNAL = "session.points", "session.reflection", "session.journal"
Words = Annotated[str, Label("Words", prose=True)]


@action("session.end", "End the session", who="gm", rule=POINTS)
def end_session(
    play: Playing,
    points: Annotated[int, Label("Development points for each", 0, 10)] = 2,
    absent: Annotated[
        list[Character] | None,
        Pick(lambda scope: scope.state.characters.values()),
        Label("Who was away", rare=True),
    ] = None,
) -> None:
    """Gives out points, renews whatever works once a session, and opens the closing round."""
    world, session = play.state, play.state.session
    present = [
        e for e in world.characters.values() if e.state != "dead" and e not in (absent or ())
    ]
    play.tell(f"Session {session.number} ends.", POINTS)
    for character in present if points else ():
        earn(play, character, points, POINTS)
    renew(world, "session")
    for character in world.characters.values():
        renew(character, "session")
    end_those_until(play, "session")
    announce(SESSION_ENDED, Passing(play))
    session.closing = _pair_up(present, session.number)
    if present:
        scribe = _next_scribe(world, present)
        session.journal.append(JournalEntry(session.number, play.today, scribe.id, scribe.name))
        play.tell(f"It is {scribe.name}'s turn to write the journal.", JOURNAL)
    session.number += 1


def _pair_up(present: list[Character], number: int) -> list[Reflection]:
    """Each asks one and is asked by one, and the pairs change from session to session."""
    if len(present) < 2:
        return [Reflection(each.id) for each in present]
    shift = (number - 1) % (len(present) - 1) + 1
    asked = present[shift:] + present[:shift]
    return [Reflection(one.id, other.id) for one, other in zip(present, asked, strict=True)]


def _next_scribe(world: World, present: list[Character]) -> Character:
    """Whoever has gone longest without writing."""
    latest = {entry.scribe: entry.session for entry in world.session.journal}
    return min(present, key=lambda each: latest.get(each.id, 0))


@action("session.reflect", rule=REFLECTION)
def reflect(
    play: Playing,
    character: Own,
    feeling: Annotated[str, Label("How does your character feel about it?", prose=True)] = "",
    question: Annotated[str, Label("Your question about their character", prose=True)] = "",
) -> None:
    """Say both aloud and leave these blank, or type them for the log."""
    session = play.state.session
    part = next((e for e in session.closing if e.character == character.id and not e.done), None)
    if not part:
        raise NotNow(f"{character.name} has no turn left in a closing round.")
    part.done = True
    play.tell(f"{character.name} looks back on the session{saying(feeling)}", REFLECTION)
    if asked := play.state.characters.get(part.asks):
        play.tell(f"{character.name} has a question for {asked.name}{saying(question)}", REFLECTION)
        if question:
            play.fork(answer, asked, question)


@stage("session.answer")
def answer(play: Playing, character: Living, question: Words) -> None:
    field = Field("answer", "Your answer", "prose", "", hint="Leave it blank to answer aloud.")
    title = f"A question for {character.name}: {question}"
    words = play.ask(Ask("answer", character, title, (field,), REFLECTION))["answer"]
    play.tell(f"{character.name} answers{saying(words)}", REFLECTION)


@action("session.close", who="gm", rule=REFLECTION)
def close_round(play: Playing) -> None:
    """For a round that was played aloud."""
    if not _round_is_open(play.state):
        raise NotNow("No closing round is open.")
    play.state.session.closing = []
    play.tell("The closing round is over.", REFLECTION)


def _round_is_open(world: World) -> bool:
    return not all(each.done for each in world.session.closing)


def _may_write(world: World, viewer: Viewer, entry: JournalEntry) -> bool:
    scribe = world.characters.get(entry.scribe)
    return viewer.gm or bool(scribe and viewer.holds(scribe))


class _Page:
    def __init__(self, entry: JournalEntry) -> None:
        self.id, self.name = str(entry.session), _heading(entry)


def _pages(scope: Scope[World]) -> Iterable[_Page]:
    entries = reversed(scope.state.session.journal)
    return (_Page(each) for each in entries if _may_write(scope.state, scope.viewer, each))


def _heading(entry: JournalEntry) -> str:
    return ", ".join(filter(None, (f"Session {entry.session}", entry.date, f"by {entry.signed}")))


def _written(scope: Scope[World]) -> str:
    chosen = scope.chosen.get("session")
    return next((e.text for e in scope.state.session.journal if str(e.session) == chosen), "")


@action("session.journal", "Write the journal", rule=JOURNAL)
def write_journal(
    play: Playing,
    session: Annotated[str, Pick(_pages), Label("Entry")],
    summary: Annotated[
        str, Label("What happened", prose=True, hint="One point on each line"), Rewrites(_written)
    ],
) -> None:
    """A few points that everyone can read. Writing an entry again replaces it."""
    entry = next(each for each in play.state.session.journal if str(each.session) == session)
    entry.text = summary
    play.tell(f"The journal has a new entry: {_heading(entry)}.", JOURNAL)
    for point in _points(entry):
        play.why(point)


def _points(entry: JournalEntry) -> list[str]:
    lines = (line.strip() for line in entry.text.splitlines())
    return [line.removeprefix("- ").removeprefix("* ").removeprefix("• ") for line in lines if line]


def _write(label: str, entry: JournalEntry) -> Offer:
    return Offer(label, "session.journal", {"session": str(entry.session)}, form=True)


@effect(REFLECTION).on(SCENES)
def _closing_round(seen: Looking) -> Iterator[Panel]:
    world, rows = seen.world, []
    if not _round_is_open(world):
        return
    for part in world.session.closing:
        character, asked = world.characters[part.character], world.characters.get(part.asks)
        note = "done" if part.done else f"asks {asked.name}" if asked else ""
        row = Row(character.name, note)
        if seen.viewer.holds(character) and not part.done:
            args = {"character": character.id}
            row.offers = [Offer(f"Reflect as {character.name}", "session.reflect", args, form=True)]
        rows.append(row)
    lines = ["Say how your character feels about tonight, and ask a question about another's."]
    done = [Offer("Everyone has spoken", "session.close")] if seen.viewer.gm else []
    yield Panel("closing", "Closing round", REFLECTION, lines=lines, rows=rows, offers=done)


@needing(Need.SCENE, REFLECTION).on(TIDYING)
def _drop_the_departed(seen: Looking) -> None:
    session = seen.world.session
    session.closing = [each for each in session.closing if each.character in seen.world.characters]


@always(JOURNAL).on(ON_OFFER)
def _remind_the_scribe(now: Standing) -> Iterator[Offer]:
    for entry in now.world.session.journal[-1:]:
        if entry.scribe == now.character.id and not (entry.text or now.world.fight):
            yield replace(_write("Write the journal", entry), sheet=entry.scribe)


@effect(JOURNAL).on(RECORDS)
def _journal(seen: Looking) -> Iterator[Panel]:
    world, session = seen.world, seen.world.session
    panel = Panel(
        "journal", "The scribe's journal", JOURNAL, f"session {session.number}", folded=True
    )
    for entry in reversed(session.journal):
        points = [f"• {point}" for point in _points(entry)] or ["Not written yet."]
        panel.lines.append("\n".join([_heading(entry), *points]))
    for entry in session.journal[-1:]:
        if _may_write(world, seen.viewer, entry):
            panel.offers.append(_write(f"Write up session {entry.session}", entry))
    if seen.viewer.gm:
        panel.offers.append(Offer("End the session", "session.end", form=True))
    if panel.lines or panel.offers:
        yield panel
