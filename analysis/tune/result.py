"""The result of `tune`, and the file that keeps it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from ...sim.engine.policy import Policy
from ...sim.names import printable
from ...sim.play.match import Match
from .. import phrases
from ..inputs import FORMAT, format_toml
from ..inputs.lineup import address_of, write_policy
from ..result import Result, table
from ..runs.steps import Sums
from ..statistics.intervals import difference, share

if TYPE_CHECKING:
    import polars as pl

TUNED_FILE: Final = "tuned.toml"


class Tuning(Result[Path | None]):
    """The parameters found, and their gain on fresh deals. `tune` makes one."""

    _TABLES = ("parameters",)

    def __init__(
        self,
        match: Match,
        found: Policy,
        check: Sums,
        plan: dict[str, Any],
        command: str,
        file: Path | None,
    ) -> None:
        """The match is a table of the policy as it began. The file is the one that holds the result."""
        super().__init__(file, match, command)
        self._start, self._found, self._plan = match.lineup[0], found, plan
        self._before, self._after = share(check.moments, 0), share(check.moments, 1)
        self._gain = difference(check.moments, 2, reach=1)
        self._truncated = check.truncated
        self.improved: bool = self._gain.low > 0
        """Whether the parameters found were shown, on fresh deals, to beat those it began with."""
        self.policy: Policy = found if self.improved else self._start
        """The policy with the parameters found, or as it began if they were no better."""

    @property
    def findings(self) -> list[str]:
        return phrases.with_truncation([self._about_gain()], self._truncated, 2 * self._plan["check_games"])

    def _about_gain(self) -> str:
        gain, games = phrases.points(self._gain, signed=True), f"{self._plan['check_games']:,} fresh games"
        shares = f"from {phrases.percent(self._before)} to {phrases.percent(self._after)}"
        if self.improved:
            return f"Tuning gains {gain}: on {games}, {self._start.label} goes {shares}."
        return (
            f"Tuning shows no gain: on {games} the change is {gain}, {shares}. The starting values are kept."
        )

    def _rows(self) -> list[dict[str, Any]]:
        values = (self._start.params, self._found.params, self.policy.params)
        return [
            {
                "parameter": name,
                "start": float(values[0][name]),
                "found": float(values[1][name]),
                "kept": float(values[2][name]),
            }
            for name in values[0]
        ]

    @property
    def parameters(self) -> pl.DataFrame:
        """Each parameter's value at the start, as found, and as kept."""
        return table(self._rows())

    def _facts(self) -> dict[str, Any]:
        return {
            **self._plan,
            "start_win_share": self._before.as_dict(),
            "win_share": self._after.as_dict(),
            "gain": self._gain.as_dict(),
            "improved": self.improved,
            "policy": write_policy(self.policy),
            "parameters": self._rows(),
        }

    def _size(self) -> str:
        return self._start.label


def _seen_from(folder: Path, policy: Policy) -> Policy:
    """With the paths of its file, and of those of the policies that it uses."""
    changes = {
        key: _seen_from(folder, value) if isinstance(value, Policy) else value
        for key, value in policy.changes.items()
    }
    return replace(policy, written=address_of(policy, folder), changes=changes)


def tuned_text(policy: Policy, folder: Path, notes: Sequence[str] = ()) -> str:
    """The file's text. Every value is written, so that it does not depend on a release's defaults."""
    others = {key: value for key, value in policy.changes.items() if key not in policy.params}
    base = _seen_from(folder, replace(policy, changes=others, given_label=None))
    lines = [f"# {printable(note)}" for note in notes]
    lines += [
        f"format = {FORMAT}",
        f"game = {format_toml(policy.game)}",
        f"policy = {format_toml(write_policy(base))}",
    ]
    lines += [
        "",
        "[params]",
        *(
            f"{format_toml(key) if not key.isascii() else key} = {value!r}"
            for key, value in policy.params.items()
        ),
    ]
    return "\n".join(lines) + "\n"
