"""The variants of one experiment: which of their worths can be set against the baseline's, and the result."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Final

from ...sim.errors import InputError
from ..compare.variants import Variant, firsts_of
from ..runs.manifest import describe_match
from ..statistics.estimate import Estimate
from .catalogue import interventions_for_each
from .effects import Effect, subject_batches
from .interventions import Intervention
from .shifts import Change, JointBatch, Shift

MOST_WORTHS: Final = 1_000  # a block of every one's games is in memory at once
_LONGEST_NAME: Final = 40


def _suffix(variant: Variant) -> str:
    """Safe in a file's name, and never that of a variant with other rules, such as an edited file's."""
    words = re.sub(r"[^a-z0-9]+", "_", variant.name.lower())[:_LONGEST_NAME].strip("_")
    described = json.dumps([variant.name, describe_match(variant.match)], sort_keys=True)
    return f"-{words}-{hashlib.sha256(described.encode()).hexdigest()[:8]}"


class Contrast:
    """Variants are known by their numbers, and the baseline is 0. Those that are alike are played once."""

    def __init__(
        self,
        variants: Sequence[Variant],
        only: str | Sequence[str] | None,
        games_for: Callable[[Intervention], int],
    ) -> None:
        self.variants, self._games_for = list(variants), games_for
        self.firsts = firsts_of(variants)
        self._differing = [each.name for each, first in zip(variants, self.firsts, strict=True) if first]
        matches = {number: variants[number].match for number in sorted(set(self.firsts))}
        lists = interventions_for_each(list(matches.values()), only)
        self.interventions = dict(zip(matches, lists, strict=True))
        self._shared = {number: self._shared_with_baseline(number) for number in matches}
        self._check()
        self.parts = {
            number: subject_batches(match, self.interventions[number], games_for)
            for number, match in matches.items()
        }
        sizes = dict.fromkeys(games for own in self.parts.values() for games in own)
        self._batches = {games: self._joint(games) for games in sizes}
        self.batches = list(self._batches.values())

    def _shared_with_baseline(self, number: int) -> list[Intervention]:
        """Against rivals who are weakened on one side only, a change would be of the rivals too."""
        baseline, match = self.variants[0].match, self.variants[number].match
        before = {(each.name, each.weakens_rivals(baseline)) for each in self.interventions[0]}
        return [
            each for each in self.interventions[number] if (each.name, each.weakens_rivals(match)) in before
        ]

    def _check(self) -> None:
        if (worths := sum(map(len, self.interventions.values()))) > MOST_WORTHS:
            raise InputError(
                f"the baseline and its variants have {worths:,} worths to measure. The limit is "
                f"{MOST_WORTHS:,}. Choose fewer variants, or fewer interventions with --only."
            )
        if worths and not any(self._shared[first] for first in self.firsts[1:]):
            raise InputError(
                "no variant can measure any of these interventions as the baseline does, so no worth has a "
                "change. Choose others with --only, or run worth once for each."
            )

    def _joint(self, games: int) -> JointBatch:
        parts = {number: own[games] for number, own in self.parts.items() if games in own}
        pairs = [
            (number, each.name)
            for number in parts
            for each in self._shared[number]
            if number and self._games_for(each) == games
        ]
        suffixes = {number: _suffix(self.variants[number]) if number else "" for number in parts}
        return JointBatch(parts, suffixes, pairs, games)

    @property
    def varies_subject(self) -> bool:
        return len({variant.match.lineup[0].label for variant in self.variants}) > 1

    def _effects(self, number: int) -> list[Effect]:
        """The baseline's intervals hold together, as without variants, and so do those of all the rest."""
        family = sum(len(own) for other, own in self.interventions.items() if bool(other) == bool(number))
        return [effect for part in self.parts[number].values() for effect in part.effects(family)]

    def _change(self, name: str, number: int, before: Effect, after: Effect) -> Change:
        batch = self._batches[self._games_for(after.intervention)]
        family = sum(len(own) for other, own in self._shared.items() if other)
        figures = batch.change(number, before, after, family) if number else (Estimate.exact(0),) * 2
        return Change(name, before, after, *figures, batch.games)

    @cached_property
    def shifts(self) -> dict[str, list[Shift]]:
        """By variant, once the playing is over."""
        before = {effect.intervention.name: effect for effect in self._effects(0)}
        found: dict[str, list[Shift]] = {}
        for variant, number in zip(self.variants[1:], self.firsts[1:], strict=True):
            found[variant.name], shared = [], {each.name for each in self._shared[number]}
            for after in self._effects(number):
                name = after.intervention.name
                change = self._change(variant.name, number, before[name], after) if name in shared else None
                found[variant.name].append(Shift(variant.name, after, change))
        return found

    @property
    def changes(self) -> list[Change]:
        """Under the variants that differ from the baseline."""
        return [shift.change for name in self._differing for shift in self.shifts[name] if shift.change]

    def most_changed(self) -> list[str]:
        """The variants that differ from the baseline, that with the largest change first."""

        def largest(name: str) -> float:
            return max(
                (abs(each.change.win_share.estimate) for each in self.shifts[name] if each.change), default=0
            )

        return sorted(self._differing, key=largest, reverse=True)
