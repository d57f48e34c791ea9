"""Advice on the terminal."""

from __future__ import annotations

from ..analysis.advise.result import Advice
from ..commands.terminal import cells, heading, say, show_command, show_findings, show_table
from ..sim.engine.guide import guide_for


def show_advice(advice: Advice) -> None:
    game, settings, state = advice._situation.game, advice._situation.settings, advice._situation.state
    heading(f'{game.title}: a "{game.decisions[state.decision]}" decision of seat {state.seat + 1}')
    print("", *guide_for(game).situation(state, settings), sep="\n")
    show_findings(advice.findings)
    rows = [
        (str(rank), one.words, *cells(one.win_share, percent=True), *(("", "") if rank == 1 else behind))
        for rank, one in enumerate(advice._ranked, start=1)
        for behind in [cells(one.behind, percent=True, signed=True)]
    ]
    show_table(("", "Option", "Wins", "95% interval", "Behind", "95% interval"), rows, labels=2)
    print()
    say(
        f"Each option was played out {advice._games:,} times on the same samples, with seed {advice.seed}. "
        "Behind is in points of chance. The intervals of a column hold together."
    )
    show_command("To repeat it:", advice.command)
