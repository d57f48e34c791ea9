"""The small changes to a list of tips that a search tries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Param, Policy
from ...sim.policies.tips import kinds_of

TipList = tuple[Policy, ...]
_SHIFTS: Final = (-3, -2, -1, 1, 2, 3)
_STEPS_IN_A_RANGE: Final = 10  # for a number that is not whole
_USUAL_NUMBERS: Final = 0.5  # the share of new tips that come with them


@dataclass(frozen=True)
class Edit:
    """Strike one tip out, put one in, or both. It names no place by number, so it suits later lists too."""

    out: Policy | None = None
    new: Policy | None = None
    before: Policy | None = None  # by default the new tip comes last

    def of(self, tips: TipList) -> TipList:
        gone = [each.strategy for each in (self.out, self.new) if each]
        ahead = next(
            (i for i, tip in enumerate(tips) if self.before and tip.strategy is self.before.strategy), None
        )
        edited = [*tips[:ahead], self.new, *(() if ahead is None else tips[ahead:])]
        place = len(tips) if ahead is None else ahead
        return tuple(tip for i, tip in enumerate(edited) if tip and (i == place or tip.strategy not in gone))


def conduct(game: Game, tips: TipList) -> tuple[tuple[object, ...], ...]:
    """Equal for lists that play alike: order matters only among tips that speak of the same decision."""
    return tuple(
        tuple((tip.strategy, *tip.params.values()) for tip in tips if kind in kinds_of(game, tip))
        for kind in game.decisions
    )


def without(tips: TipList, index: int) -> TipList:
    return tips[:index] + tips[index + 1 :]


def _shifted(param: Param, value: float, steps: int) -> float:
    """Large numbers move in large steps, so that a few rounds can follow rules far from the usual."""
    if param.whole:
        moved = value + steps * max(1, round(abs(value) / 5))
    else:
        moved = float(f"{value + steps * (param.high - param.low) / _STEPS_IN_A_RANGE:.3g}")
    return min(max(moved, param.low), param.high)


class Editor:
    """Proposes edits at random, from a library."""

    def __init__(self, game: Game, library: Sequence[Policy], seed: int) -> None:
        self._game, self._library, self._chance = game, library, Random(seed)

    def _shuffled(self, edits: list[Edit]) -> list[Edit]:
        return self._chance.sample(edits, len(edits))

    def _alike(self, tip: Policy, tips: Sequence[Policy]) -> list[Policy]:
        """The others that speak of a decision that it does."""
        kinds = set(kinds_of(self._game, tip))
        return [
            other
            for other in tips
            if other.strategy is not tip.strategy and kinds & {*kinds_of(self._game, other)}
        ]

    def _unused(self, tips: TipList) -> Iterator[Policy]:
        """Each with its usual numbers, or with others."""
        used = [tip.strategy for tip in tips]
        for tip in self._library:
            if tip.strategy in used:
                continue
            if self._chance.random() < _USUAL_NUMBERS:
                yield tip
            else:
                params = tip.strategy.params
                shifts = {name: self._chance.choice((0, *_SHIFTS)) for name in params}
                yield tip.with_params(**{n: _shifted(params[n], tip.params[n], shifts[n]) for n in params})

    def insertions(self, tips: TipList) -> list[Edit]:
        """Every tip at one of its places, before any comes again at another."""
        places = [
            self._shuffled([Edit(None, new, before) for before in (*self._alike(new, tips), None)])
            for new in self._unused(tips)
        ]
        return [
            edit
            for turn in range(len(tips) + 1)
            for edit in self._shuffled([each[turn] for each in places if turn < len(each)])
        ]

    def swaps(self, tips: TipList) -> list[Edit]:
        return self._shuffled(
            [Edit(old, new, old) for new in self._unused(tips) for old in self._alike(new, tips)]
        )

    def adjustments(self, tips: TipList) -> list[Edit]:
        """A tip struck out, moved, or given another number."""
        edits = []
        for tip in tips:
            edits += [Edit(tip), *(Edit(tip, tip, before) for before in (*self._alike(tip, tips), None))]
            for name, param in tip.strategy.params.items():
                values = (_shifted(param, tip.params[name], steps) for steps in _SHIFTS)
                edits += [Edit(tip, tip.with_params(**{name: value}), tip) for value in values]
        return self._shuffled(edits)
