"""A hash of a user's code, by which a stored run notices that it has changed."""

from __future__ import annotations

import dis
import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final

import numpy as np

from .freezing import globals_in, is_installed, is_library, without_numba
from .sources import source_of

_DEEPEST: Final = 40
_PACKAGE: Final = __name__.partition(".")[0]
# What is ours is signed by its name, wherever it lives. Format 1 put these tags before some names, so they
# are part of that format and say nothing of today's modules.
_TAGGED: Final = {
    "analysis.advice": "Advice",
    "analysis.advise": "advise",
    "analysis.check_policy": "PolicyCheck check_policy",
    "analysis.compare.play": "compare",
    "analysis.compare.result": "Comparison",
    "analysis.load": "load",
    "analysis.replay": "Replay replay",
    "analysis.report.result": "Report",
    "analysis.run": "Run",
    "analysis.simulate": "simulate",
    "analysis.story": "Decision",
    "analysis.tournament.play": "tournament",
    "analysis.tournament.result": "Tournament",
    "analysis.tune": "Tuning tune",
    "analysis.worth": "Worth worth",
    "reports.report.publish": "report",
    "sim.authoring": "heuristic policy random_below",
    "sim.chance": "random_unit",
    "sim.errors": "InputError PolicyError",
    "sim.gisborne.helpers": "chip_at crosses_river landing mean_card next_chip spaces_to_go terrain_at "
    "wolf_loss",
    "sim.gisborne.rules": "points",
    "sim.gisborne.view": "unseen_cards",
    "sim.policy": "Param Policy",
    "sim.survive.helpers": "back_chance boat_threat controls distance exit_distance expected_value in_reach "
    "sinkings_left swimmer_threat",
    "sim.survive.options": "in_hand lowest_terrain",
    "sim.survive.view": "unseen_backs",
}
_TAGS: Final = {name: f"{_PACKAGE}.{tag}" for tag, names in _TAGGED.items() for name in names.split()}


class Signer:
    """Hashes a value with the functions and globals that it reaches.

    It ignores comments, blank lines, docstrings and where files lie. `module` is the user's own, and `known`
    gives the parts that count of a value of each of its types.
    """

    def __init__(self, module: str, known: Mapping[type, Callable[[Any], Iterable[Any]]]) -> None:
        self._home, self._known = module.partition(".")[0], known
        self._open: list[int] = []
        self._caches: list[Any] = []
        self._done: dict[int, tuple[Any, str]] = {}  # holds each value, so that its id stays its own

    def digest(self, value: Any) -> str:
        if isinstance(value, int | float | complex | str | bytes | None):
            return repr(value)
        if id(value) in self._open or len(self._open) > _DEEPEST:
            return "..."
        if id(value) not in self._done:
            self._open.append(id(value))
            parts = [self.digest(part) for part in self._parts(without_numba(value))]
            self._open.pop()
            self._done[id(value)] = value, hashlib.sha256(repr(parts).encode()).hexdigest()
        return self._done[id(value)][1]

    def _parts(self, value: Any) -> Iterator[Any]:
        match value:
            case _ if type(value) in self._known:
                yield from self._known[type(value)](value)
            case FunctionType() | ModuleType() | type() if is_library(value, self._home):
                module = getattr(value, "__module__", "")
                is_ours = str(module).partition(".")[0] == _PACKAGE
                yield from (_TAGS.get(value.__name__, _PACKAGE) if is_ours else module, value.__name__)
            case FunctionType():
                yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
                yield [value.__globals__.get(name) for name in globals_in(value.__code__)]
                yield from _enclosed(value)
            case ModuleType() | type():
                for name, member in sorted(vars(value).items()):
                    if isinstance(member, FunctionType) or not name.startswith("__"):
                        yield from (name, member)
                yield getattr(value, "__bases__", None)
            case CodeType():
                yield value.co_varnames[: value.co_argcount]
                yield [(step.opname, step.argval) for step in dis.get_instructions(value)]
            case property():
                yield value.fget
            case staticmethod() | classmethod():
                yield value.__func__
            case np.ndarray() if not value.dtype.hasobject:
                yield from (str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest())
            case tuple() | list():
                yield from (getattr(value, "_fields", None), *value)
            case set() | frozenset():
                yield from sorted(map(self.digest, value))
            case dict():
                yield from value.items()
            case _:
                yield from (type(value), getattr(value, "__wrapped__", None))
                with suppress(Exception):  # a lock or an open file counts by its type alone
                    yield value.__reduce_ex__(4)[1:3]


class SourceSigner(Signer):
    """Gives the same hash under every Python, where the source can be found.

    `Signer` alone gives the hashes that format 1 began with. It also serves where there is no source.
    """

    def _parts(self, value: Any) -> Iterator[Any]:
        match value:
            case FunctionType() | type() if is_library(value, self._home):
                yield from (str(value.__module__).partition(".")[0], value.__name__)
            case FunctionType():
                self._caches += vars(value).get("caches", [])
                yield from (
                    source_of(value.__code__) or value.__code__,
                    value.__defaults__,
                    value.__kwdefaults__,
                )
                yield {name: value.__globals__.get(name) for name in sorted(globals_in(value.__code__))}
                yield from _enclosed(value)
            case type():
                yield {
                    name: member for name, member in sorted(vars(value).items()) if _is_written(name, member)
                }
                yield value.__bases__
                for each in fields(value) if is_dataclass(value) else ():
                    yield from (each.name, each.default, each.default_factory)
            case Enum():
                yield from (type(value), value.name, value.value)
            case PurePath():
                yield value.as_posix()
            case dict() | list() | set() if any(value is cache for cache in self._caches):
                yield "cache"
            case _:
                yield from super()._parts(value)


def _enclosed(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):
            yield cell.cell_contents


def _is_written(name: str, member: Any) -> bool:
    """Whether a class's author wrote the member. Python adds others, and each release its own."""
    if not (name.startswith("_") and name.endswith("_")):
        return True
    code = member.__code__ if isinstance(member, FunctionType) else None
    return bool(code and not is_installed(code.co_filename) and source_of(code))
