"""The errors that a user can mend. The command line shows them as one message, with exit status 2."""

from typing import Any


class InputError(ValueError):
    """A name, value or file is wrong. The message says what, where, and what would be right."""


class PlayError(InputError):
    """Users' code failed. Of its members, only `game_number` and `partial` are public."""

    partial: Any = None
    command: str | None = None  # the one that its message offers

    def __init__(self, message: str, game_number: int | None = None) -> None:
        super().__init__(message)
        self.game_number = game_number

    def offer(self, purpose: str, command: str, instead: bool = False) -> None:
        """End the message with a command. One that it has stays, unless this comes `instead`."""
        if self.command is None or instead:
            message = vars(self).setdefault("_message", str(self))
            self.command, self.args = command, (f"{message}\n{purpose}: {command}",)


class PolicyError(PlayError):
    """A policy did not compile, raised, or made an illegal choice.

    `game_number` counts from 1, and is None if no game was being played. In `replay`, `partial` is the
    game so far.
    """


class GameError(PlayError):
    """The rules in a game's file did not compile, or went wrong in play. It has `PolicyError`'s members."""

    was_in_play = False
    was_imagined = False
    is_slow = False  # to meet again: a loop that never ends
    is_endless = False  # the game never ends


class Misuse(Exception):
    """For kernels that users call, whose messages must be constant. Its blanks name their variables."""
