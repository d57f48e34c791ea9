"""A replay on the terminal, as JSON, or in a new file."""

from __future__ import annotations

import textwrap
from pathlib import Path

from ..analysis.inputs import user_path
from ..analysis.replay.result import Replay
from ..analysis.result import basis_of
from ..reports.replay.files import is_page, new_path, write_new
from ..sim.errors import InputError
from ..sim.names import printable
from .progress import watching
from .running import print_json
from .terminal import say, show_command, show_findings

_WIDTH = 80


def check_out(out: str, position: bool) -> Path:
    """Refuse before any game is played what could not be written after."""
    if position and is_page(out):
        raise InputError("with --position, --out takes the name of a TOML file, such as position.toml.")
    if not position and not is_page(out) and user_path(out).suffix.lower() != ".toml":
        raise InputError(
            "--out takes the name of a page, such as game.html, or of a record, such as game.toml."
        )
    return new_path(out)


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
    if file and not is_page(file):
        write_new(file, position or replay.record())
    elif file:
        from ..reports.replay.page import replay_page

        with watching():
            write_new(file, replay_page(replay))
        findings += [turn.sentence for turn in replayed.chances.turns]
    if as_json:
        print_json(replay.to_dict() | ({"position": position} if position else {}))
    elif file:
        say(f"Wrote {file}: {'' if decision is None else f'decision {decision} of '}{replayed.story.title}.")
        if is_page(file):
            show_findings(findings)
    elif position:
        print(position, end="")
    else:
        _show_story(replay)
        if not replay.scores:
            print(f"The record ends here, at decision {len(replay.decisions):,}.")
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
