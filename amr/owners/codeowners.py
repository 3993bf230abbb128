"""Reading a CODEOWNERS file, in GitHub's dialect or GitLab's."""

import os
from collections.abc import Iterator
from pathlib import Path

import re2

from amr.records.ownership import OwnerRule
from amr.text import decode
from amr.walk.files import read_regular
from amr.walk.git import repository_root

_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
# GitHub's limit too.
MAX_BYTES = 3 << 20
_SECTION = re2.compile(r"\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+(.*))?")
_WORD = re2.compile(r"(?:\\.|[^\s\\])+")


def read_rules(root: Path) -> tuple[tuple[OwnerRule, ...], tuple[str, ...]]:
    """The rules of the repository around `root`, and notes on a file that could not be used."""
    top = repository_root(root) or root
    for place in _PLACES:
        location = str(top / place)
        if not os.path.lexists(location):
            continue
        if os.path.realpath(location) != location:
            return _unused(place, "is behind a symbolic link")
        try:
            data = read_regular(location, MAX_BYTES + 1)
        except OSError as error:
            return _unused(place, f"cannot be read ({error.strerror})")
        if len(data) > MAX_BYTES:
            return _unused(place, f"is larger than {MAX_BYTES >> 20} MiB")
        gitlab = place.startswith(".gitlab") or os.path.lexists(top / ".gitlab-ci.yml")
        return tuple(parse(decode(data), gitlab and not place.startswith(".github"))), ()
    return (), ()


def _unused(place: str, reason: str) -> tuple[tuple[OwnerRule, ...], tuple[str, ...]]:
    return (), (f"{place} {reason}, so findings have no owners.",)


def parse(text: str, gitlab: bool = False) -> Iterator[OwnerRule]:
    lines = [line.strip() for line in text.split("\n")]
    gitlab = gitlab or any(map(_SECTION.fullmatch, lines))
    section, defaults = "", _owners([])
    for line in lines:
        if heading := _SECTION.fullmatch(line):
            section, defaults = heading[1].lower(), _owners((heading[2] or "").split())
        elif not line.startswith("#") and (words := _WORD.findall(line)):
            excludes = words[0].startswith("!")
            if gitlab or not excludes:
                pattern = _from_root(words[0].removeprefix("!"), gitlab)
                yield OwnerRule(pattern, _owners(words[1:]) or defaults, section, excludes)


def _owners(words: list[str]) -> tuple[str, ...]:
    end = next((index for index, word in enumerate(words) if word.startswith("#")), len(words))
    return tuple(word for word in words[:end] if "@" in word)


def _from_root(pattern: str, gitlab: bool) -> str:
    """On GitHub a slash in the middle anchors a pattern too. On GitLab only a leading one does."""
    anchored = pattern.startswith("/") or (not gitlab and "/" in pattern.rstrip("/"))
    return pattern.removeprefix("/") if anchored else f"**/{pattern}"
