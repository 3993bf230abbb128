"""How scanned text is shown to a model: masked, bounded, and inside tags that it cannot close."""

import re
from collections.abc import Iterable, Mapping, Sequence

import orjson

from amr.plan.spans import merge
from amr.records.plan import MAX_LINE_CHARACTERS
from amr.records.source import LineRange
from amr.snapshot.snapshot import Snapshot

CUT = " [line cut]"
_OUR_TAG = re.compile(r"(?i)<(?=/?untrusted)")


def wrap(kind: str, text: str, file: str | None = None) -> str:
    name = "" if file is None else f" file={_defused(orjson.dumps(file).decode())}"
    return f"<untrusted-{kind}{name}>\n{_defused(text)}\n</untrusted-{kind}>"


def json_lines(kind: str, records: Iterable[Mapping[str, object]]) -> str:
    """Leaves out empty values, which would only cost tokens."""
    lines = (orjson.dumps({key: value for key, value in record.items() if value}) for record in records)
    return wrap(kind, b"\n".join(lines).decode())


def shortened(line: str) -> str:
    if len(line) <= MAX_LINE_CHARACTERS:
        return line
    # Padding must not push code out of sight.
    line = " ".join(line.split())
    return line if len(line) <= MAX_LINE_CHARACTERS else line[:MAX_LINE_CHARACTERS] + CUT


def numbered(lines: Sequence[str], line_range: LineRange) -> list[str]:
    first, last = line_range
    return [f"{number}|{shortened(line)}" for number, line in enumerate(lines[first - 1 : last], first)]


def code(snapshot: Snapshot, path: str, ranges: Iterable[LineRange]) -> str:
    lines = snapshot.lines(path)
    return wrap("code", "\n...\n".join("\n".join(numbered(lines, span)) for span in merge(ranges)), path)


def _defused(text: str) -> str:
    return _OUR_TAG.sub("&lt;", text)
