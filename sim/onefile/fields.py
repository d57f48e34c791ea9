"""The public names with which a game's file declares its state, its settings and its moves."""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from typing import Any, Final

from ..errors import InputError
from ..names import choose, printable, quoted

LARGEST: Final = 10**9  # so that a product of two cannot wrap, and any fits a stored run's columns
MOST_CARDS: Final = 2_000
HIGHEST_CARD: Final = 999
MOST_CELLS: Final = 10_000
MOST_BLANKS: Final = 4
EVERYONE, OWNER, NOBODY = SIGHTS = ("everyone", "owner", "nobody")
OWN_BACK: Final = "own"
BLANK: Final = re.compile(r"\{([^{}]*)\}")


def whole(value: Any, what: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        shown = "a Setting" if isinstance(value, Setting) else reprlib.repr(value)
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {shown}.")
    return int(value)


def one_line(text: Any, what: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{what} must be text, not {reprlib.repr(text)}.")
    return printable(" ".join(text.split()))


class _Declared:
    doc: str

    def _set(self, **values: Any) -> None:
        vars(self).update(values)

    def __post_init__(self) -> None:
        self._set(doc=one_line(self.doc, f"the doc of a {type(self).__name__}"))


@dataclass(frozen=True)
class Setting(_Declared):
    """A whole number from `low` to `high`, or `True` or `False`, that `--set` changes and the rules read."""

    default: int
    low: int | None = None
    high: int | None = None
    doc: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.default, bool):
            self._set(low=None, high=None, doc=self.low if isinstance(self.low, str) else self.doc)
        else:
            low = whole(self.low, "the low of a Setting(default, low, high, doc)")
            high = whole(self.high, "the high of a Setting(default, low, high, doc)", low)
            self._set(low=low, high=high, default=whole(self.default, "the default of a Setting", low, high))
        super().__post_init__()


class _Seen(_Declared):
    per_seat: bool
    seen_by: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(per_seat=bool(self.per_seat), seen_by=choose(str(self.seen_by), SIGHTS, "value of seen_by"))
        if self.seen_by == OWNER and not self.per_seat:
            raise InputError('what is seen_by="owner" needs per_seat=True, so that each seat owns one.')


class _Ranged(_Seen):
    low: int
    high: int

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(low=whole(self.low, "low"))
        self._set(high=whole(self.high, "high", self.low))


@dataclass(frozen=True)
class Number(_Ranged):
    """A whole number, which starts at 0, or as near to it as `low` and `high` allow.

    With `counted`, its last value is kept for each game, and results show it.
    """

    doc: str = ""
    _: KW_ONLY
    per_seat: bool = False
    seen_by: str = EVERYONE
    low: int = -LARGEST
    high: int = LARGEST
    counted: bool = False


@dataclass(frozen=True)
class Grid(_Ranged):
    """A NumPy array of such numbers. `shape` is a length, or a tuple such as `(3, 3)`."""

    shape: int | Sequence[int]
    doc: str = ""
    _: KW_ONLY
    per_seat: bool = False
    seen_by: str = EVERYONE
    low: int = -LARGEST
    high: int = LARGEST

    def __post_init__(self) -> None:
        given = self.shape if isinstance(self.shape, tuple | list) and self.shape else [self.shape]
        self._set(shape=(shape := tuple(whole(side, "each side of a Grid", 1, MOST_CELLS) for side in given)))
        whole(math.prod(shape), "the number of a Grid's cells", 1, MOST_CELLS)
        super().__post_init__()


@dataclass(frozen=True)
class _Cards(_Seen):
    cards: Iterable[int]
    doc: str = ""
    _: KW_ONLY
    per_seat: bool = False
    seen_by: str = EVERYONE
    full: bool = False
    back: str = ""

    def __post_init__(self) -> None:
        kind = type(self).__name__
        if not isinstance(self.cards, Iterable) or isinstance(self.cards, str):
            raise InputError(f"a {kind} first takes all the cards that it can hold, such as range(1, 11).")
        cards = tuple(whole(card, "a card", 0, HIGHEST_CARD) for card in self.cards)
        whole(len(cards), f"the number of a {kind}'s cards", 1, MOST_CARDS)
        if not isinstance(self.back, str) or not re.fullmatch(r"\w*", self.back):
            raise InputError(f'a back is one word, such as "red", not {reprlib.repr(self.back)}.')
        if self.back == OWN_BACK and not self.per_seat:
            raise InputError(
                f'cards with back="{OWN_BACK}" stay with their seat, so they need per_seat=True.'
            )
        self._set(cards=cards, full=bool(self.full))
        super().__post_init__()


@dataclass(frozen=True)
class Pile(_Cards):
    """Cards in no order, such as a hand or a bag. `cards` lists all that it can hold, each as a number.

    It starts empty, or with `full` holds them all. Hidden cards with the same `back` cannot be told apart.
    """


@dataclass(frozen=True)
class Deck(_Cards):
    """Cards in order, from the top. It takes what a `Pile` takes."""


Part = Setting | Number | Grid | Pile | Deck


def is_bounded(part: Number | Grid) -> bool:
    return part.low > -LARGEST and part.high < LARGEST


def start_of(part: Number | Grid) -> int:
    return min(max(0, part.low), part.high)


def sizes_name(name: str, part: Pile | Deck) -> str:
    return name + ("_sizes" if part.per_seat else "_size")


class Move(int):
    """A kind of move, which knows the sentences of all kinds."""

    sentences: tuple[str, ...]


def blanks_in(sentence: str) -> list[str]:
    return BLANK.findall(sentence)


def checked_sentences(sentences: Iterable[Any]) -> tuple[str, ...]:
    checked = tuple(one_line(sentence, "a move") for sentence in sentences)
    if not (checked and all(checked)):
        raise InputError('name each kind of move, as in mc.moves("pass", "play the {card}").')
    for sentence in checked:
        blanks = blanks_in(sentence)
        if len(blanks) > MOST_BLANKS or len(set(blanks)) < len(blanks):
            raise InputError(
                f"the move {quoted(sentence)} may have up to {MOST_BLANKS} blanks, all different."
            )
        for name in blanks:
            if name == "kind" or not name.isidentifier() or name.startswith("_"):
                raise InputError(f"{quoted(name)} cannot be read as move.NAME. Rename that blank.")
    return checked


def moves(*sentences: str) -> Any:
    """The kinds of move, as constants: `PASS, PLAY = moves("pass", "play the {card}")`.

    Each blank is a whole number that a move carries, here `move.card`. One sentence gives one constant.
    """
    checked = checked_sentences(sentences)
    kinds = tuple(Move(number) for number in range(len(checked)))
    for kind in kinds:
        kind.sentences = checked
    return kinds if kinds[1:] else kinds[0]
