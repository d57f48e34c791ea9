"""docs/tips.md lists the library as it is. `make docs` rewrites it."""

from pathlib import Path

from meeplecarlo.sim.engine.game import all_games
from meeplecarlo.sim.engine.registry import extra
from meeplecarlo.sim.policies.tips import Tips, headings_of, sentence

PAGE = Path(__file__).parents[1] / "docs" / "tips.md"
MARK = "<!-- The rest is generated: make docs -->\n"


def current_page():
    lines = []
    for game in all_games():
        tips = extra(game, Tips)
        lines += ["", f"## {game.title}", "", " ".join(tips.terms.values())]
        for heading in tips.headings(game):
            lines += ["", f"### {heading}", "", "| Tip | Numbers | Sentence |", "|---|---|---|"]
            for name, tip in tips.library.items():
                numbers = ", ".join(f"`{key} = {value}`" for key, value in tip.params.items())
                lines += [f"| `{name}` | {numbers} | {sentence(tip)} |"] * (heading in headings_of(game, tip))
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


def test_the_library_is_current():
    assert PAGE.read_text(encoding="utf-8") == current_page(), "run: make docs"


def test_the_manual_quotes_the_shipped_playbooks_in_order():
    page = PAGE.with_name("playbook.md").read_text(encoding="utf-8")
    for game in all_games():
        tips = game.policies["playbook"].strategy.tips
        assert [tip.name for n, tip in enumerate(tips, 1) if f"| {n} | {sentence(tip)} |" not in page] == []


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
