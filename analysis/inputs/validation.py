"""Checks documents against a pydantic model, and turns what is wrong into one message."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, Final, TypeVar

from pydantic import BaseModel, ValidationError

from ...sim.engine.settings import SettingError, merged
from ...sim.errors import InputError
from .conform import conform, shown
from .document import Document, Index, KeyPath, key_name

Model = TypeVar("Model", bound=BaseModel)

_BOUNDS: Final = {
    "greater_than_equal": "at least {ge:,}",
    "greater_than": "above {gt:,}",
    "less_than_equal": "at most {le:,}",
    "less_than": "below {lt:,}",
    "finite_number": "finite",
}


def validate(
    model: type[Model],
    *documents: Document,
    base: Model | None = None,
    what: str = "key",
    check: Callable[[Model], None] | None = None,
) -> Model:
    """The model that the documents describe, laid in turn over `base`: tables merge, lists replace.

    Only the end result has to be valid. An error points at the last document that set the value at fault.
    A validator that raises SettingError can name the keys, and the row, to point at. So can `check`, which
    is given the valid model.
    """
    layers = [conform(document, model, what) for document in documents]
    data = reduce(merged, (layer.data for layer in layers), base.model_dump(by_alias=True) if base else {})
    try:
        valid = model.model_validate(data)
        if check:
            check(valid)
    except ValidationError as invalid:
        raise _first_error(invalid.errors()[0], data, layers) from None
    except SettingError as unplayable:
        raise _located(str(unplayable), (), unplayable, layers) or unplayable from None
    return valid


def _first_error(error: Mapping[str, Any], data: Any, layers: Sequence[Document]) -> InputError:
    path = _follow(error["loc"], data)
    message = _message(error, path)
    found = _located(message, path, error.get("ctx", {}).get("error"), layers)
    return found or (layers[-1].error(message) if layers else InputError(message))


def _located(message: str, path: KeyPath, cause: object, layers: Sequence[Document]) -> InputError | None:
    """The message at the line that set the value at fault, if any document did."""
    keys, row = (cause.keys, cause.row) if isinstance(cause, SettingError) else ((), None)
    suspects = [(*path, *(int(s) if s.isdigit() else s for s in key.split("."))) for key in keys] or [path]
    for candidates in (suspects, *([path[:n]] for n in range(len(path), 0, -1))):
        for layer in reversed(layers):
            for suspect in candidates:
                if suspect in layer.places:
                    return layer.error(message, *suspect, row=row)
    return None


def _follow(location: KeyPath, data: Any) -> KeyPath:
    """An error's path in the data, without the labels that pydantic adds for unions."""
    path: KeyPath = ()
    for step in location:
        in_list = isinstance(data, list | tuple) and step in range(len(data))
        if in_list or (isinstance(data, Mapping) and step in data):
            path, data = (*path, Index(step) if in_list else step), data[step]
    return path


def _message(error: Mapping[str, Any], path: KeyPath) -> str:
    name = key_name(path) if path else ""
    kind, context = error["type"], error.get("ctx", {})
    if "error" in context:
        return f"in {name}, {context['error']}" if name else str(context["error"])
    if kind == "missing":
        return f"{key_name(error['loc'][-1:])} is missing{f' from {name}' if name else ''}."
    if kind in _BOUNDS:
        subject = f"a key of {key_name(path[: len(error['loc']) - 2])}" if "[key]" in error["loc"] else name
        return f"{subject} must be {_BOUNDS[kind].format(**context)}, not {shown(error['input'])}."
    if kind == "too_long":
        return f"{name} has {len(error['input']):,} entries. The limit is {context['max_length']:,}."
    if kind == "too_short":
        return f"{name} has {len(error['input']):,} entries, and needs at least {context['min_length']}."
    return f"{name} cannot be {shown(error['input'])}. {error['msg']}."
