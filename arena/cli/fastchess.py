from typing import Annotated

import typer

from arena.cli.options import DEFAULT_DB

# Without this, the parser would find its own -h in words such as -each.
SETTINGS = {
    "context_settings": {"ignore_unknown_options": True, "help_option_names": ["--help", "-help"]},
    "no_args_is_help": True,
}


def command(
    line: Annotated[
        list[str], typer.Argument(metavar="FLAGS", help="The command line, as it stands.")
    ],
) -> None:
    """Run a fastchess or cutechess-cli command line, and print the lines that scripts parse.

    Engines: -engine -each -concurrency -use-affinity -recover -log
    Games: -rounds -games -repeat -tournament -seeds -sprt -srand
    Openings: -openings -variant
    Adjudication: -draw -resign -maxmoves -tb -tbpieces
    Output: -pgnout -epdout -event -site -output -ratinginterval
    arena's own: -db FILE, -dialect fastchess|cutechess

    A flag that arena lacks is refused by name.

    Example: arena fastchess -engine cmd=sargon -engine cmd=turochamp -each depth=2 -rounds 5
    """
    import contextlib

    from arena.cli.running import conclude
    from arena.tournament.fastchess import translate
    from arena.tournament.run import start_run
    from arena.ui.fastchess import FastchessLines

    translation = translate(line)
    lines = FastchessLines(translation)
    progress = start_run(translation.config, translation.database or DEFAULT_DB, lines)
    with contextlib.suppress(OSError):  # the reader may have gone
        lines.finish()
    conclude(progress)
