"""`forecast`."""

from collections import deque
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path

from msgspec.structs import asdict

from oddtable.analysis.forecast import report, studies
from oddtable.analysis.forecast.crew import Crew, cores
from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.analysis.forecast.report import Figure as Figure
from oddtable.analysis.forecast.report import Prospects as Prospects
from oddtable.errors import BadInput
from oddtable.exchange import forecast_file
from oddtable.library.given import as_json, contents, of_type
from oddtable.library.tables import Table
from oddtable.table.sitting import state_of


class Forecast(report.Forecast, frozen=True):
    """How a fight goes. Its fields are those of `oddtable forecast --json`."""

    remarks: list[str]


def forecast(
    fight: str | PathLike[str] | Mapping[str, object] | Table,
    /,
    *,
    fights: int = studies.USUAL_FIGHTS,
    seed: int | None = None,
    cores: int = 1,
) -> Forecast:
    """Play a fight many times: from a file's path, a mapping of its settings, or a table.

    With `cores` above 1, a long forecast starts other processes, and ends them before it returns.
    """
    seed = studies.new_seed() if seed is None else of_type(int, seed, "seed")
    matchup, remarks = _written(fight)
    with _crew(of_type(int, cores, "cores")) as crew:
        so_far = studies.forecast(matchup, seed, of_type(int, fights, "fights"), crew)
        [whole] = deque(so_far, maxlen=1)
    return Forecast(**asdict(whole), remarks=remarks)


def _written(fight: str | PathLike[str] | Mapping[str, object] | Table) -> forecast_file.Written:
    if isinstance(fight, Table):
        game, world = fight._record.game, state_of(fight._record)
        return forecast_file.Written(match(game, world, orders_for(game)), [])
    if isinstance(fight, Mapping):
        return forecast_file.from_settings(as_json(fight, "The settings"), Path())
    data = contents(fight, forecast_file.LARGEST)
    return forecast_file.read_forecast(data, fspath(fight), Path(fight).parent)


def _crew(wanted: int) -> Crew:
    if wanted < 1:
        raise BadInput("cores must be 1 or more.")
    return Crew(min(wanted, cores()))
