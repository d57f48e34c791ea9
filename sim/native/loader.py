"""Loads object code into this process with llvmlite alone, which takes a tenth of numba's time to import."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any, Final

import llvmlite.binding as llvm

from .calls import Entry
from .symbols import Arrays, supply

ENTRY_NAME: Final = "meeplecarlo_entry"


@dataclass(frozen=True)
class ObjectCode:
    code: bytes
    needs: tuple[str, ...]  # functions of other libraries that it calls
    holds: object = None  # what it points to, if it is good in this process only


@cache
def host() -> tuple[str, str, str]:
    """The system, the processor and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def target_machine() -> Any:
    triple, cpu, features = host()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


def load(compiled: ObjectCode, arrays: Arrays = ()) -> Entry:
    """`arrays` are those that it reads where they lie."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    supply(compiled.needs, arrays)
    engine.add_object_file(llvm.ObjectFileRef.from_data(compiled.code))
    engine.finalize_object()
    return Entry(engine.get_function_address(ENTRY_NAME), (engine, arrays, compiled.holds))
