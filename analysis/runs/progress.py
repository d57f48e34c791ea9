"""Lets whoever started a job watch it, without an argument on every function between."""

from contextvars import ContextVar


class Watcher:
    """Hears how a job is getting on. This one ignores it."""

    def restart(self) -> None:
        """Another job begins, whose games are counted from 0."""

    def expect(self, games: int) -> None:
        """The whole job, as far as is now known, has this many games."""

    def advance(self, games: int) -> None:
        """This many more are played, or were found on disk."""

    def tell(self, news: str) -> None:
        """A few words on the result so far."""


class Counter(Watcher):
    """Passes all on, for a job that learns as it goes how much is left, and not how much there is in all."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self.played = watcher, 0

    def expect(self, games: int) -> None:
        self._watcher.expect(self.played + games)

    def advance(self, games: int) -> None:
        self.played += games
        self._watcher.advance(games)

    def tell(self, news: str) -> None:
        self._watcher.tell(news)


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
