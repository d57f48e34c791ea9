"""Reads the arguments of `env`."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...sim.engine.game import Game, find_game
from ...sim.errors import InputError
from ...sim.names import choose
from ..inputs import PathLike
from ..inputs.arguments import Changes, count_players, read_count, read_settings
from ..inputs.lineup import PolicyLike, read_policy
from .table import Table

if TYPE_CHECKING:
    from .aec import Environment


def env(
    game: PathLike | Game,
    *,
    policies: Sequence[PolicyLike | None] | None = None,
    players: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    actions: int | None = None,
    render_mode: str | None = None,
) -> Environment:
    """A PettingZoo AEC environment over the compiled rules, with the features of `train` as observations.

    `policies` has an entry for each seat, in order, and the last fills the table. `None` is a seat that you
    play, and by default all are. `actions` is the most options that a decision may have.
    """
    if not find_spec("pettingzoo"):
        raise InputError('env needs PettingZoo. In the project\'s folder, run: pip install ".[env]"')
    from .aec import Environment

    found = find_game(game)
    if not isinstance(policies, list | tuple | None) or None not in (policies := policies or [None]):
        raise InputError('policies is a list by seat, with None for each that you play: [None, "expert"].')
    named = [None if each is None else read_policy(found, each) for each in policies]
    count = count_players(found.settings_type, players, len(named))
    resolved = read_settings(found, preset, rules, settings, count)
    if len(named) > count:
        raise InputError(f"policies has {len(named)} seats, but there are only {count} players.")
    table = Table(found, resolved, (*named, *named[-1:] * (count - len(named))))
    most = table.most_candidates() if actions is None else read_count(actions, "the number of actions", 2)
    return Environment(table, most, render_mode and choose(render_mode, ["ansi"], "render mode"))
