"""Keyword retrieval from the full-text index. The prompt hook uses it too, so it imports little."""

from collections.abc import Sequence
from itertools import pairwise
from math import log

from central_brain.core import clock, words
from central_brain.core.words import scope_token
from central_brain.ledger.driver import Connection

KINDS = ("entry", "failure", "goal", "work")
BUDGET = 20_000
"""Index postings that one query may read. Its time is proportional to this."""

_WEIGHTS = "4.0, 3.0, 1.0, 0.0"  # Title, tags, body, scope.
_MOST_TERMS = 200
_MOST_PHRASES = 40
_SAMPLE = 200
_SMALL = 400  # With fewer documents, "up" may be as rare as "rabbitmq", and would count for as much.
_WIDE = 4  # Documents of a scope that can be counted in the time of matching one posting.
_LOOKUP_COST = 200  # Postings that can be read in the time of one lookup by id.
_MATCHING = "SELECT rowid FROM search_text WHERE search_text MATCH ?"
_WAIVERS = (
    "SELECT d.id FROM waivers w CROSS JOIN search_documents d ON d.kind = 'entry' AND d.ref_id = decision_id"
)


class Query:
    """A text's terms, with how common each is in the ledger."""

    def __init__(self, db: Connection, text: str, *, budget: int = BUDGET, terms: Sequence[str] = ()) -> None:
        self._db, self._text, self._budget = db, text, budget
        self.total: int = db.execute("SELECT documents FROM search_state").fetchone()[0]
        self._large = self.total * 4 > budget
        found = list(terms or words.terms(text) or dict.fromkeys(words.split(text)))
        spoken = [name for (name,) in db.execute("SELECT name FROM search_languages")]
        small = []
        if spoken:
            from central_brain.core import stems

            small = stems.small_words_among(words.split(text), words.STOP_WORDS)
        self.terms = ([term for term in found if term not in small] or found)[:_MOST_TERMS]
        self._forms = {term: [term] for term in self.terms}
        self.frequencies = {term: self._frequency([term]) for term in self.terms}
        """Documents that hold each term. In a large ledger it is an estimate for common terms."""
        for language in spoken:
            for term in self.terms:
                self._widen(term, stems.of([term], language))

    def idf(self, term: str) -> float:
        held_by = self.frequencies[term]
        return log(1 + (self.total - held_by + 0.5) / (held_by + 0.5))

    def affordable(self) -> list[str]:
        """In a large ledger, the rarest terms that fit the budget together, and always the rarest one."""
        chosen: list[str] = []
        spent = 0
        for term in sorted(filter(self.frequencies.get, self.terms), key=self.frequencies.__getitem__):
            spent += self.frequencies[term]
            if chosen and self._large and spent > self._budget:
                break
            chosen.append(term)
        return chosen

    def best(
        self,
        *,
        project_ids: Sequence[int] | None,
        kinds: Sequence[str] = (),
        limit: int,
        with_waivers: bool = True,
    ) -> dict[int, float]:
        """Unexpired documents of these projects and global ones, with their BM25 scores, best first."""
        chosen = self.affordable()
        if not chosen:
            return {}
        if self.total < _SMALL:
            from central_brain.search.rules import everyday

            chosen = [term for term in chosen if not everyday.is_filler(term)] or chosen
        opening, _, rest = self._text.strip().partition("\n")
        if rest:  # The first of several lines is a summary, so its terms count twice.
            chosen += [term for term in words.terms(opening) if term in chosen]
        match, wanted = self._holding(chosen), kinds or KINDS
        # Lists of exceptions are short, and cheaper to consult than a join on every match.
        allowed = "+rowid NOT IN (SELECT id FROM search_documents WHERE expires_at <= :now)"
        in_scope = match
        if project_ids is not None:
            scopes = [scope_token(project, kind) for project in (None, *project_ids) for kind in wanted]
            in_scope = f"{match} AND {_any_of(scopes)}"
            if self._is_wide(scopes, chosen):
                allowed += " AND +rowid IN (SELECT rowid FROM search_text WHERE search_text MATCH :in_scope)"
            else:
                match = in_scope
        if project_ids is None and (
            others := [kind for kind in KINDS[1:] if (kind in wanted) != ("entry" in wanted)]
        ):
            listed = f"(SELECT id FROM search_documents WHERE kind IN ({', '.join(map(repr, others))}))"
            allowed += f" AND +rowid {'NOT IN' if 'entry' in wanted else 'IN'} {listed}"
        if not with_waivers:
            allowed += f" AND +rowid NOT IN ({_WAIVERS})"
        return dict(
            self._db.execute(
                f"SELECT rowid, -bm25(search_text, {_WEIGHTS}) FROM search_text "
                f"WHERE search_text MATCH :match AND {allowed} ORDER BY 2 DESC, 1 DESC LIMIT :limit",
                {"match": match, "in_scope": in_scope, "now": clock.now(), "limit": limit},
            )
        )

    def phrases(self, document_ids: Sequence[int]) -> dict[int, float]:
        """BM25 scores for pairs of words that are neighbours in both the query and the document."""
        usable, sequence = set(self.affordable()), words.split(self._text)
        pairs = dict.fromkeys(" ".join(pair) for pair in pairwise(sequence) if usable.issuperset(pair))
        if not (pairs and document_ids):
            return {}
        query = (
            f"SELECT rowid, -bm25(search_text, {_WEIGHTS}) FROM search_text "
            f"WHERE search_text MATCH ? AND +rowid IN ({_listed(document_ids)})"
        )
        return dict(self._db.execute(query, (_any_of(list(pairs)[:_MOST_PHRASES]),)))

    def matched(self, document_ids: Sequence[int]) -> dict[int, list[str]]:
        """The terms that each document holds, including those that the budget left out."""
        found: dict[int, list[str]] = {number: [] for number in document_ids}
        listed = _listed(document_ids)
        for term in filter(self.frequencies.get, self.terms if found else ()):
            scan = "+" if self.frequencies[term] < _LOOKUP_COST * len(found) else ""
            for (number,) in self._db.execute(
                f"{_MATCHING} AND {scan}rowid IN ({listed})", (self._holding([term]),)
            ):
                found[number].append(term)
        return found

    def coverage(self, matched: Sequence[str]) -> float:
        """The share of the query that these terms make up, a rare term counting for more."""
        return sum(map(self.idf, matched)) / sum(map(self.idf, self.terms)) if matched else 0.0

    def _is_wide(self, scopes: Sequence[str], terms: Sequence[str]) -> bool:
        """BM25 counts every document of a scope that it is given. It may be less work to match twice."""
        return self._large and self._frequency(scopes) > _WIDE * sum(self.frequencies[term] for term in terms)

    def _holding(self, terms: Sequence[str]) -> str:
        return _any_of([form for term in terms for form in self._forms[term]])

    def _widen(self, term: str, stem: list[str]) -> None:
        """Let the stem match too, if it finds more. That of a common English word would pass for rare."""
        held_by = self.frequencies[term]
        if not stem or 2 * self._frequency(stem) < max(1, held_by):
            return
        if (more := self._frequency([*self._forms[term], *stem])) > held_by or self._large:
            self._forms[term] += stem
            self.frequencies[term] = more

    def _frequency(self, forms: Sequence[str]) -> int:
        sample = _SAMPLE if self._large else self.total + 1
        query = f"SELECT count(*), min(rowid), max(rowid) FROM ({_MATCHING} LIMIT ?)"
        count, first, last = self._db.execute(query, (_any_of(forms), sample)).fetchone()
        if count < sample:
            return int(count)
        # The newest matches are sampled too, because a word that was briefly in fashion is not common.
        query = f"SELECT min(rowid), max(rowid) FROM ({_MATCHING} ORDER BY rowid DESC LIMIT ?)"
        start, end = self._db.execute(query, (_any_of(forms), sample)).fetchone()
        density = 2 * sample / (last - first + end - start + 2)
        return int(min(self.total, max(sample, density * (end - first + 1))))


def records(db: Connection, document_ids: Sequence[int]) -> dict[int, tuple[str, int]]:
    """The kind and id of the record behind each unexpired document, in the order given."""
    rows = db.execute(
        f"SELECT id, kind, ref_id FROM search_documents WHERE id IN ({_listed(document_ids)}) "
        "AND (expires_at IS NULL OR expires_at > ?)",
        (clock.now(),),
    )
    found = {number: (kind, ref_id) for number, kind, ref_id in rows}
    return {number: found[number] for number in document_ids if number in found}


def lengths(db: Connection, document_ids: Sequence[int]) -> dict[int, int]:
    """Each document's length in characters."""
    query = f"SELECT rowid, length(title || body) FROM search_text WHERE rowid IN ({_listed(document_ids)})"
    return dict(db.execute(query))


def entries_like(db: Connection, text: str, project_id: int | None, limit: int) -> list[int]:
    """Ids of the live entries, in this project or global, that share most with a text."""
    best = Query(db, text[:4000]).best(
        project_ids=[project_id] if project_id else [], kinds=["entry"], limit=limit, with_waivers=False
    )
    return [number for _, number in records(db, list(best)).values()]


def _any_of(terms: Sequence[str]) -> str:
    return "(" + " OR ".join(f'"{term}"' for term in terms) + ")"


def _listed(ids: Sequence[int]) -> str:
    return ", ".join(map(str, ids))
