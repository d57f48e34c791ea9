"""The command line. Each command is a module of `commands`; this gathers them and sets the exit status."""

import os
import sys
from typing import Annotated

import typer

from meeplecarlo.commands import (
    advise,
    balance,
    check_game,
    check_policy,
    compare,
    new_game,
    new_policy,
    play,
    playbook,
    policies,
    replay,
    report,
    review,
    rules,
    simulate,
    tournament,
    train,
    tune,
    worth,
)
from meeplecarlo.commands.repeats import Command
from meeplecarlo.commands.running import INTERRUPTED, offer_to_repeat
from meeplecarlo.commands.streams import own_output
from meeplecarlo.sim.errors import GameError, InputError
from meeplecarlo.sim.names import printable
from meeplecarlo.version import __version__

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    simulate.simulate,
    report.report,
    playbook.playbook,
    balance.balance,
    tournament.tournament,
    compare.compare,
    worth.worth,
    tune.tune,
    train.train,
    play.play,
    replay.replay,
    advise.advise,
    review.review,
    rules.rules,
    policies.policies,
    new_policy.new_policy,
    check_policy.check_policy,
    new_game.new_game,
    check_game.check_game,
):
    app.command(cls=Command)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"meeplecarlo {__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play millions of games of Gisborne, Survive or your own game, to learn what wins and what is fair."""


def _fail(error: Exception, status: int) -> None:
    print("error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
    sys.exit(status)


def main() -> None:
    # BLAS would start threads that spin beside ours, and nothing here needs them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with own_output():
            app(prog_name="meeplecarlo", windows_expand_args=False)
    except InputError as error:
        if isinstance(error, GameError):
            offer_to_repeat(error)
        _fail(error, 2)
    except OSError as error:
        _fail(error, 1)
    except SystemExit as leaving:
        if leaving.code != INTERRUPTED:
            raise
        # A normal exit waits for the threads, and a policy may never return.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(INTERRUPTED)


if __name__ == "__main__":
    main()
