"""Recall for a prompt or a failed command. It says nothing unless it has something to add."""

from collections.abc import Collection, Mapping

from central_brain.conversation import leads, socket_client
from central_brain.conversation.rules import prompts
from central_brain.core import authors, words
from central_brain.core.text import one_line
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import overtaken, recalled
from central_brain.memory.queries.briefing_lines import dated
from central_brain.search import keywords

_DEPTH, _CANDIDATES = 40, 8
_MOST_ENTRIES, _MOST_FIXES = 3, 2
_BUDGET = 4000


def related(reader: Reader, prompt: str, shown: Collection[str]) -> list[str]:
    """A line for each entry that bears on a prompt. Weaker ones do not move up for those already shown."""
    text = prompts.excerpt(prompt)
    if prompts.is_machine_written(prompt) or not prompts.has_subject(prompts.subject(text)):
        return []
    ids = socket_client.ask(reader.call.home, reader.db, text, reader.scopes)
    if ids is None:
        asked = question(reader.db, text)
        ids = accepted(reader.db, text, asked, dict.fromkeys(_best(asked, reader, "entry", _DEPTH)))
    best = overtaken.newer_first(reader.db, ids)[:_MOST_ENTRIES]
    return leads.lines(reader, [number for number in best if f"K{number}" not in shown])


def question(db: Connection, text: str) -> keywords.Query:
    return keywords.Query(db, text, budget=_BUDGET, terms=prompts.subject(text))


def accepted(
    db: Connection, text: str, asked: keywords.Query, closeness: Mapping[int, float | None]
) -> list[int]:
    """The entry ids of those documents that are worth showing, in the order given but for records."""
    # What someone wrote down comes first, however many digests and tracker items match better.
    documents = list(closeness)
    shelved = recalled.shelved(db, documents[:_CANDIDATES])
    if sum(not each.is_record for each in shelved) < _CANDIDATES:
        shelved += recalled.shelved(db, documents[_CANDIDATES:_DEPTH])
    written = [each for each in shelved if not each.is_record][:_CANDIDATES]
    chosen = written + [each for each in shelved[:_CANDIDATES] if each.is_record]
    if not chosen:
        return []
    matched = asked.matched([each.document for each in chosen])
    found = [
        prompts.Candidate(number, title, matched[document], closeness[document], is_record)
        for document, number, title, is_record in chosen
    ]
    return prompts.Judge(text, asked.frequencies, asked.total).keep(found)


def fixes(reader: Reader, error_text: str, shown: Collection[str]) -> list[str]:
    """A line for each verified fix of failures like this one."""
    from central_brain.memory.rules import symptoms

    text = prompts.excerpt(error_text)
    terms = prompts.both_ends(symptoms.telling(words.terms(text)))
    if not terms:
        return []
    asked = keywords.Query(reader.db, text, budget=_BUDGET, terms=terms)
    records = keywords.records(reader.db, _best(asked, reader, "failure", 20))
    lines = {}
    for _, number in records.values():
        if not (found := recalled.verified_fix(reader.db, number)):
            continue
        if prompts.is_same_failure(terms, symptoms.telling(words.terms(prompts.excerpt(found.message)))):
            lines[f"F{number}"] = _fix_line(number, found, reader.call.human)
    return [lines[name] for name in list(lines)[:_MOST_FIXES] if name not in shown]


def _fix_line(number: int, fix: recalled.Fix, human: str) -> str:
    reporter = authors.note(human, fix.failure_human, fix.failure_agent)
    failure = f"F{number}{reporter} {one_line(fix.message, 160)}"
    solution = f"verified fix{authors.note(human, fix.human, fix.agent)}: {one_line(fix.text, leads.WIDTH)}"
    return dated(f"{failure} — {solution}", fix.created_at)


def _best(asked: keywords.Query, reader: Reader, kind: str, limit: int) -> list[int]:
    return list(asked.best(project_ids=reader.scopes, kinds=[kind], limit=limit, with_waivers=False))
