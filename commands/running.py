"""What every command that plays games does around the playing."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Final, TypeVar

import typer

from ..sim.errors import GameError
from .progress import watching

INTERRUPTED: Final = 130


if TYPE_CHECKING:
    from ..analysis.result import Result

R = TypeVar("R", bound="Result[Any]")


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def call(function: Callable[..., R], options: Mapping[str, Any]) -> R:
    """Under a progress bar. A command's options, but for --json, are its function's arguments."""
    gc.freeze()  # what was imported lasts to the end, where looking through it takes a tenth of a second
    with watching():
        return function(**{name: value for name, value in options.items() if name != "as_json"})


def offer_to_repeat(error: GameError) -> None:
    """For a slip in a game that `replay` cannot name."""
    from ..analysis.inputs.command_lines import shell_line
    from ..analysis.runs.matches import unnamed_seed

    if error.was_in_play and not (error.command or "").startswith("meeplecarlo replay "):
        seed = ["--seed", drawn] if (drawn := unnamed_seed.get()) is not None else []
        error.offer("To meet it again", shell_line(["meeplecarlo", *sys.argv[1:], *seed]), instead=True)


def run_and_show(
    function: Callable[..., R], options: Mapping[str, Any], show: Callable[[R], None], again: str = ""
) -> R:
    """Print the function's result; after Ctrl-C, what there is and how to go on."""

    def present(result: R) -> None:
        if options["as_json"]:
            print_json(result.to_dict())
        else:
            show(result)

    try:
        result = call(function, options)
    except KeyboardInterrupt as interrupted:
        if (partial := getattr(interrupted, "partial", None)) is not None:
            present(partial)
        advice = (
            f" Run the same command{again} to go on."
            if options.get("out")
            else " Add --out DIR to make a run that can be resumed."
        )
        print(f"Interrupted.{advice * ('out' in options)}", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    present(result)
    return result
