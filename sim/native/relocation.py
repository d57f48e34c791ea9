"""Puts names in place of the addresses that numba writes into users' code, so that it can be kept."""

from __future__ import annotations

from typing import Any, Final

import llvmlite.binding as llvm
from numba.core.codegen import RuntimeLinker
from numba.core.environment import lookup_environment
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from .symbols import ARRAY, Arrays

OF_THIS_PROCESS: Final = "meeplecarlo_address_"  # begins a name that no other process can make good
_ADDRESS: Final = "numba.dynamic.globals."  # begins the name of a variable that holds one, in hexadecimal


def _for_now(address: int) -> str:
    llvm.add_symbol(name := f"{OF_THIS_PROCESS}{address:x}", address)
    return name


def _in_numbas_engine(function: str) -> int:
    """A library's function. For one that was never compiled, numba has a function that raises."""
    address = cpu_target.target_context.codegen()._engine.get_function_address(function)
    return int(address or rtsys.library.get_pointer_to_function("nrt_unresolved_abort"))


def relocate(module: Any, arrays: Arrays, calls_python: bool) -> list[Any]:
    """Make a constant of each pointer that numba fills in. Returns the objects that must stay alive.

    Most are never read, and the optimiser drops them with their names.
    """
    functions = {function.name for function in module.functions if not function.is_declaration}
    known: dict[int, str | None] = {each.ctypes.data: ARRAY.format(n) for n, each in enumerate(arrays)}
    known |= dict.fromkeys(map(id, arrays))  # only Python would ask for an array's owner
    targets: dict[str, str | None] = {}
    alive = []
    for name in (variable.name for variable in module.global_variables):
        if name.startswith(_ADDRESS):
            address = int(name.removeprefix(_ADDRESS).partition(".")[0], 16)
            targets[name] = known[address] if address in known else _for_now(address)
        elif name.startswith(RuntimeLinker.PREFIX):  # functions that call each other
            called = name.removeprefix(RuntimeLinker.PREFIX)
            targets[name] = called if called in functions else _for_now(_in_numbas_engine(called))
        elif calls_python and (environment := lookup_environment(name)) is not None:
            alive.append(environment)
            targets[name] = _for_now(id(environment))
    lines = [
        f'declare void @"{target}"()' if target in functions else f'@"{target}" = external global i8'
        for target in dict.fromkeys(filter(None, targets.values()))
    ]
    lines += [f'@"{name}" = constant ptr ' + (f'@"{to}"' if to else "null") for name, to in targets.items()]
    module.link_in(llvm.parse_assembly("\n".join(lines)))  # numba's own definitions are weak
    return alive
