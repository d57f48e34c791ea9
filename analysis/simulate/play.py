"""Who wins with this line-up?"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from ...sim.engine.game import Game
from ...sim.errors import InputError
from ...sim.play.match import Match, Tallies
from ..inputs import PathLike, parse_games, parse_precision
from ..inputs.arguments import Changes
from ..inputs.command_lines import command_for
from ..inputs.lineup import PolicyLike
from ..inputs.numbers import MAX_GAMES
from ..result import basis_of
from ..runs.details import Details, deals_to_record
from ..runs.interrupts import Interrupted
from ..runs.manifest import Design
from ..runs.matches import read_match
from ..runs.reach import within_reach
from ..runs.schedule import joined
from ..runs.session import Session
from ..statistics.stopping import deals_for_precision, precise_enough
from .by_policy import check_split, split_counters
from .result import Games, Run
from .summary import Summary

if TYPE_CHECKING:
    import polars as pl

    from .measures import Measures

USUAL_GAMES: Final = 20_000
GAMES_KEPT: Final = 250_000  # in memory, by a run that is not stored


@dataclass(frozen=True)
class Amount:
    """How much to play: a number of games, or until the win shares are known to a precision."""

    games: int
    precision: float | None

    @classmethod
    def read(cls, games: float | str | None, precision: float | str | None, usual: int) -> Amount:
        if games is not None and precision is not None:
            raise InputError("give --games or --precision, not both.")
        if precision is not None:
            return cls(MAX_GAMES, parse_precision(precision))
        return cls(usual if games is None else parse_games(games), None)

    def deals(self, rotations: int) -> int:
        return math.ceil(self.games / rotations)


def simulate(
    game: str | Game,
    *,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    games: float | str | None = None,
    precision: float | str | None = None,
    seed: int | str | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
    by_policy: bool = False,
) -> Run:
    """Play a line-up many times. The arguments are the command's options, and `settings` is its `--set`.

    Ctrl-C raises a `KeyboardInterrupt` whose `partial` is the run so far, if there is any.
    """
    amount = Amount.read(games, precision, USUAL_GAMES)
    match = read_match(game, policies, players, seed, fixed_seats, preset, rules, settings, out)
    if by_policy:
        check_split(match)
    if games is None and precision is None:
        amount = Amount(
            within_reach(USUAL_GAMES, match.game, match.settings, match.players, match.lineup), None
        )
    with Session(workers=workers, cluster=cluster, out=out) as session:
        if amount.precision is None:
            session.watcher.expect(amount.deals(match.rotations) * match.rotations)
        run = play_run(session, match, amount, record=out is not None, is_answer=True)
        if not by_policy:
            return run
        try:
            split = split_counters(session, session.as_stored(match, "games"), basis_of(run).summary)
        except Interrupted as interrupted:
            interrupted.partial = run
            raise
        return Run(replace(basis_of(run), by_policy=split), f"{run.command} --by-policy", partial=False)


def play_run(
    session: Session,
    match: Match,
    amount: Amount,
    name: str = "games",
    record: bool = True,
    is_answer: bool = False,
) -> Run:
    """One match, in a session that the caller owns. Its details are recorded now, or else when first read.

    Only a run that is the user's answer, and no step towards one, is offered as an interruption's `partial`.
    """
    match = replace(match, recorded_deals=deals_to_record(match) if record else 0)
    summary, deals = Summary(Design.of(match)), amount.deals(match.rotations)
    stored = session.run_folder(name)
    folder = stored.path.resolve() if stored else None
    details = Details(match.rotations, stored) if match.recorded_deals else None
    kept: list[Tallies] = []
    keeping = folder is None and (amount.precision is not None or amount.games <= GAMES_KEPT)

    def hear(block: list[Tallies]) -> bool:
        summary.add(block[0])
        if keeping and summary.games <= GAMES_KEPT:
            kept.append(block[0])
        if amount.precision is None:
            return False
        goal = (summary.moments, summary.uncertain_shares, amount.precision)
        session.watcher.expect(deals_for_precision(*goal) * match.rotations)
        return precise_enough(*goal)

    def result(is_partial: bool) -> Run:
        rows = partial(_stored_rows, folder, summary) if folder else partial(_rows, match, summary, kept)
        measures = partial(_measures, match, summary, rows, details)
        command = command_for("simulate", match, "--games", summary.games)
        return Run(Games(summary, rows, measures), command, is_partial)

    try:
        taking = {name: details} if details else None
        session.play({name: match}, deals, hear, open_ended=amount.precision is not None, details=taking)
    except Interrupted as interrupted:
        interrupted.partial = result(is_partial=True) if is_answer and summary.games else None
        raise
    return result(is_partial=False)


def _measures(
    match: Match, summary: Summary, rows: Callable[[], pl.LazyFrame], details: Details | None
) -> Measures:
    from .measures import Measures

    if details is None and (deals := min(deals_to_record(match), summary.moments.deals)):
        with Session() as session:
            return basis_of(play_run(session, match, Amount(deals * match.rotations, None))).measures
    return Measures.of(summary.design, rows(), details.pieces() if details else [], summary.moments.deals)


def _stored_rows(folder: Path, summary: Summary) -> pl.LazyFrame:
    from ..runs.chunks import list_chunks
    from .load import scan

    return scan(
        [chunk for chunk in list_chunks(folder)[0] if chunk.first < summary.moments.deals],
        summary.moments.deals,
    )


def _rows(match: Match, summary: Summary, kept: list[Tallies]) -> pl.LazyFrame:
    """A long run's games are not held in memory. They follow from the seed, so they are played again."""
    from ..runs.columns import to_frame

    if sum(map(len, kept)) < summary.games:
        kept.clear()
        with Session() as session:
            session.play({"games": match}, summary.moments.deals, kept.extend)
    return to_frame(summary.design, 0, joined(kept)).lazy()
