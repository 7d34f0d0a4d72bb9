"""Search: candidates by keyword and by meaning, fused into one order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, Required, TypedDict

from central_brain.core import refs, words
from central_brain.core.call import Progress, silent
from central_brain.core.text import one_line
from central_brain.ledger import alias_index, text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import by_ref
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import entries, overtaken
from central_brain.search import keywords, meaning, queries
from central_brain.search.rules import ranking
from central_brain.search.scale import Scale

DEPTH = 100
"""Candidates taken from each side."""
_MOST_HITS = 1000
_SPARE = 5  # Candidates past the limit, which trust may lift or which replace an unrelated one.
_QUERY_LENGTH = 4000
_SNIPPET_LENGTH = 200
_AROUND_A_WORD = "\"'`()[]<>.,;:!?#*"
_MOST_NAMED_IN_PASSING = 3


class Explanation(TypedDict, total=False):
    """Why a record ranks there. One that was asked for by id, or overtook a hit, has only `matched`."""

    matched: Required[list[str]]
    coverage: float
    keywords: float
    cosine: float | None
    closeness: float | None
    fused: float
    trust: float


class Hit(NamedTuple):
    kind: str
    id: int
    score: float
    title: str
    snippet: str
    explain: Explanation


class Found(NamedTuple):
    mode: str
    reason: str | None
    hits: list[Hit]


def find(
    reader: Reader,
    query: str,
    *,
    project_ids: Sequence[int] | None,
    kinds: Sequence[str] = (),
    limit: int,
    progress: Progress = silent,
    with_waivers: bool = True,
) -> Found:
    """The best related records of these projects, or of all for None, and global ones."""
    query, limit = query[:_QUERY_LENGTH], min(limit, _MOST_HITS)
    depth = max(DEPTH, limit)
    asked = keywords.Query(reader.db, query)
    best = asked.best(project_ids=project_ids, kinds=kinds, limit=depth, with_waivers=with_waivers)
    by_words = by_keywords(reader.db, asked, best)
    nearest = meaning.nearest(
        reader.call.home,
        reader.call.env,
        reader.db,
        query,
        project_ids=project_ids,
        kinds=kinds,
        limit=depth,
        progress=progress,
    )
    cosines = nearest.scores
    if cosines is not None:
        others = set(by_words)
        if project_ids and (not kinds or "goal" in kinds):
            others.update(queries.linked_goals(reader.db, project_ids))
        others -= cosines.keys()
        cosines = cosines | meaning.cosines(reader.call.home, reader.call.env, reader.db, query, others)
        for number in () if with_waivers else queries.waivers_among(reader.db, cosines):
            del cosines[number]
    for number in () if kinds else queries.repeated_goals_among(reader.db, {*by_words, *(cosines or ())}):
        by_words.pop(number, None)
        (cosines or {}).pop(number, None)
    named = {(hit.kind, hit.id): hit for hit in _named(reader.db, query, project_ids, kinds)}
    ranked = _ranked(reader, asked, by_words, cosines, nearest.scale, limit, depth) if asked.terms else ()
    ranked = _newer_first(reader.db, list(ranked))
    rest = (hit for hit in ranked if (hit.kind, hit.id) not in named)
    hits = list(islice(chain(named.values(), rest), limit))
    return Found("keyword" if cosines is None else "hybrid", nearest.reason, hits)


def by_keywords(db: Connection, asked: keywords.Query, best: dict[int, float]) -> dict[int, float]:
    phrases, lengths = asked.phrases(list(best)), keywords.lengths(db, list(best))
    return {
        n: ranking.keyword_score(bm25, phrases.get(n, 0.0), lengths[n], len(asked.terms))
        for n, bm25 in best.items()
    }


def _ranked(
    reader: Reader,
    asked: keywords.Query,
    by_words: dict[int, float],
    cosines: dict[int, float] | None,
    scale: Scale,
    limit: int,
    depth: int,
) -> Iterator[Hit]:
    """The related candidates, best first. There are none unless at least one matches strongly."""
    closeness = scale.closeness(cosines or {})
    fused = ranking.fuse(by_words, None if cosines is None else closeness, depth, len(asked.terms))
    candidates = keywords.records(reader.db, sorted(fused, key=lambda number: (-fused[number], -number)))
    records = dict(islice(candidates.items(), limit + _SPARE))
    trust, matched = _trust(reader, records), asked.matched(list(records))
    lengths, weights = (
        keywords.lengths(reader.db, list(records)),
        ranking.weights(asked.frequencies, asked.total),
    )
    signs = {
        n: ranking.Signs(matched[n], asked.coverage(matched[n]), closeness.get(n), lengths[n])
        for n in records
    }
    crowd = ranking.crowd(closeness)
    if not any(ranking.is_convincing(each, crowd, weights) for each in signs.values()):
        return
    scores = {n: fused[n] + trust.get(n, 0.0) for n in records if ranking.is_related(signs[n])}
    for number in sorted(scores, key=lambda number: -scores[number]):
        explain: Explanation = {
            "matched": matched[number],
            "coverage": round(signs[number].coverage, 3),
            "keywords": round(by_words.get(number, 0.0) / max(by_words.values(), default=1.0), 3),
            "cosine": round(cosines[number], 3) if cosines and number in cosines else None,
            "closeness": round(closeness[number], 3) if number in closeness else None,
            "fused": round(fused[number], 3),
            "trust": round(trust.get(number, 0.0), 3),
        }
        yield from _hit(reader.db, *records[number], scores[number], explain)


def _newer_first(db: Connection, hits: list[Hit]) -> Iterator[Hit]:
    """An overtaken entry gives its place and score to the newer one, whatever words that has."""
    by_id = {hit.id: hit for hit in hits if hit.kind == "entry"}
    newer, placed = overtaken.newer_than(db, list(by_id)), set()
    for hit in hits:
        if hit.kind != "entry":
            yield hit
            continue
        for number in overtaken.newer_first(db, [hit.id]) if hit.id in newer else [hit.id]:
            if number in placed:
                continue
            placed.add(number)
            if number in by_id:
                yield by_id[number]._replace(score=hit.score)
            else:
                yield from _hit(db, "entry", number, hit.score, {"matched": []})


def _trust(reader: Reader, records: dict[int, tuple[str, int]]) -> dict[int, float]:
    ids = {number: ref_id for number, (kind, ref_id) in records.items() if kind == "entry"}
    rows = entries.short(reader, list(ids.values()))
    return {number: ranking.trust_bonus(row["confidence"]) for number, row in zip(ids, rows, strict=True)}


def _named(
    db: Connection, query: str, project_ids: Sequence[int] | None, kinds: Sequence[str]
) -> Iterator[Hit]:
    """The records that a query names, by their ids here or by those that they had in another tool."""
    for name, kind, number in chain(_by_id(db, query), _by_alias(db, query, project_ids)):
        document = queries.document_of(db, kind, number)
        if document and (not kinds or kind in kinds) and keywords.records(db, [document]):
            yield from _hit(db, kind, number, 1.0, {"matched": [name]})


def _by_id(db: Connection, query: str) -> Iterator[tuple[str, str, int]]:
    """For a query that is nothing but ids and refs, whichever project holds them."""
    kinds = {prefix: kind for kind, prefix in text_index.PREFIXES.items()}
    pattern = rf"([{''.join(kinds)}])([0-9]{{1,15}})"
    names = query.upper().replace(",", " ").split()
    if not all(re.fullmatch(pattern, name) or refs.is_ref_or_uuid(name) for name in names):
        return
    for name in names:
        if local := re.fullmatch(pattern, name):
            yield name, kinds[local[1]], int(local[2])
        for each in by_ref.every(db, name, "".join(kinds)):
            yield each.local_id, kinds[each.letter], each.id


def _by_alias(db: Connection, query: str, project_ids: Sequence[int] | None) -> list[tuple[str, str, int]]:
    """An alias may be any word, so among other words it counts only if it has the shape of an id."""

    def named(names: Iterable[str]) -> list[tuple[str, str, int]]:
        return [
            (name, each.kind, each.id)
            for name in names
            for each in alias_index.records(db, name, project_ids)
        ]

    if found := named(dict.fromkeys([query, query.strip().strip(_AROUND_A_WORD)])):
        return found
    parts = dict.fromkeys(word.strip(_AROUND_A_WORD) for word in query.replace(",", " ").split())
    found = named(word for word in parts if re.match(r"[^\W\d_].*[-\d]", word))
    return found if len({name for name, *_ in found}) == len(parts) else found[:_MOST_NAMED_IN_PASSING]


def _hit(db: Connection, kind: str, id: int, score: float, explain: Explanation) -> Iterator[Hit]:
    if document := text_index.read(db, kind, id):
        body = document.body
        if kind == "goal":
            # A brief goal's title is also its objective, scope and claim.
            body = "\n".join(line for line in dict.fromkeys(body.split("\n")) if line != document.title)
        snippet = _snippet(body, explain["matched"])
        yield Hit(kind, id, round(min(1.0, max(0.0, score)), 3), document.title, snippet, explain)


def _snippet(body: str, matched: Sequence[str]) -> str:
    """The stretch of the text that holds the most matched terms."""
    text = " ".join(body.split())
    if len(text) <= _SNIPPET_LENGTH:
        return text
    lower = text.lower()
    # The index matches other endings of a word, so only its beginning is looked for.
    stems = [term[: max(4, len(term) - 3)] for term in matched if term not in words.STOP_WORDS][:20]
    places = {max(0, at - 30) for stem in stems for at in (lower.find(stem), lower.rfind(stem)) if at >= 0}
    start = max(
        sorted({0, *places}),
        key=lambda at: sum(stem in lower[at : at + _SNIPPET_LENGTH - 10] for stem in stems),
    )
    if start:
        start = text.find(" ", start, start + 30) + 1 or start
    return ("…" if start else "") + one_line(text[start:], _SNIPPET_LENGTH)
