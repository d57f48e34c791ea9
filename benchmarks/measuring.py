"""What the benchmarks share: rounds that alternate, and medians with their spread."""

from __future__ import annotations

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import meeplecarlo
from meeplecarlo.analysis.runs.workers import available_cores
from meeplecarlo.sim.native.loader import host

MEEPLECARLO = (sys.executable, "-P", "-m", "meeplecarlo.cli")


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_megabytes: float


def cost_of(*words: object, **env: str) -> Cost:
    """Of a command in a process of its own."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([str(word) for word in words], env=os.environ | env, **quiet) as process:
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(errors.decode())
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def alternate(measures: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, list]:
    """Each measure once a round, forwards and backwards in turn, so that drift favours none."""
    results: dict[str, list] = {name: [] for name in measures}
    for done in range(rounds):
        for name in list(measures)[:: -1 if done % 2 else 1]:
            results[name].append(measures[name]())
    return results


def ratios(above: Sequence[float], below: Sequence[float]) -> list[float]:
    return [top / bottom for top, bottom in zip(above, below, strict=True)]


def spread(values: Sequence[float], decimals: int = 2) -> str:
    """The median, then the least and the greatest."""
    middle, least, most = (
        f"{value:,.{decimals}f}" for value in (statistics.median(values), min(values), max(values))
    )
    return f"{middle} ({least} to {most})" if len(values) > 1 else middle


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def describe_machine() -> None:
    print(
        f"meeplecarlo {meeplecarlo.__version__}, Python {platform.python_version()}, {platform.system()}, "
        f"{available_cores()} cores of {host()[1]}"
    )
