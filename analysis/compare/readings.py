"""Plays matches on the same deals, and reads figures of each beside those of the first."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...sim.play.match import Match, Tallies
from ...sim.policies.bots import is_slow
from ..runs.details import PassingDetails
from ..runs.manifest import Design
from ..runs.matches import careless
from ..runs.session import Session
from ..runs.steps import Sums, add_up, digest_of
from ..simulate.bounds import FigureBounds
from ..statistics.estimate import Estimate
from ..statistics.intervals import Bounds, change_between, clipped, difference, mean, share
from ..statistics.moments import Floats, Moments
from ..statistics.seats import seat_difference, seat_gap, seat_gap_change
from ..statistics.verdicts import stalls
from ..statistics.wins import by_deal, of_subject, win_shares
from .figures import SEAT_GAP, SKILL, figures_of


@dataclass(frozen=True)
class Reading:
    """A change is this match less the first of those that it was read with."""

    match: Match
    first: Match
    names: tuple[str, ...]  # of its counters and measures, but for the edge of skill
    # Columns: the seats' wins and the first match's, the named figures, and their changes.
    moments: Moments
    skill: Moments  # the edge and its change, if that was read
    truncated: int

    def __add__(self, other: Reading) -> Reading:
        """With a reading of other deals."""
        return replace(
            self,
            moments=self.moments + other.moments,
            skill=self.skill + other.skill,
            truncated=self.truncated + other.truncated,
        )

    @property
    def games(self) -> int:
        return self.moments.deals * self.match.rotations

    @property
    def stalled(self) -> bool:
        return stalls(self.truncated, self.games)

    @property
    def seats(self) -> list[Estimate]:
        return [share(self.moments, seat) for seat in range(self.match.players)]

    def lead(self, seat: int, other: int, family: int = 1) -> Estimate:
        return seat_difference(self.moments, seat, other, family=family)

    def _behind(self, name: str) -> tuple[Moments, list[int]]:
        if name == SEAT_GAP:
            return self.moments, list(range(self.match.players))
        return (self.skill, [0]) if name == SKILL else (self.moments, [self._column(name)])

    def means(self, name: str) -> Floats:
        """A figure without its interval. For the seat gap, the shares that it comes from."""
        moments, columns = self._behind(name)
        return moments.mean[columns]

    def errors(self, name: str) -> Floats:
        """The standard errors of `means`."""
        moments, columns = self._behind(name)
        found: Floats = np.sqrt(moments.squares[columns]) / moments.deals
        return found

    def _column(self, name: str) -> int:
        return self.moments.crossed + self.names.index(name)

    def figure(self, name: str, family: int = 1) -> Estimate:
        if name == SEAT_GAP:
            return seat_gap(self.moments, range(self.match.players), family=family)
        lowest, highest = bounds = _bounds(self.match, name)
        if name == SKILL:
            return mean(self.skill, lowest=lowest, highest=highest, family=family)
        if figures_of(self.match.game)[name].unit:
            return share(self.moments, self._column(name), family=family)
        floor = 0 if lowest >= 0 else -math.inf
        return clipped(mean(self.moments, self._column(name), lowest=floor, family=family), bounds)

    def change(self, name: str, family: int = 1) -> Estimate:
        if self.match is self.first:
            return Estimate.exact(0)
        if name == SEAT_GAP:
            own, every = self.match.players, self.moments.crossed
            return seat_gap_change(self.moments, range(own, every), range(own), family=family)
        moments, column = (
            (self.skill, 1) if name == SKILL else (self.moments, self._column(name) + len(self.names))
        )
        reach = 1 if figures_of(self.match.game)[name].unit else math.inf
        possible = change_between(_bounds(self.first, name), _bounds(self.match, name))
        return clipped(difference(moments, column, reach=reach, family=family), possible)


def _bounds(match: Match, name: str) -> Bounds:
    if name == SKILL:
        return -1 / match.players, 1 - 1 / match.players
    known = FigureBounds(Design.of(match))
    return (known.counters | known.measures).get(name, (0, 1))


def _skill_table(match: Match) -> Match:
    """One seat that pays attention, among careless copies of itself."""
    game, policy = match.game, match.lineup[0]
    if policy.strategy is game.policies["random"].strategy or is_slow(game, policy):
        policy = game.policies[game.default_policy]
    return replace(match, lineup=(policy, *[careless(policy)] * (match.players - 1)), fixed_seats=False)


def _skill_deals(matches: Sequence[Match], deals: int) -> int:
    return math.ceil(deals * matches[0].rotations / matches[0].players)


def games_to_read(matches: Sequence[Match], names: Sequence[str], deals: int) -> int:
    skill = _skill_deals(matches, deals) * (SKILL in names)
    return sum(deals * match.rotations + skill * match.players for match in matches)


def _paired(own: Floats, first: Floats) -> Floats:
    changes = own - first
    changes[np.abs(changes) < 1e-12] = 0  # or rounding would pass for deals that differ
    return np.hstack([own, changes])


def _play(
    session: Session, step: str, matches: Sequence[Match], names: Sequence[str], deals: int
) -> list[Sums]:
    from ..runs.columns import to_frame
    from ..simulate.measures import Measures, needs_rows

    recorded = any(needs_rows(matches[0].game, name) for name in names)
    details, first = [PassingDetails() for _ in matches], list[Floats]()

    def per_deal(number: int, block: list[Tallies]) -> Floats:
        match, done, tallies = matches[number], sums[number].moments.deals, block[0]
        by_game = [win_shares(tallies["won"], match.players)]
        if names:
            design = Design.of(match)
            rows = details[number].take(done * match.rotations + len(tallies)) if recorded else None
            measures = Measures(design, to_frame(design, done, tallies), rows)
            by_game += map(measures.by_game, names)
        seats, figures = np.hsplit(by_deal(np.column_stack(by_game), match.rotations), [match.players])
        if number == 0:  # a block is heard in the matches' order
            first[:] = seats, figures
        return np.hstack([seats, first[0], _paired(figures, first[1])])

    sums = [
        Sums(partial(per_deal, number), match.players + matches[0].players)
        for number, match in enumerate(matches)
    ]
    played = {str(n): replace(match, recorded_deals=deals * recorded) for n, match in enumerate(matches)}
    key, taking = digest_of(session, matches, *names, str(deals)), dict(zip(played, details, strict=True))
    add_up(session, step, played, deals, sums, key=key, may_be_long=True, details=taking)
    return sums


def _play_for_skill(session: Session, step: str, matches: Sequence[Match], deals: int) -> list[Sums]:
    tables, first = {str(number): _skill_table(match) for number, match in enumerate(matches)}, list[Floats]()

    def per_deal(number: int, block: list[Tallies]) -> Floats:
        players = matches[number].players
        edge = of_subject(win_shares(block[0]["won"], players), block[0], players)[:, None] - 1 / players
        if number == 0:
            first[:] = [edge]
        return _paired(edge, first[0])

    sums = [Sums(partial(per_deal, number)) for number in range(len(matches))]
    add_up(session, step, tables, deals, sums, key=digest_of(session, list(tables.values()), str(deals)))
    return sums


def read(
    session: Session, step: str, matches: Sequence[Match], names: Sequence[str], deals: int
) -> list[Reading]:
    """The seats, and the named figures. The matches have one seed, and the folder keeps the step's sums."""
    own = tuple(name for name in dict.fromkeys(names) if name not in (SEAT_GAP, SKILL))
    found = [
        Reading(match, matches[0], own, sums.moments, Moments.empty(2), sums.truncated)
        for match, sums in zip(matches, _play(session, step, matches, own, deals), strict=True)
    ]
    if SKILL not in names:
        return found
    edges = _play_for_skill(session, f"{step}-skill", matches, _skill_deals(matches, deals))
    return [replace(reading, skill=sums.moments) for reading, sums in zip(found, edges, strict=True)]
