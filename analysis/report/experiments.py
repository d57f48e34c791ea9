"""Runs a report's experiments."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.engine.settings import merged
from ...sim.errors import InputError
from ...sim.play.match import Match
from ...sim.words import counted
from ..inputs.arguments import fill_seats, named_policies
from ..inputs.lineup import told_apart
from ..result import basis_of
from ..runs.details import deals_to_record
from ..runs.matches import careless, other_seed
from ..runs.session import Session
from ..runs.steps import remembered
from ..simulate.play import Amount, play_run
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..tournament.play import Entry, play_tournament
from ..worth.catalogue import interventions_for
from ..worth.interventions import Intervention
from ..worth.study import Study
from .efforts import Effort
from .evidence import Check, Evidence, GameClaims, GameReport, measured
from .fairness import GAP_AXIS
from .lab import Contrast, Lab, games_of, lone
from .skill import Ladder

AS_REPORTED = "as reported, on new deals"
CARELESS, RANDOM = "careless players", "random players"


def _hardly_scores(weaker: Summary, usual: Summary) -> bool:
    """Such players mostly tie, so that their seats look fair whatever the rules."""
    low, high = (sum(seat.score.estimate for seat in each.seats()) for each in (weaker, usual))
    return 0 <= low < high / 20


class Experiments:
    """The plan is made at once, so that bad input is refused before anything is played or stored."""

    def __init__(self, match: Match, pool: Sequence[Policy], effort: Effort) -> None:
        self._match, self._effort, game = match, effort, match.game
        self._left_out: list[str] = []
        self._unfit: dict[int, str] = {}
        self._counts = self._other_counts()
        self._skills = {
            CARELESS: replace(match, lineup=tuple(map(careless, match.lineup))),
            RANDOM: replace(match, lineup=(game.policies["random"],) * match.players),
        }
        self._settings = self._other_settings()
        entrants = {each.label: each for each in told_apart([*match.entrants.values(), *pool])}
        self._pool = list(entrants.values())
        self._entry = (
            Entry(game, match.settings, match.players, self._pool, match.seed) if self._pool[1:] else None
        )
        self._study = self._planned_study()
        search = game.policies.get("search")
        if search and effort.search_playouts:
            search = search.with_params(playouts=effort.search_playouts, label=search.label)
        self._ladder = Ladder(match, self._games("ladder", 4), effort.search_games, search)
        if search and not effort.search_games:
            self._left_out.append("the step of skill up to search, the bot that looks ahead")
        self._contrasts = extra(game.name, GameClaims).contrasts(match)

        self._seat_games = self._games("seats")
        self._count_games = min(self._games("counts", len(self._counts)), self._seat_games)
        self._skill_games = self._games("skills", len(self._skills))
        self._detail_games = min(self._games("details"), deals_to_record(match) * match.rotations)
        self._lineup_games = (
            self._games("tournament", self._entry.full_lineups + len(entrants)) if self._entry else 0
        )
        self._claim_games = self._games("claims", max(len(self._contrasts), 2))
        self._check_games = self._games("checks", 4 * (len(self._settings) + 2))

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

    def _other_settings(self) -> dict[str, Match]:
        match, found = self._match, {}
        variations = extra(match.game.name, GameReport).variations(match.settings)
        if variations and not self._effort.other_settings:
            self._left_out.append("the check under other values of the assumed settings")
            return {}
        for words, changes in variations.items():
            try:
                settings = match.game.settings_type(**merged(match.settings, changes))
                settings.check_players(match.players)
            except (InputError, ValidationError):
                continue  # it does not fit the user's own settings
            if settings != match.settings:
                found[words] = replace(match, settings=settings)
        return found

    def _planned_study(self) -> Study | None:
        sizes, kept = Counter(each.group for each in interventions_for(self._match) if each.group), []
        for group, size in sizes.items():
            if group.on_board and size > self._effort.most_places:
                self._left_out.append(f"the worth of {group.title} ({counted(size, 'place')})")
            else:
                kept.append(group.name)
        if not kept:
            return None
        return Study(self._match, kept, effort=self._games("worth") / Study(self._match, kept).planned_games)

    def _planned_games(self) -> int:
        """The last of them, the checks, depend a little on what is found, and are counted roughly."""
        match = self._match
        return (
            games_of(match, self._seat_games)
            + games_of(match, self._detail_games)
            + sum(games_of(each, self._count_games) for each in self._counts.values())
            + sum(games_of(each, self._skill_games) for each in self._skills.values())
            + (self._entry.games_in_all(self._lineup_games) if self._entry else 0)
            + (self._study.planned_games if self._study else 0)
            + self._ladder.planned_games
            + sum(each.games(self._claim_games) for each in self._contrasts.values())
            + self._check_games * (4 * len(self._settings) + 4)
        )

    def _measure(self, lab: Lab) -> dict[str, Any]:
        match, games = self._match, games_of(self._match, self._detail_games)
        name = f"{lab.name_for('details', [match])}-{games}"
        found: dict[str, Any] = remembered(
            lab.session,
            name,
            lambda: measured(play_run(lab.session, match, Amount(games, None), name)),
            games,
        )
        lab.games += games
        lab.truncated += found["truncated"]
        return found

    def play(self, session: Session, command: str) -> Evidence:
        session.watcher.expect(self._planned_games())
        lab, match = Lab(session), self._match
        summary = lab.summary(match, self._seat_games)
        found = Evidence(summary, command, 0, 0, self._effort.name, self._left_out, unfit_counts=self._unfit)
        counts = {players: lab.summary(each, self._count_games) for players, each in self._counts.items()}
        found.counts = dict(sorted((counts | {match.players: summary}).items()))
        for name, each in self._skills.items():
            weaker = lab.summary(each, self._skill_games)
            found.skills[name + " (who hardly score)" * _hardly_scores(weaker, summary)] = weaker
        found.take_measures(self._measure(lab))
        found.docs = {policy.label: policy.strategy.doc for policy in self._pool}
        found.tournament = play_tournament(session, self._entry, self._lineup_games) if self._entry else None
        found.worth = lab.worth(self._study) if self._study else None
        found.ladder = self._ladder.climb(lab.summary)
        found.contrasts = {
            name: lab.contrast(each, self._claim_games) for name, each in self._contrasts.items()
        }
        found.checks = [] if summary.stalled else [self._check_seats(lab, found)]
        if standings := found.tournament and basis_of(found.tournament):
            found.checks.append(self._check_strategy(lab, standings.ranking))
            lab.games, lab.truncated = lab.games + standings.games, lab.truncated + standings.truncated
        if habit := found.telling_habit():
            found.checks.append(self._check_habit(lab, habit.intervention))
        found.games, found.truncated = lab.games, lab.truncated
        return found

    def _check_seats(self, lab: Lab, found: Evidence) -> Check:
        others = {name: lab.summary(each, 2 * self._check_games) for name, each in self._settings.items()}
        tables = {name: each for name, each in (found.skills | others).items() if not each.stalled}
        gaps = {name: summary.seat_gap(len(tables)) for name, summary in tables.items()}
        answers = {1: "the seats are unfair", 0: "the seats are fair"}
        gap = found.summary.seat_gap()
        return Check("seats", "whether the seats are fair", answers, GAP_AXIS, "seats", gap, gaps)

    def _again(
        self, lab: Lab, contrast: Callable[[Match, bool], Contrast]
    ) -> tuple[Estimate, dict[str, Estimate]]:
        """What is checked was picked as the best of many, so it gets deals that had no part in that."""
        seed = other_seed(self._match.seed, "checks")
        tables = {AS_REPORTED: self._match, CARELESS: self._skills[CARELESS], **self._settings}
        figures = {
            name: lab.contrast(
                contrast(replace(each, seed=seed), name == CARELESS), self._check_games, len(tables)
            )
            for name, each in tables.items()
        }
        return figures[AS_REPORTED], figures

    def _check_strategy(self, lab: Lab, ranking: list[int]) -> Check:
        pair = [self._pool[each] for each in ranking[:2]]
        one, other = (policy.label for policy in pair)

        def duel(match: Match, weaker: bool) -> Contrast:
            return Contrast([lone(match, *(map(careless, pair) if weaker else pair))])

        verbs = {1: "beats", 0: "is level with", -1: "loses to"}
        answers = {side: f"one {one} {verb} a table of {other}" for side, verb in verbs.items()}
        question, axis = f"whether {one} beats {other}", "Win share above par (points)"
        return Check("strategy", question, answers, axis, "ranking", *self._again(lab, duel))

    def _check_habit(self, lab: Lab, habit: Intervention) -> Check:
        verbs = {1: "pays", 0: "hardly matters", -1: "is costly"}
        answers = {side: f"{habit.words} {verb}" for side, verb in verbs.items()}
        figures = self._again(lab, lambda match, _: Contrast.of(match, [habit], [habit.against]))
        axis = "Change in win share (points)"
        return Check("habit", f"whether {habit.words} pays", answers, axis, "worth_habits", *figures)
