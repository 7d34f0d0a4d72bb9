"""A ref names the same record in every ledger, and stands wherever an id does."""

import json
import re
import subprocess
import sys
from contextlib import closing
from typing import get_args

import pytest

from central_brain.core import inputs, refs
from central_brain.ledger import driver, reading
from central_brain.ledger.queries import by_ref
from central_brain.surfaces import caller, dispatch, ref_arguments, registry
from central_brain.surfaces.cli.text import render
from central_brain.surfaces.mcp.approval import APPROVE
from central_brain.surfaces.viewer import pages
from tests.support import cli, contract, sql
from tests.surfaces.hook.support import hook, stop
from tests.surfaces.viewer.serving import fetch, viewer

SHOW = {
    "G": ("goal show", "goal"),
    "W": ("work show", "id"),
    "K": ("knowledge show", "id"),
    "F": ("failure show", "id"),
    "P": ("proposal show", "id"),
}
LISTS = ("goal list", "work list", "knowledge list", "failure list", "proposal list")
TYPES = {
    "G": inputs.GoalId,
    "W": inputs.WorkId,
    "K": inputs.EntryId,
    "F": inputs.FailureId,
    "P": inputs.ProposalId,
    "C": inputs.Label,
}
ID_NAMES = {"id", "ids", "goal", "failure", "criterion", "serves", "depends_on", "used", "supersedes"}
# A new contract's units go by position.
NOT_RECORDS = {("goal create", "work", "depends_on")}


def one_of_each(brain):
    goal = brain("goal create", **contract(), start=True)
    return {
        "G": goal["ref"],
        "C": goal["criteria"][0]["ref"],
        "W": goal["work"][0]["ref"],
        "K": brain("knowledge add", text="Buckets refill each second")["ref"],
        "F": brain("failure add", message="Buckets overflow")["ref"],
        "P": brain("knowledge add", text="Buckets may leak", propose=True)["ref"],
    }


@pytest.fixture
def named(brain, repo):
    return one_of_each(brain)


def shown(brain, letter, name):
    operation, key = SHOW[letter]
    return brain(operation, **{key: name})


def fields(model, path=()):
    """Each field at any depth, with all the types and marks in its annotation."""

    def within(annotation):
        return [annotation, *(part for each in get_args(annotation) for part in within(each))]

    for name, field in model.model_fields.items():
        parts = [*field.metadata, *within(field.annotation)]
        yield (*path, name), model, parts
        for part in parts:
            if isinstance(part, type) and issubclass(part, inputs.Input):
                yield from fields(part, (*path, name))


def letter_taken(parts):
    marks = {letter: get_args(kind)[1] for letter, kind in TYPES.items()}
    found = (letter for letter, mark in marks.items() if any(part is mark for part in parts))
    return "C" if any(part is get_args(inputs.Labels)[1] for part in parts) else next(found, None)


def test_every_field_that_takes_an_id_takes_a_ref(named):
    tried = 0
    for operation in (*registry.everything(), APPROVE):
        for path, model, parts in fields(operation.input):
            where, letter = (operation.name, *path), letter_taken(parts)
            if letter is None:
                assert path[-1] not in ID_NAMES or where in NOT_RECORDS, where
            elif where != ("goal create", "work", "serves"):
                given = model.model_construct()
                is_list = "list[" in str(model.model_fields[path[-1]].annotation)
                value = [named[letter]] if is_list else named[letter]
                model.__pydantic_validator__.validate_assignment(given, path[-1], value)
                ref_arguments.resolve(given, caller.from_shell(), may_sync=False)
                local = "C1" if letter == "C" else 1
                assert getattr(given, path[-1]) == ([local] if is_list else local), where
                tried += 1
    assert tried > 50


def test_a_ref_is_equal_where_ids_differ(brain, named, tmp_path, monkeypatch):
    brain("export", path=str(tmp_path / "all.jsonl"))
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "other"))
    brain("goal create", **contract(title="Another"), start=True)
    brain("knowledge add", text="Another")
    brain("knowledge add", text="Yet another", propose=True)
    brain("failure add", message="Another")
    brain("import", path=str(tmp_path / "all.jsonl"))
    for letter in SHOW:
        record = shown(brain, letter, named[letter])
        assert (record["id"], record["ref"]) == (f"{letter}2", named[letter])
        assert record["ref"] == f"{letter}-{record['uuid'].replace('-', '')[:10]}"
    assert shown(brain, "G", "G2")["criteria"][0]["ref"] == named["C"]


def test_a_ref_may_be_longer_shorter_in_any_case_or_the_whole_uuid(brain, named):
    uuid = shown(brain, "K", "K1")["uuid"]
    for name in (named["K"].swapcase(), named["K"][:10], f" K-{uuid.replace('-', '')} ", uuid, uuid.upper()):
        assert shown(brain, "K", name)["id"] == "K1"
        assert brain("search", query=name)["items"][0]["ref"] == named["K"]


def test_lists_and_search_give_each_rows_ref(brain, named):
    assert {row["ref"] for name in LISTS for row in brain(name)["items"]} == {named[each] for each in SHOW}
    assert {row["ref"] for row in brain("search", query="bucket")["items"]} >= {named[each] for each in "WKF"}
    assert brain("status")["goal"]["ref"] == named["G"]


def test_refs_go_in_lists_documents_and_tools(brain, named):
    second = brain("work create", title="Second")["ref"]
    document = json.dumps({"title": "Third", "depends_on": f"W1,{second}", "serves": named["C"]})
    _, unit = cli("work", "create", "--from", "-", stdin=document)
    assert (unit["depends_on"], unit["serves"]) == (["W1", "W2"], ["C1"])
    assert cli("work", "done", f"{named['W']},{second}", "--used", named["K"])[1]["total"] == 2
    tool = caller.from_mcp("server", "codex", None)
    assert dispatch.run(registry.find("log"), {"goal": named["G"]}, tool) == brain("log", goal="G1")
    rule = brain("knowledge add", text="Never log tokens", category="principle")["ref"]
    goal = brain("goal create", title="Next", principles=[{"id": rule}])["id"]
    assert [(each["ref"], each["mode"]) for each in shown(brain, "G", goal)["principles"]] == [
        (rule, "honoured")
    ]


def test_a_contract_with_refs_is_checked_with_no_ledger(repo):
    check = {"claim": "It has a README", "verify": "command", "check": "ls README.md"}
    document = json.dumps(contract(criteria=[check], principles=[{"id": "K-0123456789"}]))
    status, result = cli("check", "-", stdin=document)
    assert (status, result["passed"]) == (0, True)


def test_the_wrong_letter_and_an_unknown_ref_are_explained(brain, named):
    wrong = brain.error("goal show", goal=named["K"])
    assert wrong["code"] == "invalid_input"
    assert f"begins G-, not the entry {named['K']}" in wrong["message"]
    for name in (f"G{named['K'][1:]}", shown(brain, "K", "K1")["uuid"]):
        absent = brain.error("goal show", goal=name)
        assert (absent["code"], absent["message"]) == (
            "not_found",
            f"There is no goal {name} in this ledger.",
        )
    assert brain.error("goal show", goal="G-3fa8")["code"] == "invalid_input"


def test_an_ambiguous_ref_gives_longer_ones_that_work(brain):
    for number, digits in enumerate(("5717-4562", "5717-4f62"), 1):
        brain("knowledge add", text=f"Fact {number}")
        sql("UPDATE entries SET uuid = ? WHERE id = ?", f"3fa85f64-{digits}-b3fc-2c963f66afa6", number)
    error = brain.error("knowledge forget", id="K-3fa85f6457")
    longer = re.findall(r"(K-\w+) \((K\d)\)", error["message"])
    assert (error["code"], len(longer)) == ("invalid_input", 2)
    assert all(shown(brain, "K", ref)["id"] == id for ref, id in longer)
    assert brain("search", query="K-3fa85f6457")["total"] == 2


@pytest.mark.parametrize(
    "uuids",
    [
        ("note 1", "note 2"),
        ("3FA85F64-5717-4562-B3FC-2C963F66AFA6", "3fa85f64-5717-4562-b3fc-2c963f66afa7"),
        ("01890a5d-ac96-774b-bcce-b302099a8057", "01890a5d-ac96-774b-bcce-b302099a8058"),
    ],
)
def test_imported_records_have_refs_of_their_own_whatever_their_uuids(brain, uuids):
    for number, uuid in enumerate(uuids, 1):
        brain("knowledge add", text=f"Fact {number}")
        sql("UPDATE entries SET uuid = ? WHERE id = ?", uuid, number)
    rows = brain("knowledge list")["items"]
    assert [shown(brain, "K", row["ref"])["id"] for row in rows] == ["K2", "K1"]
    assert all(re.fullmatch(r"K-\w{10}", row["ref"]) for row in rows)
    assert not refs.is_uuid(uuids[0]) or shown(brain, "K", uuids[0].lower())["id"] == "K1"


def test_the_ref_of_a_line_or_question_names_its_goal_too(brain, repo):
    draft = shown(brain, "G", brain("goal create", **contract())["id"])
    question = brain("goal question add", text="Per key?")["question"]["ref"]
    other = brain("goal create", **contract(title="The current one"))
    assert brain("goal question answer", id=question, answer="Yes")["id"] == "G1"
    line = draft["scope"][0]["ref"]
    assert brain("goal requirement edit", id=line, text="All of it")["requirement"]["ref"] == line
    ours, theirs = draft["criteria"][0]["ref"], other["criteria"][0]["ref"]
    assert "belongs to G1, not to G2" in brain.error("verify run", goal="G2", criteria=[ours])["message"]
    mixed = brain.error("verify accept", criterion=f"{ours},{theirs}", reason="Both")
    assert "belongs to G2, not to G1" in mixed["message"]
    planned = contract(work=[{"title": "Unit", "serves": [ours]}])
    assert "by position" in brain.error("goal create", **planned)["message"]


def test_receipts_and_screens_show_the_goals_ref(brain, named):
    assert brain("goal report")["ref"] == named["G"]
    assert all(named["G"] in brain("goal report", **{"as": kind})["report"] for kind in ("markdown", "junit"))
    assert named["G"] in render(brain("goal show"), "goal show")
    assert named["K"] in render(shown(brain, "K", "K1"), "knowledge show")


def test_the_viewer_leads_from_a_ref_to_its_page(named):
    with viewer() as url:
        assert all(named[letter] in fetch(url + named[letter]).text for letter in SHOW)
        assert fetch(url + "G-0123456789").status == 404
    assert pages.read(caller.from_shell(), named["C"], {})[0] == "goal"


def test_a_link_by_ref_leads_to_the_entry_and_is_tidy(brain, named):
    brain("knowledge add", text=f"See [[{named['K']}]]", tags=["limits"])
    assert [link["id"] for link in shown(brain, "K", "K2")["links"]] == ["K1"]
    assert [link["id"] for link in shown(brain, "K", "K1")["backlinks"]] == ["K2"]
    assert not [each for each in brain("lint")["findings"] if each["subject"] == "K2"]


def test_a_refused_completion_by_ref_ties_the_conversation_to_that_goal(brain, named):
    brain("goal create", **contract(title="The current one"), start=True)
    refusal = json.dumps({"error": brain.error("goal complete", goal=named["G"])})
    tool = "mcp__central-brain__brain_goal_complete"
    hook("PostToolUseFailure", tool_name=tool, tool_input={"goal": named["G"]}, error=refusal)
    assert "G1" in stop()["reason"]


def test_an_ordinary_id_costs_no_look_at_the_ledger(brain, named, monkeypatch):
    opened, connect = [], reading.connect
    monkeypatch.setattr(reading, "connect", lambda home: opened.append(home) or connect(home))
    shown(brain, "K", "K1")
    assert len(opened) == 1


def test_a_ref_is_found_by_the_index_and_without_the_orm(named):
    with closing(driver.connect(caller.current_home().ledger)) as db:
        run = []
        db.set_trace_callback(run.append)
        by_ref.one(db, named["K"], "K")
        db.set_trace_callback(None)
        assert "(uuid>? AND uuid<?)" in db.execute(f"EXPLAIN QUERY PLAN {run[0]}").fetchone()[3]
    script = (
        "import sys; from central_brain import api; "
        f"print(api.call('knowledge show', {{'id': '{named['K']}'}})['id'], 'sqlalchemy' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "K1 False\n"
    )
