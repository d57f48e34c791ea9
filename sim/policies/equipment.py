"""What a user's policy is given besides its arguments: its memory, and the decision that its tools work on.

A tool takes no view and no options from the policy, so it cannot be handed two that do not belong together.
"""

from __future__ import annotations

from typing import Any, Final

from ..engine.loop import Cell, Mind
from ..kernels.kernel import address_of, clear, inline, records_at, struct_at
from ..kernels.structs import Int, Records, Struct, new_records

FLOAT_SIZE: Final = 8


class AskedInVain(Exception):
    """A policy that another one asked has failed. The fault is that of the one asked."""


class Case(Struct):
    """The decision at hand, for one policy on one thread. All its seats share it, one call at a time."""

    number = Int()  # of the call, so that nothing which one seat leaves can be read by the next
    shown = Int()  # the view; this and the next four are addresses
    options = Int()
    rng = Int()
    memories = Int()  # those of the seat's whole bot
    scratch = Int()
    count = Int()  # of the options
    memory_at = Int()  # in bytes
    memory_size = Int()
    scratch_size = Int()


def new_case(memory_at: int, memory: int, scratch: int) -> Case:
    case = Case()
    case.memory_at, case.memory_size, case.scratch_size = FLOAT_SIZE * memory_at, memory, scratch
    case.scratch = address_of(vars(case).setdefault("kept", new_records(Cell, scratch)))
    return case


@inline
def open_case(address: int, view: Any, options: Records[Any], mind: Mind) -> Case:
    case = struct_at(address, Case)
    case.number += 1
    case.shown, case.options, case.count = address_of(view), address_of(options), len(options)
    case.rng, case.memories = address_of(mind.rng), mind.memory
    clear(records_at(case.scratch, Cell, case.scratch_size))
    return case
