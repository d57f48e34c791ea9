"""A declared game in words: from the sentences of its moves and the names of its fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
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
Words = Mapping[str, Callable[..., Any]]  # the file's `describe`, `picture` and `card_name`, if it has them
Namer = Callable[[int], str]


def _number(name: str, number: int, card: Namer) -> str:
    is_card = name.rpartition("_")[2] == "card" and number >= 0
    return card(number) if is_card else str(number)


def _namer(words: Words) -> Namer:
    return (lambda card: printable(str(words["card_name"](card)))) if "card_name" in words else str


def sentence_for(declared: Declaration, move: Any, card: Namer = str) -> str:
    return BLANK.sub(
        lambda blank: _number(blank[1], getattr(move, blank[1]), card), declared.moves[move.kind]
    )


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


def _listed(cards: Iterable[int], card: Namer) -> str:
    names = list(map(card, cards))
    return (", " if any(" " in name for name in names) else " ").join(names) or "none"


def _shown(name: str, value: Any, card: Namer) -> str:
    if isinstance(value, np.ndarray) and value.ndim > 1:
        width = max(len(str(cell)) for cell in value.ravel().tolist())
        rows = value.reshape(-1, value.shape[-1]).tolist()
        return "".join("\n  " + " ".join(f"{cell:{width}}" for cell in row) for row in rows)
    each = partial(_number, name, card=card)
    return " " + (
        each(value) if isinstance(value, int) else _listed(value, card if isinstance(value, Cards) else each)
    )


def _listing(declared: Declaration, record: Struct, card: Namer) -> str:
    return "\n".join(f"{name}:{_shown(name, value, card)}" for name, value in _values(declared, record))


def _change(name: str, was: Any, now: Any, by_seat: bool, card: Namer) -> Iterator[str]:
    if isinstance(now, Cards):
        old, new = Counter(was), Counter(now)
        moved = (("loses", old - new), ("gains", new - old))
        parts = [f"{verb} {_listed(sorted(cards.elements()), card)}" for verb, cards in moved if cards]
        if parts or list(was) != list(now):
            yield f"{name} {' and '.join(parts) or 'is in a new order'}."
    elif not isinstance(now, np.ndarray):
        yield from [f"{name} is now{_shown(name, now, card)}."] * (was != now)
    elif len(cells := np.argwhere(was != now).tolist()) > _MOST_CELLS_TOLD and now.ndim > 1:
        yield f"{name} changes in {len(cells)} cells."
    elif len(cells) > _MOST_CELLS_TOLD:
        yield f"{name} is now{_shown(name, now, card)}."
    else:
        for cell in cells:
            label = f"{name} of {seat_name(cell[0]).lower()}" if by_seat else f"{name} {cell}"
            yield f"{label} is now{_shown(name, now[tuple(cell)], card)}."


def view_lines(declared: Declaration, words: Words, state: Any) -> list[str]:
    """All that the seat to act knows."""
    view = _as(layouts_of(declared).view, state)
    listing = _listing(declared, view, _namer(words))
    return [f"{seat_name(view.seat)} of {view.players} is to choose.", *listing.split("\n")]


def plain_sentence(declared: Declaration, words: Words, move: Any) -> str:
    return sentence_for(declared, move, _namer(words))


def _changes(
    declared: Declaration, layout: type[Struct], states: Any, card: Namer
) -> Iterator[tuple[str, str]]:
    """From one state to another: a field's name, and a sentence."""
    rows = {name for name, field in fields_of(layout).items() if field.length}
    old, new = (dict(_values(declared, _as(layout, each))) for each in states)
    return ((name, line) for name in new for line in _change(name, old[name], new[name], name in rows, card))


def view_changes(declared: Declaration, words: Words, before: Any, after: Any) -> list[str]:
    """The unseen cards are left out: they follow from the rest."""
    changes = _changes(declared, layouts_of(declared).view, (before, after), _namer(words))
    return [
        line for name, line in changes if not name.startswith(("unseen_", "unseen ")) and name != "unseen"
    ]


def notation_for(declared: Declaration, words: Words, tie_rule: str) -> type[Notation]:
    layouts, card = layouts_of(declared), _namer(words)

    class Derived(Notation):
        def option(self, option: Any) -> str:
            own = words["describe"](_as(layouts.view, self.state), option) if "describe" in words else None
            return sentence_for(declared, option, card) if own is None else printable(str(own))

        def kind(self, kind: int) -> str:
            only, *others = declared.moves
            return BLANK.sub("...", declared.moves[kind] if others else BLANK.sub(str(kind), only, count=1))

        def new_turn(self, last_seat: int) -> str | None:
            if self.state.together:
                return None if self.state._choosers else "all seats at once"
            was_together = _as(layouts.game, self.state._before).together
            return super().new_turn(-1 if was_together else last_seat)

        def changes(self, before: Any) -> list[str]:
            return [line for _, line in _changes(declared, layouts.game, (before, self.state), card)]

        def draw(self) -> str:
            game = _as(layouts.game, self.state)
            if "picture" not in words:
                return _listing(declared, game, card)
            drawn = words["picture"](game)
            text = "\n".join(map(str, drawn)) if isinstance(drawn, list | tuple) else str(drawn)
            return "\n".join(map(printable, text.strip("\n").split("\n")))

        def tie_rule(self, level: list[int]) -> str:
            return tie_rule or super().tie_rule(level)

    return Derived
