"""Writes the file that `inputs/playbook_files.py` reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.names import printable
from ...sim.policies.tips import Tips, headings_of
from ..inputs import FORMAT, format_toml
from ..inputs.lineup import tip_row
from ..inputs.playbook_files import TIPS

PLAYBOOK_FILE: Final = "playbook.toml"


def _lines(game: Game, tips: Iterable[Policy], folder: Path, mark: str) -> Iterator[str]:
    """A sentence keeps its blanks here, so that it stays true when a number is edited."""
    last = None
    for tip in tips:
        if (when := headings_of(game, tip)) != last:
            yield f"  # {'; '.join(last := when)}"
        yield f"  {mark}{format_toml(tip_row(tip, folder))},  # {printable(tip.strategy.doc)}"


def playbook_text(game: Game, tips: Sequence[Policy], folder: Path, notes: Sequence[str]) -> str:
    used = [tip.strategy for tip in tips]
    others = [tip for tip in extra(game, Tips).library.values() if tip.strategy not in used]
    lines = [
        *(f"# {printable(note)}" for note in notes),
        f"format = {FORMAT}",
        f"game = {format_toml(game.name)}",
        "",
        "# In turn, each tip keeps the options that follow it best. Try another order, or other numbers.",
        f"{TIPS} = [",
        *_lines(game, tips, folder, ""),
        *["", "  # The other tips. To use one, take its # away and move it to its place."] * bool(others),
        *_lines(game, others, folder, "# "),
        "]",
    ]
    return "\n".join(lines) + "\n"
