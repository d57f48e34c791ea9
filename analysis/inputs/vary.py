"""Reads `--vary KEY=A,B` into a grid. What a key and its values mean is for the caller to say."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final

from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.names import fold, quoted
from .conform import shown
from .numbers import read_number, whole_number
from .text import narrow
from .values import format_value, split_outside_brackets

MAX_VARIANTS: Final = 128
Vary = str | Sequence[str] | Mapping[str, Any]

_RANGE: Final = re.compile(r"([-+]?[0-9][0-9._]*?)\s*(?:\.\.\.?|\u2026)\s*([-+]?[0-9][0-9._]*)")


@dataclass(frozen=True)
class Axis:
    key: str
    values: tuple[str | Policy, ...]  # as text, but for a policy that was passed as an object
    is_range: bool = False  # the values are then its two ends


def read_axes(vary: Vary, grid: bool = True) -> list[Axis]:
    """From `KEY=A,B` texts, or a dict of keys and their lists of values.

    Axes that make no `grid` may be many, and one that is a lone range is kept as that, whole or not.
    """
    if isinstance(vary, Mapping):
        given = [(str(key), values) for key, values in vary.items()]
    else:
        given = list(
            map(_parse, vary if isinstance(vary, Sequence) and not isinstance(vary, str) else [vary])
        )
    axes = [(not grid and _range(key, values)) or _axis(key, _given(values)) for key, values in given]
    keys = [fold(axis.key) for axis in axes]
    for axis, key in zip(axes, keys, strict=True):
        if keys.count(key) > 1:
            raise InputError(f"--vary names {quoted(axis.key)} twice. Give all its values at once: KEY=A,B.")
    if grid and (size := math.prod(len(axis.values) for axis in axes)) > MAX_VARIANTS:
        sides = " x ".join(str(len(axis.values)) for axis in axes[:8]) + " x ..." * (len(axes) > 8)
        size_text = f" = {size:,}" * (len(axes) <= 8)
        raise InputError(f"--vary makes a grid of {sides}{size_text} variants. The limit is {MAX_VARIANTS}.")
    return axes


def _parse(text: Any) -> tuple[str, str]:
    if not isinstance(text, str):
        raise InputError(f'vary takes a dict or "KEY=A,B" texts, not {shown(text)}.')
    equals = narrow(text).find("=")
    key = narrow(text[: max(equals, 0)]).strip()
    if not key:
        raise InputError(f"--vary {quoted(text)}: expected KEY=A,B, such as players=3,4.")
    return key, text[equals + 1 :]


def _range(key: str, values: Any) -> Axis | None:
    if isinstance(values, range) and abs(values.step) == 1 and values:
        return Axis(key, (str(values[0]), str(values[-1])), is_range=True)
    ends = _RANGE.fullmatch(narrow(values).strip()) if isinstance(values, str) else None
    if ends is None or any(read_number(end) is None for end in ends.groups()):
        return None
    return Axis(key, ends.groups(), is_range=True)


def _typed(text: str) -> Iterator[str]:
    parts = split_outside_brackets(text, ",")
    for part in parts if parts[-1] else parts[:-1]:
        if not part:
            raise InputError("a value is missing. For an empty list write [].")
        if not (ends := _RANGE.fullmatch(narrow(part))):
            yield part
            continue
        first, last = (None if "." in end else whole_number(end) for end in ends.groups())
        if first is None or last is None:
            raise InputError("a range takes whole numbers, such as 1..6. List other values with commas.")
        step = 1 if last >= first else -1
        yield from map(str, range(first, last + step, step))


def _given(values: Any) -> Iterator[str | Policy]:
    if isinstance(values, str):
        yield from _typed(values)
        return
    for value in values if isinstance(values, Iterable) and not isinstance(values, Mapping) else [values]:
        plain = value.tolist() if hasattr(value, "tolist") else value  # NumPy's arrays and scalars
        yield plain if isinstance(plain, str | Policy) else format_value(plain)


def _axis(key: str, values: Iterator[str | Policy]) -> Axis:
    try:
        found = tuple(islice(values, MAX_VARIANTS + 1))
        if not found:
            raise InputError("it has no values.")
        if len(found) > MAX_VARIANTS:
            raise InputError(f"it has more values than the limit of {MAX_VARIANTS}.")
        if repeated := [value for value in found if found.count(value) > 1]:
            raise InputError(
                f"{quoted(str(repeated[0]))} is given twice. If the values are one list, put it in brackets."
            )
    except InputError as error:
        raise InputError(f"--vary {quoted(key)[1:-1]}: {error}") from None
    return Axis(key, found)
