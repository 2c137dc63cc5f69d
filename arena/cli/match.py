from typing import Annotated, Any

import typer

from arena.cli.run_flags import ENGINE_HELP, flag, with_run_flags

_SPRT = "Sequential test"


@with_run_flags
def command(
    engines: Annotated[list[str] | None, typer.Argument(metavar="A B", help=ENGINE_HELP)] = None,
    sprt: Annotated[
        str | None, flag("Play until one bound is accepted; --games caps it.", "ELO0,ELO1", _SPRT)
    ] = None,
    alpha: Annotated[
        float | None, flag("Chance of a false pass. Default: 0.05.", "P", _SPRT)
    ] = None,
    beta: Annotated[
        float | None, flag("Chance of a false fail. Default: 0.05.", "P", _SPRT)
    ] = None,
    sprt_model: Annotated[
        str | None, flag("normalized (default) or logistic.", "MODEL", _SPRT)
    ] = None,
    **flags: Any,
) -> None:
    """Play two engines against each other, and give the Elo difference.

    Without a limit the time control is 4+0.04.

    Example: arena match sargon,depth=3 turochamp --games 20
    """
    from arena.cli.running import play

    play("match", engines, sprt=sprt, alpha=alpha, beta=beta, sprt_model=sprt_model, **flags)
