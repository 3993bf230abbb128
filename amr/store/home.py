"""Where amr keeps its state."""

import hashlib
import os
from pathlib import Path

import platformdirs

from amr.errors import ConfigError


def amr_home() -> Path:
    return Path(os.environ.get("AMR_HOME") or platformdirs.user_data_dir("amr")).resolve()


def root_key(root: Path) -> str:
    return hashlib.sha256(os.fsencode(root)).hexdigest()


def check_outside(root: Path) -> None:
    """A store inside the tree would be written there, and could have been planted there."""
    if amr_home().is_relative_to(root):
        raise ConfigError(
            f"amr keeps its state in {amr_home()}, which is inside the scanned tree",
            f"Set AMR_HOME to a folder outside {root}.",
        )
