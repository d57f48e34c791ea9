"""Does this policy work, how fast is it, and how strong?"""

from __future__ import annotations

import math
import re
import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from ...sim.engine.game import Game
from ...sim.engine.loop import Control
from ...sim.engine.policy import Policy, built_in_policy
from ...sim.engine.registry import ALIASES, GAME_NAMES, find_game
from ...sim.engine.settings import Settings
from ...sim.errors import InputError, PolicyError
from ...sim.names import match as match_name
from ...sim.names import quoted
from ...sim.play.census import Census
from ...sim.play.match import Match
from ...sim.policies.bots import chain, is_slow
from ...sim.words import counted, listed
from ..inputs import PathLike, changed_settings, parse_games
from ..inputs.lineup import PolicyLike, read_policy, told_apart, write_policy
from ..inputs.policy_files import load_policy
from ..phrases import percent, plain_percent
from ..result import table
from ..runs.manifest import Design
from ..runs.matches import (
    Changes,
    command_for,
    fill_seats,
    read_players,
    read_seed,
    read_settings,
    settings_words,
    shell_line,
)
from ..runs.session import Session
from ..simulate.summary import Summary
from ..statistics.estimate import Estimate
from ..statistics.intervals import mean
from ..statistics.moments import Moments

if TYPE_CHECKING:
    import polars as pl

USUAL_GAMES: Final = 2_000
_SLOW_GAMES: Final = 60  # for plain Python and for search
_TIMINGS: Final = 10
_BLOCK_DEALS: Final = 100
_REPEATED_GAMES: Final = 5
_PYTHON_FILE: Final = re.compile(r"(?P<path>[^=]*?\.py)(?::(?P<name>[^:=]+))?(?::|$)", re.IGNORECASE)


@dataclass(frozen=True)
class _Fault:
    message: str
    command: str | None  # replays the game


@dataclass(frozen=True)
class _Strength:
    players: int
    opponent: str
    games: int
    par: float
    win_share: Estimate


@dataclass
class _Observed:
    games: int = 0
    truncated: int = 0
    faults: dict[str, _Fault] = field(default_factory=dict)  # the first at each place in the code
    decisions: Counter[str] = field(default_factory=Counter)
    strength: list[_Strength] = field(default_factory=list)
    speed: dict[str, Estimate] = field(default_factory=dict)


class PolicyCheck:
    """What `check_policy` found."""

    def __init__(self, match: Match, observed: _Observed, command: str) -> None:
        self._match, self._observed, self.seed = match, observed, match.seed
        self.command = command
        """The command line that repeats the check."""

    @property
    def faults(self) -> list[str]:
        """A message for each place at which the policy failed. Empty if it passed."""
        return [fault.message for fault in self._observed.faults.values()]

    @property
    def decisions(self) -> pl.DataFrame:
        """How many decisions of each kind came up, and whose code made them."""
        return table(self._decisions())

    @property
    def strength(self) -> pl.DataFrame:
        """The win share of one seat against a table of each opponent, by player count."""
        return table(vars(row) for row in self._observed.strength)

    def _decisions(self) -> list[dict[str, Any]]:
        game = self._match.game
        return [
            {"decision": kind, "played_by": links[-1].name, "count": self._observed.decisions[kind]}
            for kind, links in zip(game.decisions, chain(game, self._match.lineup[0]), strict=True)
        ]

    @property
    def findings(self) -> list[str]:
        """The verdicts, in words."""
        seen, players = self._observed, self._match.players
        if seen.faults:
            return [f"It has {counted(len(seen.faults), 'fault')}."]
        found = [f"No fault in {counted(seen.games, 'game')}."]
        if unmet := [quoted(row["decision"]) for row in self._decisions() if not row["count"]]:
            found.append(f"No decision of the kind {listed(unmet)} came up, so that is unchecked.")
        if seen.truncated:
            found.append(f"It may stall: {counted(seen.truncated, 'game')} hit the limit on length.")
        return found + [_strength_in_words(row) for row in seen.strength if row.players == players]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        match, seen = self._match, self._observed
        return {
            "game": match.game.name,
            "policy": match.lineup[0].label,
            "seed": match.seed,
            "games": seen.games,
            "truncated": seen.truncated,
            "settings_changed": changed_settings(match.settings),
            "faults": [asdict(fault) for fault in seen.faults.values()],
            "decisions": self._decisions(),
            "strength": [asdict(row) for row in seen.strength],
            "speed": [
                {"policy": label, "players": match.players, "games_per_second": speed.as_dict()}
                for label, speed in seen.speed.items()
            ],
            "findings": self.findings,
            "command": self.command,
        }

    def __repr__(self) -> str:
        return "\n".join([f"<PolicyCheck: {self._match.lineup[0].label}>", *self.findings, *self.faults])


def _strength_in_words(row: _Strength) -> str:
    share = row.win_share
    side = "above" if share.low > row.par else "below" if share.high < row.par else "not told apart from"
    return (
        f"With {row.players} players it wins {percent(share)} against {row.opponent}: "
        f"{side} par, which is {plain_percent(row.par)}."
    )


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
    if match_name(str(policy), GAME_NAMES, ALIASES):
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
        self.observed, self.control = _Observed(), Control()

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
                        str(error).partition(": ")[0], _Fault(str(error), command)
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
                _Strength(match.players, opponent, games, summary.par, summary.policy_share(0))
            )

    def _check_repeatable(self, match: Match, played: Any) -> None:
        if not np.array_equal(match.play(0, len(played), self.control), played):
            message = (
                f"the policy {quoted(match.lineup[0].name)} played the same games differently a second time, "
                "so its runs cannot be replayed or resumed. "
                "Take all chance from rng, and keep all notes in memory."
            )
            self.observed.faults.setdefault("repeatable", _Fault(message, None))

    def _speed(self, match: Match) -> Estimate:
        """Games a second on one thread, over games that were played before and so have no fault."""
        room, rates = match.new_room(), []
        games = max(self.games // _TIMINGS, 1)
        for timing in range(_TIMINGS):
            start = time.perf_counter()
            match.play(timing * games % self.games, games, self.control, room)
            rates.append(games / (time.perf_counter() - start))
        return mean(Moments.of(rates), lowest=0)
