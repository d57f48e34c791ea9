"""Each seat's chance of winning as a game goes on, and the points where it turns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from ...sim.engine.guide import Guide
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.kernels.chance import subkey
from ...sim.words import listed, seat_name
from ..phrases import points, size
from ..runs.playouts import Playouts
from ..runs.reach import player_for
from ..runs.session import Session
from ..statistics import intervals
from ..statistics.estimate import Estimate
from ..statistics.moments import Moments
from ..statistics.wins import win_shares
from .story import Story

_MOST_POINTS: Final = 60
_MOST_EFFORTS: Final = 5  # a game so long that its chart would cost more gets fewer points
_MOST_TURNS: Final = 3
_LEAST_SWING: Final = 0.05
_FEWEST_GAMES, _MOST_GAMES = 200, 5_000
_STREAM: Final = -2  # of the seed; its deals have those from 0


@dataclass(frozen=True)
class Point:
    step: int  # the heading, as an index into the story's steps
    title: str
    shares: list[Estimate]


@dataclass(frozen=True)
class Turn:
    """A seat's chance changed between one point and the next."""

    start: Point
    end: Point
    seat: int
    change: Estimate

    @property
    def sentence(self) -> str:
        verb = "rose" if self.change.estimate > 0 else "fell"
        return f"{self.start.title}. {seat_name(self.seat)}'s chance {verb} by {points(size(self.change))}."


@dataclass(frozen=True)
class Chances:
    points: list[Point]
    turns: list[Turn]
    games: int
    method: str


def measure_chances(
    story: Story, games: int | None, workers: int | str | None, seats: Sequence[Policy] = ()
) -> Chances:
    """`seats` play on, if given, in place of the game's own players."""
    match, players = story.match, story.match.players
    game, usual = match.game, player_for(_MOST_POINTS * _MOST_GAMES, match.game, match.settings, players)
    fast: Sequence[Policy | None] = seats or story.fast_policies()
    others = [(seat, each.label) for seat, each in enumerate(seats) if each.label != story.labels[seat]]
    absent = list(
        dict.fromkeys(label for label, policy in zip(story.labels, fast, strict=True) if not policy)
    )
    seats = [policy or usual for policy in fast]
    *headings, end = [index for index, step in enumerate(story.steps) if step.heading]
    effort, each = extra(game, Guide).effort, len(story.decisions) / 2 + 10
    affordable = int(_MOST_EFFORTS * effort / (_FEWEST_GAMES * each))
    headings = headings[:: -(-len(headings) // min(max(affordable, 2), _MOST_POINTS))]
    states = [moment.state() for index in headings if (moment := story.steps[index].after)]
    games = games or int(min(max(round(effort / (len(states) * each), -2), _FEWEST_GAMES), _MOST_GAMES))
    result = win_shares(np.isin(range(players), story.winners), players).tolist()
    moments = Moments.empty(2 * len(states) * players)
    with Session(workers=workers) as session, Playouts(session, game, match.settings, seats) as playouts:
        session.watcher.restart()
        session.watcher.expect(games * len(states))
        key = subkey(subkey(match.seed, _STREAM), story.number)
        for block in playouts.blocks([(state, None) for state in states], key, games):
            wins = win_shares(block["won"], players)
            changes = np.diff(wins, axis=1, append=np.broadcast_to(result, (len(wins), 1, players)))
            moments += Moments.of(np.hstack([wins, changes]).reshape(len(wins), -1))
    shares = [
        [intervals.share(moments, n * players + seat) for seat in range(players)] for n in range(len(states))
    ]
    shares.append(list(map(Estimate.exact, result)))
    found = [
        Point(step, story.steps[step].lines[0], row)
        for step, row in zip([*headings, end], shares, strict=True)
    ]
    kept = "every seat held" if extra(game, Guide).redraw else "the seat to act knew"
    method = f"Each point is {games:,} games played on from what {kept}, with all else shuffled anew."
    if absent:
        method += (
            f" {usual.label} stands in for {listed(absent)}, which would take too long or is not at hand."
        )
    if others:
        method += f" Here {listed([f'{label} plays on for seat {seat + 1}' for seat, label in others])}."
    return Chances(found, _turning_points(found, moments), games, method)


def _turning_points(found: list[Point], moments: Moments) -> list[Turn]:
    """The largest swings that are beyond doubt, allowing for all that were looked at."""
    players, family, turns = len(found[0].shares), moments.columns // 2, []
    for index, start in enumerate(found[:-1]):
        first = family + index * players
        seat = int(np.abs(moments.mean[first : first + players]).argmax())
        change = intervals.difference(moments, first + seat, reach=1, family=family)
        if size(change).low > 0 and abs(change.estimate) >= _LEAST_SWING:
            turns.append(Turn(start, found[index + 1], seat, change))
    largest = sorted(turns, key=lambda turn: -abs(turn.change.estimate))[:_MOST_TURNS]
    return sorted(largest, key=lambda turn: turn.start.step)
