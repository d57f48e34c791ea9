"""Reads numbers as people write them."""

import math
import re
from decimal import Decimal
from numbers import Integral, Real
from typing import Final

from ...sim.errors import InputError
from ...sim.names import quoted
from .text import narrow

MAX_GAMES: Final = 10**12
MAX_SEED: Final = 2**63 - 1

_LONGEST: Final = 200
_DIGITS: Final = r"[0-9]+(?:_[0-9]+)*"
_DECIMAL: Final = re.compile(rf"[+-]?(?:{_DIGITS}(?:\.{_DIGITS})?|\.{_DIGITS})(?:e[+-]?[0-9]{{1,3}})?")
# TOML's own form, whose exponent may be too long for a Decimal.
_FLOAT: Final = re.compile(rf"[+-]?(?:{_DIGITS}(?:\.{_DIGITS})?e[+-]?{_DIGITS}|inf|nan)")
# "000" is no number: it is what is left of "1,000" in a list.
_INTEGER: Final = re.compile(rf"[+-]?(?!0[0-9]{{2}}$){_DIGITS}")
_OTHER_BASE: Final = re.compile(r"0x[0-9a-f]+(?:_[0-9a-f]+)*|0o[0-7]+(?:_[0-7]+)*|0b[01]+(?:_[01]+)*")
_GROUPED: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:([,' ])[0-9]{3})(?:\1[0-9]{3})*")
_POINT_OR_THOUSANDS: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_SUFFIXES: Final = {"k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9, "\u4e07": 10**4, "\u5104": 10**8}


def read_number(text: str) -> int | float | None:
    """The number that one word spells, if any."""
    word = _plain(text)
    if len(word) > _LONGEST:
        return None
    if _INTEGER.fullmatch(word):
        return int(word)
    if _OTHER_BASE.fullmatch(word):
        return int(word, 0)
    if (_DECIMAL.fullmatch(word) and set(word) & set(".e")) or _FLOAT.fullmatch(word):
        return float(word)
    return None


def whole_number(value: object) -> int | None:
    """The whole number that a value stands for, if any. "1.000" has two readings, and so none."""
    if isinstance(value, str):
        word = _plain(value)
        if len(word) > _LONGEST or _POINT_OR_THOUSANDS.fullmatch(word):
            return None
        if _GROUPED.fullmatch(word):
            return int(re.sub(r"[,' ]", "", word))
        number = read_number(word)
        if not isinstance(number, float):
            return number
        return _if_whole(Decimal(word if 0 < abs(number) < math.inf else number))
    if isinstance(value, bool):
        return None
    if isinstance(value, Integral):
        return int(value)
    return _if_whole(Decimal(float(value))) if isinstance(value, Real) else None


def parse_games(value: str | float) -> int:
    """A number of games: 1000, "1e6", "1_000_000", "500k", "2M"."""
    games = whole_number(value)
    if games is None and isinstance(value, str):
        word = _plain(value)
        digits, factor = word[:-1].rstrip(), _SUFFIXES.get(word[-1:])
        if factor and len(digits) <= _LONGEST and _DECIMAL.fullmatch(digits):
            games = _if_whole(Decimal(digits) * factor)
    if games is None:
        raise InputError(
            f"the number of games must be a whole number such as 10000, 1e6, 500k or 2M, not {_shown(value)}."
        )
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"the number of games must be from 1 to {MAX_GAMES:,}, not {_shown(value)}.")
    return games


def parse_precision(value: str | float, what: str = "precision") -> float:
    """A small part of a win share, such as the half-width wanted of its interval: 0.005 or "0.5%"."""
    # A precision has no thousands, so a comma can only be the decimal point.
    word = _plain(str(value)).removeprefix("\u00b1").replace(",", ".")
    digits = word.removesuffix("%").strip()
    if len(digits) > _LONGEST or not _DECIMAL.fullmatch(digits):
        raise InputError(f"the {what} must be a number such as 0.005 or 0.5%, not {_shown(value)}.")
    precision = float(Decimal(digits) / (100 if word.endswith("%") else 1))
    if not 0 < precision < 0.5:
        hint = f' Did you mean "{digits}%"?' if 0 < precision < 50 and not word.endswith("%") else ""
        raise InputError(f"the {what} must be above 0 and below 0.5 (50%), not {_shown(value)}.{hint}")
    if precision < 1 / MAX_GAMES:
        raise InputError(f"a {what} of {_shown(value)} needs more games than the limit of {MAX_GAMES:,}.")
    return precision


def parse_seed(value: str | int) -> int:
    """A seed. Leading zeros are allowed, as in a date."""
    seed = whole_number(re.sub(r"^0+(?=[0-9])", "", _plain(value)) if isinstance(value, str) else value)
    if seed is None or not 0 <= seed <= MAX_SEED:
        raise InputError(f"the seed must be a whole number from 0 to {MAX_SEED}, not {_shown(value)}.")
    return seed


def _plain(text: str) -> str:
    return narrow(text).strip().lower()


def _if_whole(number: Decimal) -> int | None:
    return int(number) if number.is_finite() and number == number.to_integral_value() else None


def _shown(value: object) -> str:
    return quoted(str(value))
