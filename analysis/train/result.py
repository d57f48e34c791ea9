"""The result of `train`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, NamedTuple

from ...sim.engine.policy import Policy
from ...sim.play.match import Match
from .. import phrases
from ..inputs.lineup import write_policy
from ..result import Result, as_json, table
from ..runs.steps import Sums
from ..statistics.estimate import Estimate
from ..statistics.intervals import difference, share
from .checkpoint import Curve

if TYPE_CHECKING:
    import polars as pl

TRAINED_FILE: Final = "trained.npz"


class Checks(NamedTuple):
    against_rival: Sums  # of the start, the trained network, and its gain
    against_start: Sums | None


def verdict_on(gain: Estimate) -> str:
    return "gains" if gain.low > 0 else "loses ground" if gain.high < 0 else "shows no gain"


class Training(Result[Curve]):
    """A trained policy, and its gain on fresh deals. `train` makes one."""

    _TABLES = ("curve",)

    def __init__(
        self, match: Match, checks: Checks, curve: Curve, plan: dict[str, Any], command: str
    ) -> None:
        """The match is a table of the trained policy."""
        super().__init__(curve, match, command)
        moments, counts = checks.against_rival.moments, plan["player_counts"]
        self._plan: dict[str, Any] = plan | {"par": sum(1 / count for count in counts) / len(counts)}
        self._before, self._after = share(moments, 0), share(moments, 1)
        self._gain, self._truncated = difference(moments, 2, reach=1), checks.against_rival.truncated
        self._against_start = checks.against_start and share(checks.against_start.moments)
        self.improved: bool = self._gain.low > 0
        """Whether it was shown, on fresh deals, to win more than its start does against the same rivals."""
        self.policy: Policy = match.lineup[0]
        """The trained policy, whether or not it improved."""

    @property
    def findings(self) -> list[str]:
        findings, par = [self._about_gain()], phrases.plain_percent(self._plan["par"])
        if self._against_start:
            wins = phrases.percent(self._against_start)
            findings.append(f"At a table of {self._plan['start']} it wins {wins}, where par is {par}.")
        elif not self._plan["self_play_share"]:
            findings.append(self._about_exploiting(par))
        return phrases.with_truncation(findings, self._truncated, 2 * self._plan["check_games"])

    def _about_gain(self) -> str:
        plan, gain = self._plan, phrases.points(self._gain, signed=True)
        games = f"on {plan['check_games']:,} fresh games against {plan['against']}"
        shares = (
            f"it wins {phrases.percent(self._after)}, and {plan['start']} {phrases.percent(self._before)}"
        )
        if self.improved:
            return f"Training gains {gain}: {games} {shares}."
        return f"Training {verdict_on(self._gain)}: {games} {shares}, a change of {gain}."

    def _about_exploiting(self, par: str) -> str:
        rival = self._plan["against"]
        if self._after.low > self._plan["par"]:
            return (
                f"So {rival} can be exploited at least that far: par is {par}. Longer training may find more."
            )
        return f"This found no way to beat {rival}: par is {par}. Longer training may find one."

    def _rows(self) -> list[dict[str, Any]]:
        return [{"games": games, "win_share": wins} for games, wins in self._basis.items()]

    @property
    def curve(self) -> pl.DataFrame:
        """The win share after so many games of training. Every point is measured on the same deals."""
        return table(self._rows())

    def _facts(self) -> dict[str, Any]:
        return {
            **self._plan,
            "start_win_share": self._before.as_dict(),
            "win_share": self._after.as_dict(),
            "gain": self._gain.as_dict(),
            "win_share_against_start": self._against_start and self._against_start.as_dict(),
            "improved": self.improved,
            "policy": write_policy(self.policy),
            "curve": as_json(self._rows()),
        }

    def _size(self) -> str:
        return f"{self._plan['games']:,} games"
