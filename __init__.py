"""Monte Carlo strategy and balance analysis for the board games Gisborne and Survive.

The names in `__all__` are the public interface. Each is imported when it is first used, so that the
command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .version import __version__ as __version__

if TYPE_CHECKING:
    from . import gisborne as gisborne
    from . import survive as survive
    from .analysis.advice import Advice as Advice
    from .analysis.advise import advise as advise
    from .analysis.check_policy import PolicyCheck as PolicyCheck
    from .analysis.check_policy import check_policy as check_policy
    from .analysis.compare.result import Comparison as Comparison
    from .analysis.load import load as load
    from .analysis.replay import Replay as Replay
    from .analysis.replay import replay as replay
    from .analysis.report.result import Report as Report
    from .analysis.run import Run as Run
    from .analysis.simulate import simulate as simulate
    from .analysis.story import Decision as Decision
    from .analysis.tournament.result import Tournament as Tournament
    from .analysis.tune import Tuning as Tuning
    from .analysis.tune import tune as tune
    from .analysis.worth import Worth as Worth
    from .reports.experiments import compare as compare
    from .reports.experiments import tournament as tournament
    from .reports.experiments import worth as worth
    from .reports.report.publish import report as report
    from .sim.authoring import heuristic as heuristic
    from .sim.authoring import policy as policy
    from .sim.authoring import random_below as random_below
    from .sim.chance import random_unit as random_unit
    from .sim.errors import InputError as InputError
    from .sim.errors import PolicyError as PolicyError
    from .sim.policy import Param as Param
    from .sim.policy import Policy as Policy

_HOMES = {
    "Advice": ".analysis.advice",
    "Comparison": ".analysis.compare.result",
    "Decision": ".analysis.story",
    "InputError": ".sim.errors",
    "Param": ".sim.policy",
    "Policy": ".sim.policy",
    "PolicyCheck": ".analysis.check_policy",
    "PolicyError": ".sim.errors",
    "Replay": ".analysis.replay",
    "Report": ".analysis.report.result",
    "Run": ".analysis.run",
    "Tournament": ".analysis.tournament.result",
    "Tuning": ".analysis.tune",
    "Worth": ".analysis.worth",
    "advise": ".analysis.advise",
    "check_policy": ".analysis.check_policy",
    "compare": ".reports.experiments",
    "gisborne": ".gisborne",
    "heuristic": ".sim.authoring",
    "load": ".analysis.load",
    "policy": ".sim.authoring",
    "random_below": ".sim.authoring",
    "random_unit": ".sim.chance",
    "replay": ".analysis.replay",
    "report": ".reports.report.publish",
    "simulate": ".analysis.simulate",
    "survive": ".survive",
    "tournament": ".reports.experiments",
    "tune": ".analysis.tune",
    "worth": ".reports.experiments",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(_HOMES[name], __name__)
    globals()[name] = home if _HOMES[name] == f".{name}" else getattr(home, name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
