import json

import pytest


@pytest.fixture
def export(make_tree):
    """Writes OSV records to a folder outside the scanned tree."""

    def make(*records):
        return str(make_tree({f"{r['id']}.json": json.dumps(r) for r in records}, "osv"))

    return make
