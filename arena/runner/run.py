"""The run loop, the same for a match, a gauntlet, a tournament and a tune, new or resumed."""

import contextlib
import dataclasses
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from arena.config.events import KINDS
from arena.config.run_config import Machine, RunConfig, RunRequest
from arena.errors import ArenaError, VenueError
from arena.files.saving import stop_signals_deferred
from arena.players.spec.options import with_options
from arena.runner import preflight
from arena.runner.broadcast import broadcast
from arena.runner.controls import ControllingObserver
from arena.runner.dispatcher import Dispatcher
from arena.runner.ending import wind_up
from arena.runner.game_queue import GameQueue
from arena.runner.local.launch import drop_spares
from arena.runner.local.pool import LocalSlots, local_slots
from arena.runner.local.room import Room, overload_warnings, slot_settings
from arena.runner.missing import check_not_taken_over, outlook, survey
from arena.runner.missing_meetings import missing_meetings
from arena.runner.output.recorder import Recorder
from arena.runner.plan import make_plan, resolved, store_plan
from arena.runner.reporter import Reporter
from arena.runner.resume import trust
from arena.runner.resume.stored_config import Changes, Resumption, confirmed, effects, resumption
from arena.runner.schedule import Meeting, meetings_in_rounds, schedule
from arena.runner.shell import as_in_shell
from arena.runner.stages import store_next_stage
from arena.runner.steering import Rival, Steering
from arena.runner.venue import Venue
from arena.standings.progress import NO_RUN, Observer, Progress
from arena.store import queue, runs
from arena.store.claims import Claim, check_not_playing
from arena.store.database import Results, one_moment, writing
from arena.store.games import outcomes
from arena.store.rescue import DatabaseWatch
from arena.store.run_labels import label_entrants
from arena.store.status import set_error
from arena.store.swiss_pairings import stored_rounds
from arena.system.tasks import beside, run_until_stopped
from arena.text import counted

# Opens a venue for a request; the flag says whether games in progress are being watched.
VenueOpener = Callable[[RunRequest, bool], AbstractAsyncContextManager[Venue]]


def start_run(
    request: RunRequest,
    database: Path,
    observer: Observer | None = None,
    cluster: VenueOpener | None = None,
) -> Progress:
    """Play a new run. Bad input raises InputError before anything is stored; from game one on,
    an interruption or a failure is told by the `state` of the result."""
    run = Run(request.settled(), database, observer, cluster)

    async def play() -> Progress:
        own_seed = request.seed is not None
        if request.missing and database.exists():  # it is created only once the engines start
            with writing(database) as db, one_moment(db):
                if not run.count_stored_games(db, own_seed):
                    return run.without_games(db)
        async with run.prepared() as (venue, plan):
            with writing(database) as db, contextlib.ExitStack() as held:
                with db.transaction():
                    if request.missing:
                        plan = run.only_missing(db, plan, own_seed)
                        if not plan.total_games():
                            return run.without_games(db)
                    new = store_plan(db, plan)
                    held.enter_context(Claim(db, new))
                    run.enter_engines(db, new, plan, players={})
                    stored = runs.find_run(db, new)
                    trust.note_own(stored.token, effects(plan))
                return await run.play(db, stored, plan, venue, run.notices)

    progress = run.observed(play)
    if run.has_ended and request.on_end:
        with writing(database) as db:
            wind_up(db, progress.run, [request.on_end], progress.error)
    return progress


def resume_run(
    database: Path,
    run_id: int | None = None,
    changes: Changes | None = None,
    observer: Observer | None = None,
    cluster: VenueOpener | None = None,
) -> Progress:
    """Continue or extend a run; without an id, the latest. Otherwise as `start_run`."""
    changes = changes or Changes()
    with writing(database, create=False) as db:
        with db.transaction():
            stored = runs.find_run(db, run_id, KINDS)
            check_not_taken_over(db, stored)
            claim = Claim(db, stored.id)
        with claim:
            plan, place = confirmed(db, stored, changes), queue.place_of(db, stored.id)
            with as_in_shell(place and place.shell, plan.request.engines):
                found = resumption(db, stored, plan, changes)
                run = Run(found.request, database, observer, cluster)
                progress = run.resume(db, stored, found)
                if run.has_ended:
                    wind_up(db, stored.id, [found.request.on_end], progress.error)
            return progress


class Run:
    """The steps that a new run and a resumed one share, in order."""

    def __init__(
        self,
        request: RunRequest,
        database: Path,
        observer: Observer | None,
        cluster: VenueOpener | None,
        machine: Machine | None = None,
    ) -> None:
        """A `machine` takes the place of the request's, for this time only."""
        self.observer = observer or Observer()
        self.has_ended = False  # it has finished or failed, and its database is in order
        self.is_quit = False  # the user has asked this process to stop
        self.breakdown: Exception | None = None  # a failure that is no fault of the run
        self._machine = machine or request.machine
        self._progress: Progress | None = None  # from game one on
        self.notices: list[str] = []  # for the user, from `count_stored_games`
        self._counted: tuple[int, int] | None = None  # the newest run and game at that time
        self._outlook = ""
        self._database, self._cluster = database, cluster
        self._suite = preflight.check_files(request, database)
        self.request = resolved(request)

    def observed(self, play: Callable[[], Awaitable[Progress]]) -> Progress:
        async def main() -> Progress:
            async with beside(self.observer.run):
                return await play()

        try:
            return run_until_stopped(main)
        except KeyboardInterrupt:
            if self._progress is None:
                raise
            self.is_quit = True
            return self._progress

    def resume(
        self, db: Results, stored: runs.StoredRun, found: Resumption, rival: Rival | None = None
    ) -> Progress:
        """The caller has claimed the run."""

        async def play() -> Progress:
            async with self.prepared() as (venue, plan):
                with db.transaction():
                    if not runs.entrants(db, stored.id):
                        if plan.missing:
                            plan = self.only_missing(db, plan, own_seed=stored.seed is not None)
                        runs.begin_run(db, stored.id, plan.seed)
                    runs.update_run(db, stored.id, finished=False, config=plan.to_json())
                    set_error(db, stored.id, None)
                    self.enter_engines(db, stored.id, plan, found.players)
                    if found.is_own:  # first, or a kill could leave a plan that is nobody's
                        trust.note_own(stored.token, effects(plan))
                return await self.play(db, stored, plan, venue, found.notices + self.notices, rival)

        return self.observed(play)

    def only_missing(self, db: Results, plan: RunConfig, own_seed: bool) -> RunConfig:
        """Call it in the transaction that begins the run, so that of two one sees the other."""
        self.count_stored_games(db, own_seed)
        return dataclasses.replace(plan, event=self.request.event, seed=self.request.seed)

    def count_stored_games(self, db: Results, own_seed: bool) -> bool:
        """Leave to the request only the games that are missing, and say whether there are any.
        Raises InputError if another run is playing some of them."""
        request, now = self.request, (db.last_id("runs"), db.last_id("games"))
        if now != self._counted:
            self._counted, self._survey = now, survey(db, request, self._suite.size)
        found = self._survey
        self.notices = list(found.notices)
        for run in found.unfinished:
            check_not_playing(db, run)
            self.notices.append(
                f"Run {run} is unfinished. This run plays what the field lacks, so there is no need"
                f" to resume run {run}."
            )
        # With the seed of the stored games, a newcomer gets the openings that the others had.
        seed = request.seed if own_seed or found.seed is None else found.seed
        self.request = dataclasses.replace(request.with_event(earlier=found.earlier), seed=seed)
        if seed != request.seed:
            self._suite = preflight.check_files(self.request, self._database)
        if (news := outlook(self.request)) != self._outlook:
            self._outlook = news
            self.observer.status(news)
        return bool(self.request.total_games())

    def without_games(self, db: Results) -> Progress:
        """The standings of a field that lacks nothing. No run is stored."""
        drop_spares()
        progress = Progress(NO_RUN, self._database, RunConfig(**vars(self.request)))
        progress.add_earlier(db)
        progress.end("finished")
        return progress

    @contextlib.asynccontextmanager
    async def prepared(self) -> AsyncIterator[tuple[Venue, RunConfig]]:
        """Open the venue, start every engine there, and make the plan."""
        request, live, status = self.request, self.observer.wants_live, self.observer.status
        here = dataclasses.replace(request, machine=self._machine)
        opened: AbstractAsyncContextManager[Venue] = (
            self._cluster(here, live)
            if self._cluster
            else local_slots(slot_settings(here, live), Room(here, live))
        )
        async with opened as venue:
            self._identities = await venue.try_engines(request.engines, status)
            drop_spares()
            self.observer.engines_started(self._identities)
            names = (engine.name for engine in request.engines)
            preflight.check_started(self._suite, dict(zip(names, self._identities, strict=True)))
            slots = venue.games_at_once
            yield venue, await make_plan(request, self._database, self._identities, slots, status)

    def enter_engines(
        self, db: Results, run: int, plan: RunConfig, players: Mapping[str, int]
    ) -> None:
        self._entrants = {}
        for engine, identity in zip(plan.engines, self._identities, strict=True):
            digest, player = engine.digest, players.get(engine.name)
            if plan.tune:  # each side is one player, whatever its values, and not the plain engine
                side = "tune-plus" if engine is plan.engines[0] else "tune-minus"
                engine = with_options(engine, [(each.name, side) for each in plan.tune.parameters])
            self._entrants[engine.name] = runs.enter(db, run, engine, digest, identity, player)
        label_entrants(db, run, plan.engines)

    async def play(
        self,
        db: Results,
        stored: runs.StoredRun,
        plan: RunConfig,
        venue: Venue,
        notices: Sequence[str],
        rival: Rival | None = None,
    ) -> Progress:
        progress, played = Progress(stored.id, db.path, plan, stored_rounds(db, stored.id)), set()
        progress.add_earlier(db)
        for game in outcomes(db, stored.id):
            progress.add(game)
            played.add(game.number)
        recorder = Recorder(db, stored, plan, self._entrants, progress.tuner, progress.swiss)
        warnings = [*recorder.catch_up(played), *notices]
        if not self._cluster:
            warnings += overload_warnings(dataclasses.replace(plan, machine=self._machine))
        warnings += preflight.warnings(plan, self._suite)
        warnings += _idle_slots(plan, venue)
        watch, reporter = DatabaseWatch(db, stored), Reporter(progress, self.observer)
        progress.begin()
        meetings: Iterator[Meeting | None] | None = None
        if progress.rounds:
            meetings = meetings_in_rounds(plan, progress.rounds)
        elif plan.earlier:
            meetings = missing_meetings(db, plan, self._suite)
        games = schedule(plan, self._suite, played, progress.climb, progress.tuner, meetings)
        dispatcher = Dispatcher(GameQueue(games), recorder, reporter)
        if isinstance(self.observer, ControllingObserver):
            self.observer.controls = dispatcher.controls
        steering = Steering(db, watch, reporter, dispatcher.controls, rival)
        self._progress = progress
        try:
            async with beside() as nursery:
                self.observer.begin(progress)
                for warning in warnings:
                    reporter.warn(warning)
                self._suite.skipped.keep_telling(reporter.warn)
                steering.heed()  # of an order that came while the engines were being built
                nursery.start_soon(venue.play, dispatcher)
                nursery.start_soon(dispatcher.backlog.keep_retrying)
                nursery.start_soon(steering.keep_looking)
                nursery.start_soon(broadcast, db.location, progress, dispatcher.controls)
                try:
                    await reporter.over.wait()
                finally:
                    self._suite.skipped.tell(reporter.warn)
        except (ArenaError, OSError) as error:  # OSError: the terminal or a pipe has gone
            reporter.end("failed", str(error))
            self.breakdown = error if isinstance(error, VenueError | OSError) else None
        finally:
            reporter.end("interrupted")  # if nothing else has ended it, it has been cancelled
            self.is_quit = dispatcher.controls.order == "stop"
            if not watch.trouble(progress.scores.played):
                steering.store_messages()
                if progress.state == "finished":
                    with db.transaction():
                        runs.update_run(db, stored.id, finished=True)
                        progress.next_stage = store_next_stage(db, progress)
            if _rescue_if_needed(watch, progress):
                self.breakdown = ArenaError(progress.error)
            self.has_ended = progress.state != "interrupted" and not self.breakdown
        return progress


def _idle_slots(plan: RunConfig, venue: Venue) -> Iterator[str]:
    """A tune needs more games in play than slots, since one long game holds up the next pairs."""
    slots = len(venue.slots) if isinstance(venue, LocalSlots) else 0
    if plan.tune and plan.tune.lag < min(slots, plan.tune.pairs):
        yield (
            f"Only {counted(plan.tune.lag, 'pair')} can be in play at once, so some of the {slots}"
            f" slots will stand idle at times. A new tune with --lag {2 * slots} would fill them."
        )


def _rescue_if_needed(watch: DatabaseWatch, progress: Progress) -> bool:
    """However the run ended, it has failed if its games are not in the database that it names.
    Returns whether that is so."""
    games = progress.scores.played
    if not (trouble := watch.trouble(games, thorough=True)):
        return False
    with stop_signals_deferred():
        saved = watch.rescue(games)
        trouble = f"{trouble} during the run. {watch.let_go() or ''}".rstrip()
    if saved and saved.whole:
        progress.database = saved.path
        progress.end("failed", f"{trouble} All its games are now in {saved.path}.")
        return True
    sentences = [trouble, "No whole copy of it could be saved."]
    if saved:
        sentences.append(f"What was left is in {saved.path}: try `.recover` in the sqlite3 shell.")
    if pgn := progress.config.outputs.pgn:
        sentences.append(f"`arena import` can read the run's games from {pgn}.")
    # This is raised because a failed run's summary would promise that every game is kept.
    raise ArenaError(" ".join(sentences))
