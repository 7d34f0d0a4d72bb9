"""Files overwritten with noise, or cut short."""

import os
from pathlib import Path

from central_brain import api
from central_brain.history.index import index_file
from central_brain.search import model, vector_file
from central_brain.surfaces.caller import current_home
from tests.ledger.ledgers import rows
from tests.memory.notes import HAS_RUNTIME
from tests.stress.kills import MODEL
from tests.stress.world import Unavailable, brain, diagnosis, recalled
from tests.support import configure, sql

PAGE = 4096


def spoil(world, path, how, page=0):
    if how == "cut":
        os.truncate(path, os.path.getsize(path) // 2)
        return
    with open(path, "r+b") as file:
        file.seek(page * PAGE)
        file.write(world.random.randbytes(PAGE if how == "page" else os.path.getsize(path)))


def a_damaged_ledger_is_kept_and_restored(world):
    world.fill()
    path = Path(current_home().ledger)
    brain("backup")
    before = rows(path)
    roots = [page - 1 for (page,) in sql("SELECT rootpage FROM sqlite_master WHERE rootpage")]
    cases = [
        ("cut", 0),
        ("page", 0),
        *(("page", world.random.choice(roots)) for _ in range(world.size.rounds)),
    ]
    for how, page in cases:
        spoil(world, path, how, page)
        damaged = path.read_bytes()
        assert brain.error("goal complete", goal="G1")["code"] in ("storage", "refused")
        searched = api.call("search", {"query": world.word()})
        assert "items" in searched or searched["error"]["code"] == "storage", searched
        cure = diagnosis("damaged", "brain restore")
        assert path.read_bytes() == damaged
        kept = Path(brain("restore", backup=cure[-1])["snapshot"])
        # Where only an index was hit, the file that is kept is a sound snapshot of every row.
        assert kept.read_bytes() == damaged or rows(kept) == before, (how, page)
        world.assert_whole()
    return {"cases": len(cases)}


def a_damaged_keyword_index_rebuilds_without_a_backup(world):
    world.fill()
    configure(f'embedding_model = "{Path.home() / "absent"}"')
    for _ in range(world.size.rounds):
        sql("UPDATE search_text_data SET block = ? WHERE id > 10", world.random.randbytes(40))
        diagnosis("keyword index", model.REINDEX)
        assert brain.error("embed reindex")["code"] == "unavailable"  # The repair comes before the model.
        assert world.note() is None
        world.assert_whole()
    return {"cases": world.size.rounds}


def a_damaged_history_index_rebuilds(world):
    said = world.converse("talk", world.size.records)
    brain("history record")
    cases = ["cut", "all", *["page"] * world.size.rounds]
    for how in cases:
        spoil(
            world,
            index_file.path(current_home()),
            how,
            world.random.randrange(os.path.getsize(index_file.path(current_home())) // PAGE),
        )
        if how != "page":  # A page may be a free one.
            assert diagnosis("is damaged", "rm") == ["rm", index_file.path(current_home())]
        said += world.converse("talk", 1)
        brain("history record")
        assert recalled(said[0]), how
        assert recalled(said[-1]), how
    return {"cases": len(cases)}


def damaged_vectors_rebuild(world):
    if not any(MODEL.glob("onnx/*.onnx")):
        raise Unavailable("The tests have not downloaded the model yet.")
    world.fill()
    configure(f'embedding_model = "{MODEL}"')
    path, cases = f"{current_home().ledger}.vectors", ["cut", "all", *["page"] * world.size.rounds]
    for how in cases:
        brain("embed reindex")
        vector_file.close()
        spoil(world, path, how, world.random.randrange(os.path.getsize(path) // PAGE))
        if how != "page":
            assert diagnosis("is damaged", "rm") == ["rm", os.path.realpath(path)]
        world.assert_whole()
    brain("embed reindex")
    assert brain("embed reindex")["embedded"] == 0
    return {"cases": len(cases)}


def a_damaged_model_leaves_keyword_search(world):
    world.fill()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        path = Path(model.configured(current_home(), os.environ).folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(world.random.randbytes(PAGE))
    assert world.note() is None
    world.assert_whole()
    diagnosis("cannot be run", model.REINDEX if HAS_RUNTIME else model.INSTALL)
    return {"cases": 1}


SCENARIOS = [
    a_damaged_ledger_is_kept_and_restored,
    a_damaged_keyword_index_rebuilds_without_a_backup,
    a_damaged_history_index_rebuilds,
    damaged_vectors_rebuild,
    a_damaged_model_leaves_keyword_search,
]
