"""What compiled users' code needs and numba lacks: a bound on recursion, and an owner for every record.

Both need a word for each thread. Python's own thread-specific storage has one on every system, without the
GIL. Code with no recursion and no array of records is emitted as numba would emit it.
"""

from __future__ import annotations

from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.lowering import Lower

from .symbols import HIGHEST, LAST_KEPT, STACK_ROOM
from .types import POINTER, WORD

_KEPT: Final = 2**62  # a count of references that no release brings down to zero


def _supplied(module: Any, name: str) -> Any:
    return module.globals.get(name) or ir.GlobalVariable(module, WORD, name)


class _ThreadWord:
    def __init__(self, key: str) -> None:
        self._key = key

    def _call(self, builder: Any, name: str, returns: Any, *words: Any) -> Any:
        kind = ir.FunctionType(returns, [WORD] * (1 + len(words)))
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [builder.ptrtoint(_supplied(builder.module, self._key), WORD), *words])

    def get(self, builder: Any) -> Any:
        return self._call(builder, "PyThread_tss_get", WORD)

    def set(self, builder: Any, word: Any) -> None:
        self._call(builder, "PyThread_tss_set", cgutils.int32_t, word)


_highest = _ThreadWord(HIGHEST)  # the shallowest place on the stack from which a recursive call was made
# The address of a link: that of the link before it, and that of an array's count.
_last_kept = _ThreadWord(LAST_KEPT)


def _stack_is_full(module: Any) -> Any:
    """A function of its own, so that it takes no room in the frames that it counts."""
    function = cgutils.get_or_insert_function(module, ir.FunctionType(ir.IntType(1), []), "stack_is_full")
    if function.is_declaration:
        function.linkage = "internal"
        function.attributes.add("noinline")
        builder = ir.IRBuilder(function.append_basic_block())
        here = builder.ptrtoint(builder.alloca(WORD), WORD)
        used = builder.sub(_highest.get(builder), here)
        with builder.if_then(builder.icmp_signed("<", used, WORD(0))):
            _highest.set(builder, here)
        builder.ret(builder.icmp_signed(">", used, builder.load(_supplied(module, STACK_ROOM))))
    return function


def _holds_records(kind: Any) -> bool:
    return isinstance(kind, types.Array) and isinstance(kind.dtype, types.Record)


class Safeguarded(Lower):  # type: ignore[misc]
    records_were_seen = False

    def init(self) -> None:
        super().init()
        Safeguarded.records_were_seen |= any(map(_holds_records, self.fndesc.typemap.values()))

    def _lower_call_RecursiveCall(self, *call: Any) -> Any:
        """Every circle of calls has one of these."""
        with cgutils.if_unlikely(self.builder, self.builder.call(_stack_is_full(self.module), [])):
            self.return_exception(RecursionError)
        return super()._lower_call_RecursiveCall(*call)

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        """A record points into its array without holding it, so the array is kept until the next call."""
        builder, value = self.builder, super().lower_assign(kind, statement)
        if _holds_records(kind):
            count = builder.bitcast(self.context.make_helper(builder, kind, value).meminfo, WORD.as_pointer())
            with (
                builder.if_then(cgutils.is_not_null(builder, count)),
                builder.if_then(builder.icmp_signed("<", builder.load(count), WORD(_KEPT // 2))),
            ):
                builder.store(WORD(_KEPT), count)
                link = cgutils.pack_array(builder, [_last_kept.get(builder), builder.ptrtoint(count, WORD)])
                memory = self.context.nrt.allocate(builder, WORD(16))
                builder.store(link, builder.bitcast(memory, link.type.as_pointer()))
                _last_kept.set(builder, builder.ptrtoint(memory, WORD))
        return value


class Outermost(Safeguarded):
    """For the function that the engine calls, which frees what the thread's last call kept."""

    def pre_lower(self) -> None:
        super().pre_lower()
        if not Safeguarded.records_were_seen:
            return
        builder, nrt = self.builder, self.context.nrt
        builder.branch(again := builder.append_basic_block())
        builder.position_at_end(again)
        link = builder.inttoptr(_last_kept.get(builder), ir.ArrayType(WORD, 2).as_pointer())
        with builder.if_then(cgutils.is_not_null(builder, link)):
            before, count = cgutils.unpack_tuple(builder, builder.load(link))
            _last_kept.set(builder, before)
            nrt.free(builder, builder.bitcast(link, POINTER))
            builder.store(WORD(1), builder.inttoptr(count, WORD.as_pointer()))
            nrt.decref(builder, types.MemInfoPointer(types.voidptr), builder.inttoptr(count, POINTER))
            builder.branch(again)
