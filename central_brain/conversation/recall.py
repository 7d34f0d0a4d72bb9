"""Recall for a prompt or a failed command. It says nothing unless it has something to add."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from central_brain.conversation import queries, socket_client
from central_brain.conversation.rules import prompts
from central_brain.core import words
from central_brain.core.text import one_line, title_of
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import entries
from central_brain.memory.queries.briefing_lines import gist
from central_brain.search import keywords

CANDIDATES = 8
_MOST_ENTRIES, _MOST_FIXES = 3, 2
_BUDGET = 4000
_WIDTH = 400


class Lead(NamedTuple):
    id: str
    title: str
    line: str


def related(reader: Reader, prompt: str, shown: Collection[str]) -> list[Lead]:
    """The entries that bear on a prompt, best first. Weaker ones do not move up for those already shown."""
    text = prompts.excerpt(prompt)
    if prompts.is_machine_written(prompt) or not prompts.has_subject(prompts.subject(text)):
        return []
    ids = socket_client.ask(reader.call.home, reader.db, text, reader.project_id)
    if ids is None:
        asked = question(reader.db, text)
        ids = accepted(reader.db, text, asked, dict.fromkeys(_best(asked, reader, "entry", CANDIDATES)))
    leads = (_lead(reader, number) for number in ids[:_MOST_ENTRIES] if f"K{number}" not in shown)
    return [lead for lead in leads if lead]


def question(db: Connection, text: str) -> keywords.Query:
    return keywords.Query(db, text, budget=_BUDGET, terms=prompts.subject(text))


def accepted(
    db: Connection, text: str, asked: keywords.Query, cosines: Mapping[int, float | None]
) -> list[int]:
    """The entry ids of those documents that are worth showing, in the order given."""
    if not cosines:
        return []
    judge, matched = prompts.Judge(text, asked.frequencies, asked.total), asked.matched(list(cosines))
    found = []
    for document, (_, number) in keywords.records(db, list(cosines)).items():
        if (title := queries.entry_title(db, number)) is not None:
            found.append(prompts.Candidate(number, title, matched[document], cosines[document]))
    return judge.keep(found)


def fixes(reader: Reader, error_text: str, shown: Collection[str]) -> list[Lead]:
    """Verified fixes of failures like this one."""
    from central_brain.memory.rules import symptoms

    text = prompts.excerpt(error_text)
    terms = prompts.both_ends(symptoms.telling(words.terms(text)))
    if not terms:
        return []
    asked = keywords.Query(reader.db, text, budget=_BUDGET, terms=terms)
    records = keywords.records(reader.db, _best(asked, reader, "failure", 20))
    leads = []
    for _, number in records.values():
        if not (found := queries.verified_fix(reader.db, number)):
            continue
        message, solution = found
        if prompts.is_same_failure(terms, symptoms.telling(words.terms(prompts.excerpt(message)))):
            line = f"F{number} {one_line(message, 160)} — verified fix: {one_line(solution, _WIDTH)}"
            leads.append(Lead(f"F{number}", title_of(message), line))
    return [lead for lead in leads[:_MOST_FIXES] if lead.id not in shown]


def _best(asked: keywords.Query, reader: Reader, kind: str, limit: int) -> list[int]:
    projects = [reader.project_id] if reader.project_id else []
    return list(asked.best(project_ids=projects, kinds=[kind], limit=limit))


def _lead(reader: Reader, number: int) -> Lead | None:
    if (opening := queries.entry_opening(reader.db, number)) is None:
        return None
    row = entries.short(reader, [number])[0]
    labels = ", ".join((row["category"], row["tier"], *row["flags"]))
    return Lead(row["id"], row["title"], f"{row['id']} ({labels}): {gist(row['title'], opening, _WIDTH)}")
