"""docs/commands.md follows the code. `make docs` rewrites its reference."""

from pathlib import Path

from typer.main import get_command

from meeplecarlo.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
MARK = "<!-- The rest is generated: make docs -->\n"


def written(option):
    return option.opts[0] + ("" if option.is_flag else f" {option.metavar}")


def described(option):
    name = written(option)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{name}`", option.help)) + " |"


def reference():
    commands = get_command(app).commands
    options = {
        name: [p for p in command.params if p.opts[0].startswith("--")] for name, command in commands.items()
    }
    rows = [described(option) for own in options.values() for option in own]
    shared = [row for row in dict.fromkeys(rows) if rows.count(row) > 2]
    lines = ["", "## Shared options", "", "| Option | Meaning |", "|---|---|", *shared]
    for name, command in commands.items():
        arguments = [p.metavar for p in command.params if p not in options[name]]
        lines += ["", f"## {' '.join([name, *arguments])}", "", " ".join(command.help.split())]
        if common := [f"`{written(option)}`" for option in options[name] if described(option) in shared]:
            lines += ["", f"It takes {', '.join(common)}."]
        if own := [row for row in map(described, options[name]) if row not in shared]:
            lines += ["", "| Option | Meaning |", "|---|---|", *own]
    return "\n".join(lines) + "\n"


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8").partition(MARK)[2] == reference()


if __name__ == "__main__":
    PAGE.write_text(
        PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + reference(), encoding="utf-8"
    )
