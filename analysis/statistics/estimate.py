"""The one shape of every figure."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

ERROR_RATE = 0.05
K = TypeVar("K")


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    estimate: float
    low: float
    high: float

    def __post_init__(self) -> None:
        # Plain floats print and serialise cleanly, and adding zero turns -0.0 into 0.0.
        for name in ("estimate", "low", "high"):
            object.__setattr__(self, name, float(getattr(self, name)) + 0.0)

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        """A figure that is certain by construction."""
        return cls(value, value, value)

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.estimate - self.low, self.high - self.estimate)

    def as_dict(self) -> dict[str, float]:
        return {"estimate": self.estimate, "low": self.low, "high": self.high}


def are_apart(one: Estimate, other: Estimate) -> bool:
    return one.low > other.high or other.low > one.high


def clear_best(figures: Mapping[K, Estimate], least: bool = False) -> K | None:
    """The key of the greatest figure, or of the least, unless another is tied with it within chance."""
    first, *others = sorted(figures, key=lambda key: figures[key].estimate, reverse=not least)
    return first if all(are_apart(figures[first], figures[other]) for other in others) else None


def tail(family: int) -> float:
    """The chance of a miss allowed at each end, if `family` intervals are to hold together (Bonferroni)."""
    if family < 1:
        raise ValueError(f"A family has at least one comparison, not {family}.")
    return ERROR_RATE / (2 * family)
