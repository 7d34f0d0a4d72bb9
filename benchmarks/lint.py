"""`brain lint` at ten times the entries, on varied notes and on notes that all look alike."""

import random
import time
from contextlib import closing
from itertools import accumulate
from uuid import uuid4

from benchmarks.measure import medians, report, scratch
from central_brain import api
from central_brain.core import clock
from central_brain.ledger import driver
from central_brain.memory.rules import links, similarity
from central_brain.memory.rules.digests import digest_of
from central_brain.surfaces.caller import current_home

SMALL = 1000
WORDS = [f"w{number}" for number in range(20_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def sentence(chance):
    return " ".join(chance.choices(WORDS, cum_weights=ZIPF, k=chance.randint(8, 40)))


def varied(count):
    """One note in ten has a link, and one in a hundred repeats the one before."""
    chance, text = random.Random(1), ""
    for number in range(count):
        link = f" [[Note {chance.randrange(count * 2)}]]" if number % 10 == 0 else ""
        text = text + "." if number % 100 == 99 else sentence(chance) + link
        yield f"Note {number}", text


def templated(count):
    for number in range(count):
        yield (
            "Deploy",
            f"Service {number} is deployed to region {number % 7} by the nightly job. See [[Deploy]]",
        )


def fill(notes):
    assert "error" not in api.call("init", {})
    now = clock.now()
    with closing(driver.connect(current_home().ledger)) as db:
        db.execute("BEGIN")
        db.executemany(
            "INSERT INTO entries (uuid, human, created_at, updated_at, revision, category, status, "
            "tags, title, title_key, text, digest) "
            "VALUES (?, 'bench', ?, ?, 1, 'fact', 'active', '[]', ?, ?, ?, ?)",
            [
                (str(uuid4()), now, now, title, links.key(title), text, digest_of(text))
                for title, text in notes
            ],
        )
        db.execute("COMMIT")


def lint():
    assert api.call("lint", {})["total"]


def seconds(notes):
    """The first run, which files the proposals, and a later one. Start-up is left out."""
    with scratch():
        fill(notes)
        start = time.perf_counter()
        lint()
        return time.perf_counter() - start, medians(lint, runs=1)[0]


def planted_pairs_found(count):
    """The share of copies with two words changed that are found among `count` other notes."""
    chance = random.Random(2)
    texts = [sentence(chance) for _ in range(count)]
    copies = [" ".join([*chance.sample(WORDS, 2), *text.split()[2:]]) for text in texts[:500]]
    near = {
        count + at
        for at, copy in enumerate(copies)
        if similarity.similarity(texts[at], copy) >= similarity.NEAR
    }
    return len(near & {later for _, later, _ in similarity.near_pairs(texts + copies)}) / len(near)


def main():
    seconds(varied(100))
    for notes in (varied, templated):
        small, large = seconds(notes(SMALL)), seconds(notes(SMALL * 10))
        for run, few, many in zip(("first", "later"), small, large, strict=True):
            report(f"lint, {notes.__name__}, {run} run: {SMALL * 10:,} entries", many, "s")
            report(f"lint, {notes.__name__}, {run} run: over {SMALL:,} entries", many / few, "x", at_most=15)
    report("near-duplicates found among 10,000 notes", 100 * planted_pairs_found(10_000), "%")


if __name__ == "__main__":
    main()
