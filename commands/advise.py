from typing import Annotated

from typer import Argument, Option

from . import options as o


def advise(
    position: Annotated[str, Argument(metavar="POSITION", help="A TOML file of what one player can see.")],
    policies: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Who plays on: the first for you, the others for the seats after yours; the last fills the "
            "remaining seats. Default: expert.",
        ),
    ] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="Games for each option listed. Default: a few seconds' worth.")
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Default: drawn.")] = None,
    preset: o.Preset = None,
    rules: o.Rules = None,
    settings: o.Set = None,
    workers: o.Workers = None,
    as_json: o.Json = False,
) -> None:
    """What should I do here?

    `replay --position K` writes a position file to start from.
    """
    from ..analysis.advise.play import advise as weigh
    from ..reports.advice import show_advice
    from .progress import watching
    from .running import print_json

    with watching():
        advice = weigh(
            position,
            policies=policies,
            games=games,
            seed=seed,
            preset=preset,
            rules=rules,
            settings=settings,
            workers=workers,
        )
    if as_json:
        print_json(advice.to_dict())
    else:
        show_advice(advice)
