"""What a game may supply for replays, advice and play, and what stands in where it does not."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..kernels.chance import Rng
from ..kernels.kernel import inline
from ..kernels.structs import bytes_of
from . import view_position
from .position import Position
from .witness import Witness

Reason = tuple[float, str]  # how much it matters beside the plan's others, and words such as "saves your 6"


@inline
def _no_gaps(state: Any, rng: Rng) -> None:
    pass


@inline
def _one_option(state: Any, decision: int, seat: int) -> bool:
    return False


def _options_taken(decision: int, taken: Sequence[Any], state: Any, seat: int) -> Hashable:
    return tuple(sorted(bytes_of(option).tobytes() for option in taken))


@dataclass(frozen=True, eq=False)
class Guide:
    """A plan is a run of one seat's choices between which it learns nothing, such as a turn's moves."""

    position: type[Position] = view_position.ViewPosition
    # (new state, position, settings): write the view, or raise
    build: Callable[[Any, Any, Any], None] = view_position.build
    # (view, settings): the keys of its position
    describe: Callable[[Any, Any], dict[str, Any]] = view_position.describe
    # (notation): a position in lines, with nothing hidden
    situation: Callable[[Any], list[str]] = lambda notation: notation.draw().split("\n")

    # (decision, options taken, state after them, seat): equal for plans that come to the same
    effect: Callable[[int, Sequence[Any], Any, int], Hashable] = _options_taken
    # (view before, options taken, view after): the last may hold what the seat could not have foreseen
    reasons: Callable[[Any, Sequence[Any], Any], Iterable[Reason]] = lambda before, taken, after: ()
    # likewise: whether it is so plainly bad that no game need be spent on it
    ruinous: Callable[[Any, Sequence[Any], Any], bool] = lambda before, taken, after: False
    plan_kinds: Mapping[str, str] = field(default_factory=dict)  # where not that of its first decision
    tells_events: bool = False  # whether its rules `tell` the whole story; else a `Narrator` does
    # (state, event, first): the seat whose choice it shows
    decider: Callable[[Any, Any, int], int | None] = lambda state, event, first: None
    # (state, option): a sentence for a choice that has no event
    unspoken: Callable[[Any, Any], str | None] = lambda state, option: None
    witness: type[Witness] = Witness

    # Kernels.
    fill_gaps: Callable[[Any, Rng], None] = _no_gaps  # (state, rng): draw what a position left out
    # (state, rng): keep what each seat holds, and draw the rest anew; by default only the view is kept
    redraw: Callable[[Any, Rng], None] | None = None
    # (state, decision, seat): whether their plan is unfinished
    goes_on: Callable[[Any, int, int], bool] = _one_option

    effort: int = 4_000_000  # decisions that playouts get through in a few seconds
    finalists: int = 12  # plans that advice measures closely
