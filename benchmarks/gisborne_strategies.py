"""Prints the tables of docs/gisborne-strategies.md: how strong each strategy is, and what it does.

python benchmarks/gisborne_strategies.py [strength] [behaviour] [stalling]
"""

import sys
from collections import Counter

import numpy as np

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.simulate.play import simulate
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.intervals import share
from meeplecarlo.analysis.statistics.moments import Moments
from meeplecarlo.analysis.statistics.ratios import RatioSums, ratios
from meeplecarlo.sim.games.gisborne.policies import PLANS
from meeplecarlo.sim.games.gisborne.state import BRONZE, CAMP, GOLD, Event
from meeplecarlo.sim.play.match import Rerun

SEED = 2027  # no tuning uses it
STRENGTH_GAMES, BEHAVIOUR_GAMES, STALLING_GAMES = 6_000, 100, 40_000
STRATEGIES = [*(plan.name for plan in PLANS), "expert"]
BIG_HAND, BURST = 7, 3

# Each column is a share: what is counted, and out of what.
BEHAVIOUR = {
    "Bronze": ("bronze", "moves"),
    "Gold": ("gold", "moves"),
    "Bursts": ("bursts", "could burst"),
    "Camps": ("camps", "rounds"),
    "Big hand": ("big hand", "rounds"),
    "First": ("first", "rounds"),
    "Last": ("last", "rounds"),
    "Boxed": ("boxed", "bonus"),
    "Lands on a chip": ("landed", "rounds"),
    "Passed chips": ("passed", "all passed"),
}


def watch(match, number):
    """Counts of what the first policy of the line-up did in one game."""
    game, seen = Rerun(match, number), Counter()
    game.begin()
    state = game.state
    seat = state.tally.entrant[: match.players].tolist().index(0)
    me = state.seats[seat]

    def hear(event, who, second, third):
        if event == Event.ROUND:
            seen.update({"first": me.rank == 0, "last": me.rank == match.players - 1})
        elif event == Event.PASS_CHIP:
            seen.update({"all passed": 1, "passed": who == seat})
        elif who != seat:
            return
        elif event in (Event.CAMP, Event.MOVE):
            play = me.last_play
            seen.update(rounds=1, camps=play.colour == CAMP, moves=play.colour != CAMP)
            seen.update(bronze=play.colour == BRONZE, gold=play.colour == GOLD)
            held = zip(state.settings.kinds, state.hands[seat], play.counts, strict=False)
            gold = sum(left + played for kind, left, played in held if kind.colour == GOLD)
            seen["could burst"] += gold >= BURST
            seen["bursts"] += play.colour == GOLD and play.cards >= BURST
            seen["big hand"] += me.hand_size + play.cards >= BIG_HAND
        elif event == Event.TAKE_CHIP:
            seen["landed"] += 1
        elif event == Event.BONUS and me.rank < match.players - 1 and not state.reached_beach:
            seen.update(boxed=second, bonus=second + third)

    game.hear = hear
    while not state.over:
        options = game.options()
        game.apply(options[game.choose(options)])
    return seen


def behaviour_of(name, games, rivals="expert"):
    """Each column's share, for one seat against three rivals."""
    match = read_match("gisborne", policies=[f"{name}:label=watched", rivals], players=4, seed=SEED)
    seen = [watch(match, deal * match.rotations) for deal in range(games)]  # one game of each deal
    counts = np.array([[[game[key] for key in keys] for keys in BEHAVIOUR.values()] for game in seen])
    return dict(zip(BEHAVIOUR, ratios(RatioSums.of(counts[..., 0], counts[..., 1])), strict=True))


def win_share(name, rivals, players):
    run = simulate("gisborne", policies=[name, rivals], players=players, games=STRENGTH_GAMES, seed=SEED)
    return Estimate(**next(row for row in run.to_dict()["policies"] if row["policy"] == name)["win_share"])


def percent(share, places=1):
    figure, low, high = (f"{100 * value:.{places}f}" for value in (share.estimate, share.low, share.high))
    return f"{figure} ({low} to {high})"


def show(title, header, rows):
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for name, *cells in rows:
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def strength():
    counts, plans = (3, 5), STRATEGIES[:-1]
    show(
        f"Win share of one expert, %, in {STRENGTH_GAMES:,} games",
        ["Against", *(f"{players} players" for players in counts)],
        (
            [name, *(percent(win_share("expert", name, players)) for players in counts)]
            for name in ("random", "sprinter", *plans)
        ),
    )


def behaviour():
    show(
        f"One seat against three experts, %, in {BEHAVIOUR_GAMES:,} games",
        ["Strategy", *BEHAVIOUR],
        (
            [name, *(percent(share, 0) for share in behaviour_of(name, BEHAVIOUR_GAMES).values())]
            for name in STRATEGIES
        ),
    )


def stalling():
    def row(name):
        games = read_match("gisborne", policies=name, players=4, seed=SEED).play(0, STALLING_GAMES)
        truncated = int(games["truncated"].sum())
        limit = share(Moments.of(games["truncated"])).high
        return [name, str(truncated), f"{10_000 * limit:.2f}", str(games["rounds"].max())]

    show(
        f"Four seats of one strategy, in {STALLING_GAMES:,} games",
        ["Strategy", "Truncated", "At most, in 10,000", "Most rounds"],
        map(row, STRATEGIES),
    )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (strength, behaviour, stalling)}
    if unknown := set(sys.argv[1:]) - set(tables):
        sys.exit(f"unknown table {min(unknown)!r}. Choose from: {', '.join(tables)}.")
    for name in sys.argv[1:] or tables:
        tables[name]()
