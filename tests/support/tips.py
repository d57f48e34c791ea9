"""What a tip, or a list of them, allows in a built position."""

from meeplecarlo.analysis.inputs.lineup import read_change
from meeplecarlo.sim.policies.bots import Bots
from meeplecarlo.sim.policies.playbook import allowed_by, book_of


class But:
    """Every choice but these."""

    def __init__(self, *choices):
        self.choices = set(choices)


ALL = But()


def tip_named(game, library, written):
    """Such as "land_on_a_chip:points=2"."""
    name, *numbers = written.split(":")
    return library[name].with_params(
        **dict(read_change(game, library[name], each, None, 0) for each in numbers)
    )


def allowed(playing, tips):
    """Their indices, from the compiled playbook."""
    bots = Bots(playing.game, playing.settings, playing.state)
    return allowed_by(bots.address(book_of(playing.game, tips)), playing.view(), playing.options())


def check(playing, words, tip, expected):
    """`words` name the options. Of those that are named, the tip must allow just the expected."""
    if isinstance(expected, But):
        assert expected.choices <= set(words)
        expected = set(words) - expected.choices
    assert len(words) > 1
    assert {words[index] for index in allowed(playing, [tip])} == set(expected)
