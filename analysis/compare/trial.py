"""Variants played on the same deals, and the verdicts on them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...sim.play.match import Match, Tallies
from ..inputs import changed_settings
from ..inputs.command_lines import command_for
from ..runs.manifest import Design
from ..simulate.findings import seat_verdict
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..statistics.sequential import SequentialTest
from ..statistics.verdicts import Verdict, judge
from .effects import Effects
from .pairs import Pair
from .variants import Variant, firsts_of


class Trial:
    """Variants are known by their numbers, and the baseline is 0. Those that are alike are played once.

    Figures have their own 95% intervals. Verdicts of one kind read intervals that hold for all variants.
    """

    def __init__(
        self, variants: Sequence[Variant], rotations: int | None = None, gain: float | None = None
    ) -> None:
        self.variants, self._gain = list(variants), gain
        # What a deal counts for in --games. A table of one policy would only repeat itself, and has one game.
        rotating = [variant.match.rotations for variant in variants if variant.match.rotations > 1]
        self.rotations = rotations or min(rotating, default=1)
        firsts = firsts_of(variants)
        self.distinct = sorted(set(firsts))
        summaries = {number: Summary(Design.of(variants[number].match)) for number in self.distinct}
        pairs = {number: Pair(summaries[0], summaries[number]) for number in self.distinct}
        self.summaries = [summaries[first] for first in firsts]
        self.pairs = [pairs[first] for first in firsts]
        self.comparisons = max(len(self.distinct) - 1, 1)
        self._firsts, self.effects = firsts, dict[int, Effects]()

    @property
    def matches(self) -> dict[int, Match]:
        return {number: self.variants[number].match for number in self.distinct}

    @property
    def deals(self) -> int:
        return self.summaries[0].moments.deals

    @property
    def games_per_deal(self) -> int:
        return sum(match.rotations for match in self.matches.values())

    @property
    def playable(self) -> list[int]:
        """The distinct variants whose games do not stall."""
        return [number for number in self.distinct if not self.summaries[number].stalled]

    @property
    def varies_table(self) -> bool:
        """Whether the settings or the number of players differ, and not only the subject."""
        return len({(match.settings.model_dump_json(), match.players) for match in self.matches.values()}) > 1

    @property
    def has_subject(self) -> bool:
        """Whether anyone's win share can differ from par."""
        return any(len(match.entrants) > 1 for match in self.matches.values())

    @property
    def test(self) -> SequentialTest | None:
        """Of the one variant's subject, if a gain is sought."""
        pair = self.pairs[-1]
        return SequentialTest(pair.moments, pair.column["policy_wins", 0], self._gain) if self._gain else None

    def add(self, block: list[Tallies]) -> None:
        baseline = None
        for number, tallies in zip(self.distinct, block, strict=True):
            table = self.summaries[number].add(tallies)
            baseline = table if baseline is None else baseline
            self.pairs[number].add(baseline, table)

    def take_effects(self, effects: Mapping[int, Effects]) -> None:
        """Of some distinct variants, and so of their likes."""
        self.effects = {
            number: effects[first] for number, first in enumerate(self._firsts) if first in effects
        }

    def fairest(self) -> int | None:
        """The variant with the least seat gap, if that is a question that these variants can answer."""
        if not self.varies_table or any(self.seat_verdict(number) is None for number in self.distinct):
            return None
        return min(self.playable, key=lambda number: self.summaries[number].seat_gap().estimate, default=None)

    def seat_verdict(self, number: int) -> Verdict | None:
        return seat_verdict(self.summaries[number], len(self.distinct), self._games)

    def gap_verdict(self, number: int) -> Verdict | None:
        if self.seat_verdict(number) is None or self.seat_verdict(0) is None:
            return None
        pair = self.pairs[number]
        return judge(pair.gap_change(self.comparisons), self._games, stalled=pair.stalled)

    def share_verdict(self, number: int, kind: str = "policy_wins", index: int = 0) -> Verdict:
        """On the change beyond that of par. The subject is one family, the field and the seats two more."""
        pair = self.pairs[number]
        each = len(pair.seats) if kind == "seat_wins" else len(pair.counterparts) - 1 if index else 1
        change = pair.change(kind, index, self.comparisons * each)
        return judge(change, self._games, par=pair.par_change, stalled=pair.stalled and kind == "seat_wins")

    def counter_changes(self, number: int, family: int = 1) -> dict[str, Estimate]:
        names = self.summaries[number].design.game.counter_docs
        return {
            name: self.pairs[number].change("counters", index, family) for index, name in enumerate(names)
        }

    @property
    def _games(self) -> int:
        return self.deals * self.rotations

    def _standing(self, number: int, owner: str, index: int) -> dict[str, Any]:
        pair = self.pairs[number]
        return {
            "win_share": pair.change(f"{owner}_wins", index).as_dict(),
            "score": pair.change(f"{owner}_scores", index).as_dict(),
            "verdict": self.share_verdict(number, f"{owner}_wins", index).as_dict(),
        }

    def as_dict(self, number: int) -> dict[str, Any]:
        variant, summary, pair = self.variants[number], self.summaries[number], self.pairs[number]
        seats, gap = self.seat_verdict(number), self.gap_verdict(number)
        labels, before = summary.design.entrants, pair.baseline.design.entrants
        effects = self.effects.get(number)
        measures = effects.rows() if effects else []
        return {
            "name": variant.name,
            **summary.as_dict(),
            "measures": {row["measure"]: row["mean"].as_dict() for row in measures},
            "marks": effects.marks if effects else [],
            "seat_verdict": seats and seats.as_dict(),
            "settings_changed": changed_settings(variant.match.settings),
            "command": command_for("simulate", variant.match, "--games", summary.games),
            "change": {
                "seats": [{"seat": seat + 1, **self._standing(number, "seat", seat)} for seat in pair.seats],
                "policies": [
                    {"policy": labels[own], "baseline_policy": before[other]}
                    | self._standing(number, "policy", own)
                    for own, other in pair.counterparts.items()
                ],
                "seat_gap": pair.gap_change().as_dict(),
                "seat_gap_verdict": gap and gap.as_dict(),
                "counters": {name: each.as_dict() for name, each in self.counter_changes(number).items()},
                "measures": {row["measure"]: row["change"].as_dict() for row in measures},
            },
        }
