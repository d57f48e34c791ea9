"""What happened in this game?"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

from ...sim.errors import InputError, PolicyError
from ...sim.play.match import Match
from ...sim.words import counted, listed
from ..inputs import PathLike, changed_settings, parse_games
from ..inputs.lineup import PolicyLike
from ..inputs.numbers import MAX_GAMES
from ..result import table
from ..runs.manifest import StoredMatch
from ..runs.matches import Changes, is_restricted, read_count, read_match, shell_line
from ..runs.session import Session
from ..runs.source import stored_run
from .chances import Chances, measure_chances
from .finder import Finder
from .story import Decision, Story

if TYPE_CHECKING:
    import polars as pl

GAMES_SEARCHED: Final = 10_000


class Replay:
    """One game, with every decision in it. `replay` makes one."""

    def __init__(
        self, story: Story, found: str | None, playouts: int | None, workers: int | str | None
    ) -> None:
        self._story, self._found, self._playouts, self._workers = story, found, playouts, workers
        self._chances: Chances | None = None
        self.number, self.seed = story.number, story.match.seed
        self.command = story.command
        """The command line that repeats the game."""

    @property
    def decisions(self) -> list[Decision]:
        """Each choice among two or more options: its view, its options and the one taken."""
        return self._story.decisions

    def decision(self, number: int | str) -> Decision:
        """By its number in the story, from 1."""
        wanted = read_count(number, "the number of a decision")
        if wanted > len(self.decisions):
            raise InputError(
                f"game {self.number:,} has no decision {wanted:,}. Its last is {len(self.decisions):,}."
            )
        return self.decisions[wanted - 1]

    @property
    def scores(self) -> list[int]:
        """By seat. Empty if the game was not finished."""
        return self._story.scores

    @property
    def story(self) -> str:
        """What the command prints."""
        return "\n".join(self._story.lines())

    @property
    def findings(self) -> list[str]:
        story = self._story
        result = f"{story.verdict} The scores are {listed([str(score) for score in story.scores])}."
        return [*filter(None, [self._found]), *[result] * bool(story.winners)]

    def _measured(self) -> Chances:
        if not self._story.winners:
            raise InputError("the game was not finished, so its chances cannot be charted.")
        self._chances = self._chances or measure_chances(self._story, self._playouts, self._workers)
        return self._chances

    @property
    def chances(self) -> pl.DataFrame:
        """Each seat's chance of winning as each round or turn begins. The first use takes a few seconds."""
        return table(
            {"step": point.step + 1, "when": point.title, "seat": seat, "win_share": share}
            for point in self._measured().points
            for seat, share in enumerate(point.shares, start=1)
        )

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        story = self._story
        return {
            "game": story.match.game.name,
            "players": story.match.players,
            "seed": self.seed,
            "number": self.number,
            "policies": story.labels,
            "finished": bool(story.winners),
            "truncated": story.truncated,
            "scores": story.scores,
            "winners": [seat + 1 for seat in story.winners],
            "events": [
                {
                    "step": number,
                    "kind": step.events[0][0].name.lower() if step.events else "pass",
                    "text": [line.strip() for line in step.lines],
                    "decisions": step.decisions,
                }
                for number, step in enumerate(list(story.steps), start=1)
            ],
            "decisions": [
                {"number": one.number, "seat": one.seat, "kind": one.kind, "options": len(one.options)}
                | {"choice": one.choice, "chosen": one.chosen}
                for one in list(story.decisions)
            ],
            "settings_changed": changed_settings(story.match.settings),
            "findings": self.findings,
            "command": self.command,
        }

    def __repr__(self) -> str:
        return "\n".join(
            [f"<Replay: {self._story.title}, {counted(len(self.decisions), 'decision')}>", *self.findings]
        )


def replay(
    game: PathLike,
    *,
    number: int | str | None = None,
    find: str | None = None,
    games: float | str | None = None,
    policies: PolicyLike | Sequence[PolicyLike] | None = None,
    players: int | str | None = None,
    seed: int | str | None = None,
    fixed_seats: bool = False,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    playouts: int | str | None = None,
    trust: bool = False,
    workers: int | str | None = None,
) -> Replay:
    """Play one game again. `game` is a game or a stored run's folder; the rest are the command's options.

    A `PolicyError` or a `KeyboardInterrupt` during the game has the replay so far as its `partial`.
    """
    if number is not None and find is not None:
        raise InputError("give --number or --find, not both.")
    if games is not None and find is None:
        raise InputError(
            "--games says how many games --find looks through. To choose one game, use --number."
        )
    wanted = 1 if number is None else read_count(number, "the number of a game")
    if wanted > MAX_GAMES:
        raise InputError(f"the number of a game is at most {MAX_GAMES:,}.")
    each = None if playouts is None else parse_games(playouts)
    table: dict[str, Any] = {
        "policies": policies,
        "players": players,
        "seed": seed,
        "fixed_seats": fixed_seats,
    }
    table |= {"preset": preset, "rules": rules, "settings": settings}
    stored = stored_run("replay", game, table | {"games": games})
    with Session(workers=workers) as session:
        match = session.off_thread(stored.match, trust) if stored else read_match(str(game), **table)
        finder = None if find is None else Finder(find, match.game, match.players)
        if finder and stored:
            _search_run(stored, finder)
        elif finder:
            _search_match(session, match, finder, GAMES_SEARCHED if games is None else parse_games(games))
        elif stored and stored.manifest.finished and wanted > stored.manifest.games:
            raise InputError(
                f"{game} has {counted(stored.manifest.games, 'game')}, so there is no {wanted:,}."
            )
        wanted = finder.number if finder else wanted
        by_folder = shell_line(["meeplecarlo", "replay", game, "--number", wanted, *["--trust"] * trust])
        story = Story(match, wanted, by_folder if is_restricted(match) else None)
        result = Replay(story, finder.sentence if finder else None, each, workers)
        try:
            session.off_thread(story.play)
        except (PolicyError, KeyboardInterrupt) as error:
            story.stopped = True
            vars(error)["partial"] = result if story.labels else None
            raise
    return result


def _search_match(session: Session, match: Match, finder: Finder, games: int) -> None:
    deals = math.ceil(games / match.rotations)
    session.watcher.expect(deals * match.rotations)
    session.play({"games": match}, deals, lambda block: finder.hear(block[0]))


def _search_run(stored: StoredMatch, finder: Finder) -> None:
    from ..runs.chunks import list_chunks

    for chunk in list_chunks(stored.path)[0]:
        if (tallies := chunk.read(stored.design)) is not None:
            first = chunk.first * stored.design.rotations
            finder.hear(
                tallies[: max(stored.manifest.games - first, 0)] if stored.manifest.finished else tallies,
                first,
            )
    if not finder.games:
        raise InputError(f"{stored.path} holds no games that can be read.")
