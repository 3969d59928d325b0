"""oddtable runs the rules of tabletop role-playing games: at a live table, and for programs.

Only the names in `__all__` are public: see docs/python-api.md. Every subpackage is private, and may
change in any release.
"""

import importlib as _importlib
import typing as _typing

__version__ = "0.1.0"
__all__ = [
    "BadInput",
    "Figure",
    "Forbidden",
    "Forecast",
    "NotNow",
    "NotYours",
    "Odds",
    "Prospects",
    "Refusal",
    "Roll",
    "Seat",
    "Table",
    "__version__",
    "forecast",
    "odds",
    "roll",
]

if _typing.TYPE_CHECKING:
    from oddtable.errors import BadInput, Forbidden, NotNow, NotYours, Refusal
    from oddtable.library.forecasts import Figure, Forecast, Prospects, forecast
    from oddtable.library.rolls import Odds, Roll, odds, roll
    from oddtable.library.tables import Seat, Table
else:
    # Each name loads on first use, so that no command or program pays for what it leaves alone.
    _HOMES = {
        "errors": ("BadInput", "Forbidden", "NotNow", "NotYours", "Refusal"),
        "library.forecasts": ("Figure", "Forecast", "Prospects", "forecast"),
        "library.rolls": ("Odds", "Roll", "odds", "roll"),
        "library.tables": ("Seat", "Table"),
    }

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
