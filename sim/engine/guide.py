"""What a game supplies for replays and advice. It is the `GUIDE` of `sim/NAME/guide.py`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ..kernels.chance import Rng
from .game import Game
from .position import Position


@dataclass(frozen=True, eq=False)
class Guide:
    """A plan is a run of one seat's choices between which it learns nothing, such as a turn's moves."""

    position: type[Position]
    build: Callable[[Any, Any, Any], None]  # (new state, position, settings): write the view, or raise
    describe: Callable[[Any, Any], dict[str, Any]]  # (view, settings): the keys of its position
    situation: Callable[[Any, Any], list[str]]  # (state, settings): a position in lines, with nothing hidden

    # (decision, options taken, state after them, seat): equal for plans that come to the same
    effect: Callable[[int, Sequence[Any], Any, int], Hashable]
    decider: Callable[[Any, Any, int], int | None]  # (state, event, first): the seat whose choice it shows
    unspoken: Callable[[Any, Any], str | None]  # (state, option): a sentence for a choice that has no event

    # Kernels.
    fill_gaps: Callable[[Any, Rng], None]  # (state, rng): draw what a position left out of its view
    redraw: Callable[[Any, Rng], None]  # (state, rng): keep what each seat holds, and draw the rest anew
    goes_on: Callable[[Any, int, int], bool]  # (state, decision, seat): whether their plan is unfinished

    effort: int  # decisions that playouts get through in a few seconds
    finalists: int  # plans that advice measures closely


def guide_for(game: Game) -> Guide:
    guide: Guide = import_module(f"..games.{game.name}.guide", __package__).GUIDE
    return guide
