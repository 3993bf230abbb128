"""Remembering a deterministic stage's results from one scan to the next."""

from typing import Any, Protocol


class Memo(Protocol):
    """One value for each name, used in the driver only. Each key already covers the engine and catalog."""

    def get(self, name: str, key: str) -> Any:
        """The value last put under `name`, if that was with the same `key`; else None."""

    def put(self, name: str, key: str, value: object) -> None:
        """Never put the result of failed work."""


class NoMemo:
    def get(self, name: str, key: str) -> Any:
        return None

    def put(self, name: str, key: str, value: object) -> None:
        return None


NO_MEMO = NoMemo()
