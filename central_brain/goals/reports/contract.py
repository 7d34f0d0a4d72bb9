"""A goal's contract as the YAML that `goal create --from` and `brain check` read."""

import sys
from typing import Final

import yaml

from central_brain.goals.queries.goals import Criterion
from central_brain.goals.queries.work import FullUnit
from central_brain.goals.reports.receipt import MASKED_NOTE, MaskedGoal
from central_brain.goals.rules.questions import REVIEW_QUESTIONS
from central_brain.proof.ci_changes import AcceptedChange

_SETTINGS = ("claim", "verify", "check", "expect", "cwd", "timeout", "project", "watch", "guard", "optional")
_OF_A_GOAL: Final = ("title", "objective", "paths", "since", "refactor", "changes_tests")


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Only double quotes keep every control character and line separator as it is.
        plain = text.replace("\n", "").isprintable()
        style = '"' if not plain else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def render(goal: MaskedGoal, units: list[FullUnit], accepted: list[AcceptedChange]) -> str:
    """Principles are left out: their ids mean something else in another ledger."""
    answers = {question["id"]: question["answer"] for question in goal["questions"]}
    document: dict[str, object] = {
        **{key: goal[key] for key in _OF_A_GOAL},
        **{
            key: [line["text"] for line in goal[key]]
            for key in ("scope", "exclusions", "constraints", "assumptions")
        },
        "criteria": [_criterion(goal, each) for each in exported_criteria(goal)],
        "review": _filled({key: answers.get(f"review:{key}") for key in REVIEW_QUESTIONS}),
        "work": _work(goal, units),
        "accepted": accepted,
    }
    note = f"# {MASKED_NOTE}\n" if goal["masked"] else ""
    return note + yaml.dump(
        _filled(document), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize
    )


def exported_criteria(goal: MaskedGoal) -> list[Criterion]:
    """Standing checks are the project's, and join any goal by themselves. They stay only if they are all."""
    return [each for each in goal["criteria"] if not _is_only_standing(goal, each)] or goal["criteria"]


def _is_only_standing(goal: MaskedGoal, criterion: Criterion) -> bool:
    own = goal["work"][0]["serves"] if goal["brief"] and goal["work"] else []
    return bool(criterion.get("standing")) and criterion["id"] not in own


def _criterion(goal: MaskedGoal, criterion: Criterion) -> dict[str, object]:
    """`rehearse: false` is kept, since it differs from leaving the key out."""
    settings = _filled({key: criterion.get(key) for key in (*_SETTINGS, "results")})
    if _is_only_standing(goal, criterion):
        settings["claim"] = f"The check `{criterion['claim']}` passes"
    return settings | ({"rehearse": criterion["rehearse"]} if "rehearse" in criterion else {})


def _work(goal: MaskedGoal, units: list[FullUnit]) -> list[dict[str, object]]:
    """A contract names criteria and units by position, which differs from their ids after a removal."""
    # Ending a goal early cancels its open units, which are still its plan.
    cut_short = goal["status"] == "cancelled" or goal["completion"] == "forced"
    units = [unit for unit in units if cut_short or unit["status"] != "cancelled"]
    criteria = {each["id"]: f"C{number}" for number, each in enumerate(exported_criteria(goal), 1)}
    positions = {unit["id"]: f"W{number}" for number, unit in enumerate(units, 1)}
    adopted = [criteria[each["id"]] for each in exported_criteria(goal) if _is_only_standing(goal, each)]
    return [
        _filled(
            {
                "title": unit["title"],
                "serves": [criteria[label] for label in unit["serves"] if label in criteria] or adopted,
                "depends_on": [positions[label] for label in unit["depends_on"] if label in positions],
                "assignee": unit["assignee"],
                "details": unit["details"],
            }
        )
        for unit in units
    ]


def _filled(mapping: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in mapping.items() if value}
