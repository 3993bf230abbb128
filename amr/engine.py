"""The identity of the running code, for keys of stored work."""

from functools import cache
from pathlib import Path

from amr.records.source import digest

_PACKAGE = Path(__file__).parent
# A wheel holds the data inside the package; a checkout holds it beside the package.
_LANGUAGE_FILES = (_PACKAGE / "data/selectors/languages.yaml", _PACKAGE.parent / "selectors/languages.yaml")


@cache
def engine_digest() -> str:
    """A version number would miss the changes between two installs from git."""
    sources = [*sorted(_PACKAGE.rglob("*.py")), *(path for path in _LANGUAGE_FILES if path.is_file())]
    return digest(*(path.read_bytes() for path in sources))
