"""The text of each note."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from central_brain.core.text import one_line
from central_brain.exchange import frontmatter
from central_brain.exchange.queries import vault
from central_brain.exchange.vault.folder import FileRecord
from central_brain.exchange.vault.headers import EntryHeader, FailureHeader, GoalHeader, RecordHeader
from central_brain.exchange.vault.linking import LINK_OR_CODE
from central_brain.goals.queries import goals
from central_brain.ledger import text_index
from central_brain.ledger.portable import PREFIXES
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import entries, entry_records, linking
from central_brain.memory.rules import links


def wikilink(name: str, shown: str, heading: str = "") -> str:
    label = re.sub(r"[\[\]|]", " ", one_line(shown, 200))
    return f"[[{PurePosixPath(name).stem}{heading}|{label}]]"


class Pages:
    """`names` gives each exported record's file, by table and id."""

    def __init__(self, reader: Reader, names: dict[str, dict[int, str]]) -> None:
        self.reader, self.db, self.names = reader, reader.db, names

    def entry(self, number: int, record: FileRecord) -> str:
        entry = vault.entry(self.db, number)
        (trust,) = entries.short(self.reader, [number])
        header: EntryHeader = {
            **self._header("entries", number, entry.category, entry.title, entry.aliases),
            "expires": entry.expires_at,
            "source": entry.source,
            "credits": trust["credits"],
            "tier": trust["tier"],
            "tags": json.loads(entry.tags),
            "when_paths": json.loads(entry.when_paths or "null"),
            "when_commands": json.loads(entry.when_commands or "null"),
        }
        spellings: dict[str, str] = {}
        body = LINK_OR_CODE.sub(lambda found: self._relink(found, entry.project_id, spellings), entry.text)
        record.pop("links", None)
        if spellings:
            record["links"] = spellings
        return _note({**header, **record.get("keys", {})}, [body])

    def failure(self, number: int) -> str:
        goal_id, message, output = vault.failure(self.db, number)
        failure = goals.failure(self.db, number)
        header: FailureHeader = {
            **self._header("failures", number, "failure", one_line(message, 100), None),
            "status": failure["status"],
        }
        fixes = [f"{each['verdict']}: {each['text']}" for each in failure["solutions"]]
        goal = [wikilink(self.names["goals"][goal_id], f"G{goal_id}")] if goal_id else []
        lines = [message, *_section("Solutions", fixes), *_section("Goal", goal)]
        if output:
            lines += ["", "## Output", "", *(f"    {line}" for line in output.splitlines())]
        return _note(header, lines)

    def goal(self, number: int) -> str:
        goal = vault.goal(self.db, number)
        header: GoalHeader = {
            **self._header("goals", number, "goal", goal.title, goal.aliases),
            "status": goal.status,
            "completion": goal.completion,
            "assurance": goal.assurance,
            "ended": goal.ended_at,
        }
        lines = [goal.objective or goal.title, *_section("Criteria", self._criteria(number))]
        for key, found in goals.lines(self.db, number).items():
            lines += _section(key.capitalize(), (each["text"] for each in found))
        asked = goals.questions(self.db, number)
        lines += _section("Questions", (f"{each['text']} {each['answer'] or '(open)'}" for each in asked))
        work = vault.work_of_goal(self.db, number)
        lines += _section("Work", (f"W{unit.id} {unit.title} ({unit.status})" for unit in work))
        waivers = goals.waivers(self.db, number)
        lines += _section("Waivers", (f"{w['kind']} {w['subject']}: {w['reason']}" for w in waivers))
        lines += _section("Failures", self._links("failures", vault.failures_of_goal(self.db, number)))
        return _note(header, lines)

    def index(self, states: dict[str, str]) -> str:
        projects = (f"[[{name.removesuffix('.md')}|{project}]]" for project, name in states.items())
        lines = ["# Memory", *_section("Projects", projects)]
        for category, found in vault.entries_by_category(self.db).items():
            lines += _section(category.capitalize(), self._links("entries", found))
        lines += _section("Goals", self._links("goals", vault.all_goals(self.db)))
        lines += _section("Failures", self._links("failures", vault.all_failures(self.db)))
        return _note({"type": "index"}, lines)

    def state(self, number: int, project: str) -> str:
        lines = [f"# {project}"]
        for status, found in vault.project_goals_by_status(self.db, number).items():
            lines += _section(f"Goals: {status}", self._links("goals", found))
        lines += _section(
            "Open work", (f"W{unit.id} {unit.title}" for unit in vault.open_work(self.db, number))
        )
        lines += _section("Open failures", self._links("failures", vault.open_failures(self.db, number)))
        for category in ("thread", "principle", "convention", "decision"):
            found = vault.project_entries(self.db, number, category)
            lines += _section(f"{category.capitalize()}s", self._links("entries", found))
        return _note({"type": "state", "project": project}, lines)

    def _criteria(self, goal_id: int) -> Iterable[str]:
        for criterion in goals.criteria(self.db, goal_id):
            evidence = criterion["evidence"]
            state = f"{evidence['verdict']}, {evidence['source']}" if evidence else "no evidence"
            yield f"{criterion['id']} {criterion['claim']} ({state})"

    def _links(self, table: str, found: Iterable[vault.Titled]) -> list[str]:
        return [wikilink(self.names[table][number], title) for number, title in found]

    def _header(self, table: str, number: int, kind: str, title: str, aliases: str | None) -> RecordHeader:
        origin = vault.origin(self.db, table, number)
        return {
            "id": f"{PREFIXES[table]}{number}",
            "uuid": origin.uuid,
            "type": kind,
            "title": title,
            "project": origin.project,
            "author": origin.agent or origin.human,
            "human": origin.human,
            "agent": origin.agent,
            "created": origin.created_at,
            "updated": origin.updated_at,
            "aliases": list(dict.fromkeys([title, *json.loads(aliases or "[]")])),
        }

    def _relink(self, found: re.Match[str], project_id: int | None, spellings: dict[str, str]) -> str:
        """Obsidian follows a link by file name, where the ledger follows it by title."""
        if not found[1] or not (targets := links.targets(found[0])):
            return found[0]
        if not (name := self._file_of(targets[0][0], project_id)):
            return found[0]
        target, _, shown = found[1].partition("|")
        heading = re.search(r"(?<=\S)#[\w^].*", target)
        link = wikilink(name, shown or target, heading[0] if heading else "")
        spellings[link] = found[0]
        return link

    def _file_of(self, target: str, project_id: int | None) -> str | None:
        if label := re.fullmatch(r"([gf])(\d{1,18})", target):
            return self.names["goals" if label[1] == "g" else "failures"].get(int(label[2]))
        aliased = linking.target(self.db, project_id, target)
        if aliased and aliased.by_alias:
            return self.names.get(text_index.RECORD_TABLES[aliased.kind], {}).get(aliased.id)
        found = vault.link_targets(self.db, entry_records.linked_id(self.db, target) or target, project_id)
        return next((name for number in found if (name := self.names["entries"].get(number))), None)


def _section(heading: str, items: Iterable[str]) -> list[str]:
    lines = ["- " + item.replace("\n", "\n  ") for item in items]
    return ["", f"## {heading}", "", *lines] if lines else []


def _note(header: Mapping[str, object], lines: list[str]) -> str:
    present = {key: value for key, value in header.items() if value is not None}
    return frontmatter.render(present, "\n".join(lines) + "\n")
