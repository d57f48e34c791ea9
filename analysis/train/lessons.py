"""What a learner practises, and the practising: for `train`, and for experiments that retrain a table."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from ...sim.engine.policy import Policy
from ...sim.learning.learned import Learned, trained_policy
from ...sim.learning.network import Network
from ...sim.learning.practice import Table
from ...sim.learning.trained import Trained, read_trained, trained_bytes
from ...sim.play.match import Match
from ...sim.policies.bots import is_slow
from ..inputs.arguments import USUAL_PLAYERS
from ..runs.field import Field
from ..runs.folder import Folder
from ..runs.interrupts import Interrupted, noting_ctrl_c
from ..runs.session import Session
from ..runs.steps import SECONDS_TO_SAVE
from . import checkpoint
from .learner import LEAST_ROUNDS, Course, Learner, Recipe

_VISITS: Final = 2  # games as a lone seat at a table of the default policy, for each of self-play
_GAMES_TO_MEET_THE_CAP, _SLOW_GAMES_TO_MEET_IT = 200, 8
_FROM_NOTHING: Final = Recipe()
_ADAPTING: Final = Recipe(rate=1e-3, curiosity=(0.5, 0.125), margin=(0.4, 0.0))


def tables_for(counts: Sequence[int], rival: Policy, self_play: bool) -> list[Table]:
    """Among several counts of players, the usual one has two thirds of the games."""
    others = [count for count in counts if count != USUAL_PLAYERS]
    turns = [each for count in others for each in (count, USUAL_PLAYERS, USUAL_PLAYERS) if each in counts]
    tables = []
    for count in turns or counts:
        # Self-play alone never meets the habits of other players, and would not learn to use them.
        visits = 1 if not self_play else 0 if rival.name == "random" else _VISITS
        tables += [Table(count)] * self_play + [Table(1, (rival,) * (count - 1))] * visits
    return tables


def course_for(field: Field, start: Policy | None, games: int, seed: int, self_play: bool = True) -> Course:
    """Against the field's first policy. A start that is no network is the teacher."""
    rival = field.pool[0]
    if self_play and is_slow(field.game, rival):
        rival = field.game.policies["random"]  # whom it does not visit
    tables = tables_for(field.counts, rival, self_play)
    if start and isinstance(start.strategy, Learned):
        return Course(field.game, field.settings, tables, games, seed, _ADAPTING)
    return Course(field.game, field.settings, tables, games, seed, _FROM_NOTHING, start)


def _cap_is_usual(field: Field) -> bool:
    """Whether it stops even the default policy's games, as a short `max_rounds` does."""
    game = field.game
    usual = game.policies[game.default_policy]
    games = _SLOW_GAMES_TO_MEET_IT if is_slow(game, usual) else _GAMES_TO_MEET_THE_CAP
    played = (Match(game, field.settings, (usual,) * count, 0).play(0, games) for count in field.counts)
    return any(tallies["truncated"].any() for tallies in played)


def new_learner(session: Session, field: Field, course: Course, network: Network, rescale: bool) -> Learner:
    course = replace(course, cap_is_usual=session.off_thread(_cap_is_usual, field))
    learner = Learner(course, network, session.thread_count)
    session.off_thread(learner.find_scales, rescale)
    return learner


def as_policy(field: Field, network: Network) -> Policy:
    return trained_policy(field.game, Trained(network, field.settings, tuple(field.counts)))


def workers_words(session: Session) -> list[str]:
    """For a command that is to repeat a training, whose steps have a round for each thread past a few."""
    return ["--workers", str(session.thread_count)] * (session.thread_count > LEAST_ROUNDS)


def as_if_saved(field: Field, network: Network) -> Policy:
    """A file does not keep the rows that only pad, and a cluster's worker is sent a file's bytes."""
    saved = trained_bytes(field.game, Trained(network, field.settings, tuple(field.counts)))
    return trained_policy(field.game, read_trained(field.game, saved))


def practise(
    session: Session, learner: Learner, end: int, folder: Folder | None, curve: checkpoint.Curve
) -> None:
    """Until it has played `end` games. The folder keeps how far it has got."""
    from threadpoolctl import threadpool_limits

    def save() -> float:
        if folder:
            checkpoint.save(folder, learner, curve)
        return time.monotonic()

    saved_at = time.monotonic()
    # The matrices are small, and BLAS's own threads would only spin beside ours.
    with threadpool_limits(1, user_api="blas"), noting_ctrl_c() as pressed:
        while learner.played < end and not pressed:
            before = learner.played
            learner.advance(session.each_off_thread)
            session.watcher.advance(learner.played - before)
            if time.monotonic() > saved_at + SECONDS_TO_SAVE:
                saved_at = save()
        save()
    if pressed:
        raise Interrupted
