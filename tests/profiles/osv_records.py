"""Advisories for tests."""


def advisory(name="flask", ecosystem="PyPI", events=None, versions=None, id="TEST-1", **fields):
    events = [{"introduced": "0"}, {"fixed": "2.0.0"}] if events is None else events
    affected = {
        "package": {"ecosystem": ecosystem, "name": name},
        "ranges": [{"type": "ECOSYSTEM", "events": events}] if events else None,
        "versions": versions,
    }
    return {"id": id, "modified": "2024-01-01T00:00:00Z", "affected": [affected], **fields}


HIGH = {"database_specific": {"severity": "HIGH"}}
