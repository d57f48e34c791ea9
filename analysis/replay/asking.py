"""Puts a decision of a replay to a policy."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...sim.engine.loop import Table, ask, seat_bot
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.kernels.kernel import as_view
from ...sim.kernels.structs import Records
from ...sim.play.match import Match
from ...sim.policies.bots import Bots
from ...sim.policies.diagnosis import diagnose, fault_error, unexplained
from ...sim.policies.guarded import copy_of, memory_of, take_fault
from ..inputs import parse_seed
from ..inputs.lineup import read_policy


def choice_of(
    policy: Policy, match: Match, number: int, state: Any, options: Records[Any], seed: int, memory: Any
) -> int:
    """With the code that plays its games. `number` is that of the game, from 1."""
    game, table, policy = match.game, Table(), read_policy(match.game, policy)
    size, is_floats = policy.strategy.memory, isinstance(memory, np.ndarray) and memory.dtype == np.float64
    if memory is not None and not (is_floats and memory.shape == (size,) and size):
        raise InputError(
            f"give {policy.name} numpy.zeros({size}) as memory."
            if size
            else f"{policy.name} takes no memory."
        )
    bots, table.players = Bots(game, match.settings, state), match.players
    seat_bot(table, state.seat, bots.address(policy), parse_seed(seed))
    mind, view = table.minds[state.seat], as_view(state, game.view)
    own = memory_of(mind)[:size]
    own[:] = 0 if memory is None else memory
    before, _ = copy_of(mind), take_fault()
    if not 0 <= (choice := ask(mind, view, options)) < len(options):
        fault = diagnose(game, match.settings, policy, state, options, before)
        raise fault_error(fault or unexplained(game, policy, choice), game, policy, view, number - 1)
    if memory is not None:
        memory[:] = own
    return choice
