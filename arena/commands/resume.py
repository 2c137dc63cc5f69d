from typing import Annotated, Any

import typer

from arena.cli.options import DEFAULT_DB, Db, Run
from arena.cli.run_flags import with_flags
from arena.errors import InputError


@with_flags(
    "concurrency",
    "cluster",
    "tls_ca",
    "tls_cert",
    "tls_key",
    "queue",
    "queue_priority",
    "pace",
    "verbose",
    "pgn",
    "epd",
    "log",
)
def command(
    run: Run = None,
    games: Annotated[
        int | None, typer.Option(help="Extend it to this many games for each pairing.", metavar="N")
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(help="Extend a Swiss to this many rounds.", metavar="N")
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Go on until the 95% error is this small.", metavar="ELO")
    ] = None,
    time: Annotated[
        str | None,
        typer.Option("--time", help="Go on until a rating has had this long.", metavar="TIME"),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Take changed engines and books as they are.")
    ] = False,
    db: Db = DEFAULT_DB,
    **flags: Any,
) -> None:
    """Continue a run that was cut short, or extend a finished one.

    Example: arena resume --games 40
    """
    from arena.cli.queueing import check_flags, report_queued
    from arena.cli.running import settings_from, watch
    from arena.runner.cluster import cluster_of
    from arena.runner.queueing import queue_again
    from arena.runner.resume.stored_config import Changes
    from arena.runner.run import resume_run
    from arena.terminal.asking import asker

    as_json = bool(flags.pop("as_json"))
    given = settings_from(flags)
    changes = Changes(
        games,
        precision,
        given.concurrency,
        given.pgn,
        force,
        given.epd,
        given.log,
        rounds,
        asker(),
        given.pace,
        time,
    )
    if given.queue:
        check_flags(given)
        report_queued(db, queue_again(db, run, changes, given.queue_priority), as_json)
        return
    if given.queue_priority is not None:
        raise InputError("--queue-priority means nothing without --queue.")
    cluster = cluster_of(given)
    later = Changes(concurrency=given.concurrency, ask=changes.ask)  # for a test's next stages
    watch(
        lambda observer: resume_run(db, run, changes, observer, cluster),
        as_json,
        given.verbose,
        lambda stage, observer: resume_run(db, stage, later, observer, cluster),
    )
