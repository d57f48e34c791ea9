"""An option that is given twice adds up or is refused."""

import json

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.cli import app

COMMANDS = get_command(app).commands
LISTS = {
    "--policies",
    "--pool",
    "--only",
    "--params",
    "--add",
    "--choices",
    "balance --players",
    "playbook --players",
    "tune --players",
    "train --players",
}
REPEATED = {"--set", "--vary", "--variant", "--target"}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_drops_a_value(name):
    command = COMMANDS[name]
    options = [each for each in command.params if each.opts[0].startswith("--")]
    arguments = ["x"] * (len(command.params) - len(options))

    def read(option, *words):
        return command.make_context(name, [*words, "--", *arguments]).params[option.name]

    assert options
    for option in options:
        flag = option.opts[0]
        if option.is_flag:
            assert read(option, flag, flag) is True
        elif flag in REPEATED:
            assert list(read(option, flag, "a", f"{flag}=b")) == ["a", "b"]
        elif {flag, f"{name} {flag}"} & LISTS:
            assert read(option, flag, "a,b", f"{flag}=c", flag, "c") == "a,b,c,c"
        else:
            assert read(option, flag, "a", flag, "a") == "a"
            with pytest.raises(mc.InputError, match=f'^{flag} takes one value, but is given "a" and "b"'):
                read(option, flag, "a", f"{flag}=b")


def test_policies_given_apart_meet_at_the_table():
    words = "simulate gisborne --policies sprinter --games 8 --seed 1 --policies random --json"
    data = json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)
    assert data == mc.simulate("gisborne", policies="sprinter,random", games=8, seed=1).to_dict()


def test_a_policys_parameter_has_one_value():
    with pytest.raises(mc.InputError, match='"Noise" is set twice'):
        mc.simulate("gisborne", policies="sprinter:noise=0.1:Noise=0.2", games=1)


def test_a_setting_that_replaces_another_says_so(caplog):
    changes = ["bonus={4=[4,2,1,2]}", "bonus.3=1,1,1", "max_play=3", "max_play=3", "Bonus.4=1,1,1,1"]
    result = CliRunner().invoke(app, ["rules", "gisborne", "--json", *(f"--set={each}" for each in changes)])
    assert json.loads(result.stdout)["settings"]["bonus"]["4"] == [1, 1, 1, 1]
    assert caplog.messages == ['--set Bonus.4=1,1,1,1 replaces an earlier value of "bonus.4".']
