"""The two ways to a report: by playing, and from a stored run."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...sim.errors import InputError
from ...sim.play.match import Match
from ..inputs.command_lines import command_for
from ..inputs.lineup import PolicyLike, write_policy
from ..result import basis_of
from ..runs.session import Session
from ..simulate.load import load
from ..tournament.play import read_pool
from ..train.lessons import workers_words
from .efforts import Effort
from .evidence import Evidence, Recorded, measured
from .experiments import Experiments
from .result import Report


def report_game(
    match: Match,
    pool: PolicyLike | Sequence[PolicyLike] | None,
    effort: Effort,
    results: Path | None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Report:
    entrants = read_pool(match.game, pool, joining=list(match.entrants))
    words = [] if pool is None else ["--pool", ",".join(map(write_policy, entrants))]
    experiments = Experiments(match, entrants, effort)
    identity = {"kind": "report"}
    with Session(workers=workers, cluster=cluster, out=results, identity=identity) as session:
        if session.folder:
            session.folder.write_manifest({**identity, "seed": match.seed})
        command = command_for("report", match, *words, "--effort", effort.name, *workers_words(session))
        return Report(experiments.play(session, command))


def report_run(path: Path) -> Report:
    """It plays nothing, and runs no code of the run's."""
    run = load(path)
    summary = basis_of(run).summary
    evidence = Evidence(summary, run.command, summary.games, summary.truncated)
    evidence.left_out.append(
        "all that needs more games than the run holds, which is the check with master, the tips, the fix, "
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
