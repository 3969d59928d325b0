"""`oddtable forecast`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import typer

from oddtable.analysis.forecast import USUAL_FIGHTS
from oddtable.cli.files import name_of, read_file
from oddtable.cli.output import AsJson, console, print_json
from oddtable.errors import BadInput

T = TypeVar("T")
Foe = str | None


def forecast(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The fight, as TOML. - is stdin.")],
    fights: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = USUAL_FIGHTS,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same figures.")
    ] = None,
    what_if: Annotated[
        Foe, typer.Option(metavar="FOE", help="Compare one of these fewer, and one more.")
    ] = None,
    fair: Annotated[Foe, typer.Option(metavar="FOE", help="How many make a fair fight?")] = None,
    risk: Annotated[
        float, typer.Option(metavar="PERCENT", help="The highest chance that is fair.")
    ] = 10,
    of: Annotated[
        str, typer.Option(metavar="DANGER", help="What is risked: losing, down or dead.")
    ] = "losing",
    show: Annotated[
        int | None, typer.Option(metavar="N", help="Print this fight's transcript instead.")
    ] = None,
    processes: Annotated[
        int | None, typer.Option("--cores", metavar="N", help="All of them, unless you say.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a fight many times by the game's own rules, and say how it goes."""
    # Here, so that the other commands start sooner.
    from oddtable.analysis.forecast import studies
    from oddtable.analysis.forecast.crew import Crew, cores
    from oddtable.cli import forecast_charts as charts
    from oddtable.exchange import forecast_file

    if sum(each is not None for each in (what_if, fair, show)) > 1:
        raise BadInput("Choose one of --what-if, --fair and --show.")
    if processes is not None and processes < 1:
        raise BadInput("--cores must be 1 or more.")
    bound = studies.risk_of(of, risk)
    data = read_file(file, forecast_file.LARGEST)
    matchup, remarks = forecast_file.read_forecast(data, name_of(file), Path(file).parent)
    seed = studies.new_seed() if seed is None else seed
    if show is not None:
        verdict, lines = studies.transcript(matchup, seed, show)
        if as_json:
            return print_json({"seed": seed, "verdict": verdict, "lines": [*map(str, lines)]})
        return charts.show_transcript(verdict, lines)
    with Crew(min(processes or cores(), cores())) as crew:
        if (foe := what_if if fair is None else fair) is None:
            running = studies.forecast(matchup, seed, fights, crew)
            found = _watch(running, lambda so_far: (so_far.fights / fights, charts.gist(so_far)))
            if as_json:
                return print_json(msgspec.to_builtins(found) | {"remarks": remarks})
            return charts.show_forecast(found, remarks)
        kind = studies.kind_named(matchup, foe)
        if fair is None:
            study = studies.what_if(matchup, kind, seed, fights, crew)
        else:
            study = studies.fair_fight(matchup, kind, bound, seed, fights, crew)
        trials = _watch(study, lambda so_far: (so_far.done, "")).trials
    if as_json:
        answer = {} if fair is None else {"fair": studies.most_that_is_fair(trials, bound)}
        tried = msgspec.to_builtins(trials)
        return print_json({"foe": kind, **answer, "trials": tried, "remarks": remarks})
    return charts.show_trials(kind, trials, None if fair is None else bound, remarks)


def _watch(running: Iterator[T], state: Callable[[T], tuple[float, str]]) -> T:
    """The last of them, with a progress bar on a terminal meanwhile."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    screen = console(stderr=True)
    columns = (BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("", total=1)
        for latest in running:
            done, words = state(latest)
            bar.update(task, completed=done, description=words)
    return latest
