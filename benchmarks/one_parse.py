"""Parses each Python, JavaScript and TypeScript file under a folder once, on one core: the floor for a scan.

Prints the number of files and the seconds spent in the parser.
"""

import sys
import time
from pathlib import Path

import tree_sitter_javascript
import tree_sitter_python
import tree_sitter_typescript
from tree_sitter import Language, Parser

GRAMMARS = {
    (".py",): tree_sitter_python.language,
    (".js", ".jsx", ".mjs", ".cjs"): tree_sitter_javascript.language,
    (".ts", ".mts", ".cts"): tree_sitter_typescript.language_typescript,
    (".tsx",): tree_sitter_typescript.language_tsx,
}


def main(folder: Path) -> None:
    parsers = {suffix: Parser(Language(load())) for suffixes, load in GRAMMARS.items() for suffix in suffixes}
    paths = [path for path in folder.rglob("*") if path.suffix in parsers and path.is_file()]
    seconds = 0.0
    for path in paths:
        text = path.read_bytes()
        started = time.perf_counter()
        parsers[path.suffix].parse(text)
        seconds += time.perf_counter() - started
    print(len(paths), seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
