import pytest

from amr.replay import replay
from amr.store.database import Database
from amr.store.runs import find_run
from tests.scripted_model import ScriptedModel


@pytest.fixture
def scan_with(scan_files):
    """Scans with a scripted map model and no reduce model. Returns the report and the server."""

    def run(files, script, **options):
        with ScriptedModel(script) as server:
            return scan_files(files, **{**server.options, "reduce_model": None, **options}), server

    return run


@pytest.fixture
def replayed():
    return lambda report: replay(Database(), find_run(Database(), report.run_id))
