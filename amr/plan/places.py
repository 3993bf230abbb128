"""What a path says of how far its code is from the running product."""

from amr.records.source import SourceFile
from amr.text import compile_pattern

_TEST_CODE = 45
_PLACES = {
    # Copies of other projects, and build output, that no skip rule could prove to be so.
    r"(?:^|/)(?:vendors?|vendored|dist|deps|3rd_?party|thirdparty)/|jquery[^/]*\.js$|-\d+\.\d+\.\d+": 24,
    # Tooling that the project's developers run on their own input.
    r"(?:^|/)(?:scripts|tools|docs?|build|ci|migrat(?:e|ions)|seeds|packaging|fuzz\w*|hack)/"
    r"|(?:^|/)(?:setup\.py|gulpfile|gruntfile|rakefile|webpack\.|karma\.)|\.config\.[cm]?[jt]s$": 12,
    # Served to browsers as it stands, and seldom the project's own.
    r"(?:^|/)(?:static|assets|public|wwwroot|webapp)/.*\.js$": 12,
    # Mostly declarations.
    r"\.(?:h|d\.ts)$": 8,
}


def remoteness(file: SourceFile) -> int:
    """The risk that a signal loses for being in this file."""
    if file.is_test:
        return _TEST_CODE
    path = file.path.lower().encode(errors="replace")
    return next((loss for pattern, loss in _PLACES.items() if compile_pattern(pattern).search(path)), 0)
