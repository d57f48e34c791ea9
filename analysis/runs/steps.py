"""Steps whose games are not worth storing: the folder keeps their sums, and they resume from those."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final

import numpy as np

from ...sim.engine.policy import Policy
from ...sim.errors import PlayError
from ...sim.play.match import Match, Tallies
from ..statistics.moments import Floats, Moments
from .details import Details
from .folder import Folder
from .manifest import describe_match
from .schedule import block_ends
from .session import Session
from .signatures import deals_to_check, digest_of_games, is_slow_match, plays_differently, users_strategies

PerDeal = Callable[[list[Tallies]], Floats]  # from a block of each match to (deals x columns)
_SLOW_BLOCK: Final = 4  # deals: an interruption loses the block under way
_UNFINISHED: Final = "unfinished"
SECONDS_TO_SAVE: Final = 5


class Sums:
    """The moments of some columns over all deals so far. `crossed` is that of `Moments.of`."""

    def __init__(self, per_deal: PerDeal, crossed: int = 0) -> None:
        self._per_deal, self._crossed = per_deal, crossed
        self.moments, self.truncated = Moments.empty(0), 0

    def add(self, table: Floats) -> None:
        moments = Moments.of(table, self._crossed)
        self.moments = self.moments + moments if self.moments.deals else moments

    def hear(self, block: list[Tallies]) -> None:
        self.add(self._per_deal(block))
        self.truncated += sum(int(np.count_nonzero(tallies["truncated"])) for tallies in block)

    def as_dict(self) -> dict[str, Any]:
        return {"moments": self.moments.as_dict(), "truncated": self.truncated}

    def restore(self, data: dict[str, Any]) -> None:
        """A step of `tune` may hold its moments and nothing else."""
        self.moments, self.truncated = Moments.from_dict(data.get("moments", data)), data.get("truncated", 0)


def digest_of(session: Session, matches: Sequence[Match], *more: str) -> str:
    """Of all that decides the games: a step with this in its name is never mistaken for another."""
    signatures = None
    if session.folder:
        session.compile_for(matches)
        signatures = [session.signatures(match) for match in matches]
    described = json.dumps([list(map(describe_match, matches)), signatures, *more], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()


def remembered(session: Session, name: str, compute: Callable[[], Any], games: int, key: Any = None) -> Any:
    """A JSON value. One that the folder has under this key stands for `games` on the progress bar."""
    if session.folder is None:
        return compute()
    if (value := session.folder.recall(f"steps/{name}.json", key)) is None:
        return session.folder.remember(f"steps/{name}.json", key, compute())
    session.watcher.advance(games)
    return value


def _check_play(session: Session, match: Match) -> None:
    """Sums keep no games to compare with, so each user's policy leaves a hash of some of its own."""
    for strategy in users_strategies(match) if session.folder else ():
        if (table := (strategy, match.settings.model_dump_json(), match.players)) in session.checked:
            continue
        session.checked.add(table)
        alone = Match(match.game, match.settings, (Policy(strategy),) * match.players, seed=0)
        with suppress(PlayError):  # a step will meet it too, and say more
            now = digest_of_games(session.off_thread(alone.play, 0, deals_to_check(alone)))
            name = f"sample-{digest_of(session, [alone])[:12]}"
            if session.folder and remembered(session, name, partial(str, now), 0) != now:
                raise session.folder.not_resumable(plays_differently(alone))


def add_up(
    session: Session,
    name: str,
    matches: Mapping[str, Match],
    deals: int,
    sums: Sequence[Sums],
    *,
    key: Any = None,
    keep_games: bool = False,
    may_be_long: bool = False,
    details: Mapping[str, Details] | None = None,
) -> None:
    """Play the matches on the same deals, into one of the `sums` for all of them or one for each.

    Sums are saved only at the fixed end of a block, so no figure depends on when that happened. If a
    step `may_be_long`, slow policies get short blocks.
    """
    per_deal, share = sum(match.rotations for match in matches.values()), len(matches) // len(sums)
    for match in matches.values():
        _check_play(session, match)
    slow = may_be_long and any(map(is_slow_match, matches.values()))
    ends = list(block_ends(deals, per_deal, _SLOW_BLOCK) if slow else block_ends(deals, per_deal))
    folder = None if keep_games else session.folder  # stored games resume by themselves
    file, unfinished = f"steps/{name}.json", [_UNFINISHED, key]
    so_far: list[dict[str, Any]] = (folder and folder.recall(file, unfinished)) or []
    saved_at = time.monotonic()

    def restore(kept: Any) -> None:
        for each, data in zip(sums, kept if isinstance(kept, list) else [kept], strict=False):
            each.restore(data)

    def save() -> None:
        nonlocal saved_at
        if folder and so_far:
            folder.remember(file, unfinished, so_far)
        saved_at = time.monotonic()

    def hear(block: list[Tallies]) -> None:
        if sums[0].moments.deals + sum(map(len, block)) // per_deal in ends:  # else Ctrl-C cut it short
            for index, each in enumerate(sums):
                each.hear(block[index * share : (index + 1) * share])
            so_far[:] = [each.as_dict() for each in sums]
            if time.monotonic() > saved_at + SECONDS_TO_SAVE:
                save()

    def play() -> list[dict[str, Any]]:
        restore(so_far)
        done = sums[0].moments.deals
        session.watcher.advance(done * per_deal)
        bounds = [done, *(end for end in ends if end > done)]
        try:
            session.play(matches, deals, hear, keep=keep_games, details=details, bounds=bounds)
        except KeyboardInterrupt:
            save()
            raise
        return so_far

    restore(remembered(session, name, play, deals * per_deal, key))


def is_finished(folder: Folder, name: str) -> bool:
    return f'"{_UNFINISHED}"' not in (folder.path / f"steps/{name}.json").read_text("utf-8", "replace")
