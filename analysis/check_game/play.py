"""Plays a game's file at every player count and at extreme settings, and stops at its first fault."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.engine.registry import extra, game_in
from ...sim.engine.settings import Settings
from ...sim.errors import GameError, PlayError
from ...sim.onefile.contract import Referee
from ...sim.onefile.declaration import USUAL_MOST_MOVES
from ...sim.onefile.fields import Setting
from ...sim.onefile.game import Refereeing
from ...sim.play.match import Match, Rerun
from ...sim.policies.playbook import book_of
from ...sim.policies.tips import Tips
from ..inputs import PathLike, parse_games
from ..inputs.arguments import fill_seats, read_players
from ..inputs.command_lines import command_for, shell_line
from ..replay.play import replay
from ..runs.manifest import Design
from ..runs.matches import read_seed
from ..runs.session import Session
from ..simulate.summary import Summary
from . import trials
from .result import Checked, Failure, GameCheck, Table

USUAL_GAMES: Final = 2_000
_BLOCK: Final = 50  # games; a table of very long ones is left after a few blocks
_DECISIONS_A_GAME: Final = 2_000
_WATCHED_MOVES: Final = 3  # for each of the games, among the tables with the usual settings; and the others
_MOST_TOLD: Final = 40  # choices of a failing game


def check_game(
    game: PathLike,
    *,
    players: int | str | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
) -> GameCheck:
    """Check a game's file with `games` games at each table. A fault in play is returned, not raised."""
    found, drawn = game_in(game), read_seed(seed)
    usual, each = found.settings_type(), USUAL_GAMES if games is None else parse_games(games)
    every = range(usual.min_players, usual.max_players + 1)
    counts = list(every) if players is None else [read_players(usual, players)]
    random = found.policies["random"]
    tables = [
        Match(found, settings, (random,) * count, drawn) for settings in _settings(found) for count in counts
    ]
    words = [
        found.written,
        *["--players", counts[0]] * (players is not None),
        "--games",
        each,
        "--seed",
        drawn,
    ]
    command = shell_line(["meeplecarlo", "check-game", *words])
    with Session(workers=workers) as session:
        session.watcher.expect(len(tables) * each)
        checker = _Checker(session, each, command)
        try:
            for index, table in enumerate(tables):
                alike = len(counts) if index < len(counts) else len(tables) - len(counts)
                session.off_thread(checker.check_rules, table, _WATCHED_MOVES * each // alike)
            for table in tables:
                session.off_thread(checker.check_bots, table, table in tables[: len(counts)])
        except _Found as fault:
            checker.checked.fault = fault.args[0]
    return GameCheck(checker.checked, tables[0], command)


def _settings(game: Game) -> list[Settings]:
    """The usual ones; each setting at each end of its range; and all at their lowest, and their highest."""
    ends = {
        name: (False, True) if isinstance(part.default, bool) else (part.low, part.high)
        for name, part in extra(game, Refereeing).declared.of_kind(Setting)
    }
    changes: list[dict[str, Any]] = [{}, *({name: end} for name, pair in ends.items() for end in pair)]
    changes += [{name: pair[side] for name, pair in ends.items()} for side in range(2)]
    return list(dict.fromkeys(game.settings_type(**each) for each in changes))


class _Found(Exception):
    """Its argument is a `Failure`."""


class _Checker:
    def __init__(self, session: Session, games: int, command: str) -> None:
        self._session, self._games, self._command, self.checked = session, games, command, Checked()

    def _blocks(self, match: Match, games: int) -> Iterator[Any]:
        room, decisions = match.new_room(), 0
        for first in range(0, games, _BLOCK * match.rotations):
            count = min(_BLOCK, -(-(games - first) // match.rotations)) * match.rotations
            yield (tallies := match.play(first, count, room=room))
            self.checked.games += len(tallies)
            if (decisions := decisions + int(tallies["decisions"].sum())) > games * _DECISIONS_A_GAME:
                return

    def check_rules(self, match: Match, moves: int) -> None:
        """Many games at the engine's speed meet rare slips. So many `moves` have every check."""
        referee = extra(match.game, Refereeing).referee(match.game, match.settings, match.players)
        table = Table(match)
        self.checked.tables.append(table)
        number = 0
        while table.watched < moves:
            trial = trials.at_random(
                referee, match.seed, number, min(moves, match.game.most_moves, USUAL_MOST_MOVES - 1)
            )
            self._fail_if(trial, referee, match)
            table.watched, number = table.watched + max(trial.moves, 1), number + 1
        table.given_up, table.idle = referee.given_up, sorted({*range(match.players)} - referee.choosers)
        self.checked.kinds |= referee.kinds
        self.checked.vanishing = self.checked.vanishing or referee.vanishing
        try:
            for tallies in self._blocks(match, self._games):
                table.games += len(tallies)
                table.truncated += int(tallies["truncated"].sum())
        except GameError as error:
            self._fail_if(_again(match, error), referee, match)
        self._session.watcher.advance(self._games)

    def _fail_if(self, trial: trials.Trial, referee: Referee, match: Match) -> None:
        if trial.error is None:
            return
        if not trial.error.is_endless:
            short = trials.shrunk(referee, match.seed, trial)
            trial = short if short.error else trial
        choices = ",".join(map(str, trial.choices))
        told = _told(match, trial) if len(trial.choices) <= _MOST_TOLD else None
        more = ["--choices", choices] * bool(choices)
        command = command_for("replay", match, "--number", trial.number + 1, *more)
        assert trial.error
        raise _Found(Failure(str(trial.error), self._command if trial.error.was_imagined else command, told))

    def check_bots(self, table: Match, is_usual: bool) -> None:
        """Each of the file's bots meets the default one, and so does a playbook of each tip alone."""
        game = table.game
        usual, tips = game.policies[game.default_policy], extra(game, Tips).library.values()
        bots = [each for each in game.policies.values() if each.strategy.is_users]
        for policy in bots + [book_of(game, [tip]) for tip in tips]:
            rival = usual if usual in bots else game.policies["random"]
            match = replace(table, lineup=fill_seats([policy, rival], table.players))
            summary = Summary(Design.of(match))
            try:
                for tallies in self._blocks(match, self._games if is_usual and policy in bots else _BLOCK):
                    summary.add(tallies)
            except PlayError as error:
                is_named = error.game_number and policy in bots
                command = command_for("replay", match, "--number", error.game_number) if is_named else None
                raise _Found(Failure(str(error), command, None)) from None
            if (
                is_usual
                and policy in bots
                and policy is not usual
                and summary.policy_share(0).low > summary.par
            ):
                self.checked.stronger.setdefault(policy.name, (table.players, summary.policy_share(0)))


def _again(match: Match, error: GameError) -> trials.Trial:
    """The choices of the game of a batch that failed."""
    assert error.game_number
    rerun, choices, moves = Rerun(match, error.game_number - 1), [], 0

    def choose(options: Any) -> int:
        choice = rerun.choose(options)
        choices.extend([choice] * (len(options) > 1))
        return choice

    try:
        rerun.begin()
        for _ in () if error.is_endless else rerun.steps(choose):
            moves += 1
    except GameError:
        pass
    return trials.Trial(error.game_number - 1, choices, moves, error)


def _told(match: Match, trial: trials.Trial) -> list[str]:
    """Each choice in words."""
    if not trial.choices:
        return []
    table = {
        "policies": "random",
        "players": match.players,
        "settings": match.settings.model_dump(),
        "seed": match.seed,
    }
    try:
        game = replay(match.game, number=trial.number + 1, choices=trial.choices, **table)  # type: ignore[arg-type]
    except GameError as error:
        game = error.partial
    decisions = game.decisions if game else []
    return [f"Seat {each.seat}: {each.chosen}" for each in decisions if each.choice is not None]
