"""The errors that a user can mend. The command line shows them as one message, with exit status 2."""

from typing import Any


class InputError(ValueError):
    """A name, value or file is wrong. The message says what, where, and what would be right."""


class PolicyError(InputError):
    """A policy did not compile, raised, or made an illegal choice.

    `game_number` counts from 1, and is None if no game was being played. In `replay`, `partial` is the
    game so far.
    """

    partial: Any = None

    def __init__(self, message: str, game_number: int | None = None) -> None:
        super().__init__(message)
        self.game_number = game_number
