"""Plays interventions beside their controls on the same deals, and takes the differences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ...sim.play.match import Match, Tallies
from ..runs.manifest import Design
from ..runs.session import Session
from ..runs.steps import Sums
from ..simulate.bounds import FigureBounds
from ..statistics.estimate import Estimate
from ..statistics.intervals import Bounds, change_between, clipped, difference, share
from ..statistics.moments import Floats
from ..statistics.seats import seat_gap_change
from ..statistics.verdicts import Verdict, judge
from ..statistics.wins import by_deal, of_subject, win_shares
from .interventions import BASELINE, Group, Intervention

SIDE_EFFECTS: Final = ("seat_gap", "length", "score", "margin", "lead_changes")


@dataclass(frozen=True)
class Effect:
    """What an intervention does to the subject."""

    intervention: Intervention
    group: Group
    games: int
    win_share: Estimate
    change: Estimate  # from its control
    relative: Estimate | None  # to the mean of the alternatives that were played, if there are several
    score_change: Estimate

    @property
    def verdict(self) -> Verdict:
        return judge(self.change, self.games)


class Batch(Sums):
    """Matches that are played side by side, and the moments of their `_columns`."""

    def __init__(self, matches: dict[str, Match], games: int, crossed: int = 0) -> None:
        super().__init__(
            lambda block: np.column_stack(self._columns(dict(zip(matches, block, strict=True)))), crossed
        )
        self.matches, self.players = matches, next(iter(matches.values())).players
        rotations = [match.rotations for match in matches.values()]
        self.rotations, self._games_per_deal = min(rotations), sum(rotations)
        self.deals = -(-games // self.rotations)

    @property
    def planned_games(self) -> int:
        return self.deals * self._games_per_deal

    @property
    def played_games(self) -> int:
        return self.moments.deals * self._games_per_deal

    @property
    def games(self) -> int:
        """Played so far, of each match."""
        return self.moments.deals * self.rotations

    def _columns(self, block: dict[str, Tallies]) -> list[Floats]:
        raise NotImplementedError

    def bounds(self, measure: str, before: str, after: str) -> Bounds:
        """Of the change in a measure, between the matches of these names."""
        each = (FigureBounds(Design.of(self.matches[name])).measures[measure] for name in (before, after))
        return change_between(*each)

    def _change(self, measure: str, column: int, family: int, before: str, after: str) -> Estimate:
        return clipped(difference(self.moments, column, family=family), self.bounds(measure, before, after))

    def play(self, session: Session) -> None:
        session.play(self.matches, self.deals, self.hear)


class SubjectBatch(Batch):
    def __init__(self, match: Match, interventions: Sequence[Intervention], games: int) -> None:
        self._interventions = interventions
        self._among_equals = len(match.entrants) == 1 and not match.fixed_seats
        played = [*(each.against for each in interventions), *interventions]
        super().__init__({each.name: each.applied(match) for each in played}, games)

    def possible(self, one: Intervention) -> Bounds:
        """Among equals who take every seat in turn the subject is at par, which bounds the change."""
        at_par = self._among_equals and one.control is None
        return (-1 / self.players, 1 - 1 / self.players) if at_par else (-1, 1)

    def _peers(self, one: Intervention) -> list[str]:
        if not (one.group and one.group.alternatives):
            return [one.name]
        return [each.name for each in self._interventions if each.group == one.group]

    def _columns(self, block: dict[str, Tallies]) -> list[Floats]:
        wins, scores, players = {}, {}, self.players
        for name, tallies in block.items():
            wins[name] = of_subject(win_shares(tallies["won"], players), tallies, self.rotations)
            scores[name] = of_subject(tallies["score"][:, :players], tallies, self.rotations)
        columns = []
        for each in self._interventions:
            own, control = each.name, each.against.name
            usual = np.mean([wins[name] for name in self._peers(each)], axis=0)
            columns += [
                wins[own],
                wins[own] - wins[control],
                wins[own] - usual,
                scores[own] - scores[control],
            ]
        return columns

    def worths(self, block: dict[str, Tallies]) -> dict[str, tuple[Floats, Floats]]:
        """For each intervention, its change of win share and of score in each deal."""
        columns, names = self._columns(block), (each.name for each in self._interventions)
        return {name: (columns[4 * index + 1], columns[4 * index + 3]) for index, name in enumerate(names)}

    def effects(self, family: int) -> list[Effect]:
        moments, found = self.moments, []
        for index, each in enumerate(self._interventions if moments.deals else ()):
            assert each.group
            first, ranked = 4 * index, len(self._peers(each)) > 1
            found.append(
                Effect(
                    each,
                    each.group,
                    self.games,
                    share(moments, first, family=family),
                    clipped(difference(moments, first + 1, reach=1, family=family), self.possible(each)),
                    difference(moments, first + 2, reach=1, family=family) if ranked else None,
                    self._change("score", first + 3, family, each.against.name, each.name),
                )
            )
        return found


def subject_batches(
    match: Match, interventions: Sequence[Intervention], games_for: Callable[[Intervention], int]
) -> dict[int, SubjectBatch]:
    """One for each number of games."""
    return {
        games: SubjectBatch(match, [each for each in interventions if games_for(each) == games], games)
        for games in dict.fromkeys(map(games_for, interventions))
    }


class TableBatch(Batch):
    """What a change of the settings does to the game as a whole, with the line-up as it was given."""

    def __init__(self, match: Match, interventions: Sequence[Intervention], games: int) -> None:
        self._interventions = interventions
        matches = {
            f"table_{each.name}": replace(match, settings=each.settings or match.settings)
            for each in (BASELINE, *interventions)
        }
        super().__init__(matches, games, crossed=match.players * len(matches))
        self._length = match.game.length_counter

    def _figures(self, tallies: Tallies) -> Floats:
        scores = np.sort(tallies["score"][:, : self.players])
        margins = scores[:, -1] - scores[:, -2]
        figures = [tallies[self._length], scores.mean(axis=1), margins, tallies["lead_changes"]]
        return by_deal(np.column_stack(figures), self.rotations)

    def _columns(self, block: dict[str, Tallies]) -> list[Floats]:
        seats = [by_deal(win_shares(each["won"], self.players), self.rotations) for each in block.values()]
        baseline, *variants = map(self._figures, block.values())
        return [*seats, *(variant - baseline for variant in variants)]

    def changes(self) -> list[tuple[Intervention, dict[str, Estimate]]]:
        """For each intervention, its `SIDE_EFFECTS`. The intervals of one measure hold together."""
        if not (moments := self.moments).deals:
            return []
        players, family, others, found = self.players, len(self._interventions), SIDE_EFFECTS[1:], []
        for index, each in enumerate(self._interventions):
            seats = range((index + 1) * players, (index + 2) * players)
            changes = {"seat_gap": seat_gap_change(moments, range(players), seats, family=family)}
            for column, name in enumerate(others, moments.crossed + index * len(others)):
                changes[name] = self._change(
                    name, column, family, f"table_{BASELINE.name}", f"table_{each.name}"
                )
            found.append((each, changes))
        return found
