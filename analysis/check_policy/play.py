"""Plays a policy at every player count, against the default policy, `random` and itself."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import numpy as np

from ...sim.engine.game import Game, find_game
from ...sim.engine.loop import Control
from ...sim.engine.policy import Policy, built_in_policy
from ...sim.engine.registry import game_name
from ...sim.engine.settings import Settings
from ...sim.errors import InputError, PolicyError
from ...sim.names import quoted
from ...sim.play.census import Census
from ...sim.play.match import Match, Tallies
from ...sim.policies.bots import is_slow
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, fill_seats, read_players, read_settings
from ..inputs.command_lines import command_for, settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policy, told_apart, write_policy
from ..inputs.policy_files import load_policy
from ..runs.manifest import Design
from ..runs.matches import read_seed
from ..runs.reach import within_reach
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
_LEAST_BLOCKS: Final = 16  # so that even a slow policy's few games are shared among the workers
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
    workers: int | str | None = None,
) -> PolicyCheck:
    """Play a policy at every player count against `expert`, `random` and itself, `games` times each.

    A built-in policy or a tuned file needs its `game`. Faults are returned, not raised. The speed is that of
    one core, whatever the `workers`.
    """
    found, subject = _read_subject(game, policy)
    resolved = read_settings(found, preset, rules, settings)
    counts = _player_counts(resolved) if players is None else [read_players(resolved, players)]
    usual = min(counts, key=lambda count: abs(count - 4))
    each = (
        parse_games(games) if games is not None else _SLOW_GAMES if is_slow(found, subject) else USUAL_GAMES
    )
    if games is None:
        each = within_reach(
            each, found, resolved, counts[-1], [found.policies[found.default_policy]], len(counts)
        )
    own_table = Match(found, resolved, (subject,) * usual, read_seed(seed))
    with Session(workers=workers) as session:
        session.watcher.expect(3 * len(counts) * each)
        checker = _Checker(own_table, each, session)
        checker.run(counts)
    words = [found.written, write_policy(subject), *([] if players is None else ["--players", usual])]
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


@contextmanager
def _stopping() -> Iterator[Control]:
    """Ends the games that other threads still play after a fault or Ctrl-C."""
    control = Control()
    try:
        yield control
    finally:
        control.stop = True


class _Checker:
    def __init__(self, own_table: Match, games: int, session: Session) -> None:
        self.own_table, self.games, self.session = own_table, games, session
        self.observed = Observed()

    def _match(self, policies: list[Policy], players: int) -> Match:
        own = self.own_table
        return Match(own.game, own.settings, fill_seats(told_apart(policies), players), own.seed)

    def run(self, counts: list[int]) -> None:
        game, subject = self.own_table.game, self.own_table.lineup[0]
        expert, random = (built_in_policy(game, name) for name in (game.default_policy, "random"))
        for players in counts:
            for opponent in (expert, random, subject):
                match = self._match([subject, opponent], players)
                try:
                    with _stopping() as control:
                        self._play(match, control)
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
                match = self._match([policy], self.own_table.players)
                with _stopping() as control:
                    self.observed.speed[policy.label] = self.session.off_thread(self._speed, match, control)

    def _play(self, match: Match, control: Control) -> None:
        summary, seen = Summary(Design.of(match)), self.observed
        deals = math.ceil(self.games / match.rotations)
        games = deals * match.rotations
        block = min(_BLOCK_DEALS, math.ceil(deals / _LEAST_BLOCKS)) * match.rotations

        def play_block(first: int) -> tuple[Tallies, dict[str, int]]:
            census = Census(match)
            return match.play(first, min(block, games - first), control, census.room), census.counts()

        earliest: list[Tallies] = []
        try:
            for tallies, decisions in self.session.each_off_thread(play_block, range(0, games, block)):
                if summary.games < _REPEATED_GAMES:
                    earliest.append(tallies)
                summary.add(tallies)
                seen.decisions.update(decisions)
                self.session.watcher.advance(len(tallies))
        finally:
            seen.games += summary.games
            seen.truncated += summary.truncated
        self._check_repeatable(match, np.concatenate(earliest)[:_REPEATED_GAMES], control)
        if len(match.entrants) > 1:
            opponent = match.lineup[-1].label
            seen.strength.append(
                Strength(match.players, opponent, games, summary.par, summary.policy_share(0))
            )

    def _check_repeatable(self, match: Match, played: Tallies, control: Control) -> None:
        if not np.array_equal(self.session.off_thread(match.play, 0, len(played), control), played):
            message = (
                f"the policy {quoted(match.lineup[0].name)} played the same games differently a second time, "
                "so its runs cannot be replayed or resumed. "
                "Take all chance from rng, and keep all notes in memory."
            )
            self.observed.faults.setdefault("repeatable", Failure(message, None))

    def _speed(self, match: Match, control: Control) -> Estimate:
        """Games a second on one thread while the others rest, over games already found to have no fault."""
        room, rates = match.new_room(), []
        games = max(self.games // _TIMINGS, 1)
        for timing in range(_TIMINGS):
            start = time.perf_counter()
            match.play(timing * games % self.games, games, control, room)
            rates.append(games / (time.perf_counter() - start))
        return mean(Moments.of(rates), lowest=0)
