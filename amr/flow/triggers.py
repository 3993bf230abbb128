"""The text that a file must hold before any of its calls can be a sink."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from amr.flow.models import Models
from amr.flow.names import UNRESOLVED, expand_all, last_part

_WORD = re.compile(r"[\w$]+")
_MAX_ALIAS_HOPS = 3
_ANY_OWNER = ("*", UNRESOLVED, "remote", "outgoing", "jsx")


@lru_cache(maxsize=16)
def triggers_of(models: Models) -> dict[str, list[bytes]]:
    """Each pattern, with the words of which a sink's function uses one. A row's own trigger has none."""
    aliases: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for alias, meaning in models.aliases:
        aliases[_root(meaning)].append((alias, meaning))
    words: dict[str, set[bytes]] = defaultdict(set)
    for row in (sink.row for sink in models.sinks if not sink.row.trigger):
        for glob in expand_all((*row.call, *row.write, *row.returned_by)):
            word = _WORD.findall(last_part(glob))[-1:] or _WORD.findall(glob)[-1:]
            for spelling, trigger in _spellings(glob, _trigger(glob), aliases, _MAX_ALIAS_HOPS):
                ending = _WORD.findall(last_part(spelling))[-1:]
                words[trigger].update(text.encode() for text in (*word, *ending))
    own: dict[str, list[bytes]] = {sink.row.trigger: [] for sink in models.sinks if sink.row.trigger}
    return {trigger: sorted(found) for trigger, found in words.items()} | own


def _root(glob: str) -> str:
    return glob.partition(".")[0].partition("(")[0].partition("[")[0]


def _spellings(
    glob: str, trigger: str, aliases: dict[str, list[tuple[str, str]]], hops: int
) -> Iterator[tuple[str, str]]:
    """The name through each alias of its start, with the trigger for that way to write it."""
    yield glob, trigger
    root = _root(glob)
    for alias, meaning in aliases.get(root, ()) if hops and root not in _ANY_OWNER else ():
        rest = glob.removeprefix(meaning)
        if rest == glob or rest[:1] not in ".([":
            continue
        if _root(alias) == root:
            yield alias + rest, trigger
        elif "." in alias and _WORD.fullmatch(last_part(alias)):
            yield from _spellings(alias + rest, _anywhere(last_part(alias)), aliases, hops - 1)
        else:
            yield from _spellings(alias + rest, _trigger(alias + rest), aliases, hops - 1)


def _trigger(glob: str) -> str:
    """The library that a name starts with, or else the text that it ends with."""
    parts = glob.replace("()", "").replace("[]", "").split(".")
    if parts[0] not in _ANY_OWNER and "*" not in parts[0]:
        return _library(parts[0])
    ending = _escaped(parts[-1])
    if parts[:2] == [UNRESOLVED, "def"]:
        return rf"\b{ending}\b"
    holder = parts[-2] if len(parts) > 2 and parts[-2].strip("*") else ""
    if holder and parts[0] == "*":
        return rf"(?i:{_escaped(holder.lstrip('*'))})(?:\([^()]*\))?\s*\??\.{ending}\b"
    return rf"\b{ending}\b" if parts[0] == "jsx" or len(parts) == 1 else rf"\.\s*{ending}\b"


@cache
def _library(name: str) -> str:
    """Its name on its own: `ctx.request` and `https://` name no library."""
    if name == "$":
        return r"\$\s*[.(]"
    words = r"\W+".join(map(re.escape, _WORD.findall(name)))
    return rf"(?:^|[^.\w]){words}(?:$|[^\w:]|:[^/])"


def _anywhere(word: str) -> str:
    return r"\.\$\s*[.(;,]" if word == "$" else rf"\b{re.escape(word)}\b"


def _escaped(part: str) -> str:
    return re.escape(part).replace(r"\*", r"\w*")
