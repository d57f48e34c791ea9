"""A declared game in words: from the sentences of its moves and the names of its fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Final

import numpy as np

from ..engine.notation import Notation
from ..kernels.structs import Struct, bytes_of, fields_of, read_only, size_of
from ..names import printable
from ..words import seat_name
from .cards import Cards
from .declaration import Declaration
from .fields import BLANK, Setting
from .layouts import layouts_of

_MOST_CELLS_TOLD: Final = 4
_OF_EVERY_GAME: Final = ("players", "seat", "decision", "over", "together")
Words = Mapping[str, Callable[..., Any]]  # the file's `describe` and `picture`, if it has them


def sentence_for(declared: Declaration, move: Any) -> str:
    return BLANK.sub(lambda blank: str(getattr(move, blank[1])), declared.moves[move.kind])


def _as(layout: type[Struct], state: Any) -> Any:
    return layout(read_only(bytes_of(state)[: size_of(layout)]))


def _values(declared: Declaration, record: Struct) -> Iterator[tuple[str, Any]]:
    """Of a game or a view. A row of single numbers stays whole, and anything larger is split by seat."""
    settings = dict(declared.of_kind(Setting))
    for name, field in fields_of(type(record)).items():
        if not field.doc or name in _OF_EVERY_GAME or name in settings:
            continue
        value = getattr(record, name)
        if field.length and not isinstance(value[0], int):
            yield from ((f"{name} of {seat_name(seat).lower()}", own) for seat, own in enumerate(value))
        else:
            yield name, value


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim > 1:
        width = max(len(str(cell)) for cell in value.ravel().tolist())
        rows = value.reshape(-1, value.shape[-1]).tolist()
        return "".join("\n  " + " ".join(f"{cell:{width}}" for cell in row) for row in rows)
    return " " + (
        (" ".join(map(str, value)) or "none") if isinstance(value, Cards | np.ndarray) else str(value)
    )


def _change(name: str, was: Any, now: Any, by_seat: bool) -> Iterator[str]:
    if isinstance(now, Cards):
        old, new = Counter(was), Counter(now)
        parts = [
            f"{verb} {' '.join(map(str, sorted(cards.elements())))}"
            for verb, cards in (("loses", old - new), ("gains", new - old))
            if cards
        ]
        if parts or list(was) != list(now):
            yield f"{name} {' and '.join(parts) or 'is in a new order'}."
    elif isinstance(now, np.ndarray):
        cells = np.argwhere(was != now).tolist()
        if len(cells) > _MOST_CELLS_TOLD and not by_seat:
            yield (
                f"{name} is now{_shown(now)}." if now.ndim == 1 else f"{name} changes in {len(cells)} cells."
            )
        else:
            for cell in cells:
                label = f"{name} of {seat_name(cell[0]).lower()}" if by_seat else f"{name} {cell}"
                yield f"{label} is now {now[tuple(cell)]}."
    elif was != now:
        yield f"{name} is now {now}."


def view_lines(declared: Declaration, state: Any) -> list[str]:
    """All that the seat to act knows."""
    view = _as(layouts_of(declared).view, state)
    text = "\n".join(f"{name}:{_shown(value)}" for name, value in _values(declared, view))
    return [f"{seat_name(view.seat)} of {view.players} is to choose.", *text.split("\n")]


def notation_for(declared: Declaration, words: Words, tie_rule: str) -> type[Notation]:
    layouts = layouts_of(declared)
    rows = {name for name, field in fields_of(layouts.game).items() if field.length}

    class Derived(Notation):
        def option(self, option: Any) -> str:
            own = words["describe"](_as(layouts.view, self.state), option) if "describe" in words else None
            return sentence_for(declared, option) if own is None else printable(str(own))

        def kind(self, kind: int) -> str:
            only, *others = declared.moves
            return BLANK.sub("...", declared.moves[kind] if others else BLANK.sub(str(kind), only, count=1))

        def new_turn(self, last_seat: int) -> str | None:
            if self.state.together:
                return None if self.state._choosers else "all seats at once"
            was_together = _as(layouts.game, self.state._before).together
            return super().new_turn(-1 if was_together else last_seat)

        def changes(self, before: Any) -> list[str]:
            old, new = (dict(_values(declared, _as(layouts.game, each))) for each in (before, self.state))
            return [line for name in new for line in _change(name, old[name], new[name], name in rows)]

        def draw(self) -> str:
            game = _as(layouts.game, self.state)
            if "picture" not in words:
                return "\n".join(f"{name}:{_shown(value)}" for name, value in _values(declared, game))
            drawn = words["picture"](game)
            text = "\n".join(map(str, drawn)) if isinstance(drawn, list | tuple) else str(drawn)
            return "\n".join(map(printable, text.strip("\n").split("\n")))

        def tie_rule(self, level: list[int]) -> str:
            return tie_rule or super().tie_rule(level)

    return Derived
