"""What every command that plays games does around the playing."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from typing import Any, Final, Protocol, TypeVar

import typer

INTERRUPTED: Final = 130


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=Result)


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def run_and_show(
    job: Callable[[], R], show: Callable[[R], None], as_json: bool, out: str | None = None
) -> None:
    """Run a job under a progress bar and print its result; after Ctrl-C, what there is and how to go on."""
    from .progress import watching

    def present(result: R) -> None:
        if as_json:
            print_json(result.to_dict())
        else:
            show(result)

    try:
        with watching():
            result = job()
    except KeyboardInterrupt as interrupted:
        if (partial := getattr(interrupted, "partial", None)) is not None:
            present(partial)
        advice = (
            "Run the same command to go on." if out else "Add --out DIR to make a run that can be resumed."
        )
        print(f"Interrupted. {advice}", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    present(result)
