"""Services as Ray actors. They stay on the driver's node, beside the run store and the provider keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import ray

from amr.errors import AmrError
from amr.execute.ray_nodes import on_node
from amr.execute.retry import ATTEMPTS

_THREADS = 1024


class _Host:
    def __init__(self, reference: bytes) -> None:
        self._service = ray.get(ray.cloudpickle.loads(reference))()

    def call(self, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        try:
            return getattr(self._service, method)(*args, **kwargs)
        except AmrError as error:
            return error


@dataclass(frozen=True, slots=True)
class _Proxy:
    actor: Any

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        return partial(self._call, method)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        result = ray.get(self.actor.call.remote(method, args, kwargs))
        if isinstance(result, AmrError):
            raise result
        return result


def start_service(name: str, build: Any) -> Any:
    """`build` is the reference of a function that makes the service. Hold it, or no restart can work."""
    host = ray.remote(
        num_cpus=0,
        max_concurrency=_THREADS,
        max_restarts=-1,
        max_task_retries=ATTEMPTS - 1,
        scheduling_strategy=on_node(ray.get_runtime_context().get_node_id()),
    )
    # The class's name is what `ps` and Ray's dashboard show.
    actor = host(type(name, (_Host,), {"__module__": __name__}))
    # Given a bare reference, Ray prints an error about restarts. Pickling it pins the object instead.
    return _Proxy(actor.remote(ray.cloudpickle.dumps(build)))
