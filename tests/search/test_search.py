import random
from contextlib import closing

import pytest

from benchmarks import ledgers
from central_brain.ledger import driver, text_index
from central_brain.search import keywords
from central_brain.surfaces.caller import current_home
from tests.ledger.ledgers import build
from tests.memory.notes import CURE_FOR_NO_MODEL
from tests.support import cli, contract, make_repository, sql

NOTES = {
    "The entry point is src/a.py": ["src/a.py", "a.py"],
    "The pre-push hook runs lint": ["pre-push", "hooks"],
    "Workers can't share sockets": ["can't"],
    "Pinned to v1.2 upstream": ["v1.2"],
    "The engine is written in C++": ["C++"],
    "The desktop client uses C#": ["c#"],
    "重启redis后缓存失效了": ["缓存", "redis", "存"],
    "कैश साफ़ करें": ["कैश"],
    "Call parseHttpHeader first": ["header", "parse_http_header", "parsehttpheader"],
    "Compiler says E1234": ["e1234", "1234"],
    "Le café est fermé": ["cafe", "ＣＡＦＥ"],
    "Chose Postgres for billing": ["why did we go with postgres?"],
}


def add(brain, text, **fields):
    return brain("knowledge add", text=text, **fields)["id"]


def ids(brain, query, **options):
    return [item["id"] for item in brain("search", query=query, **options)["items"]]


@pytest.fixture
def db():
    with closing(driver.connect(current_home().ledger, create=True)) as connection:
        yield connection


def test_punctuation_identifiers_and_any_script_are_found(brain):
    stored = {text: add(brain, text) for text in NOTES}
    for text, queries in NOTES.items():
        for query in queries:
            assert ids(brain, query)[:1] == [stored[text]], query
    assert len(ids(brain, "C++")) == 1


def test_no_query_is_read_as_syntax(brain):
    add(brain, "Chose Postgres for billing")
    pieces = [
        *"\"'*^:(){}-+,\\%_\u0301\ue000缓🙂",
        "NOT",
        "AND",
        "NEAR(",
        "scope:",
        "\ue000e0",
        "K" + "9" * 30,
    ]
    generator = random.Random(1)
    for query in [*pieces, *("".join(generator.choices(pieces, k=5)) for _ in range(100))]:
        assert ids(brain, query) == [], query
        assert ids(brain, f"{query} postgres") == ["K1"], query


def test_with_no_ledger_it_says_what_it_searched_and_why_by_keyword():
    status, found = cli("search", "anything")
    assert (status, found["mode"], found["items"], found["total"]) == (0, "keyword", [], 0)
    assert CURE_FOR_NO_MODEL in found["reason"]
    assert found["searched"] == {"scope": "global", "kinds": ["entry", "failure", "goal", "work"]}


def test_filters_apply_before_the_limit(brain, tmp_path):
    with ledgers.writing() as db:
        crowded, quiet = (ledgers.add_project(db, name, tmp_path / name) for name in ("crowded", "quiet"))
        for number in range(300):
            ledgers.add_entry(db, crowded, f"redis timeout {number}")
        ledgers.add_entry(db, quiet, "Among many other things, we once saw a redis timeout at night")
        ledgers.add(
            db, "failures", project_id=crowded, resolved=False, message="A long redis timeout at noon"
        )
    assert ids(brain, "redis timeout", project="quiet", limit=1) == ["K301"]
    assert ids(brain, "redis timeout", project="crowded", kind="failure", limit=1) == ["F1"]
    assert ids(brain, "redis timeout", all_projects=True, kind="failure", limit=1) == ["F1"]
    assert len(ids(brain, "redis timeout", all_projects=True, kind="entry", limit=400)) == 301
    assert ids(brain, "redis timeout") == []


def test_hidden_and_expired_entries_are_not_found_even_by_id(brain):
    for word in ("old", "wrong", "brief"):
        add(brain, f"The {word} quota")
    add(brain, "The new quota", supersedes="K1")
    brain("knowledge forget", id="K2")
    with ledgers.writing() as db:
        db.execute("UPDATE entries SET expires_at = '2001-01-01T00:00:00Z' WHERE id = 3")
    assert ids(brain, "quota") == ids(brain, "K1 K2 K3 k4") == ["K4"]


def test_a_failure_is_found_by_its_solution_whose_verdict_is_shown(brain):
    brain("failure add", message="Checkout hangs", standalone=True)
    brain("failure solution add", failure="F1", text="Restarted pgbouncer", verdict="failed")
    (item,) = brain("search", query="pgbouncer", full=True)["items"]
    assert (item["id"], item["text"]) == ("F1", "Checkout hangs\nfailed: Restarted pgbouncer")


def test_a_goal_is_found_from_each_of_its_projects(brain, repo, tmp_path, monkeypatch):
    brain("goal create", **contract())
    monkeypatch.chdir(make_repository(tmp_path / "billing", {"a": "b"}))
    add(brain, "Invoices go out monthly")
    assert ids(brain, "429") == []
    brain("goal link-project", goal="G1", project="billing")
    assert ids(brain, "429") == ids(brain, "429", project="shop") == ["G1"]


def test_titles_and_tags_weigh_more_but_a_first_line_counts_once(brain):
    add(brain, "alpha beta gamma", title="kafka")
    add(brain, "alpha beta delta", tags=["kafka"])
    add(brain, "kafka beta gamma delta")
    add(brain, "beta gamma delta\nkafka")
    found = brain("search", query="kafka", explain=True)["items"]
    score = {item["id"]: item["explain"]["fused"] for item in found}
    assert score["K1"] > score["K2"] > score["K3"] == score["K4"]


def test_words_in_the_order_asked_rank_first(brain):
    add(brain, "The connection pool is at its limit")
    add(brain, "The pool limit is at its connection")
    assert ids(brain, "connection pool") == ["K1", "K2"]


def test_sharing_only_an_everyday_verb_is_not_being_related(brain):
    add(brain, "Use Go for the proxy")
    assert ids(brain, "which sunscreen should I use on holiday?") == []
    assert ids(brain, "go") == ["K1"]


def test_trust_breaks_a_tie_but_does_not_beat_a_better_match(brain, monkeypatch):
    add(brain, "Deploy on monday")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    add(brain, "Deploy on friday")
    assert ids(brain, "deploy") == ["K1", "K2"]
    assert ids(brain, "deploy friday")[0] == "K2"


def test_the_snippet_shows_the_match_and_standing_rules_come_along(brain):
    add(brain, "Runbook\n" + "Nothing to see. " * 50 + "Rotate the certificates yearly.")
    add(brain, "Use tabs", category="convention")
    found = brain("search", query="rotating certificate")
    assert found["items"][0]["snippet"].endswith("Rotate the certificates yearly.")
    assert found["standing"] == ["K2 convention: Use tabs"]


def test_a_budget_drops_common_terms_but_coverage_still_counts_them(db):
    with ledgers.writing() as filling:
        for number in range(1000):
            ledgers.add_entry(filling, None, f"common note {number}")
        ledgers.add_entry(filling, None, "common zebra")
    query = keywords.Query(db, "the common zebra", budget=100)
    assert query.frequencies == {"common": 1001, "zebra": 1}
    assert list(query.best(project_ids=[], limit=5)) == [1001]
    assert query.matched([1001, 1]) == {1001: ["common", "zebra"], 1: ["common"]}
    assert query.coverage(["zebra"]) > 0.99
    assert len(keywords.Query(db, "common", budget=100).best(project_ids=None, limit=5)) == 5


def test_erasing_traces_leaves_no_word_in_the_index(brain, db):
    add(brain, "Something else")
    add(brain, "xylophone")
    brain("knowledge forget", id="K2")
    traces = "SELECT count(*) FROM search_text_data WHERE instr(block, CAST('ylophon' AS BLOB))"
    assert sql(traces) != [(0,)]
    text_index.erase_traces(db)
    assert sql(traces) == [(0,)]
    assert ids(brain, "something") == ["K1"]


def test_migrating_indexes_the_records_that_exist(brain):
    build(current_home().ledger, "0004")
    with closing(driver.connect(current_home().ledger)) as db:
        ledgers.add_entry(db, None, "Chose Postgres for billing")
    brain("migrate")
    assert ids(brain, "postgres") == ["K1"]


def test_a_paraphrase_is_found_by_meaning_and_another_topic_is_not(brain, model):
    add(brain, "Customers are charged twice when the payment webhook is retried")
    add(brain, "The database runs out of connections under heavy load")
    add(brain, "Use tabs in makefiles")
    found = brain("search", query="duplicate billing", explain=True)
    assert found["mode"] == "hybrid"
    assert [(item["id"], item["explain"]["matched"]) for item in found["items"]] == [("K1", [])]
    assert ids(brain, "postgres pool exhausted")[:1] == ["K2"]
    assert ids(brain, "how long should sourdough rise?") == []
    assert ids(brain, "which sunscreen should I use on a beach holiday?") == []


def test_a_model_loses_no_keyword_match(brain, model):
    stored = {text: add(brain, text) for text in NOTES}
    for text, queries in NOTES.items():
        for query in queries:
            assert ids(brain, query)[:1] == [stored[text]], query


def test_one_commonplace_word_in_common_is_no_match(brain):
    brain("knowledge add", text="Use pnpm, not npm")
    assert brain("search", query="how do we use kubernetes autoscaling?")["items"] == []


def test_an_offset_skips_the_best_hits_and_the_first_findings(brain):
    for text in ("Redis is the cache", "Redis holds the queue of jobs", "Redis restarts on Sundays at noon"):
        brain("knowledge add", text=text)
    for operation, key, arguments in (("search", "items", {"query": "redis"}), ("lint", "findings", {})):
        whole = brain(operation, **arguments)[key]
        assert (len(whole), brain(operation, **arguments, offset=1, limit=1)[key]) == (3, whole[1:2])


def test_a_wide_scope_gives_the_same_scores_when_it_is_matched_apart(repo, monkeypatch):
    prose = ledgers.Prose()
    with ledgers.writing() as db:
        own, other = (ledgers.add(db, "projects", name=name, muted=False) for name in ("own", "other"))
        for number in range(60):
            text = prose(5, 20) + " rabbitmq" * (number % 5 == 0)
            ledgers.add_entry(db, (own, other, None)[number % 3], text)
    found = []
    with closing(driver.connect(current_home().ledger)) as db:
        for wide in (0, 1000):
            monkeypatch.setattr(keywords, "_WIDE", wide)
            found.append(keywords.Query(db, "rabbitmq", budget=20).best(project_ids=[own], limit=20))
    assert len(found[0]) == 8
    assert list(found[0].items()) == list(found[1].items())
