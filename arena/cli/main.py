"""The `arena` program: finds the command, and turns errors into one message and a status."""

import gc
import importlib
import io
import keyword
import sys
from typing import Annotated

import typer

from arena import __version__
from arena.cli.plain_help import PlainCommand, PlainGroup
from arena.errors import ArenaError
from arena.text import printable

# Each name is a module beside this one with a function `command` and, if it needs any,
# a dict `SETTINGS` of arguments for typer's `command()`.
COMMANDS = {
    "Play games": ["match", "gauntlet", "tournament", "resume", "fastchess", "play"],
    "Look at results": ["runs", "games", "show", "ratings", "stats", "report", "export", "import"],
    "Look at engines": ["engines", "analyse", "explain", "check", "uci", "xboard"],
}
INTERRUPTED = 130


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"arena {__version__}")
        raise typer.Exit


def _arena(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Run chess engines against each other and say how strong they are.

    Example: arena match sargon,depth=3 turochamp --games 20
    """


def build_app(only: str | None = None) -> typer.Typer:
    """The command line; with `only`, just that command, which starts sooner."""
    app = typer.Typer(
        cls=PlainGroup,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_arena)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [only] if only in panels else panels:
        module = importlib.import_module(f"arena.cli.{name}{'_' * keyword.iskeyword(name)}")
        settings = getattr(module, "SETTINGS", {})
        app.command(name, cls=PlainCommand, rich_help_panel=panels[name], **settings)(
            module.command
        )
    return app


def main() -> None:
    gc.set_threshold(50_000)  # at the default, collecting takes a fifth of the time of starting
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that it cannot encode is no reason to stop.
        sys.stdout.reconfigure(errors="replace")
    try:
        build_app(only=sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="arena")
    except (ArenaError, OSError) as error:  # OSError: a full disk, say
        print("arena:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(error.exit_status if isinstance(error, ArenaError) else 1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
