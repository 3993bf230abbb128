"""Exploring the tree, area by area. This adds candidates, and never counts as coverage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from amr.catalog.profile import Profile
from amr.estimate import Totals, conversation_totals, prompt_tokens, summed
from amr.execute.interface import Failure
from amr.execute.retry import run_with_retries
from amr.gateway.conversation import Conversation, Model, Tool, ToolError, converse
from amr.gateway.messages import ModelFailure
from amr.gateway.replies import Prose, Shape
from amr.judge.untrusted import json_lines, wrap
from amr.lanes.agent.claims import MAX_CLAIMS, Claims, ClaimSheet, Lead
from amr.lanes.context import Ground
from amr.lanes.exploring import Reading, code_files, starting_points
from amr.lanes.shell import Shell, shell_tool
from amr.records.coverage import Gap
from amr.records.findings import Dismissal
from amr.records.lanes import SOURCE_AGENT, Leads
from amr.records.plan import Depth
from amr.records.source import SourceFile

TURNS = 16
"""In one round."""
AREAS: dict[Depth, int] = {"quick": 1, "standard": 4, "deep": 12}
ROUNDS: dict[Depth, int] = {"quick": 1, "standard": 2, "deep": 3}
EXPECTED_CLAIMS = 3
"""For one area. An assumption, for estimates."""
_LINES_AN_AREA = 8000
_MAX_NOTES = 30
_REPLY_TOKENS = 8192
_TOOL_CHARACTERS = 160_000
_TOKENS_A_CLAIM = 200


@dataclass(frozen=True, slots=True)
class Area:
    name: str
    prompt: str


@dataclass(frozen=True, slots=True)
class _Agent:
    reading: Reading
    profile: Profile
    model: Model
    rounds: int
    shell: Shell | None


@dataclass(frozen=True, slots=True)
class _Explored:
    leads: tuple[Lead, ...] = ()
    rejected: tuple[Dismissal, ...] = ()
    gaps: tuple[Gap, ...] = ()
    wanted_more: bool = False


class NoteArguments(Shape):
    text: Prose


def explore(ground: Ground, reading: Reading, model: Model, shell: Shell | None) -> Leads:
    agent = _Agent(reading, ground.catalog.profile, model, ROUNDS[ground.options.depth], shell)
    areas = areas_of(ground)
    ended = dict(run_with_retries(ground.executor, _explore_area, agent, areas, model.threads))
    results = [
        _Explored(gaps=(Gap("worker_failure", f"{SOURCE_AGENT}: {result.detail}", shard_id=area.name),))
        if isinstance(result := ended[area], Failure)
        else result
        for area in areas
    ]
    leads = {lead.signal.id: lead for result in reversed(results) for lead in result.leads}
    rejected = tuple(dismissal for result in results for dismissal in result.rejected)
    note = f"The source agent's candidates: {len(leads)} sent to the judge, {len(rejected)} rejected."
    if unfinished := sum(result.wanted_more for result in results):
        note += f" In {unfinished} of {len(areas)} areas it had more to read when its rounds ran out."
    return Leads(
        lane=SOURCE_AGENT,
        shards=ground.shards_of(
            (lead.signal for lead in leads.values()), {name: lead.related for name, lead in leads.items()}
        ),
        gaps=tuple(gap for result in results for gap in result.gaps),
        dismissed=rejected,
        notes=(note,),
    )


def estimate_exploring(ground: Ground) -> Totals:
    """As if every round used every turn."""
    system, reply = ground.catalog.profile.prompt(SOURCE_AGENT), EXPECTED_CLAIMS * _TOKENS_A_CLAIM
    rounds = [
        conversation_totals(prompt_tokens(system + area.prompt), reply, TURNS) for area in areas_of(ground)
    ]
    return summed(rounds * ROUNDS[ground.options.depth])


def areas_of(ground: Ground) -> list[Area]:
    """Runs of neighbouring files, with about as many lines each."""
    files = code_files(ground.snapshot)
    lines = sum(file.lines for file in files)
    count = min(AREAS[ground.options.depth], math.ceil(lines / _LINES_AN_AREA))
    runs: list[list[SourceFile]] = [[] for _ in range(count)]
    before = 0
    for file in files:
        runs[before * count // lines].append(file)
        before += file.lines
    return [
        Area(f"area-{number}", _assignment(run, ground)) for number, run in enumerate(filter(None, runs), 1)
    ]


def _assignment(files: Sequence[SourceFile], ground: Ground) -> str:
    return "\n".join(
        [
            f"Your area is {len(files)} files. In path order, its first and last are:",
            wrap("paths", f"{files[0].path}\n{files[-1].path}"),
            "Start from these:",
            starting_points(files, ground.signals),
        ]
    )


def _explore_area(agent: _Agent, area: Area) -> _Explored:
    sheet = ClaimSheet(agent.reading, agent.profile)
    notes: list[str] = []

    def take_note(arguments: NoteArguments) -> str:
        if len(notes) >= _MAX_NOTES:
            raise ToolError("there is no room for more notes.")
        notes.append(arguments.text)
        return "Noted."

    tools = [
        *agent.reading.tools(),
        Tool("Note", "Keep a note for your next round.", NoteArguments, take_note),
    ]
    if agent.shell:
        tools.append(shell_tool(agent.shell, area.name))
    system = agent.profile.prompt(SOURCE_AGENT)
    for number in range(1, agent.rounds + 1):
        prompt = f"{area.prompt}\nThis is round {number} of {agent.rounds}, with {TURNS} turns."
        conversation = Conversation(
            stage=SOURCE_AGENT,
            unit=f"{area.name}.{number}",
            system=system,
            prompt=prompt + _so_far(notes, sheet),
            tools=tools,
            max_turns=TURNS,
            max_tokens=_REPLY_TOKENS,
            max_tool_characters=_TOOL_CHARACTERS,
        )
        reply = converse(agent.model, conversation, Claims, sheet.review)
        if isinstance(reply, ModelFailure) or not reply.more or sheet.overflowed:
            break
    gaps = []
    if isinstance(reply, ModelFailure):
        gaps.append(
            Gap(reply.gap_kind("worker_failure"), f"{SOURCE_AGENT}: {reply.detail}", shard_id=area.name)
        )
    if sheet.overflowed:
        detail = f"{SOURCE_AGENT}: an area's candidates past the first {MAX_CLAIMS} were not judged"
        gaps.append(Gap("limit", detail, shard_id=area.name))
    wanted_more = isinstance(reply, Claims) and reply.more
    return _Explored(tuple(sheet.leads.values()), tuple(sheet.rejected.values()), tuple(gaps), wanted_more)


def _so_far(notes: Sequence[str], sheet: ClaimSheet) -> str:
    """Notes are wrapped too: the scanned code may have dictated them."""
    text = "\nYour notes:\n" + wrap("notes", "\n".join(notes)) if notes else ""
    signals = (lead.signal for lead in sheet.leads.values())
    reported = [{"file": signal.file, "line": signal.line, "class": signal.weakness} for signal in signals]
    return text + ("\nAlready reported:\n" + json_lines("candidates", reported) if reported else "")
