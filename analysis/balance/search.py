"""Races the levers, if the goal is missed, and proves the finalists."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from typing import Final

import numpy as np

from ...sim.engine.levers import Lever
from ...sim.engine.settings import Settings
from ..compare.figures import SEAT_GAP
from ..runs.progress import Counter
from ..runs.session import Session
from .brief import BASELINE, Brief, Readings
from .findings import Found
from .goals import Outcome
from .levers import Dials
from .proof import Proof
from .race import MOST_FIXES, Race, first_to_try

_GAMES_TO_SEE_SCORES: Final = 200
_SAMPLED_LEVERS, _SAMPLED_POINTS = 12, 8


class Search:
    """The game's levers join those given. The session's watcher is a `Counter`, told what is left to play."""

    def __init__(
        self,
        session: Session,
        brief: Brief,
        proof: Proof,
        singles: Sequence[Lever] = (),
        ranges: Sequence[Dials] = (),
        most_fixes: int = MOST_FIXES,
    ) -> None:
        self._session, self._brief, self._proof, self._most = session, brief, proof, most_fixes
        self._singles = [*brief.levers.of_game(brief.is_about_seats, brief.names != [SEAT_GAP]), *singles]
        self._ranges = list(ranges)

    def _games_for(self, levers: int, ranges: Sequence[Dials]) -> int:
        return self._brief.games_for(Race.size(levers, ranges)) + self._proof.games(self._most)

    def games_left(self) -> int:
        """Before it has begun, at the most."""
        return self._games_for(len(first_to_try(self._singles)), self._ranges)

    def _reach_of_handicaps(self) -> float:
        """As far as the seats' mean scores lie apart, and as far again as one seat's scores stray."""
        brief = self._brief
        match = brief.match(BASELINE, brief.policies, brief.counts[0], "scores")
        games = min(brief.games, _GAMES_TO_SEE_SCORES)
        scores = self._session.off_thread(match.play, 0, games)["score"][:, : match.players]
        return float(np.ptp(scores.mean(axis=0)) + scores.std(axis=0).mean())

    def _sample_of_rules(self) -> list[Settings]:
        """Like those that the race will try."""
        levers, chance = self._brief.levers, Random(self._brief.seed)
        ranges = [*self._ranges]
        if self._brief.is_about_seats and self._brief.game.takes_handicap:
            ranges.append(levers.handicaps(self._reach_of_handicaps()))
        tried = self._singles[:_SAMPLED_LEVERS]
        for dials in islice(cycle(ranges), _SAMPLED_POINTS):
            tried += filter(None, [dials.lever_at([chance.random() for _ in dials.ends])])
        return [levers.applied(lever.settings) for lever in tried]

    def run(self, outcome: Outcome, start: Readings) -> Found:
        """From a reading of the rules as they are, and whether they miss the goal."""
        brief, proof, counter, ranges = self._brief, self._proof, self._session.watcher, list(self._ranges)
        assert isinstance(counter, Counter)
        raced = start
        if outcome == "missed" and proof.widens:
            brief, proof = self._brief, self._proof = proof.widened(self._sample_of_rules())
            counter.expect(brief.games_for(1) + self.games_left())
            (raced,) = brief.read(self._session, "widened", [BASELINE], 1)
        race, finalists = Race(self._session, brief, raced), []
        if outcome == "missed":
            race.enter(self._singles)
            if brief.is_about_seats and brief.levers.dials_handicaps and not race.has_winner():
                ranges.append(brief.levers.handicaps(self._reach_of_handicaps()))
            for number, dials in enumerate(ranges):
                counter.expect(self._games_for(0, ranges[number:]))
                race.optimise(dials)
            finalists = race.finish()[: self._most]
        # What decided against a search is not measured a second time.
        known = None if outcome == "missed" else start
        counter.expect(proof.games(len(finalists)) - brief.games_for(1) * bool(known))
        unchanged, *proved = proof.of(finalists, known)
        tried = {each: race.raced[each] for each in race.ranking}
        return Found(outcome, start, tried, unchanged, proved, counter.played, proof.practice)
