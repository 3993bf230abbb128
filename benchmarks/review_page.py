"""How long the review queue takes to open, filter and decide in Chromium, with many candidates.

python -m benchmarks.review_page [--candidates 20000]
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from amr.store.candidates import Candidate
from amr.store.database import Database
from amr.store.home import root_key
from amr.store.reviews import decide
from tests.sample_reports import finding, report
from tests.stored_runs import store

_LIMIT_MS = 300
_SMALL = 200
_FILTERS = {"severity": "P1", "weakness": "xss", "owner": "@team-7", "review": "open", "search": "module_1"}

# Each resolves at the first frame after the page shows the result, timed on the page's own clock.
_WATCH = """
window.shown = (ready) => new Promise((resolve) => {
  const look = () => requestAnimationFrame(() => (ready() ? resolve(performance.now()) : look()));
  look();
});
window.opened = shown(() => document.querySelector(".row") && document.querySelector("#detail h2"));
"""
_FILTER = """async ([name, value]) => {
  const field = document.querySelector(`#filters [name=${name}]`);
  const [start, first] = [performance.now(), document.querySelector(".row")];
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return (await shown(() => !first.isConnected && document.querySelector(".row"))) - start;
}"""
_PROMOTE = """async () => {
  const row = document.querySelector('.row[data-review="open"]');
  row.querySelector("a").click();
  document.querySelector('.pane [data-decide="promoted"]').click();
  document.querySelector("#decide [name=reason]").value = "timed";
  const start = performance.now();
  document.querySelector("#decide-submit").click();
  return (await shown(() => row.dataset.review === "promoted")) - start;
}"""


def fill_store(count: int) -> None:
    """A run of made-up candidates, a quarter of them already rejected."""
    pick = random.Random(0)
    findings = [
        finding(
            f"{pick.getrandbits(64):016x}",
            file=f"services/s{number % 40}/module_{number % 3000}.py",
            project=f"services/s{number % 40}",
            owners=(f"@team-{number % 25}",),
            severity=pick.choice(["P0", "P1", "P2"]),
            weakness=pick.choice(["sql-injection", "xss", "ssrf", "path-traversal"]),
        )
        for number in range(count)
    ]
    stored = store(report(*findings))
    key = root_key(Path(stored.repo_root))
    decide(Database(), [Candidate(stored.run_id, key, f) for f in findings[::4]], "rejected", "made up")


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-P", "-m", "amr", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def session(page: Page, url: str, note: Callable[[str, float], None]) -> None:
    """As a reviewer would: the list of runs, then a run that this server has not yet read."""
    page.add_init_script(_WATCH)
    page.goto(url)
    time.sleep(1)
    page.locator(".row-link").click()
    page.wait_for_url("**/runs/*")
    note("open, first time", page.evaluate("opened"))
    page.reload()
    note("open again", page.evaluate("opened"))
    for name, value in _FILTERS.items():
        note(f"filter by {name}", page.evaluate(_FILTER, [name, value]))
        note("clear a filter", page.evaluate(_FILTER, [name, ""]))
    note("promote one", page.evaluate(_PROMOTE))


def measure(browser: Browser, count: int, repeats: int) -> dict[str, float]:
    times = defaultdict(list)
    with TemporaryDirectory() as home:
        os.environ["AMR_HOME"] = home
        fill_store(count)
        for _ in range(repeats):
            with serving() as url, browser.new_context() as context:
                session(context.new_page(), url, lambda action, taken: times[action].append(taken))
    return {action: median(taken) for action, taken in times.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--candidates", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[offline])
        small, large = (measure(browser, n, arguments.repeats) for n in (_SMALL, arguments.candidates))
    print(f"{'median ms':20}{_SMALL:>8,}{arguments.candidates:>8,}{'ratio':>8}")
    for action, taken in large.items():
        print(f"{action:20}{small[action]:8.0f}{taken:8.0f}{taken / small[action]:8.1f}")
    return int(max(large.values()) >= _LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
