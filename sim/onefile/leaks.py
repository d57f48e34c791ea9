"""Compares what a seat is shown of two states."""

from __future__ import annotations

from copy import copy
from typing import Any

import numpy as np

from ..kernels.structs import bytes_of, fields_of, size_of
from .declaration import Declaration
from .fields import OWN_BACK, OWNER
from .flow import flow_of
from .layouts import layouts_of, unseen_name


def differences(declared: Declaration, one: Any, other: Any) -> list[str]:
    """The fields in which their views differ."""
    view = layouts_of(declared).view
    if np.array_equal(bytes_of(one)[: size_of(view)], bytes_of(other)[: size_of(view)]):
        return []
    fields = fields_of(view).values()
    return [each.name for each in fields if not np.array_equal(each.bytes_in(one), each.bytes_in(other))]


def _hidden_cards(declared: Declaration, state: Any, back: str) -> Any:
    game, counts = layouts_of(declared).game(bytes_of(state)), []
    for name, part in declared.hidden_cards()[back]:
        places = getattr(game, name) if part.per_seat else [getattr(game, name)]
        rows = np.array([place._counts for place in places])
        counts.append(rows if back == OWN_BACK else rows.sum(axis=0))
    return np.sum(counts, axis=0)


def given_away(declared: Declaration, one: Any, other: Any, seat: int) -> str | None:
    """The places whose cards `unseen` gives away: it tells the two views apart, and nothing else does."""
    for back, places in declared.hidden_cards().items():
        if np.array_equal(_hidden_cards(declared, one, back), _hidden_cards(declared, other, back)):
            continue
        both = [copy(one), copy(other)]
        for each in both:
            each.seat = seat
            flow_of(declared).show(each)
        own = {unseen_name(back), *(name for name, part in places if part.seen_by == OWNER)}
        if set(differences(declared, *both)) <= own:
            return " or ".join(name for name, _ in places)
    return None
