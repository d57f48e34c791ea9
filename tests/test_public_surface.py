"""Every public name, listed. A line may be added to the list; one that disappears is a broken promise.

Run this file to add what is new.
"""

import inspect
import re
from pathlib import Path

from typer.main import get_command

import meeplecarlo as mc
from meeplecarlo.cli import app
from meeplecarlo.sim.games import all_games
from meeplecarlo.sim.structs import fields_of

LISTED = Path(__file__).parent / "recorded" / "public-surface.txt"
# Members that the layers share among themselves. The docs do not name them, and the classes say so.
INTERNAL = {
    "Comparison": {"fresh", "trial"},
    "Tournament": {"game", "settings", "standings"},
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
        assigned = re.findall(r"self\.(\w+)(?::[^=\n]+)?(?: =|,)", inspect.getsource(thing))
        members = {*vars(thing), *inspect.get_annotations(thing), *assigned} - INTERNAL.get(
            thing.__name__, set()
        )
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


def surface():
    yield from of_python("meeplecarlo", mc)
    for name, command in get_command(app).commands.items():
        yield from (f"command {name} {parameter.opts[0]}" for parameter in command.params)
    for game in all_games():
        yield from of_struct(f"{game.name} view", game.view)
        yield from of_struct(f"{game.name} option", game.option)
        yield from (f"{game.name} counter {name}" for name in game.counter_docs)
        yield from (f"{game.name} decision {name}" for name in game.decisions)
        yield from (f"{game.name} setting {name}" for name in game.settings_type.model_fields)
        for name, policy in game.policies.items():
            yield from (
                f"{game.name} policy {name}:{key}" for key in [*policy.accepted(), *policy.strategy.uses]
            )


def listed():
    return set(LISTED.read_text(encoding="utf-8").splitlines())


def test_nothing_public_is_gone():
    assert sorted(listed() - set(surface())) == []


def test_nothing_is_public_by_accident():
    assert sorted(set(surface()) - listed()) == []


if __name__ == "__main__":
    LISTED.write_text("\n".join(sorted(listed() | set(surface()))) + "\n", encoding="utf-8")
