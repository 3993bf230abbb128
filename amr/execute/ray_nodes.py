"""The cluster's nodes, and whether each can run this scan. Import it only inside `ray_session`."""

from typing import Any

import ray
from ray.exceptions import RayError, RuntimeEnvSetupError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from amr.errors import ExecutorError
from amr.execute.installation import difference, installation

_ANSWER_SECONDS = 30
# Ray's own limit on installing a runtime environment.
_INSTALL_SECONDS = 600


def working_nodes() -> list[dict[str, Any]]:
    return [node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]


def on_node(node_id: str, or_elsewhere: bool = False) -> Any:
    return NodeAffinitySchedulingStrategy(node_id, soft=or_elsewhere)


def unfit_node(name: str, problem: str) -> ExecutorError:
    return ExecutorError(
        f"the node {name} {problem}",
        "Install this version of amr in every node's image, or ship it with --runtime-env.",
    )


def check_nodes() -> None:
    """Raises if a node lacks amr or has another version. One that does not answer is Ray's to give up on."""

    # Defined here, it is sent as code, so that a node with no amr can run it.
    def probe() -> dict[str, str] | str:
        try:
            from amr.execute import installation

            return installation.installation()
        except Exception as error:
            return f"cannot import amr ({error})"

    context = ray.get_runtime_context()
    names = {context.get_node_id(): "that runs this scan"}
    names |= {node["NodeID"]: node["NodeName"] for node in working_nodes()}
    task = ray.remote(num_cpus=0, max_retries=0)(probe)
    asked = {task.options(scheduling_strategy=on_node(node)).remote(): name for node, name in names.items()}
    seconds = _INSTALL_SECONDS if context.runtime_env else _ANSWER_SECONDS
    while asked and (ready := ray.wait(list(asked), timeout=seconds)[0]):
        name = asked.pop(ready[0])
        try:
            answer = ray.get(ready[0])
        except RuntimeEnvSetupError as error:
            cause = "\n".join(str(error).strip().split("\n")[-12:])
            raise ExecutorError(
                f"the node {name} could not set up the runtime environment:\n{cause}"
            ) from None
        except RayError:
            continue
        if problem := answer if isinstance(answer, str) else difference(installation(), answer):
            raise unfit_node(name, problem)
