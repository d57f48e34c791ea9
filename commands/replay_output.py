"""A replay on the terminal, as JSON, or in a new file."""

from __future__ import annotations

import os
import textwrap
from pathlib import Path

from ..analysis.inputs import user_path
from ..analysis.replay.result import Replay
from ..analysis.result import basis_of
from ..sim.errors import InputError
from ..sim.files import write_whole
from ..sim.names import printable
from .progress import watching
from .running import print_json
from .terminal import say, show_command, show_findings

_WIDTH = 80


def check_out(out: str, page: bool) -> Path:
    """Refuse before any game is played what could not be written after."""
    path = user_path(out)
    if page != (path.suffix.lower() in (".html", ".htm")):
        raise InputError(
            "--out takes the name of a page, such as game.html; or with --position, of a TOML file."
            if page
            else "with --position, --out takes the name of a TOML file, such as position.toml."
        )
    if os.path.lexists(path):
        raise InputError(f"{out} exists already. Remove it, or choose another --out.")
    return path


def _write_new(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole({path: text}, new=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot make {path}: {getattr(error, 'strerror', None) or error}.") from None


def _show_story(replay: Replay) -> None:
    for line in map(printable, basis_of(replay).story.lines()):
        # A drawing has runs of spaces within its lines, and must stay whole.
        whole = len(line) <= _WIDTH or "  " in line.strip() or line.count(" ") < 5
        print(
            line if whole else textwrap.fill(line, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)
        )


def present(replay: Replay, decision: int | None, file: Path | None, as_json: bool) -> None:
    position = None if decision is None else replay.decision(decision).position()
    findings, replayed = replay.findings, basis_of(replay)
    if file and position:
        _write_new(file, position)
    elif file:
        from ..reports.replay.page import replay_page

        with watching():
            _write_new(file, replay_page(replay))
        findings += [turn.sentence for turn in replayed.chances.turns]
    if as_json:
        print_json(replay.to_dict() | ({"position": position} if position else {}))
    elif file:
        say(f"Wrote {file}: {'' if decision is None else f'decision {decision} of '}{replayed.story.title}.")
        if not position:
            show_findings(findings)
    elif position:
        print(position, end="")
    else:
        _show_story(replay)
        if replayed.found:
            show_findings([replayed.found])
        show_command("To repeat it:", replay.command)


def present_partial(replay: Replay, decision: int | None, file: Path | None, as_json: bool) -> None:
    """After a fault: the position if the game got that far, and else the story so far."""
    if decision is not None and decision <= len(replay.decisions):
        present(replay, decision, file, as_json)
    elif as_json:
        present(replay, None, None, as_json)
    else:
        _show_story(replay)
        if replay.decisions and (last := replay.decisions[-1]).choice is None:
            print(f"Seat {last.seat} made no choice in decision {last.number}.", flush=True)
