"""Runs a report's experiments."""

from __future__ import annotations

import collections
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.engine.settings import merged
from ...sim.errors import InputError
from ...sim.learning.learned import MASTER, Learned
from ...sim.play.match import Match
from ...sim.policies.playbook import PLAYBOOK
from ...sim.policies.tips import Tips
from ...sim.words import counted
from ..inputs.arguments import fill_seats, named_policies
from ..inputs.lineup import told_apart
from ..result import basis_of
from ..runs.details import deals_to_record
from ..runs.manifest import Design
from ..runs.matches import careless
from ..runs.progress import Counter
from ..runs.steps import remembered
from ..simulate.play import Amount, play_run
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..tournament.play import Entry, play_tournament
from ..train.lessons import workers_words
from ..worth.catalogue import interventions_for
from ..worth.study import Study
from .alike import plays_as
from .blinding import without_own_gap
from .cast import LEARNER, Cast
from .challenges import Challenges
from .efforts import Effort
from .evidence import CARELESS, Evidence, GameClaims, GameReport, Learning, Recorded, Strong, measured
from .follow_ups import FollowUps
from .lab import Lab, games_of, table_of
from .skill import Ladder


class Experiments:
    """The plan is made at once, so that bad input is refused before anything is played or stored."""

    def __init__(self, cast: Cast, pool: Sequence[Policy], effort: Effort) -> None:
        match, game = cast.match, cast.match.game
        self._cast, self._match, self._effort = cast, match, effort
        self._own = extra(game, GameReport)
        self._left_out: list[str] = []
        self._unfit: dict[int, str] = {}
        self._own_gaps: dict[str, Estimate] = {}
        self._counts = self._other_counts()
        self._careless = replace(match, lineup=tuple(map(careless, match.lineup)))
        self._assumption = self._own.about_seats(match.settings)
        self._settings = self._other_settings()
        entrants = {each.label: each for each in told_apart([*match.entrants.values(), *pool])}
        self._pool = list(entrants.values())
        self._entry = (
            Entry(game, match.settings, match.players, self._pool, match.seed) if self._pool[1:] else None
        )
        self._study = self._planned_study()
        search = None if cast.stands_in else cast.search  # which may well be weaker than the network
        self._ladder = Ladder(match, cast.usual, self._games("ladder", 2), effort.search_games, search)
        if search and not effort.search_games:
            self._left_out.append("the step of skill up to search, the bot that looks ahead")
        self._contrasts = extra(game, GameClaims).contrasts(match)
        self._master = game.policies.get(MASTER)
        network = self._master and self._master.strategy
        is_new = isinstance(network, Learned) and network.misfits(match.settings, match.players)
        self._practice = self._games("practice") if is_new else 0
        self._strong_name = MASTER if self._master else LEARNER
        if not effort.trains_response:
            self._left_out.append(f"a network that practises against {self._strong_name}")

        self._seat_games = self._games("seats")
        self._count_games = min(self._games("counts", len(self._counts)), self._seat_games)
        self._lineup_games = (
            self._games("tournament", self._entry.full_lineups + len(entrants)) if self._entry else 0
        )
        self._claim_games = self._games("claims", max(len(self._contrasts), 2))

    def _games(self, part: str, among: int = 1) -> int:
        return self._effort.games(self._match.game, part, among)

    def _other_counts(self) -> dict[int, Match]:
        match, found = self._match, {}
        for players in range(match.settings.min_players, match.settings.max_players + 1):
            try:
                match.settings.check_players(players)
                found[players] = replace(match, lineup=fill_seats(named_policies(match), players))
            except InputError as error:
                self._unfit[players] = str(error)
        del found[match.players]
        return found

    def _changed(self, changes: dict[str, Any]) -> Match | None:
        """Unless the changes make none, or do not fit the user's own settings."""
        match = self._match
        try:
            settings = match.game.settings_type(**merged(match.settings, changes))
            settings.check_players(match.players)
        except (InputError, ValidationError):
            return None
        return replace(match, settings=settings) if settings != match.settings else None

    def _other_settings(self) -> dict[str, Match]:
        variations = self._own.variations(self._match.settings)
        if variations and not self._effort.other_settings:
            self._left_out.append("the check under other values of the assumed settings")
            return {}
        return {words: match for words, changes in variations.items() if (match := self._changed(changes))}

    def _planned_study(self) -> Study | None:
        sizes = collections.Counter(each.group for each in interventions_for(self._match) if each.group)
        kept = []
        for group, size in sizes.items():
            if group.on_board and size > self._effort.most_places:
                self._left_out.append(f"the worth of {group.title} ({counted(size, 'place')})")
            else:
                kept.append(group.name)
        if not kept:
            return None
        return Study(self._match, kept, effort=self._games("worth") / Study(self._match, kept).planned_games)

    def planned_games(self) -> int:
        """Roughly, since some depend on what is found. The search for a fix adds its own."""
        cast, game = self._cast, self._match.game
        parts = ["careless", "details", "advice", "tips", "challenges", *["checks"] * bool(self._settings)]
        parts += ["strong seats", "strong advice", "strong details"] * (not cast.leads) + ["strong tips"]
        parts += ["strong details"] * bool(self._own.by_lot)
        parts += ["best response"] * self._effort.trains_response
        parts += ["playbook"] * bool(PLAYBOOK not in game.policies and extra(game, Tips).library)
        other_rules = len(self._counts) + len(self._settings) + bool(self._assumption)
        return (
            sum(map(self._games, parts))
            + self._practice
            + cast.training
            + cast.practice * other_rules * cast.leads
            + self._seat_games * (1 + bool(self._assumption))
            + self._count_games * len(self._counts)
            + (self._entry.games_in_all(self._lineup_games) if self._entry else 0)
            + (self._study.planned_games if self._study else 0)
            + self._ladder.planned_games
            + sum(each.games(self._claim_games) for each in self._contrasts.values())
        )

    def _record(self, lab: Lab, match: Match, part: str) -> Recorded:
        games = games_of(match, min(self._games(part), deals_to_record(match) * match.rotations))
        name = f"{lab.name_for('details', [match])}-{games}"
        found: dict[str, Any] = remembered(
            lab.session,
            name,
            lambda: measured(play_run(lab.session, match, Amount(games, None), name)),
            games,
        )
        lab.games += games
        lab.truncated += found["truncated"]
        return Recorded.of(Design.of(match), found)

    def _seats(
        self, lab: Lab, name: str, match: Match, games: int, is_learner: bool, first: Recorded | None = None
    ) -> Summary:
        """The table's `first` games, which are fewer, are not played again."""
        told = lab.summary(match, games, first.sums if first else None)
        if (summary := without_own_gap(lab, match, told) if is_learner else told) is not told:
            self._own_gaps[name] = told.seat_gap()
        return summary

    def _play_seats(self, lab: Lab, found: Evidence) -> None:
        cast = self._cast
        counts = {
            players: self._seats(
                lab, f"{players} players", cast.fitted(lab, each), self._count_games, cast.leads
            )
            for players, each in self._counts.items()
        }
        found.counts = dict(sorted((counts | {self._match.players: found.summary}).items()))
        found.careless = self._seats(lab, CARELESS, self._careless, self._games("careless"), cast.leads)
        if (assumption := self._assumption) and (other := self._changed(assumption.changes)):
            summary = self._seats(
                lab, assumption.words, cast.fitted(lab, other), self._seat_games, cast.leads
            )
            found.assumption = assumption, summary

    def _try_learner(self, lab: Lab, cast: Cast, found: Evidence) -> None:
        if cast.learner:
            trials = [] if found.summary.stalled else Challenges(lab, cast, self._effort).of_learner()
            role, par = (cast.stands_in, cast.leads), found.summary.par
            found.learning = Learning(
                cast.learner.label, cast.training, *role, par, trials, workers_words(lab.session)
            )

    def _play_strong(self, lab: Lab, cast: Cast, found: Evidence) -> Policy | None:
        """Gives `master`, fit for these rules; or else the network, unless it is too weak to check anyone."""
        is_weak = found.learning and found.learning.beaten_by and not cast.leads
        match, master = self._match, None if is_weak else self._master or cast.learner
        if master and self._practice:
            master = lab.practised(master, match, self._practice)
        is_asked = master and all(plays_as(each, master) for each in match.lineup)
        if master and not is_asked and master.label in match.entrants:
            master = replace(master, given_label=f"the built-in {master.label}")
        good = table_of(match, master or match.lineup[0])
        if master and not is_asked:
            recorded, games = self._record(lab, good, "strong details"), self._games("strong seats")
            summary = self._seats(lab, master.label, good, games, bool(cast.learner), recorded)
            found.strong = Strong(summary, recorded, self._practice)
        if self._own.by_lot:
            found.by_lot = self._record(lab, self._own.by_lot(good), "strong details")
        return master

    def play(self, lab: Lab, command: str) -> Evidence:
        """The watcher of the lab's session is a `Counter`."""
        session, match, counter = lab.session, self._match, lab.session.watcher
        assert isinstance(counter, Counter)
        recorded = self._record(lab, match, "details")
        summary = self._seats(lab, match.lineup[0].label, match, self._seat_games, self._cast.leads, recorded)
        found = Evidence(summary, command, 0, 0, self._effort, self._left_out, unfit_counts=self._unfit)
        found.own_gaps, found.recorded = self._own_gaps, recorded
        cast = self._cast if summary.stalled else self._cast.trained(lab)
        self._try_learner(lab, cast, found)
        settings = {words: cast.fitted(lab, each) for words, each in self._settings.items()}
        follow_ups = FollowUps(lab, cast, self._effort, settings, found)
        counter.expect(self.planned_games() + follow_ups.games_to_fix() - counter.played)
        self._play_seats(lab, found)
        found.docs = {policy.label: policy.strategy.doc for policy in self._pool}
        if self._entry:
            found.tournament = play_tournament(session, self._entry, self._lineup_games)
            standings = basis_of(found.tournament)
            lab.games, lab.truncated = lab.games + standings.games, lab.truncated + standings.truncated
        found.worth = lab.worth(self._study) if self._study else None
        found.ladder = self._ladder.climb(lab.summary)
        found.contrasts = {
            name: lab.contrast(each, self._claim_games) for name, each in self._contrasts.items()
        }
        if summary.stalled:
            check = f"the check with {self._strong_name}, " * (not cast.leads)
            found.left_out.append(f"{check}the tips and the fix, as too many games did not end")
        else:
            follow_ups.play(self._play_strong(lab, cast, found), self._pool)
        counter.expect(0)
        found.games, found.truncated, found.other_games = lab.games, lab.truncated, counter.played - lab.games
        return found
