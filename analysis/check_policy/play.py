"""Plays a policy at every player count, against the default policy, `random` and itself."""

from __future__ import annotations

import math
import re
import time
from typing import Any, Final

import numpy as np

from ...sim.engine.game import Game, find_game
from ...sim.engine.loop import Control
from ...sim.engine.policy import Policy, built_in_policy
from ...sim.engine.registry import game_name
from ...sim.engine.settings import Settings
from ...sim.errors import InputError, PolicyError
from ...sim.names import quoted
from ...sim.play.census import Census
from ...sim.play.match import Match
from ...sim.policies.bots import is_slow
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, fill_seats, read_players, read_settings
from ..inputs.command_lines import command_for, settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policy, told_apart, write_policy
from ..inputs.policy_files import load_policy
from ..runs.manifest import Design
from ..runs.matches import read_seed
from ..runs.session import Session
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..statistics.intervals import mean
from ..statistics.moments import Moments
from .result import Failure, Observed, PolicyCheck, Strength

USUAL_GAMES: Final = 2_000
_SLOW_GAMES: Final = 60  # for plain Python and for search
_TIMINGS: Final = 10
_BLOCK_DEALS: Final = 100
_REPEATED_GAMES: Final = 5
_PYTHON_FILE: Final = re.compile(r"(?P<path>[^=]*?\.py)(?::(?P<name>[^:=]+))?(?::|$)", re.IGNORECASE)


def check_policy(
    policy: PolicyLike,
    *,
    game: str | Game | None = None,
    players: int | str | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
) -> PolicyCheck:
    """Play a policy at every player count against `expert`, `random` and itself, `games` times each.

    A built-in policy or a tuned file needs its `game`. Faults are returned, not raised.
    """
    found, subject = _read_subject(game, policy)
    resolved = read_settings(found, preset, rules, settings)
    counts = _player_counts(resolved) if players is None else [read_players(resolved, players)]
    usual = min(counts, key=lambda count: abs(count - 4))
    each = (
        parse_games(games) if games is not None else _SLOW_GAMES if is_slow(found, subject) else USUAL_GAMES
    )
    own_table = Match(found, resolved, (subject,) * usual, read_seed(seed))
    checker = _Checker(own_table, each)
    with Session(workers=1) as session:
        try:
            session.watcher.expect(3 * len(counts) * each)
            session.off_thread(checker.run, counts, session)
        finally:
            checker.control.stop = True
    words = [found.name, write_policy(subject), *([] if players is None else ["--players", usual])]
    words += ["--games", each, *settings_words(resolved), "--seed", own_table.seed]
    return PolicyCheck(own_table, checker.observed, shell_line(["meeplecarlo", "check-policy", *words]))


def _read_subject(game: str | Game | None, policy: PolicyLike) -> tuple[Game, Policy]:
    found = find_game(_game_of(policy) if game is None else game)
    return found, read_policy(found, policy)


def _game_of(policy: PolicyLike) -> str:
    if isinstance(policy, Policy):
        return policy.game
    if game_name(str(policy)):
        raise InputError("name the policy to check, as in bots.py:NAME.")
    if not (file := _PYTHON_FILE.match(str(policy))):
        raise InputError(f"name the game of {quoted(str(policy))}, or give a policy as bots.py:NAME.")
    return load_policy(file["path"], file["name"]).game


def _player_counts(settings: Settings) -> list[int]:
    """Those that the settings allow."""
    counts, refusals = [], []
    for count in range(settings.min_players, settings.max_players + 1):
        try:
            settings.check_players(count)
            counts.append(count)
        except InputError as refusal:
            refusals.append(refusal)
    if not counts:
        raise refusals[0]
    return counts


class _Checker:
    def __init__(self, own_table: Match, games: int) -> None:
        self.own_table, self.games = own_table, games
        self.observed, self.control = Observed(), Control()

    def _match(self, policies: list[Policy], players: int) -> Match:
        own = self.own_table
        return Match(own.game, own.settings, fill_seats(told_apart(policies), players), own.seed)

    def run(self, counts: list[int], session: Session) -> None:
        game, subject = self.own_table.game, self.own_table.lineup[0]
        expert, random = (built_in_policy(game, name) for name in (game.default_policy, "random"))
        for players in counts:
            for opponent in (expert, random, subject):
                match = self._match([subject, opponent], players)
                try:
                    self._play(match, session)
                except PolicyError as error:
                    number = error.game_number
                    command = None if number is None else command_for("replay", match, "--number", number)
                    self.observed.faults.setdefault(
                        str(error).partition(": ")[0], Failure(str(error), command)
                    )
                    if number is None:  # it does not compile
                        return
        if not self.observed.faults:
            for policy in told_apart([subject, expert]):
                self.observed.speed[policy.label] = self._speed(self._match([policy], self.own_table.players))

    def _play(self, match: Match, session: Session) -> None:
        census, summary, seen = Census(match), Summary(Design.of(match)), self.observed
        games, block = (
            math.ceil(self.games / match.rotations) * match.rotations,
            _BLOCK_DEALS * match.rotations,
        )
        try:
            for first in range(0, games, block):
                tallies = match.play(first, min(block, games - first), self.control, census.room)
                if self.control.stop:
                    raise KeyboardInterrupt
                summary.add(tallies)
                session.watcher.advance(len(tallies))
                if first == 0:
                    self._check_repeatable(match, tallies[:_REPEATED_GAMES])
        finally:
            seen.decisions.update(census.counts())
            seen.games += summary.games
            seen.truncated += summary.truncated
        if len(match.entrants) > 1:
            opponent = match.lineup[-1].label
            seen.strength.append(
                Strength(match.players, opponent, games, summary.par, summary.policy_share(0))
            )

    def _check_repeatable(self, match: Match, played: Any) -> None:
        if not np.array_equal(match.play(0, len(played), self.control), played):
            message = (
                f"the policy {quoted(match.lineup[0].name)} played the same games differently a second time, "
                "so its runs cannot be replayed or resumed. "
                "Take all chance from rng, and keep all notes in memory."
            )
            self.observed.faults.setdefault("repeatable", Failure(message, None))

    def _speed(self, match: Match) -> Estimate:
        """Games a second on one thread, over games that were played before and so have no fault."""
        room, rates = match.new_room(), []
        games = max(self.games // _TIMINGS, 1)
        for timing in range(_TIMINGS):
            start = time.perf_counter()
            match.play(timing * games % self.games, games, self.control, room)
            rates.append(games / (time.perf_counter() - start))
        return mean(Moments.of(rates), lowest=0)
