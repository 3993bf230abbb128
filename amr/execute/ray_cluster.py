"""Joining the user's cluster, and saying within seconds why that cannot be done."""

import socket
from functools import partial
from urllib.parse import urlsplit

from amr.errors import ConfigError, ExecutorError
from amr.execute.runtime_env import RuntimeEnv

_CONNECT_SECONDS = 5
# Ray's own waits add up to many minutes. It reads these on import, and the user's values win.
IMPATIENCE = {
    "RAY_gcs_server_port_wait_time_s": "1",
    "RAY_py_gcs_connect_timeout_s": str(_CONNECT_SECONDS),
    "RAY_nums_py_gcs_reconnect_retry": "1",
}
_SUBMIT = "submit the scan as a job: `ray job submit -- amr scan PATH`"


def join(address: str, runtime_env: RuntimeEnv | None) -> None:
    import ray

    address = _reachable(address)
    _shorten_node_search()
    try:
        ray.init(address=address, runtime_env=runtime_env, log_to_driver=False, logging_level="critical")
    except ray.exceptions.AuthenticationError:
        raise ExecutorError(
            f"the cluster at {address} needs a token, and this process has none that it accepts",
            "Set RAY_AUTH_MODE=token, and give the cluster's token in RAY_AUTH_TOKEN or RAY_AUTH_TOKEN_PATH.",
        ) from None
    except ConnectionError as error:
        if "No node info found" in str(error.__cause__):
            raise _not_a_node(address) from None
        raise ExecutorError(
            f"{address} does not answer as a Ray cluster",
            "Give the port of `ray start --head`, 6379 by default, and not the dashboard's.",
        ) from None
    except RuntimeError as error:
        if "Version mismatch" not in str(error):
            raise
        raise ExecutorError(
            str(error).strip(), f"Install the cluster's Ray and Python here, or {_SUBMIT}."
        ) from None


def _reachable(address: str) -> str:
    from ray._private.services import get_ray_address_from_environment

    if address == "auto":
        try:
            address = get_ray_address_from_environment("auto", None)
        except ConnectionError:
            raise ExecutorError("no Ray cluster runs on this machine", "Give --address HOST:PORT.") from None
    if "://" in address:
        raise ConfigError(
            f"{address.partition('://')[0]}:// is for Ray's client or dashboard, and amr must run on a node",
            f"Give the head's HOST:PORT (port 6379 by default), or {_SUBMIT}.",
        )
    try:
        parts = urlsplit(f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError(address)
        socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS).close()
    except ValueError:
        raise ConfigError(f"{address!r} is not a cluster's address", "Write HOST:PORT, or auto.") from None
    except OSError as error:
        raise ExecutorError(
            f"cannot reach the cluster at {address}: {error.strerror or error}",
            "Check the address, the firewall, and that the head is up: `ray status`.",
        ) from None
    return address


def _shorten_node_search() -> None:
    """Ray waits a minute for a node on this machine, by a setting that limits every request too."""
    from ray._private import services

    search = services.get_node_to_connect_for_driver
    services.get_node_to_connect_for_driver = partial(search, timeout_seconds=_CONNECT_SECONDS)


def _not_a_node(address: str) -> ExecutorError:
    return ExecutorError(
        f"this machine is not a node of the cluster at {address}",
        f"Join it with `ray start --address {address} --num-cpus 0`, or {_SUBMIT}.",
    )
