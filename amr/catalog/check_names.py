"""The names that a selector's `check` may take. `amr.select.checks` holds the code."""

from typing import Literal

CheckName = Literal["backtracking", "sibling-guards"]
