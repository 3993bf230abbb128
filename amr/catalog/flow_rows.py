"""Rows that tell the flow engine about libraries."""

from amr.catalog.data_files import Row


class SinkRow(Row):
    call: str


class ModelRow(Row):
    name: str
