"""Monte Carlo strategy and balance analysis for board games: Gisborne, Survive, and your own.

The names in `__all__` are the public interface. Each is imported when it is first used, so that the
command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .version import __version__ as __version__

if TYPE_CHECKING:
    from . import gisborne as gisborne, survive as survive
    from .analysis.advise.play import advise as advise
    from .analysis.advise.result import Advice as Advice
    from .analysis.balance.result import Balance as Balance
    from .analysis.check_game.play import check_game as check_game
    from .analysis.check_game.result import GameCheck as GameCheck
    from .analysis.check_policy.play import check_policy as check_policy
    from .analysis.check_policy.result import PolicyCheck as PolicyCheck
    from .analysis.compare.result import Comparison as Comparison
    from .analysis.environment.play import env as env
    from .analysis.inputs.authoring import heuristic as heuristic, policy as policy
    from .analysis.playbook.result import Playbook as Playbook
    from .analysis.replay.play import replay as replay
    from .analysis.replay.result import Replay as Replay
    from .analysis.replay.story import Decision as Decision
    from .analysis.report.result import Report as Report
    from .analysis.review.result import Review as Review
    from .analysis.simulate.load import load as load
    from .analysis.simulate.play import simulate as simulate
    from .analysis.simulate.result import Run as Run
    from .analysis.tournament.result import Tournament as Tournament
    from .analysis.train.result import Training as Training
    from .analysis.tune.play import tune as tune
    from .analysis.tune.result import Tuning as Tuning
    from .analysis.worth.result import Worth as Worth
    from .api import (
        balance as balance,
        compare as compare,
        playbook as playbook,
        report as report,
        review as review,
        tournament as tournament,
        train as train,
        worth as worth,
    )
    from .sim.engine.policy import Param as Param, Policy as Policy
    from .sim.errors import GameError as GameError, InputError as InputError, PolicyError as PolicyError
    from .sim.kernels.chance import random_unit as random_unit
    from .sim.onefile.fields import (
        Deck as Deck,
        Grid as Grid,
        Number as Number,
        Pile as Pile,
        Setting as Setting,
        moves as moves,
    )
    from .sim.policies.drawing import random_below as random_below

_HOMES = {
    "Advice": ".analysis.advise.result",
    "Balance": ".analysis.balance.result",
    "Comparison": ".analysis.compare.result",
    "Decision": ".analysis.replay.story",
    "Deck": ".sim.onefile.fields",
    "GameCheck": ".analysis.check_game.result",
    "GameError": ".sim.errors",
    "Grid": ".sim.onefile.fields",
    "InputError": ".sim.errors",
    "Number": ".sim.onefile.fields",
    "Param": ".sim.engine.policy",
    "Pile": ".sim.onefile.fields",
    "Playbook": ".analysis.playbook.result",
    "Policy": ".sim.engine.policy",
    "PolicyCheck": ".analysis.check_policy.result",
    "PolicyError": ".sim.errors",
    "Replay": ".analysis.replay.result",
    "Report": ".analysis.report.result",
    "Review": ".analysis.review.result",
    "Run": ".analysis.simulate.result",
    "Setting": ".sim.onefile.fields",
    "Tournament": ".analysis.tournament.result",
    "Training": ".analysis.train.result",
    "Tuning": ".analysis.tune.result",
    "Worth": ".analysis.worth.result",
    "advise": ".analysis.advise.play",
    "balance": ".api",
    "check_game": ".analysis.check_game.play",
    "check_policy": ".analysis.check_policy.play",
    "compare": ".api",
    "env": ".analysis.environment.play",
    "gisborne": ".gisborne",
    "heuristic": ".analysis.inputs.authoring",
    "load": ".analysis.simulate.load",
    "moves": ".sim.onefile.fields",
    "playbook": ".api",
    "policy": ".analysis.inputs.authoring",
    "random_below": ".sim.policies.drawing",
    "random_unit": ".sim.kernels.chance",
    "replay": ".analysis.replay.play",
    "report": ".api",
    "review": ".api",
    "simulate": ".analysis.simulate.play",
    "survive": ".survive",
    "tournament": ".api",
    "train": ".api",
    "tune": ".analysis.tune.play",
    "worth": ".api",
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
