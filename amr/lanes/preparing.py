"""What the lanes check and read before a scan starts, so that a mistake costs no model call."""

from pathlib import Path
from typing import TYPE_CHECKING

from amr.errors import ConfigError
from amr.records.lanes import SOURCE_AGENT
from amr.records.options import ScanOptions
from amr.snapshot.snapshot import Snapshot
from amr.store.journal import Journal

if TYPE_CHECKING:
    from amr.lanes.saved.reading import Saved


def prepare_lanes(journal: Journal, options: ScanOptions) -> Saved | None:
    """Returns the results that a retriage is to judge."""
    check_lanes(options)
    if not options.retriage:
        return None
    from amr.lanes.saved.reading import read_saved

    return read_saved(options.retriage, journal.database, journal.root_key)


def check_lanes(options: ScanOptions) -> None:
    if options.lanes and not options.map_model:
        raise ConfigError(f"the {options.lanes[0]} lane needs a model", "Name one with --model.")
    if options.sandbox and SOURCE_AGENT not in options.lanes:
        raise ConfigError("--sandbox gives the source agent a shell", f"Add --lanes {SOURCE_AGENT}.")
    if options.sandbox:
        from amr.sandbox.sandbox import open_sandbox

        with open_sandbox(Snapshot({}, {}, []), list(map(Path, options.sandbox_paths))):
            pass
