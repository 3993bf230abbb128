"""How a scan tells its caller where it is."""

from amr.records.calls import Spend


class Progress:
    """Says nothing. The command line has a subclass that does."""

    def began(self, run_id: str) -> None: ...

    def stage(self, name: str, total: int | None = None) -> None: ...

    def advance(self) -> None: ...

    def spent(self, spend: Spend) -> None: ...


QUIET = Progress()
