"""Running and estimating the lanes in which a model explores."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from amr.estimate import Totals, conversation_totals, prompt_tokens, stage_estimate, summed
from amr.gateway.conversation import Model
from amr.lanes.agent import lane as agent
from amr.lanes.context import Ground
from amr.lanes.exploring import Reading
from amr.lanes.probes import lane as probes
from amr.lanes.shell import Shell
from amr.progress import Progress
from amr.records.calls import Ledger, Price, StageEstimate
from amr.records.lanes import PROBES, SOURCE_AGENT, Leads
from amr.sandbox.sandbox import open_sandbox

# Assumptions about judging what a lane finds.
_TOKENS_A_SIGNAL = 500
_REPLY_TOKENS_A_SIGNAL = 120
_TOOL_TURNS = 2


def run_lanes(ground: Ground, model: Model, ledger: Ledger, progress: Progress) -> Iterator[Leads]:
    """Yields after each lane, so that its signals are judged before the next one spends."""
    reading = Reading.of(ground)
    if PROBES in ground.options.lanes:
        progress.stage(PROBES)
        yield probes.leads_of(probes.probe(ground, reading, model), ground)
    if SOURCE_AGENT in ground.options.lanes:
        progress.stage(SOURCE_AGENT)
        with _shell(ground, ledger) as shell:
            leads = agent.explore(ground, reading, model, shell)
        yield leads


def estimate_lanes(ground: Ground, prices: Mapping[str, Price | None]) -> list[StageEstimate]:
    """Each includes the judging of what the lane is expected to find."""
    system = prompt_tokens(ground.catalog.profile.prompt("map"))

    def judging(groups: int, signals: int) -> list[Totals]:
        prompt, reply = system + signals * _TOKENS_A_SIGNAL, signals * _REPLY_TOKENS_A_SIGNAL
        return [conversation_totals(prompt, reply, _TOOL_TURNS)] * groups

    parts = {}
    if PROBES in ground.options.lanes:
        groups = len(probes.subjects_of(ground))
        parts[PROBES] = [probes.estimate_probing(ground), *judging(groups, probes.EXPECTED_SIGNALS)]
    if SOURCE_AGENT in ground.options.lanes:
        groups = len(agent.areas_of(ground))
        parts[SOURCE_AGENT] = [agent.estimate_exploring(ground), *judging(groups, agent.EXPECTED_CLAIMS)]
    model = ground.options.map_model or ""
    return [stage_estimate(lane, model, summed(totals), prices.get(model)) for lane, totals in parts.items()]


@contextmanager
def _shell(ground: Ground, ledger: Ledger) -> Iterator[Shell | None]:
    """As a service, so that commands run on the user's machine wherever the agent does."""
    if not ground.options.sandbox:
        yield None
        return
    with open_sandbox(ground.snapshot, list(map(Path, ground.options.sandbox_paths))) as sandbox:
        yield ground.executor.service(Shell, sandbox, ledger)
