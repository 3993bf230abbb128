"""A copy of the masked snapshot, and a throwaway sandbox around it for each command."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from amr.records.source import digest
from amr.sandbox.bubblewrap import Mount, confined
from amr.sandbox.records import CHECK, MARKERS, SOURCE, Limits, Outcome, SandboxError
from amr.sandbox.supervision import supervise
from amr.snapshot.snapshot import Snapshot
from amr.text import decode


@dataclass(frozen=True, slots=True)
class Sandbox:
    """Made by `open_sandbox`. Runs share nothing, and may overlap on several threads."""

    identity: str
    """Changes with anything that a command can read of the project."""
    _folder: Path
    _mounts: Sequence[Mount]
    _environment: Mapping[str, str]

    def run(
        self,
        command: Sequence[str],
        *,
        files: Mapping[str, str] | None = None,
        markers: Mapping[str, str] | None = None,
        changed: Mapping[str, bytes] | None = None,
        environment: Mapping[str, str] | None = None,
        limits: Limits | None = None,
    ) -> Outcome:
        """`files` appear under /check and `markers` under /markers, each by its relative path.
        `changed` stands in for files of the source, in this run alone."""
        limits = limits or Limits()
        environment = {**self._environment, **(environment or {})}
        with tempfile.TemporaryDirectory(dir=self._folder) as name:
            check, planted, edits = Path(name, "check"), Path(name, "markers"), Path(name, "changed")
            _write(edits, (changed or {}).items())
            _write(check, ((path, text.encode(errors="replace")) for path, text in (files or {}).items()))
            _write(planted, ((path, text.encode()) for path, text in (markers or {}).items()), 0o666)
            mounts = [*self._mounts, Mount(check, CHECK)]
            mounts += [Mount(planted / path, f"{MARKERS}/{path}", writable=True) for path in markers or {}]
            mounts += [Mount(edits / path, f"{SOURCE}/{path}") for path in changed or {}]
            outcome = supervise(partial(confined, command, mounts, environment, limits), limits)
            after = {path: _read_back(planted / path, limits.output_bytes) for path in markers or {}}
        return replace(outcome, markers=after)


@contextmanager
def open_sandbox(snapshot: Snapshot, readable: Sequence[Path] = ()) -> Iterator[Sandbox]:
    """Raises `SandboxError` if none can be made here. `readable` names further folders that the user
    chose to show, read-only and at their own paths, such as the project's installed dependencies.
    Python and Node import from them."""
    for path in readable:
        if not path.is_dir():
            raise SandboxError(f"cannot show {path} to the sandbox: it is not a folder")
    # Hidden files are closed to a model's other tools too.
    paths = [path for path in snapshot.files if "/." not in f"/{path}"]
    with tempfile.TemporaryDirectory(prefix="amr-sandbox-") as name:
        folder = Path(name).resolve()
        _write(folder / "source", ((path, snapshot.masked(path)) for path in paths))
        shown = [Mount(path.resolve(), str(path.absolute())) for path in readable]
        search = ":".join([SOURCE, f"{SOURCE}/src", *(mount.inside for mount in shown)])
        # An ES module ignores NODE_PATH, and looks in each folder above its own.
        shown += [Mount(path.resolve(), "/node_modules") for path in readable if path.name == "node_modules"][
            :1
        ]
        sandbox = Sandbox(
            digest(search, *(path + snapshot.files[path].digest for path in paths)),
            folder,
            [*shown, Mount(folder / "source", SOURCE)],
            {"PYTHONPATH": search, "NODE_PATH": search},
        )
        if (trial := sandbox.run(["true"])).exit_code != 0:
            raise SandboxError(f"no sandbox is available: {trial.output.strip() or trial.stopped_by}")
        yield sandbox


def _write(root: Path, files: Iterable[tuple[str, bytes]], mode: int = 0o755) -> None:
    """Modes are set whatever the umask, as the sandbox may run as another user. A private parent
    keeps everyone else out."""
    root.mkdir()
    folders = {root}
    for path, content in files:
        relative = PurePosixPath(path)
        if relative.is_absolute() or ".." in relative.parts:
            raise SandboxError(f"{path!r} is not a path inside the sandbox's folder")
        try:
            (root / relative).parent.mkdir(parents=True, exist_ok=True)
            (root / relative).write_bytes(content)
            (root / relative).chmod(mode)
        except (OSError, ValueError) as error:
            raise SandboxError(f"cannot copy {path!r} into the sandbox: {error}") from None
        folders.update(root / parent for parent in relative.parents)
    for folder in folders:
        folder.chmod(0o755)


def _read_back(marker: Path, most: int) -> str:
    marker.chmod(0o600)  # The command may own the file, and have taken its permissions away.
    with marker.open("rb") as file:
        return decode(file.read(most))
