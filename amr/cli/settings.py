"""Defaults for flags, from `AMR_*` variables and a TOML file. Neither comes from the scanned tree."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from amr.errors import ConfigError

_PREFIX = "AMR_"
_PATH_KEYS = ("selectors", "advisories", "baseline", "decisions", "sandbox-path", "runtime-env")
_ONE_RUN_ONLY = ("config", "help", "run-id", "output", "dry-run")


def load_settings(context: click.Context, _: click.Parameter, named: str | None) -> None:
    """A flag beats a variable, which beats the file."""
    from amr.cli.commands.scan import command

    flags = {
        max(option.opts, key=len).removeprefix("--"): option
        for option in command.params
        if isinstance(option, click.Option)
    }
    flags = {key: option for key, option in flags.items() if key not in _ONE_RUN_ONLY}
    values = _from_file(named or os.environ.get(f"{_PREFIX}CONFIG"), flags, context)
    values |= _from_environment(flags, context)
    # Only reports share the formats of a scan.
    if not any(option.name == "severity_threshold" for option in context.command.params):
        values.pop("format", None)
    context.default_map = {flags[key].name or "": value for key, value in values.items()}


def _from_file(named: str | None, flags: dict[str, click.Option], context: click.Context) -> dict[str, Any]:
    import platformdirs

    path = Path(named) if named else platformdirs.user_config_path("amr") / "config.toml"
    if not named and not path.exists():
        return {}
    import tomllib

    from amr.text import read_user_file

    try:
        table = tomllib.loads(read_user_file(path))
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path}: {error}") from None
    values = {}
    for written, value in table.items():
        key = written.replace("_", "-")
        if key not in flags:
            close = get_close_matches(key, flags, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else "Keys are the long flags of `amr scan`."
            raise ConfigError(f"{path}: unknown key {written!r}", advice)
        items = value if isinstance(value, list) and flags[key].multiple else [value]
        if any(isinstance(item, list | dict) for item in items):
            raise ConfigError(f"{path}: {written}: expected a single value")
        texts = [_located(key, str(item), path.absolute().parent) for item in items]
        values[key] = _checked(flags[key], texts, f"{path}: {written}", context)
    return values


def _located(key: str, text: str, folder: Path) -> str:
    """A path starts at the file's folder. The current one may be the scanned tree."""
    is_path = key in _PATH_KEYS or (key == "profile" and "/" in text)
    return str(folder / os.path.expanduser(text)) if is_path else text


def _from_environment(flags: dict[str, click.Option], context: click.Context) -> dict[str, Any]:
    keys = {_PREFIX + key.upper().replace("-", "_"): key for key in flags}
    values = {}
    for name, value in os.environ.items():
        if name in keys and value:
            option = flags[keys[name]]
            values[keys[name]] = _checked(
                option, value.split(",") if option.multiple else [value], name, context
            )
        # Platforms use this prefix too (a Kubernetes service named amr), so only a near miss counts.
        elif (
            name.startswith(_PREFIX)
            and name not in keys
            and (close := get_close_matches(name, keys, 1, 0.85))
        ):
            raise ConfigError(f"unknown variable {name}", f"Did you mean {close[0]}?")
    return values


def _checked(option: click.Option, texts: list[str], where: str, context: click.Context) -> Any:
    """Converts now, so that an error names where the value came from and not a flag that nobody typed."""
    try:
        values = [option.type.convert(text, option, context) for text in texts]
    except click.BadParameter as error:
        raise ConfigError(f"{where}: {error.message}") from None
    return values if option.multiple else values[0]
