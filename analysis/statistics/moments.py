"""A summary of any number of deals in constant memory."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Moments:
    """What the intervals need to know of a table with a row for each deal. Build with `of`, merge with `+`.

    Squares and products are taken about the mean and merged by Chan's formula, so that a large mean
    does not swamp a small spread.
    """

    deals: int
    total: Floats
    squares: Floats
    products: Floats  # among the leading `crossed` columns only
    least: Floats
    greatest: Floats
    nonzero: NDArray[np.int64]
    at_least: NDArray[np.int64]  # deals that hold the least value
    at_greatest: NDArray[np.int64]

    @classmethod
    def of(cls, values: ArrayLike, crossed: int = 0) -> "Moments":
        """Summarise (deals x columns) per-deal averages; a flat array is one column.

        Only the first `crossed` columns can later be compared with each other, so put the seats' win
        shares first.
        """
        table = np.asarray(values, dtype=np.float64)
        if table.ndim == 1:
            table = table[:, None]
        if table.ndim != 2 or not 0 <= crossed <= table.shape[1]:
            raise ValueError(f"Expected deals x columns, with {crossed} or more columns, not {table.shape}.")
        deals, width = table.shape
        if deals == 0:
            return cls.empty(width, crossed)
        # One memory layout gives one order of summation, whatever the caller's layout.
        columns = np.array(table.T, order="C")
        least, greatest = columns.min(axis=1), columns.max(axis=1)
        if not (np.isfinite(least).all() and np.isfinite(greatest).all()):
            raise ValueError("Every value of every deal must be finite.")
        total = columns.sum(axis=1)
        nonzero = _count(columns != 0)
        at_least, at_greatest = _count(columns == least[:, None]), _count(columns == greatest[:, None])
        columns -= np.clip(total / deals, least, greatest)[:, None]
        # Unlike `@`, einsum stays out of BLAS, whose rounding depends on its number of threads.
        squares = np.einsum("id,id->i", columns, columns)
        products = np.einsum("id,jd->ij", columns[:crossed], columns[:crossed])
        return cls(deals, total, squares, products, least, greatest, nonzero, at_least, at_greatest)

    @classmethod
    def empty(cls, columns: int, crossed: int = 0) -> "Moments":
        """The summary of no deals, with which a sum can start."""
        zeros, counts = np.zeros(columns), np.zeros(columns, dtype=np.int64)
        return cls(0, zeros, zeros, np.zeros((crossed, crossed)), zeros, zeros, counts, counts, counts)

    @property
    def columns(self) -> int:
        return len(self.total)

    @property
    def crossed(self) -> int:
        return len(self.products)

    @property
    def mean(self) -> Floats:
        if self.deals == 0:
            raise ValueError("An estimate needs at least one deal.")
        # The clip undoes rounding, so that a constant column has exactly its value as its mean.
        return np.clip(self.total / self.deals, self.least, self.greatest)

    def __add__(self, other: "Moments") -> "Moments":
        if (self.columns, self.crossed) != (other.columns, other.crossed):
            raise ValueError("Only summaries of the same columns can be merged.")
        if self.deals == 0 or other.deals == 0:
            return self if self.deals else other
        deals = self.deals + other.deals
        shift = other.mean - self.mean
        leading = shift[: self.crossed]
        weight = self.deals * other.deals / deals
        least, greatest = np.minimum(self.least, other.least), np.maximum(self.greatest, other.greatest)
        return Moments(
            deals,
            self.total + other.total,
            self.squares + other.squares + weight * shift**2,
            self.products + other.products + weight * np.outer(leading, leading),
            least,
            greatest,
            self.nonzero + other.nonzero,
            self.at_least * (self.least == least) + other.at_least * (other.least == least),
            self.at_greatest * (self.greatest == greatest) + other.at_greatest * (other.greatest == greatest),
        )

    def column(self, index: int) -> "Moments":
        """The summary of one column alone."""
        names = (field.name for field in fields(self) if field.name not in ("deals", "products"))
        return replace(
            self, products=np.zeros((0, 0)), **{name: getattr(self, name)[[index]] for name in names}
        )

    def scaled(self, factor: float) -> "Moments":
        """The summary of the same table with every value multiplied by a positive factor."""
        linear = {name: getattr(self, name) * factor for name in ("total", "least", "greatest")}
        return replace(self, **linear, squares=self.squares * factor**2, products=self.products * factor**2)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moments) and self.as_dict() == other.as_dict()

    def as_dict(self) -> dict[str, Any]:
        """Plain numbers and lists, which survive JSON bit for bit."""
        return {field.name: np.asarray(getattr(self, field.name)).tolist() for field in fields(self)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Moments":
        def floats(name: str) -> Floats:
            return np.array(data[name], dtype=np.float64)

        def counts(name: str) -> NDArray[np.int64]:
            return np.array(data[name], dtype=np.int64)

        crossed = len(data["products"])
        return cls(
            int(data["deals"]),
            floats("total"),
            floats("squares"),
            floats("products").reshape(crossed, crossed),
            floats("least"),
            floats("greatest"),
            counts("nonzero"),
            counts("at_least"),
            counts("at_greatest"),
        )


def _count(marks: NDArray[np.bool_]) -> NDArray[np.int64]:
    # count_nonzero is several times faster without an axis.
    return np.array([np.count_nonzero(row) for row in marks], dtype=np.int64)
