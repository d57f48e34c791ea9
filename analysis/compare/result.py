"""The result of `compare`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..phrases import change_word, fairness_word
from ..result import Result, table
from ..statistics.estimate import Estimate
from .findings import findings
from .trial import Trial

if TYPE_CHECKING:
    import polars as pl


def _variant_rows(trial: Trial) -> Iterator[dict[str, Any]]:
    for number, (variant, summary) in enumerate(zip(trial.variants, trial.summaries, strict=True)):
        yield {
            "variant": variant.name,
            "players": summary.design.players,
            "games": summary.games,
            "truncated": summary.truncated,
            "seat_gap": summary.seat_gap(),
            "seat_verdict": fairness_word(trial.seat_verdict(number)),
            "seat_gap_change": trial.pairs[number].gap_change(),
            "seat_gap_verdict": change_word(trial.gap_verdict(number)),
        }


class Comparison(Result[tuple[Trial, Trial | None]]):
    """A baseline and its variants on the same deals. `compare` makes one."""

    _TABLES = ("variants", "seats", "policies", "counters", "measures", "confirmation")

    def __init__(
        self,
        trial: Trial,
        fresh: Trial | None,
        command: str,
        partial: bool = False,
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__((trial, fresh), trial.variants[0].match, command)
        self._trial, self._fresh, self._notes = trial, fresh, list(notes)
        self.partial = partial
        """Whether it was interrupted."""

    @cached_property
    def findings(self) -> list[str]:
        return [*findings(self._trial, self._fresh), *self._notes]

    @property
    def fairest(self) -> str | None:
        """The name of the variant with the least seat gap, where settings or player counts differ."""
        return self._fresh.variants[-1].name if self._fresh else None

    @property
    def outcome(self) -> str | None:
        """With `until_decided`: "better", "not better" or "undecided"."""
        return self._trial.test.outcome if self._trial.test else None

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        if not (test := self._trial.test):
            return super().tables
        row = {"variant": self._trial.variants[1].name, "outcome": test.outcome, "gain": test.gain}
        return {"test": table([row | {"deals": self._trial.deals, "change": test.change}])}

    @property
    def variants(self) -> pl.DataFrame:
        """The seat gap of each variant, and its change."""
        return table(_variant_rows(self._trial))

    @property
    def confirmation(self) -> pl.DataFrame:
        """As `variants`, for the baseline and the fairest on fresh deals. Empty if there is no fairest."""
        return table(_variant_rows(self._fresh)) if self._fresh else self.variants.clear()

    def _standings(self, owner: str) -> Iterator[dict[str, Any]]:
        trial = self._trial
        for number, pair in enumerate(trial.pairs):
            by_seat = owner == "seat"
            standings = dict(enumerate(pair.variant.seats(), start=1)) if by_seat else pair.variant.policies()
            for index, (name, standing) in enumerate(standings.items()):
                row = {"variant": trial.variants[number].name, owner: name, **vars(standing)}
                if index in (pair.seats if by_seat else pair.counterparts):
                    row["win_share_change"] = pair.change(f"{owner}_wins", index)
                    row["score_change"] = pair.change(f"{owner}_scores", index)
                    row["verdict"] = change_word(trial.share_verdict(number, f"{owner}_wins", index))
                yield row

    @property
    def seats(self) -> pl.DataFrame:
        """Win share and score by variant and seat. A seat that the baseline lacks has no change."""
        return table(self._standings("seat"))

    @property
    def policies(self) -> pl.DataFrame:
        """Win share and score by variant and policy. Each variant's subject comes first."""
        return table(self._standings("policy"))

    @property
    def counters(self) -> pl.DataFrame:
        """The mean of each counter in a game, by variant."""
        rows: list[dict[str, str | Estimate]] = []
        for number, variant in enumerate(self._trial.variants):
            changes = self._trial.counter_changes(number)
            for name, mean in self._trial.summaries[number].counters().items():
                rows.append({"variant": variant.name, "counter": name, "mean": mean, "change": changes[name]})
        return table(rows)

    @property
    def measures(self) -> pl.DataFrame:
        """Length, margin, leads, the edge of skill and the game's own shares, by variant."""
        trial = self._trial
        return table(
            {"variant": trial.variants[number].name, **row}
            for number, effects in trial.effects.items()
            for row in effects.rows()
        )

    def _facts(self) -> dict[str, Any]:
        trial, fresh, baseline = self._trial, self._fresh, self._trial.variants[0].match
        return {
            "players": baseline.players,
            "games": sum(each.deals * each.games_per_deal for each in (trial, fresh) if each),
            "deals": trial.deals,
            "measured_deals": trial.effects[0].after.moments.deals if trial.effects else 0,
            "partial": self.partial,
            "variants": [trial.as_dict(number) for number in range(len(trial.variants))],
            "fairest": self.fairest,
            "confirmation": fresh and fresh.as_dict(len(fresh.variants) - 1),
            "test": trial.test and trial.test.as_dict(),
        }

    def _size(self) -> str:
        return f"{len(self._trial.variants) - 1} variants{' (partial)' * self.partial}"
