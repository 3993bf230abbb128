"""What the gateway is told, keys included."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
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
    withholds_key: bool = False
    """The endpoint would carry it over a network unencrypted, and the user has not allowed that."""
    max_concurrency: int = 8
    max_cost: float | None = None
    price: tuple[float, float] | None = None
    requests_per_minute: int | None = None
    tokens_per_minute: int | None = None
    timeout: float = 600
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The driver's provider variables. A process on a cluster does not inherit them."""

    @classmethod
    def of(cls, options: ScanOptions) -> GatewaySettings:
        """Call it in the driver."""
        is_exposed = _is_exposed(options.api_base) if options.api_base else False
        return cls(
            models=tuple(dict.fromkeys(filter(None, (options.map_model, options.reduce_model)))),
            api_base=options.api_base,
            withholds_key=is_exposed and not options.key_over_http,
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


def _is_exposed(api_base: str) -> bool:
    """Whether it is plain HTTP to another machine. Raises if it is no web address."""
    with suppress(ValueError):
        url = urlsplit(api_base)
        if url.hostname and url.scheme in ("http", "https"):
            return url.scheme == "http" and not _is_this_machine(url.hostname)
    raise ConfigError("--api-base is not a URL", "Write it like http://localhost:8000/v1.")


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
