"""Lets compiled code call a struct's kernels as methods, and take it for a list of whole numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, overload, register_model

from ..kernels.structs import ITEM_SHIFT, methods_of
from .pieces import AS_PIECE, NO_WRAPPERS
from .types import WORD, CollectionIterator, CollectionType

_OPTIONS: Final = AS_PIECE | NO_WRAPPERS
_OPERATIONS: Final = {len: "__len__", operator.getitem: "__getitem__", operator.contains: "__contains__"}


class _Method(types.BoundFunction):
    """A kernel, with its owner as the first argument."""

    def __init__(self, function: Any, owner: CollectionType) -> None:
        self.function, self.this = function, owner
        types.Opaque.__init__(self, f"{function} of {owner}")

    @property
    def key(self) -> Any:
        return self.function, self.this

    def unify(self, context: Any, other: Any) -> None:
        """No two are alike."""

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        return self.function.get_call_type(context, (self.this, *arguments), keywords).as_method()

    def get_impl_key(self, signature: Any) -> Any:
        return self.function.get_impl_key(signature.as_function())


@infer_getattr
class _Methods(AttributeTemplate):
    key = CollectionType

    def generic_resolve(self, owner: CollectionType, name: str) -> Any:
        method = methods_of(owner.layout).get(name)
        return method and _Method(self.context.resolve_value_type(method), owner)


def _operate(name: str) -> Callable[..., Any]:
    def find(owner: Any, *others: Any) -> Any:
        method = methods_of(owner.layout).get(name) if isinstance(owner, CollectionType) else None
        if method is None:
            return None
        return (lambda owner, other: method(owner, other)) if others else lambda owner: method(owner)

    return find


for _operation, _name in _OPERATIONS.items():
    overload(_operation, jit_options=_OPTIONS, strict=False)(_operate(_name))


@overload(bool, jit_options=_OPTIONS, strict=False)
def _has_any(owner: Any) -> Any:
    return (lambda owner: len(owner) > 0) if isinstance(owner, CollectionType) else None


@overload(operator.not_, jit_options=_OPTIONS, strict=False)
def _has_none(owner: Any) -> Any:
    return (lambda owner: len(owner) == 0) if isinstance(owner, CollectionType) else None


@overload(sum, jit_options=_OPTIONS, strict=False)
def _sum(owner: Any) -> Any:
    def add_up(owner: Any) -> int:
        total = 0
        for item in owner:
            total += item
        return total

    return add_up if isinstance(owner, CollectionType) else None


@overload(any, jit_options=_OPTIONS, strict=False)
def _any(items: Any) -> Any:
    return lambda items: len([1 for item in items if item]) > 0


@overload(all, jit_options=_OPTIONS, strict=False)
def _all(items: Any) -> Any:
    return lambda items: len([1 for item in items if not item]) == 0


register_model(_Method)(models.OpaqueModel)


@register_model(CollectionIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: CollectionIterator) -> None:
        members = [("collection", iterator.collection), ("cursor", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


@lower_builtin("getiter", CollectionType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.collection, iterator.cursor = arguments[0], cgutils.alloca_once_value(builder, WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", CollectionIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    iterator, owner = (
        context.make_helper(builder, signature.args[0], arguments[0]),
        signature.args[0].collection,
    )
    given = [iterator.collection, builder.load(iterator.cursor)]
    step = methods_of(owner.layout)["_after"]
    cursor = context.compile_internal(builder, step, types.int64(owner, types.int64), given)
    result.set_valid(builder.icmp_signed(">", cursor, WORD(0)))
    result.yield_(builder.ashr(cursor, WORD(ITEM_SHIFT)))
    builder.store(cursor, iterator.cursor)
