"""Forecasts, drawn for people."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddtable.analysis.forecast import wording
from oddtable.analysis.forecast.report import Figure, Forecast, Prospects
from oddtable.analysis.forecast.studies import Risk, Trial
from oddtable.cli.charts import bar
from oddtable.cli.output import console
from oddtable.engine.explanation import Line

ABREAST = 4  # characters in one table, so that it fits 80 columns


def gist(forecast: Forecast) -> str:
    return f"the party wins {_chance(wording.wins(forecast))}"


def show_forecast(forecast: Forecast, remarks: Sequence[str]) -> None:
    screen = console()
    screen.print(wording.sides(forecast), style="bold")
    _bars(screen, "", wording.headlines(forecast))
    _remark(screen, wording.reprieves(forecast))
    party = _table("", "Down", "Dead", forecast.mark, "Fled")
    for each in forecast.party:
        party.add_row(each.name, *map(_chance, (each.down, each.dead, each.marked, each.fled)))
    _print(screen, party)
    for start in range(0, len(forecast.party), ABREAST):
        _spent(screen, forecast.party[start : start + ABREAST])
    _bars(screen, "Rounds", wording.folded(forecast.rounds, forecast.fights))
    screen.print("Average ", _amount(wording.rounds(forecast)), sep="")
    _bars(screen, "Of the party down", wording.folded(forecast.fallen, forecast.fights))
    _small_print(screen, forecast, remarks)
    examples = ", ".join(
        f"{forecast.examples[event]} ({words.lower()})"
        for event, words in wording.EXAMPLES.items()
        if event in forecast.examples
    )
    screen.print(f"Read a fight with --seed {forecast.seed} --show N: {examples}.", style="dim")


def show_trials(
    kind: str, trials: Sequence[Trial], risk: Risk | None, remarks: Sequence[str]
) -> None:
    screen = console()
    if risk:
        screen.print(wording.fairness(kind, risk, list(trials)), style="bold")
    table = _table(kind, *wording.headlines(trials[0].forecast), "Rounds")
    for each in trials:
        chances = map(_chance, wording.headlines(each.forecast).values())
        table.add_row(str(each.count), *chances, _amount(wording.rounds(each.forecast)))
    _print(screen, table)
    _remark(screen, wording.reprieves_in(trials))
    worst = max(trials, key=lambda each: (each.forecast.hit_round_limit, each.count))
    _small_print(screen, worst.forecast, remarks)


def show_transcript(verdict: str, lines: Iterable[Line]) -> None:
    screen = console()
    for line in lines:
        text = Text("  " + line.text, "dim") if line.detail else Text(line.text)
        screen.print(
            text.append("".join(f" [{rule}]" for rule in line.rules), "dim"), soft_wrap=True
        )
    screen.print(wording.VERDICTS[verdict], style="bold")


def _spent(screen: Console, party: Sequence[Prospects]) -> None:
    if things := sorted({thing for each in party for thing in each.spent}):
        spent = _table("Lost or spent, on average", *(each.name for each in party))
        for thing in things:
            means = (each.spent.get(thing) for each in party)
            spent.add_row(thing, *(_amount(mean) if mean else "" for mean in means))
        _print(screen, spent)


def _remark(screen: Console, words: str) -> None:
    if words:
        screen.print(f"\n{words}")


def _small_print(screen: Console, forecast: Forecast, remarks: Sequence[str]) -> None:
    notes = {"As read": remarks, "Not used": forecast.unused, "Assumed": forecast.assumes}
    for title, lines in notes.items():
        if lines:
            screen.print(f"\n{title}", style="bold")
            screen.print(Padding("\n".join(lines), (0, 0, 0, 2), expand=False))
    screen.print(f"\n{wording.method(forecast)}", style="dim")


def _bars(screen: Console, title: str, rows: Mapping[str, Figure]) -> None:
    table = _table(title, "Chance" if title else "")
    table.show_header = bool(title)
    table.add_column(style="cyan", overflow="crop")
    longest = max(each.value for each in rows.values()) if title else 1
    for label, figure in rows.items():
        table.add_row(label, _chance(figure), bar(figure.value / longest, screen))
    _print(screen, table)


def _table(first: str, *others: str) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(first)
    for name in others:
        table.add_column(name, justify="right")
    return table


def _print(screen: Console, table: Table) -> None:
    screen.print()
    screen.print(table)


def _chance(figure: Figure) -> Text:
    return Text.assemble(wording.chance(figure), (f" {wording.give_or_take(figure):4}", "dim"))


def _amount(figure: Figure) -> Text:
    return Text.assemble(wording.amount(figure), (f" {wording.amount_margin(figure):5}", "dim"))
