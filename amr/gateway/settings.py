"""What the gateway is told, keys included."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from amr.errors import ConfigError
from amr.execute.credentials import is_secret, provider_environment
from amr.records.options import ScanOptions

# Shorter values are stand-ins for local servers, and would match ordinary words.
_MIN_SECRET = 8


@dataclass(frozen=True, slots=True)
class GatewaySettings:
    models: tuple[str, ...]
    api_base: str | None = None
    max_concurrency: int = 8
    max_cost: float | None = None
    price: tuple[float, float] | None = None
    requests_per_minute: int | None = None
    tokens_per_minute: int | None = None
    timeout: float = 600
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The driver's provider variables. A process on a cluster does not inherit them."""

    @classmethod
    def of(cls, options: ScanOptions) -> "GatewaySettings":
        """Call it in the driver."""
        if options.api_base and not re.match(r"(?i)https?://[^/]", options.api_base):
            raise ConfigError("--api-base is not a URL", "Write it like http://localhost:8000/v1.")
        return cls(
            models=tuple(dict.fromkeys(filter(None, (options.map_model, options.reduce_model)))),
            api_base=options.api_base,
            max_concurrency=options.max_concurrency,
            max_cost=options.max_cost,
            price=options.price,
            requests_per_minute=options.requests_per_minute,
            tokens_per_minute=options.tokens_per_minute,
            timeout=options.model_timeout,
            environment=provider_environment(),
        )

    def redact(self, text: str) -> str:
        secrets = [value.strip() for name, value in self.environment.items() if is_secret(name)]
        secrets.append(urlsplit(self.api_base or "").password or "")
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _MIN_SECRET:
                text = text.replace(secret, "[redacted]")
        return text
