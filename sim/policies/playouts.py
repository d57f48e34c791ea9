"""The room for a playout, and the one way to start one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..engine.game import Game
from ..engine.loop import Table, engine_for
from ..engine.scoring import open_books
from ..engine.settings import Settings
from ..engine.state import MAX_SEATS
from ..kernels.chance import Rng, subkey
from ..kernels.kernel import address_of, assign, kernel, struct_at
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
    assign(workspace.table.handicap, state.lead.handicap)
    assign(struct_at(workspace.state, game.state), game.new_state(settings, state.players))
    made: S = workspace
    return made


def playout_start(game: Game, imagine: Callable[[Any, Any, Any], None]) -> Callable[[Any, Any, int], None]:
    """`imagine` is a kernel of (start, state, workspace) that fills the state, with the workspace's rng."""
    state_layout, take_seat = game.state, engine_for(game).take_seat

    @kernel
    def start_playout(workspace: Workspace, start: Any, key: int) -> None:
        """The key decides the hidden things and all later chance, so options can be compared on the same."""
        state: Any = struct_at(workspace.state, state_layout)
        workspace.rng.state = subkey(key, MAX_SEATS)
        imagine(start, state, workspace)
        open_books(state, workspace.table.handicap)
        for seat in range(state.players):
            take_seat(state, workspace.table, seat, workspace.bots[seat], key)

    return start_playout
