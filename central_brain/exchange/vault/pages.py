"""The text of each note."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from central_brain.core.text import one_line
from central_brain.exchange import frontmatter
from central_brain.exchange.vault.folder import Written
from central_brain.goals.queries import goals
from central_brain.ledger.portable import PREFIXES
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row, rows
from central_brain.memory.queries import entries
from central_brain.memory.rules import links

LINK_OR_CODE = re.compile(r"(?s)```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]+`|\[\[([^\[\]\n]{1,301})\]\]")
_DATAVIEW_KEYS = ("id", "uuid", "type", "title", "project", "author", "human", "agent", "created", "updated")
ENTRY_KEYS = {*_DATAVIEW_KEYS, "expires", "source", "credits", "tier", "tags", "aliases"}


def wikilink(name: str, shown: str, heading: str = "") -> str:
    label = re.sub(r"[\[\]|]", " ", one_line(shown, 200))
    return f"[[{PurePosixPath(name).stem}{heading}|{label}]]"


class Pages:
    """`names` gives each exported record's file, by table and id."""

    def __init__(self, reader: Reader, names: dict[str, dict[int, str]]) -> None:
        self.reader, self.db, self.names = reader, reader.db, names

    def entry(self, number: int, record: Written) -> str:
        (row,) = rows(self.db, "SELECT * FROM entries WHERE id = ?", number)
        (trust,) = entries.short(self.reader, [number])
        fields = self._header("entries", row, row["category"], row["title"]) | {
            "expires": row["expires_at"],
            "source": row["source"],
            "credits": trust["credits"],
            "tier": trust["tier"],
            "tags": json.loads(row["tags"]),
        }
        spellings: dict[str, str] = {}
        body = LINK_OR_CODE.sub(lambda found: self._relink(found, row["project_id"], spellings), row["text"])
        record.pop("links", None)
        if spellings:
            record["links"] = spellings
        return _note(fields | record.get("keys", {}), [body])

    def failure(self, number: int) -> str:
        (row,) = rows(self.db, "SELECT * FROM failures WHERE id = ?", number)
        failure = goals.failure(self.db, number)
        fields = self._header("failures", row, "failure", one_line(row["message"], 100))
        fixes = [f"{each['verdict']}: {each['text']}" for each in failure["solutions"]]
        goal = [wikilink(self.names["goals"][row["goal_id"]], failure["goal"])] if row["goal_id"] else []
        output = ["", "## Output", "", *(f"    {line}" for line in (row["output"] or "").splitlines())]
        lines = [row["message"], *_section("Solutions", fixes), *_section("Goal", goal)]
        return _note(fields | {"status": failure["status"]}, lines + output * bool(row["output"]))

    def goal(self, number: int) -> str:
        (row,) = rows(self.db, "SELECT * FROM goals WHERE id = ?", number)
        fields = self._header("goals", row, "goal", row["title"])
        fields |= {"status": row["status"], "completion": row["completion"], "ended": row["ended_at"]}
        lines = [row["objective"] or row["title"]]
        lines += _section("Criteria", map(_criterion, goals.criteria(self.db, number)))
        for key, found in goals.lines(self.db, number).items():
            lines += _section(key.capitalize(), (each["text"] for each in found))
        asked = goals.questions(self.db, number)
        lines += _section("Questions", (f"{each['text']} {each['answer'] or '(open)'}" for each in asked))
        work = self.db.execute("SELECT id, title, status FROM work WHERE goal_id = ? ORDER BY id", (number,))
        lines += _section("Work", (f"W{unit} {title} ({status})" for unit, title, status in work))
        waivers = goals.waivers(self.db, number)
        lines += _section("Waivers", (f"{w['kind']} {w['subject']}: {w['reason']}" for w in waivers))
        lines += _section("Failures", self._links("failures", "message", "goal_id = ?", number))
        return _note(fields, lines)

    def index(self, states: dict[str, str]) -> str:
        projects = (f"[[{name.removesuffix('.md')}|{project}]]" for project, name in states.items())
        lines = ["# Memory", *_section("Projects", projects)]
        grouped = defaultdict(list)
        for number, category, title in self.db.execute(
            "SELECT id, category, title FROM entries WHERE status = 'active' ORDER BY id"
        ):
            grouped[category].append(wikilink(self.names["entries"][number], title))
        for category in sorted(grouped):
            lines += _section(category.capitalize(), grouped[category])
        lines += _section("Goals", self._links("goals", "title", "1"))
        lines += _section("Failures", self._links("failures", "message", "1"))
        return _note({"type": "index"}, lines)

    def state(self, number: int, project: str) -> str:
        lines = [f"# {project}"]
        ours = "(project_id = ?1 OR id IN (SELECT goal_id FROM goal_projects WHERE project_id = ?1))"
        for (status,) in self.db.execute(
            f"SELECT DISTINCT status FROM goals WHERE {ours} ORDER BY 1", (number,)
        ):
            found = self._links("goals", "title", f"{ours} AND status = ?2", number, status)
            lines += _section(f"Goals: {status}", found)
        work = self.db.execute(
            "SELECT id, title FROM work WHERE project_id = ? AND status IN ('open', 'claimed') ORDER BY id",
            (number,),
        )
        lines += _section("Open work", (f"W{unit} {title}" for unit, title in work))
        failures = self._links("failures", "message", "project_id = ? AND NOT resolved", number)
        lines += _section("Open failures", failures)
        for category in ("thread", "principle", "convention", "decision"):
            chosen = "project_id = ? AND category = ? AND status = 'active'"
            lines += _section(
                f"{category.capitalize()}s", self._links("entries", "title", chosen, number, category)
            )
        return _note({"type": "state", "project": project}, lines)

    def _links(self, table: str, column: str, condition: str, *parameters: object) -> list[str]:
        found = self.db.execute(f"SELECT id, {column} FROM {table} WHERE {condition} ORDER BY id", parameters)
        return [wikilink(self.names[table][number], title) for number, title in found]

    def _header(self, table: str, row: Row, kind: str, title: str) -> Row:
        project = self.db.execute("SELECT name FROM projects WHERE id = ?", (row["project_id"],)).fetchone()
        label, author = f"{PREFIXES[table]}{row['id']}", row["agent"] or row["human"]
        values = (label, row["uuid"], kind, title, project and project[0], author, row["human"], row["agent"])
        fields = dict(zip(_DATAVIEW_KEYS, (*values, row["created_at"], row["updated_at"]), strict=True))
        return fields | {"aliases": list(dict.fromkeys([title, *json.loads(row.get("aliases") or "[]")]))}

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
        by_id = re.fullmatch(r"k(\d{1,18})", target)
        found = self.db.execute(
            "WITH RECURSIVE chain(id, next, rank) AS (SELECT id, superseded_by_id, "
            "(project_id IS NOT ?1) * 4 + (project_id IS NOT NULL) * 2 + (status != 'active') "
            f"FROM entries WHERE {'id' if by_id else 'title_key'} = ?2 UNION "
            "SELECT e.id, e.superseded_by_id, rank FROM entries e JOIN chain ON e.id = next) "
            "SELECT id FROM chain ORDER BY rank, id DESC",
            (project_id, int(by_id[1]) if by_id else target),
        )
        return next((name for (number,) in found if (name := self.names["entries"].get(number))), None)


def _criterion(row: Row) -> str:
    evidence = row["evidence"]
    state = f"{evidence['verdict']}, {evidence['source']}" if evidence else "no evidence"
    return f"{row['id']} {row['claim']} ({state})"


def _section(heading: str, items: Iterable[str]) -> list[str]:
    lines = ["- " + item.replace("\n", "\n  ") for item in items]
    return ["", f"## {heading}", "", *lines] if lines else []


def _note(fields: Row, lines: list[str]) -> str:
    present = {key: value for key, value in fields.items() if value is not None}
    return frontmatter.render(present, "\n".join(lines) + "\n")
