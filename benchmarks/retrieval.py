"""Search quality on labelled sets: python -m benchmarks.retrieval SET_FOLDER... [--cache FOLDER]

A set has `corpus.jsonl` (id, scope, title, text), `queries.jsonl` (scope, text, relevant) and perhaps
`offtopic.jsonl`. Each scope becomes a project of one ledger, and each query goes through `brain search`.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from benchmarks import ledgers, measure
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def load(folder, corpus):
    """Put the corpus in the scratch ledger. Entry K1 is its first document."""
    with ledgers.writing() as db:
        scopes = dict.fromkeys(document["scope"] for document in corpus)
        projects = {name: ledgers.add_project(db, name, folder / name) for name in scopes}
        for document in corpus:
            ledgers.add_entry(db, projects[document["scope"]], document["text"], document["title"])


def evaluate(data, corpus):
    def search(query, scope):
        found = ledgers.brain("search", query=query["text"], project=scope)
        return [corpus[int(item["id"][1:]) - 1]["id"] for item in found["items"]]

    rows = []
    for query in read(data / "queries.jsonl"):
        hits = [name in query["relevant"] for name in search(query, query["scope"])]
        wanted = len(set(query["relevant"]))
        rows.append(
            (sum(hits[:5]) / wanted, sum(hits) / wanted, 1 / (hits.index(True) + 1) if any(hits) else 0)
        )
    recall5, recall10, reciprocal = map(statistics.mean, zip(*rows, strict=True))
    mode = ledgers.brain("search", query="mode")["mode"]
    line = f"{data.name:<10}{mode:<9}n={len(rows):<5}"
    line += f"R@5 {recall5:.3f}  R@10 {recall10:.3f}  MRR@10 {reciprocal:.3f}"
    if (data / "offtopic.jsonl").exists():
        strays = [
            bool(search(q, q.get("scope") or corpus[0]["scope"])) for q in read(data / "offtopic.jsonl")
        ]
        line += f"  off-topic queries answered {statistics.mean(strays):.0%}"
    print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--cache", type=lambda name: Path(name).resolve(), help="keeps vectors between runs")
    parser.add_argument("--keywords", action="store_true", help="measure without a model")
    parser.add_argument("--baselines", help="a script to run on the same folders afterwards")
    options = parser.parse_args()
    if not options.sets:
        print("retrieval: skipped, because no labelled set was named")
    for data in options.sets:
        corpus = read(data / "corpus.jsonl")
        with measure.scratch() as folder:
            load(folder, corpus)
            if not options.keywords:
                embed(options.cache and options.cache / f"{data.parent.name}-{data.name}.vectors")
            evaluate(data, corpus)
    if options.baselines:
        cache = ["--cache", options.cache / "baselines"] if options.cache else []
        subprocess.run([sys.executable, options.baselines, *options.sets, *cache], check=True)


def embed(kept):
    vectors = f"{current_home().ledger}.vectors"
    if kept and kept.exists():
        shutil.copy(kept, vectors)
    ledgers.install_model()
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.unlink(missing_ok=True)
        with closing(driver.connect(vectors)) as file:
            file.execute("VACUUM INTO ?", (str(kept),))


if __name__ == "__main__":
    main()
