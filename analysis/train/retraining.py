"""Lets a table learn the rules that it is about to be measured under."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.learning.generic_features import features_of
from ...sim.learning.learned import MASTER, Learned
from ...sim.learning.network import Network, Widths, untrained
from ...sim.learning.trained import Trained, trained_bytes
from ...sim.policies.bots import is_slow
from ..inputs.trained_files import load_trained
from ..runs.field import Field
from ..runs.session import Session
from . import checkpoint
from .lessons import as_if_saved, course_for, new_learner, practise
from .result import TRAINED_FILE


def best_start(game: Game) -> Policy:
    return game.policies.get(MASTER) or game.policies[game.default_policy]


def label_after(start: Policy | None) -> str:
    if start and isinstance(start.strategy, Learned):
        return f"retrained {start.label.removeprefix('retrained ')}"
    return "a trained network"


def retrained(
    session: Session,
    name: str,
    start: Policy | None,
    game: Game,
    settings: Settings,
    counts: Sequence[int],
    games: int,
    seed: int,
    against: Policy | None = None,
    other_rules: Sequence[Settings] = (),
) -> Policy:
    """As `train` would make it. The session's folder keeps it in `adapted/NAME`, which must tell it apart."""
    field = Field(game, settings, [against or game.policies[game.default_policy]], counts)
    if start and is_slow(game, start):  # as a teacher it would play a fifth of the games
        start = None
    known = start.strategy.trained().network if start and isinstance(start.strategy, Learned) else None
    network = known or untrained(features_of(game), seed, Widths())
    course = replace(course_for(field, start, games, seed, against is None), other_rules=other_rules)
    learner = new_learner(session, field, course, network, known is None)
    folder = session.folder and session.folder.within("adapted", name)
    if folder:
        checkpoint.restore(folder, learner)
    session.watcher.advance(learner.played)
    practise(session, learner, games, folder, {})
    learned = Network(learner.matrices)
    if folder:
        folder.write(TRAINED_FILE, trained_bytes(game, Trained(learned, settings, tuple(counts))))
    policy = load_trained(game, folder.path / TRAINED_FILE) if folder else as_if_saved(field, learned)
    return replace(policy, given_label=label_after(start))
