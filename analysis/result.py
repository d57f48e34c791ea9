"""What every result shares: its findings, its tables, its JSON and its look in a notebook."""

from __future__ import annotations

import html
import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from ..sim.engine.game import Game
from ..sim.engine.settings import Settings
from .inputs import changed_settings
from .statistics.estimate import Estimate
from .statistics.verdicts import Verdict

if TYPE_CHECKING:
    import polars as pl

B = TypeVar("B")


class Conditions(Protocol):
    """What the games of a result were played under. A `Match` will do."""

    @property
    def game(self) -> Game: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def seed(self) -> int: ...


class Result(ABC, Generic[B]):
    """The public face of an answer. What it rests on is for `basis_of`, and so is not permanent."""

    _TABLES: ClassVar[tuple[str, ...]] = ()  # the properties that `tables` gathers

    def __init__(self, basis: B, conditions: Conditions, command: str) -> None:
        self._basis, self._conditions, self.seed = basis, conditions, conditions.seed
        self.command = command
        """The command line that repeats it."""

    @property
    @abstractmethod
    def findings(self) -> list[str]:
        """The verdicts, in words."""

    @abstractmethod
    def _facts(self) -> dict[str, Any]:
        """Its own part of `to_dict`."""

    @abstractmethod
    def _size(self) -> str:
        """A few words for its heading."""

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        """Its main tables, by name."""
        return {name: getattr(self, name) for name in self._TABLES}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "game": self._conditions.game.name,
            "seed": self.seed,
            **self._facts(),
            "settings_changed": changed_settings(self._conditions.settings),
            "findings": self.findings,
            "command": self.command,
        }

    def __getstate__(self) -> bytes:
        """A result holds functions, users' policies among them, which plain pickle cannot find by name."""
        import cloudpickle

        state: bytes = cloudpickle.dumps(vars(self))
        return state

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))

    def _heading(self) -> str:
        return f"{type(self).__name__}: {self._conditions.game.title}, {self._size()}, seed {self.seed}"

    def _lines(self) -> list[str]:
        return self.findings

    def __repr__(self) -> str:
        return "\n".join([f"<{self._heading()}>", *self._lines()])

    def _repr_html_(self) -> str:
        lines = "".join(
            f'<li style="white-space: pre-wrap">{html.escape(line)}</li>' for line in self._lines()
        )
        tables = "".join(
            f"<details><summary>{html.escape(name)}</summary>{rows._repr_html_()}</details>"
            for name, rows in self.tables.items()
        )
        # The classes keep a notebook from reading a label's dollar signs as mathematics.
        heading = f"<b>{html.escape(self._heading())}</b>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}<ul>{lines}</ul>{tables}</div>'


def basis_of(result: Result[B]) -> B:
    """The figures behind a result, for the package's own terminal output, charts and reports."""
    return result._basis


def table(rows: Iterable[Mapping[str, Any]]) -> pl.DataFrame:
    """Each `Estimate` called NAME becomes NAME, NAME_low and NAME_high."""
    import polars as pl

    flat = []
    for row in rows:
        cells: dict[str, Any] = {}
        for name, value in row.items():
            if isinstance(value, Estimate):
                cells |= {name: value.estimate, f"{name}_low": value.low, f"{name}_high": value.high}
            else:
                cells[name] = value
        flat.append(cells)
    return pl.DataFrame(flat, infer_schema_length=None)


def as_json(rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """The same rows, with each estimate and verdict as an object."""
    return [
        {name: cell.as_dict() if isinstance(cell, Estimate | Verdict) else cell for name, cell in row.items()}
        for row in rows
    ]
