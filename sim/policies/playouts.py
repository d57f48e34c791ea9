"""Plays an option out from what a seat knows. The true hidden state is never at hand."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from ..engine.game import MAX_SEATS, Game
from ..engine.loop import Table, engine_for, seat_bot
from ..engine.settings import Settings
from ..kernels.chance import Rng, subkey
from ..kernels.kernel import address_of, assign, kernel, records_at, struct_at
from ..kernels.structs import Array, Int, Nested, S, Struct, allocate, size_of


class Workspace(Struct):
    """Room for playouts on one thread. The state and the options lie behind it in the same memory."""

    state = Int()  # an address
    options = Int()  # an address
    option_count = Int()
    bots = Array(Int, MAX_SEATS)  # who plays each seat
    rng = Nested(Rng)
    table = Nested(Table)


def new_workspace(layout: type[S], game: Game, state: Any, settings: Settings) -> S:
    """A `Workspace`, or a subclass with fields of its own, for games like this state's."""
    count, state_size = game.most_options(settings, state.players), size_of(game.state)
    workspace: Any = layout(allocate(size_of(layout) + state_size + count * size_of(game.option)))
    workspace.state = address_of(workspace) + size_of(layout)
    workspace.options, workspace.option_count = workspace.state + state_size, count
    workspace.table.players = state.players
    assign(struct_at(workspace.state, game.state), game.new_state(settings, state.players))
    made: S = workspace
    return made


@cache
def playout_for(game: Game) -> Callable[[Any, Any, Any, int], bool]:
    state_layout, option_layout = game.state, game.option
    sample, apply, play_out = game.sample, game.apply, engine_for(game).play_out

    @kernel
    def play_option(view: Any, option: Any, workspace: Workspace, key: int) -> bool:
        """Sample a state, take the option and play to the end, which leaves the result in the state's tally.

        The key decides the hidden things and all later chance, so options can be compared on the same.
        False if a policy's choice was illegal.
        """
        state = struct_at(workspace.state, state_layout)
        workspace.rng.state = subkey(key, MAX_SEATS)
        sample(view, state, workspace.rng)
        for seat in range(view.players):
            seat_bot(workspace.table, seat, workspace.bots[seat], key)
        apply(state, option)
        return play_out(
            state, workspace.table, records_at(workspace.options, option_layout, workspace.option_count)
        )

    return play_option
