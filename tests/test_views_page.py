"""Keeps docs/views.md true to the code. `make docs` rewrites it."""

import inspect
import re
from pathlib import Path

from meeplecarlo import gisborne, survive
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.kernels.structs import Array, List, Nested, fields_of
from meeplecarlo.sim.play.match import Rerun

PAGE = Path(__file__).parents[1] / "docs" / "views.md"
MARK = "<!-- The rest is generated: make docs -->\n"
CONSTANTS = {
    gisborne: {
        "`view.decision`": "PLAY DISCARD BOX",
        "A colour": "BRONZE SILVER GOLD MIXED CAMP",
        "A terrain": "PLAIN MAP VILLAGE SWAMP WOLF ENTRANCE EXIT JETTY BEACH UNLAID",
        "`settings.wolf_takes`": "LOWEST HIGHEST LATEST",
    },
    survive: {
        "`view.decision`": "PICK PLACE MOOR TILE TARGET MOVE SINK RESCUE CREATURE REPEL",
        "`option.action`": "PASS ACT WALK EMBARK DIVE SWIM BOARD JUMP CLIMB TRANSFER LAND ROW",
        "A terrain": "OFF_BOARD SEA BEACH FOREST MOUNTAIN",
        "`explorer.place`": "UNPLACED ON_LAND SWIMMING ABOARD SAFE LOST",
        "A kind of creature": "SERPENT SHARK WHALE",
        "A back that acts at once": "NEW_SHARK NEW_WHALE NEW_BOAT WHIRLPOOL VOLCANO",
        "A back that is kept": "DOLPHIN WIND MOVE_SERPENT MOVE_SHARK MOVE_WHALE REPEL_SHARK REPEL_WHALE",
        "A back with no effect": "BLANK",
        "No hex": "NOWHERE",
        "No boat, creature or back": "NONE",
        "A value that you do not know": "UNKNOWN",
    },
}


def kind_of(field):
    match field:
        case List():
            return f"list of {field.layout.__name__}"
        case Nested():
            return field.layout.__name__
        case Array():
            return "array" if len(field.shape) == 1 else f"{len(field.shape)}-D array"
    return {"b": "bool", "i": "int", "f": "float"}[field.dtype.kind]


def table(title, headers, rows):
    lines = ["| " + " | ".join(row) + " |" for row in (headers, *rows)]
    return "\n".join([f"### {title}", "", lines[0], "|---" * len(headers) + "|", *lines[1:], ""])


def helpers(module):
    return {name: getattr(module, name) for name in module.__all__ if not name.isupper()}


def reference(module):
    game = find_game(module.__name__.rpartition(".")[2])
    parts, layouts = [f"## {game.title}\n"], [game.view, game.option]
    for layout in layouts:
        public = {name: field for name, field in fields_of(layout).items() if field.doc}
        rows = [(f"`{name}`", kind_of(field), field.doc) for name, field in public.items()]
        parts.append(table(f"{game.title}: {layout.__name__}", ("Field", "Type", "Meaning"), rows))
        within = [field.layout for field in public.values() if isinstance(field, List | Nested)]
        layouts += [inner for inner in dict.fromkeys(within) if inner not in layouts]
    rows = [
        (use, ", ".join(f"`{name}`" for name in names.split())) for use, names in CONSTANTS[module].items()
    ]
    parts.append(table(f"Constants of `{module.__name__}`", ("For", "Names"), rows))
    rows = [
        (
            f"`{name}({', '.join(inspect.signature(helper).parameters)})`",
            helper.__annotations__["return"],
            re.sub(r"^[GS]\d+: (.)", lambda rule: rule[1].upper(), " ".join(helper.__doc__.split())),
        )
        for name, helper in helpers(module).items()
    ]
    parts.append(table(f"Helpers of `{module.__name__}`", ("Helper", "Gives", "Meaning"), rows))
    return "\n".join(parts)


def current_page():
    return "\n".join([PAGE.read_text("utf-8").partition(MARK)[0] + MARK, *map(reference, CONSTANTS)])


def test_the_page_is_current():
    assert PAGE.read_text("utf-8") == current_page(), "run: python tests/test_views_page.py"


def test_every_public_constant_is_listed():
    for module, groups in CONSTANTS.items():
        assert sorted(" ".join(groups.values()).split()) == sorted(filter(str.isupper, module.__all__))


def survive_rows():
    text = PAGE.read_text("utf-8").partition("## What a Survive option means")[2].partition(MARK)[0]
    rows = [line.strip("|").split("|") for line in text.splitlines() if line.startswith("| `")][1:]
    return [tuple(cell.strip().replace("`", "") for cell in row) for row in rows]


def fits(row, view, option):
    decision, _, choice, actions, piece, value, origin, target = row
    if view.decision != getattr(survive, decision):
        return False
    if option.action not in [getattr(survive, action) for action in actions.split(", ")]:
        return False
    if decision == "TARGET":
        played = {survive.DOLPHIN: "DOLPHIN", survive.WIND: "WIND"}.get(view.tile, "creature")
        if not choice.endswith(played):
            return False
    pieces = {"explorer": view.explorers, "boat": view.boats, "creature": view.creatures}.get(piece)
    terrain = view.hexes[option.target].terrain
    values = view.value if piece == "explorer" else view.unplaced
    assert (option.piece == survive.NONE) == (piece == "\N{EN DASH}")
    assert option.value == (values[option.piece] if value == "its value" else 0)
    assert option.origin == (pieces[option.piece].hex if origin == "its hex" else survive.NOWHERE)
    right = {
        "tile": terrain > survive.SEA,
        "sea": terrain == survive.SEA,
        "its hex": option.target == option.origin,
    }
    assert right.get(target, option.target == survive.NOWHERE)
    return True


def test_survive_options_mean_what_the_table_says():
    # Small boats, and many of them, make a rescue common.
    changes = {"boat_seats": 1, "backs": {"beach": {"boat": 6, "shark": 1, "whale": 0}}}
    match = read_match("survive", policies="beeline:noise=0.3", players=6, settings=changes, seed=1)
    rows, met = survive_rows(), set()
    for number in range(10):
        play = Rerun(match, number)
        play.begin()
        while not play.state.over:
            options = play.options()
            for option in {option.action: option for option in options}.values():
                if option.action != survive.PASS:
                    (row,) = [row for row in rows if fits(row, play.state, option)]
                    met.add(row)
            play.apply(options[play.choose(options)])
        if len(met) == len(rows):
            break
    assert met == set(rows)


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
