"""Monte Carlo strategy and balance analysis for the board games Gisborne and Survive.

The names in `__all__` are the public interface. Each is imported when it is first used, so that the
command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.load import load as load
    from .analysis.run import Run as Run
    from .analysis.simulate import simulate as simulate
    from .analysis.tune import tune as tune
    from .sim.errors import InputError as InputError
    from .sim.errors import PolicyError as PolicyError

__version__ = "0.1.0"

_HOMES = {
    "InputError": ".sim.errors",
    "PolicyError": ".sim.errors",
    "Run": ".analysis.run",
    "tune": ".analysis.tune",
    "load": ".analysis.load",
    "simulate": ".analysis.simulate",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
