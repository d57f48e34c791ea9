"""The result of `review`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...sim.engine.game import Game
from ...sim.engine.settings import Settings
from ...sim.policies import restricted
from ...sim.words import counted, listed, seat_name
from ..phrases import percent, points
from ..result import Result, as_json, table
from ..statistics import intervals
from ..statistics.estimate import Estimate
from ..statistics.moments import Moments
from .judging import GRADES, Judged, JudgedGame

if TYPE_CHECKING:
    import polars as pl

ENOUGH_GAMES = 10  # to say how a policy plays in general
_PLURALS = {"blunder": "blunders", "mistake": "mistakes", "inaccuracy": "inaccuracies"}


def a_game(figures: Sequence[Estimate], over_games: bool) -> Estimate:
    """An interval `over_games` holds for the policy. The other holds only for these very games."""
    if over_games:  # in points, since a column that never varies is allowed a whole unit of doubt
        found, scale = intervals.mean(Moments.of([100 * figure.estimate for figure in figures])), 100
    else:
        found, scale = intervals.total(figures), len(figures)
    return Estimate(found.estimate / scale, found.low / scale, found.high / scale)


def graded(choices: Sequence[Judged]) -> str:
    """Such as "1 blunder and 2 inaccuracies"."""
    counts = {grade: sum(choice.grade == grade for choice in choices) for grade in GRADES}
    return listed([f"{n:,} {grade if n == 1 else _PLURALS[grade]}" for grade, n in counts.items() if n])


@dataclass(frozen=True)
class Reviewed:
    games: list[JudgedGame]
    game: Game
    settings: Settings
    seed: int
    own_rivals: bool  # whether the rivals played on as themselves, where they could

    @property
    def over_games(self) -> bool:
        return len(self.games) >= ENOUGH_GAMES

    @cached_property
    def choices(self) -> list[Judged]:
        """From the costliest."""
        choices = (choice for game in self.games for choice in game.choices)
        return sorted(choices, key=lambda choice: -choice.loss.estimate)

    @cached_property
    def faults(self) -> list[Judged]:
        """The choices that surely lost something, from the costliest."""
        return [choice for choice in self.choices if choice.loss.low > 0]

    @cached_property
    def by_kind(self) -> dict[str, Estimate]:
        kinds, nothing = dict.fromkeys(kind for game in self.games for kind in game.lost), Estimate.exact(0)
        lost = {
            kind: a_game([game.lost.get(kind, nothing) for game in self.games], self.over_games)
            for kind in kinds
        }
        return dict(sorted(lost.items(), key=lambda pair: -pair[1].estimate))

    def figure(self, name: str) -> Estimate:
        if name == "lost":
            return a_game([intervals.total(list(game.lost.values())) for game in self.games], self.over_games)
        return a_game([getattr(game, name) for game in self.games], self.over_games and name != "start")

    @property
    def subject(self) -> str:
        first = self.games[0]
        labels = list(dict.fromkeys(game.story.labels[game.seat] for game in self.games))
        same_seat = all(game.seat == first.seat for game in self.games)
        return f"{seat_name(first.seat)} ({listed(labels)})" if same_seat else listed(labels)

    def place(self, choice: Judged) -> str:
        game = f"game {choice.game:,}, " * (len(self.games) > 1)
        return f"{game}decision {choice.decision.number}" + f" ({choice.when.lower()})" * bool(choice.when)


class Review(Result[Reviewed]):
    """One seat's choices, each with what it cost. `review` makes one."""

    _TABLES = ("decisions", "kinds")

    def __init__(self, reviewed: Reviewed, command: str) -> None:
        super().__init__(reviewed, reviewed, command)
        self._first, self._several = reviewed.games[0], len(reviewed.games) > 1
        self._judge = self._first.judges[self._first.seat].label

    @property
    def decisions(self) -> pl.DataFrame:
        """A row for each choice, from the costliest."""
        return table(row | {"reasons": "; ".join(row["reasons"])} for row in self._decision_rows())

    @property
    def kinds(self) -> pl.DataFrame:
        """The chance lost in a game, by kind of decision."""
        return table(self._kind_rows())

    def _decision_rows(self) -> list[dict[str, Any]]:
        return [
            {"game": one.game, "number": one.decision.number, "seat": one.decision.seat, "kind": one.kind}
            | {"chosen": one.chosen.words, "best": one.best.words, "loss": one.loss, "grade": one.grade}
            | {"reasons": one.best.reasons}
            for one in self._basis.choices
        ]

    def _kind_rows(self) -> list[dict[str, Any]]:
        return [
            {"kind": kind, "decisions": sum(one.kind == kind for one in self._basis.choices), "lost": lost}
            for kind, lost in self._basis.by_kind.items()
        ]

    @property
    def findings(self) -> list[str]:
        return [
            *self._costliest(),
            self._total(),
            *self._worst_kind(),
            self._luck(),
            *self._scope(),
            self._method(),
        ]

    def _costliest(self) -> list[str]:
        if not self._basis.faults:
            return [
                "No single choice was shown to be worse than another option. More --playouts may find one."
            ]
        one = self._basis.faults[0]
        return [
            f"The costliest choice was {self._basis.place(one)}: {one.chosen.words}. "
            f"It lost {points(one.loss)}. Better was: {one.best.sentences}"
        ]

    def _total(self) -> str:
        basis, each = self._basis, " a game" * self._several
        choices = counted(len(basis.choices), "choice") + f" of {len(basis.games):,} games" * self._several
        if (lost := basis.figure("lost")).low == lost.high:
            return f"{basis.subject} took the best option found in each of {choices}."
        if lost.low <= 0 and not basis.faults:
            return f"{basis.subject} was not shown to lose any chance in {choices}: {points(lost)}{each}."
        return (
            f"{basis.subject} lost {points(lost)} of winning chance{each}, in {choices}, "
            f"with {graded(basis.choices) or 'no clear inaccuracy'}."
        )

    def _worst_kind(self) -> list[str]:
        (kind, most), *others = self._basis.by_kind.items()
        stands_out = others and all(most.low > max(other.high, 0) for _, other in others)
        return [f'The costliest kind of decision was "{kind}": {points(most)}.'] if stands_out else []

    def _end(self) -> str:
        ends = [(game.seat in won) / len(won) for game in self._basis.games if (won := game.story.winners)]
        if self._several:
            return f"The seat won {sum(ends):.3g} of these games."
        if not ends:
            return "The game is not over."
        end = {0.0: "lost", 1.0: "won"}.get(ends[0], "shared the win")
        return f"The seat {end}."

    def _luck(self) -> str:
        start, skill, luck = map(self._basis.figure, ("start", "skill", "luck"))
        when = "At the start" if self._first.story.as_record().position else "Before the deal"
        return (
            f"{when} {self._judge} would have had {percent(start)} in its place. "
            f"Beside that, these choices were worth {points(skill, signed=True)}, "
            f"and luck {points(luck, signed=True)}. {self._end()}"
        )

    def _scope(self) -> list[str]:
        few = f"The intervals hold for these games alone. To judge a policy, review {ENOUGH_GAMES} or more."
        story, seat = self._first.story, self._first.seat
        barred = story.match.entrants[story.labels[seat]].name == restricted.NAME
        intervention = (
            "This seat played under an intervention, so a better option may be one that was barred."
        )
        undone = len(story.as_record().taken_back)
        taken_back = f"Not judged: {counted(undone, 'move')} taken back."
        is_few = self._several and not self._basis.over_games
        return [few] * is_few + [intervention] * barred + [taken_back] * bool(undone)

    def _method(self) -> str:
        game = self._first
        seats = [seat for seat in range(len(game.judges)) if seat != game.seat]
        rivals = list(dict.fromkeys(game.judges[seat].label for seat in seats))
        absent = list(dict.fromkeys(label for n in seats if (label := game.story.labels[n]) not in rivals))
        note = f" {self._judge} stands in for {listed(absent)}." if absent and self._basis.own_rivals else ""
        return (
            f"Each option was played out from what the seat could see, by {self._judge} "
            f"against {listed(rivals)}.{note}"
        )

    def _facts(self) -> dict[str, Any]:
        basis = self._basis
        return {
            "players": self._first.story.match.players,
            "games": [
                {"number": one.story.number, "seat": one.seat + 1, "policies": [p.label for p in one.judges]}
                for one in basis.games
            ],
            **{name: basis.figure(name).as_dict() for name in ("lost", "luck", "skill", "start")},
            "kinds": as_json(self._kind_rows()),
            "decisions": as_json(self._decision_rows()),
        }

    def _size(self) -> str:
        return f"{len(self._basis.games):,} games" if self._several else f"game {self._first.story.number:,}"
