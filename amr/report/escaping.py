"""Keeping scanned text and model text as text, in a terminal and in Markdown."""

import re

_MARKDOWN_TOKEN = re.compile(r"`[^`]+`|[^ `]+|`")
_MARKDOWN_SYNTAX = re.compile(r"[\\*_\[\]<>&~|$#!{}]|^[-+=]|(?<=\d)[.)]$")
# GitHub and GitLab link or notify on these even when they are escaped, but never inside a code span.
_LINKED_BY_HOSTS = re.compile(r"@|://|www\.|[#!]\d", re.IGNORECASE)


def visible(text: str) -> str:
    """Spells out control, bidirectional and other unprintable characters, line ends too, as `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def visible_code(line: str) -> str:
    return visible(line.replace("\t", "    "))


def visible_prose(text: str) -> str:
    """The text as one paragraph."""
    return visible(" ".join(text.split()))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def tail(text: str, limit: int) -> str:
    """For a path, whose end says the most."""
    return text if len(text) <= limit else "..." + text[len(text) - limit + 3 :]


def markdown_text(text: str) -> str:
    """One paragraph, in which only `code spans` keep their meaning."""
    return _MARKDOWN_TOKEN.sub(_markdown_token, visible_prose(text))


def markdown_code(text: str) -> str:
    text = visible_code(text)
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text or ' '}`"


def markdown_block(lines: list[str]) -> str:
    text = "\n".join(map(visible_code, lines))
    fence = _fence(text, 3)
    return f"{fence}\n{text}\n{fence}"


def _markdown_token(match: re.Match[str]) -> str:
    token = match[0]
    if token == "`":
        return "&#96;"
    if token.startswith("`"):
        return token
    if _LINKED_BY_HOSTS.search(token):
        return f"`{token}`"
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", token)


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
