"""Can a bot learn these rules? A network plays itself, or a rival, and is then measured on fresh deals."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.learning.generic_features import features_of
from ...sim.learning.learned import MASTER, Learned
from ...sim.learning.network import Network, Widths, untrained
from ...sim.learning.trained import Trained, trained_bytes
from ...sim.names import match, quoted
from ...sim.play.match import Match
from ...sim.policies.bots import is_slow
from ...sim.words import listed
from .. import phrases
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, read_player_counts, read_settings
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policy, write_policy
from ..inputs.trained_files import load_trained
from ..runs.field import Field
from ..runs.manifest import describe_policy
from ..runs.matches import other_seed, read_seed
from ..runs.outputs import write_outputs
from ..runs.session import Session
from ..statistics.intervals import share
from . import checkpoint
from .learner import Course, Learner
from .lessons import as_if_saved, as_policy, course_for, new_learner, practise, workers_words
from .result import TRAINED_FILE, Checks, Training

_NONE: Final = "none"
_CURVE_POINTS: Final = 10
_CURVE_SHARE: Final = 50  # each point plays one game for so many of training
_CHECK_GAMES: Final = (4_000, 40_000)  # the least, if training has as many, and the most
_SLOW_SHARE: Final = 40  # a slow default policy, which only measures it, plays one in so many of those

log = logging.getLogger("meeplecarlo.learning")


def _read_start(game: Game, start: PolicyLike | None) -> Policy | None:
    if start is None:
        return game.policies.get(MASTER)
    return None if isinstance(start, str) and match(start, [_NONE]) else read_policy(game, start)


def _network_of(start: Policy | None, field: Field) -> Network | None:
    """That of a start which has one. Only its weights carry over."""
    if start is None or not isinstance(start.strategy, Learned):
        return None
    if start.changes:
        # It would weaken only the start, and so pass for a gain of the training.
        raise InputError(
            f"a network is trained as it is: leave {listed(list(start.changes))} out of --start."
        )
    trained = start.strategy.trained()
    if start.name != MASTER:
        if changed := trained.other_settings(field.settings):
            told = "%s was trained with other settings for %s. To keep those, give them again."
            log.warning(told, start.label, listed(changed))
        if dropped := [str(count) for count in trained.players if count not in field.counts]:
            told = "%s was trained for %s players, which this run leaves out. To keep that, give --players."
            log.warning(told, start.label, listed(dropped))
    return trained.network


def _read_games(game: Game, games: float | str | None, met: Sequence[Policy | None]) -> int:
    if games is not None:
        return parse_games(games)
    if slow := [policy for policy in met if policy and policy.strategy.slow]:
        raise InputError(
            f"{quoted(slow[0].label)} is so slow that the usual training would take days. Give --games."
        )
    return features_of(game).usual_games


def _learn(session: Session, learner: Learner, course: Course, field: Field, deals: int) -> checkpoint.Curve:
    """To the end, from where the folder has got to. Every point of the curve has the same deals."""
    folder, watcher = session.folder, session.watcher
    curve = checkpoint.restore(folder, learner) if folder else {}
    watcher.advance(learner.played + len(curve) * field.games(deals))
    for point in range(_CURVE_POINTS + 1):
        end = point * course.games // _CURVE_POINTS
        practise(session, learner, end, folder, curve)
        if max(curve, default=-1) < end:
            policy, seed = as_policy(field, Network(learner.matrices)), other_seed(course.seed, "curve")
            curve[learner.played] = share(field.measure(session, None, [policy], seed, deals).moments)
        watcher.tell(f"wins {phrases.percent(curve[max(curve)])}")
    if folder:
        checkpoint.save(folder, learner, curve)
    return curve


def train(
    game: str | Game,
    *,
    start: PolicyLike | None = None,
    against: PolicyLike | None = None,
    players: int | str | Sequence[int] | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
) -> Training:
    """Learn a policy, or a best response `against` one, and measure its gain on fresh deals.

    It plays itself and the default policy. It starts from `master` if the game has one; `start="none"` starts
    from nothing. With `out`, the folder gets `trained.npz`, which `policies` accepts.
    """
    found = find_game(game)
    resolved, chosen_seed = read_settings(found, preset, rules, settings), read_seed(seed, out)
    counts, given = read_player_counts(resolved, players), _read_start(found, start)
    rival = read_policy(found, found.default_policy if against is None else against)
    total = _read_games(found, games, [given, None if against is None else rival])
    field = Field(found, resolved, [rival], counts)

    known = _network_of(given, field)
    network = known or untrained(features_of(found), chosen_seed, Widths())
    # As a policy of these settings, it gives no notice that it should be adapted to them.
    first = given if given and not known else as_policy(field, network)
    first = replace(first, given_label=given.label if given else "the untrained network")
    course = course_for(field, given, total, chosen_seed, self_play=against is None)

    least, most = _CHECK_GAMES
    fewer = _SLOW_SHARE if against is None and is_slow(found, rival) else 1
    curve_deals = field.deals(max(total // _CURVE_SHARE // fewer, 1))
    check_deals = field.deals(-(-min(max(total // 4, min(total, least)), most) // fewer))
    meets_start = given is not None and against is None
    identity: dict[str, Any] = {
        "kind": "train",
        "game": found.name,
        "players": counts,
        "seed": chosen_seed,
        "games": total,
        "settings": resolved.model_dump(mode="json"),
        "start": given and describe_policy(found, given),
        "against": None if against is None else describe_policy(found, rival),
    }
    words = [found.written, "--start", write_policy(given) if given else _NONE]
    words += ["--against", write_policy(rival)] * (against is not None)
    words += ["--players", ",".join(map(str, counts)), "--games", str(total), *settings_words(resolved)]
    plan = {
        "player_counts": counts,
        "start": first.label,
        "against": rival.label,
        "self_play_share": sum(not table.rivals for table in course.tables) / len(course.tables),
        "games": total,
        "check_games": field.games(check_deals),
    }

    signed = (
        found,
        resolved,
        counts[0],
        [replace(first, given_label="start"), replace(rival, given_label="rival")],
    )
    session = Session(workers=workers, out=out, identity=identity, signed=signed)
    words += workers_words(session)
    command = shell_line(["meeplecarlo", "train", *words, "--seed", chosen_seed])
    with session:
        measured = (_CURVE_POINTS + 1) * curve_deals + (2 + meets_start) * check_deals
        session.watcher.expect(total + field.games(measured))
        learner = new_learner(session, field, course, network, rescale=known is None)
        curve = _learn(session, learner, course, field, curve_deals)

        trained = Trained(Network(learner.matrices), resolved, tuple(counts))
        policy, file, fresh = as_if_saved(field, trained.network), None, other_seed(chosen_seed, "check")
        if session.folder:
            files = {TRAINED_FILE: trained_bytes(found, trained)}
            (file,) = write_outputs(session.folder, files, ledger=".trained.json")
            policy = load_trained(found, file)
        name = f"check-{trained.network.digest[:12]}"
        checks = Checks(
            field.measure(session, name, [first, policy], fresh, check_deals),
            replace(field, pool=[first]).measure(session, f"{name}-start", [policy], fresh, check_deals)
            if meets_start
            else None,
        )
    return Training(Match(found, resolved, (policy,) * counts[0], chosen_seed), checks, curve, plan, command)
