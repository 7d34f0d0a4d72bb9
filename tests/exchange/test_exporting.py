"""What an export loads, and the files that it leaves."""

import os
import stat
import subprocess
import sys

import pytest

from tests.support import BRAIN, contract


@pytest.mark.parametrize("form", ["jsonl", "vault"])
def test_an_export_loads_no_orm(brain, tmp_path, form):
    brain("goal create", **contract())
    brain("knowledge add", text="See [[G1]]")
    words = [sys.executable, "-X", "importtime", BRAIN, "export", tmp_path / "out", "--as", form]
    imports = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "central_brain.ledger.portable" in imports
    assert "sqlalchemy" not in imports


def test_an_export_is_private_and_a_vaults_notes_follow_the_umask(brain, tmp_path):
    brain("knowledge add", text="A note")
    before = os.umask(0o027)
    try:
        brain("export", path=str(tmp_path / "all.jsonl"))
        brain("export", path=str(tmp_path / "vault"), **{"as": "vault"})
    finally:
        os.umask(before)
    modes = [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("all.jsonl", "vault/INDEX.md")]
    assert modes == [0o600, 0o640]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_an_export_saved_in_another_encoding_and_cut_short_loses_only_its_end(
    brain, machine, tmp_path, encoding
):
    brain("knowledge add", text="The café's cache")
    path = tmp_path / "all.jsonl"
    brain("export", path=str(path))
    path.write_bytes(path.read_text().encode(encoding)[:-5])
    with machine("laptop"):
        result = brain("import", path=str(path))
        assert brain("knowledge show", id="K1")["text"] == "The café's cache"
    assert "cut short" in result["problems"][-1]["message"]
