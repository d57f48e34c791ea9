"""The result of `advise`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...sim.play.match import Match
from ...sim.words import counted, listed
from ..inputs.positions import Situation
from ..phrases import percent, points
from ..result import Result, as_json, table
from ..statistics.estimate import Estimate
from .planner import Candidates, Told

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Ranked:
    told: Told
    win_share: Estimate
    behind: Estimate  # the best plan's win share less this one's, on the same samples
    margin: Estimate  # points ahead of the best rival at the end
    usual: bool  # whether it is what the seat's policy would do

    def row(self) -> dict[str, Any]:
        return {
            "option": self.told.words,
            "win_share": self.win_share,
            "behind": self.behind,
            "margin": self.margin,
            "clearly_worse": self.behind.low > 0,
            "policy_choice": self.usual,
            "reasons": self.told.reasons,
        }


@dataclass(frozen=True)
class Ranking:
    situation: Situation
    match: Match  # who plays on in each seat
    ranked: list[Ranked]
    best: Estimate  # of the first, on samples that did not choose it
    candidates: Candidates
    games: int  # for each that is ranked
    why_not_master: str  # if nobody was named to play on


class Advice(Result[Ranking]):
    """A position's options, from best to worst. `advise` makes one."""

    _TABLES = ("options",)

    def __init__(self, ranking: Ranking, command: str) -> None:
        super().__init__(ranking, ranking.match, command)
        self._ranked, self._state = ranking.ranked, ranking.situation.state
        self._labels = [policy.label for policy in ranking.match.lineup]
        found = ranking.candidates
        self._weighed, self._complete = len(found.plans) + found.ruinous, found.complete

    @property
    def best(self) -> str:
        """The option that won most often, in words."""
        return self._ranked[0].told.words

    @property
    def options(self) -> pl.DataFrame:
        """A row for each option that was measured closely."""
        return table(
            {"rank": rank, **one.row(), "reasons": "; ".join(one.told.reasons)}
            for rank, one in enumerate(self._ranked, start=1)
        )

    @property
    def findings(self) -> list[str]:
        if self._weighed == 1 and self._complete:
            return [
                f"You have no real choice: {self.best}. You then win {percent(self._basis.best)}.",
                self._opponents(),
            ]
        again = f"Measured again on fresh samples, it wins {percent(self._basis.best)}."
        first = f"Best found: {self._ranked[0].told.sentences} {again}"
        return [first, *self._lead(), *self._usual(), *self._breadth(), self._opponents()]

    def _lead(self) -> list[str]:
        others = self._ranked[1:]
        close = [str(rank) for rank, one in enumerate(others, start=2) if one.behind.low <= 0]
        if not close:
            return [
                f"It is clearly best of those listed: the next is {points(one.behind)} behind."
                for one in others[:1]
            ]
        most = max(one.behind.high for one in others if one.behind.low <= 0)
        return [
            f"It cannot be told apart from option{'s' * (len(close) > 1)} {listed(close)}, which may be "
            f"better than it, or at most {most * 100:.1f} points worse."
            + " More --games would narrow that."
            * bool(self.command)
        ]

    def _usual(self) -> list[str]:
        rank = 1 + [one.usual for one in self._ranked].index(True)
        return [f"Left to itself, {self._labels[self._state.seat]} would take option {rank}."]

    def _breadth(self) -> list[str]:
        shown, weighed = len(self._ranked), self._weighed
        if self._complete and (ruinous := self._basis.candidates.ruinous) and shown + ruinous == weighed:
            return [f"Left out as plainly ruinous: {counted(ruinous, 'option')}."]
        if self._complete:
            rest = f"All {weighed} distinct options were weighed, and the {shown} most promising measured."
            return [rest] * (weighed > shown)
        return [
            f"There are too many options to try them all. Of {counted(weighed, 'option')} near the policy's "
            f"own, the {shown} most promising were measured."
        ]

    def _opponents(self) -> str:
        you = self._state.seat
        rivals = list(dict.fromkeys(label for seat, label in enumerate(self._labels) if seat != you))
        why = f" ({why})" if (why := self._basis.why_not_master) else ""
        return f"The figures hold if you play on as {self._labels[you]}, against {listed(rivals)}{why}."

    def _facts(self) -> dict[str, Any]:
        game, state = self._conditions.game, self._state
        return {
            "players": state.players,
            "seat": state.seat + 1,
            "decision": game.decisions[state.decision],
            "policies": self._labels,
            "games_per_option": self._basis.games,
            "best": {"option": self.best, "win_share": self._basis.best.as_dict()},
            "options": as_json(
                {"rank": rank, "steps": one.told.steps, **one.row()}
                for rank, one in enumerate(self._ranked, start=1)
            ),
            "options_tried": self._weighed,
            "all_tried": self._complete,
        }

    def _size(self) -> str:
        return f"seat {self._state.seat + 1}"
