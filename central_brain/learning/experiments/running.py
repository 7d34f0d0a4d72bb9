"""Running trials, keeping their transcripts and adding them up."""

import json
import tempfile
from collections import Counter
from functools import reduce
from pathlib import Path

from central_brain.conversation import injections
from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history.rules import privacy
from central_brain.learning import models
from central_brain.learning.experiments import questions, trial
from central_brain.learning.rules import statistics
from central_brain.ledger.rows import Row
from central_brain.workspace import places

_FAILURES_IN_A_ROW = 3


def ab(call: Call, *, question: str, engine: str | None, model: str | None) -> Row:
    question = privacy.clean(question)
    if not questions.asks_something(question):
        raise BrainError("invalid_input", "All of the question is private.", "brain ab --help")
    report, [only] = _run(call, "ab", [question], models.choose(call.home, call.env, engine, model))
    return _brief(only) | {"answers": only.answers} | report


def evaluate(call: Call, *, file: str | None, engine: str | None, model: str | None) -> Row:
    path = call.path(file) if file else call.home.path("eval.txt")
    report, trials = _run(
        call, "eval", questions.read(call.env, path), models.choose(call.home, call.env, engine, model)
    )
    return report | {"questions": [_brief(each) for each in trials]}


def _run(call: Call, name: str, asked: list[str], engine: models.Engine) -> tuple[Row, list[trial.Trial]]:
    contexts = _contexts(call, asked)
    folder = _readable_folder(call)
    prefix = f"{name}-{clock.for_file_name()}-"
    handle, path = tempfile.mkstemp(".jsonl", prefix, call.home.folder("reports"))
    trials: list[trial.Trial] = []
    with open(handle, "w", encoding="utf-8") as transcript:
        for question, context in zip(asked, contexts, strict=True):
            call.progress(f"Question {len(trials) + 1} of {len(asked)}")
            trials.append(done := trial.run(call, engine, folder, question, context))
            # Written as it goes, so that an interrupted run keeps what it paid for.
            print(json.dumps(vars(done) | {"cost": done.cost._asdict()}), file=transcript, flush=True)
            if [each.outcome for each in trials[-_FAILURES_IN_A_ROW:]] == ["failed"] * _FAILURES_IN_A_ROW:
                break
        report = _tally(trials, len(asked)) | {"engine": engine.name, "model": engine.model}
        print(json.dumps(report), file=transcript)
    return report | {"report": path}, trials


def _contexts(call: Call, asked: list[str]) -> list[str]:
    """For each question, what hooks would give an agent whose conversation began with it."""
    contexts = []
    with injections.looking_from(call) as view:
        if view:
            start = injections.at_start(view)
            for question in asked:
                prompt = injections.for_prompt(view, question, start.shown, start.goal_line)
                parts = (privacy.without_private(part.text) for part in (start, prompt))
                contexts.append("\n".join(parts).strip())
    if not any(contexts):
        message = "Memory has nothing to add here, or this folder is muted, so there is nothing to compare."
        raise BrainError("not_found", message, "brain knowledge list")
    return contexts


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


def _tally(trials: list[trial.Trial], asked: int) -> Row:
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
        "cost": reduce(models.Cost.plus, (each.cost for each in trials))._asdict(),
    }


def _brief(done: trial.Trial) -> Row:
    return {"question": done.question, "outcome": done.outcome, "reason": done.reason}
