"""Picks a game of a match or of a stored run, and plays it again."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.errors import GameError, InputError, PlayError
from ...sim.kernels.structs import Records, as_array, bytes_of
from ...sim.play.match import Match
from ...sim.words import counted
from ..inputs import PathLike, parse_games
from ..inputs.arguments import Changes, read_count
from ..inputs.command_lines import command_for, is_unnamed, shell_line
from ..inputs.document import Document
from ..inputs.lineup import PolicyLike
from ..inputs.numbers import MAX_GAMES
from ..runs.manifest import StoredMatch
from ..runs.matches import read_match
from ..runs.session import Session
from ..runs.signatures import digest_of_games, plays_differently
from ..runs.source import named_game, refuse_options, stored_run
from .finder import Finder
from .records import Record, is_record, read_choices, read_record
from .result import Replay, Replayed
from .story import Story

GAMES_SEARCHED: Final = 10_000


def replay(
    game: PathLike | Game,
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
    choices: str | Sequence[int] | None = None,
    playouts: int | str | None = None,
    trust: bool = False,
    workers: int | str | None = None,
) -> Replay:
    """Play one game again. `game` is a game, a run's folder or a record; the rest are the command's options.

    A `PolicyError`, `GameError` or `KeyboardInterrupt` during the game has the replay so far as `partial`.
    """
    if number is not None and find is not None:
        raise InputError("give --number or --find, not both.")
    if choices is not None and find is not None:
        raise InputError("give --choices or --find, not both.")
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
    if is_record(game):
        story = story_of_record(game, table | {"number": number, "find": find, "choices": choices}, trust)
        with Session(workers=workers) as session:
            return _told(session, Replayed(story, None, each, workers))
    stored = stored_run("replay", game, table | {"games": games, "choices": choices})
    with Session(workers=workers) as session:
        match = session.off_thread(stored.match, trust) if stored else read_match(named_game(game), **table)
        finder = None if find is None else Finder(find, match.game, match.players)
        if finder and stored:
            _search_run(stored, finder)
        elif finder:
            _search_match(session, match, finder, GAMES_SEARCHED if games is None else parse_games(games))
        elif stored:
            check_number(stored, wanted)
        wanted = finder.number if finder else wanted
        by_folder = command_by_folder(game, wanted, trust) if stored and is_unnamed(match) else None
        story = (
            Story(match, wanted, by_folder) if choices is None else _story_of_choices(match, wanted, choices)
        )
        result = _told(session, Replayed(story, finder.sentence if finder else None, each, workers))
    if stored:
        compare_with_run(stored, story)
    return result


def _told(session: Session, replayed: Replayed) -> Replay:
    result, story = Replay(replayed), replayed.story
    try:
        session.off_thread(story.play)
    except (PlayError, KeyboardInterrupt) as error:
        story.stopped = True
        if isinstance(error, GameError) and error.was_in_play:
            error.game_number = story.number
            error.offer("To see that game", story.command)
        vars(error)["partial"] = result if story.labels else None
        raise
    return result


def story_of_record(source: Any, unwanted: dict[str, Any], trust: bool, known: Game | None = None) -> Story:
    """Yet to be played. The options `unwanted` must not be given."""
    record, file = read_record(source, trust, known), "RECORD" if "\n" in str(source) else source
    refuse_options(f"{file} is a record of one game", unwanted)
    return Story(
        record.match, record.number, shell_line(["meeplecarlo", "replay", file, *["--trust"] * trust]), record
    )


def _story_of_choices(match: Match, number: int, choices: str | Sequence[int]) -> Story:
    """On the deal of that game, with nobody seated."""
    document = Document("--choices", {})
    made = read_choices(document, (choices if isinstance(choices, str) else " ".join(map(str, choices)),))
    seats = [replace(match.game.policies["random"], given_label="player")] * match.players
    table = replace(match, lineup=tuple(seats))
    record = Record(
        table, number, (number - 1) // match.rotations + 1, made, None, [None] * len(seats), document
    )
    command = command_for("replay", match, "--number", number, "--choices", ",".join(map(str, made)))
    return Story(table, number, command, record)


def command_by_folder(run: object, number: int, trust: bool) -> str:
    return shell_line(["meeplecarlo", "replay", run, "--number", number, *["--trust"] * trust])


def check_number(stored: StoredMatch, number: int) -> None:
    if stored.manifest.finished and number > stored.manifest.games:
        games = counted(stored.manifest.games, "game")
        raise InputError(f"{stored.path} has {games}, so there is no {number:,}.")


def compare_with_run(stored: StoredMatch, story: Story) -> None:
    from ..runs.chunks import list_chunks

    deal, turn = divmod(story.number - 1, stored.design.rotations)
    for chunk in list_chunks(stored.path)[0]:
        if (
            chunk.first <= deal < chunk.end
            and (games := chunk.read_deals(stored.design, deal, deal + 1)) is not None
        ):
            again = as_array(Records(stored.design.game.tally, bytes_of(story.state.tally)))
            if digest_of_games(games[turn : turn + 1]) != digest_of_games(again):
                why = plays_differently(story.match)
                raise InputError(f"game {story.number:,} of {stored.path} cannot be played again: {why}.")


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
