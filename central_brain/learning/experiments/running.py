"""Running trials, keeping their transcripts and adding them up."""

import json
import tempfile
from collections import Counter
from functools import reduce
from pathlib import Path
from typing import Literal, TypedDict

from central_brain.conversation import injections
from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history.rules import privacy
from central_brain.learning import models
from central_brain.learning.experiments import questions, trial
from central_brain.learning.rules import statistics
from central_brain.workspace import places

_FAILURES_IN_A_ROW = 3


class Tally(TypedDict):
    """The last line of an experiment's report."""

    ok: bool
    conclusion: Literal["helps", "hurts", "inconclusive"]
    wins: int
    losses: int
    ties: int
    failed: int
    skipped: int
    win_rate: float | None
    interval: list[float]
    cost: models.ReportedCost
    engine: str
    model: str | None


class SavedTally(Tally):
    report: str
    """The report's file."""


class Judged(TypedDict):
    question: str
    outcome: trial.Outcome
    reason: str


class Compared(Judged, SavedTally):
    answers: dict[str, str]


class Evaluated(SavedTally):
    questions: list[Judged]


def ab(call: Call, *, question: str, engine: str | None, model: str | None) -> Compared:
    question = privacy.clean(question)
    if not questions.asks_something(question):
        raise BrainError("invalid_input", "All of the question is private.", "brain ab --help")
    report, [only] = _run(call, "ab", [question], models.choose(call, engine, model))
    return {**_brief(only), "answers": only.answers, **report}


def evaluate(call: Call, *, file: str | None, engine: str | None, model: str | None) -> Evaluated:
    path = call.path(file) if file else call.home.path("eval.txt")
    report, trials = _run(call, "eval", questions.read(call.env, path), models.choose(call, engine, model))
    return {**report, "questions": [_brief(each) for each in trials]}


def _run(
    call: Call, name: str, asked: list[str], engine: models.Engine
) -> tuple[SavedTally, list[trial.Trial]]:
    memories = _memory_for(call, asked)
    folder = _readable_folder(call)
    prefix = f"{name}-{clock.for_file_name()}-"
    handle, path = tempfile.mkstemp(".jsonl", prefix, call.home.folder("reports"))
    trials: list[trial.Trial] = []
    with open(handle, "w", encoding="utf-8") as transcript:
        for question, memory in zip(asked, memories, strict=True):
            call.progress(f"Question {len(trials) + 1} of {len(asked)}")
            trials.append(done := trial.run(call, engine, folder, question, memory))
            # Written as it goes, so that an interrupted run keeps what it paid for.
            print(json.dumps(done.stored()), file=transcript, flush=True)
            if [each.outcome for each in trials[-_FAILURES_IN_A_ROW:]] == ["failed"] * _FAILURES_IN_A_ROW:
                break
        report = _tally(trials, len(asked), engine)
        print(json.dumps(report), file=transcript)
    return {**report, "report": path}, trials


def _memory_for(call: Call, asked: list[str]) -> list[str]:
    """For each question, what hooks would give an agent whose conversation began with it."""
    memories = []
    with injections.looking_from(call) as view:
        if view:
            start = injections.at_start(view)
            for question in asked:
                prompt = injections.for_prompt(view, question, start.shown, start.goal_line)
                parts = (privacy.without_private(part.text) for part in (start, prompt))
                memories.append("\n".join(parts).strip())
    if not any(memories):
        message = "Memory has nothing to add here, or this folder is muted, so there is nothing to compare."
        raise BrainError("not_found", message, "brain knowledge list")
    return memories


def _readable_folder(call: Call) -> str | None:
    """The repository, unless Brain's own files are in it, where the side without memory could read them."""
    place = places.locate(call.cwd)
    if not place.inode:
        return None
    worktree = Path(place.worktree).resolve()
    if any(Path(path).resolve().is_relative_to(worktree) for path in (call.home.root, call.home.ledger)):
        call.notices.append("Brain's files are inside this repository, so the model may not read it.")
        return None
    return place.worktree


def _tally(trials: list[trial.Trial], asked: int, engine: models.Engine) -> Tally:
    counts = Counter(each.outcome for each in trials)
    wins, decided = counts["win"], counts["win"] + counts["loss"]
    low, high = statistics.wilson(wins, decided)
    return {
        "ok": not counts["failed"],
        "conclusion": "helps" if low > 0.5 else "hurts" if high < 0.5 else "inconclusive",
        "wins": wins,
        "losses": counts["loss"],
        "ties": counts["tie"],
        "failed": counts["failed"],
        "skipped": counts["skipped"] + asked - len(trials),
        "win_rate": round(wins / decided, 3) if decided else None,
        "interval": [round(low, 3), round(high, 3)],
        "cost": reduce(models.Cost.plus, (each.cost for each in trials)).reported(),
        "engine": engine.name,
        "model": engine.model,
    }


def _brief(done: trial.Trial) -> Judged:
    return {"question": done.question, "outcome": done.outcome, "reason": done.reason}
