"""The deterministic half of a scan: the same tree always gives the same signals and plan."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from amr.catalog.catalog import Catalog, load_catalog
from amr.catalog.profile import load_profile
from amr.errors import TargetError
from amr.execute.choose import open_executor
from amr.execute.interface import Executor
from amr.execute.memo import NO_MEMO, Memo
from amr.flow.stage import trace
from amr.lanes.context import Ground
from amr.plan.planner import plan
from amr.progress import QUIET, Progress
from amr.records.coverage import Gap, Skip
from amr.records.options import ScanOptions
from amr.records.plan import Plan
from amr.records.signals import Signal
from amr.select.stage import select
from amr.select.validation import check_queries
from amr.snapshot.capture import capture
from amr.snapshot.snapshot import Snapshot
from amr.surveys.interface import Site
from amr.surveys.stage import check_survey, survey
from amr.walk.git_tree import Commit
from amr.walk.walker import Listing, walk


@dataclass(frozen=True, slots=True)
class Target:
    """A tree that has been read, with what will run on it."""

    listing: Listing
    snapshot: Snapshot
    catalog: Catalog
    executor: Executor
    skips: tuple[Skip, ...]
    gaps: tuple[Gap, ...]


@dataclass(frozen=True, slots=True)
class Analysis:
    snapshot: Snapshot
    signals: tuple[Signal, ...]
    plan: Plan
    gaps: tuple[Gap, ...]
    dropped: frozenset[str]


@contextmanager
def open_target(options: ScanOptions) -> Iterator[Target]:
    profile = load_profile(options.profile)
    check_survey(profile, options)
    listing = walk(options.paths, profile.walk, options.exclude, root=options.root)
    with open_executor(options, sum(entry.size for entry in listing.entries)) as executor:
        captured = capture(listing, profile.walk, executor.store)
        if not captured.snapshot.files and not captured.gaps:
            reasons = ", ".join(sorted({skip.reason for skip in captured.skips}))
            raise TargetError(
                f"nothing to scan in {listing.root}", reasons and f"All of it is skipped: {reasons}."
            )
        present = {file.language for file in captured.snapshot.files.values()}
        catalog = load_catalog(profile, present, options.selector_dirs)
        # The test suite checks the built-in packs, so scans need not compile each query twice.
        check_queries(loaded for loaded in catalog.packs if not loaded.built_in)
        yield Target(listing, captured.snapshot, catalog, executor, captured.skips, captured.gaps)


def ground_of(target: Target, analysis: Analysis, options: ScanOptions) -> Ground:
    return Ground(
        analysis.snapshot, analysis.signals, analysis.plan, target.catalog, target.executor, options
    )


def read_commit(commit: Commit, current: Target, options: ScanOptions) -> Target:
    """The same paths as they were at an earlier commit."""
    rules = current.catalog.profile.walk
    with commit.on_disk() as folder:
        listing = walk([str(folder)], rules, options.exclude, gitignore=False)
        named = tuple(f"{os.path.relpath(path, current.listing.root)}/" for path in options.paths)
        if "./" not in named:
            listing.entries[:] = [entry for entry in listing.entries if f"{entry.path}/".startswith(named)]
        captured = capture(listing, rules, current.executor.store)
    return Target(
        listing, captured.snapshot, current.catalog, current.executor, captured.skips, captured.gaps
    )


def analyse(
    snapshot: Snapshot,
    catalog: Catalog,
    executor: Executor,
    options: ScanOptions,
    memo: Memo = NO_MEMO,
    progress: Progress = QUIET,
) -> Analysis:
    progress.stage("select")
    selection = select(snapshot, catalog, executor, memo)
    progress.stage("flow")
    traced = trace(selection.signals, selection.snapshot, catalog, executor, memo)
    surveyed = survey(traced.signals, Site(selection.snapshot, catalog.profile, executor, options))
    progress.stage("plan")
    planned = plan(surveyed.signals, selection.snapshot, options.depth, options.batch_size)
    gaps = selection.gaps + traced.gaps + surveyed.gaps
    dropped = selection.dropped - {signal.file for signal in surveyed.signals}
    return Analysis(selection.snapshot, surveyed.signals, planned, gaps, dropped)
