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


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
