"""The environment variables that belong to the gateway, and to no other process of a scan."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

_PROVIDER_VARIABLE = re.compile(
    r"\w+_(API_(KEY|BASE|VERSION|TOKEN)|BASE_URL)"
    r"|(OPENAI|ANTHROPIC|AWS|AZURE|VERTEX|VERTEXAI|GOOGLE|WATSONX|HF|SSL)_\w+"
    r"|(?i:(https?|no)_proxy)"
)
_SECRET_VARIABLE = re.compile(r".*(KEY|KEY_ID|TOKEN|SECRET|PASSWORD)")


def provider_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if _PROVIDER_VARIABLE.fullmatch(name)}


def is_secret(name: str) -> bool:
    return bool(_SECRET_VARIABLE.fullmatch(name))


def is_provider_key(name: str) -> bool:
    return is_secret(name) and bool(_PROVIDER_VARIABLE.fullmatch(name))


@contextmanager
def without_provider_keys() -> Iterator[None]:
    """Processes that start inside do not inherit them."""
    keys = {name: os.environ.pop(name) for name in list(os.environ) if is_provider_key(name)}
    try:
        yield
    finally:
        os.environ.update(keys)
