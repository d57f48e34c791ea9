"""The public functions that both analyse and draw."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec, TypeVar

from .analysis.balance import play as balancing
from .analysis.compare import play as comparing
from .analysis.inputs import PathLike, parse_games, user_path
from .analysis.inputs.arguments import Changes
from .analysis.inputs.lineup import PolicyLike
from .analysis.playbook import play as playbooks
from .analysis.replay.story import Story
from .analysis.report.efforts import read_effort
from .analysis.report.play import report_game, report_run
from .analysis.report.result import Report
from .analysis.result import Result
from .analysis.review import play as reviewing
from .analysis.review.result import Review
from .analysis.runs.matches import read_match
from .analysis.runs.source import named_game, stored_run
from .analysis.tournament import play as tournaments
from .analysis.train import play as learning
from .analysis.worth import play as interventions
from .reports.charts.balance import balance_charts
from .reports.charts.chart import Chart
from .reports.charts.comparison import comparison_charts
from .reports.charts.playbook import playbook_charts
from .reports.charts.tournament import tournament_charts
from .reports.charts.training import training_charts
from .reports.charts.worth import worth_charts
from .reports.export import export
from .reports.fix_file import fix_files
from .reports.playbook.card import card_files
from .reports.replay.files import is_page, new_path, write_new
from .reports.replay.page import review_page
from .reports.report.files import checked_out, write
from .sim.engine.game import Game
from .sim.errors import InputError

R = TypeVar("R", bound=Result[Any])
P = ParamSpec("P")


def _exporting(
    experiment: Callable[P, R],
    charts: Callable[[R], Iterable[Chart]],
    pages: Callable[[R], dict[str, str]] = lambda result: {},
) -> Callable[P, R]:
    """The public form of an experiment: the same function, whose `out` also gets the tables and charts."""

    @functools.wraps(experiment)
    def public(*arguments: P.args, **options: P.kwargs) -> R:
        result = experiment(*arguments, **options)
        out: Any = options.get("out")
        if out is not None:
            export(out, result, charts(result), pages(result))
        return result

    return public


balance = _exporting(balancing.balance, balance_charts, fix_files)
compare = _exporting(comparing.compare, comparison_charts)
playbook = _exporting(playbooks.playbook, playbook_charts, card_files)
tournament = _exporting(tournaments.tournament, tournament_charts)
train = _exporting(learning.train, training_charts)
worth = _exporting(interventions.worth, worth_charts)


def report(
    game: PathLike | Game,
    *,
    effort: str | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    pool: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    results: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Report:
    """Everything about a game, or about a stored run's folder, on one page.

    The arguments are the command's options, and `settings` is its `--set`. Without `out` no page is written.
    """
    table: dict[str, Any] = {"policies": policies, "players": players, "seed": seed}
    table |= {"preset": preset, "rules": rules, "settings": settings}
    stored = stored_run(
        "report", game, table | {"effort": effort, "pool": pool, "results": results, "cluster": cluster}
    )
    size = read_effort(effort)
    path = None if out is None else checked_out(out)
    if stored:
        found, kept = report_run(stored.path), None
    else:
        kept = path and path.with_suffix(".results")
        if results is not None:
            kept = user_path(results)
        match = read_match(named_game(game), **table, out=kept)
        found = report_game(match, policies is not None, pool, size, kept, workers, cluster)
    if path:
        write(found, path, kept)
    return found


def review(
    game: PathLike,
    *,
    number: int | str | None = None,
    seat: int | str | None = None,
    games: float | str | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    playouts: int | str | None = None,
    out: PathLike | None = None,
    seed: int | str | None = None,
    trust: bool = False,
    workers: int | str | None = None,
) -> Review:
    """Judge one seat's choices in a stored run, or in a record, which is a file or its text.

    The other arguments are the command's options.
    """
    if out is not None and not is_page(out):
        raise InputError("--out takes the name of a page, such as review.html.")
    if out is not None and games is not None and parse_games(games) > 1:
        raise InputError("--out draws one game. Leave out --games, and choose the game with --number.")
    path = None if out is None else new_path(out)

    def can_be_drawn(story: Story) -> None:
        if path and not story.winners:
            raise InputError("the record ends before the game does, so it has no page. Leave out --out.")

    found = reviewing.review(
        game, number, seat, games, policies, playouts, seed, trust, workers, can_be_drawn
    )
    if path:
        write_new(path, review_page(found, None if playouts is None else parse_games(playouts), workers))
    return found
