"""Tests in code that a selector names with `check`."""

from collections.abc import Callable

from tree_sitter import Node

from amr.catalog.check_names import CheckName
from amr.records.signals import Signal
from amr.select.checks.backtracking import backtracking
from amr.select.checks.siblings import sibling_guards

Check = Callable[[Signal, bytes, Node | None], Signal | None]
"""Takes a signal with its value's text and node. Returns it, perhaps amended, or None to drop it."""

CHECKS: dict[CheckName, Check] = {"backtracking": backtracking, "sibling-guards": sibling_guards}
