"""Finds out whether a fix is needed, searches for one, and proves it."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add
from typing import Final

from ...sim.engine.game import Game, find_game
from ..compare.variants import vary_words
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, fill_seats, read_player_counts, read_players, read_settings
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, write_policy
from ..inputs.vary import Vary, read_axes
from ..runs.manifest import describe_policy
from ..runs.matches import read_seed
from ..runs.progress import Counter
from ..runs.reach import within_reach
from ..runs.session import Session
from ..train.lessons import workers_words
from .brief import BASELINE, Brief, Readings
from .goals import Outcome, Targets, read_targets
from .levers import Levers
from .proof import Proof
from .result import Balance
from .search import Search

_SLOW_MATCHES: Final = 4  # of some twenty: a search for a fix may take several times as long as a run
_USUAL_SHARE: Final = 6  # a fix's fresh games are one part in so many of the game's usual number
_LOOKS: Final = (1 / 4, 3 / 4, 3, 12)  # times those: the rules as they are play on until they can be judged


def _look(session: Session, brief: Brief, games_after: int) -> tuple[Outcome, Readings]:
    """Each look is one of a family, so that looking again finds no more faults by chance."""
    readings: Readings = []
    session.watcher.tell("judging")
    for number, size in enumerate(_LOOKS, start=1):
        session.watcher.expect(brief.games_for(size) + games_after)
        (more,) = brief.read(session, f"start-{number}", [BASELINE], size)
        readings = list(map(add, readings, more)) if readings else more
        if (outcome := brief.outcome(readings, len(_LOOKS))) in ("met", "missed"):
            break
    return outcome, readings


def balance(
    game: str | Game,
    *,
    vary: Vary | None = None,
    target: Targets | None = None,
    adapt: bool = True,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | Sequence[int] | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Balance:
    """Search for the least disturbing change that makes the seats fair, or that meets each `target`.

    The arguments are the command's options. `target` is "FIGURE=LOW..HIGH", a list of those, or a dict such
    as `{"rounds": (10, 12)}`. With `out`, the folder gets `fix.toml`, which `rules` accepts.
    """
    found = find_game(game)
    resolved = read_settings(found, preset, rules, settings)
    table = read_policies(found, found.default_policy if policies is None else policies)
    counts = read_player_counts(
        resolved, read_players(resolved, None, len(table)) if players is None else players
    )
    fill_seats(table, counts[0])
    targets, axes = read_targets(found, target), read_axes(() if vary is None else vary, grid=False)
    size = round(found.usual_games // _USUAL_SHARE, -3) if games is None else parse_games(games)
    if games is None:
        size = within_reach(size, found, resolved, counts[-1], table, _SLOW_MATCHES)
    levers = Levers(found, resolved, counts)
    brief = Brief(found, resolved, read_seed(seed, out), counts, table, targets, levers, size)
    own_levers = levers.of_user(axes)

    asked = [word for each in targets if target is not None for word in ("--target", each.written)]
    words = [found.written, "--players", ",".join(map(str, counts))]
    words += ["--policies", ",".join(map(write_policy, table)), *settings_words(resolved)]
    words += [*vary_words(axes), *asked, *["--no-adapt"] * (not adapt), "--games", str(size)]
    identity = {
        "kind": "balance",
        "game": found.name,
        "players": counts,
        "seed": brief.seed,
        "games": size,
        "settings": resolved.model_dump(mode="json"),
        "policies": [describe_policy(found, policy) for policy in table],
        "targets": [each.written for each in targets],
        "vary": vary_words(axes)[1::2],
    }
    signed = (found, resolved, counts[0], brief.match(BASELINE, table, counts[0], "").entrants.values())
    with Session(workers=workers, cluster=cluster, out=out, identity=identity, signed=signed) as session:
        words += workers_words(session) * adapt
        session.watcher = Counter(session.watcher)
        search = Search(session, brief, Proof(session, brief, adapt), *own_levers)
        result = search.run(*_look(session, brief, search.games_left()))
    return Balance(result, shell_line(["meeplecarlo", "balance", *words, "--seed", brief.seed]))
