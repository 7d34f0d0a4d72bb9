"""What prompts are given on labelled sets: python -m benchmarks.abstention SET_FOLDER... [--cache FOLDER]

The sets are those of `benchmarks.retrieval`. A prompt is given three entries at most, so a loss is counted
against the first three results of `brain search` in the same mode, and against its first five.
"""

import argparse
import statistics
from contextlib import closing
from pathlib import Path

from benchmarks import hooks, ledgers, measure, retrieval
from central_brain.conversation import recall, socket_client
from central_brain.ledger import driver
from central_brain.ledger.queries import locating
from central_brain.ledger.reading import reading
from central_brain.surfaces import caller
from central_brain.surfaces.caller import current_home
from central_brain.workspace import places


def evaluate(data, corpus, mode, most_lost):
    def is_correct(name, query):
        return corpus[int(name[1:]) - 1]["id"] in query["relevant"]

    def given(query):
        with reading(caller.from_shell()) as reader:
            root = projects[query.get("scope") or corpus[0]["scope"]]
            reader.stand_at(*locating.project_at(reader.call.env, reader.db, places.locate(root)))
            return [line.split()[0] for line in recall.related(reader, query["text"], ())]

    def report(name, outcomes, at_most=None):
        label = f"{data.name}, {mode}: {name} (n={len(outcomes)})"
        measure.report(label, 100 * statistics.mean(outcomes), "%", at_most)

    with closing(driver.connect(current_home().ledger)) as db:
        projects = dict(db.execute("SELECT name, root FROM projects"))
        report("off-topic injected", [bool(given(q)) for q in retrieval.read(data / "offtopic.jsonl")], 5)
        rows = []
        for query in retrieval.read(data / "queries.jsonl"):
            found = ledgers.brain("search", query=query["text"], project=query["scope"], limit=5)["items"]
            lost = not any(is_correct(name, query) for name in given(query))
            rows.append(([is_correct(item["id"], query) for item in found], lost))
    report("lost of search's top 3", [lost for hits, lost in rows if any(hits[:3])], most_lost)
    report("lost of search's top 5", [lost for hits, lost in rows if any(hits)])
    report("top 5, of all on-topic", [lost and any(hits) for hits, lost in rows], most_lost)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--cache", type=lambda name: Path(name).resolve(), help="keeps vectors between runs")
    parser.add_argument("--keywords", action="store_true", help="measure without a model only")
    options = parser.parse_args()
    if not options.sets:
        print("abstention: skipped, because no labelled set was named")
    socket_client.DEADLINE_SECONDS = 10  # A busy machine must not mix keyword answers into the figures.
    for data in options.sets:
        corpus = retrieval.read(data / "corpus.jsonl")
        with measure.scratch() as folder:
            retrieval.load(folder, corpus)
            evaluate(data, corpus, "keywords", None)
            if not options.keywords:
                retrieval.embed(options.cache and options.cache / f"{data.parent.name}-{data.name}.vectors")
                with hooks.serving():
                    evaluate(data, corpus, "meaning", 15)


if __name__ == "__main__":
    main()
