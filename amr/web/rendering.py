"""The template engine, and the style sheet and script that every view shares."""

import time
from functools import cache
from pathlib import Path, PurePath

import jinja2
from markupsafe import Markup

from amr.gate import Exit
from amr.records.source import digest
from amr.report import wording
from amr.report.escaping import shorten, tail, visible, visible_code, visible_prose
from amr.web.highlight import highlight

VIEWS = {
    "queue": "Queue",
    "chains": "Chains",
    "coverage": "Coverage",
    "timeline": "Timeline",
    "history": "History",
}

_FOLDER = Path(__file__).parent
_STYLES = ("base", "queue", "pictures")
# Joined into one module, in this order, so that the HTML report can hold them inline.
_SCRIPTS = ("common", "queue", "review", "treemap", "live", "launch", "main")


@cache
def style_sheet() -> str:
    return "\n".join((_FOLDER / "static" / f"{name}.css").read_text("utf-8") for name in _STYLES)


@cache
def script() -> str:
    return "\n".join((_FOLDER / "static" / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


def warm_up() -> None:
    """Compiles the templates and the commonest lexers, which would otherwise delay the first page."""
    for name in _environment().list_templates():
        _environment().get_template(name)
    for file in ("a.py", "a.js", "a.ts"):
        highlight(file, ())


def outcome(status: str, exit_code: int | None, complete: bool | None) -> list[tuple[str, str]]:
    """A run's badges, each a tone and a label. Only a finished, complete, clean scan looks good."""
    if status != "finished":
        return [({"running": "busy", "failed": "bad"}.get(status, "warn"), status.capitalize())]
    if exit_code is None or complete is None:
        return [("", "Finished")]
    badges = [("bad", "Findings")] if exit_code == Exit.FINDINGS else []
    return [*badges, ("warn", "Incomplete")] if not complete else badges or [("good", "Passed")]


def _spell_out(value: object) -> object:
    """Escaping leaves bidirectional controls alone, and they can make code read as other code."""
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _preformatted(text: str) -> Markup:
    return Markup("\n").join(map(visible_code, text.split("\n")))


def _error_lines(error: str) -> Markup:
    """An error's cause and its advice, each on its own line."""
    return Markup("<br>").join(map(visible_prose, (error[:1].upper() + error[1:]).split("\n")))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_spell_out,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        prose=visible_prose,
        preformatted=_preformatted,
        error_lines=_error_lines,
        shorten=shorten,
        tail=tail,
        number="{:,}".format,
        percent="{:.3%}".format,
        dollars=wording.dollars,
        counted=wording.counted,
        seconds=lambda seconds: (
            f"{seconds * 1000:.0f} ms" if seconds < 1 else wording.duration(seconds * 1000)
        ),
        date=lambda at, layout="%Y-%m-%d %H:%M": time.strftime(layout, time.localtime(at)),
        folder_name=lambda root: PurePath(root).name or root,
    )
    environment.globals.update(
        wording=wording,
        outcome=outcome,
        views=VIEWS,
        offline=False,
        assets=digest(style_sheet(), script())[:12],
    )
    return environment
