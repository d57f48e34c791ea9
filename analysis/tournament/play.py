"""Plays a tournament: mixed tables for the ratings, each policy alone among each other, and the mix."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import permutations
from operator import add
from typing import Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.engine.settings import Settings
from ...sim.errors import InputError
from ...sim.learning.learned import MASTER
from ...sim.play.match import Match
from ...sim.policies.bots import is_slow
from ...sim.policies.playbook import PLAYBOOK
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, read_players, read_settings
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, write_policy
from ..runs.manifest import describe_policy
from ..runs.matches import games_for_each, other_seed, read_seed
from ..runs.reach import within_reach
from ..runs.session import Session
from ..statistics.equilibrium import equilibrium
from ..statistics.estimate import Estimate
from ..statistics.intervals import share
from ..statistics.invasion import Invasion
from ..statistics.ratings import rate
from . import lineups
from .lineups import Lineup
from .result import Tournament
from .sittings import Sitting, play_sittings, tally_of
from .standings import Standings

MAX_POOL: Final = 24


def read_pool(
    game: Game,
    pool: PolicyLike | Sequence[PolicyLike] | None = None,
    joining: Sequence[str] = (),
    with_default: bool = False,
) -> list[Policy]:
    """By default every quick, hand-written one. `joining` labels those that will enter beside it."""
    if pool is None:
        return [
            each
            for name, each in game.policies.items()
            if name not in (MASTER, PLAYBOOK)
            and (not is_slow(game, each) or (with_default and name == game.default_policy))
        ]
    found = list({policy.label: policy for policy in read_policies(game, pool)}.values())
    count = len({*joining, *(policy.label for policy in found)})
    if not 2 <= count <= MAX_POOL:
        counting = ", counting those of --policies" * bool(joining)
        raise InputError(f"--pool takes 2 to {MAX_POOL} different policies{counting}, not {count}.")
    return found


@dataclass(frozen=True)
class Entry:
    """All that decides a tournament but its length."""

    game: Game
    settings: Settings
    players: int
    pool: Sequence[Policy]
    seed: int

    @cached_property
    def mixed(self) -> list[Lineup]:
        return lineups.mixed_tables(len(self.pool), self.players, self.seed)

    @property
    def size_of_mix(self) -> int:
        return lineups.size_of_mix(len(self.pool), self.players)

    @property
    def full_lineups(self) -> int:
        """How many line-ups play the full number of games."""
        for_mix = lineups.tables_for_mix(range(self.size_of_mix), self.players)
        return len(lineups.invasions(len(self.pool), self.players)) + len(for_mix)

    def deals(self, games: int) -> tuple[int, int]:
        """For a full line-up; and for a mixed table, all of which share `games` for each policy."""
        deals = math.ceil(games / self.players)
        return deals, math.ceil(deals * len(self.pool) / len(self.mixed))

    def games_in_all(self, games: int) -> int:
        full, mixed = self.deals(games)
        return (full * self.full_lineups + mixed * len(self.mixed)) * self.players

    def table(self, lineup: Lineup, seed: int) -> tuple[Lineup, Match]:
        return lineup, Match(self.game, self.settings, tuple(self.pool[each] for each in lineup), seed)

    def command(self, games: int) -> str:
        pool = ",".join(map(write_policy, self.pool))
        words = [self.game.written, "--players", self.players, "--pool", pool, *settings_words(self.settings)]
        return shell_line(["meeplecarlo", "tournament", *words, "--seed", self.seed, "--games", games])


def tournament(
    game: str | Game,
    *,
    pool: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Tournament:
    """Rate a pool of policies, and find what beats what. The arguments are the command's options."""
    found = find_game(game)
    resolved = read_settings(found, preset, rules, settings)
    entry = Entry(
        found,
        resolved,
        read_players(resolved, players),
        read_pool(found, pool, with_default=True),
        read_seed(seed, out),
    )
    matches = entry.full_lineups + len(entry.pool)
    count = (
        within_reach(games_for_each(found, matches), found, resolved, entry.players, entry.pool, matches)
        if games is None
        else parse_games(games)
    )
    identity = {
        "kind": "tournament",
        "game": found.name,
        "players": entry.players,
        "seed": entry.seed,
        "settings": resolved.model_dump(mode="json"),
        "pool": [policy.label for policy in entry.pool],
        "policies": {policy.label: describe_policy(found, policy) for policy in entry.pool},
    }
    signed = (found, resolved, entry.players, entry.pool)
    with Session(workers=workers, cluster=cluster, out=out, identity=identity, signed=signed) as session:
        session.watcher.expect(entry.games_in_all(count))
        return play_tournament(session, entry, count)


def _win_share(sittings: Sequence[Sitting], policy: int) -> Estimate:
    """For each seat held. A policy that always holds two seats can win no more than half in each."""
    own = [sitting for sitting in sittings if policy in sitting.lineup]
    seats = min(sitting.lineup.count(policy) for sitting in own)
    together = share(reduce(add, (sitting.of(policy) for sitting in own)).scaled(seats))
    return Estimate(together.estimate / seats, together.low / seats, together.high / seats)


def play_tournament(session: Session, entry: Entry, games: int) -> Tournament:
    """It plays `entry.games_in_all(games)` games."""
    players, everyone, (deals, mixed_deals) = entry.players, range(len(entry.pool)), entry.deals(games)

    def on_shared_deals(tables: list[Lineup], name: str) -> dict[Lineup, Sitting]:
        played = play_sittings(session, [entry.table(each, entry.seed) for each in tables], deals, name)
        return dict(zip(tables, played, strict=True))

    # A mixed table has few deals, so each takes its own: a policy's deals are then independent.
    tables = [entry.table(each, other_seed(entry.seed, f"table {n}")) for n, each in enumerate(entry.mixed)]
    mixed = play_sittings(session, tables, mixed_deals, "mixed")
    ratings = rate(tally_of(mixed, same_deals=False), seed=entry.seed)
    ranking = sorted(everyone, key=lambda policy: -ratings.fitted[policy])
    strongest = ranking[: entry.size_of_mix]

    full = on_shared_deals(lineups.invasions(len(everyone), players), "invasion")
    cells = {
        (one, other): full[lineups.invading(one, other, players)].of(one)
        for one, other in permutations(everyone, 2)
    }
    full |= on_shared_deals(lineups.tables_for_mix(strongest, players), "mix")
    alone = [Sitting(*entry.table((policy,) * players, entry.seed)).at_par(deals) for policy in strongest]
    standings = Standings(
        game=entry.game,
        labels=[policy.label for policy in entry.pool],
        ranking=ranking,
        ratings=ratings,
        win_shares=[_win_share(mixed, policy) for policy in everyone],
        invasion=Invasion.of(cells, players),
        strongest=strongest,
        equilibrium=equilibrium(
            tally_of([*full.values(), *alone], same_deals=True), strongest, seed=entry.seed
        ),
        games=entry.games_in_all(games),
        truncated=sum(sitting.truncated for sitting in (*mixed, *full.values())),
    )
    return Tournament(standings, entry, players, entry.command(games))
