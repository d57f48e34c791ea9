"""The structs of a declared game.

The rules see `game`: the public fields, a gap, and the hidden ones. A view is the same memory up to the end
of that gap, which `show` fills with what only the seat to act knows. The engine's state goes on behind.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any, Final

import numpy as np

from ..engine.state import BaseView, Lead, Outcome
from ..errors import Misuse
from ..kernels.chance import Rng
from ..kernels.kernel import address_of, inline, records_at
from ..kernels.structs import (
    Array,
    Bool,
    Field,
    Int,
    Int32,
    Layout,
    List,
    Nested,
    Rows,
    Struct,
    new_records,
    size_of,
)
from .cards import cards_layout
from .declaration import Declaration
from .fields import (
    EVERYONE,
    MOST_BLANKS,
    OWN_BACK,
    OWNER,
    Deck,
    Grid,
    Number,
    Part,
    Pile,
    Setting,
    blanks_in,
    sizes_name,
)

MOST_OPTIONS: Final = 4_096
_ABSENT: Final = -(2**63)


class _Whole(Int, code="q"):
    def __set__(self, record: Struct, value: Any) -> None:
        """As compiled, it also takes NumPy's truth values."""
        super().__set__(record, int(value) if isinstance(value, np.bool_) else value)


class Code(Struct):
    """The address of each of a file's functions, or 0, and of what explains their failures."""

    setup = Int()
    options = Int()
    apply = Int()
    score = Int()
    tie_break = Int()
    sample = Int()
    on_slip = Int()
    on_limit = Int()


class Call(Struct):
    """What a file's function is called for. After a failure it is made again, as plain Python."""

    function = Int()  # its address
    seat = Int()
    rng = Nested(Rng)


@dataclass(frozen=True)
class Layouts:
    game: Any
    view: Any
    state: Any
    option: Any
    moves: Any
    counters: Any
    words: Any  # `game` as a row of whole numbers


def pile_of(part: Pile | Deck) -> Any:
    return cards_layout(tuple(sorted(part.cards)), False)


def unseen_name(back: str) -> str:
    return f"unseen_{back}" if back else "unseen"


def _field(name: str, part: Part, seats: int) -> Field:
    """With room for so many seats, or with 0 for one owner."""
    doc, length = part.doc or name, "players" * bool(seats)
    if isinstance(part, Pile | Deck):
        layout = cards_layout(tuple(sorted(part.cards)), isinstance(part, Deck))
        return List(layout, seats, length=length, doc=doc) if seats else Nested(layout, doc)
    shape: Any = (*[seats] * bool(seats), *getattr(part, "shape", ()))
    return Rows(Int, *shape, length=length, doc=doc) if shape else _Whole(doc)


def _fields(declared: Declaration, hidden: bool) -> dict[str, Field]:
    """The numbers lie together at one end, so that their ranges are checked in one sweep."""
    numbers, cards = declared.of_kind(Setting, Number, Grid), declared.of_kind(Pile, Deck)
    return {
        name: _field(name, part, declared.players[1] * getattr(part, "per_seat", False))
        for name, part in ((*cards, *numbers) if hidden else (*numbers, *cards))
        if (getattr(part, "seen_by", EVERYONE) != EVERYONE) == hidden
    }


def _shown(declared: Declaration) -> dict[str, Field]:
    seats = declared.players[1]
    owned = declared.of_kind(Number, Grid, Pile, Deck)
    fields = {name: _field(name, part, 0) for name, part in owned if part.seen_by == OWNER}
    for back, places in declared.hidden_cards().items():
        for name, part in places:
            size = Number(f"How many cards {name} holds.")
            fields[sizes_name(name, part)] = _field(name, size, seats * part.per_seat)
        unseen = Pile(places[0][1].cards, "The cards that are hidden from the seat.")
        fields[unseen_name(back)] = _field(back, unseen, seats * (back == OWN_BACK))
    return fields


def _counters(declared: Declaration) -> Any:
    fields: dict[str, Field] = {declared.length: Int32("Turns played.")}
    fields |= {name: Int32(part.doc or name) for name, part in declared.counted.items()}
    return Layout("Counters", (Outcome,), fields)


def _moves(sentences: tuple[str, ...], names: list[str]) -> Any:
    """What `options` adds its moves to."""
    blanks = [[1 + names.index(name) for name in blanks_in(sentence)] for sentence in sentences]
    places = np.array([row + [0] * (MOST_BLANKS - len(row)) for row in blanks])
    lengths, width = np.array([len(row) for row in blanks]), 1 + len(names)
    row: Any = Layout("row", (Struct,), {"words": Array(Int, width)})

    @inline
    def add(
        self: Any, kind: int, a: int = _ABSENT, b: int = _ABSENT, c: int = _ABSENT, d: int = _ABSENT
    ) -> None:
        """A move that repeats the one before it, as for two cards alike, is left out."""
        if not 0 <= kind < len(lengths):
            raise Misuse("added a move of the kind {kind}. Its first argument is a constant from mc.moves.")
        given, wanted = int(a != _ABSENT) + (b != _ABSENT) + (c != _ABSENT) + (d != _ABSENT), lengths[kind]
        if given != wanted:
            raise Misuse("gave {given} numbers with a move whose sentence has blanks for {wanted}.")
        count = self._count
        if count == MOST_OPTIONS:
            raise Misuse("added more than {count:,} moves. Split the choice into several decisions.")
        rows = records_at(self._rows, row, count + 1)
        words = rows[count].words
        for index in range(width):
            words[index] = 0
        # With `|`, a fraction does not compile.
        words[places[kind, 3]], words[places[kind, 2]] = d | 0, c | 0
        words[places[kind, 1]], words[places[kind, 0]] = b | 0, a | 0
        words[0] = kind
        for index in range(width):
            if count == 0 or words[index] != rows[count - 1].words[index]:
                self._count = count + 1
                return

    @inline
    def length(self: Any) -> int:
        return int(self._count)

    return Layout("moves", (Struct,), {"_rows": Int(), "_count": Int(), "add": add, "__len__": length})


def new_moves(layouts: Layouts) -> Any:
    """For a call from Python. Its options are `vars(moves)["options"]`."""
    moves = layouts.moves()
    moves._rows = address_of(vars(moves).setdefault("options", new_records(layouts.option, MOST_OPTIONS)))
    return moves


def _gap(size: int) -> Field:
    return Array(Int, size // 8)


@cache
def layouts_of(declared: Declaration) -> Layouts:
    together = "Whether all seats choose at once."
    public: Any = Layout("view", (BaseView,), {"together": Int(together), **_fields(declared, False)})
    view: Any = Layout("view", (public,), _shown(declared))
    head = {
        "players": Int("How many play."),
        "seat": Int("The seat that decides, from 0."),
        "_decision": Int(),
    }
    game: Any = Layout(
        "game",
        (Struct,),
        {
            **head,
            "over": Bool("Whether the game has ended."),
            "together": _Whole(together),
            **_fields(declared, False),
            **({"_shown": _gap(shown)} if (shown := size_of(view) - size_of(public)) else {}),
            **_fields(declared, True),
        },
    )
    names = list(dict.fromkeys(name for sentence in declared.moves for name in blanks_in(sentence)))
    # Where all moves are of one kind, their first number tells them apart.
    kind = Int("kind" * (len(declared.moves) > 1 or not names))
    option: Any = Layout("move", (Struct,), {"kind": kind} | {name: Int(name) for name in names})
    words: Any = Layout("words", (Struct,), {"words": _gap(size_of(game))})
    moves, counters = _moves(declared.moves, names), _counters(declared)
    behind: dict[str, Field] = {
        "tally": Nested(counters),
        "lead": Nested(Lead),
        "tally_by_seat": List(counters, declared.players[1], length="players"),
        "_rng": Nested(Rng),
        "_played": Int(),  # moves
        "_imagined": Int(),
        "_choosers": Int(),  # of a simultaneous choice, so far
        "_chosen": List(option, declared.players[1], length="players"),
        "_moves": Nested(moves),
        "_code": Nested(Code),
        "_call": Nested(Call),
        "_move": Nested(option),
        **{name: Nested(words) for name in ("_before", "_start", "_low", "_high")},
    }
    hidden = {"_hidden": _gap(size)} if (size := size_of(game) - size_of(view)) else {}
    return Layouts(game, view, Layout("State", (view,), hidden | behind), option, moves, counters, words)
