"""Every public name, listed. A line may be added to the list; one that disappears is a broken promise.

Run this file to add what is new.
"""

import inspect
import re
from functools import cache
from pathlib import Path

import polars as pl
from support.pig import GAMES
from support.reporting import tiny_report
from typer.main import get_command

import meeplecarlo as mc
from meeplecarlo.cli import app
from meeplecarlo.sim.engine.game import all_games, find_game
from meeplecarlo.sim.engine.registry import extra
from meeplecarlo.sim.kernels.structs import fields_of, methods_of
from meeplecarlo.sim.policies.bots import params_layout
from meeplecarlo.sim.policies.tips import Tips

LISTED = Path(__file__).parent / "recorded" / "public-surface.txt"
# Members that the layers share among themselves. The docs do not name them, and the classes say so.
INTERNAL = {
    "GameError": {"args", "command", "offer", "is_endless", "is_slow", "was_imagined", "was_in_play"},
    "PolicyError": {"args", "command", "offer"},
    "Param": {"checked"},
    "Policy": {"accepted", "changes", "given_label", "strategy", "written"},
}


def of_function(name, function):
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else f" at {place}"
        yield f"{name}({parameter.name}{position})"


def of_python(name, thing):
    if inspect.ismodule(thing):
        for member in thing.__all__:
            yield from of_python(f"{name}.{member}", getattr(thing, member))
    elif inspect.isclass(thing):
        yield name
        ours = [base for base in thing.__mro__ if base.__module__.startswith("meeplecarlo")]
        assigned = re.findall(r"self\.(\w+)(?::[^=\n]+)?(?: =|,)", "".join(map(inspect.getsource, ours)))
        declared = [member for base in ours for member in (*vars(base), *inspect.get_annotations(base))]
        members = {*declared, *assigned} - INTERNAL.get(thing.__name__, set())
        yield from (f"{name}.{member}" for member in members if not member.startswith("_"))
    elif callable(thing):
        yield from of_function(name, thing)
    else:
        yield f"{name} = {thing!r}"


def of_struct(name, layout):
    for field in fields_of(layout).values():
        if field.doc:
            yield f"{name}.{field.name}"
            if hasattr(field, "layout"):
                yield from of_struct(f"{name}.{field.name}", field.layout)


def of_json(name, value):
    for row in value if isinstance(value, list) else [value]:
        for key, inner in row.items() if isinstance(row, dict) else ():
            if key not in ("estimate", "low", "high"):
                yield f"{name}.{key}"
            if key not in ("counters", "settings_changed", "settings", "numbers"):
                yield from of_json(f"{name}.{key}", inner)


def results():
    few = {"games": 12, "seed": 1}
    game = mc.replay("gisborne", policies="random", seed=1)
    yield game
    yield mc.advise(game.decision(1).position(), policies="random", **few)
    yield mc.review(game.record(), policies="random", playouts=2)
    yield mc.balance(
        "gisborne", policies="random", target="rounds=..5", vary="course.removed=10", adapt=False, **few
    )
    yield mc.check_policy("sprinter", game="gisborne", players=3, **few)
    yield mc.check_game(GAMES / "pig.py", **few)
    yield mc.compare("gisborne", policies="sprinter,random", vary="river_limit=5", **few)
    yield mc.compare("gisborne", vary="policy=random", until_decided=True, **few)
    yield mc.playbook("gisborne", tips=3, **few)
    yield mc.simulate("gisborne", policies="sprinter,random", by_policy=True, **few)
    yield mc.tournament("gisborne", pool="sprinter,random", **few)
    yield mc.train("gisborne", **few)
    yield mc.tune("gisborne", "expert", params="chip", generations=1, **few)
    yield mc.worth("gisborne", only="never_box,no_rivers", vary="river_limit=5", **few)
    yield tiny_report("gisborne")


def of_result(result):
    name = type(result).__name__
    yield from of_json(f"json {name}", result.to_dict())
    for member in dir(result):
        # A replay's chances take seconds, and have their own tests.
        table = None if member.startswith("_") or member == "chances" else getattr(result, member)
        if isinstance(table, pl.DataFrame | pl.LazyFrame):
            yield from (f"column {name}.{member}.{column}" for column in table.collect_schema())


@cache
def surface():
    return set(names())


def names():
    for result in results():
        yield from of_result(result)
    yield from of_python("meeplecarlo", mc)
    for name, command in get_command(app).commands.items():
        yield from (f"command {name} {parameter.opts[0]}" for parameter in command.params)
    tools = mc.policy("gisborne", uses={"NAME": "expert"}, futures=1, features=True)(lambda v, o, p, r: 0)
    for name, field in fields_of(params_layout(find_game("gisborne"), tools.strategy)).items():
        for method, function in methods_of(field.layout).items() if field.doc else ():
            yield from of_function(f"params.{name}.{method}", function)
    yield from (
        f"environment {name}"
        for name in ("situation_names", "option_names")
        if name in vars(mc.env("gisborne"))
    )
    for game in all_games():
        yield from of_struct(f"{game.name} view", game.view)
        yield from of_struct(f"{game.name} option", game.option)
        yield from (f"{game.name} preset {name}" for name in game.presets)
        yield from (f"{game.name} counter {name}" for name in game.counter_docs)
        yield from (f"{game.name} decision {name}" for name in game.decisions)
        yield from (f"{game.name} setting {name}" for name in game.settings_type.model_fields)
        for name, tip in extra(game, Tips).library.items():
            yield from (f"{game.name} tip {name}", *(f"{game.name} tip {name}:{key}" for key in tip.params))
        for name, policy in game.policies.items():
            yield from (
                f"{game.name} policy {name}:{key}" for key in [*policy.accepted(), *policy.strategy.uses]
            )


def listed():
    return set(LISTED.read_text(encoding="utf-8").splitlines())


def test_nothing_public_is_gone():
    assert sorted(listed() - surface()) == []


def test_nothing_is_public_by_accident():
    assert sorted(surface() - listed()) == []


if __name__ == "__main__":
    LISTED.write_text("\n".join(sorted(listed() | surface())) + "\n", encoding="utf-8")
