"""The Forecast page, for the GM alone. Its figures come from `web/forecasts`."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

import msgspec
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from msgspec import Meta, Struct, structs

from oddtable.analysis.forecast import studies, wording
from oddtable.analysis.forecast.matchup import Matchup, match, orders_for, skirmish_of
from oddtable.analysis.forecast.studies import Progress, Risk
from oddtable.engine.fighting import TACTICS
from oddtable.errors import BadInput, Refusal
from oddtable.table.records import Table
from oddtable.table.sitting import state_of
from oddtable.web.pages.access import Visit, seated

SIZES = (500, studies.USUAL_FIGHTS, 10_000)


class Query(Struct, frozen=True, omit_defaults=True):
    """What the page's address asks."""

    scene: str = ""
    party: str = ""
    foes: str = ""
    first: Literal["party", "foes", ""] = ""
    morale: bool = True
    fights: Annotated[int, Meta(ge=1, le=max(SIZES))] = studies.USUAL_FIGHTS
    seed: Annotated[int, Meta(ge=0, lt=10**15)] | None = None
    study: Literal["what-if", "fair", ""] = ""
    foe: str = ""
    risk: float = 10
    of: str = "losing"

    def settings(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))

    def link(self) -> str:
        return urlencode(self.settings())


@dataclass(frozen=True)
class Asked:
    query: Query
    seed: int
    matchup: Matchup
    kind: str
    risk: Risk

    @property
    def fingerprint(self) -> str:
        return sha256(self.matchup.state).hexdigest()[:8]


def read_query(given: Mapping[str, object]) -> Query:
    try:
        filled = {name: given[name] for name in given if given[name]}
        return msgspec.convert(filled, Query, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"That is no forecast: {error}.") from None


def ask(table: Table, query: Query) -> Asked:
    orders = orders_for(table.game, query.party, query.foes, first=query.first, morale=query.morale)
    matchup = match(table.game, state_of(table), orders, query.scene)
    kind = studies.kind_named(matchup, query.foe) if query.study else ""
    seed = studies.new_seed() if query.seed is None else query.seed
    risk = studies.risk_of(query.of, query.risk)
    return Asked(structs.replace(query, seed=seed), seed, matchup, kind, risk)


@require_safe
@seated
def show(visit: Visit) -> HttpResponse:
    visit.require_gm()
    query, asked, problem, status = Query(), None, "", 200
    try:
        query = read_query(visit.request.GET)
        asked = ask(visit.table, query)
    except Refusal as refusal:
        problem, status = str(refusal), 400 if isinstance(refusal, BadInput) else 200
    rules = skirmish_of(visit.table.game)
    response = visit.render(
        "forecast/page.html",
        title="Forecast",
        table_name=visit.table.name,
        query=query,
        asked=asked,
        problem=problem,
        rules=rules,
        scenes=rules.scenes(state_of(visit.table)),
        tactics=TACTICS,
        sizes=SIZES,
        dangers=studies.DANGERS,
    )
    response.status_code = status
    return response


@require_safe
@seated
def fight(visit: Visit) -> HttpResponse:
    visit.require_gm()
    given = visit.request.GET
    asked = ask(visit.table, read_query(given))
    number = _whole(given.get("number", "1"))
    count = min(_whole(given.get("count", "0")), studies.MOST_OF_A_KIND * 2)
    matchup = asked.matchup.having(asked.kind, count) if asked.kind else asked.matchup
    verdict, lines = studies.transcript(matchup, asked.seed, number)
    return visit.render(
        "forecast/fight.html",
        title=f"Fight {number}",
        asked=asked,
        number=number,
        count=count,
        verdict=wording.VERDICTS[verdict],
        lines=lines,
        changed=given.get("of_state", asked.fingerprint) != asked.fingerprint,
    )


def figures(asked: Asked, progress: Progress) -> str:
    context = {"asked": asked, "progress": progress, "wording": wording}
    return render_to_string("forecast/figures.html", context)


def _whole(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadInput(f"{text[:20]!r} is not a whole number.")
    return int(text)
