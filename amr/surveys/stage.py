"""Running the survey that a profile names. Each is imported late, since most scans run none."""

import os
from collections.abc import Sequence

from amr.catalog.profile import Profile
from amr.errors import ConfigError
from amr.records.options import ScanOptions
from amr.records.signals import Signal
from amr.surveys.interface import Site, Surveyed


def check_survey(profile: Profile, options: ScanOptions) -> None:
    if profile.survey != "advisories":
        if options.advisories:
            raise ConfigError(
                f"the {profile.name} profile reads no advisories", "Add --profile dependency-audit."
            )
    elif not options.advisories:
        raise ConfigError(
            f"the {profile.name} profile needs advisories",
            "Name an OSV export, a folder or a zip file, with --advisories.",
        )
    elif not os.path.exists(options.advisories):
        raise ConfigError(f"no advisories at {options.advisories}: it does not exist")


def survey(signals: Sequence[Signal], site: Site) -> Surveyed:
    if site.profile.survey == "unused-names":
        from amr.surveys.unused import keep_unused

        return keep_unused(signals, site)
    if site.profile.survey == "advisories":
        from amr.surveys.audit import audit

        return audit(signals, site)
    return Surveyed(tuple(signals))
