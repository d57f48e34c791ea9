from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..analysis.phrases import with_interval
from ..sim.words import listed
from . import options as o
from .running import run_and_show
from .terminal import heading, say, show_command, show_findings, show_table, show_title

if TYPE_CHECKING:
    from ..analysis.balance.proof import Fix
    from ..analysis.balance.result import Balance


def balance(
    game: o.Game,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=A,B",
            help="A further lever: a setting and its values, or a range such as 1..60. May be repeated.",
        ),
    ] = None,
    target: Annotated[
        list[str] | None,
        Option(
            metavar="FIGURE=LOW..HIGH",
            help="A goal in place of fair seats: rounds=10..12, gold_share=25..35%. May be repeated.",
        ),
    ] = None,
    adapt: Annotated[
        bool, Option(help="The default: check each fix with a retrained network. --no-adapt saves that time.")
    ] = True,
    players: o.PlayerCounts = None,
    policies: o.Policies = None,
    games: Annotated[
        str | None,
        Option(
            metavar="N",
            help="Fresh games for each fix. It plays about 25 times as many. Default: five minutes' worth.",
        ),
    ] = None,
    seed: o.Seed = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="Write DIR/fix.toml, tables and charts. The same command resumes."),
    ] = None,
    workers: o.Workers = None,
    cluster: o.Cluster = None,
    as_json: o.Json = False,
) -> None:
    """What should I change? The least disturbing house rule that makes the game fair."""
    options = dict(locals())
    from ..api import balance as search

    run_and_show(search, options, partial(show_balance, out=out))


def _show_levels(fix: Fix) -> None:
    brief, changed = fix.brief, bool(fix.candidate.levers)
    for target in brief.targets:
        rows = [
            (
                level.label + f", {after.match.players} players" * (len(brief.counts) > 1),
                *(with_interval(each.figure(target.name), target.figure.scale) for each in (before, after)),
            )[: 2 + changed]
            for level in fix.levels
            for before, after in zip(level.before, level.after, strict=True)
        ]
        unit = f", {target.figure.unit.strip()}" * bool(target.figure.unit)
        show_table([f"{target.name}{unit}", *(["Before", "After"] if changed else ["On fresh deals"])], rows)


def show_balance(result: Balance, out: str | None) -> None:
    from ..analysis.balance.findings import about_fix, headlines, verdict
    from ..analysis.balance.result import FIX_FILE
    from ..analysis.inputs import user_path
    from ..analysis.inputs.command_lines import settings_words, shell_line
    from ..analysis.result import basis_of
    from ..reports.fix_file import fix_files

    data, found = result.to_dict(), basis_of(result)
    brief = found.brief
    show_title(data | {"players": listed([str(count) for count in brief.counts])})
    show_findings(headlines(found))
    if not found.fixes:
        _show_levels(found.unchanged)
    for number, fix in enumerate(found.fixes, start=1):
        print()
        heading(f"Fix {number} {verdict(fix)}. Disturbance: {fix.candidate.cost:.3g}")
        say(fix.candidate.text)
        show_command("", shell_line(settings_words(brief.settings_of(fix.candidate), brief.settings)))
        _show_levels(fix)
        show_findings(about_fix(fix))
    print()
    say(
        "Intervals are 95%. Verdicts read wider ones, which hold for all fixes and targets together. "
        + ("Each seat and all that was tried are in" if out else "Tables, charts and a rules file come with")
        + " --out."
    )
    if out and (text := fix_files(result).get(FIX_FILE)):
        # One that the user has edited is left alone, and this one is then beside it.
        written = (
            file for file in sorted(user_path(out).glob("fix*.toml")) if file.read_bytes() == text.encode()
        )
        show_command("To play with fix 1:", shell_line(["--rules", next(written, FIX_FILE)]))
    show_command("To repeat this search:", result.command)
