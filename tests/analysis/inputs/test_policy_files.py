import pickle
import sys

import cloudpickle
import pytest

from meeplecarlo import InputError
from meeplecarlo.analysis.inputs.policy_files import load_policy
from meeplecarlo.analysis.runs.signatures import code_signature

HEAD = "import meeplecarlo as mc\n"


def bot(name, score="1"):
    return f'@mc.heuristic("gisborne")\ndef {name}(view, option, params):\n    return {score}\n'


def write(folder, text, name="bots.py"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    return folder / name


def test_a_lone_policy_needs_no_name_and_knows_how_it_is_written(tmp_path):
    file = write(tmp_path, HEAD + bot("mine"))
    assert load_policy(file).written == f"{file}:mine"


def test_a_file_is_run_again_only_when_it_or_a_sibling_changes(tmp_path):
    write(tmp_path, "K = 1", "tools.py")
    file = write(tmp_path, HEAD + "import tools\n" + bot("mine", "tools.K"))
    first = load_policy(file)
    assert load_policy(str(file), "mine").strategy is first.strategy
    write(tmp_path, "K = 2", "tools.py")
    assert load_policy(file).strategy.function(0, 0, 0) == 2
    assert code_signature(load_policy(file)) != code_signature(first)
    write(tmp_path, HEAD + bot("mine", "3"))
    assert load_policy(file).strategy.function(0, 0, 0) == 3


def test_siblings_of_one_name_stay_apart_and_travel_with_the_policy(tmp_path):
    sent, path = [], list(sys.path)
    for value in (1, 2):
        write(tmp_path / str(value), f"def k(): return {value}", "tools.py")
        file = write(tmp_path / str(value), HEAD + "import tools\n" + bot("mine", "tools.k()"))
        sent.append(cloudpickle.dumps(load_policy(file)))
    assert "tools" not in sys.modules and sys.path == path
    assert [pickle.loads(each).strategy.function(0, 0, 0) for each in sent] == [1, 2]


def test_policies_from_one_function_take_their_own_names(tmp_path):
    file = write(tmp_path, HEAD + "a, b = [mc.heuristic('gisborne')(lambda v, o, p: k) for k in (1, 2)]")
    assert [load_policy(file, name).label for name in "ab"] == ["a", "b"]


def test_what_a_file_prints_stays_off_standard_output(tmp_path, capsys):
    load_policy(write(tmp_path, HEAD + "print('hello')\n" + bot("mine")))
    assert capsys.readouterr()[:2] == ("", "hello\n")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (HEAD + bot("thrifty"), "thrifti", 'Did you mean "thrifty"'),
        (HEAD + bot("a") + bot("b"), None, "several policies: a, b"),
        (HEAD, None, "has no policy"),
        (HEAD + "def f(:\n", None, "bots.py, line 2: this is not valid Python"),
        (HEAD + "\n1 / 0", None, "bots.py, line 3: ZeroDivisionError"),
        (HEAD + "import no_such_thing", None, "bots.py, line 2: ModuleNotFoundError"),
        (HEAD + "import broken", None, "broken.py, line 1: NameError"),
        (HEAD + "raise SystemExit", None, "line 2: the file exits"),
        (HEAD + bot("a").replace("gisborne", "chess"), None, 'line 2: unknown game "chess"'),
    ],
)
def test_a_mistake_gets_one_message(tmp_path, text, name, message):
    write(tmp_path, "oops", "broken.py")
    with pytest.raises(InputError, match=message):
        load_policy(write(tmp_path, text), name)
