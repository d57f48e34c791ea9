"""What did I do wrong?"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.names import choose, quoted
from ...sim.play.match import Match
from ...sim.words import counted
from ..advise.contest import suitable_master
from ..inputs import PathLike, parse_games, parse_seed, user_path
from ..inputs.arguments import read_count, seats_from
from ..inputs.command_lines import shell_line
from ..inputs.lineup import PolicyLike, read_policies, write_policy
from ..inputs.numbers import whole_number
from ..replay.play import check_number, command_by_folder, compare_with_run, story_of_record
from ..replay.records import is_record
from ..replay.story import Story
from ..runs.manifest import StoredMatch
from ..runs.reach import player_for
from ..runs.session import Session
from ..runs.source import stored_run
from .judging import Judge, JudgedGame
from .result import Review, Reviewed

_EFFORTS: Final = 9.0  # for one game, or shared among several: half a minute on two cores
_PLAYOUTS_A_CHOICE: Final = 400
_LEAST_EFFORTS: Final = 1.0


def review(
    game: PathLike,
    number: int | str | None,
    seat: int | str | None,
    games: float | str | None,
    policies: PolicyLike | Sequence[PolicyLike] | None,
    playouts: int | str | None,
    seed: int | str | None,
    trust: bool,
    workers: int | str | None,
    check: Callable[[Story], None] = lambda story: None,
    known: Game | None = None,
) -> Review:
    """`check` may refuse a game before it is judged. A record of a `known` game runs no file."""
    first = 1 if number is None else read_count(number, "the number of a game")
    count = 1 if games is None else parse_games(games)
    each = None if playouts is None else parse_games(playouts)
    options: dict[str, Any] = {
        "number": number,
        "seat": seat,
        "games": games,
        "playouts": playouts,
        "seed": seed,
    }
    judged: list[JudgedGame] = []
    with Session(workers=workers) as session:
        if is_record(game):
            story = story_of_record(game, {"number": number, "games": games}, trust, known)
            match, stories = story.match, iter([story])
            session.off_thread(story.play)
        else:
            stored = _stored(game, first, count)
            match = session.off_thread(stored.match, trust)
            stories = _stories(session, stored, match, first, count, trust)
        named = None if policies is None else read_policies(match.game, policies)
        drawn = match.seed if seed is None else parse_seed(seed)
        options["policies"] = named and ",".join(map(write_policy, named))
        judge = Judge(session, drawn, each, max(_EFFORTS / count, _LEAST_EFFORTS))

        def result() -> Review:
            reviewed = Reviewed(judged, match.game, match.settings, drawn, named is None)
            return Review(reviewed, _command(game, options, trust))

        try:
            for done, story in enumerate(stories, start=1):
                check(story)
                judge.games_to_come, found = count - done, _find_seat(story, seat)
                if count > 1:
                    session.watcher.tell(f"reviewing {done} of {count}")
                judged += filter(None, [judge.judge(story, found, _judges(story, found, named))])
        except KeyboardInterrupt as interrupted:
            vars(interrupted)["partial"] = result() if judged else None
            raise
    if not judged:
        raise InputError(f"seat {found + 1} made no choice, so there is nothing to review.")
    return result()


def _stored(game: PathLike, first: int, count: int) -> StoredMatch:
    missing = isinstance(game, str | os.PathLike) and not os.path.exists(user_path(game))  # noqa: PTH110 (never raises)
    if missing or (stored := stored_run("review", game, {})) is None:
        raise InputError(
            f"review takes a stored run's folder or a record, and {quoted(str(game))} is neither. "
            "simulate --out DIR makes the one, and replay --out game.toml the other."
        )
    check_number(stored, first)
    rotations = stored.design.rotations
    if count > (left := max(stored.manifest.games // rotations - (first - 1) // rotations, 1)):
        raise InputError(
            f"--games is at most {left:,} here: one game of each deal is reviewed, "
            f"and {stored.path} has {counted(left, 'deal')}{' from there on' * (first > rotations)}."
        )
    return stored


def _stories(
    session: Session, stored: StoredMatch, match: Match, first: int, count: int, trust: bool
) -> Iterator[Story]:
    """One game of each deal, since those of one deal share their luck. The seats rotate."""
    rotations = match.rotations
    deal, turn = divmod(first - 1, rotations)
    for done in range(count):
        number = (deal + done) * rotations + (turn + done) % rotations + 1
        story = Story(match, number, command_by_folder(stored.path, number, trust))
        session.off_thread(story.play)
        compare_with_run(stored, story)
        yield story


def _find_seat(story: Story, seat: int | str | None) -> int:
    """By its number, or by its policy's label; by default a person's, or else the first policy's."""
    if seat is None and (you := story.as_record().you) is not None:
        return you
    if seat is not None and (number := whole_number(seat)) is not None:
        if not 1 <= number <= len(story.labels):
            raise InputError(f"there is no seat {quoted(str(seat))}: the game has {len(story.labels)} seats.")
        return number - 1
    label = (
        story.match.lineup[0].label
        if seat is None
        else choose(str(seat), dict.fromkeys(story.labels), "seat or label")
    )
    return story.labels.index(label)


def _judges(story: Story, seat: int, named: list[Policy] | None) -> list[Policy]:
    """The strongest fast policy plays on for the seat, and for any rival that cannot play on itself."""
    match = story.match
    if named:
        return seats_from(seat, named, match.players)
    strongest = suitable_master(match.game, match.settings, match.players)
    usual = player_for(_PLAYOUTS_A_CHOICE * len(story.decisions), match.game, match.settings, match.players)
    if usual.name != match.game.default_policy:  # it only stands in for one that is too slow
        usual = story.fast_policies()[seat] or usual
    strongest = strongest or usual
    return [strongest if n == seat else policy or strongest for n, policy in enumerate(story.fast_policies())]


def _command(game: PathLike, options: dict[str, Any], trust: bool) -> str:
    words = [word for name, value in options.items() if value is not None for word in (f"--{name}", value)]
    file = "RECORD" if "\n" in os.fspath(game) else game
    return shell_line(["meeplecarlo", "review", file, *words, *["--trust"] * trust])
