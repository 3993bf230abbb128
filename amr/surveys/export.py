"""Reading an OSV export: a zip file, or a folder of JSON, YAML and zip files."""

import os
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import orjson
import yaml
from pydantic import ValidationError

from amr.errors import ConfigError
from amr.surveys.osv import Advisory, Package, package_of
from amr.text import decode

_RECORDS = (".json", ".yaml", ".yml")


@dataclass(slots=True)
class Export:
    advisories: dict[Package, dict[str, Advisory]] = field(default_factory=dict)
    """By id, for the packages that were asked for."""
    ecosystems: set[str] = field(default_factory=set)
    """Every one that the export speaks of."""


def read_export(path: Path, wanted: Collection[Package]) -> Export:
    export = Export()
    for name, data in _files(path):
        try:
            text = decode(data)
            record = (
                orjson.loads(text) if name.lower().endswith(".json") else yaml.load(text, yaml.CBaseLoader)
            )
            if isinstance(record, dict) and "id" in record and "affected" in record:
                _add(export, record, wanted)
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
            raise ConfigError(f"{name} is not an OSV record ({cause})") from None
        except (ValueError, yaml.YAMLError, AttributeError, TypeError) as error:
            raise ConfigError(f"{name} is not an OSV record ({' '.join(str(error).split())})") from None
    if not export.ecosystems:
        raise ConfigError(f"no OSV advisories in {path}", "Name a folder or zip file of OSV records.")
    return export


def _add(export: Export, record: dict[str, Any], wanted: Collection[Package]) -> None:
    for entry in record["affected"] or ():
        if named := entry.get("package"):
            package = package_of(named.get("ecosystem", ""), named.get("name", ""))
            export.ecosystems.add(package[0])
            if package in wanted and not record.get("withdrawn"):
                advisory = Advisory.model_validate(record)
                export.advisories.setdefault(package, {})[advisory.id] = advisory


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        if path.is_dir():
            for folder, folders, names in os.walk(path, onerror=_raise):
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                for name in sorted(names):
                    if name.lower().endswith((*_RECORDS, ".zip")) and not name.startswith("."):
                        yield from _files(Path(folder, name))
        elif not path.is_file():
            raise ConfigError(f"cannot read advisories from {path}: it is no file or folder")
        elif path.suffix.lower() in _RECORDS:
            yield str(path), path.read_bytes()
        else:
            with zipfile.ZipFile(path) as archive:
                for name in sorted(archive.namelist()):
                    if name.lower().endswith(_RECORDS) and "/." not in f"/{name}":
                        yield f"{path}: {name}", archive.read(name)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise ConfigError(f"cannot read advisories from {path}: {error}") from None


def _raise(error: OSError) -> NoReturn:
    raise error
