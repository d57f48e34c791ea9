"""The result of `tune`, in the terminal."""

from __future__ import annotations

from ..analysis.inputs import user_path
from ..analysis.runs.matches import shell_line
from ..analysis.tune.play import TUNED_FILE, Tuning
from ..commands.terminal import say, show_command, show_findings, show_table, show_title
from ..sim.words import listed


def show_tuning(tuning: Tuning, out: str | None) -> None:
    data = tuning.to_dict()
    show_title(data | {"players": listed([str(count) for count in data["player_counts"]])})
    say(f"One seat of {data['start']} against tables of {listed(data['pool'])}.")
    show_findings(tuning.findings)
    rows = [(row["parameter"], f"{row['start']:g}", f"{row['found']:g}") for row in data["parameters"]]
    show_table(["Parameter", "Start", "Found"], rows)
    written = data["policy"] if out is None else user_path(out) / TUNED_FILE
    show_command(
        "To play with it:" if out else "To play with it (--out DIR would keep it as a file):",
        shell_line(["--policies", written]),
    )
    show_command("To repeat this run:", tuning.command)
