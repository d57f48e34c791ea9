"""Brings a document to a model's own spelling and types, so that pydantic need only check the values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from ...sim.engine.settings import merged
from ...sim.errors import InputError
from ...sim.names import fold, match, nearest, quoted, suggestion
from .document import Document, Index, KeyPath, Place, key_name, located
from .numbers import read_number, whole_number
from .toml import MAX_ENTRIES, MAX_NESTING, set_twice
from .values import parse_value

_TRUTHS: Final = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_LONGEST_KEY: Final = 100
_LISTS: Final = (list, tuple, set, frozenset, Sequence)


def conform(document: Document, model: type[BaseModel], what: str = "key") -> Document:
    """The document with the model's keys and types. `what` is the word for a key in messages."""
    walk = _Walk(document, model, what)
    return Document(document.source, walk.value(document.data, model, (), (), Place()), walk.places)


def shown(value: Any) -> str:
    """A wrong value, as a message names it."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Real):
        return "a number of that size" if isinstance(value, int) and abs(value) > 10**20 else str(value)
    if isinstance(value, Mapping):
        return "a table"
    return "a list" if isinstance(value, Iterable) else "nothing" if value is None else type(value).__name__


def field_types(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _is_model(annotation: Any) -> bool:
    return (
        isinstance(annotation, type) and get_origin(annotation) is None and issubclass(annotation, BaseModel)
    )


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _all_keys(model: type[BaseModel], path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for key, annotation in field_types(model).items():
        yield (*path, key)
        if _is_model(annotation):
            yield from _all_keys(annotation, (*path, key))


class _Tail(dict[str, Any]):
    """The rest of a dotted key, which has no place in the document apart from the whole key's."""


class _Walk:
    """Follows the data and the model together. `typed` is a value's path as written, `path` the model's."""

    def __init__(self, document: Document, model: type[BaseModel], what: str) -> None:
        self.places: dict[KeyPath, Place] = {}
        self._document, self._model, self._what = document, model, what

    def value(self, value: Any, annotation: Any, typed: KeyPath, path: KeyPath, outer: Place) -> Any:
        place = self._document.places.get(typed, Place(outer.line))
        self.places.setdefault(path, place)
        if len(path) > MAX_NESTING:
            raise self._error(f"lists and tables are nested deeper than the limit of {MAX_NESTING}.", place)
        annotation = _bare(annotation)
        origin = get_origin(annotation) or annotation
        if isinstance(value, BaseModel):
            value = value.model_dump(by_alias=True)
        elif hasattr(value, "tolist"):  # NumPy's arrays and scalars
            value = value.tolist()
        if origin in (Union, UnionType):
            return self._either(value, get_args(annotation), typed, path, place)
        if _is_model(annotation) or origin in (dict, Mapping):
            return self._table(value, annotation, typed, path, place)
        if origin in _LISTS:
            return self._list(value, annotation, typed, path, place)
        if origin is Literal:
            return self._choice(value, get_args(annotation), path, place)
        return self._scalar(value, annotation, path, place)

    def _either(
        self, value: Any, options: tuple[Any, ...], typed: KeyPath, path: KeyPath, place: Place
    ) -> Any:
        if value is None and NoneType in options:
            return None
        failures = []
        # The value's own type goes first, so that nothing is converted without need.
        for option in sorted(options, key=lambda o: (get_origin(_bare(o)) or _bare(o)) is not type(value)):
            if option is not NoneType:
                attempt = _Walk(self._document, self._model, self._what)
                try:
                    result = attempt.value(value, option, typed, path, place)
                except InputError as error:
                    failures.append(error)
                else:
                    self.places.update(attempt.places)
                    return result
        raise failures[0]

    def _table(self, value: Any, annotation: Any, typed: KeyPath, path: KeyPath, place: Place) -> Any:
        fields = field_types(annotation) if _is_model(annotation) else None
        if not isinstance(value, Mapping):
            keys = f"with the keys {', '.join(fields)}" if fields else "of keys and values"
            raise self._wrong(value, f"a table {keys}", path, place)
        table: dict[Any, Any] = {}
        for written, inner in value.items():
            inner_typed = typed if isinstance(value, _Tail) else (*typed, written)
            here = self._document.places.get(inner_typed, Place(place.line))
            key, inner_type, rest = self._key(written, annotation, fields, path, here)
            inner = _Tail({rest: inner}) if rest else inner
            # A table may be opened under two spellings, but a value may not be set under both.
            if (*path, key) in self.places and not isinstance(inner, Mapping):
                raise self._error(set_twice((*path, key), self.places[*path, key]), here)
            inner = self.value(inner, inner_type, inner_typed, (*path, key), here)
            table[key] = merged(table[key], inner) if key in table else inner
        return table

    def _key(
        self, written: Any, annotation: Any, fields: dict[str, Any] | None, path: KeyPath, place: Place
    ) -> tuple[Any, Any, str]:
        """The model's spelling of a key, the type of its value, and the rest of it if it is dotted."""
        if fields is None:
            key_type, inner_type = get_args(annotation) or (Any, Any)
            key_type = _bare(key_type)
            if key_type is int:
                if (number := whole_number(written)) is None:
                    raise self._error(
                        f"the keys of {key_name(path)} are numbers, not {shown(written)}.", place
                    )
                return number, inner_type, ""
            if get_origin(key_type) is not Literal:
                return written, inner_type, ""
            fields = dict.fromkeys(get_args(key_type), inner_type)
        head, _, rest = str(written).partition(".")
        if (key := match(head, fields)) is not None:
            return key, fields[key], rest
        if _is_model(annotation) and annotation.model_config.get("extra") == "allow":
            return written, Any, ""
        hint = self._hint(head[:_LONGEST_KEY], list(fields), path, place)
        raise self._error(f"unknown {self._what} {key_name((*path, written))}. {hint}", place)

    def _hint(self, written: str, known: list[str], path: KeyPath, place: Place) -> str:
        if path and place.line and (top := match(written, field_types(self._model))):
            return f"{quoted(top)} belongs to no table: move it above the first [table] line."
        everywhere = {".".join(keys): keys[-1] for keys in _all_keys(self._model)}
        if namesakes := [quoted(key) for key, last in everywhere.items() if fold(last) == fold(written)]:
            return f"Did you mean {' or '.join(namesakes[:3])}?"
        if close := nearest(written, known):
            in_list = any(isinstance(step, Index) for step in path)
            return f"Did you mean {quoted(close) if in_list else key_name((*path, close))}?"
        if not path and (close := nearest(written, everywhere)):
            return f"Did you mean {quoted(close)}?"
        return suggestion(written, known)

    def _list(self, value: Any, annotation: Any, typed: KeyPath, path: KeyPath, place: Place) -> list[Any]:
        types = [entry for entry in get_args(annotation) if entry is not ...] or [Any]
        if isinstance(value, str) and _bare(types[0]) in (int, float):
            with suppress(InputError):
                value = listed if isinstance(listed := parse_value(value), list) else value
        if value is None or isinstance(value, Mapping):
            raise self._wrong(value, "a list", path, place)
        single = isinstance(value, str | bytes) or not isinstance(value, Iterable)
        entries = []
        for n, entry in enumerate([value] if single else islice(value, MAX_ENTRIES)):
            inner_type = types[min(n, len(types) - 1)]
            entries.append(
                self.value(entry, inner_type, typed if single else (*typed, n), (*path, Index(n)), place)
            )
        if len(entries) == MAX_ENTRIES:
            raise self._error(f"there are more values than the limit of {MAX_ENTRIES:,}.", place)
        return entries

    def _choice(self, value: Any, options: tuple[Any, ...], path: KeyPath, place: Place) -> Any:
        by_name = {str(option): option for option in options}
        name = value if isinstance(value, str) else shown(value)
        if (found := match(name, by_name)) is not None:
            return by_name[found]
        close = nearest(name, by_name)
        wanted = " or ".join(map(shown, options))
        raise self._wrong(value, wanted, path, place, f" Did you mean {quoted(close)}?" if close else "")

    def _scalar(self, value: Any, annotation: Any, path: KeyPath, place: Place) -> Any:
        if isinstance(value, _Tail) and annotation is not Any:
            raise self._error(f"{key_name(path)} is not a table, so it has no {quoted(*value)}.", place)
        if annotation is int:
            if (number := whole_number(place.written or value)) is None:
                raise self._wrong(place.written or value, "a whole number", path, place)
            return number
        if annotation is float:
            real = read_number(value) if isinstance(value, str) else value
            if isinstance(real, bool) or not isinstance(real, Real):
                raise self._wrong(value, "a number", path, place)
            return real
        if annotation is bool:
            if not isinstance(value, str | int) or (word := fold(str(value))) not in _TRUTHS:
                raise self._wrong(value, "true or false", path, place)
            return _TRUTHS[word]
        if annotation is str and not isinstance(value, str):
            if not place.written:
                raise self._wrong(value, "text in quotes", path, place)
            return place.written
        return value

    def _wrong(self, value: Any, wanted: str, path: KeyPath, place: Place, hint: str = "") -> InputError:
        return self._error(f"{key_name(path)} must be {wanted}, not {shown(value)}.{hint}", place)

    def _error(self, message: str, place: Place) -> InputError:
        return located(message, self._document.source, place.line)
