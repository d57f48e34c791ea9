"""Splits a run's counters among its policies."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...sim.errors import InputError
from ...sim.play.by_seat import play_by_seat
from ...sim.play.match import Match
from ...sim.policies.bots import is_slow
from ..runs.session import Session
from ..statistics.estimate import Estimate
from ..statistics.intervals import mean
from ..statistics.moments import Moments
from ..statistics.wins import by_deal
from .summary import Summary

ByPolicy = dict[str, dict[str, Estimate]]  # for each label, the mean of each counter for one seat in a game
_DEALS_AT_ONCE, _SLOW_DEALS = 250, 2


def check_split(match: Match) -> None:
    if not match.game.seat_counters:
        raise InputError(
            f"{match.game.title} has no counter to split by policy. Declare a number as counted."
        )


def _moments(match: Match, deals: range) -> Moments:
    tallies, seats = play_by_seat(match, deals.start * match.rotations, len(deals) * match.rotations)
    counts = np.stack([seats[name] for name in match.game.seat_counters], axis=-1)
    held = (tallies["entrant"][:, : match.players, None] == index for index in range(len(match.entrants)))
    return Moments.of(by_deal(np.hstack([counts.mean(axis=1, where=own) for own in held]), match.rotations))


def split_counters(session: Session, match: Match, summary: Summary) -> ByPolicy:
    """By playing the run's games again."""
    deals, names = range(summary.moments.deals), match.game.seat_counters
    step = _SLOW_DEALS if any(is_slow(match.game, each) for each in match.lineup) else _DEALS_AT_ONCE
    total = Moments.empty(len(match.entrants) * len(names))
    session.watcher.expect(2 * summary.games)
    for part in session.each_off_thread(
        partial(_moments, match), (deals[n : n + step] for n in deals[::step])
    ):
        total += part
        session.watcher.advance(part.deals * match.rotations)
    # A file's counter may also fall.
    means = (
        mean(total, column, lowest=min(0, total.least[column]) and -np.inf) for column in range(total.columns)
    )
    return {label: {name: next(means) for name in names} for label in match.entrants}
