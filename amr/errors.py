"""Errors that stop a command. Each one exits 1; whatever a scan survives is a gap instead."""


class AmrError(Exception):
    """A cause that the user can act on, with advice on how."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__(message, advice)
        self.message = message
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.message}\n{self.advice}" if self.advice else self.message


class TargetError(AmrError):
    """The path to scan is missing or holds nothing to read."""


class ConfigError(AmrError):
    """A setting, profile, selector pack or other file that the user supplied is wrong."""


class ProviderError(AmrError):
    """The model provider refused the key or does not know the model."""


class ExecutorError(AmrError):
    """Ray could not start, or the cluster cannot run this scan."""


class StoreError(AmrError):
    """The run store cannot be used, or lacks what was asked for."""
