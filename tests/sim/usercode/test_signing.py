import pytest

from meeplecarlo.analysis.inputs.policy_files import load_policy
from meeplecarlo.analysis.runs.signatures import bytecode_signature, code_signature

BOT = """
import dataclasses, enum, math, pathlib, typing
import numpy as np
import meeplecarlo as mc
from meeplecarlo.gisborne import landing

class Mood(enum.Enum):
    CALM = 1

class Pair(typing.NamedTuple):
    near: float
    far: float

@dataclasses.dataclass(slots=True)
class Taste:
    chips: float = 2.0
    more: list = dataclasses.field(default_factory=lambda: [1])

    def __call__(self, chip):
        return self.chips * chip

TASTE, PAIR, TABLE, DATA = Taste, Pair(1, 2), np.arange(4.0), pathlib.PurePosixPath("data/w.json")

def scaled(factor):
    return lambda value: factor * value

double = scaled(2)
sign = (lambda x: x, lambda x: -x)[0]

@mc.heuristic("gisborne", compiled=False)
def mine(view, option, params):
    'Goes far.'
    cards = sum([count for count in option.counts if count])
    note = f"{cards:>{option.cards}} {DATA} {Mood.CALM}"
    try:
        chip = TASTE()(mc.gisborne.chip_at(view, landing(view, option)))
    except IndexError:
        chip = 0
    return sign(1) * double(chip) + math.sqrt(len(note)) + PAIR.far * TABLE[1]
"""


def signed(tmp_path, text):
    (tmp_path / "bots.py").write_text(text, encoding="utf-8")
    return code_signature(load_policy(tmp_path / "bots.py"))


def test_a_signature_is_the_same_under_every_python(tmp_path):
    """Stored runs hold such signatures, so this one never changes."""
    assert signed(tmp_path, BOT) == "eb79fcfce3ef7b60"


@pytest.mark.parametrize(
    ("old", "new"),
    [("'Goes far.'", "# a comment"), ("(chip) + math", "(chip)+math"), ("(factor)", "(factor: int)")],
)
def test_it_ignores_what_cannot_change_play(tmp_path, old, new):
    assert old in BOT
    assert signed(tmp_path, BOT.replace(old, new)) == signed(tmp_path, BOT)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("chips * chip", "chips + chip"),
        ("factor * value", "factor + value"),
        ("scaled(2)", "scaled(3)"),
        ("float = 2.0", "float = 3.0"),
        ("Pair(1, 2)", "Pair(1, 3)"),
        ("arange(4.0)", "arange(5.0)"),
        ("CALM = 1", "CALM = 2"),
        ("lambda: [1]", "lambda: [2]"),
        (")[0]", ")[1]"),
        ("chip = 0", "chip = 1"),
        ("if count]", "if not count]"),
        (":>{", ":<{"),
        ("import landing", "import next_chip as landing"),
    ],
)
def test_it_notices_what_can(tmp_path, old, new):
    assert signed(tmp_path, BOT.replace(old, new)) != signed(tmp_path, BOT)


def test_a_policy_whose_file_was_edited_after_it_ran_is_signed_as_a_new_process_can_check(tmp_path):
    bot = 'import meeplecarlo as mc\n@mc.heuristic("gisborne")\ndef mine(view, option, params): return 1\n'
    (file := tmp_path / "script.py").write_text(bot, encoding="utf-8")
    names = {"__name__": "__main__"}
    exec(compile(bot, file, "exec"), names)
    file.write_text("# a comment\n" + bot, encoding="utf-8")
    assert code_signature(names["mine"]) == bytecode_signature(load_policy(file))
