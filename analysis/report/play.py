"""The two ways to a report: by playing, and from a stored run."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...sim.errors import InputError
from ...sim.learning.learned import MASTER
from ...sim.play.match import Match
from ..inputs.command_lines import match_words, shell_line
from ..inputs.lineup import PolicyLike, write_policy
from ..result import basis_of
from ..runs.progress import Counter
from ..runs.session import Session
from ..simulate.load import load
from ..tournament.play import read_pool
from ..train.lessons import workers_words
from .cast import Cast
from .efforts import Effort
from .evidence import Evidence, Recorded, measured
from .experiments import Experiments
from .lab import Lab
from .result import Report


def report_game(
    match: Match,
    is_named: bool,
    pool: PolicyLike | Sequence[PolicyLike] | None,
    effort: Effort,
    results: Path | None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Report:
    """Unless the line-up `is_named`, a network takes the place of a slow one."""
    entrants = read_pool(match.game, pool, joining=list(match.entrants))
    words = [] if pool is None else ["--pool", ",".join(map(write_policy, entrants))]
    cast = Cast.of(match, effort, is_named)
    experiments = Experiments(cast, entrants, effort)
    identity = {"kind": "report"}
    with Session(workers=workers, cluster=cluster, out=results, identity=identity) as session:
        if session.folder:
            session.folder.write_manifest({**identity, "seed": match.seed})
        words += ["--effort", effort.name, *workers_words(session)]
        command = shell_line(["meeplecarlo", "report", *match_words(match, lineup=not cast.leads), *words])
        session.watcher = Counter(session.watcher)
        session.watcher.expect(experiments.planned_games())
        lab = Lab(session)
        if cast.stands_in:
            experiments = Experiments(cast.trained(lab), entrants, effort)
        return Report(experiments.play(lab, command))


def report_run(path: Path) -> Report:
    """It plays nothing, and runs no code of the run's."""
    run = load(path)
    summary = basis_of(run).summary
    evidence = Evidence(summary, run.command, summary.games, summary.truncated)
    strong = MASTER if MASTER in summary.design.game.policies else "a trained network"
    evidence.left_out.append(
        f"all that needs more games than the run holds, which is the check with {strong}, the tips, the fix, "
        "other player counts, the tournament, what things are worth, the steps of skill, the players' claims "
        "and other conditions"
    )
    if run.partial:
        evidence.left_out.append("some of the run's own games, which are missing or damaged")
    try:
        evidence.recorded = Recorded.of(summary.design, measured(run))
    except InputError:
        evidence.left_out.append("how the games went, since the run has no details of them")
    return Report(evidence)
