"""A table as PettingZoo sees it."""

from __future__ import annotations

from typing import Any, Final

import cloudpickle
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ...sim.errors import InputError
from ...sim.kernels.kernel import as_view
from ..inputs.positions import write_position
from ..runs.matches import read_seed
from .table import Table

Observation = dict[str, np.ndarray[Any, Any]]
_LARGEST: Final = float(np.finfo(np.float32).max)
_MOST_DEALS: Final = 10_000  # in a row that give no agent a choice


class Environment(AECEnv):
    """`meeplecarlo.env` makes one. Its own members are `situation_names` and `option_names`."""

    def __init__(self, table: Table, actions: int, render_mode: str | None) -> None:
        super().__init__()
        self._table, self._actions, self.render_mode = table, actions, render_mode
        self.metadata = {"name": table.game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.situation_names, self.option_names = table.situation_names, table.option_names
        self._seats = {f"seat_{seat + 1}": seat for seat, policy in enumerate(table.seats) if policy is None}
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self._size = len(self.situation_names) + actions * len(self.option_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (self._size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }
        self._seed: int | None = None
        self._number, self.agent_selection = 0, self.possible_agents[0]
        self._forget()

    def _forget(self) -> None:
        self._seen = dict.fromkeys(self._seats, np.zeros_like(self._table.situation))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has to be reset, and draws a seed of its own unless it is given one."""
        table = self._table
        sent = cloudpickle.dumps(
            (table.game, table.settings, table.seats)
        )  # users' code has no name to go by
        return _made_again, (sent, self._actions, self.render_mode)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, its first deal; without, the next."""
        if seed is not None or self._seed is None:
            self._seed, self._number = read_seed(seed), 0
        self.agents = []
        for _ in range(_MOST_DEALS):  # an episode cannot be over before it begins
            self._number += 1
            self._table.deal(self._seed, self._number - 1)
            if self._table.count:
                break
        else:
            raise InputError(f"in {_MOST_DEALS:,} games no seat of yours had a choice to make.")
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._forget()
        self._select()

    def _select(self) -> None:
        table = self._table
        if table.count > self._actions:
            self.agents = []
            raise InputError(
                f"a decision has {table.count} options. Give env at least actions={table.count}."
            )
        self.agent_selection = f"seat_{table.state.seat + 1}"
        self._seen[self.agent_selection] = table.situation.copy()

    def observe(self, agent: str) -> Observation:
        """An agent that is not to act has the situation of its last decision, and no option."""
        numbers, mask = np.zeros(self._size, np.float32), np.zeros(self._actions, np.int8)
        first = len(self.situation_names)
        numbers[:first] = self._seen[agent]
        if agent == self.agent_selection:
            candidates = self._table.candidates
            numbers[first : first + candidates.size], mask[: len(candidates)] = candidates.ravel(), 1
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: Any) -> None:
        table = self._table
        if not self.agents:
            raise InputError("no game is under way. Call reset first.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = np.asarray(action)
        if not (number.size == 1 and number.dtype.kind in "iu" and 0 <= number.item() < table.count):
            raise InputError(
                f"the action must be a whole number from 0 to {table.count - 1}, not {action!r}."
            )
        table.choose(number.item())
        if table.count:
            self._select()
            return
        tally, shares = table.state.tally, table.win_shares()
        for agent, seat in self._seats.items():
            self.rewards[agent], self.infos[agent] = shares[seat], {"score": tally.score[seat]}
            # A game that is stopped has its winners too, so nothing is left to foretell.
            self.terminations[agent], self.truncations[agent] = True, tally.truncated
        self._accumulate_rewards()

    def render(self) -> str | None:
        """What the agent to act sees, as a position file, with its actions as comments."""
        table = self._table
        if self.render_mode is None:
            return None
        if not table.count:
            return "No game is under way."
        notation = table.game.notation(table.state, table.settings)
        actions = [f"Action {number}: {notation.option(each)}" for number, each in enumerate(table.options())]
        return write_position(table.game, table.settings, as_view(table.state, table.game.view), actions)

    def close(self) -> None:
        """It holds nothing but memory."""


def _made_again(table: bytes, actions: int, render_mode: str | None) -> Environment:
    return Environment(Table(*cloudpickle.loads(table)), actions, render_mode)
