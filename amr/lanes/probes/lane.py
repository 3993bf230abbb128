"""A model studies each main language's code and proposes probes. It hears once what was wrong with them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from amr.catalog.catalog import Catalog
from amr.catalog.languages import languages
from amr.estimate import Totals, conversation_totals, prompt_tokens, summed
from amr.execute.interface import Failure
from amr.execute.retry import run_with_retries
from amr.gateway.conversation import Conversation, Model, converse
from amr.gateway.messages import ModelFailure
from amr.judge.untrusted import json_lines
from amr.lanes.context import Ground
from amr.lanes.exploring import Reading, code_files, starting_points
from amr.lanes.probes.proposals import MAX_PROPOSALS, Draft, Proposals, Subject, draft_of
from amr.lanes.probes.trial import Trial, Tried
from amr.records.coverage import Gap
from amr.records.lanes import PROBES, Leads, Probe
from amr.records.plan import Depth
from amr.records.source import SourceFile

TURNS = 10
LANGUAGES: dict[Depth, int] = {"quick": 1, "standard": 2, "deep": 4}
EXPECTED_SIGNALS = 24
"""For one language. An assumption, for estimates."""
_ROUNDS = 2
_REPLY_TOKENS = 8192
_EXPECTED_REPLY_TOKENS = 1500


@dataclass(frozen=True, slots=True)
class Probed:
    tried: tuple[Tried, ...]
    gaps: tuple[Gap, ...]

    @property
    def records(self) -> tuple[Probe, ...]:
        return tuple(
            Probe(
                each.draft.id,
                each.draft.language,
                each.draft.proposal,
                each.draft.rejection,
                len(each.signals),
            )
            for each in self.tried
        )


@dataclass(frozen=True, slots=True)
class _Task:
    subject: Subject
    round: int = 1
    earlier: tuple[Draft, ...] = ()

    @property
    def unit(self) -> str:
        return f"{self.subject.language}.{self.round}"


def probe(ground: Ground, reading: Reading, model: Model) -> Probed:
    trial = Trial(ground)
    tasks = [_Task(subject) for subject in subjects_of(ground)]
    tried: list[Tried] = []
    gaps: list[Gap] = []
    while tasks:
        context = reading, ground.catalog, model
        ended = {
            task.unit: got
            for task, got in run_with_retries(ground.executor, _ask, context, tasks, model.threads)
        }
        drafts: list[Draft] = []
        for task in tasks:
            if isinstance(result := ended[task.unit], Failure):
                gaps.append(Gap("worker_failure", f"{PROBES}: {result.detail}", shard_id=task.unit))
            else:
                drafts += result[0]
                gaps += result[1]
        latest = trial.run(drafts)
        tried += latest
        tasks = [again for task in tasks if (again := _again(task, latest))]
    return Probed(tuple(tried), tuple(dict.fromkeys([*gaps, *(gap for each in tried for gap in each.gaps)])))


def leads_of(probed: Probed, ground: Ground) -> Leads:
    signals = (signal for each in probed.tried for signal in each.signals)
    return Leads(PROBES, ground.shards_of(signals), probed.gaps, probes=probed.records)


def estimate_probing(ground: Ground) -> Totals:
    """As if both rounds used every turn."""
    system = ground.catalog.profile.prompt(PROBES)
    prompts = [prompt_tokens(system + subject.prompt) for subject in subjects_of(ground)]
    return summed(
        [conversation_totals(prompt, _EXPECTED_REPLY_TOKENS, TURNS) for prompt in prompts] * _ROUNDS
    )


def subjects_of(ground: Ground) -> list[Subject]:
    """The languages with the most lines. TypeScript and JavaScript are one, as they share selectors."""
    groups: defaultdict[str, list[SourceFile]] = defaultdict(list)
    for file in code_files(ground.snapshot):
        groups[languages()[file.language].like or file.language].append(file)
    largest = sorted(groups, key=lambda name: -sum(file.lines for file in groups[name]))
    return [_subject(name, groups[name], ground) for name in largest[: LANGUAGES[ground.options.depth]]]


def _subject(language: str, files: Sequence[SourceFile], ground: Ground) -> Subject:
    suffixes = Counter(next(iter(languages()[file.language].suffixes), "txt") for file in files)
    suffix = suffixes.most_common(1)[0][0]
    traced = (
        "has flow analysis" if languages()[language].flow else "has no flow analysis: no `sink` or `source`"
    )
    parts = [
        f"Write probes for the {language} code, which {traced}. Examples are scanned as .{suffix} files.",
        "Start from these files:",
        starting_points(files, ground.signals),
    ]
    if saved := sorted(name for name in ground.catalog.selectors if name.startswith(f"probe.{language}.")):
        parts.append(f"These exist already: {', '.join(saved)}.")
    return Subject(language, suffix, "\n".join(parts))


def _again(task: _Task, latest: Sequence[Tried]) -> _Task | None:
    own = tuple(each.draft for each in latest if each.draft.language == task.subject.language)
    failed = any(draft.rejection for draft in own)
    return _Task(task.subject, task.round + 1, own) if failed and task.round < _ROUNDS else None


def _ask(context: tuple[Reading, Catalog, Model], task: _Task) -> tuple[list[Draft], list[Gap]]:
    reading, catalog, model = context
    prompt = task.subject.prompt
    if task.earlier:
        results = ({"probe": d.proposal, "result": d.rejection or "accepted"} for d in task.earlier)
        prompt += "\nThe engine tried your probes. Mend the rejected ones that are worth it:\n"
        prompt += json_lines("probes", results)
    system = catalog.profile.prompt(PROBES)
    conversation = Conversation(PROBES, task.unit, system, prompt, reading.tools(), TURNS, _REPLY_TOKENS)
    reply = converse(model, conversation, Proposals)
    if isinstance(reply, ModelFailure):
        return [], [Gap(reply.gap_kind("worker_failure"), f"{PROBES}: {reply.detail}", shard_id=task.unit)]
    taken = {draft.id for draft in task.earlier if not draft.rejection}
    drafts = []
    for raw in reply.probes[:MAX_PROPOSALS]:
        draft = draft_of(raw, task.subject, catalog)
        drafts.append(replace(draft, rejection="the name is taken") if draft.id in taken else draft)
        taken |= set() if draft.rejection else {draft.id}
    detail = f"{PROBES}: proposals past the first {MAX_PROPOSALS} were not tried"
    return drafts, [Gap("limit", detail, shard_id=task.unit)] if len(reply.probes) > MAX_PROPOSALS else []
