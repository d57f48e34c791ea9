"""Plays each intervention beside its control."""

from __future__ import annotations

from collections.abc import Sequence

from ...sim.engine.game import Game
from ..compare.variants import read_sources
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes
from ..inputs.lineup import PolicyLike
from ..inputs.vary import Vary, read_axes
from ..runs.interrupts import Interrupted
from ..runs.manifest import describe_match
from ..runs.matches import read_match
from ..runs.reach import share_in_reach
from ..runs.session import Session
from .result import Worth
from .study import Study


def worth(
    game: str | Game,
    *,
    only: str | Sequence[str] | None = None,
    vary: Vary | None = None,
    variant: PathLike | Sequence[PathLike] | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Worth:
    """Bar one seat from an action, or give it a card, tile or place, and see how its win share changes.

    The arguments are the command's options, and `settings` is its `--set`. `vary` and `variant` are
    those of `compare`, and add how each worth changes under each variant. Ctrl-C raises a
    `KeyboardInterrupt` whose `partial` is the result so far, if there is any.
    """
    match = read_match(game, policies, players, seed, fixed_seats, preset, rules, settings, out)
    axes, sources = read_axes(() if vary is None else vary), read_sources(variant)
    study = Study(match, only, None if games is None else parse_games(games), axes=axes, sources=sources)
    table = match.game, match.settings, match.players, match.lineup
    if games is None and (share := share_in_reach(study.planned_games, *table)) < 1:
        study = Study(match, only, effort=share, axes=axes, sources=sources)
    match = study.match
    # It leaves the variants out: their runs are named by what they play, so more can be added later.
    identity = {"kind": "worth", **describe_match(match), "fixed_seats": fixed_seats}
    signed = (match.game, match.settings, match.players, list(match.entrants.values()))
    with Session(
        workers=workers, cluster=cluster, out=out, identity=identity, signed=signed, command=study.command
    ) as session:
        session.watcher.expect(study.planned_games)
        try:
            for batch in study.batches:
                batch.play(session)
        except Interrupted as interrupted:
            interrupted.partial = Worth(study) if study.played_games else None
            raise
    return Worth(study)
