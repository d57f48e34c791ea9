"""Sentences and tables on standard output. All text is shown as it is, never read as markup."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..analysis.phrases import figures
from ..analysis.statistics.estimate import Estimate
from ..sim.engine.registry import game_named
from ..sim.names import printable
from ..sim.words import counted

_WIDEST = 100


def _width() -> int:
    return min(max(shutil.get_terminal_size((80, 24)).columns, 40), _WIDEST)


def _print(shown: Any, style: str | None = None) -> None:
    from rich.console import Console

    Console(file=sys.stdout, width=_width(), markup=False, highlight=False, emoji=False).print(
        shown, style=style
    )


def _shown(text: str) -> str:
    """Escaped here if the terminal's encoding lacks a character, so that columns still line up."""
    encoding = sys.stdout.encoding or "utf-8"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def say(text: str, indent: int = 0, hang: int = 0) -> None:
    first, rest = " " * indent, " " * (indent + hang)
    print(
        textwrap.fill(
            _shown(text), _width(), initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )
    )


def heading(text: str) -> None:
    _print(_shown(text), "bold")


def show_findings(findings: Iterable[str]) -> None:
    print()
    for finding in findings:
        say(f"- {finding}", hang=2)


def show_command(label: str, command: str) -> None:
    """On one line, however long, so that it can be copied."""
    print(f"\n{label}\n" * bool(label) + _shown(command))


def cells(figure: Estimate, percent: bool = False, signed: bool = False) -> tuple[str, str]:
    """An estimate and its interval, as two cells. A signed percentage is in points, and has no % sign."""
    estimate, low, high = figures(figure, 100 if percent else 1, 1 if percent else 2, signed)
    return estimate + "%" * (
        percent and not signed
    ), "exact" if figure.low == figure.high else f"{low} to {high}"


def show_table(
    headers: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1, title: str = ""
) -> None:
    """The first `labels` columns are text, which may wrap. The rest are figures."""
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, header in enumerate(headers):
        is_label = index < labels
        table.add_column(
            Text(_shown(header)),
            justify="left" if is_label else "right",
            overflow="fold",
            no_wrap=not is_label,
        )
    for row in rows:
        table.add_row(*(Text(_shown(cell)) for cell in row))
    print()
    if title:
        say(title)
    _print(table)


def show_title(data: Mapping[str, Any]) -> None:
    """The first lines of any result that has these keys."""
    games = counted(data["games"], "game") + " (partial: the run was interrupted)" * data.get(
        "partial", False
    )
    heading(f"{game_named(data['game']).title}, {data['players']} players: {games}, seed {data['seed']}")
    if data["settings_changed"]:
        say("Settings changed: " + ", ".join(data["settings_changed"]))
