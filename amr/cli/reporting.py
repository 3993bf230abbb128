"""What every command that ends in a report does around the scan."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from amr.cli.dry_run import write_dry_run
from amr.cli.progress import showing_progress
from amr.errors import ConfigError
from amr.gate import gate
from amr.progress import Progress
from amr.records.findings import Severity
from amr.records.options import ScanOptions
from amr.records.report import Report
from amr.report.formats import write_report


def scan_and_report(
    options: ScanOptions,
    format_name: str,
    output: str | None,
    run_id: str | None,
    dry_run: bool,
    exit_zero: bool,
) -> int:
    from amr import pipeline

    if not dry_run:
        threshold = options.severity_threshold
        code = run_and_report(
            lambda shown: pipeline.scan(options, shown, run_id), threshold, format_name, output
        )
        return 0 if exit_zero else code
    if format_name not in ("terminal", "json"):
        raise ConfigError(f"a dry run has no {format_name} report", "Use --format terminal or json.")
    check_writable(output)
    with stopping_on_signals(), showing_progress() as progress:
        forecast = pipeline.dry_run(options, progress, run_id)
    with opened_output(output) as stream:
        write_dry_run(forecast, format_name, stream)
    return 0


def run_and_report(
    run: Callable[[Progress], Report], threshold: Severity, format_name: str, output: str | None
) -> int:
    check_writable(output)
    with stopping_on_signals(), showing_progress() as progress:
        report = run(progress)
    with opened_output(output) as stream:
        write_report(report, format_name, threshold, stream)
    return gate(report, threshold)


def check_writable(output: str | None) -> None:
    """Fails before the scan, and leaves an earlier report in place."""
    if output is None:
        return
    path = Path(output)
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ConfigError(f"cannot write the report to {output}", "Name a file in a folder that exists.")


@contextmanager
def opened_output(output: str | None) -> Iterator[TextIO]:
    """A file is replaced whole, so a link planted under its name in the scanned tree redirects nothing."""
    try:
        if output is None:
            yield sys.stdout
            sys.stdout.flush()
        elif Path(output).is_absolute() and output.startswith(("/dev/", "/proc/")):
            with open(output, "w", encoding="utf-8") as stream:
                yield stream
        else:
            draft = Path(output).with_name(f".amr-{os.urandom(6).hex()}")
            try:
                with open(draft, "x", encoding="utf-8") as stream:
                    yield stream
                draft.replace(output)
            finally:
                draft.unlink(missing_ok=True)
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. The exit code still tells the result.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        raise ConfigError(
            f"cannot write the report to {output or 'stdout'}: {error.strerror}",
            "The run is stored: `amr runs list` shows it, and `amr replay RUN` writes its report again.",
        ) from None


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """SIGTERM stops a scan as Ctrl-C does. A shell starts background jobs with SIGINT ignored."""
    previous = {n: signal.signal(n, signal.default_int_handler) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
