"""Search by meaning, with the real model."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import ledgers
from central_brain.ledger import driver, text_index
from central_brain.ledger.reading import connect
from central_brain.search import meaning, vector_file
from central_brain.surfaces.caller import current_home
from tests.memory.notes import CURE_FOR_NO_MODEL, HAS_RUNTIME
from tests.support import cli, configure, sql

NOTES = [
    "We chose Postgres for billing because it has transactions",
    "The login page is slow when the avatar images are large",
    "Deploys happen on Tuesday mornings after the standup",
]
QUESTION = "which database stores invoices?"


@pytest.fixture(params=["sqlite-vec", "numpy"])
def scorer(request, monkeypatch, model):
    if request.param == "numpy":
        monkeypatch.setitem(sys.modules, "sqlite_vec", None)
    elif not vector_file.load_extension(driver.dbapi.connect(":memory:")):
        (pytest.fail if os.environ.get("REQUIRE_MODEL") else pytest.skip)("sqlite-vec cannot load here")
    return request.param


@pytest.fixture
def notes(brain, model):
    add(brain, *NOTES)


def add(brain, *texts, **options):
    for text in texts:
        brain("knowledge add", text=text, **options)


def ask(query=QUESTION, **options):
    """The passages found, best first, and the reason."""
    with closing(connect(current_home())) as db:
        scores, reason, _ = meaning.nearest(
            current_home(), os.environ, db, query, **{"project_ids": None, "limit": 10, **options}
        )
        return scores if scores is None else [text_index.passage(db, id) for id in scores], reason


def vectors_path():
    return Path(f"{current_home().ledger}.vectors")


def stored():
    with closing(driver.connect(str(vectors_path()))) as db:
        return db.execute("SELECT digest, data FROM vectors ORDER BY id").fetchall()


def replace(path, data):
    path.unlink()
    path.write_bytes(data)


def test_both_scorers_give_the_models_own_cosine(scorer, notes):
    assert ask(limit=1) == ([NOTES[0]], None)
    embedder = meaning.load(current_home(), os.environ)
    exact = {
        n: float(embedder.document(text)[0] @ embedder.query(QUESTION)) for n, text in enumerate(NOTES, 1)
    }
    with closing(connect(current_home())) as db:
        assert meaning.cosines(current_home(), os.environ, db, QUESTION, [1, 2, 3, 99]) == pytest.approx(
            exact, abs=0.005
        )
        assert vector_file.use(db, lambda file: file.has_extension) == (scorer == "sqlite-vec")


def test_without_a_model_the_reason_names_the_command_and_nothing_is_made(brain):
    add(brain, NOTES[0])
    found, reason = ask()
    assert found is None
    assert CURE_FOR_NO_MODEL in reason
    assert not vectors_path().exists()


def test_a_write_embeds_nothing_and_the_next_search_catches_up(brain, notes):
    ask()
    add(brain, "Cats sleep all afternoon")
    assert len(stored()) == 3
    assert ask("kitten nap", limit=1) == (["Cats sleep all afternoon"], None)


def test_catching_up_is_bounded_and_takes_the_newest_first(notes, monkeypatch):
    monkeypatch.setattr(meaning, "CATCH_UP_SECONDS", 0)
    assert ask(catch_up=False)[0] == []
    found, reason = ask()
    assert found == [NOTES[2]]
    assert "meaning: 2." in reason


def test_filters_apply_before_the_shortlist(scorer, brain, tmp_path, monkeypatch):
    monkeypatch.setattr("central_brain.search.vectors.SHORTLIST", 1)
    for name in "ab":
        (tmp_path / name).mkdir()
        brain("project add", name=name, path=str(tmp_path / name))
    add(brain, *(f"Invoices are stored in database number {n}" for n in range(8)), project="a")
    add(brain, NOTES[1], project="b")
    brain("failure add", message="The printer jammed")
    assert ask(project_ids=[2], kinds=["entry"], limit=1) == ([NOTES[1]], None)
    assert len(stored()) == 2
    assert "Invoices" in ask(limit=1)[0][0]
    assert ask(kinds=["failure"], limit=1)[0] == ["The printer jammed"]


def test_forgotten_and_expired_entries_give_up_their_places(brain, notes):
    ask()
    brain("knowledge forget", id="K1", reason="Moved")
    sql("UPDATE search_documents SET expires_at = '2001-01-01T00:00:00Z', seq = 99 WHERE ref_id = 2")
    assert ask(limit=1)[0] == [NOTES[2]]


def test_a_restored_ledger_brings_back_its_own_documents(brain, notes, tmp_path):
    brain("backup", dest=str(tmp_path / "copy.db"))
    brain("knowledge forget", id="K1", reason="Moved")
    add(brain, "Cats sleep all afternoon")
    ask()
    brain("restore", backup=str(tmp_path / "copy.db"))
    add(brain, "Dogs bark at the postman")
    assert sorted(ask()[0]) == sorted([*NOTES, "Dogs bark at the postman"])
    assert ask("puppy", limit=1)[0] == ["Dogs bark at the postman"]


def test_a_model_changed_in_place_at_the_same_size_is_noticed(brain, notes, model):
    assert [brain("embed reindex")["embedded"] for _ in range(2)] == [3, 0]
    data = (model / "tokenizer.json").read_bytes()
    swapped = data.replace(b'"slow"', b'"fast!"').replace(b'"fast"', b'"slow"')
    replace(model / "tokenizer.json", swapped.replace(b'"fast!"', b'"fast"'))
    assert (model / "tokenizer.json").stat().st_size == len(data)
    assert brain("embed reindex")["embedded"] == 3


@pytest.mark.parametrize("setting", ['embedding_pooling = "cls"', 'embedding_document_prefix = "passage: "'])
def test_a_folder_can_be_named_with_its_own_recipe(brain, notes, model, tmp_path, setting):
    ask()
    shutil.move(model, tmp_path / "mine")
    configure(f'embedding_model = "{tmp_path / "mine"}"\n{setting}')
    assert brain("embed reindex")["embedded"] == 3
    assert len({data for _, data in stored()}) == 6


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda p: p.write_bytes(b"junk" * 999), lambda p: os.truncate(p, 9000)]
)
def test_a_lost_or_damaged_vector_file_is_rebuilt(notes, harm):
    before = ask()
    vector_file.close()
    harm(vectors_path())
    assert ask() == before
    assert len(stored()) == 3


def test_new_entries_are_found_where_the_file_cannot_be_written(brain, notes, monkeypatch):
    ask()
    add(brain, "Cats sleep all afternoon")
    vector_file.close()
    real = driver.connect
    # Permissions do not bind root, so SQLite itself is told that the file is read-only.
    monkeypatch.setattr(
        driver, "connect", lambda path, **how: real(path, **how | {"read_only": path.endswith(".vectors")})
    )
    assert ask("kitten nap", limit=1) == (["Cats sleep all afternoon"], None)
    assert len(stored()) == 3
    assert brain.error("embed reindex")["code"] == "storage"


def test_a_broken_model_is_reported_and_search_goes_on(brain, notes, model):
    replace(model / "onnx/model_quantized.onnx", b"junk")
    assert "cannot be run" in ask()[1]
    assert brain("search", query="postgres")["mode"] != "hybrid"
    assert [c["fix"] for c in brain("doctor")["checks"] if c["status"] == "warn"] == ["brain embed reindex"]


def test_the_end_of_a_long_text_is_found(brain, notes):
    text = "The meeting covered the quarterly roadmap. " * 65 + "Kittens and cats nap all day long. " * 20
    add(brain, text.strip())
    with closing(connect(current_home())) as db:
        scores, *_ = meaning.nearest(current_home(), os.environ, db, "sleepy cat", project_ids=None, limit=1)
    assert scores[4] > 0.35


@pytest.mark.parametrize("query", ["", "\0", "\ud800", "缓存", "word " * 50_000], ids=range(5))
def test_no_query_fails(notes, query):
    assert sorted(ask(query)[0]) == sorted(NOTES)


def test_a_purge_erases_the_vector_without_the_model(brain, notes, model):
    ask()
    ((digest,),) = sql("SELECT digest FROM search_documents WHERE ref_id = 1")
    data = dict(stored())[digest]
    shutil.rmtree(model)
    brain("knowledge purge", id="K1")
    assert len(stored()) == 2
    vector_file.close()
    assert data not in vectors_path().read_bytes()
    assert digest.encode() not in vectors_path().read_bytes()


def test_processes_and_threads_can_catch_up_together(notes):
    with ThreadPoolExecutor(5) as pool:
        processes = [pool.submit(cli, "search", QUESTION) for _ in range(2)]
        threads = [pool.submit(ask, limit=1) for _ in range(3)]
    assert [each.result()[1]["mode"] for each in processes] == ["hybrid"] * 2
    assert [each.result() for each in threads] == [([NOTES[0]], None)] * 3
    assert len(stored()) == 3


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM search_text",
        "DELETE FROM search_documents WHERE id = 1",
        "DELETE FROM search_text_data WHERE id > 10",
    ],
)
def test_reindex_repairs_the_keyword_index_only_when_needed(brain, notes, harm):
    sql(harm)
    assert [brain("embed reindex")["keywords_rebuilt"] for _ in range(2)] == [True, False]
    assert sql("SELECT count(*) FROM search_text WHERE search_text MATCH 'postgres'") == [(1,)]


@pytest.mark.skipif(not HAS_RUNTIME, reason="ONNX Runtime is not installed")
def test_a_missing_folder_is_named(brain, tmp_path):
    configure(f'embedding_model = "{tmp_path / "none"}"')
    assert str(tmp_path / "none") in brain.error("embed reindex")["message"]


def test_five_thousand_closer_notes_elsewhere_do_not_hide_a_projects_own(scorer, brain):
    brain("project add", name="a"), brain("project add", name="b")
    add(brain, NOTES[0], project="b")
    with ledgers.writing() as db:
        for _ in range(5000):
            ledgers.add_entry(db, 1, "Invoices are stored in this database")
    brain("embed reindex")
    found = brain("search", query=QUESTION, project="b")
    assert (found["mode"], [item["id"] for item in found["items"]]) == ("hybrid", ["K1"])
