"""The run store: one SQLite file under `AMR_HOME`. docs/runs.md describes what it keeps."""
