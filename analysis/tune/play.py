"""What are this strategy's best parameters? They are optimised on shared deals, against a pool."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.kernels.chance import subkey
from ...sim.names import choose, quoted
from ...sim.play.match import Match
from ...sim.policies.playbook import tips_of
from ..inputs import PathLike, parse_games, split_outside_brackets
from ..inputs.arguments import Changes, read_count, read_player_counts, read_settings
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, read_policy, write_policy
from ..inputs.policy_files import origin_of
from ..runs.field import Field
from ..runs.folder import Folder, log
from ..runs.manifest import describe_policy
from ..runs.matches import read_seed
from ..runs.outputs import write_outputs
from ..runs.reach import within_reach
from ..runs.session import Session
from ..runs.steps import is_finished
from ..statistics.moments import Floats
from .optimiser import Optimiser
from .result import TUNED_FILE, Tuning, tuned_text

USUAL_GAMES: Final = 2_000
_POPULATION: Final = 8  # roughly
USUAL_GENERATIONS: Final = 30
MAX_GENERATIONS: Final = 100_000
_CONFIRMING: Final = 10  # times the games of one candidate
_FIRST_SPREAD: Final = 0.15  # of each parameter's range
_COST_OF_STRAYING: Final = 0.1  # in win share, for a whole range past a bound


class _Space:
    """The parameters being tuned, as a point in a unit cube."""

    def __init__(self, policy: Policy, only: str | Sequence[str] | None) -> None:
        declared = policy.strategy.params
        usual = [name for name in declared if name not in policy.strategy.added]
        wanted = split_outside_brackets(only, ",") if isinstance(only, str) else only or usual
        names = dict.fromkeys(choose(name, declared, f"parameter of {policy.name}") for name in wanted)
        self.policy = policy
        self.params = {name: declared[name] for name in names if declared[name].low < declared[name].high}
        if not self.params:
            message = f"the policy {quoted(policy.label)} has no parameters to tune."
            if tips_of(policy.strategy):
                message += " To search for its tips' numbers, give it to playbook as --start."
            raise InputError(message)

    def start(self) -> list[float]:
        values = self.policy.params
        return [(values[name] - param.low) / (param.high - param.low) for name, param in self.params.items()]

    def policy_at(self, point: Floats) -> Policy:
        values = {}
        for (name, param), place in zip(self.params.items(), point.tolist(), strict=True):
            value = param.low + place * (param.high - param.low)
            # Rounding keeps the file readable.
            values[name] = min(
                max(round(value) if param.whole else float(f"{value:.4g}"), param.low), param.high
            )
        return self.policy.with_params(**values)


def _optimise(
    session: Session, field: Field, space: _Space, seed: int, deals: int, generations: int
) -> tuple[Policy, int]:
    """With the games in all, those of the final check included."""
    optimiser = Optimiser(space.start(), _FIRST_SPREAD, seed)
    games = (generations * optimiser.population + 2 * _CONFIRMING) * field.games(deals)
    session.watcher.expect(games)

    def losses(generation: int, points: list[Floats]) -> Floats:
        candidates, name = [space.policy_at(point) for point in points], f"generation-{generation}"
        return -field.measure(session, name, candidates, _seed_of(seed, generation), deals).moments.mean[:-1]

    return space.policy_at(optimiser.minimise(losses, generations, _COST_OF_STRAYING)), games


def _seed_of(seed: int, step: int) -> int:
    """Each generation has deals of its own, and so has the final check."""
    return subkey(seed, step) % 2**63


def tune(
    game: str | Game,
    policy: PolicyLike,
    *,
    pool: PolicyLike | Sequence[PolicyLike] | None = None,
    params: str | Sequence[str] | None = None,
    players: int | str | Sequence[int] | None = None,
    games: float | str | None = None,
    generations: int | str = USUAL_GENERATIONS,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Tuning:
    """Search for the parameters that win most, and measure their gain on fresh deals.

    With `out`, the folder gets `tuned.toml`, which `policies` accepts.
    """
    found_game = find_game(game)
    resolved, start = read_settings(found_game, preset, rules, settings), read_policy(found_game, policy)
    rivals = read_policies(found_game, [start, found_game.default_policy] if pool is None else pool)
    field = Field(
        found_game,
        resolved,
        list({each.label: each for each in rivals}.values()),
        read_player_counts(resolved, players),
    )
    space, steps = _Space(start, params), read_count(generations, "the number of generations")
    if steps > MAX_GENERATIONS:
        raise InputError(f"{steps:,} generations are too many. The limit is {MAX_GENERATIONS:,}.")
    usual = within_reach(USUAL_GAMES, found_game, resolved, field.counts[-1], field.pool, _POPULATION * steps)
    deals, chosen_seed = field.deals(usual if games is None else parse_games(games)), read_seed(seed, out)
    identity = {
        "kind": "tune",
        "game": found_game.name,
        "players": field.counts,
        "seed": chosen_seed,
        "games": field.games(deals),
        "settings": resolved.model_dump(mode="json"),
        "policy": describe_policy(found_game, start),
        "params": list(space.params),
        "pool": {rival.label: describe_policy(found_game, rival) for rival in field.pool},
    }
    words = [found_game.written, write_policy(start), "--pool", ",".join(map(write_policy, field.pool))]
    words += ["--params", ",".join(space.params)] * bool(params)
    words += ["--players", ",".join(map(str, field.counts)), "--games", str(field.games(deals))]
    words += ["--generations", str(steps), *settings_words(resolved), "--seed", str(chosen_seed)]
    command = shell_line(["meeplecarlo", "tune", *words])
    plan = {
        "player_counts": field.counts,
        "start": start.label,
        "pool": [rival.label for rival in field.pool],
        "check_games": field.games(_CONFIRMING * deals),
    }
    own_table = Match(found_game, resolved, (start,) * field.counts[0], chosen_seed)
    signed = (found_game, resolved, field.counts[0], [start, *field.pool])
    with Session(workers=workers, cluster=cluster, out=out, identity=identity, signed=signed) as session:
        best, played = _optimise(session, field, space, chosen_seed, deals, steps)
        check = field.measure(
            session, f"check-{steps}", [start, best], _seed_of(chosen_seed, 0), _CONFIRMING * deals
        )
        result = partial(Tuning, own_table, best, check, plan | {"games": played}, command)
        return result(_keep(session.folder, result(None), steps) if session.folder else None)


def _keep(folder: Folder, tuning: Tuning, generations: int) -> Path | None:
    """Write the tuned file, unless it holds the result of more generations."""
    checks = (re.fullmatch(r"check-(\d+)", file.stem) for file in folder.path.glob("steps/*.json"))
    done = {int(check[1]) for check in checks if check and is_finished(folder, check[0])}
    if max(done) > generations and (folder.path / TUNED_FILE).exists():
        log.warning("%s is from %s generations, so it is left as it is.", folder.path / TUNED_FILE, max(done))
        return None
    if not (tuning.policy.strategy.built_in or origin_of(tuning.policy)):
        warnings.warn(
            f"{quoted(tuning.policy.name)} is defined in no file, so {TUNED_FILE} cannot load it. "
            "Save it in one, and name that as the file's policy.",
            stacklevel=3,
        )
    text = tuned_text(tuning.policy, folder.path, [*tuning.findings, f"Made by: {tuning.command}"])
    return write_outputs(folder, {TUNED_FILE: text}, unchecked=[TUNED_FILE] * (len(done) > 1))[0]
