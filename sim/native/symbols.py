"""Gives object code the addresses that differ from process to process. It knows each by a name."""

from __future__ import annotations

import ctypes
import sys
import threading
from collections.abc import Collection, Sequence
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any, Final

import llvmlite.binding as llvm
from numpy.typing import NDArray

Arrays = Sequence[NDArray[Any]]

ARRAY: Final = "meeplecarlo_array_{}"
# For `safeguards.py`: the keys of two words that each thread has, and the bytes that recursion may take.
HIGHEST, LAST_KEPT, STACK_ROOM = "meeplecarlo_highest", "meeplecarlo_last_kept", "meeplecarlo_stack_room"
_stack_room = ctypes.c_int64(sys.maxsize)


def numba_folder() -> Path:
    spec = find_spec("numba")
    assert spec and spec.origin
    return Path(spec.origin).parent


def _stack_size() -> int:
    """The least that the main thread and any other can be expected to have."""
    chosen = threading.stack_size()
    threading.stack_size(chosen)  # asking resets it
    size = 2_000_000  # on Windows, and for a thread on Linux when there is no limit
    if sys.platform != "win32":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_STACK)[0]) != resource.RLIM_INFINITY:
            size = min(limit, 16 * 2**20)  # macOS gives a thread no more
    return min(size, chosen or size)


@cache
def _supply_safeguards() -> None:
    llvm.add_symbol(STACK_ROOM, ctypes.addressof(_stack_room))
    for name in (HIGHEST, LAST_KEPT):
        key = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
        ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(key))
        llvm.add_symbol(name, key)


def _extension(name: str) -> Any:
    """One of numba's modules in C, without its package."""
    spec = PathFinder.find_spec(name, [str(numba_folder().joinpath(*name.split(".")[1:-1]))])
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.modules.pop(name, None)  # so that numba can still import it as its own
    return module


@cache
def _supply_numbas_c() -> None:
    """All that most code needs of numba to allocate, or to call beyond the C library."""
    runtime = _extension("numba.core.runtime._nrt_python")
    runtime.memsys_use_cpython_allocator()
    for prefix, module in (("NRT_", runtime), ("numba_", _extension("numba._helperlib"))):
        for name, address in module.c_helpers.items():
            llvm.add_symbol(prefix + name, address)


def _are_known(names: Collection[str]) -> bool:
    return all(map(llvm.address_of_symbol, names))


def supply(needs: Collection[str], arrays: Arrays) -> None:
    """Code that is loaded next finds all that it needs, and these arrays by their numbers."""
    for number, array in enumerate(arrays):
        llvm.add_symbol(ARRAY.format(number), array.ctypes.data)
    _supply_safeguards()
    if STACK_ROOM in needs:
        _stack_room.value = min(_stack_room.value, _stack_size() * 7 // 8)
    is_windows = sys.platform == "win32"  # it also lacks helpers that LLVM calls without declaring them
    if not (is_windows or _are_known(needs) or "numba" in sys.modules):
        _supply_numbas_c()
    if is_windows or not _are_known(needs):
        from numba.core.registry import cpu_target

        cpu_target.target_context.refresh()
